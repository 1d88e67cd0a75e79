import { joinedBy } from '../database/sql-text.ts';
import type { NamedValue } from '../table/relation.ts';
import { type Condition, conditionSql } from './conditions.ts';
import type { Frame } from './frame.ts';
import { keyOf, orderOf } from './types.ts';

export async function filter(frame: Frame, { where, match }: { where: Condition[]; match?: 'all' | 'any' }) {
  await frame.need(where.map(({ column }) => column));
  const tests: string[] = [];
  for (const condition of where) tests.push(await conditionSql(frame, condition));
  if (tests.length > 0)
    frame.project(frame.columns, { rest: ` WHERE ${joinedBy(match === 'any' ? 'OR' : 'AND', tests)}` });
}

/** SQL for whether a row is the first, or last, of those that share these columns. */
export function isFirstOf(frame: Frame, key: NamedValue[], keep: 'first' | 'last' = 'first'): string {
  const row = frame.numbered();
  const partition = key.length > 0 ? `PARTITION BY ${key.map(keyOf).join(', ')} ` : '';
  return `row_number() OVER (${partition}ORDER BY ${row}${keep === 'last' ? ' DESC' : ''}) = 1`;
}

export async function dedupe(frame: Frame, { key, keep }: { key?: string[] | undefined; keep?: 'first' | 'last' }) {
  const isKept = isFirstOf(frame, key?.length ? await frame.need(key) : frame.columns, keep);
  frame.project(frame.columns, { rest: ` QUALIFY ${isKept}`, isCostly: true });
  frame.isSorted = false;
}

export async function sort(frame: Frame, { by }: { by: { column: string; descending?: boolean | undefined }[] }) {
  const columns = await frame.need(by.map(({ column }) => column));
  const keys = columns.flatMap((column, place) =>
    // Last of all come the nulls, also where a mixed column is turned round and its text comes before its numbers.
    column.type === 'json' && by[place]?.descending
      ? [`${column.sql} IS NULL`, ...orderOf(column).map((key) => `${key} DESC NULLS FIRST`)]
      : orderOf(column).map((key) => `${key}${by[place]?.descending ? ' DESC' : ''} NULLS LAST`),
  );
  frame.sort(keys);
}

export async function limit(frame: Frame, { rows }: { rows: number }) {
  frame.sort([], ` LIMIT ${frame.query.bind(String(rows), 'BIGINT', String(rows))}`);
}
