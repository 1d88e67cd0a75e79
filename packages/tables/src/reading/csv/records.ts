import { type Bytes, type Fix, PenstockError, type ReadingSettings } from '@penstock/model';
import { BACKSLASH, CR, END, hasAt, LF, QUOTE, SPACE, TAB } from '../../staging/bytes.ts';
import { Window } from '../../staging/window.ts';

const INCOMPLETE = -1;
const NOT_QUOTED = -2;
const DOS_END_OF_FILE = 0x1a;

export const PLAIN_QUOTES: Fix = { label: 'Read quotes as plain text', set: { quote: 'none' } };
const ESCAPED: Fix = { label: 'Read \\" as a quote', set: { quote: 'backslash' } };
const DOUBLED: Fix = { label: 'Read "" as a quote', set: { quote: null } };

/** Splits CSV into records, one at a time, leaving the cells where they are in the window. */
export class Records extends Window {
  /** Of the current record: its number of cells, and for each where its text lies and whether it was in quotes. */
  count = 0;
  starts = new Int32Array(16);
  ends = new Int32Array(16);
  quoted = new Int32Array(16);
  /** Where the current record starts and the next one does, and their lines, from 1. */
  start = 0;
  at = 0;
  line = 0;
  nextLine = 1;
  /** The kinds of line end met so far, one bit each. */
  lineEnds = 0;
  /** A quote had spaces outside it. */
  hasPaddedQuotes = false;
  /** Set by the reader; a footer can only come after the header. */
  isPastHeader = false;
  private breaksInCells = 0;
  private readonly separator: Buffer;
  private readonly isSpaced: boolean;
  private readonly hasQuotes: boolean;
  private readonly hasEscapes: boolean;

  /** With `isSpaced`, a space after a separator is part of it. */
  constructor(
    source: Bytes,
    separator: string,
    { isSpaced = false, quote }: { isSpaced?: boolean; quote?: ReadingSettings['quote'] } = {},
  ) {
    super(source);
    this.separator = Buffer.from(separator);
    this.isSpaced = isSpaced;
    this.hasQuotes = quote !== 'none';
    this.hasEscapes = quote === 'backslash';
  }

  /** Whether the next line starts with these bytes. */
  startsWith(prefix: Buffer): boolean {
    while (this.at + prefix.length > this.bytes.length && !this.isLast) this.readOn();
    return hasAt(this.bytes, this.at, prefix);
  }

  /** Moves past one line, whatever quotes it holds. */
  skipLine(): boolean {
    return this.move(true);
  }

  next(): boolean {
    return this.move(false);
  }

  /** The current record as it is written. */
  get raw(): string {
    return this.bytes.toString('utf8', this.start, this.at).replace(/[\r\n]+$/, '');
  }

  cell(index: number): string {
    const text = this.bytes.toString('utf8', this.starts[index], this.ends[index]);
    if (this.hasEscapes)
      return text.replace(/\\(.)/gs, (pair, next) => (this.isEscapable(next.charCodeAt(0)) ? next : pair));
    return this.quoted[index] ? text.replaceAll('""', '"') : text;
  }

  cells(): string[] {
    return Array.from({ length: this.count }, (_, index) => this.cell(index));
  }

  /** Nothing but separators and space. A quoted "" is a value. */
  get isBlank(): boolean {
    for (let index = 0; index < this.count; index++) {
      if (this.quoted[index]) return false;
      for (let at = this.starts[index] ?? 0; at < (this.ends[index] ?? 0); at++) {
        const byte = this.bytes[at];
        if (byte !== SPACE && byte !== TAB && byte !== DOS_END_OF_FILE) return false;
      }
    }
    return true;
  }

  /** Before anything else, as in C:\temp, a backslash is itself. */
  private isEscapable(byte: number | undefined): boolean {
    return byte === QUOTE || byte === BACKSLASH || byte === this.separator[0];
  }

  private readOn(): void {
    this.advance(this.at);
    this.at = 0;
  }

  private move(asText: boolean): boolean {
    for (; ; this.readOn()) {
      const { bytes } = this;
      if (this.at >= bytes.length && this.isLast) return false;
      this.breaksInCells = 0;
      const end = asText ? endOfLine(bytes, this.at) : this.split(bytes);
      // The last byte may be half of a line end or of a doubled quote.
      if (end === INCOMPLETE || (end + 1 >= bytes.length && !this.isLast)) continue;
      const isPair = bytes[end] === CR && bytes[end + 1] === LF;
      if (end < bytes.length) this.lineEnds |= isPair ? 1 : bytes[end] === LF ? 2 : 4;
      this.start = this.at;
      this.at = Math.min(bytes.length, end + (isPair ? 2 : 1));
      this.line = this.nextLine;
      this.nextLine += this.breaksInCells + 1;
      return true;
    }
  }

  /** Finds the cells of the next record, and gives where its line end is. */
  private split(bytes: Buffer): number {
    const { separator } = this;
    const mark = separator[0] ?? END;
    const markLength = separator.length;
    const { length } = bytes;
    let { starts, ends, quoted, at } = this;
    for (let count = 0; ; count++) {
      if (count === starts.length) ({ starts, ends, quoted } = this.widen());
      let byte = bytes[at] ?? END;
      const after =
        (byte === QUOTE || (byte === SPACE && mark !== SPACE)) && this.hasQuotes
          ? this.quotedCell(bytes, at, count)
          : NOT_QUOTED;
      if (after === INCOMPLETE) return INCOMPLETE;
      if (after === NOT_QUOTED) {
        starts[count] = at;
        if (this.hasEscapes) at = this.pastEscapes(bytes, at);
        for (; at < length; at++) {
          byte = bytes[at] ?? END;
          if (
            byte === mark ? markLength === 1 || hasAt(bytes, at, separator) : byte <= CR && (byte === LF || byte === CR)
          )
            break;
        }
        ends[count] = at;
        quoted[count] = 0;
      } else {
        at = after;
        byte = bytes[at] ?? END;
      }
      if (at >= length || byte !== mark) {
        this.count = count + 1;
        return at;
      }
      at += markLength;
      if (this.isSpaced && bytes[at] === SPACE) at++;
    }
  }

  /** Moves through a cell without quotes, as far as a separator or line end that has no backslash before it. */
  private pastEscapes(bytes: Buffer, start: number): number {
    let at = start;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR && !hasAt(bytes, at, this.separator))
      at += bytes[at] === BACKSLASH && this.isEscapable(bytes[at + 1]) ? 2 : 1;
    return at;
  }

  /** Takes a cell in quotes and gives its end, or NOT_QUOTED if the cell is not one. */
  private quotedCell(bytes: Buffer, start: number, index: number): number {
    const { length } = bytes;
    let opening = start;
    while (bytes[opening] === SPACE) opening++;
    if (bytes[opening] !== QUOTE) return NOT_QUOTED;
    this.hasPaddedQuotes ||= opening > start;
    const { hasEscapes } = this;
    let breaks = 0;
    let isClosed = false;
    let closing = opening + 1;
    while (closing < length && !isClosed) {
      const byte = bytes[closing++] ?? END;
      if (hasEscapes && byte === BACKSLASH && this.isEscapable(bytes[closing])) closing++;
      if (byte > QUOTE) continue;
      if (byte === QUOTE && !hasEscapes && bytes[closing] === QUOTE) closing++;
      else if (byte === QUOTE) isClosed = true;
      else if (byte === LF || (byte === CR && bytes[closing] !== LF)) breaks++;
    }
    let end = closing;
    while (bytes[end] === SPACE && this.separator[0] !== SPACE) end++;
    if (end + this.separator.length >= length && !this.isLast) return INCOMPLETE;
    if (!isClosed || !(end >= length || bytes[end] === LF || bytes[end] === CR || hasAt(bytes, end, this.separator))) {
      if (opening > start) return NOT_QUOTED;
      const fault = isClosed ? 'has text after its closing quote' : 'opens a quote that is never closed';
      throw new PenstockError(
        `Line ${this.nextLine + this.breaksInCells} of the CSV has a value that ${fault}: ` +
          `“${bytes.toString('utf8', start, start + 60).split(/[\r\n]/)[0]}”. ` +
          `A quote inside a quoted value is written ${hasEscapes ? 'after a backslash' : 'twice'}, unless \`quote\` says otherwise.`,
        {
          field: 'quote',
          fixes: [...(hasEscapes ? [DOUBLED] : bytes[closing - 2] === BACKSLASH ? [ESCAPED] : []), PLAIN_QUOTES],
        },
      );
    }
    this.hasPaddedQuotes ||= end > closing;
    this.breaksInCells += breaks;
    this.starts[index] = opening + 1;
    this.ends[index] = closing - 1;
    this.quoted[index] = 1;
    return end;
  }

  private widen(): this {
    const doubled = (cells: Int32Array) => {
      const larger = new Int32Array(cells.length * 2);
      larger.set(cells);
      return larger;
    };
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
    this.quoted = doubled(this.quoted);
    return this;
  }
}

function endOfLine(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}
