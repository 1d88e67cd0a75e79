import { appendFileSync } from 'node:fs';
import type { Bytes } from '@penstock/model';
import { type Context, scratchFile } from '../context.ts';
import { copyBytes, DOT, LF } from './bytes.ts';

/**
 * Staged lines, the one form that rows of every format take on their way into DuckDB: a dot, so that no line is
 * blank, the mask of the columns that the row has, then a tab and the JSON text of each cell.
 * An empty or missing cell is null. Numbers and booleans that came
 * as mere text keep their spelling, in case the column turns out to be text.
 */
export class Output {
  buffer: Buffer;
  at = 0;
  longestLine = 0;
  private lineStart = 0;
  private file: string | undefined;
  private flushed = 0;

  /** Past `memoryBytes` the lines go to a scratch file. */
  constructor(
    private readonly context: Context,
    expectedBytes: number,
    private readonly memoryBytes: number,
  ) {
    this.buffer = Buffer.allocUnsafe(Math.min(expectedBytes, memoryBytes) + 64);
  }

  /** Makes sure that so many more bytes fit, and gives the buffer to write them to. */
  room(bytes: number): Buffer {
    if (this.at + bytes > this.buffer.length) {
      const larger = Buffer.allocUnsafe(Math.max(this.at + bytes, this.buffer.length * 2));
      this.buffer.copy(larger, 0, 0, this.at);
      this.buffer = larger;
    }
    return this.buffer;
  }

  byte(byte: number): void {
    this.room(1)[this.at++] = byte;
  }

  copy(bytes: Buffer, start: number, end: number): void {
    this.at = copyBytes(bytes, start, end, this.room(end - start), this.at);
  }

  text(text: string): void {
    const written = this.room(text.length < 1024 ? text.length * 3 : Buffer.byteLength(text)).write(text, this.at);
    this.at += written;
  }

  startLine(mask?: Buffer, length = mask?.length ?? 0): void {
    this.lineStart = this.at;
    this.byte(DOT);
    if (mask) this.copy(mask, 0, length);
  }

  endLine(): void {
    this.byte(LF);
    this.endLines(this.at - this.lineStart);
  }

  /** Follows a copy of whole lines. */
  endLines(longest: number): void {
    if (longest > this.longestLine) this.longestLine = longest;
    if (this.at >= this.memoryBytes) this.toFile();
  }

  /** Moves what is in memory to the file, and gives its path. */
  toFile(): string {
    this.file ??= scratchFile(this.context);
    appendFileSync(this.file, this.buffer.subarray(0, this.at));
    this.flushed += this.at;
    this.at = 0;
    return this.file;
  }

  finish(): Bytes {
    if (!this.file) return { size: this.at, buffer: this.buffer.subarray(0, this.at) };
    return { path: this.toFile(), size: this.flushed };
  }
}
