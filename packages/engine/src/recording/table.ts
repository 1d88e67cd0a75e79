import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Column, type JsonObject, stringifyJson, textOf } from '@penstock/model';
import { type Table, TableBuilder, tableFromText } from '@penstock/tables';
import type { NodeContext } from '../run/context.ts';

/** Values that a database's numbers and dates can have, and a reply's cannot. */
const NOT_FINITE = /^-?(nan|infinity)$|\bBC\b/i;

function csvLine(row: JsonObject, columns: Column[]): string {
  const cells = columns.map(({ name, type }) => {
    const value = row[name] ?? null;
    return value === null ? '' : `"${(type === 'json' ? stringifyJson(value) : textOf(value)).replaceAll('"', '""')}"`;
  });
  return `${cells.join(',')}\n`;
}

/** Recorded rows as a table again, with the types that they had. */
export async function rebuiltTable(
  { tableDir, io }: NodeContext,
  columns: Column[],
  rows: JsonObject[],
): Promise<Table> {
  const typed = columns.filter(({ type }) => type !== 'text' && type !== 'json');
  if (rows.some((row) => typed.some(({ name }) => NOT_FINITE.test(String(row[name]))))) {
    const csvPath = path.join(io.scratchDir, 'recorded.csv');
    await writeFile(csvPath, rows.map((row) => csvLine(row, columns)).join(''));
    return tableFromText(tableDir, { csvPath, columns }, io);
  }
  const builder = new TableBuilder(
    tableDir,
    { columns: Object.fromEntries(columns.map(({ name, type }) => [name, type])) },
    io,
  );
  await builder.addColumns(columns.map(({ name }) => name));
  await builder.addRows(rows);
  const { dir, columns: built, rowCount } = await builder.finish();
  return { dir, columns: built, rowCount };
}
