import { LIMITS, PenstockError, shorten } from '@penstock/model';
import { identifier } from '../database/sql-text.ts';
import { absentSql, maskSql } from '../staging/presence.ts';
import type { NamedValue } from '../table/relation.ts';
import { nullValue } from '../table/values.ts';
import { type Frame, sameName } from './frame.ts';
import { checkDistinct, withFreeNames } from './names.ts';
import { asJson, settle, written } from './types.ts';

/** A column of JSON on its way to being flat. `path` is the name that it is to have. */
type Field = NamedValue & { path?: string; holdsObjects?: boolean; holdsOthers?: boolean; has?: string | undefined };

const isObject = (json: string): string => `starts_with(json_source(${json}), '{')`;
const anyObject = (json: string): string =>
  `bool_or(${isObject(json)} AND NOT regexp_matches(${json}::VARCHAR, '^{\\s*}'))`;

async function warnUnlessNull(frame: Frame, column: NamedValue, what: string): Promise<void> {
  if (!(await frame.isAllNull(column)))
    frame.shaping.warn(
      `"${column.name}" holds no ${what}, so it stays as it is. If it is JSON in text, change its type to json first.`,
    );
}

/** The keys of the objects whose members are in `map`, in order of first appearance. */
async function fieldsIn(frame: Frame, parent: Field, map: string): Promise<Field[]> {
  const [[doubled] = []] = await frame.ask(
    `SELECT ${parent.sql}::VARCHAR FROM ${frame.from} WHERE ${isObject(parent.sql)} AND ${map} IS NULL LIMIT 1`,
  );
  if (doubled)
    throw new PenstockError(
      `An object in "${parent.path}" has a key twice, and one column cannot hold both values: ${shorten(doubled)}`,
    );
  const members = `SELECT ${frame.row} AS seen, unnest(map_keys(${map})) AS name, unnest(map_values(${map})) AS member,
    unnest(range(cardinality(${map})::BIGINT)) AS place FROM ${frame.from}`;
  const keys = await frame.ask(`SELECT name, ${anyObject('member')}, bool_or(NOT ${isObject('member')}),
    count(*) < (SELECT count(${parent.sql}) FROM ${frame.from}) FROM (${members})
    GROUP BY name ORDER BY min(seen * ${LIMITS.columns + 1} + place) LIMIT ${LIMITS.columns + 1}`);
  const { presence, fromSql } = parent;
  // A null in the place of the object stands for a null under each of its keys.
  const isStated = presence ? `NOT ${absentSql(presence.mask, presence.place)}` : 'true';
  const has = (key: string) =>
    `CASE WHEN ${parent.sql} IS NULL THEN ${isStated} ELSE coalesce(map_contains(${map}, ${frame.query.bind(key)}), false) END`;
  return keys.map(([key = '', objects, others, isSparse]) => ({
    ...written(`${parent.path}_${key}`, { type: 'json', sql: `${map}[${frame.query.bind(key)}]` }),
    ...{ path: `${parent.path}_${key}`, holdsObjects: objects === 'true', holdsOthers: others === 'true' },
    ...{ fromSql, presence, has: isSparse === 'true' ? has(key) : undefined },
  }));
}

/** Puts the keys of each open column in its place. What is no object stays under the column's own name. */
async function openLevel(frame: Frame): Promise<void> {
  const columns: Field[] = frame.columns;
  const parents = columns.filter(({ holdsObjects }) => holdsObjects);
  const maps = parents.map(({ path, sql }) => ({
    name: frame.query.freshName(`keys of ${JSON.stringify(path)}`.replaceAll('"', '')),
    type: 'json' as const,
    sql: `json_members(${sql})`,
  }));
  frame.project([...columns, ...maps], { isCostly: true });
  const changes = new Map<string, NamedValue[]>(maps.map(({ name }) => [name, []]));
  let taken: NamedValue[] = frame.columns;
  const mask = identifier(frame.query.freshName('mask'));
  const tests: string[] = [];
  for (const [place, parent] of parents.entries()) {
    const found = await fieldsIn(frame, parent, identifier(maps[place]?.name ?? ''));
    const fields = withFreeNames(found, taken).map(({ has, ...field }) =>
      has ? { ...field, presence: { mask, place: tests.push(has) - 1 } } : field,
    );
    taken = [...taken, ...fields];
    const sql = `CASE WHEN NOT ${isObject(parent.sql)} THEN ${parent.sql} END`;
    const others: Field = { ...written(parent.name, { type: 'json', sql }), path: parent.path };
    changes.set(parent.name, parent.holdsOthers ? [others, ...fields] : fields);
  }
  const extra = tests.length > 0 ? frame.query.either(`, ${maskSql(tests)} AS ${mask}`, '') : '';
  frame.swap(changes, { extra, isCostly: true });
}

export async function flatten(frame: Frame, { column: name }: { column: string }) {
  const { shaping } = frame;
  const column = await frame.needOne(name);
  const place = `flatten ${column.name}`;
  const known = shaping.meet(place);
  const [objects, others] =
    column.type === 'json'
      ? await frame.probe([anyObject(column.sql), `bool_or(NOT ${isObject(column.sql)})`])
      : await frame.probe(['false', `count(${column.sql}) > 0`]);
  if (objects !== 'true') {
    if (others === 'true') await warnUnlessNull(frame, column, 'objects');
    else
      frame.swap(
        new Map([
          [
            column.name,
            known
              .filter((each) => sameName(each.name, name) || !frame.find(each.name))
              .map((each) => ({ ...written(each.name, nullValue(each.type)), presence: column.presence })),
          ],
        ]),
      );
    // No object has shown its keys yet.
    frame.isOpen ||= known.length === 0 && others !== 'true';
    frame.absent.push(...known);
    shaping.meet(place, known);
    return;
  }
  frame.numbered();
  const root: Field = { ...column, path: column.name, holdsObjects: true, holdsOthers: others === 'true' };
  frame.columns = frame.columns.map((each) => (each.name === column.name ? root : each));
  while (frame.columns.some((each: Field) => each.holdsObjects)) await openLevel(frame);

  const fields = frame.columns.filter(({ path }: Field) => path !== undefined);
  const named = withFreeNames(
    fields.map((field: Field) => ({
      ...written(field.path ?? '', field),
      presence: field.presence,
      fromSql: field.fromSql,
    })),
    frame.columns.filter((each) => !fields.includes(each)),
    shaping.warn,
  );
  const columns = frame.columns.map((each) => named[fields.indexOf(each)] ?? each);
  if (named.every((each, at) => each.name === fields[at]?.name)) frame.columns = columns;
  else frame.project(columns);
  const names = named.map((each) => each.name);
  await settle(frame, names, known);
  frame.absent.push(...known);
  shaping.meet(
    place,
    frame.columns.filter((each) => names.includes(each.name)),
  );
}

/** `position` names a column for each element's place in its list, from 0. A value that is no list is its own one element. */
export async function expand(frame: Frame, { column: name, position }: { column: string; position?: string }) {
  const column = await frame.needOne(name);
  const placed = (sql: string) => (position === undefined ? [] : [written(position, { type: 'integer', sql })]);
  if (column.type !== 'json') {
    await warnUnlessNull(frame, column, 'lists');
    if (position !== undefined) frame.project(checkDistinct([...frame.columns, ...placed('NULL::BIGINT')]));
    return;
  }
  frame.sort();
  const [text, list] = [asJson(column), `json_items(${column.sql})`];
  const hasItems = `regexp_matches(${text}, '^\\[\\s*[^\\s\\]]')`;
  const items = `CASE WHEN ${hasItems} THEN ${list} WHEN starts_with(${text}, '[') THEN [NULL] ELSE [${column.sql}] END`;
  const columns = frame.columns.map((each) =>
    each.name === column.name ? written(each.name, { type: 'json', sql: `unnest(${items})` }) : each,
  );
  const places = placed(`unnest(CASE WHEN ${hasItems} THEN range(json_array_length(${column.sql})::BIGINT) END)`);
  frame.project(checkDistinct([...columns, ...places]), { isCostly: true });
  await settle(frame, [column.name], [{ name: column.name, type: 'json' }]);
}
