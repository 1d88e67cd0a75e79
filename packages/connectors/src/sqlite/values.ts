export type Bound = string | number | bigint | Uint8Array | null;

/** How a text is handed to SQLite. */
export type Binding = 'text' | 'number' | 'bytes' | 'mixed';

const digitsOf = (number: string): string => number.replace(/[eE].*|[-+.]/g, '').replace(/^0+|0+$/g, '');

/** An integer of 64 bits or a double, if one of them is that number, and otherwise the text. */
export function exactNumber(text: string): bigint | number | string {
  if (/^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)) return BigInt(text);
  const double = Number(text);
  return Number.isFinite(double) && digitsOf(String(double)) === digitsOf(text) ? double : text;
}

/** The library cuts a string at a NUL, so such a one goes as bytes, and its statement casts it. */
export const wholeText = (text: string): Bound => (text.includes('\0') ? Buffer.from(text) : text);

/** The library binds a positive double below the epsilon as 0. Such a one goes as bytes, and its statement calls `tinyNumber`. */
export function wholeNumber(text: string): Bound {
  const number = exactNumber(text);
  return typeof number === 'number' && number > 0 && number < Number.EPSILON ? Buffer.from(text) : number;
}

export const tinyNumber = (bytes: Uint8Array): number => Number(Buffer.from(bytes).toString());

export const BINDERS: Record<Binding, (text: string) => Bound> = {
  text: wholeText,
  number: wholeNumber,
  mixed: (json) => (/^[-\d]/.test(json) ? wholeNumber(json) : json),
  bytes: (hex) => Buffer.from(hex, 'hex'),
};

/** SQLite's own text of a double has only 15 digits. */
export const spell = (value: Bound): string | null =>
  typeof value === 'number'
    ? value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 })
    : value === null
      ? null
      : String(value);
