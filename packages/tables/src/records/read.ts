import { existsSync } from 'node:fs';
import path from 'node:path';
import { parquetScan } from '../database/sql-text.ts';
import { ENTRIES, type PlacedOutcome, REMOVED, REQUESTS, type RequestOutcome, type SyncAction } from './entries.ts';
import { flagsOf, objectsOf } from './files.ts';

/** A row that the destination does not simply have, nor simply lack. */
export interface Entry {
  place: number;
  state: RequestOutcome['state'] | 'changed' | null;
  attempt: number | null;
  /** Another run has sent it, or a newer version. */
  replaced?: boolean;
  request: number | null;
  size: number | null;
  status: number | null;
  token: string | null;
  receipt: string | null;
  action?: SyncAction | null;
  gone?: boolean;
  /** The receiver of a sync holds a row of this key. */
  isHeld?: boolean;
}

/** As JSON text. */
export interface SyncedRow {
  place: number;
  row: string;
  held: string | null;
  remote: string | null;
}

type Nullable<T> = { [Key in keyof T]-?: NonNullable<T[Key]> | null };
export type PastOutcome = Pick<PlacedOutcome, 'first' | 'count' | 'state'> &
  Nullable<Pick<PlacedOutcome, 'status' | 'response' | 'error'>>;

/** The entries of a sheet as its attempt found them. */
export class Entries {
  private readonly entries: string;
  private readonly isSettled: string;

  /** `sync.sentBy`: a row counts as delivered only if this run has sent it. */
  constructor(
    private readonly dir: string,
    private readonly sync: { sentBy?: number | undefined } | undefined,
    private readonly signal: AbortSignal,
  ) {
    this.entries = parquetScan(path.join(dir, ENTRIES));
    const isSame = `hash = held_hash AND coalesce(state, 'delivered') = 'delivered' AND NOT gone`;
    const isFresh = sync?.sentBy === undefined ? '' : `AND run = ${sync.sentBy} AND state = 'delivered'`;
    this.isSettled = `coalesce(${sync ? `${isSame} ${isFresh} OR gone AND ${REMOVED}` : `state = 'delivered'`}, false)`;
  }

  /** Flags the rows that the destination has as they are. */
  settled(rowCount: number): Promise<Uint8Array> {
    return flagsOf(
      rowCount,
      `SELECT place FROM ${this.entries} WHERE place IS NOT NULL AND ${this.isSettled}`,
      this.signal,
    );
  }

  unsettled(): AsyncGenerator<Entry[]> {
    const [more, isKnown] = this.sync
      ? ['action, gone, held_hash IS NOT NULL AS isHeld', 'held_hash IS NOT NULL']
      : ['replaced', 'replaced'];
    const select = `SELECT place, state, attempt, request, size, status, token, receipt, ${more}
      FROM ${this.entries} LEFT JOIN ${this.requests('size, status, token, receipt')} USING (request)
      WHERE place IS NOT NULL AND NOT ${this.isSettled} AND (state IS NOT NULL OR ${isKnown})`;
    return objectsOf(select, 'place', this.signal);
  }

  /** Of a sync: the unsettled rows that the receiver holds, and all from the place `from` on. */
  syncedRows(from: number): AsyncGenerator<SyncedRow[]> {
    const select = `SELECT place, CASE WHEN gone THEN coalesce(held_row, row) ELSE coalesce(row, held_row) END AS row,
        held_row AS held, remote FROM ${this.entries}
      WHERE place >= ${from} OR (place IS NOT NULL AND held_hash IS NOT NULL AND NOT ${this.isSettled})`;
    return objectsOf(select, 'place', this.signal);
  }

  /** The answers of earlier attempts, for each stretch of rows that shares one. */
  pastOutcomes(): AsyncGenerator<PastOutcome[]> {
    const stretches = `SELECT min(place) AS first, count(*) AS count, request, any_value(state) AS state
      FROM (SELECT place, request, state, place - row_number() OVER (PARTITION BY request ORDER BY place) AS stretch
        FROM ${this.entries} WHERE place IS NOT NULL AND ${this.sync ? `state = 'unknown'` : 'request IS NOT NULL'})
      GROUP BY request, stretch`;
    const select = `SELECT first, count, state, status, response, error FROM (${stretches})
      LEFT JOIN ${this.requests('status, response, error')} USING (request)`;
    return objectsOf(select, 'first', this.signal);
  }

  private requests(columns: string): string {
    const file = path.join(this.dir, REQUESTS);
    if (existsSync(file)) return `(SELECT request, ${columns} FROM ${parquetScan(file)})`;
    return `(SELECT NULL::BIGINT AS request, ${columns.replace(/\w+/g, 'NULL AS $&')} WHERE false)`;
  }
}
