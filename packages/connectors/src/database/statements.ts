import { identifier } from '@penstock/tables';
import type { Follower, Session, Target, TargetColumn } from './driver.ts';

// In all statements the target is called `kept`, and a temporary table `staged`.

/** The SQL for each column, by its quoted name. */
export type Values = Map<string, string>;

export const anyRow = async (session: Session, from: string): Promise<boolean> =>
  (await session.rows(`SELECT 1 FROM ${from} LIMIT 1`)).length > 0;

export const countOf = async (session: Session, from: string): Promise<number> =>
  Number((await session.rows(`SELECT count(*) FROM ${from}`))[0]?.[0]);

/** Halved again and again, since a parser allows a chain of only so many operators. */
export function joined(terms: string[], operator: string): string {
  if (terms.length <= 8) return `(${terms.join(` ${operator} `)})`;
  const half = terms.length >> 1;
  return `(${joined(terms.slice(0, half), operator)} ${operator} ${joined(terms.slice(half), operator)})`;
}

const namesIn = (table: string, columns: TargetColumn[]): string =>
  columns.map(({ name }) => `${table}.${identifier(name)}`).join(', ');

export const sameKey = (key: TargetColumn[]): string =>
  key.map(({ name }) => `kept.${identifier(name)} = staged.${identifier(name)}`).join(' AND ');

/** Whether a kept row's key is among those of `from`. Unlike EXISTS, this lets every database use the target's index. */
export const keyAmong = (key: TargetColumn[], from: string, own = key): string =>
  `(${namesIn('kept', own)}) IN (SELECT ${namesIn('staged', key)} FROM ${from})`;

export const stagedValues = (columns: TargetColumn[]): Values =>
  new Map(columns.map(({ name }) => [identifier(name), `staged.${identifier(name)}`]));

/** A foreign key to the target that deletes or changes its rows along with the target's. The names are quoted. */
export interface Cascade {
  table: string;
  columns: string;
  targetColumns: string;
}

/** The first of these that a delete would reach. */
export async function findFollower(
  session: Session,
  target: Target,
  where: string,
  cascades: Cascade[],
): Promise<Follower | undefined> {
  for (const { table, columns, targetColumns } of cascades) {
    const isOwn = table === target.sql;
    const count = (condition: string) => countOf(session, `${table} AS kept WHERE ${condition}`);
    // Its own rows may go, if they are to go anyway. MySQL cannot read a temporary table twice in one query.
    const doomed = await session.temporary(
      `SELECT DISTINCT ${targetColumns} FROM ${target.sql} AS kept WHERE ${where}`,
      [],
    );
    const follows = `(${columns}) IN (SELECT * FROM ${doomed})`;
    if ((await count(follows)) > (isOwn ? await count(`${follows} AND ${where}`) : 0)) return { name: table, isOwn };
  }
  return undefined;
}
