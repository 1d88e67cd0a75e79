// Looking at four bytes at a time halves the cost of the loops that every byte of the input goes through.

const ONES = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;

export const wordsOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const fourTimes = (byte: number): number => Math.imul(byte, ONES);

/** Not 0 if a byte of the word is below that of `limits`. The lowest high bit that is set is that of the first. */
const bytesBelow = (word: number, limits: number): number => (word - limits) & ~word & HIGH_BITS;

/**
 * Moves on to the first byte that is `one` or `other`, or below `least`, each given `fourTimes`. Where there is none it
 * stops short of the last byte before `end`, or on it.
 */
export function skipTo(words: DataView, from: number, end: number, one: number, other: number, least: number): number {
  let at = from;
  for (; at + 4 < end; at += 4) {
    const word = words.getInt32(at, true);
    const found = bytesBelow(word ^ one, ONES) | bytesBelow(word ^ other, ONES) | bytesBelow(word, least);
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3);
  }
  return at;
}

/** Whether the first `length` bytes of `wanted`, at least four, lie at `at`. They must fit. */
export function hasWordsAt(words: DataView, at: number, wanted: DataView, length: number): boolean {
  for (let index = 0; index < length - 4; index += 4)
    if (words.getInt32(at + index, true) !== wanted.getInt32(index, true)) return false;
  return words.getInt32(at + length - 4, true) === wanted.getInt32(length - 4, true);
}

/** It reads and writes up to three bytes more, which both sides must have. Gives where the copy ends in `target`. */
export function copyWords(words: DataView, start: number, end: number, target: DataView, targetStart: number): number {
  const shift = targetStart - start;
  for (let from = start; from < end; from += 4) target.setInt32(from + shift, words.getInt32(from, true), true);
  return end + shift;
}

/** The view of the bytes that it was last asked about, since making one costs as much as reading a row. */
export class Words {
  private bytes: Uint8Array | undefined;
  private view: DataView = NO_WORDS;

  of(bytes: Uint8Array): DataView {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = wordsOf(bytes);
    }
    return this.view;
  }
}

const NO_WORDS = new DataView(new ArrayBuffer(0));
