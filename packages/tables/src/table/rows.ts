import { streamTexts } from '../database/database.ts';
import { columnNamed, relationOf, valueOfColumn } from './relation.ts';
import { loadTable, type Table } from './table.ts';
import { objectSql } from './values.ts';

/** Rows joined to outcomes must be sorted, so they are read a window at a time. Each reads all outcomes again. */
const JOINED_WINDOW = 50_000;
const MOST_WINDOWS = 10;

interface RowOptions {
  omitNulls?: boolean;
  /** Leaves out the keys that a row never had. */
  omitAbsent?: boolean;
  /** Leaves out those, and the nulls that come out of SQL: what remains is what a partial merge writes. */
  omitUnstated?: boolean;
  offset?: number;
  limit?: number;
  /** Only these, in this order. */
  columns?: string[];
  signal?: AbortSignal;
}

/** Each row as the exact text of a JSON object, in chunks, in the table's order. */
export async function* rowTexts(
  table: Table,
  { offset = 0, limit = table.rowCount, columns: names, omitNulls, omitAbsent, omitUnstated, signal }: RowOptions = {},
): AsyncGenerator<string[]> {
  const end = Math.min(table.rowCount, offset + limit);
  if (offset >= end) return;
  const stored = await loadTable(table);
  const columns = names?.map((name) => columnNamed(stored, name)) ?? stored.columns;
  const omitted = omitNulls ? 'nulls' : omitUnstated ? 'unstated' : omitAbsent ? 'absent' : undefined;
  const text = objectSql(columns.map(valueOfColumn), omitted);
  const step = columns.some((column) => column.outcomes)
    ? Math.max(JOINED_WINDOW, Math.ceil((end - offset) / MOST_WINDOWS))
    : end;
  for (let start = offset; start < end; start += step) {
    yield* streamTexts((given) => {
      const { from, inOrder } = relationOf(stored, columns, { from: start + given, to: Math.min(end, start + step) });
      return `SELECT ${text} FROM ${from} ${inOrder}`;
    }, signal);
  }
}
