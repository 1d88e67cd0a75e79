import { existsSync } from 'node:fs';
import path from 'node:path';
import { globFor, literal, parquetScan } from '../database/sql-text.ts';
import { ROW, relationOf } from '../table/relation.ts';
import { loadTable, type StoredTable } from '../table/table.ts';
import { contentSql, hashSql, keySql } from './hash.ts';

// A sheet is one attempt's share of a destination's record: an entry for each row, as it stood before the attempt, and
// the outcomes of the attempt's requests. A first attempt has no entries yet, and links to its input in their place.

export const ENTRIES = 'entries.parquet';
export const REQUESTS = 'requests.parquet';
export const INPUT = 'input';

export interface Sheet {
  dir: string;
  key: string[];
  /** A file of `PlacedOutcome` lines, no two for one row, and how many rows the sheet has for each line. */
  outcomes: { file: string; longestLine: number; rowsALine: number };
}

export type SyncAction = 'created' | 'updated' | 'removed';

/** What became of some rows that were sent together. */
export interface RequestOutcome {
  /** `unknown`: the request may or may not have taken effect. */
  state: 'delivered' | 'refused' | 'unknown';
  action?: SyncAction | undefined;
  status?: number | undefined;
  /** JSON text. */
  response?: string | undefined;
  /** The response is about this row alone. */
  isOwn?: boolean | undefined;
  error?: string | undefined;
  /** The idempotency key, or the id of a load. */
  token?: string | undefined;
  /** What a database or file needs to tell whether it took the rows. */
  receipt?: string | undefined;
}

export interface PlacedOutcome extends RequestOutcome {
  first: number;
  count: number;
  /** Grows with each request to the destination. */
  request: number;
  /** How many rows went together. */
  size: number;
  run: number;
  attempt: number;
}

export const REQUEST_COLUMNS = 'request, size, status, response, error, token, receipt';
export const SENT = `state IN ('delivered', 'unknown')`;
export const REMOVED = `coalesce(state = 'delivered' AND action = 'removed', false)`;

export function outcomesSql({ outcomes: { file, longestLine } }: Sheet): string {
  return `read_json(${literal(globFor(file))}, format = 'newline_delimited', hive_partitioning = false,
    maximum_object_size = ${Math.max(1024 * 1024, longestLine)}, columns = {first: 'BIGINT', count: 'BIGINT',
    request: 'BIGINT', size: 'BIGINT', run: 'BIGINT', attempt: 'BIGINT', state: 'VARCHAR', action: 'VARCHAR',
    status: 'BIGINT', response: 'VARCHAR', isOwn: 'BOOLEAN', error: 'VARCHAR', token: 'VARCHAR', receipt: 'VARCHAR'})`;
}

/** Each row's place, hash and key. A key that two rows share identifies neither, and is null. */
export function hashedSql(table: StoredTable, key: string[]): string {
  const rows = `SELECT ${ROW} AS place, ${hashSql(contentSql(table))} AS hash, ${keySql(table, key)} AS key
    FROM ${relationOf(table, table.columns).from}`;
  if (key.length === 0) return rows;
  return `SELECT place, hash, CASE WHEN count(*) OVER (PARTITION BY key) = 1 THEN key END AS key FROM (${rows})`;
}

export const NO_OUTCOME =
  'NULL::VARCHAR AS state, NULL::BIGINT AS request, NULL::BIGINT AS run, NULL::BIGINT AS attempt';

/** The sheet's entries with its outcomes entered. `fresh` is the outcome, where the row had one in this attempt. */
export async function enteredSql(sheet: Sheet, more = ''): Promise<string> {
  const file = path.join(sheet.dir, ENTRIES);
  const entries = existsSync(file)
    ? parquetScan(file)
    : `(SELECT *, ${NO_OUTCOME} FROM (${hashedSql(await loadTable({ dir: path.join(sheet.dir, INPUT) }), sheet.key)}))`;
  // Joined by blocks of places, so that the join is the size of the outcomes and not of the rows.
  const blockOf = (place: string): string => `(${place}) // ${sheet.outcomes.rowsALine}`;
  const fresh = `SELECT unnest(range(${blockOf('first')}, ${blockOf('first + count - 1')} + 1)) AS block,
    first, first + count AS past, state, request, run, attempt, action,
    CASE WHEN isOwn AND action = 'created' THEN response END AS reply FROM ${outcomesSql(sheet)}`;
  const latest = ['state', 'request', 'run', 'attempt'].map(
    (name) => `coalesce(fresh.${name}, entry.${name}) AS ${name}`,
  );
  return `SELECT entry.place, entry.key, entry.hash, ${latest.join(', ')} ${more}
    FROM ${entries} entry LEFT JOIN (${fresh}) fresh
      ON fresh.block = ${blockOf('entry.place')} AND fresh.first <= entry.place AND fresh.past > entry.place`;
}

/** The requests, of this attempt or an earlier one, that the entries in `file` refer to. */
export function requestsSql(sheet: Sheet, file: string, condition: string): string {
  const older = path.join(sheet.dir, REQUESTS);
  const wanted = `WHERE request IN (SELECT request FROM ${parquetScan(file)} WHERE ${condition})`;
  return `SELECT ${REQUEST_COLUMNS} FROM ${outcomesSql(sheet)} ${wanted} QUALIFY row_number() OVER (PARTITION BY request) = 1
    ${existsSync(older) ? `UNION ALL SELECT ${REQUEST_COLUMNS} FROM ${parquetScan(older)} ${wanted}` : ''}`;
}
