import { type Column, type ColumnType, ExactNumber, type Json, textOf } from '@penstock/model';
import { type FieldPacket, escape as literal, type PrepareStatementInfo, type TypeCast } from 'mysql2';
import type { Reading } from '../database/driver.ts';
import { notOneSelect, opensAsSelect } from '../database/reading.ts';
import { quotedCell, Spool } from '../database/spool.ts';
import type { Client } from './client.ts';
import { inferredTypes } from './tables.ts';

/** The protocol's numbers for its types. */
const TYPES: [ColumnType, number[]][] = [
  ['integer', [1, 2, 3, 8, 9, 13]],
  ['decimal', [0, 246]],
  ['float', [4, 5]],
  ['date', [10, 14]],
  ['timestamp', [7, 12]],
  ['json', [245]],
];
const [FLOAT, BIGINT, BIT, DECIMAL, GEOMETRY] = [4, 8, 16, 246, 255];
const UNSIGNED = 32;

const isSpelledOut = (value: Json): boolean =>
  typeof value === 'number' || typeof value === 'boolean' || value instanceof ExactNumber;

/** The library binds every number as a double. A number's own digits can do no harm in a query. */
export const placeholder = (value: Json): string => (isSpelledOut(value) ? ` ${value} ` : '?');

function typeOf({ columnType = -1, flags, extendedFormat }: FieldPacket): ColumnType {
  if (columnType === BIT || (columnType === BIGINT && Number(flags) & UNSIGNED)) return 'decimal';
  if (extendedFormat === 'json') return 'json';
  return TYPES.find(([, numbers]) => numbers.includes(columnType))?.[0] ?? 'text';
}

/** Of each field that is a column in which Penstock keeps JSON as text, or booleans as numbers: that type. */
async function ownTypes(client: Client, fields: FieldPacket[]): Promise<(ColumnType | undefined)[]> {
  const queries = fields.map(({ schema, orgTable }) =>
    schema && orgTable
      ? `SELECT column_name, column_comment FROM information_schema.columns
          WHERE table_schema = ${literal(schema)} AND table_name = ${literal(orgTable)}`
      : undefined,
  );
  const comments = new Map<string | undefined, Map<unknown, unknown>>();
  for (const query of new Set(queries))
    if (query) comments.set(query, new Map((await client.rows(query)) as [string, string][]));
  return fields.map((field, place) => {
    const [type, unfinishedFrom] = inferredTypes(String(comments.get(queries[place])?.get(field.orgName)));
    const isHidden = typeOf(field) === 'text' ? type === 'json' : type === 'boolean' && field.columnLength === 1;
    return isHidden && !unfinishedFrom ? type : undefined;
  });
}

/** The library would drop a shape's kind and its reference system. */
const geometryAsBytes: TypeCast = (field, next) => (field.type === 'GEOMETRY' ? field.buffer() : next());

/** The fewest digits that give the same FLOAT. */
function shortest(float: number): number {
  for (let digits = 1; ; digits++)
    if (Math.fround(Number(float.toPrecision(digits))) === float) return Number(float.toPrecision(digits));
}

function cellOf(value: unknown, { columnType }: FieldPacket): string {
  if (value === null) return '';
  if (typeof value === 'number') return String(columnType === FLOAT ? shortest(value) : value);
  if (columnType === DECIMAL) return String(value).replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
  if (!Buffer.isBuffer(value)) return quotedCell(typeof value === 'string' ? value : JSON.stringify(value));
  return columnType === BIT ? String(BigInt(`0x0${value.toString('hex')}`)) : `\\x${value.toString('hex')}`;
}

export async function spoolRows(client: Client, reading: Reading, csvPath: string): Promise<Column[]> {
  const { query, values, limit = Infinity } = reading;
  if (!opensAsSelect(query)) throw notOneSelect();
  await client.run('SET SESSION TRANSACTION READ ONLY');
  // The default cuts a GROUP_CONCAT at 1,024 bytes, with no more than a warning.
  await client.run('SET group_concat_max_len = 1073741824');
  const prepared = new Promise<PrepareStatementInfo>((resolve, reject) => {
    client.socket.prepare(query, (error, statement) => (error ? reject(error) : resolve(statement)));
  });
  const statement = await Promise.race([prepared, client.lost]);
  // A SELECT … INTO OUTFILE, which a read-only transaction lets through, has no columns.
  if (!('columns' in statement && Array.isArray(statement.columns) && statement.columns.length > 0))
    throw notOneSelect();
  const own = await ownTypes(client, statement.columns);
  const bound = values.filter((value) => !isSpelledOut(value)).map((value) => (value === null ? null : textOf(value)));
  const file = new Spool(csvPath);
  let fields: FieldPacket[] = [];
  let count = 0;
  const hasGeometry = statement.columns.some(({ columnType }) => columnType === GEOMETRY);
  const rows = client.socket.execute({ sql: query, ...(hasGeometry && { typeCast: geometryAsBytes }) }, bound);
  const spooled = new Promise<void>((resolve, reject) => {
    const stop = (error?: unknown): void => {
      rows.removeAllListeners('result');
      if (error) reject(error);
      else resolve();
      client.socket.destroy();
      client.giveUp(new Error('It is no longer needed.'));
    };
    rows.on('error', reject).on('end', resolve);
    rows.on('fields', (described: FieldPacket[]) => {
      fields = described;
    });
    rows.on('result', (row) => {
      if (count++ >= limit) return stop();
      try {
        file.add(fields.map((field, place) => cellOf((row as unknown[])[place], field)));
      } catch (error) {
        stop(error);
      }
    });
  });
  await Promise.race([spooled, client.lost]).finally(() => {
    rows.removeAllListeners('result');
    file.close();
  });
  return fields.map((field, place) => ({ name: field.name, type: own[place] ?? typeOf(field) }));
}
