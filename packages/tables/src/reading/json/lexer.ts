import { LIMITS, PenstockError } from '@penstock/model';
import * as B from '../../staging/bytes.ts';
import { BOOLEAN, ESCAPES, LONE_SURROGATE, NESTED, NUMBER, STRING } from '../../staging/tally.ts';
import { fourTimes, skipTo, Words } from '../../staging/words.ts';

/** The value has space between its tokens. Clear of the tally's flags, which the lexer also reports. */
export const LAYOUT = 1 << 29;

const [TRUE, FALSE, NULL] = [Buffer.from('true'), Buffer.from('false'), Buffer.from('null')];
const [QUOTES, BACKSLASHES, SPACES] = [fourTimes(B.QUOTE), fourTimes(B.BACKSLASH), fourTimes(B.SPACE)];
const LETTER_U = 0x75;
const SHORT_ESCAPES = new Set(Buffer.from('"\\/bfnrt'));

/** The bytes at `at` are not what JSON allows there. If they have run out, more may mend that. */
export class Unexpected {
  constructor(
    readonly at: number,
    readonly expected: string,
  ) {}
}

export function skipSpace(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && (bytes[at] ?? 0) <= B.SPACE && B.isSpace(bytes[at] ?? 0)) at++;
  return at;
}

export function checkDepth(depth: number): void {
  if (depth > LIMITS.nesting)
    throw new PenstockError(`The JSON is nested deeper than the limit of ${LIMITS.nesting} levels.`);
}

/**
 * Checks JSON values and finds their ends, without making objects of them. That is what keeps every digit and the
 * order of keys, and is several times faster than parsing each row and spelling it again.
 */
export class Lexer {
  /** What the last value was, in the tally's flags; 0 for null. */
  seen = 0;
  readonly words = new Words();

  /** The end of the value at `at`, which lies inside `depth` lists and objects. */
  value(bytes: Buffer, at: number, depth: number): number {
    this.seen = 0;
    const first = bytes[at] ?? B.END;
    const end = this.skip(bytes, at, depth);
    if (first === B.QUOTE) this.seen |= STRING;
    else if (first === B.OPEN_OBJECT || first === B.OPEN_LIST) this.seen |= NESTED;
    else if (first <= B.NINE) this.seen = NUMBER;
    else if (first !== NULL[0]) this.seen = BOOLEAN;
    return end;
  }

  string(bytes: Buffer, opening: number): number {
    const { length } = bytes;
    const words = this.words.of(bytes);
    for (let at = opening + 1; at < length; at++) {
      at = skipTo(words, at, length, QUOTES, BACKSLASHES, SPACES);
      const byte = bytes[at] ?? 0;
      if (byte === B.QUOTE) return at + 1;
      if (byte === B.BACKSLASH) at = this.escape(bytes, at) - 1;
      else if (byte < B.SPACE) throw new Unexpected(at, 'the end of the string, or an escape');
    }
    throw new Unexpected(length, 'the end of the string');
  }

  key(bytes: Buffer, at: number): number {
    if (bytes[at] !== B.QUOTE) throw new Unexpected(at, 'a key in double quotes');
    return this.string(bytes, at);
  }

  /** From the end of a key to the start of its value. */
  colon(bytes: Buffer, from: number): number {
    const at = this.space(bytes, from);
    if (bytes[at] !== B.COLON) throw new Unexpected(at, 'a colon');
    return this.space(bytes, at + 1);
  }

  private space(bytes: Buffer, from: number): number {
    if ((bytes[from] ?? 0) > B.SPACE) return from;
    this.seen |= LAYOUT;
    return skipSpace(bytes, from);
  }

  private skip(bytes: Buffer, at: number, depth: number): number {
    const first = bytes[at] ?? B.END;
    if (first === B.QUOTE) return this.string(bytes, at);
    if (B.isDigit(first) || first === B.MINUS) return number(bytes, at);
    if (first === B.OPEN_OBJECT || first === B.OPEN_LIST) return this.container(bytes, at, depth + 1);
    const word = first === TRUE[0] ? TRUE : first === FALSE[0] ? FALSE : NULL;
    if (B.hasAt(bytes, at, word)) return at + word.length;
    throw new Unexpected(first === word[0] && at + word.length > bytes.length ? bytes.length : at, 'a value');
  }

  private container(bytes: Buffer, opening: number, depth: number): number {
    checkDepth(depth);
    const isObject = bytes[opening] === B.OPEN_OBJECT;
    const closing = isObject ? B.CLOSE_OBJECT : B.CLOSE_LIST;
    let at = this.space(bytes, opening + 1);
    if (bytes[at] === closing) return at + 1;
    for (;;) {
      if (isObject) at = this.colon(bytes, this.key(bytes, at));
      at = this.space(bytes, this.skip(bytes, at, depth));
      if (bytes[at] === closing) return at + 1;
      if (bytes[at] !== B.COMMA) throw new Unexpected(at, commaOr(closing));
      at = this.space(bytes, at + 1);
    }
  }

  private escape(bytes: Buffer, at: number): number {
    this.seen |= ESCAPES;
    if (bytes[at + 1] !== LETTER_U) {
      if (SHORT_ESCAPES.has(bytes[at + 1] ?? 0)) return at + 2;
      throw new Unexpected(at + 1, 'an escape such as \\n or \\\\');
    }
    const half = codeUnit(bytes, at + 2) & 0xfc00;
    const hasSecond = half === 0xd800 && bytes[at + 6] === B.BACKSLASH && bytes[at + 7] === LETTER_U;
    if (hasSecond && (codeUnit(bytes, at + 8) & 0xfc00) === 0xdc00) return at + 12;
    if (half === 0xd800 || half === 0xdc00) this.seen |= LONE_SURROGATE;
    return at + 6;
  }
}

export const commaOr = (closing: number): string => `a comma or ${String.fromCharCode(closing)}`;

function codeUnit(bytes: Buffer, from: number): number {
  let unit = 0;
  for (let at = from; at < from + 4; at++) {
    const byte = bytes[at] ?? B.END;
    const letter = (byte | B.LOWER_CASE) - 0x61;
    if (!B.isDigit(byte) && (letter < 0 || letter > 5)) throw new Unexpected(at, 'four hexadecimal digits');
    unit = unit * 16 + (B.isDigit(byte) ? byte - B.ZERO : letter + 10);
  }
  return unit;
}

function digits(bytes: Buffer, from: number): number {
  const end = B.skipDigits(bytes, from, bytes.length);
  if (end === from) throw new Unexpected(from, 'a digit');
  return end;
}

function number(bytes: Buffer, start: number): number {
  let at = bytes[start] === B.MINUS ? start + 1 : start;
  at = bytes[at] === B.ZERO ? at + 1 : digits(bytes, at);
  if (bytes[at] === B.DOT) at = digits(bytes, at + 1);
  if (((bytes[at] ?? 0) | B.LOWER_CASE) !== B.LETTER_E) return at;
  return digits(bytes, bytes[at + 1] === B.PLUS || bytes[at + 1] === B.MINUS ? at + 2 : at + 1);
}
