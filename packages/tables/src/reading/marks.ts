import { eachLine } from '../staging/lines.ts';
import type { Part, PartColumn } from '../staging/part.ts';
import { hasOnlyTextNumbers } from '../typing/kind.ts';
import * as M from '../typing/marks.ts';
import type { PageSettings } from './content.ts';

/** Codes are few, and a column of amounts must not fill the memory. */
const MOST_SPELLINGS = 200_000;

const isSuspect = ({ tally }: PartColumn): boolean => hasOnlyTextNumbers(tally) && M.mayHaveTwins(tally);

/** Whether the file's decimal mark depends on a column's having both 3.1 and 3.10, which only its rows can tell. */
export const hangsOnTwins = (columns: PartColumn[]): boolean =>
  columns.some((column) => isSuspect(column) && column.tally.marks & M.POINT) &&
  columns.some(({ tally }) => hasOnlyTextNumbers(tally) && tally.marks & (M.COMMA | M.LIKELY_COMMA));

/** Those of a large file, and of several pages, can mostly wait until the table is typed. */
function findTwins({ columns, lines }: Pick<Part, 'columns'> & Partial<Part>): void {
  const watched = columns.flatMap((column, place) =>
    isSuspect(column) ? { place, tally: column.tally, spellings: new Map<string, string>() } : [],
  );
  if (watched.length === 0 || !lines || !('buffer' in lines || hangsOnTwins(columns))) return;
  const visit = (bytes: Buffer, start: number, end: number) => {
    const cells = bytes.toString('utf8', start, end).split('\t');
    for (const { place, tally, spellings } of watched) {
      const cell = cells[place + 1] ?? '';
      if (tally.marks & M.TWINS || !/[.,]\d+$/.test(cell)) continue;
      const value = cell.replace(/0+$/, '');
      if ((spellings.get(value) ?? cell) !== cell) tally.marks |= M.TWINS;
      if (spellings.size < MOST_SPELLINGS) spellings.set(value, cell);
    }
  };
  for (const _ of eachLine(lines, visit)) if (watched.every(({ tally }) => tally.marks & M.TWINS)) return;
}

/**
 * Gives each column of a file the decimal mark that the file shows, or else its own. Without a `separator` that
 * leaves the comma free, 3,5 proves nothing: it may be a list.
 */
export function settleMarks<T extends { columns: PartColumn[] }>(file: T, settings: PageSettings, separator = '\t'): T {
  findTwins(file);
  const commas = separator === ',' ? M.COMMA : M.COMMA | M.LIKELY_COMMA;
  const notNumbers = Object.entries(settings.columns ?? {})
    .filter(
      ([, setting]) => !['integer', 'decimal', 'float'].includes(typeof setting === 'string' ? setting : setting.type),
    )
    .map(([name]) => name.toLowerCase());
  const tallies = file.columns
    .filter(({ name, tally }) => hasOnlyTextNumbers(tally) && !notNumbers.includes(name.toLowerCase()))
    .map(({ tally }) => tally);
  for (const tally of tallies)
    if (tally.marks & M.POINT && tally.marks & (M.COMMA | M.LIKELY_COMMA)) tally.marks |= M.UNCLEAR;
  const witnesses = tallies.map(({ marks }) => marks).filter((marks) => !(marks & M.UNCLEAR) && !M.areCodes(marks));
  const showsComma = witnesses.some((marks) => marks & commas);
  // Beside decimal commas, 3.1 and 3.10 are codes.
  const showsPoint = witnesses.some((marks) => marks & M.POINT && !(showsComma && marks & M.TWINS));

  for (const { tally } of file.columns) {
    const { marks } = tally;
    let mark: M.Mark | undefined = marks & M.POINT ? 'point' : marks & commas ? 'comma' : undefined;
    if (showsComma !== showsPoint) mark ??= showsComma ? 'comma' : 'point';
    else if (showsComma && mark && !(marks & M.GROUPS)) {
      const isInDoubt = mark === 'point' ? marks & M.OPEN_COMMA : marks & M.OPEN_POINT || separator !== ';';
      if (isInDoubt) tally.marks |= M.UNCLEAR;
    }
    const isOnlyPoints = (marks & (M.OPEN_POINT | M.OPEN_COMMA | M.SPACED)) === M.OPEN_POINT;
    if (isOnlyPoints && (showsPoint || separator === ',')) mark ??= 'point';
    if (isOnlyPoints && (showsComma || (!showsPoint && separator === ';'))) tally.marks |= M.AMONG_COMMAS;
    if (mark && (witnesses.length > 0 || isOnlyPoints)) tally.marks = M.underMark(tally.marks, mark);
  }
  return file;
}
