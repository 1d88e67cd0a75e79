import { randomUUID } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { type Column, type Connection, type Json, PenstockError } from '@penstock/model';
import { type Context, type Table, tableFromText } from '@penstock/tables';
import { DatabaseError, Query, type QueryArrayConfig } from 'pg';
import { CURSOR, openCursor } from './cursor.ts';
import { type Decoder, decodersOf } from './decoding.ts';
import { serverWords } from './errors.ts';
import { type Session, withSession } from './session.ts';
import { type OnWait, watchLocks } from './waiting.ts';

export interface Reading {
  connection: Connection;
  /** With $1, $2… for `values`. */
  query: string;
  values: Json[];
  limit?: number;
  dir: string;
  onWait?: OnWait;
}

const FETCH_ROWS = 20_000;
const WRITE_LENGTH = 1 << 16;

// These settle how values are spelled. The time zone and the order of day and month stay the server's, so that the
// query means what it does in psql.
const BEGIN = `BEGIN READ ONLY;
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL bytea_output = hex;
  SET LOCAL extra_float_digits = 3; SET LOCAL cursor_tuple_fraction = 1`;

/** The rows of one SELECT, streamed to disk as the text that the server sends, so that no parser rounds or shifts them. */
export async function readPostgres(reading: Reading, context: Context): Promise<Table> {
  await mkdir(context.scratchDir, { recursive: true });
  const csvPath = path.join(context.scratchDir, `postgres-${randomUUID()}.csv`);
  try {
    const columns = await withSession(reading.connection, context.signal, (session) => {
      watchLocks(session, reading);
      return spool(session, reading, csvPath);
    });
    return await tableFromText(reading.dir, { csvPath, columns }, context);
  } catch (error) {
    if (!(error instanceof DatabaseError)) throw error;
    throw new PenstockError(`PostgreSQL refused the query: ${serverWords(error)}`, { field: 'query' });
  } finally {
    await rm(csvPath, { force: true });
  }
}

async function spool(
  session: Session,
  { query, values, limit = Infinity }: Reading,
  csvPath: string,
): Promise<Column[]> {
  await session.run(BEGIN);
  await openCursor(session, query, values);
  const { fields } = await session.client.query(`FETCH 0 FROM ${CURSOR}`);
  if (fields.length === 0)
    throw new PenstockError('The query selects no column. Name at least one.', { field: 'query' });
  const decoders = await decodersOf(session, fields);
  const file = openSync(csvPath, 'w');
  try {
    for (let left = limit; left > 0; left -= FETCH_ROWS) {
      if ((await fetchInto(file, session, Math.min(left, FETCH_ROWS), decoders)) < FETCH_ROWS) break;
    }
  } finally {
    closeSync(file);
  }
  return fields.map(({ name }, index) => ({ name, type: decoders[index]?.type ?? 'text' }));
}

type Row = (string | null)[];

function csvLine(row: Row, decoders: Decoder[]): string {
  const cells = decoders.map(({ type, decode }, index) => {
    const text = row[index] ?? null;
    if (text === null) return '';
    return type === 'text' || type === 'json' ? `"${decode(text).replaceAll('"', '""')}"` : decode(text);
  });
  return `${cells.join(',')}\n`;
}

/** Rows are written as they arrive, and synchronously: that holds the socket back, however long they are. */
function fetchInto(file: number, session: Session, count: number, decoders: Decoder[]): Promise<number> {
  const config: QueryArrayConfig = {
    text: `FETCH ${count} FROM ${CURSOR}`,
    rowMode: 'array',
    types: { getTypeParser: () => String },
  };
  return new Promise((resolve, reject) => {
    let pending = '';
    let rows = 0;
    const flush = (): void => {
      try {
        writeFileSync(file, pending);
      } catch (error) {
        // No row may follow, since the file is about to be closed.
        fetch.removeAllListeners('row').removeAllListeners('end');
        reject(error);
      }
      pending = '';
    };
    const fetch = new Query<Row>(config).on('error', reject);
    fetch.on('row', (row) => {
      rows++;
      pending += csvLine(row, decoders);
      if (pending.length > WRITE_LENGTH) flush();
    });
    fetch.on('end', () => {
      flush();
      resolve(rows);
    });
    session.client.query(fetch);
  });
}
