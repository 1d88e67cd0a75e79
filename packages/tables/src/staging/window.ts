import { closeSync, openSync, readSync } from 'node:fs';
import { type Bytes, formatBytes, LIMITS, PenstockError } from '@penstock/model';

/** Up to this size a file is read into memory whole. */
export const IN_MEMORY_BYTES = 8 * 1024 * 1024;
const STRETCH = 1024 * 1024;

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

function readInto(target: Buffer, file: string, position: number): void {
  const descriptor = openSync(file, 'r');
  try {
    for (let filled = 0; filled < target.length; ) {
      const count = readSync(descriptor, target, filled, target.length - filled, position + filled);
      if (count === 0) throw new PenstockError(`The file ${file} became shorter while it was being read.`);
      filled += count;
    }
  } finally {
    closeSync(descriptor);
  }
}

export function sliceOf(source: Bytes, start = 0, end = source.size): Buffer {
  if ('buffer' in source) return asBuffer(source.buffer).subarray(start, end);
  const slice = Buffer.allocUnsafe(Math.max(0, Math.min(end, source.size) - start));
  readInto(slice, source.path, start);
  return slice;
}

export function* stretchesOf(source: Bytes, start = 0, size = STRETCH): Generator<Buffer> {
  for (let at = start; at < source.size; at += size) yield sliceOf(source, at, at + size);
}

/** The stretch of the source that a parser is at. A parser that runs off its end moves it on, and starts that row again. */
export class Window {
  bytes: Buffer;
  /** Where in the source `bytes` starts. */
  base = 0;
  private storage = Buffer.alloc(0);

  constructor(readonly source: Bytes) {
    this.bytes = 'buffer' in source ? asBuffer(source.buffer) : this.storage;
  }

  get isLast(): boolean {
    return this.base + this.bytes.length >= this.source.size;
  }

  /** Drops the bytes before `keepFrom`, which becomes place 0, and reads on. */
  advance(keepFrom: number): void {
    if ('buffer' in this.source) return;
    const kept = this.bytes.length - keepFrom;
    if (kept > LIMITS.wholeDocumentBytes) {
      throw new PenstockError(
        `One row is larger than the limit of ${formatBytes(LIMITS.wholeDocumentBytes)}. ` +
          'In JSON, set `rootPath` to where the rows are; in CSV, look for a quote that is never closed.',
        { code: 'rows-not-found', field: 'rootPath' },
      );
    }
    this.base += keepFrom;
    const size = Math.min(
      this.source.size - this.base,
      kept + Math.max(STRETCH, kept),
      LIMITS.wholeDocumentBytes + STRETCH,
    );
    if (size > this.storage.length) this.storage = Buffer.allocUnsafe(size);
    this.bytes = this.storage.subarray(0, size);
    readInto(this.bytes, this.source.path, this.base);
  }
}
