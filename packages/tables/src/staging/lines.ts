import { createHash } from 'node:crypto';
import { type Bytes, type Json, type JsonObject, numberFrom, parseJson } from '@penstock/model';
import type { Steps } from '../context.ts';
import { distinctNames } from '../table/names.ts';
import { kindOf } from '../typing/kind.ts';
import { plainNumber, TWINS } from '../typing/marks.ts';
import { LF } from './bytes.ts';
import type { Part, PartColumn } from './part.ts';
import { isPresent } from './presence.ts';
import { BOOLEAN, NUMBER } from './tally.ts';
import { sliceOf, stretchesOf, Window } from './window.ts';

/** Calls `visit` with each staged line, less its line break. */
export function* eachLine(lines: Bytes, visit: (bytes: Buffer, start: number, end: number) => void): Steps {
  const window = new Window(lines);
  for (;;) {
    const { bytes } = window;
    let start = 0;
    for (let end = bytes.indexOf(LF); end >= 0; end = bytes.indexOf(LF, start)) {
      visit(bytes, start, end);
      start = end + 1;
    }
    if (window.isLast) return;
    window.advance(start);
    yield;
  }
}

export const isJsonSpelled = (cell: string): boolean => /^["[{]/.test(cell);

/** Reads the cells of a column as the type that they have on this page. */
function cellReader({ tally }: PartColumn, isText: boolean): (cell: string) => Json {
  if (tally.has(NUMBER | BOOLEAN)) return parseJson;
  const kind = isText || tally.marks & TWINS ? 'text' : kindOf(tally);
  const plain = plainNumber(tally.marks);
  if (kind === 'number') return (cell) => (cell === '""' ? null : numberFrom(plain(cell)));
  if (kind === 'boolean') return (cell) => (cell === '""' ? null : cell.toLowerCase() === 'true');
  return (cell) => (isJsonSpelled(cell) ? parseJson(cell) : cell);
}

/** Turns a part's lines into rows. Columns for which `isText` holds are not read as numbers or booleans. */
export function rowReader(part: Part, isText: (name: string) => boolean): (line: string) => JsonObject {
  const given = part.columns.map((column) => column.name);
  const names = new Set(given).size === given.length ? given : distinctNames(given);
  const readers = part.columns.flatMap((column, place) => {
    const name = names[place] ?? column.name;
    return column.unnamed && column.tally.seen === 0
      ? []
      : { name, place, sparse: column.sparse, read: cellReader(column, isText(name)) };
  });
  return (line) => {
    const cells = line.split('\t');
    const mask = Buffer.from(cells[0] ?? '');
    const present = readers.filter(({ place, sparse }) => !sparse || cells[place + 1] || isPresent(mask, place, 1));
    return Object.fromEntries(
      present.map(({ name, place, read }) => {
        const cell = cells[place + 1];
        return [name, cell ? read(cell) : null];
      }),
    );
  };
}

export function lastLine({ lines, longestLine }: Part): string {
  const tail = sliceOf(lines, Math.max(0, lines.size - longestLine), lines.size - 1);
  return tail.toString('utf8', tail.lastIndexOf(LF) + 1);
}

export function* hashOfPart({ columns, lines, rowCount }: Part): Steps<string> {
  const hash = createHash('sha1').update(rowCount > 0 ? JSON.stringify(columns.map((column) => column.name)) : '');
  let hashed = 0;
  for (const stretch of stretchesOf(lines)) {
    if (hashed++ > 0) yield;
    hash.update(stretch);
  }
  return hash.digest('hex');
}
