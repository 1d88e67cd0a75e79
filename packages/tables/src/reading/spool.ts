import { appendFile } from 'node:fs/promises';
import { type Bytes, formatBytes, PenstockError } from '@penstock/model';
import { type Context, scratchFile } from '../context.ts';
import { IN_MEMORY_BYTES, sliceOf } from '../staging/window.ts';

export function checkSize(size: number, most: number): void {
  if (size <= most) return;
  throw new PenstockError(
    `Unpacked, this is larger than the limit of ${formatBytes(most)}. Raise \`maxResponseBytes\` to read it.`,
    {
      code: 'too-large',
      field: 'maxResponseBytes',
    },
  );
}

/** The bytes from `start` to `end`, as bytes of their own. */
export async function spoolRange(bytes: Bytes, start: number, end: number, context: Context): Promise<Bytes> {
  if ('buffer' in bytes) return { buffer: sliceOf(bytes, start, end), size: end - start };
  function* stretches(): Generator<Buffer> {
    for (let at = start; at < end; at += IN_MEMORY_BYTES) yield sliceOf(bytes, at, Math.min(end, at + IN_MEMORY_BYTES));
  }
  return spool(stretches(), context);
}

/** Gathers chunks in memory while they are few, and otherwise in a scratch file. */
export async function spool(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  context: Context,
  most = Number.POSITIVE_INFINITY,
): Promise<Bytes> {
  let held: Buffer[] = [];
  let [size, written] = [0, 0];
  let path: string | undefined;
  for await (const chunk of chunks) {
    context.signal?.throwIfAborted();
    size += chunk.length;
    checkSize(size, most);
    held.push(chunk);
    if (size - written <= IN_MEMORY_BYTES) continue;
    path ??= scratchFile(context);
    await appendFile(path, Buffer.concat(held));
    [held, written] = [[], size];
  }
  if (!path) return { size, buffer: Buffer.concat(held) };
  await appendFile(path, Buffer.concat(held));
  return { size, path };
}
