import path from 'node:path';
import { PenstockError, plural, quoteList, shorten } from '@penstock/model';
import type { Context } from '../context.ts';
import { queryOne } from '../database/database.ts';
import { parquetScan } from '../database/sql-text.ts';
import { distinctNames } from '../table/names.ts';
import { type NamedValue, ROW, relationOf, valueOfColumn } from '../table/relation.ts';
import { rowTexts } from '../table/rows.ts';
import { loadTable, type Table } from '../table/table.ts';
import { objectSql } from '../table/values.ts';
import { writeTable } from '../table/write.ts';
import {
  ENTRIES,
  enteredSql,
  NO_OUTCOME,
  REMOVED,
  REQUESTS,
  requestsSql,
  type Sheet,
  type SyncAction,
} from './entries.ts';
import { copyTo, placesFrom } from './files.ts';
import { contentSql, hashSql, keyOfJsonSql, keySql } from './hash.ts';

// In a sync, an entry has the row as the source last gave it (`hash`, `row`), and as the receiver holds it
// (`held_hash`, `held_row`, `remote`). `row` is left out where the two are the same.

interface Matching {
  key: string[];
  earlier: Sheet | undefined;
  /** The table has every row, so a known key that it lacks is gone. */
  isWhole: boolean;
  removes: boolean;
  /** For each stretch of rows, a hash of what their requests carry beside them. */
  extras: Iterable<[from: number, count: number, hash: string]> | undefined;
  /** Rows that attempts before this one left open were given up. */
  givenUpBefore: number;
  /** What attempts from this one on have done is still to be shown, so the rows that they removed are kept. */
  shownSince: number;
}

const TOOK = `fresh.state = 'delivered'`;
const STAYS = `fresh.action IS DISTINCT FROM 'created'`;
const SYNCED = `, entry.gone, coalesce(fresh.action, entry.action) AS action,
  CASE WHEN ${TOOK} THEN NULL ELSE entry.row END AS row,
  CASE WHEN ${TOOK} THEN entry.hash WHEN ${STAYS} THEN entry.held_hash END AS held_hash,
  CASE WHEN ${TOOK} THEN coalesce(entry.row, entry.held_row) WHEN ${STAYS} THEN entry.held_row END AS held_row,
  CASE WHEN ${STAYS} THEN entry.remote WHEN ${TOOK} THEN fresh.reply END AS remote`;
const NOTHING = `SELECT NULL::VARCHAR AS key, NULL::UUID AS hash, ${NO_OUTCOME}, NULL::VARCHAR AS action,
  NULL::VARCHAR AS row, NULL::UUID AS held_hash, NULL::VARCHAR AS held_row, NULL::VARCHAR AS remote WHERE false`;

/** The first row whose key is null, or else the first two that share one. */
async function keyFault(file: string, signal: AbortSignal | undefined): Promise<number[]> {
  const found = await queryOne(
    `SELECT min(place), CASE WHEN key IS NOT NULL THEN max(place) END FROM ${parquetScan(file)}
      GROUP BY key HAVING key IS NULL OR count(*) > 1 ORDER BY 1 LIMIT 1`,
    signal,
  );
  return found.flatMap((place) => (place === undefined ? [] : Number(place)));
}

async function writeGiven(file: string, table: Table, { key, extras }: Matching, context: Context): Promise<void> {
  const stored = await loadTable(table);
  const rows = `SELECT ${ROW} AS place, ${keySql(stored, table.rowCount > 0 ? key : [])} AS key,
      ${contentSql(stored, { exact: true })} AS content, ${objectSql(stored.columns.map(valueOfColumn), 'absent')} AS row
    FROM ${relationOf(stored, stored.columns).from}`;
  const beside = extras && (await placesFrom(path.join(context.scratchDir, 'extras.csv'), extras, ['extra']));
  const select = `SELECT place, key, ${hashSql(beside ? 'content || extra' : 'content')} AS hash, row
    FROM (${rows}) ${beside ? `JOIN (${beside}) USING (place)` : ''}`;
  await copyTo(file, select, context.signal);
  const [first, second] = await keyFault(file, context.signal);
  if (first === undefined) return;
  let shown = '';
  for await (const [text = ''] of rowTexts(table, { offset: first, limit: 1, columns: key })) shown = shorten(text);
  throw new PenstockError(
    second === undefined
      ? `Row ${first + 1} has no key: ${shown}. Nothing was sent. Fill in or drop such rows with a SQL node, or change key.`
      : `Rows ${first + 1} and ${second + 1} have the same key, ${shown}. Nothing was sent. Keep one row for each key with a SQL node, or add a column to key.`,
    { field: 'key' },
  );
}

async function knownSql({ key, earlier, givenUpBefore, shownSince }: Matching, context: Context): Promise<string> {
  if (!earlier) return NOTHING;
  // A creation in doubt that was given up counts as made, so that it is never made twice.
  const made = `state = 'unknown' AND held_row IS NULL AND attempt < ${givenUpBefore}`;
  const known = `SELECT * REPLACE (CASE WHEN ${made} THEN hash WHEN NOT ${REMOVED} THEN held_hash END AS held_hash,
      CASE WHEN ${made} THEN row WHEN NOT ${REMOVED} THEN held_row END AS held_row,
      CASE WHEN ${REMOVED} THEN coalesce(held_row, row) ELSE row END AS row,
      CASE WHEN ${made} THEN 'delivered' WHEN state = 'refused' AND attempt < ${givenUpBefore} THEN NULL ELSE state END AS state)
    FROM (${await enteredSql(earlier, SYNCED)})
    WHERE (held_row IS NOT NULL OR state IS NOT NULL) AND NOT (${REMOVED} AND attempt < ${shownSince})`;
  if (String(key.toSorted()) === String(earlier.key.toSorted())) return known;
  const file = path.join(context.scratchDir, 'rekeyed.parquet');
  const rekeyed = `SELECT * REPLACE (${keyOfJsonSql('coalesce(held_row, row)', key)} AS key, 0 AS place) FROM (${known})`;
  const count = await copyTo(file, rekeyed, context.signal);
  if ((await keyFault(file, context.signal)).length === 0) return `FROM ${parquetScan(file)}`;
  throw new PenstockError(
    `The ${plural(count, 'row')} sent so far cannot be told apart by ${quoteList(key)}, so they would be created again. Nothing was sent. Set key back to ${quoteList(earlier.key)}, and run once with the new columns filled in.`,
    { field: 'key' },
  );
}

/**
 * Writes the entries of a sync. Known rows that the table lacks but that need a request get places after its end:
 * those still open, and then those that are gone. Gives the number of places, and of rows that the receiver holds.
 */
export async function matchKeys(
  table: Table,
  dir: string,
  matching: Matching,
  context: Context,
): Promise<{ rowCount: number; held: number }> {
  const { earlier, isWhole, removes } = matching;
  const { signal } = context;
  const [given, file] = [path.join(context.scratchDir, 'given.parquet'), path.join(dir, ENTRIES)];
  await writeGiven(given, table, matching, context);
  const columns = 'run, attempt, action, held_hash, held_row, remote';
  // A row in doubt that has changed is no longer that request's, and cannot go again under its idempotency key.
  // A refusal lapses once the row is as the receiver holds it, unless it was a full run's update of that very row.
  const paired = `SELECT given.place, key, coalesce(given.hash, known.hash) AS hash,
      CASE WHEN coalesce(given.hash, known.hash) IS DISTINCT FROM held_hash THEN coalesce(given.row, known.row) END AS row,
      CASE WHEN state = 'refused' AND coalesce(given.hash, known.hash) = held_hash
        AND (action = 'updated' AND known.hash = held_hash) IS NOT TRUE THEN NULL ELSE state END AS state,
      CASE WHEN state <> 'unknown' OR coalesce(given.hash, known.hash) = known.hash THEN request END AS request, ${columns}
    FROM ${parquetScan(given)} given FULL JOIN (${await knownSql(matching, context)}) known USING (key)`;
  const pairs = path.join(context.scratchDir, 'paired.parquet');
  await copyTo(pairs, paired, signal);
  const isOpen = isWhole
    ? `${removes} AND (held_row IS NOT NULL OR state = 'unknown')`
    : `state IN ('refused', 'unknown') AND action <> 'removed'`;
  const isDue = `(${isOpen} OR ${REMOVED})`;
  const rest = `key, hash, row, state, request, ${columns}`;
  const entries = `SELECT place, false AS gone, ${rest} FROM ${parquetScan(pairs)}
      WHERE place IS NOT NULL OR (held_row IS NOT NULL OR state = 'unknown' OR ${!isWhole}) AND NOT coalesce(${isDue}, false)
    UNION ALL SELECT ${table.rowCount} - 1 + row_number() OVER (ORDER BY request, key), ${isWhole} OR ${REMOVED}, ${rest}
      FROM ${parquetScan(pairs)} WHERE place IS NULL AND ${isDue}`;
  await copyTo(file, entries, signal);
  if (earlier) await copyTo(path.join(dir, REQUESTS), requestsSql(earlier, file, `state = 'unknown'`), signal);
  const [places, held] = await queryOne(`SELECT count(place), count(held_row) FROM ${parquetScan(file)}`, signal);
  return { rowCount: Number(places), held: Number(held) };
}

/** The table plus `_action` and `_remote`. Rows without a planned action show what was done with them since the attempt `shownSince`. */
export async function withSyncColumns(
  table: Table,
  dir: string,
  { sheet, shownSince, actions }: { sheet: Sheet; shownSince: number; actions: Iterable<[number, number, SyncAction]> },
  context: Context,
): Promise<Table> {
  const stored = await loadTable(table);
  const planned = await placesFrom(path.join(context.scratchDir, 'actions.csv'), actions, ['planned']);
  const earlier = `CASE WHEN attempt >= ${shownSince} AND state = 'delivered' THEN action END`;
  const synced = `SELECT place, coalesce(planned, ${earlier}, 'unchanged') AS action, remote
    FROM (${await enteredSql(sheet, SYNCED)}) LEFT JOIN (${planned}) USING (place)`;
  const names = distinctNames([...stored.columns.map(({ name }) => name), '_action', '_remote'], context.warn);
  const values: NamedValue[] = [
    ...stored.columns.map(valueOfColumn),
    { name: names.at(-2) ?? '', type: 'text', sql: 'synced.action' },
    { name: names.at(-1) ?? '', type: 'json', sql: `nullif(synced.remote, 'null')` },
  ];
  const from = `${relationOf(stored, stored.columns).from} JOIN (${synced}) synced ON synced.place = ${ROW} ORDER BY ${ROW}`;
  return writeTable(dir, { values, from }, context.signal);
}
