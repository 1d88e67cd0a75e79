import { PenstockError, shorten } from '@penstock/model';
import { identifier } from '@penstock/tables';
import type { Mapping } from './driver.ts';
import { columnsOf, nameOf, ORDINAL, STATED } from './names.ts';
import type { Prepared } from './prepare.ts';
import { anyRow, joined, sameKey } from './statements.ts';
import type { Writer } from './writer.ts';

export interface Choice extends Prepared {
  /** Of rows with one key, the stored one included, that with its highest value wins. */
  newest: Mapping | undefined;
  /** A condition on the kept rows that take part in that, if any do. */
  rivals: string | undefined;
  partial: boolean;
}

const RANK = '"penstock: rank"';
const TURN = '"penstock: turn"';
const PLACE = identifier(ORDINAL);

export const isStated = ({ mappings }: Prepared, mapping: Mapping): string =>
  `substr(staged.${identifier(STATED)}, ${mappings.indexOf(mapping) + 1}, 1) = '1'`;

/**
 * A condition on staged rows: they are not among those that `matches` joins to a kept row. That takes one join, which
 * a database can run from either side, so a target without an index does not make it quadratic.
 */
export async function without(writer: Writer, staged: string, matches: string): Promise<string> {
  const { session } = writer;
  const query = `SELECT staged.${PLACE} FROM ${writer.kept} JOIN ${staged} AS staged ON ${matches}`;
  const matched = await session.temporary(query, [session.dialect.column(ORDINAL, 'integer', 0)]);
  return `NOT EXISTS (SELECT 1 FROM ${matched} AS matched WHERE matched.${PLACE} = staged.${PLACE})`;
}

/** Gives the SQL by which the rows of a table are ordered. Text counts as numbers or times if all that comes does. */
async function rankingOf({ writer }: Choice, newest: Mapping, staged: string): Promise<(table: string) => string> {
  const { dialect } = writer.session;
  const { kind } = newest.column.capacity;
  const value = (table: string) => `${table}.${nameOf(newest)}`;
  if (!['text', 'json', 'any'].includes(kind)) return value;
  const text = (table: string) => dialect.text(value(table), newest.column);
  for (const order of ['number', 'time'] as const) {
    const rank = (table: string) => dialect.ordered(text(table), order);
    const others = `${staged} AS staged WHERE ${value('staged')} IS NOT NULL AND ${rank('staged')} IS NULL`;
    if (!(await anyRow(writer.session, others))) return rank;
  }
  return text;
}

async function refuseNullKeys({ writer, keys }: Choice, staged: string): Promise<void> {
  for (const key of keys) {
    if (!(await anyRow(writer.session, `${staged} WHERE ${nameOf(key)} IS NULL`))) continue;
    throw new PenstockError(
      `The key column "${key.input.name}" is null in some rows, so it cannot be told which row they update. Nothing was loaded. Choose another key, or drop or fill those rows in a sql node.`,
      { field: 'key' },
    );
  }
}

/** Of two rows whose keys are one only to the column's collation, one would be lost. */
async function refuseBlurredKeys({ writer, keys }: Choice, staged: string, groups: string[]): Promise<void> {
  const { session, target } = writer;
  if (!session.dialect.blursText) return;
  for (const key of keys.filter(({ column }) => column.capacity.kind === 'text' && !column.inferred)) {
    const [least, most] = ['min', 'max'].map((pick) => `${pick}(${session.dialect.text(nameOf(key), key.column)})`);
    const [twins] = await session.rows(
      `SELECT ${least}, ${most} FROM ${staged} GROUP BY ${groups.join(', ')} HAVING ${least} <> ${most} LIMIT 1`,
    );
    if (!twins) continue;
    throw new PenstockError(
      `Column "${key.column.name}" of ${target.sql} is ${key.column.declared}, and the keys ${twins.map((twin) => `"${shorten(String(twin), 80)}"`).join(' and ')} would become one. Nothing was loaded. Give it a collation that tells them apart, or spell them alike in a sql node if they are one.`,
      { field: 'key' },
    );
  }
}

/**
 * Of partial rows, each column comes from the latest that states it. The digits are joined only outside, since MariaDB
 * gets an expression of several windows wrong.
 */
function folded(choice: Choice, byKey: string, latestFirst: string): { inner: string[]; outer: string[] } {
  const { mappings, keys } = choice;
  const digits = mappings.map((_, place) => `"penstock: stated ${place}"`);
  const inner = mappings.flatMap((each, place) => {
    const digit = `CASE WHEN ${isStated(choice, each)} THEN '1' ELSE '0' END`;
    const latest = `first_value(${nameOf(each)}) OVER (${byKey} ORDER BY ${digit} DESC, ${latestFirst})`;
    return [
      `${keys.includes(each) ? nameOf(each) : latest} AS ${nameOf(each)}`,
      `max(${digit}) OVER (${byKey}) AS ${digits[place]}`,
    ];
  });
  return { inner, outer: [...mappings.map(nameOf), `${joined(digits, '||')} AS ${identifier(STATED)}`] };
}

/** Gives a temporary table with the row that wins for each key, unless the stored one does. */
export async function latestRows(choice: Choice, staged: string): Promise<string> {
  const { writer, mappings, newest, partial } = choice;
  const { session, target } = writer;
  await refuseNullKeys(choice, staged);
  const key = columnsOf(choice.keys);
  const rankIn = newest && (await rankingOf(choice, newest, staged));
  const isStale =
    rankIn && choice.rivals && `${sameKey(key)} AND ${choice.rivals} AND ${rankIn('kept')} > ${rankIn('staged')}`;
  const fresh = isStale && !target.isMissing ? `WHERE ${await without(writer, staged, isStale)}` : '';
  const groups = choice.keys.map((each) => session.dialect.grouped?.(nameOf(each), each.column) ?? nameOf(each));
  if (!(await anyRow(session, `${staged} GROUP BY ${groups.join(', ')} HAVING count(*) > 1`)))
    return fresh ? session.temporary(`SELECT * FROM ${staged} AS staged ${fresh}`, key) : staged;

  await refuseBlurredKeys(choice, staged, groups);
  const byKey = `PARTITION BY ${groups.join(', ')}`;
  // A row without a value is taken to be no older than those before it.
  const rank =
    rankIn && `, coalesce(${rankIn('staged')}, max(${rankIn('staged')}) OVER (${byKey} ORDER BY ${PLACE})) AS ${RANK}`;
  const latestFirst = `${rank ? `${RANK} IS NULL, ${RANK} DESC, ` : ''}${PLACE} DESC`;
  const names = mappings.map(nameOf);
  const { inner, outer } = partial ? folded(choice, byKey, latestFirst) : { inner: names, outer: names };
  return session.temporary(
    `SELECT ${outer.join(', ')}, ${PLACE} FROM (
      SELECT ${inner.join(', ')}, ${PLACE}, row_number() OVER (${byKey} ORDER BY ${latestFirst}) AS ${TURN}
      FROM (SELECT staged.*${rank ?? ''} FROM ${staged} AS staged ${fresh}) AS staged
    ) AS staged WHERE ${TURN} = 1`,
    key,
  );
}
