import path from 'node:path';
import { PenstockError, quoteList } from '@penstock/model';
import { globFor, identifier, literal, parquetScan } from '../database/sql-text.ts';
import { ROWS_FILE, type StoredColumn, type StoredTable } from './table.ts';
import type { Value } from './values.ts';

/** Each row's place in the table, from 0. No column is stored under this name. */
export const ROW = 'file_row_number';

export type NamedValue = Value & { name: string };

export function columnNamed(table: StoredTable, name: string): StoredColumn {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column) return column;
  const names = table.columns.map((candidate) => candidate.name);
  throw new PenstockError(`There is no column "${name}". The columns are ${quoteList(names)}.`);
}

export function valueOfColumn({ stored, outcomes, presence, ...column }: StoredColumn): NamedValue {
  return {
    ...column,
    sql: `${identifier(outcomes ?? 'stored')}.${identifier(stored)}`,
    presence: presence && { mask: `stored.${identifier(presence.stored)}`, place: presence.place },
  };
}

/** The rows of the table for which `ROW` passes `rows`, with all that the values of `columns` need. */
export function relationOf(
  table: StoredTable,
  columns: StoredColumn[],
  rows: { from?: number; to?: number } = {},
): { from: string; inOrder: string } {
  const { from = 0, to = table.rowCount } = rows;
  const scan = table.columns.some((column) => !column.outcomes)
    ? `SELECT *, ${ROW} FROM ${parquetScan(path.join(table.dir, ROWS_FILE))}`
    : `SELECT * FROM range(${table.rowCount}) AS numbers(${ROW})`;
  const window = from > 0 || to < table.rowCount ? ` WHERE ${ROW} >= ${from} AND ${ROW} < ${to}` : '';
  const joins = [...new Set(columns.flatMap((column) => column.outcomes ?? []))].map((file) => {
    const name = identifier(file);
    if (file.endsWith('.parquet')) {
      const wanted = `FROM ${parquetScan(path.join(table.dir, file))} WHERE place >= ${from} AND place < ${to}`;
      return ` LEFT JOIN (${wanted}) AS ${name} ON ${name}.place = ${ROW}`;
    }
    const ranges = `read_json(${literal(globFor(path.join(table.dir, file)))}, format = 'newline_delimited',
      columns = {first: 'BIGINT', count: 'BIGINT', status: 'BIGINT', response: 'VARCHAR', error: 'VARCHAR'},
      hive_partitioning = false, maximum_object_size = ${longestOutcome(table, file)})`;
    const wanted = `SELECT * FROM ${ranges} WHERE first < ${to} AND first + count > ${from}`;
    const places = identifier(`${file} rows`);
    // Only the range's number is repeated for each row, and not the response.
    return ` LEFT JOIN (SELECT first, unnest(range(first, first + count)) AS place FROM (${wanted})) AS ${places}
      ON ${places}.place = ${ROW} LEFT JOIN (${wanted}) AS ${name} ON ${name}.first = ${places}.first`;
  });
  // A plain scan keeps the file's order by itself, without the cost of a sort.
  return { from: `(${scan}${window}) AS stored${joins.join('')}`, inOrder: joins.length > 0 ? `ORDER BY ${ROW}` : '' };
}

function longestOutcome(table: StoredTable, file: string): number {
  return Math.max(1024 * 1024, ...table.columns.map((column) => (column.outcomes === file && column.longestLine) || 0));
}
