/**
 * Which columns a row has, as against those that are null only because other rows have them. It is a mask of six
 * columns to a byte, each byte being a printable character. Columns past its end are absent.
 */
const BITS = 6;
const NONE = 0x40;
const ALL = 0x7f;

const byteOf = (place: number): number => (place / BITS) | 0;
const bitOf = (place: number): number => 1 << (place % BITS);

export const maskLength = (width: number): number => Math.ceil(width / BITS);
export const emptyMask = (width: number): Buffer => Buffer.alloc(maskLength(width), NONE);

export function fullMask(width: number): Buffer {
  const mask = Buffer.alloc(maskLength(width), ALL);
  if (width % BITS > 0) mask[mask.length - 1] = NONE + bitOf(width) - 1;
  return mask;
}

export function clearMask(mask: Buffer, length: number): void {
  for (let at = 0; at < length; at++) mask[at] = NONE;
}

export function setPresent(mask: Buffer, place: number): void {
  mask[byteOf(place)] = (mask[byteOf(place)] ?? NONE) | bitOf(place);
}

/** Reads the mask that lies from `start` to `end`. */
export function isPresent(bytes: Buffer, place: number, start = 0, end = bytes.length): boolean {
  const at = start + byteOf(place);
  return at < end && ((bytes[at] ?? NONE) & bitOf(place)) !== 0;
}

/** The same in SQL. A null mask, as an outer join gives, lacks nothing. */
export const absentSql = (mask: string, place: number): string =>
  `coalesce(ascii((${mask})[${byteOf(place) + 1}]) & ${bitOf(place)} = 0, false)`;

/** SQL for the mask of a row, from SQL for whether it has each column. */
export function maskSql(has: string[]): string {
  const bytes = Array.from({ length: maskLength(has.length) }, (_, byte) => {
    const bits = has.slice(byte * BITS, (byte + 1) * BITS).map((test, place) => `(${test})::INTEGER * ${bitOf(place)}`);
    return `chr(${NONE} + ${bits.join(' + ')})`;
  });
  return `concat(${bytes.join(', ')})`;
}
