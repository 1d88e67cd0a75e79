import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { codeOf, messageOf, PenstockError } from '@penstock/model';
import { unlessMissing } from '@penstock/workspace';
import type { FileWrite } from './stores/store.ts';

export const GZIP_ENDING = /\.gz$/i;
const MAGIC = Buffer.from([0x1f, 0x8b]);

export const gzipFile = (from: string, to: string, signal: AbortSignal | undefined): Promise<void> =>
  pipeline(createReadStream(from), createGzip(), createWriteStream(to), { signal });

async function gunzipFile(from: string, to: string, signal: AbortSignal): Promise<void> {
  try {
    await pipeline(createReadStream(from), createGunzip(), createWriteStream(to), { signal });
  } catch (cause) {
    if (!codeOf(cause)?.startsWith('Z_')) throw cause;
    throw new PenstockError(
      `Rows cannot be added to "${path.basename(from)}": its gzip is damaged (${messageOf(cause)}). The file is as it was. Move it away, or choose another \`path\`.`,
      { field: 'path', cause },
    );
  }
}

/** The same write, to a file that is packed with gzip. One that rows are added to stays plain if it is. */
export function gzipped(
  write: FileWrite,
  { scratchDir, signal }: { scratchDir: string; signal: AbortSignal },
): FileWrite {
  const fill: FileWrite['fill'] = async ({ existing, draft }) => {
    const start = write.keepsRows ? await unlessMissing(buffer(createReadStream(existing, { end: 1 }))) : undefined;
    if (start?.length && !start.equals(MAGIC)) return write.fill({ existing, draft });
    const dir = await mkdtemp(path.join(scratchDir, 'gzip-'));
    const plain = { existing: path.join(dir, path.basename(existing)), draft: path.join(dir, '#draft') };
    try {
      if (start?.length) await gunzipFile(existing, plain.existing, signal);
      await write.fill(plain);
      await gzipFile(plain.draft, draft, signal);
    } finally {
      await rm(dir, { recursive: true, force: true });
    }
  };
  return { ...write, mediaType: 'application/gzip', fill };
}
