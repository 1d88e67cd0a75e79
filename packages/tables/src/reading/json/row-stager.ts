import { LIMITS } from '@penstock/model';
import * as B from '../../staging/bytes.ts';
import type { PartWriter } from '../../staging/part.ts';
import { clearMask, emptyMask, fullMask, maskLength, setPresent } from '../../staging/presence.ts';
import { NUMBER } from '../../staging/tally.ts';
import { copyWords, hasWordsAt, Words, wordsOf } from '../../staging/words.ts';
import { noKey, VALUE_COLUMN } from '../root-path.ts';
import { checkDepth, commaOr, LAYOUT, Lexer, skipSpace, Unexpected } from './lexer.ts';

/** A key as it is spelled, quotes included, and the key that came after it last time. */
interface Key {
  spelling: Buffer;
  words: DataView;
  place: number;
  next: Key | undefined;
}

/** Beyond this, a native copy is quicker. */
const LONGEST_SHORT_VALUE = 256;

// Rows are scanned and written in one turn, so all stagers can share these.
const starts = new Int32Array(LIMITS.columns);
const ends = new Int32Array(LIMITS.columns);
const kinds = new Int32Array(LIMITS.columns);

/** Copies the values of JSON rows into staged lines. */
export class RowStager {
  private readonly lexer = new Lexer();
  private readonly written = new Words();
  private readonly keys = new Map<string, Key>();
  private readonly beforeFirst: Pick<Key, 'next'> = { next: undefined };
  private readonly present = emptyMask(LIMITS.columns);
  private width = 0;
  /** The row has had every column so far, in order. Most do, and need no mask of their own. */
  private isDense = true;
  private denseMask = { width: 0, mask: fullMask(0) };

  /** The text for `keyColumn`, in JSON's spelling, and its kind. */
  private lead: { spelling: Buffer; seen: number } | undefined;

  constructor(
    private readonly writer: PartWriter,
    private readonly keyColumn?: string,
  ) {
    if (keyColumn !== undefined) writer.addColumn(keyColumn);
  }

  /** The rows that follow lie under this key. */
  setKey(key: string): void {
    if (this.keyColumn === undefined) return;
    const spelling = Buffer.from(JSON.stringify(key));
    this.lexer.value(spelling, 0, 0);
    this.lead = { spelling, seen: this.lexer.seen };
  }

  /** Stages the value at `start` as a row, and gives its end. If it throws, nothing was staged. */
  stage(bytes: Buffer, start: number, depth: number, isWhole: boolean): number {
    this.reset();
    let end: number;
    if (bytes[start] === B.OPEN_OBJECT) {
      end = this.scanObject(bytes, start, depth + 1);
    } else {
      end = this.scanCell(bytes, start, depth, this.writer.placeOf(VALUE_COLUMN));
      // A number at the edge of the window may go on.
      if (end === bytes.length && !isWhole) throw new Unexpected(end, 'more');
    }
    this.write(bytes, end - start);
    return end;
  }

  /** Stages one row from the JSON texts of its cells, in the order of the columns, with a space between. */
  stageCells(texts: string): void {
    const bytes = Buffer.from(texts);
    this.reset();
    for (let place = 0, at = 0; at < bytes.length; place++) at = this.scanCell(bytes, at, 0, place) + 1;
    this.write(bytes, bytes.length);
  }

  /** Stages one row from the values at `from`, which have been checked. Columns past the last of them are null. */
  stageValues(bytes: Buffer, from: number[], places: number[]): void {
    this.reset();
    let length = 0;
    for (const [index, place] of places.entries()) {
      const start = from[index];
      if (start !== undefined) length += this.scanCell(bytes, start, 0, place) - start;
      else this.widenTo(place);
    }
    this.write(bytes, length);
  }

  private widenTo(place: number): void {
    if (this.isDense && place === this.width) kinds[this.width++] = 0;
    else this.widenPastGap(place);
  }

  private widenPastGap(place: number): void {
    if (this.isDense) for (let before = 0; before < this.width; before++) setPresent(this.present, before);
    this.isDense = false;
    while (this.width <= place) kinds[this.width++] = 0;
    setPresent(this.present, place);
  }

  private reset(): void {
    if (!this.isDense) clearMask(this.present, maskLength(this.width));
    this.isDense = true;
    this.width = 0;
  }

  private scanObject(bytes: Buffer, opening: number, depth: number): number {
    checkDepth(depth);
    let at = skipSpace(bytes, opening + 1);
    if (bytes[at] === B.CLOSE_OBJECT) return at + 1;
    for (let previous = this.beforeFirst; ; ) {
      let key = previous.next;
      if (!key || !this.hasKeyAt(bytes, at, key)) {
        key = this.keyAt(bytes, at);
        previous.next = key;
      }
      previous = key;
      at = this.lexer.colon(bytes, at + key.spelling.length);
      at = skipSpace(bytes, this.scanCell(bytes, at, depth, key.place));
      if (bytes[at] === B.CLOSE_OBJECT) return at + 1;
      if (bytes[at] !== B.COMMA) throw new Unexpected(at, commaOr(B.CLOSE_OBJECT));
      at = skipSpace(bytes, at + 1);
    }
  }

  private hasKeyAt(bytes: Buffer, at: number, { spelling, words }: Key): boolean {
    const { length } = spelling;
    if (length < 4 || at + length > bytes.length) return B.hasAt(bytes, at, spelling);
    return hasWordsAt(this.lexer.words.of(bytes), at, words, length);
  }

  private keyAt(bytes: Buffer, at: number): Key {
    const text = bytes.toString('utf8', at, this.lexer.key(bytes, at));
    let key = this.keys.get(text);
    if (!key) {
      const spelling = Buffer.from(text);
      key = { spelling, words: wordsOf(spelling), place: this.writer.placeOf(JSON.parse(text)), next: undefined };
      this.keys.set(text, key);
    }
    return key;
  }

  /** Of a repeated key, the last value stays. */
  private scanCell(bytes: Buffer, start: number, depth: number, place: number): number {
    const end = this.lexer.value(bytes, start, depth);
    this.widenTo(place);
    starts[place] = start;
    ends[place] = end;
    kinds[place] = this.lexer.seen;
    return end;
  }

  private write(bytes: Buffer, length: number): void {
    const { writer } = this;
    const { output } = writer;
    const { lead } = this;
    if (this.keyColumn !== undefined) {
      if (!lead) throw noKey();
      this.widenTo(0);
    }
    let { width } = this;
    while (width > 0 && kinds[width - 1] === 0) width--;
    if (this.isDense && this.denseMask.width !== this.width)
      this.denseMask = { width: this.width, mask: fullMask(this.width) };
    writer.startMaskedRow(this.isDense ? this.denseMask.mask : this.present, this.width);
    if (lead) {
      writer.nextCell();
      output.copy(lead.spelling, 0, lead.spelling.length);
      writer.tallyAt(0).seen |= lead.seen;
    }
    const buffer = output.room(length + width + 3);
    const from = this.lexer.words.of(bytes);
    const to = this.written.of(buffer);
    let { at } = output;
    for (let place = lead ? 1 : 0; place < width; place++) {
      buffer[at++] = B.TAB;
      const seen = kinds[place] ?? 0;
      if (seen === 0) continue;
      const start = starts[place] ?? 0;
      const end = ends[place] ?? 0;
      const tally = writer.tallyAt(place);
      tally.seen |= seen & ~LAYOUT;
      if (seen === NUMBER) tally.number(bytes, start, end, false);
      if (seen & LAYOUT) at = copyWithoutLayout(bytes, start, end, buffer, at);
      else if (end - start > LONGEST_SHORT_VALUE || end + 3 > bytes.length)
        at = B.copyBytes(bytes, start, end, buffer, at);
      else at = copyWords(from, start, end, to, at);
    }
    output.at = at;
    writer.endRow();
  }
}

function copyWithoutLayout(bytes: Buffer, start: number, end: number, target: Buffer, targetStart: number): number {
  let at = targetStart;
  let inString = false;
  for (let from = start; from < end; from++) {
    const byte = bytes[from] ?? 0;
    if (byte <= B.SPACE && !inString) continue;
    target[at++] = byte;
    if (byte === B.BACKSLASH) target[at++] = bytes[++from] ?? 0;
    else if (byte === B.QUOTE) inString = !inString;
  }
  return at;
}
