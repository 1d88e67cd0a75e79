import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Bytes, formatBytes, formatCount, messageOf, PenstockError } from '@penstock/model';
import { Fault } from '../failure.ts';

export const IN_MEMORY_BYTES = 8 * 1024 * 1024;

export const tooLarge = (limit: number): Fault =>
  new Fault(
    `failed: the reply is larger than maxResponseBytes, ${formatCount(limit)} (${formatBytes(limit)}). Raise that, or ask for less`,
    {
      mayHaveActed: true,
      code: 'too-large',
      field: 'maxResponseBytes',
    },
  );

export function discardBytes(bytes: Bytes): void {
  if ('path' in bytes) rmSync(bytes.path, { force: true });
}

/** Gathers a body in memory, and in a file once it is large. Writes block, which is all the back-pressure needed. */
export class Spool {
  size = 0;
  #chunks: Buffer[] = [];
  #file: { path: string; descriptor: number } | undefined;

  constructor(readonly dir: string) {}

  write(chunk: Buffer): void {
    this.size += chunk.length;
    this.#chunks.push(chunk);
    if (this.size <= IN_MEMORY_BYTES) return;
    try {
      this.#file ??= this.#create();
      for (const held of this.#chunks.splice(0)) writeFileSync(this.#file.descriptor, held);
    } catch (cause) {
      const message = `The reply could not be written to ${this.dir} (${messageOf(cause)}). Make room there, then resume.`;
      throw new PenstockError(message, { cause });
    }
  }

  finish(): Bytes {
    const file = this.#file;
    this.#file = undefined;
    if (!file) return { size: this.size, buffer: Buffer.concat(this.#chunks) };
    closeSync(file.descriptor);
    return { size: this.size, path: file.path };
  }

  discard(): void {
    this.#chunks = [];
    discardBytes(this.finish());
  }

  #create(): { path: string; descriptor: number } {
    mkdirSync(this.dir, { recursive: true });
    const file = path.join(this.dir, `${randomUUID()}.reply`);
    return { path: file, descriptor: openSync(file, 'wx') };
  }
}
