import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { PenstockError } from '@penstock/model';

export type Encoder = (text: string) => Uint8Array;

const field = { field: 'headers' };

/** Encodes in the named charset, and throws rather than replace a character that it lacks. */
export async function encoderFor(charset: string): Promise<Encoder> {
  const encode = await strictEncoder(charset.trim().toLowerCase());
  const canEncode = (character: string): boolean => {
    try {
      return encode(character).length > 0;
    } catch {
      return false;
    }
  };
  return (text) => {
    try {
      return encode(text);
    } catch {
      const lacking = [...new Set(text)].find((character) => !canEncode(character)) ?? '';
      const codePoint = lacking.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
      throw new PenstockError(
        `The body has ${JSON.stringify(lacking)} (U+${codePoint}), which the charset ${charset} lacks. Change the charset in the Content-Type header, or the value.`,
        field,
      );
    }
  };
}

const refusing =
  (lacks: RegExp, encode: Encoder): Encoder =>
  (text) => {
    if (lacks.test(text)) throw new RangeError('unencodable');
    return encode(text);
  };

const HALF_A_PAIR = /\p{Surrogate}/u;
const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');

async function strictEncoder(label: string): Promise<Encoder> {
  if (/^utf-?8$/.test(label)) return refusing(HALF_A_PAIR, (text) => Buffer.from(text));
  if (label === 'utf-16le') return refusing(HALF_A_PAIR, utf16);
  if (label === 'utf-16be') return refusing(HALF_A_PAIR, (text) => utf16(text).swap16());
  if (label === 'utf-16') return refusing(HALF_A_PAIR, (text) => utf16(`\ufeff${text}`).swap16());
  // Browsers take these labels for Windows code pages, whose extra characters a server would misread.
  if (/^(us-)?ascii$/.test(label)) return refusing(/\P{ASCII}/u, (text) => Buffer.from(text));
  const isoPart = /^(?:latin-?1|l1)$/.test(label) ? '1' : /^iso[-_]?8859[-_]?(1|9|11)$/.exec(label)?.[1];

  const name = isoPart ? `iso-8859-${isoPart}` : normalizeEncoding(label);
  if (name === null || /^(replacement|utf-)/.test(name)) {
    throw new PenstockError(
      `The Content-Type header names the charset "${label}", which Penstock cannot write. Use one such as UTF-8, ISO-8859-1 or Shift_JIS.`,
      field,
    );
  }
  if (/^(gb|big5|euc-|iso-2022|shift_jis)/.test(name)) {
    return (await import('@exodus/bytes/multi-byte.js')).createMultibyteEncoder(name);
  }
  return createSinglebyteEncoder(name);
}
