import { constants, copyFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { PenstockError, plural } from '@penstock/model';
import type { Context } from '../context.ts';
import { literal } from '../database/sql-text.ts';
import { type View, viewSql } from '../grid/view.ts';
import { spellableNames } from '../table/names.ts';
import { type NamedValue, valueOfColumn } from '../table/relation.ts';
import { loadTable, ROWS_FILE, type StoredTable, type Table } from '../table/table.ts';
import { cellSql, objectSql } from '../table/values.ts';
import { copyToParquet, countOf } from '../table/write.ts';
import { csvLine, csvLineSql, holdsText, isFormula, isFormulaSql } from './csv.ts';

interface FileOptions {
  format: 'csv' | 'json' | 'jsonl' | 'parquet' | 'xlsx';
  escapeFormulas: boolean;
  /** Told how many values got a quote, in place of a warning. */
  onEscaped?(count: number): void;
  view?: View;
}

/** The rows to write. */
export interface Export {
  values: NamedValue[];
  from: string;
  order: string;
  file: string;
  context: Context;
}

/** Has DuckDB write one text a row, unquoted, and gives the number of rows. */
function writeLines({ from, order, file, context }: Export, line: string, frame: string): Promise<number> {
  return countOf(
    `COPY (SELECT ${line} FROM ${from} ${order}) TO ${literal(path.resolve(file))}
      (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', COMPRESSION none, USE_TMP_FILE false ${frame})`,
    context.signal,
  );
}

async function writeJson(rows: Export): Promise<void> {
  const count = await writeLines(rows, objectSql(rows.values), `, PREFIX '[\n', NEW_LINE ',\n', SUFFIX '\n]\n'`);
  if (count === 0) await writeFile(rows.file, '[]\n');
}

async function writeCsv(rows: Export, { escapeFormulas, onEscaped }: FileOptions): Promise<void> {
  const { values, from, file, context } = rows;
  if (values.length === 0) return writeFile(file, '');
  const names = values.map(({ name }) => name);
  const counts = values.filter(holdsText).map((value) => `count(*) FILTER (${isFormulaSql(cellSql(value))})`);
  const inCells =
    escapeFormulas && counts.length > 0
      ? await countOf(`SELECT list_sum([${counts.join(', ')}]) FROM ${from}`, context.signal)
      : 0;
  const escaped = escapeFormulas ? inCells + names.filter(isFormula).length : 0;
  const header = `${csvLine(names.map((name) => (escapeFormulas && isFormula(name) ? `'${name}` : name)))}\n`;
  const count = await writeLines(rows, csvLineSql(values, inCells > 0), `, PREFIX ${literal(header)}, SUFFIX '\n'`);
  if (count === 0) await writeFile(file, header);
  if (escaped === 0) return;
  if (onEscaped) return onEscaped(escaped);
  context.warn(
    `Put a ' before ${plural(escaped, 'value')} that a spreadsheet would run as a formula. Set \`escapeFormulas\` to false to leave them.`,
  );
}

async function writeParquet(table: StoredTable, rows: Export, isWhole: boolean): Promise<void> {
  const { values, from, order, file, context } = rows;
  for (const { name } of values.filter(({ type, unchecked }) => type === 'json' && unchecked)) {
    context.warn(
      `The column "${name}" holds half of a surrogate pair, which Parquet cannot, so its values are written as JSON text.`,
    );
  }
  if (
    isWhole &&
    values.length > 0 &&
    table.columns.every((column) => column.stored === column.name && !column.outcomes && !column.presence)
  ) {
    // Not a hard link: whoever then edited the export would edit the run's table.
    return copyFile(path.join(table.dir, ROWS_FILE), file, constants.COPYFILE_FICLONE);
  }
  if (values.length === 0 && table.rowCount > 0)
    throw new PenstockError('These rows have no columns, and a Parquet file needs one.');
  // With no rows and no known columns there must still be a file that readers can open.
  const filled: NamedValue[] = values.length > 0 ? values : [{ name: '', type: 'text', sql: 'NULL::VARCHAR' }];
  const names = spellableNames(filled.map(({ name }) => name));
  for (const [place, { name }] of values.entries()) {
    if (names[place] !== name)
      context.warn(`Parquet cannot name a column ${JSON.stringify(name)}, so it is "${names[place]}" there.`);
  }
  await countOf(copyToParquet({ values: filled, from: `${from} ${order}` }, names, file), context.signal);
}

/** Writes just that path; the caller puts it in place. */
export async function writeTableFile(
  table: Table,
  file: string,
  options: FileOptions,
  context: Context,
): Promise<void> {
  const stored = await loadTable(table);
  const { from, order, isFiltered } = viewSql(stored, options.view ?? {}, true);
  const rows: Export = { values: stored.columns.map(valueOfColumn), from, order, file, context };
  switch (options.format) {
    case 'parquet':
      return writeParquet(stored, rows, !isFiltered && !order);
    case 'csv':
      return writeCsv(rows, options);
    case 'json':
      return writeJson(rows);
    case 'jsonl':
      return void (await writeLines(rows, objectSql(rows.values), ''));
    case 'xlsx':
      return (await import('./xlsx.ts')).writeXlsx(rows);
  }
}
