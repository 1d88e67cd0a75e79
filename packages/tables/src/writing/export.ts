import type { Context } from '../context.ts';
import { type View, viewSql } from '../grid/view.ts';
import { type NamedValue, valueOfColumn } from '../table/relation.ts';
import { loadTable, type StoredTable, type Table } from '../table/table.ts';

export interface ExportOptions {
  escapeFormulas: boolean;
  /** Told how many values got a quote, in place of a warning. */
  onEscaped?(count: number): void;
  view?: View;
}

/** The rows to write. */
export interface Export extends ExportOptions {
  table: StoredTable;
  /** They are all of the table's rows, in its order. */
  isWhole: boolean;
  values: NamedValue[];
  from: string;
  order: string;
  file: string;
  context: Context;
}

export async function exportOf(given: Table, file: string, options: ExportOptions, context: Context): Promise<Export> {
  const table = await loadTable(given);
  const { from, order, isFiltered } = viewSql(table, options.view ?? {}, true);
  const values = table.columns.map(valueOfColumn);
  return { ...options, table, isWhole: !isFiltered && !order, values, from, order, file, context };
}
