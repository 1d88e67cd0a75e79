import { type Bytes, PenstockError } from '@penstock/model';
import { SPACE } from '../../staging/bytes.ts';
import type { Subheader } from '../../staging/part.ts';
import { sliceOf } from '../../staging/window.ts';
import type { PageSettings } from '../content.ts';
import { countTitles, filledCells, findSubheader, SAMPLE_ROWS } from '../header.ts';
import { Records } from './records.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const MOST_TITLES = 10;
const SAMPLE_BYTES = 1024 * 1024;
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?[,;\t|]*(?:[\r\n]|$)/i;

export interface Dialect {
  separator: string;
  /** Lines to pass over unread. */
  skipLines: number;
  /** Titles between those and the header. */
  titles: number;
  /** Each separator has a space after it, in the header and in the rows, as in a file that was typed. */
  isSpaced?: boolean;
  subheader?: Subheader;
  /** The header and the first rows, of a file of several columns. */
  sample?: string[][];
}

/** Gives the next record that is not a comment, or false at the end or the footer. */
export function recordReader(records: Records, { commentSymbol, endAt }: PageSettings): () => boolean {
  const comment = commentSymbol ? Buffer.from(commentSymbol) : undefined;
  const footers = endAt ? [Buffer.from(endAt), Buffer.from(`"${endAt}`)] : [];
  if (!comment && !endAt) return () => records.next();
  return () => {
    for (;;) {
      // Above the first row, such text is a title or a column's name.
      if (records.isPastHeader && footers.some((footer) => records.startsWith(footer))) return false;
      if (!comment || !records.startsWith(comment)) return records.next();
      records.skipLine();
    }
  };
}

interface Candidate extends Dialect {
  width: number;
  /** Rows of the sample that are as wide as the header, itself included. */
  fitting: number;
}

function hasSpacedSeparators({ bytes, starts, ends, quoted, count }: Records): boolean {
  return starts.subarray(1, count).every((start, before) => {
    const place = before + 1;
    const isLastAndEmpty = start === ends[place] && place === count - 1 && count > 2;
    return quoted[place] === 1 || bytes[start] === SPACE || isLastAndEmpty;
  });
}

function judge(head: Bytes, dialect: Dialect, settings: PageSettings): Candidate {
  const records = new Records(head, dialect.separator, { quote: settings.quote });
  const next = recordReader(records, settings);
  const rows: string[][] = [];
  const lines: number[] = [];
  const spaced: boolean[] = [];
  const hasSpace: boolean[] = [];
  try {
    for (let line = 0; line < dialect.skipLines && records.skipLine(); line++);
    while (rows.length < SAMPLE_ROWS && next()) {
      if (records.isBlank) continue;
      rows.push(records.cells());
      lines.push(records.line);
      hasSpace.push(records.raw.includes(`${dialect.separator} `));
      spaced.push(hasSpacedSeparators(records));
      records.isPastHeader ||= filledCells(rows.at(-1) ?? []).length > 1;
    }
  } catch (error) {
    // With the wrong separator, quotes seem broken. If they are broken, reading the rows says so.
    if (!(error instanceof PenstockError)) throw error;
  }
  const measure = (titles: number): Candidate => {
    const width = rows[titles]?.length ?? 0;
    const isSpaced = rows.length > titles + 1 && spaced.slice(titles).every(Boolean) && hasSpace[titles] === true;
    return {
      ...dialect,
      titles,
      width,
      isSpaced,
      sample: rows.slice(titles),
      subheader:
        settings.format === 'csv_headless'
          ? undefined
          : findSubheader(rows.slice(titles + 1), lines[titles + 1] ?? 0, settings.nullValues),
      fitting: rows.slice(titles).filter((row) => row.length === width).length,
    };
  };
  const titles = settings.skipLines === undefined && settings.format !== 'csv_headless' ? countTitles(rows) : 0;
  if (titles === 0) return measure(0);

  // In a file of one column, a value that holds a separator must not pass for a header under many titles.
  const found = measure(titles);
  const below = rows.length - titles - 1;
  const title = rows[titles - 1] ?? [];
  const isSetApart = title.length > 1 || (lines[titles] ?? 0) > (lines[titles - 1] ?? 0) + 1;
  const split = rows.slice(titles + 1).filter((row) => row.length > 1).length;
  const mostTitles = Math.max(split + 1, dialect.separator === ',' || found.width > 2 ? MOST_TITLES : 0);
  const isBorneOut = split * 2 > below && titles <= mostTitles;
  const isWorded = dialect.separator === ',' && titles === 1 && /\s/.test(title.join('').trim());
  return isSetApart || isBorneOut || isWorded ? found : measure(0);
}

export function findDialect(bytes: Bytes, settings: PageSettings): Dialect {
  const buffer = sliceOf(bytes, 0, SAMPLE_BYTES);
  const head = { buffer, size: buffer.length };
  const stated = SEPARATOR_LINE.exec(buffer.toString('utf8', 0, 1024))?.[1];
  const skipLines = Math.max(settings.skipLines ?? 0, stated ? 1 : 0);
  const given = settings.separator?.replace(/^(\\t|tab)$/, '\t') ?? stated;
  if (given && /["\r\n]/.test(given)) {
    throw new PenstockError('The `separator` cannot hold a quote or a line break.', { field: 'separator' });
  }
  const plain = { separator: given ?? settings.usualSeparator ?? ',', skipLines, titles: 0 };
  const present = given ? [given] : SEPARATORS.filter((separator) => buffer.includes(separator));
  const candidates = present
    .map((separator) => judge(head, { ...plain, separator }, settings))
    .filter(({ width }) => width > 1);
  if (candidates.length < 2) return candidates[0] ?? plain;

  const commasAreDecimal = !/\D,|,\D/.test(buffer.toString('latin1', 0, 4096));
  // As in "Name, first name;Amount".
  const areInNames = ([header = []]: string[][] = []) => header.slice(1).every((name) => name.startsWith(' '));
  const rank = ({ separator, sample }: Dialect) =>
    separator === ',' && (commasAreDecimal || areInNames(sample)) ? -1 : Number(separator === settings.usualSeparator);
  candidates.sort((a, b) => b.fitting - a.fitting || a.titles - b.titles || rank(b) - rank(a) || b.width - a.width);
  return candidates[0] ?? plain;
}
