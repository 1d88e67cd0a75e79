import * as M from '../typing/marks.ts';
import { COMMA, DOT, END, isDigit, LETTER_E, LOWER_CASE, MINUS, PLUS, skipDigits, ZERO } from './bytes.ts';

// Values that came with their type, as JSON's do.
export const STRING = 1 << 0;
export const NUMBER = 1 << 1;
export const BOOLEAN = 1 << 2;
export const NESTED = 1 << 3;
export const DATE = 1 << 4;
export const TIMESTAMP = 1 << 5;
// Values that came as mere text, as CSV's do, by what they look like.
export const TEXT = 1 << 6;
export const EMPTY_TEXT = 1 << 7;
export const PLAIN_NUMBER = 1 << 8;
export const PLAIN_BOOLEAN = 1 << 9;
// About the numbers.
export const FRACTION = 1 << 10;
export const EXPONENT = 1 << 11;
export const BEYOND_64_BITS = 1 << 12;
export const MAYBE_BEYOND_DOUBLE = 1 << 13;
export const FLOAT = 1 << 14;
// About the strings.
export const ESCAPES = 1 << 19;
export const LONE_SURROGATE = 1 << 20;

const DOUBLE_DIGITS = 15;
const DOUBLE_EXPONENT = 290;
const INT64_DIGITS = 19;
const BOOLEANS = new Set(['true', 'false', 'TRUE', 'FALSE', 'True', 'False']);

/** What all the values of a column have been so far: enough to prove its type. */
export class Tally {
  seen = 0;
  /** The most digits that a number needs before its point, and after it. */
  whole = 0;
  scale = 0;
  /** How the numbers that came as mere text are written, and a bit for each length of their fractions. */
  marks = 0;
  places = 0;
  /** Some number has an exponent, or a fraction that ends in a zero. */
  hasIdleDigits = false;

  has(flags: number): boolean {
    return (this.seen & flags) !== 0;
  }

  add(other: Tally): void {
    this.seen |= other.seen;
    this.marks |= other.marks;
    this.places |= other.places;
    this.hasIdleDigits ||= other.hasIdleDigits;
    this.whole = Math.max(this.whole, other.whole);
    this.scale = Math.max(this.scale, other.scale);
  }

  /** Counts the digits of a number in JSON's spelling, or with a comma if it `isText`. False if it is no such number. */
  number(bytes: Buffer, start: number, end: number, isText: boolean): boolean {
    const first = bytes[start] === MINUS ? start + 1 : start;
    const point = skipDigits(bytes, first, end);
    const startsWithZero = bytes[first] === ZERO;
    if (point === first || (startsWithZero && point > first + 1)) return false;
    let whole = startsWithZero ? 0 : point - first;
    let scale = 0;
    let seen = 0;
    let at = point;
    let marks = isText ? M.NO_CODE : 0;
    let places = 0;
    if (at < end && (bytes[at] === DOT || (isText && bytes[at] === COMMA))) {
      at = skipDigits(bytes, point + 1, end);
      if (at === point + 1) return false;
      let last = at;
      while (bytes[last - 1] === ZERO) last--;
      if (last < at) this.hasIdleDigits = true;
      scale = last - point - 1;
      seen = FRACTION;
      if (isText) {
        const isPoint = bytes[point] === DOT;
        places = at - point - 1;
        if (places > 1 && last < at) marks |= M.PADDED;
        if (places === 3 && whole >= 1 && whole <= 3 && at === end) {
          // Whether it is a fraction or thousands is settled later, so there is room for both.
          marks |= isPoint ? M.OPEN_POINT : M.OPEN_COMMA;
          seen = 0;
          whole += 3;
        } else if (isPoint) marks |= M.POINT;
        else marks |= places === 1 && scale === 1 && whole > 0 && first === start ? M.LIKELY_COMMA : M.COMMA;
      }
    }
    if (whole + scale > DOUBLE_DIGITS) seen |= MAYBE_BEYOND_DOUBLE;
    if (at < end) {
      if (((bytes[at] ?? END) | LOWER_CASE) !== LETTER_E) return false;
      const digits = bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1;
      if (digits >= end || skipDigits(bytes, digits, end) !== end) return false;
      const exponent = Number(bytes.toString('latin1', at + 1, end));
      this.hasIdleDigits = true;
      whole += exponent;
      scale -= exponent;
      seen |= FRACTION | EXPONENT | (Math.abs(exponent) > DOUBLE_EXPONENT ? MAYBE_BEYOND_DOUBLE : 0);
    } else if (whole >= INT64_DIGITS && at === point) {
      const value = whole === INT64_DIGITS ? BigInt(bytes.toString('latin1', start, end)) : undefined;
      if (value === undefined || BigInt.asIntN(64, value) !== value) seen |= BEYOND_64_BITS;
    }
    this.seen |= seen;
    this.marks |= marks;
    if (places > 0) this.places |= 1 << places;
    if (whole > this.whole) this.whole = whole;
    if (scale > this.scale) this.scale = scale;
    return true;
  }

  /** Counts a cell that came as mere text, and says whether it plainly is a number or a boolean. */
  cell(bytes: Buffer, start: number, end: number): boolean {
    if (this.seen & TEXT) return false;
    const first = bytes[start] ?? END;
    let kind = start === end ? EMPTY_TEXT : TEXT;
    if (kind === TEXT && (isDigit(first) || first === MINUS)) {
      const isPlain = !isCode(bytes, start, end) && this.number(bytes, start, end, true);
      if (isPlain || this.groupedNumber(bytes.toString('utf8', start, end))) kind = PLAIN_NUMBER;
    } else if (isBoolean(bytes, start, end)) {
      kind = PLAIN_BOOLEAN;
    }
    this.seen |= kind;
    return kind === PLAIN_NUMBER || kind === PLAIN_BOOLEAN;
  }

  private groupedNumber(text: string): boolean {
    const grouped = M.ungrouped(text);
    if (!grouped) return false;
    const [, fraction] = grouped.plain.split('.');
    this.marks |= grouped.marks | (fraction && /.0$/.test(fraction) ? M.PADDED : 0);
    if (fraction) this.places |= 1 << fraction.length;
    return this.number(Buffer.from(grouped.plain), 0, grouped.plain.length, false);
  }
}

/** 1E5 and 12e-3 are more often part numbers or hashes than numbers; 1e-7 and 2.5E3 are not. */
function isCode(bytes: Buffer, start: number, end: number): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start;
  const after = skipDigits(bytes, first, end);
  if (after === end || ((bytes[after] ?? END) | LOWER_CASE) !== LETTER_E) return false;
  return after > first + 1 || isDigit(bytes[after + 1] ?? END);
}

// Up to five bytes make one number, which is quicker to look up than a string is to make.
function packed(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) value = value * 256 + (bytes[at] ?? 0);
  return value;
}

const PACKED_BOOLEANS = [...BOOLEANS].map((word) => packed(Buffer.from(word), 0, word.length));

function isBoolean(bytes: Buffer, start: number, end: number): boolean {
  if (end - start !== 4 && end - start !== 5) return false;
  const value = packed(bytes, start, end);
  for (let index = 0; index < PACKED_BOOLEANS.length; index++) if (PACKED_BOOLEANS[index] === value) return true;
  return false;
}
