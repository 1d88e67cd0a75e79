import path from 'node:path';
import { queryOne } from '../database/database.ts';
import { identifier, literal } from '../database/sql-text.ts';
import { checkColumnCount, spellableNames } from './names.ts';
import { type NamedValue, ROW } from './relation.ts';
import { createTable, type Description, ROWS_FILE, type Storage, type Table } from './table.ts';
import { typedSql } from './values.ts';

const ROW_GROUP_BYTES = 16 * 1024 * 1024;
const BYTES_BESIDE_A_VALUE = 16;
/** Building a larger dictionary, mostly to give it up, took a quarter of the time to write a table. */
const DICTIONARY_VALUES = 1024;

export interface Selection {
  values: NamedValue[];
  /** What follows FROM. */
  from: string;
  /** Roughly, where known: it keeps a row group of long rows small. */
  bytesPerRow?: number;
}

export function copyToParquet({ values, from, bytesPerRow = 0 }: Selection, names: string[], file: string): string {
  const select = values.map((value, index) => `${typedSql(value)} AS ${identifier(names[index] ?? '')}`);
  const groupRows = Math.ceil(ROW_GROUP_BYTES / (bytesPerRow + values.length * BYTES_BESIDE_A_VALUE));
  return `COPY (SELECT ${select.join(', ')} FROM ${from}) TO ${literal(path.resolve(file))}
    (FORMAT parquet, USE_TMP_FILE false, DICTIONARY_SIZE_LIMIT ${DICTIONARY_VALUES}, ROW_GROUP_SIZE ${Math.min(122_880, Math.max(2048, groupRows))})`;
}

function storageOf({ nanoseconds, unchecked, allStrings, fromSql, bytes, respelled, givenName }: Storage): Storage {
  return { nanoseconds, unchecked, allStrings, fromSql, bytes, respelled, givenName };
}

/** Writes the Parquet file of the table in `dir`. `run` runs a statement and gives its count of rows. */
export async function writeRows(
  dir: string,
  selection: Selection,
  run: (sql: string) => Promise<number>,
): Promise<Description> {
  const { values, from } = selection;
  checkColumnCount(values.length);
  if (values.length === 0) return { columns: [], rowCount: await run(`SELECT count(*) FROM ${from}`) };
  const masks = [...new Set(values.flatMap(({ presence }) => presence?.mask ?? []))];
  const all = [...values, ...masks.map((sql): NamedValue => ({ name: '', type: 'text', sql }))];
  const names = spellableNames(
    all.map((value) => value.name),
    [ROW],
  );
  const storedMask = (mask: string) => names[values.length + masks.indexOf(mask)] ?? '';
  return {
    rowCount: await run(copyToParquet({ ...selection, values: all }, names, path.join(dir, ROWS_FILE))),
    columns: values.map((value, index) => ({
      name: value.name,
      type: value.type,
      stored: names[index] ?? value.name,
      ...storageOf(value),
      presence: value.presence && { stored: storedMask(value.presence.mask), place: value.presence.place },
    })),
  };
}

export const countOf = async (sql: string, signal?: AbortSignal): Promise<number> =>
  Number((await queryOne(sql, signal))[0]);

export function writeTable(dir: string, selection: Selection, signal?: AbortSignal): Promise<Table> {
  return createTable(dir, () => writeRows(dir, selection, (sql) => countOf(sql, signal)));
}
