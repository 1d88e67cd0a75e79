import path from 'node:path';
import type { Context } from '../context.ts';
import { queryOne } from '../database/database.ts';
import { parquetScan } from '../database/sql-text.ts';
import { loadTable, type Table } from '../table/table.ts';
import { ENTRIES, enteredSql, hashedSql, NO_OUTCOME, REQUESTS, requestsSql, SENT, type Sheet } from './entries.ts';
import { copyTo } from './files.ts';
import { spelledKey } from './hash.ts';

const NOTHING = `SELECT NULL::BIGINT AS place, NULL::VARCHAR AS key, NULL::UUID AS hash, ${NO_OUTCOME} WHERE false`;

interface Matching {
  key: string[];
  earlier: Sheet | undefined;
  run: number;
  /** The attempt at which that run began. */
  firstAttempt: number;
  /** Files of `writeSummary`: what other deliveries have sent. */
  others: string[];
}

/** Rows of the earlier input that the new one lacks: how many, and the keys of the first. */
export type Vanished = Record<'unsent' | 'inDoubt', { count: number; keys: string[] }>;

/**
 * Of a delivery, what bears on the open rows of others, or `only` of one. `isWhole`: it was to bring every row, and not
 * only new ones. Gives the number of entries.
 */
export async function writeSummary(file: string, sheet: Sheet, isWhole: boolean, only?: Sheet): Promise<number> {
  const open = only && `(SELECT key, hash FROM (${await enteredSql(only)}) WHERE state IS DISTINCT FROM 'delivered')`;
  const wanted = open ? `AND (key IN (SELECT key FROM ${open}) OR hash IN (SELECT hash FROM ${open}))` : '';
  const select = `SELECT key, hash, state, run, attempt, ${isWhole} AS whole FROM (${await enteredSql(sheet)})
    WHERE run IS NOT NULL ${wanted}`;
  return copyTo(file, select, undefined);
}

/**
 * Writes the entries for a table that goes on from an earlier attempt. Rows are recognised by their content, and twins
 * count one by one. An unknown row is `changed` where it may be a sent row that is missing: by its key, or for lack of
 * one. It is `replaced` where another run has sent it, or a newer version, since this one began.
 */
export async function matchRows(table: Table, dir: string, matching: Matching, context: Context): Promise<Vanished> {
  const { key, earlier, run, firstAttempt, others } = matching;
  const { signal, scratchDir } = context;
  const [old, paired] = [path.join(scratchDir, 'old.parquet'), path.join(scratchDir, 'paired.parquet')];
  const isComparable = String(key.toSorted()) === String(earlier?.key.toSorted());
  // Of the versions that were sent under one key, the receiver holds the last.
  const standing = `SELECT * REPLACE (${isComparable ? 'key' : 'NULL::VARCHAR'} AS key) FROM (${earlier ? await enteredSql(earlier) : NOTHING})
    QUALIFY key IS NULL OR NOT coalesce(${SENT}, false) OR request = max(request) FILTER (${SENT}) OVER (PARTITION BY key)`;
  await copyTo(old, standing, signal);

  const numbered = (rows: string, order: string): string =>
    `(SELECT *, row_number() OVER (PARTITION BY hash ORDER BY ${order}) AS twin FROM ${rows})`;
  const pairs = `SELECT given.place, hash, CASE WHEN given.place IS NULL THEN old.key ELSE given.key END AS key,
      old.state, old.request, old.run, old.attempt, old.twin IS NULL AS is_new, old.place AS old_place
    FROM ${numbered(`(${hashedSql(await loadTable(table), key)})`, 'place')} given
    FULL JOIN ${numbered(parquetScan(old), `state = 'delivered' DESC, state = 'unknown' DESC, place`)} old USING (hash, twin)`;
  await copyTo(paired, pairs, signal);

  const rows = parquetScan(paired);
  const missing = `(SELECT key FROM ${rows} WHERE place IS NULL AND ${SENT})`;
  const mayBeMissing = `(key IN ${missing} OR EXISTS (FROM ${missing} WHERE key IS NULL) OR (key IS NULL AND EXISTS ${missing}))`;
  const own = `SELECT key, hash, state, run, attempt, false AS whole FROM ${parquetScan(old)}`;
  const elsewhere = `(${[own, ...others.map((file) => `FROM ${parquetScan(file)}`)].join(' UNION ALL ')})`;
  const replaced = `EXISTS (FROM ${elsewhere} other WHERE other.key = entry.key AND other.run > ${run}
      AND (other.hash <> entry.hash OR other.${SENT}))
    OR hash IN (SELECT hash FROM ${elsewhere} WHERE whole AND ${SENT} AND run <> ${run} AND attempt > ${firstAttempt})`;
  const entries = `SELECT place, key, hash, request, run, attempt,
      CASE WHEN is_new OR state = 'changed' THEN CASE WHEN ${mayBeMissing} THEN 'changed' END ELSE state END AS state,
      coalesce(place IS NOT NULL AND entry.state IS DISTINCT FROM 'delivered' AND (${replaced}), false) AS replaced
    FROM ${rows} entry WHERE place IS NOT NULL OR ${SENT}`;
  await copyTo(path.join(dir, ENTRIES), entries, signal);
  if (earlier) await copyTo(path.join(dir, REQUESTS), requestsSql(earlier, path.join(dir, ENTRIES), 'true'), signal);

  const vanished = async (condition: string): Promise<Vanished['unsent']> => {
    const [count, keys] = await queryOne(
      `SELECT count(*), to_json(coalesce(min(key, 5), [])) FROM ${rows} WHERE place IS NULL AND old_place IS NOT NULL AND ${condition}`,
      signal,
    );
    return { count: Number(count), keys: JSON.parse(keys ?? '[]').map(spelledKey) };
  };
  const isNotBack = `key NOT IN (SELECT key FROM ${rows} WHERE place IS NOT NULL AND key IS NOT NULL)`;
  return {
    unsent: await vanished(`NOT coalesce(${SENT}, false) AND key IS NOT NULL AND ${isNotBack}`),
    inDoubt: await vanished(`state = 'unknown'`),
  };
}
