import { NUMBER_LITERAL, shorten } from '@penstock/model';
import { checkColumnCount } from '../table/names.ts';
import { UnfitFileError } from './stored-file.ts';

export interface Header {
  /** The stored columns, and then the table's new ones. */
  names: string[];
  nameOf(column: string): string;
}

/** Matches columns by name, and in any case where no name is the very same. */
export function joinHeaders(stored: string[], columns: string[]): Header {
  const [known, given] = [new Set(stored), new Set(columns)];
  const twin = known.size < stored.length ? stored.find((name, place) => stored.indexOf(name) < place) : undefined;
  if (twin !== undefined) {
    const fault = twin === '' ? 'columns without a name' : `two columns named "${shorten(twin, 80)}"`;
    throw new UnfitFileError(`its first line, which must be the header, has ${fault}`);
  }
  const spare = new Map(stored.filter((name) => !given.has(name)).map((name) => [name.toLowerCase(), name]));
  const nameOf = (column: string) => (known.has(column) ? column : (spare.get(column.toLowerCase()) ?? column));
  const names = [...new Set([...stored, ...columns.map(nameOf)])];
  checkColumnCount(names.length);
  return { names, nameOf };
}

/** A title or a row in the header's place would turn into columns, with the new rows beside the old. */
export function checkIsHeader([header = [], ...below]: string[][], columns: string[]): void {
  const given = new Set(columns.map((name) => name.toLowerCase()));
  const namesColumn = (cells: string[]) => cells.some((cell) => given.has(cell.trim().toLowerCase()));
  if (given.size === 0 || namesColumn(header)) return;
  if (below.some(namesColumn)) throw new UnfitFileError('it has lines above its header');
  if (header.some((cell) => NUMBER_LITERAL.test(cell)))
    throw new UnfitFileError('its first line is a row, not a header');
}

export const tooWide = (line: number): UnfitFileError =>
  new UnfitFileError(`line ${line} has more cells than the first, which must be the header`);
