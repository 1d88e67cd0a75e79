import { formatCount, LIMITS, PenstockError, shorten } from '@penstock/model';
import { type Context, scratchFile } from '../context.ts';
import { query } from '../database/database.ts';
import { literal } from '../database/sql-text.ts';
import { jsonItems, jsonMembers } from '../sql/helpers.ts';
import { emptyMask, fullMask } from '../staging/presence.ts';
import { distinctNames } from '../table/names.ts';
import { type NamedValue, ROW, relationOf, valueOfColumn } from '../table/relation.ts';
import { loadTable, type Table } from '../table/table.ts';
import { nullValue, omittedSql, type Presence, type Value } from '../table/values.ts';
import { writeTable } from '../table/write.ts';
import { probeOf } from '../typing/plan.ts';
import { settleJson } from '../typing/settle.ts';
import { allInOrder, sharedProbe } from '../typing/shared-probe.ts';

/** Starts the names of columns that only serve the load. */
export const HELPER = 'penstock: ';
/** In a child table: the place of the top row that it came from, from 1. */
export const PARENT_ROW = `${HELPER}parent row`;
/** For an object or list in a top row: that row's place, or 0 where it holds an object. It is absent where they are. */
export const markerOf = (path: string): string => `${HELPER}at ${path}`;

const MOST_TABLES = 200;

export interface Child {
  /** Such as items__taxes. */
  path: string;
  /** The columns that number its rows within a top row. */
  positions: string[];
  table: Table;
}

/** A value on its way to being flat. An open one may still hold objects or lists. */
type Field = NamedValue & { isOpen?: boolean; isElement?: boolean };

interface Level {
  fields: Field[];
  from: string;
}

interface Nesting {
  children: Child[];
  withMarkers: boolean;
  context: Context;
}

const textOf = ({ sql }: Value): string => `(${sql})::VARCHAR`;
const opens = (field: Value, bracket: string): string => `starts_with(${textOf(field)}, '${bracket}')`;
const member = (json: string): Value => ({ type: 'json', sql: `nullif(${json}::VARCHAR, 'null')` });
const presentIf = (condition: string): Presence => ({
  mask: `CASE WHEN ${condition} THEN '${fullMask(1)}' ELSE '${emptyMask(1)}' END`,
  place: 0,
});
const collision = (what: string, name: string): PenstockError =>
  new PenstockError(`Two values would go into the ${what} "${name}". Rename one of them in a shape or sql node.`, {
    field: 'nested',
  });

/** Writes the fields out, so that each JSON text is parsed once for each level. */
async function stored({ fields, from }: Level, context: Context): Promise<Level> {
  // As plain text, since the JSON has been checked.
  const values = fields.map((field, place) => ({ ...field, name: `f${place}`, unchecked: true }));
  const table = await loadTable(await writeTable(scratchFile(context), { values, from }, context.signal));
  return {
    from: relationOf(table, table.columns).from,
    fields: table.columns
      .map(valueOfColumn)
      .map(({ sql, presence }, place) => ({ ...(fields[place] as Field), sql, presence })),
  };
}

/** DuckDB gives null for what it cannot take apart. */
async function refuseUnreadable(field: Field, bracket: string, parts: string, from: string, { signal }: Context) {
  const where = `${opens(field, bracket)} AND CASE WHEN json_valid(${textOf(field)}) THEN ${parts} IS NULL ELSE true END`;
  const [[text] = []] = await query(`SELECT ${textOf(field)} FROM ${from} WHERE ${where} LIMIT 1`, signal);
  if (text === undefined) return;
  throw new PenstockError(
    `A value of "${field.name}" has a key twice, or half of a surrogate pair, so columns cannot hold it: ${shorten(String(text))}`,
    { field: 'nested' },
  );
}

/** A field for each key that any row has, in order of first appearance. `map` is the name of the object's members. */
async function membersOf(
  field: Field,
  map: string,
  from: string,
  withPresence: boolean,
  context: Context,
): Promise<Field[]> {
  const members = jsonMembers(textOf(field));
  await refuseUnreadable(field, '{', members, from, context);
  const keys = await query(
    `SELECT name FROM (SELECT seen, unnest(names) AS name, unnest(range(len(names))) AS place
      FROM (SELECT ${ROW} AS seen, map_keys(${members}) AS names FROM ${from} WHERE ${opens(field, '{')}))
      GROUP BY name ORDER BY min(seen * ${LIMITS.columns + 1} + place) LIMIT ${LIMITS.columns + 1}`,
    context.signal,
  );
  return keys.map(([key]) => {
    const name = literal(String(key));
    // Whatever takes an object's place says that its keys are gone.
    const isStated = `coalesce(map_contains(${map}, ${name}), ${statedSql(field)})`;
    const path = field.isElement ? String(key) : `${field.name}__${key}`;
    return {
      ...member(`${map}[${name}]`),
      name: path,
      isOpen: true,
      presence: withPresence ? presentIf(isStated) : undefined,
    };
  });
}

const statedSql = (field: Value): string =>
  `(${field.sql} IS NOT NULL OR NOT ${omittedSql(field, 'unstated') ?? 'false'})`;

async function addChild(list: Field, level: Level, above: Omit<Child, 'table'> | undefined, nesting: Nesting) {
  const { children, context } = nesting;
  const path = above ? `${above.path}__${list.name}` : list.name;
  if (children.length >= MOST_TABLES) {
    throw new PenstockError(
      `The rows hold over ${formatCount(MOST_TABLES)} different lists, such as "${path}". If the keys are ids, keep that column whole as text.`,
      { field: 'nested' },
    );
  }
  if (list.unchecked) await refuseUnreadable(list, '[', 'true', level.from, context);
  const depth = above?.positions.length ?? 0;
  const position = depth === 0 ? '_position' : `_position_${depth + 1}`;
  const links: Field[] = above
    ? level.fields.slice(0, depth + 1)
    : [{ name: PARENT_ROW, type: 'integer', sql: `${ROW} + 1` }];
  const fields: Field[] = [
    ...links,
    { name: position, type: 'integer', sql: 'unnest(range(len(elements)))' },
    { ...member('unnest(elements)'), name: 'value', isOpen: true, isElement: true },
  ];
  const from = `(SELECT *, ${jsonItems(textOf(list))} AS elements FROM ${level.from} WHERE ${opens(list, '[')}) AS stored`;
  const child = { path, positions: [...(above?.positions ?? []), position] };
  const place = children.length;
  const table = await flatten(await stored({ fields, from }, context), child, nesting);
  if (children.some((other) => other.path.toLowerCase() === path.toLowerCase())) throw collision('table', path);
  children.splice(place, 0, { ...child, table });
}

/** Takes the open fields apart by one level. What is neither an object nor a list stays under the field's own name. */
async function openLevel(level: Level, child: Omit<Child, 'table'> | undefined, nesting: Nesting): Promise<Level> {
  const { context } = nesting;
  const marks = nesting.withMarkers && !child;
  const probe = sharedProbe(probeOf(level.from, context.signal));
  const isFlat = (field: Field) => `NOT ${opens(field, '{')} AND NOT ${opens(field, '[')}`;
  const kinds = await allInOrder(
    level.fields.map(async (field) =>
      field.isOpen
        ? probe([opens(field, '{'), opens(field, '['), isFlat(field)].map((test) => `bool_or(${test})`))
        : [],
    ),
  );
  const [fields, maps]: [Field[], string[]] = [[], []];
  for (const [place, field] of level.fields.entries()) {
    const [objects, lists, others] = kinds[place]?.map((answer) => answer === 'true') ?? [];
    if (!objects && !lists) {
      fields.push({ ...field, isOpen: false });
      continue;
    }
    if (others) fields.push({ ...field, sql: `CASE WHEN ${isFlat(field)} THEN ${field.sql} END`, isOpen: false });
    if (marks) {
      const sql = `CASE WHEN ${opens(field, '{')} THEN 0 WHEN ${statedSql(field)} THEN ${ROW} + 1 END`;
      fields.push({ name: markerOf(field.name), type: 'integer', sql, presence: presentIf(statedSql(field)) });
    }
    if (lists) await addChild(field, level, child, nesting);
    if (!objects) continue;
    fields.push(...(await membersOf(field, `members${place}`, level.from, marks, context)));
    maps.push(`CASE WHEN ${opens(field, '{')} THEN ${jsonMembers(textOf(field))} END AS members${place}`);
  }
  if (maps.length === 0) return { fields, from: level.from };
  return stored({ fields, from: `(SELECT *, ${maps.join(', ')} FROM ${level.from}) AS stored` }, context);
}

async function flatten(start: Level, child: Omit<Child, 'table'> | undefined, nesting: Nesting): Promise<Table> {
  const { context } = nesting;
  let level = start;
  while (level.fields.some(({ isOpen }) => isOpen)) level = await openLevel(level, child, nesting);
  const given = level.fields.map(({ name }) => name);
  const seen = new Set<string>();
  for (const name of given) if (seen.size === seen.add(name).size) throw collision('column', name);
  const names = distinctNames(given);
  const probe = sharedProbe(probeOf(level.from, context.signal));
  const typed = async (field: Field): Promise<Value> => {
    if (field.type !== 'json' || field.unchecked) return field;
    const [[count], value] = await Promise.all([probe([`count(${field.sql})`]), settleJson(field, probe)]);
    return count === '0' ? nullValue('text') : value;
  };
  const values = await allInOrder(
    level.fields.map(async (field, place): Promise<NamedValue> => {
      const name = names[place] ?? field.name;
      const givenName = name === field.name ? field.givenName : field.name;
      return { ...field, ...(await typed(field)), name, givenName };
    }),
  );
  return writeTable(scratchFile(context), { values, from: level.from }, context.signal);
}

/**
 * Makes columns of a table's objects, and tables of its lists, each before those inside it. Every type is proved over all
 * rows. `withMarkers` keeps what each top row leaves out, for a partial merge.
 */
export async function unnestTable(
  table: Table,
  { withMarkers }: { withMarkers: boolean },
  context: Context,
): Promise<{ table: Table; children: Child[] }> {
  const source = await loadTable(table);
  const nesting: Nesting = { children: [], withMarkers, context };
  const fields = source.columns.map((column) => ({ ...valueOfColumn(column), isOpen: column.type === 'json' }));
  if (table.rowCount === 0 || !fields.some(({ isOpen }) => isOpen)) return { table, children: [] };
  const { from, inOrder } = relationOf(source, source.columns);
  // Outcomes are joined to the rows, and a row must keep its place.
  const level = inOrder ? await stored({ fields, from: `${from} ${inOrder}` }, context) : { fields, from };
  return { table: await flatten(level, undefined, nesting), children: nesting.children };
}
