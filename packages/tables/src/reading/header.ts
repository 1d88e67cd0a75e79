import type { PartWriter, Subheader } from '../staging/part.ts';

/** How many rows from the top decide where the header is. */
export const SAMPLE_ROWS = 60;

const MOST_CAPTIONS = 20;
const NO_VALUE = /^(?:#.+|n\/?a|nan|null|none|-?inf|unknown|[-–?.]+)$/i;

const isFilled = (cell: string): boolean => cell.trim() !== '';
const isNumber = (cell: string): boolean => /^\s*-?\d[\d.,]*\s*$/.test(cell);

export const filledCells = (row: string[]): string[] => row.filter(isFilled);

export const titleOf = (row: string[]): string => filledCells(row).join(' ').trim();

/** A line such as "Exported by:, Bob" above the row that comes after any more of its kind. */
function isCaption(rows: string[][], index: number): boolean {
  const isPair = (row: string[]) => filledCells(row).length === 2 && isFilled(row[0] ?? '') && isFilled(row[1] ?? '');
  const isLabelled = (row: string[]) => {
    const [label = '', value = ''] = filledCells(row);
    return /:\s*$/.test(label) && !/:\s*$/.test(value);
  };
  const row = rows[index] ?? [];
  if (!isLabelled(row) && !isPair(row)) return false;
  const isLike = (other: string[]) =>
    filledCells(other).length < 2 || isLabelled(other) || (!isLabelled(row) && isPair(other));
  const at = rows.findIndex((other, place) => place > index && !isLike(other));
  const header = filledCells(rows[at] ?? []);
  if (at < 0 || at > MOST_CAPTIONS || header.some(isNumber)) return false;
  const isNarrower = filledCells(row).length < header.length;
  const headsNumbers = rows[at + 1]?.some(isNumber) ?? false;
  return isLabelled(row) ? isNarrower || headsNumbers : isNarrower && findSubheader(rows.slice(at), 0) !== undefined;
}

/** How many of these rows, none of them blank, are titles above the header: one filled cell, or a caption. */
export function countTitles(rows: string[][]): number {
  const count = rows.findIndex((row, index) => filledCells(row).length > 1 && !isCaption(rows, index));
  const [above, header] = [rows[count - 1], rows[count]];
  if (!above || !header) return 0;
  // Data frames are saved with an unnamed first column.
  if (header.length === 2 && above.length === 2 && !isFilled(above[0] ?? '')) return count - 1;
  // Numbers alone are a row of data, under a header that lacks names or has too few.
  return filledCells(header).every(isNumber) ? 0 : count;
}

/** The first of these rows below a header, if it has no number, and words above a column of numbers. */
export function findSubheader(
  [first = [], ...below]: string[][],
  line: number,
  nullValues: string[] = [],
): Subheader | undefined {
  const isValue = (cell = '') => isFilled(cell) && !nullValues.includes(cell) && !NO_VALUE.test(cell.trim());
  const headsNumbers = (cell: string, place: number) => {
    const values = below.map((row) => row[place] ?? '').filter(isValue);
    return isValue(cell) && !/^[^\p{L}]*\p{N}|\s\p{N}/u.test(cell) && values.length > 1 && values.every(isNumber);
  };
  return !first.some(isNumber) && first.some(headsNumbers) ? { line, cells: filledCells(first) } : undefined;
}

export const headlessName = (index: number): string => `column${index + 1}`;

export function addHeader(writer: PartWriter, cells: string[]): void {
  for (const [index, cell] of cells.entries()) writer.addColumn(cell.trim() || headlessName(index), !isFilled(cell));
}
