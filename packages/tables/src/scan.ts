import { setImmediate as nextTurn } from 'node:timers/promises';
import { LF, TAB } from './staging/bytes.ts';
import { eachLine } from './staging/lines.ts';
import type { Part } from './staging/part.ts';
import { NESTED } from './staging/tally.ts';
import { sliceOf, stretchesOf } from './staging/window.ts';

// Questions about a page's rows that are answered from its staged lines, without parsing them.

/** A number for each row, the same for rows that agree in these columns. 0 where all of them are null. */
export async function keyHashes(part: Part, names: readonly string[]): Promise<Float64Array> {
  const places = names.map((name) => part.columns.findIndex((column) => column.name === name));
  const hashes = new Float64Array(part.rowCount);
  let row = 0;
  const visit = (bytes: Buffer, start: number, end: number): void => {
    let low = 0x811c9dc5;
    let high = 0x9e3779b9;
    let length = 0;
    for (const place of places) {
      let at = place < 0 ? end : start;
      for (let tabs = 0; tabs <= place && at < end; at++) if (bytes[at] === TAB) tabs++;
      for (; at < end && bytes[at] !== TAB; at++, length++) {
        low = Math.imul(low ^ (bytes[at] ?? 0), 0x01000193);
        high = Math.imul(high ^ (bytes[at] ?? 0), 0x5bd1e995);
        high ^= high >>> 15;
      }
      low = Math.imul(low ^ TAB, 0x01000193);
    }
    hashes[row++] = length === 0 ? 0 : (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
  };
  for (const _ of eachLine(part.lines, visit)) await nextTurn();
  return hashes;
}

/** The part cut down to its first row. */
export function firstRowOf(part: Part): Part {
  const head = sliceOf(part.lines, 0, part.longestLine);
  const buffer = head.subarray(0, head.indexOf(LF) + 1);
  return { ...part, rowCount: Math.min(1, part.rowCount), lines: { buffer, size: buffer.length } };
}

/** Whether the text occurs in a cell, as JSON spells that cell. */
export function mentions({ lines }: Part, text: string): boolean {
  const length = Buffer.byteLength(text);
  let end = 0;
  for (const stretch of stretchesOf(lines)) {
    if (stretch.includes(text)) return true;
    end += stretch.length;
    if (end < lines.size && sliceOf(lines, Math.max(0, end - length), end + length).includes(text)) return true;
  }
  return false;
}

export const hasNestedValues = ({ columns }: Part): boolean => columns.some(({ tally }) => tally.has(NESTED));
