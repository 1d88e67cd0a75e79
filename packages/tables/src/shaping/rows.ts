import { joinedBy } from '../database/sql-text.ts';
import type { NamedValue } from '../table/relation.ts';
import { allInOrder } from '../typing/shared-probe.ts';
import { type Condition, checkComparable, conditionSql } from './conditions.ts';
import type { Frame } from './frame.ts';
import { keyOf, orderOf } from './types.ts';

export async function filter(frame: Frame, { where, match }: { where: Condition[]; match?: 'all' | 'any' }) {
  await frame.need(where.map(({ column }) => column));
  const tests: string[] = [];
  for (const condition of where) {
    await checkComparable(frame, condition);
    tests.push(await conditionSql(frame, condition));
  }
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
  const orders = await allInOrder(columns.map((column) => orderOf(frame, column)));
  const keys = columns.flatMap(({ sql }, place) => {
    const order = orders[place] ?? [];
    if (order.length === 1) return `${sql}${by[place]?.descending ? ' DESC' : ''} NULLS LAST`;
    // Last of all come the nulls, also where a mixed column is turned round and its text comes before its numbers.
    return [
      `${sql} IS NULL`,
      ...order.map((key) => `${key} ${by[place]?.descending ? 'DESC NULLS FIRST' : 'NULLS LAST'}`),
    ];
  });
  frame.sort(keys);
}

export async function limit(frame: Frame, { rows }: { rows: number }) {
  frame.sort([], ` LIMIT ${frame.query.bind(String(rows), 'BIGINT', String(rows))}`);
}
