import { posix } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { type Bytes, messageOf, PenstockError } from '@penstock/model';
import { extract } from 'tar-stream';
import type { Context } from '../../context.ts';
import { stretchesOf } from '../../staging/window.ts';
import { spoolRange } from '../spool.ts';
import { type Archive, type Entry, isData } from './archive.ts';

const BLOCK = 512;

const tidy = (name: string): string => posix.normalize(name).replace(/^\//, '');

/** Lists a tar once, noting where each file lies, so that they can be read in any order. */
export async function openTar(bytes: Bytes, context: Context): Promise<Archive> {
  // Of a name that was added twice, the later counts.
  const entries = new Map<string, Entry>();
  const lister = extract();
  let end = 0;
  Readable.from(stretchesOf(bytes))
    .on('error', (error) => lister.destroy(error))
    .pipe(lister as unknown as Writable);
  try {
    for await (const content of lister) {
      context.signal?.throwIfAborted();
      content.resume();
      const { name, type, size, linkname, pax } = content.header;
      const start = content.offset + BLOCK;
      end = start + Math.ceil(size / BLOCK) * BLOCK;
      const entry = { name: tidy(name), size, extract: () => spoolRange(bytes, start, start + size, context) };
      const linked = type === 'link' && entries.get(tidy(linkname));
      if (!type || Object.keys(pax ?? {}).some((key) => key.startsWith('GNU.sparse'))) {
        const message = `"${entry.name}" in the tar is sparse, or of another kind that Penstock cannot read. Pack it as a plain file.`;
        entries.set(entry.name, { ...entry, extract: () => Promise.reject(new PenstockError(message)) });
      } else if (linked) entries.set(entry.name, { ...linked, name: entry.name });
      else if (type === 'file' || type === 'contiguous-file') entries.set(entry.name, entry);
    }
    // A tar that is cut between two files would otherwise pass for a whole one.
    if (bytes.size < end + BLOCK) throw new Error('its end mark is missing');
  } catch (error) {
    context.signal?.throwIfAborted();
    throw new PenstockError(`The tar file is cut short or damaged (${messageOf(error)}).`, { cause: error });
  }
  return { kind: 'tar', entries: [...entries.values()].filter(({ name }) => isData(name)), close: () => undefined };
}
