import path from 'node:path';
import type { Context } from '../context.ts';
import { literal, parquetScan } from '../database/sql-text.ts';
import type { Ranges } from '../table/ranges.ts';
import { ROW, relationOf } from '../table/relation.ts';
import { loadTable, type Table } from '../table/table.ts';
import { copyTo, flagsOf, placesFrom } from './files.ts';
import { contentSql, hashSql, keySql } from './hash.ts';

// The rows of incremental sources that a destination has had, as hashes. Each delivery adds a segment, in which a row
// that is not `live` takes back an earlier one.

export interface Segment {
  file: string;
  /** The marks whose rows no longer count. */
  without: string[];
}

/** The segments of one destination, as one node sees them. */
export interface Seen {
  segments: Segment[];
  /** The model's other nodes, whose rows are their own however alike they look. */
  otherNodes: string[];
}

interface Hashing {
  /** The rows that count, with the list that they belong to and the mark that they were fetched under. */
  stretches: Iterable<[from: number, count: number, stream: string, mark: string]>;
  /** Columns that say nothing about whether a row has changed. */
  ignored: string[];
  key: string[];
  field: string;
}

const notIn = (column: string, texts: string[]): string =>
  texts.length > 0 ? `${column} NOT IN (${texts.map(literal).join(', ')})` : 'true';

const scanOf = (segments: Segment[]): string =>
  segments.map(({ file, without }) => `FROM ${parquetScan(file)} WHERE ${notIn('mark', without)}`).join(' UNION ALL ');

function liveSql({ segments, otherNodes }: Seen, condition: string): string {
  return `SELECT id, any_value(version) AS version, arg_max(mark, attempt) AS mark FROM (${scanOf(segments)})
    WHERE ${notIn('node', otherNodes)} AND ${condition} GROUP BY id HAVING arg_max(live, attempt)`;
}

/** Writes an `id` for each row, which twins do not share, and a `version`, which it shares with what it may replace. */
export async function writeHashes(table: Table, file: string, hashing: Hashing, context: Context): Promise<void> {
  const stored = await loadTable(table);
  const places = await placesFrom(path.join(context.scratchDir, 'stretches.csv'), hashing.stretches, [
    'stream',
    'mark',
  ]);
  const rows = `SELECT ${ROW} AS place, ${hashSql(contentSql(stored, hashing))} AS content,
    ${keySql(stored, hashing.key)} AS key, ${keySql(stored, [hashing.field])} AS value
    FROM ${relationOf(stored, stored.columns).from}`;
  const twin = 'row_number() OVER (PARTITION BY stream, content ORDER BY place)';
  const select = `SELECT place, mark, ${hashSql(`concat(stream, content, ${twin})`)} AS id,
    ${hashSql(`concat(stream, coalesce(key, mark), value)`)} AS version FROM (${rows}) JOIN (${places}) USING (place)`;
  await copyTo(file, select, context.signal);
}

/** Flags the rows that the destination has had. */
export async function seenRows(hashes: string, count: number, seen: Seen, signal: AbortSignal): Promise<Uint8Array> {
  if (seen.segments.length === 0) return new Uint8Array(count);
  const fetched = parquetScan(hashes);
  const live = liveSql(seen, `id IN (SELECT id FROM ${fetched})`);
  return flagsOf(count, `SELECT place FROM ${fetched} WHERE id IN (SELECT id FROM (${live}))`, signal);
}

/** Writes the segment for these rows. It takes back those that they replace, so that a change back is a change too. */
export async function writeSegment(
  file: string,
  given: { hashes: string; rows: Ranges; node: string; attempt: number },
  seen: Seen,
  context: Pick<Context, 'scratchDir'>,
): Promise<void> {
  const fetched = parquetScan(given.hashes);
  const places = await placesFrom(path.join(context.scratchDir, 'given.csv'), given.rows);
  const added = `SELECT id, version, mark FROM ${fetched} WHERE place IN (${places})`;
  const replaces = `version IN (SELECT version FROM (${added})) AND id NOT IN (SELECT id FROM ${fetched})`;
  const takenBack = seen.segments.length > 0 ? `UNION ALL SELECT *, false FROM (${liveSql(seen, replaces)})` : '';
  const select = `SELECT *, ${literal(given.node)} AS node, ${given.attempt}::BIGINT AS attempt
    FROM (SELECT *, true AS live FROM (${added}) ${takenBack})`;
  await copyTo(file, select, undefined);
}

export async function joinSegments(file: string, segments: Segment[]): Promise<void> {
  await copyTo(file, scanOf(segments), undefined);
}
