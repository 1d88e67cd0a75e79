import { type Column, type Connection, PenstockError } from '@penstock/model';
import type { Context, Table } from '@penstock/tables';
import { Query, type QueryArrayConfig } from 'pg';
import type { Reading } from '../database/driver.ts';
import { readSpooled } from '../database/reading.ts';
import { quotedCell, Spool } from '../database/spool.ts';
import { CURSOR, openCursor } from './cursor.ts';
import { type Decoder, decodersOf } from './decoding.ts';
import { dialect } from './dialect.ts';
import { type Session, withSession } from './session.ts';
import { watchLocks } from './waiting.ts';

const FETCH_ROWS = 20_000;

// These settle how values are spelled. The time zone and the order of day and month stay the server's, so that the
// query means what it does in psql.
const BEGIN = `BEGIN READ ONLY;
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL bytea_output = hex;
  SET LOCAL extra_float_digits = 3; SET LOCAL cursor_tuple_fraction = 1`;

export const readPostgres = (connection: Connection, reading: Reading, context: Context): Promise<Table> =>
  readSpooled(dialect, reading.dir, context, (csvPath) =>
    withSession(connection, context.signal, (session) => {
      watchLocks(session, connection, reading.onWait);
      return spool(session, reading, csvPath);
    }),
  );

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
  const file = new Spool(csvPath);
  try {
    for (let left = limit; left > 0; left -= FETCH_ROWS) {
      if ((await fetchInto(file, session, Math.min(left, FETCH_ROWS), decoders)) < FETCH_ROWS) break;
    }
  } finally {
    file.close();
  }
  return fields.map(({ name }, index) => ({ name, type: decoders[index]?.type ?? 'text' }));
}

type Row = (string | null)[];

function cellsOf(row: Row, decoders: Decoder[]): string[] {
  return decoders.map(({ type, decode }, index) => {
    const text = row[index] ?? null;
    if (text === null) return '';
    return type === 'text' || type === 'json' ? quotedCell(decode(text)) : decode(text);
  });
}

function fetchInto(file: Spool, session: Session, count: number, decoders: Decoder[]): Promise<number> {
  const config: QueryArrayConfig = {
    text: `FETCH ${count} FROM ${CURSOR}`,
    rowMode: 'array',
    types: { getTypeParser: () => String },
  };
  return new Promise((resolve, reject) => {
    let rows = 0;
    const fetch = new Query<Row>(config).on('error', reject).on('end', () => resolve(rows));
    fetch.on('row', (row) => {
      rows++;
      try {
        file.add(cellsOf(row, decoders));
      } catch (error) {
        // No row may follow, since the file is about to be closed.
        fetch.removeAllListeners('row');
        reject(error);
      }
    });
    session.client.query(fetch);
  });
}
