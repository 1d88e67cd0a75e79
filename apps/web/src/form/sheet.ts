import { isJsonObject, type Json, type JsonObject, parseJson, parseWrittenJson, stringifyJson } from '@penstock/model';
import { dsvFormat } from 'd3-dsv';
import { freeName } from '../document/names.ts';
import { isSame } from '../document/shape.ts';
import { asText, listOf, numberOrText } from './texts.ts';

/** Undefined where a row lacks the key. */
export type Cell = Json | undefined;

/** A table's rows as a grid, which can also hold a column that has no rows or no name yet. */
export interface Sheet {
  columns: string[];
  rows: Cell[][];
}

/** The settings of a Table node, perhaps of the wrong shape. */
export interface TableSettings {
  rows?: unknown;
  columnNames?: unknown;
}

export function toSheet({ rows, columnNames }: TableSettings): Sheet {
  const objects = listOf(rows).filter(isJsonObject);
  const columns = [...new Set([...listOf(columnNames).map(asText), ...objects.flatMap(Object.keys)])];
  return {
    columns,
    rows: objects.map((row) => columns.map((name) => (Object.hasOwn(row, name) ? row[name] : undefined))),
  };
}

/** The names are listed only where the rows alone would lose a column or its place: objects put 2024 first. */
export function fromSheet({ columns, rows }: Sheet): { columnNames: string[] | undefined; rows: JsonObject[] } {
  const names: string[] = [];
  for (const [index, name] of columns.entries()) {
    const wanted = name || `column${index + 1}`;
    names.push(names.includes(wanted) ? freeName(wanted, [...names, ...columns]) : wanted);
  }
  const objects = rows.map((row) =>
    Object.fromEntries(names.flatMap((name, index) => (row[index] === undefined ? [] : [[name, row[index]]]))),
  );
  const found = [...new Set(objects.flatMap(Object.keys))];
  return { columnNames: isSame(found, names) ? undefined : names, rows: objects };
}

/** Text, unless it plainly is something else: 00501, 1.10 and 1E5 are text; 12, true and [1] are not; "12" is. */
export function parseCell(text: string): Json {
  if (text === '') return null;
  if (!/^(true$|false$|["[{])/.test(text)) return /E|e\d/.test(text) ? text : numberOrText(text);
  try {
    return parseWrittenJson(text);
  } catch {
    return text;
  }
}

/** The text that `parseCell` reads back as the same value. */
export function cellText(cell: Cell): string {
  if (cell === undefined || cell === null) return '';
  return typeof cell === 'string' && parseCell(cell) === cell && !/[\r\n]/.test(cell) ? cell : stringifyJson(cell);
}

/** A copy with cells put in from a row and column on, grown as far as they reach. */
export function withCells(sheet: Sheet, top: number, left: number, cells: Cell[][]): Sheet {
  const width = cells.reduce((widest, line) => Math.max(widest, left + line.length), sheet.columns.length);
  const columns = Array.from({ length: width }, (_, index) => sheet.columns[index] ?? '');
  const rows = Array.from({ length: Math.max(sheet.rows.length, top + cells.length) }, (_, index) => {
    const [old = [], put] = [sheet.rows[index], cells[index - top]];
    return put ? columns.map((_, at) => (at >= left && at < left + put.length ? put[at - left] : old[at])) : old;
  });
  return { columns, rows };
}

/** A name that is taken gets a number. The column that has it keeps it, since other nodes read it by that name. */
export function withNames(sheet: Sheet, left: number, names: string[]): Sheet {
  const others = sheet.columns.toSpliced(left, names.length);
  const given: string[] = [];
  for (const name of names) {
    const taken = [...others, ...given];
    given.push(name && taken.includes(name) ? freeName(name, [...taken, ...names]) : name);
  }
  return { ...sheet, columns: sheet.columns.toSpliced(left, names.length, ...given) };
}

export function withoutColumn({ columns, rows }: Sheet, index: number): Sheet {
  return {
    columns: columns.toSpliced(index, 1),
    rows: columns.length > 1 ? rows.map((row) => row.toSpliced(index, 1)) : [],
  };
}

/** As in a CSV file, a column is numbers or booleans only if all of its values are. */
function typed(lines: string[][]): Cell[][] {
  const kindOf = (text: string) =>
    /^-?\d/.test(text) && typeof parseCell(text) !== 'string'
      ? 'number'
      : /^(true|false)$/i.test(text)
        ? 'boolean'
        : 'text';
  const kinds: Set<string>[] = [];
  for (const line of lines)
    for (const [at, text] of line.entries()) if (text !== '') kinds[at] = (kinds[at] ?? new Set()).add(kindOf(text));
  const isText = (at: number) => kinds[at]?.size !== 1 || kinds[at].has('text');
  return lines.map((line) =>
    line.map((text, at) => (text === '' ? null : isText(at) ? text : parseCell(text.toLowerCase()))),
  );
}

/** Pasted columns take the place of those that they land on, and from the first column on, of the whole table. */
function withColumns(sheet: Sheet, left: number, added: Sheet): Sheet {
  if (left === 0) return withCells(withNames({ columns: [], rows: [] }, 0, added.columns), 0, 0, added.rows);
  const height = Math.max(sheet.rows.length, added.rows.length);
  const cells = Array.from({ length: height }, (_, at) => added.rows[at] ?? []).map((row) =>
    Array.from({ length: Math.max(row.length, added.columns.length) }, (_, at) => row[at]),
  );
  return withCells(withNames(sheet, left, added.columns), 0, left, cells);
}

/** The keys of JSON rows as they are written. Each gets a prefix on the way, since objects sort keys such as 2024. */
function writtenKeys(text: string): string[] {
  const prefixed = text.replace(/"(?:[^"\\]|\\.)*"(\s*:)?/g, (string, colon) =>
    colon ? `"_${string.slice(1)}` : string,
  );
  return toSheet({ rows: parseJson(prefixed) }).columns.map((name) => name.slice(1));
}

/** A spreadsheet copies a cell such as `"Q" Ltd` as it is, where a CSV reader would take its quotes for the cell's ends. */
function withStrayQuotesEscaped(text: string, separator: string): string {
  const ends = `${separator}\\r\\n`;
  const opensWithQuote = new RegExp(`(?<![^${ends}])(?:"[^"]*(?:""[^"]*)*"(?![^${ends}])|("[^${ends}]*))`, 'g');
  return text.replace(opensWithQuote, (cell, stray) => (stray ? `"${cell.replaceAll('"', '""')}"` : cell));
}

/**
 * The sheet after pasting at a cell, where row -1 is the column names; or nothing if the text is one value.
 * Cells come from a spreadsheet. With their names they may also come as CSV or as JSON rows.
 */
export function pasted(sheet: Sheet, top: number, left: number, text: string): Sheet | undefined {
  const hasNames = top < 0 || sheet.columns.length === 0;
  const json = hasNames ? parseCell(text.trim()) : undefined;
  if (Array.isArray(json) && json.length > 0 && json.every(isJsonObject)) {
    return withColumns(sheet, left, toSheet({ rows: json, columnNames: writtenKeys(text) }));
  }
  const [firstLine = ''] = text.split('\n', 1);
  const separator = (hasNames && ['\t', ';', ','].find((mark) => firstLine.includes(mark))) || '\t';
  const lines = dsvFormat(separator).parseRows(withStrayQuotesEscaped(text.replace(/[\r\n]+$/, ''), separator));
  const [first = [], ...others] = lines;
  if (others.length === 0 && first.length <= 1) return undefined;
  if (!hasNames) return withCells(sheet, top, left, typed(lines));
  const columns = first.map((name) => name.trim());
  // A line of names alone renames columns.
  if (others.length === 0) return withNames(sheet, left, columns);
  return withColumns(sheet, left, { columns, rows: typed(others) });
}
