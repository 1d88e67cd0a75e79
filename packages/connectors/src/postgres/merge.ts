import { PenstockError } from '@penstock/model';
import { escapeIdentifier } from 'pg';
import { type Mapping, nameOf, namesOf } from './columns.ts';
import { holdsText } from './fit.ts';
import { insertRows, keysWithNulls, sameKey, stagedValues } from './modes.ts';
import { columnName, findNamed } from './names.ts';
import type { Session } from './session.ts';
import { ORDINAL, STATED, type Staged } from './staging.ts';
import type { Target } from './target.ts';

export interface Merge {
  session: Session;
  target: Target;
  mappings: Mapping[];
  keys: Mapping[];
  /** Of rows with one key, that with its highest value wins. */
  newest: Mapping | undefined;
  partial: boolean;
  /** Those of them that the input now lacks become null, unless `partial`. */
  sourceColumns: string[];
}

const RANK = '"penstock: rank"';
const DAY = '[1-9][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])';
const ISO_TIME = `${DAY}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)? ?(Z|UTC|[+-][0-9]{2}(:?[0-9]{2})?)?)?`;
const MAIL_TIME =
  '([a-z]{3},? )?([0-9]{1,2} [a-z]{3} [0-9]{4} [0-9:]+ (GMT|UTC|[+-][0-9]{4})|[a-z]{3} [0-9]{2} [0-9:]+ [+-][0-9]{4} [0-9]{4})';
/** Text that is ordered as another type, if all the values that come are of its form. */
const TEXT_ORDERS = [
  { type: 'numeric', form: '^-?[0-9]+([.][0-9]+)?$' },
  { type: 'timestamptz', form: `^(${ISO_TIME}|${MAIL_TIME})$` },
];

/** Gives the SQL by which the rows of a table, stored or staged, are ordered. */
async function rankingOf(session: Session, newest: Mapping, rows: string): Promise<(table: string) => string> {
  const isJson = newest.column.base.startsWith('json');
  const value = (table: string) => `${table}.${nameOf(newest)}`;
  if (!isJson && !holdsText(newest.column)) return value;
  const text = (table: string) => (isJson ? `(${value(table)} #>> '{}')` : `${value(table)}::text`);
  const tests = TEXT_ORDERS.map(({ form }) => `bool_and(${text('staged')} ~* '${form}')`);
  const fits = await session.value<boolean[]>(`SELECT ARRAY[${tests.join(', ')}] FROM (${rows}) staged`);
  const order = TEXT_ORDERS.find((_, index) => fits?.[index]);
  if (!order) return (table) => `${text(table)} COLLATE "C"`;
  return (table) => `CASE WHEN ${text(table)} ~* '${order.form}' THEN ${text(table)}::${order.type} END`;
}

/** The rows with their RANK, less those that are older than the stored one. */
async function rankedRows({ session, target, keys }: Merge, newest: Mapping, rows: string): Promise<string> {
  const rankIn = await rankingOf(session, newest, rows);
  const rank = rankIn('staged');
  // A row without a value is taken to be no older than those before it.
  const filled = (await session.value(`SELECT true FROM (${rows}) staged WHERE ${rank} IS NULL LIMIT 1`))
    ? `coalesce(${rank}, max(${rank}) OVER (PARTITION BY ${namesOf(keys)} ORDER BY ${ORDINAL}))`
    : rank;
  return `SELECT *, ${filled} AS ${RANK} FROM (${rows}) staged
    WHERE NOT EXISTS (SELECT FROM ${target.sql} stored WHERE ${sameKey(keys)} AND ${rankIn('stored')} > ${rank})`;
}

const isStated = ({ mappings }: Merge, mapping: Mapping): string =>
  `substr(staged.${STATED}, ${mappings.indexOf(mapping) + 1}, 1) = '1'`;

/** A query for one row for each key. Of partial rows, each column comes from the latest that states it. */
export async function oneRowPerKey(merge: Merge, typed: string): Promise<string> {
  const { session, mappings, newest, partial } = merge;
  const key = namesOf(merge.keys);
  const rows = newest ? await rankedRows(merge, newest, typed) : typed;
  const latestFirst = `${newest ? `${RANK} DESC NULLS LAST, ` : ''}${ORDINAL} DESC`;
  const lastOfEach = (items: string) =>
    `SELECT DISTINCT ON (${key}) ${items} FROM (${rows}) staged ORDER BY ${key}, ${latestFirst}`;
  const repeats = `SELECT true FROM (${typed}) staged GROUP BY ${key} HAVING count(*) > 1 LIMIT 1`;
  if (!partial || !(await session.value(repeats))) return lastOfEach('*');
  const values = mappings.map((each) =>
    merge.keys.includes(each)
      ? nameOf(each)
      : `first_value(${nameOf(each)}) OVER (PARTITION BY ${key} ORDER BY ${isStated(merge, each)} DESC, ${latestFirst}) AS ${nameOf(each)}`,
  );
  const stated = `(bit_or(${STATED}::varbit) OVER (PARTITION BY ${key}))::text AS ${STATED}`;
  return lastOfEach([...values, stated, ORDINAL].join(', '));
}

/** The stored columns that the source once gave, and that no row has now. */
function vanished({ target, mappings, sourceColumns }: Merge): Map<string, string> {
  const filled = new Set(mappings.map(({ column }) => column.name));
  const columns = sourceColumns.flatMap((name) => findNamed(target.existing?.columns ?? [], columnName(name)) ?? []);
  return new Map(columns.filter(({ name }) => !filled.has(name)).map(({ name }) => [escapeIdentifier(name), 'NULL']));
}

/** An update and an insert, since ON CONFLICT would need a unique index and a value for every NOT NULL column. */
export async function mergeRows(merge: Merge, staged: Staged): Promise<void> {
  const { session, target, mappings, keys, partial } = merge;
  const [nullKey] = await keysWithNulls(session, staged, keys);
  if (nullKey) {
    throw new PenstockError(
      `The key column "${nullKey.input.name}" is null in some rows, so merge cannot tell which row they update. Nothing was loaded. Choose another key, or drop or fill those rows in a sql node.`,
      { field: 'key' },
    );
  }
  const valuesOf = (columns: Mapping[], unstated: (mapping: Mapping) => string): Map<string, string> => {
    if (!partial) return new Map([...stagedValues(columns), ...vanished(merge)]);
    return new Map(
      columns.map((each) => [
        nameOf(each),
        `CASE WHEN ${isStated(merge, each)} THEN staged.${nameOf(each)} ELSE ${unstated(each)} END`,
      ]),
    );
  };
  const inserted = valuesOf(mappings, ({ column }) =>
    column.fallback ? `(${column.fallback})::${column.declared}` : 'NULL',
  );
  if (!target.existing) return insertRows(session, target, staged, inserted);
  const same = sameKey(keys);
  const others = mappings.filter((each) => !keys.includes(each));
  const changes = [...valuesOf(others, (each) => `stored.${nameOf(each)}`)].map(
    ([name, value]) => `${name} = ${value}`,
  );
  if (changes.length > 0)
    await session.run(
      `UPDATE ${target.sql} stored SET ${changes.join(', ')} FROM ${staged.table} staged WHERE ${same}`,
    );
  await insertRows(
    session,
    target,
    staged,
    inserted,
    `WHERE NOT EXISTS (SELECT FROM ${target.sql} stored WHERE ${same})`,
  );
}
