import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { PenstockError, plural, quoteList, shorten } from '@penstock/model';
import { type Context, scratchFile } from '../context.ts';
import { queryOne } from '../database/database.ts';
import { parquetScan } from '../database/sql-text.ts';
import { ROW, relationOf, valueOfColumn } from '../table/relation.ts';
import { rowTexts } from '../table/rows.ts';
import { loadTable, type StoredTable, type Table } from '../table/table.ts';
import { objectSql } from '../table/values.ts';
import { countOf } from '../table/write.ts';
import { ENTRIES, enteredSql, NO_OUTCOME, REMOVED, REQUESTS, requestsSql, type Sheet } from './entries.ts';
import { copyTo, placesFrom } from './files.ts';
import { contentSql, hashSql, keyOfJsonSql, keySql } from './hash.ts';
import { SYNCED } from './synced.ts';

// The texts of the rows are most of a sync's record, and a large join would carry them to the disk and back. So keys and
// hashes alone are joined, and the texts only meet what that finds: a few changed rows, and how far the others have moved.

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

const NOTHING = `SELECT NULL::BIGINT AS place, NULL::VARCHAR AS key, NULL::UUID AS hash, ${NO_OUTCOME}, NULL::VARCHAR AS action,
  NULL::VARCHAR AS row, NULL::UUID AS held_hash, NULL::VARCHAR AS held_row, NULL::VARCHAR AS remote WHERE false`;

const rowSql = (table: StoredTable): string => objectSql(table.columns.map(valueOfColumn), 'absent');

/** The first row whose key is null, or else the first two that share one. */
async function keyFault(file: string, signal: AbortSignal | undefined): Promise<number[]> {
  const found = await queryOne(
    `SELECT min(place), CASE WHEN key IS NOT NULL THEN max(place) END FROM ${parquetScan(file)}
      GROUP BY key HAVING key IS NULL OR count(*) > 1 ORDER BY 1 LIMIT 1`,
    signal,
  );
  return found.flatMap((place) => (place === undefined ? [] : Number(place)));
}

/** Each row's place, key and hash, and its text too if there is no record that could have it. */
async function writeGiven(file: string, table: Table, { key, extras, earlier }: Matching, context: Context) {
  const stored = await loadTable(table);
  const beside = extras && (await placesFrom(path.join(context.scratchDir, 'extras.csv'), extras, ['extra']));
  const content = contentSql(stored, { exact: true });
  const select = `SELECT ${ROW} AS place, ${keySql(stored, table.rowCount > 0 ? key : [])} AS key,
      ${hashSql(beside ? `${content} || beside.extra` : content)} AS hash ${earlier ? '' : `, ${rowSql(stored)} AS row`}
    FROM ${relationOf(stored, stored.columns).from} ${beside ? `JOIN (${beside}) beside ON beside.place = ${ROW}` : ''}`;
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
  const made = `state = 'unknown' AND held_hash IS NULL AND attempt < ${givenUpBefore}`;
  const known = `SELECT * REPLACE (CASE WHEN ${made} THEN hash WHEN NOT ${REMOVED} THEN held_hash END AS held_hash,
      CASE WHEN ${made} THEN row WHEN NOT ${REMOVED} THEN held_row END AS held_row,
      CASE WHEN ${REMOVED} THEN coalesce(held_row, row) ELSE row END AS row,
      CASE WHEN ${made} THEN 'delivered' WHEN state = 'refused' AND attempt < ${givenUpBefore} THEN NULL ELSE state END AS state)
    FROM (${await enteredSql(earlier, SYNCED)})
    WHERE (held_hash IS NOT NULL OR state IS NOT NULL) AND NOT (${REMOVED} AND attempt < ${shownSince})`;
  if (String(key.toSorted()) === String(earlier.key.toSorted())) return known;
  const file = path.join(context.scratchDir, 'rekeyed.parquet');
  const rekeyed = `SELECT * REPLACE (${keyOfJsonSql('coalesce(held_row, row)', key)} AS key, row_number() OVER () AS place) FROM (${known})`;
  const count = await copyTo(file, rekeyed, context.signal);
  if ((await keyFault(file, context.signal)).length === 0) return `FROM ${parquetScan(file)}`;
  throw new PenstockError(
    `The ${plural(count, 'row')} sent so far cannot be told apart by ${quoteList(key)}, so they would be created again. Nothing was sent. Set key back to ${quoteList(earlier.key)}, and run once with the new columns filled in.`,
    { field: 'key' },
  );
}

const blockOf = (place: string): string => `${place} // 64`;
const bitOf = (place: string): string => `(1::UBIGINT << (${place} % 64)::UBIGINT)`;

/**
 * What follows FROM. `changed` are the rows that the receiver does not hold as they are. The others are in `moved`: for
 * each block of their old places and each `shift`, a bit for every row that has moved that far.
 */
async function comparedSql(given: string, table: Table, matching: Matching, context: Context): Promise<string> {
  const known = `(${await knownSql(matching, context)}) known`;
  const [matched, moved, changed] = [scratchFile(context), scratchFile(context), scratchFile(context)];
  if (!matching.earlier)
    return `${known} CROSS JOIN (SELECT NULL::BIGINT AS shift) FULL JOIN ${parquetScan(given)} changed USING (key)`;
  const ifChanged = (name: string) => `CASE WHEN old IS NULL THEN ${name} END AS ${name}`;
  const pairs = `SELECT given.*, CASE WHEN given.hash = held_hash THEN known.place END AS old
    FROM ${parquetScan(given)} given LEFT JOIN ${known} USING (key)`;
  await copyTo(matched, `SELECT place, old, ${ifChanged('key')}, ${ifChanged('hash')} FROM (${pairs})`, context.signal);
  const moves = `SELECT ${blockOf('old')} AS block, place - old AS shift, bit_or(${bitOf('old')}) AS bits
    FROM ${parquetScan(matched)} WHERE old IS NOT NULL GROUP BY ALL`;
  await copyTo(moved, moves, context.signal);
  const stored = await loadTable(table);
  const changes = `SELECT found.place, found.key, found.hash, ${rowSql(stored)} AS row
    FROM ${relationOf(stored, stored.columns).from} JOIN (FROM ${parquetScan(matched)} WHERE old IS NULL) found ON found.place = ${ROW}`;
  await copyTo(changed, changes, context.signal);
  return `${known} LEFT JOIN ${parquetScan(moved)} moved ON block = ${blockOf('known.place')} AND bits & ${bitOf('known.place')} > 0
    FULL JOIN ${parquetScan(changed)} changed USING (key)`;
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
  const hash = 'CASE WHEN shift IS NULL THEN coalesce(changed.hash, known.hash) ELSE held_hash END';
  // A row in doubt that has changed is no longer that request's, and cannot go again under its idempotency key.
  // A refusal lapses once the row is as the receiver holds it, unless it was a full run's update of that very row.
  const paired = `SELECT coalesce(changed.place, known.place + shift) AS place, key, ${hash} AS hash,
      CASE WHEN ${hash} IS DISTINCT FROM held_hash THEN coalesce(changed.row, known.row) END AS row,
      CASE WHEN state = 'refused' AND ${hash} = held_hash
        AND (action = 'updated' AND known.hash = held_hash) IS NOT TRUE THEN NULL ELSE state END AS state,
      CASE WHEN state <> 'unknown' OR ${hash} = known.hash THEN request END AS request,
      run, attempt, action, held_hash, held_row, remote
    FROM ${await comparedSql(given, table, matching, context)}`;
  const isOpen = isWhole
    ? `${removes} AND (held_hash IS NOT NULL OR state = 'unknown')`
    : `state IN ('refused', 'unknown') AND action <> 'removed'`;
  const isDue = `(place IS NULL AND coalesce(${isOpen} OR ${REMOVED}, false))`;
  const isKept = `place IS NOT NULL OR held_hash IS NOT NULL OR state = 'unknown' OR ${!isWhole} OR ${isDue}`;
  await copyTo(file, `SELECT *, false AS gone FROM (${paired}) WHERE ${isKept}`, signal);
  if (await countOf(`SELECT count(*) FROM ${parquetScan(file)} WHERE ${isDue}`, signal)) {
    const unplaced = path.join(dir, 'unplaced.parquet');
    await rename(file, unplaced);
    const placed = `${table.rowCount} - 1 + row_number() OVER (ORDER BY request, key) AS place, ${isWhole} OR ${REMOVED} AS gone`;
    const entries = `FROM ${parquetScan(unplaced)} WHERE NOT ${isDue}
      UNION ALL SELECT * REPLACE (${placed}) FROM (FROM ${parquetScan(unplaced)} WHERE ${isDue})`;
    await copyTo(file, entries, signal);
    await rm(unplaced);
  }
  if (earlier) await copyTo(path.join(dir, REQUESTS), requestsSql(earlier, file, `state = 'unknown'`), signal);
  const [places, held] = await queryOne(`SELECT count(place), count(held_hash) FROM ${parquetScan(file)}`, signal);
  return { rowCount: Number(places), held: Number(held) };
}
