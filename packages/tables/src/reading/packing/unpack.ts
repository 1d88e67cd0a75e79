import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type Bytes, codeOf, LIMITS, messageOf, PenstockError } from '@penstock/model';
import type { Context } from '../../context.ts';
import { sliceOf, stretchesOf } from '../../staging/window.ts';
import type { PageSettings } from '../content.ts';
import { checkSize, spool } from '../spool.ts';
import type { Archive } from './archive.ts';

/** Enough for a gzipped file in a tar.gz that was sent gzipped, and an end to one that holds itself. */
const MOST_LAYERS = 4;

/** By their first bytes, in hexadecimal. */
const OTHER_PACKINGS: [name: string, start: RegExp][] = [
  ['bzip2', /^425a683\d(314159265359|177245385090)/],
  ['xz', /^fd377a585a00/],
  ['Zstandard (zstd)', /^28b52ffd/],
  ['7z', /^377abcaf271c/],
  ['RAR', /^526172211a07/],
  ['LZ4', /^04224d18/],
  ['lzip', /^4c5a495001/],
  ['LZMA', /^5d0000/],
  ['Snappy', /^ff060000734e61507059/],
  ['Unix compress (.Z)', /^1f9d/],
  ['zip in several pieces', /^504b0708/],
];

export interface Unpacked {
  bytes: Bytes;
  /** The names of the entries on the way, the innermost first. */
  entryNames: string[];
  isWorkbook: boolean;
  /** `zipEntry` matches other files too. */
  hasSiblings: boolean;
}

async function gunzip(bytes: Bytes, most: number, context: Context): Promise<Bytes> {
  const unpacked = pipeline(Readable.from(stretchesOf(bytes)), createGunzip({ chunkSize: 256 * 1024 }), () => {
    // A failure also ends the loop that reads the stream.
  });
  try {
    return await spool(unpacked, context, most);
  } catch (error) {
    if (!codeOf(error)?.startsWith('Z_')) throw error;
    throw new PenstockError(`The gzip file is cut short or damaged (${messageOf(error)}).`, { cause: error });
  }
}

async function openArchive(bytes: Bytes, context: Context): Promise<Archive | undefined> {
  if (/^ustar(\0| {2}\0)/.test(sliceOf(bytes, 257, 265).toString('latin1')))
    return (await import('./tar.ts')).openTar(bytes, context);
  const start = sliceOf(bytes, 0, 10).toString('hex');
  if (/^504b(0304|0506)/.test(start)) return (await import('./zip.ts')).openZip(bytes, context);
  const [other] = OTHER_PACKINGS.find(([, pattern]) => pattern.test(start)) ?? [];
  if (other === undefined) return undefined;
  throw new PenstockError(
    `This is packed as ${other}, which Penstock cannot unpack. Unpack it first, or pack it as gzip, zip or tar.`,
  );
}

/** A workbook is a zip itself. */
function isWorkbook({ kind, entries }: Archive): boolean {
  const has = (pattern: RegExp) => kind === 'zip' && entries.some(({ name }) => pattern.test(name));
  if (has(/^xl\/workbook\.bin$/i) || (has(/^mimetype$/) && has(/^content\.xml$/))) {
    throw new PenstockError('This is an .xlsb or OpenDocument file. Save it as .xlsx or CSV.');
  }
  return has(/^xl\/workbook\.xml$/i) || (has(/^_rels\/\.rels$/i) && has(/^\[Content_Types\]\.xml$/i));
}

/** Undoes gzip, zip and tar, which are known by their first bytes. Gives the files one at a time, and at least one. */
export async function* unpack(packed: Bytes, settings: PageSettings, context: Context): AsyncGenerator<Unpacked> {
  const most = settings.maxResponseBytes ?? LIMITS.responseBytes;
  const sizeOf = (entries: { size: number }[]) => entries.reduce((sum, { size }) => sum + size, 0);
  let total = 0;

  async function* inside(file: Unpacked, layer: number): AsyncGenerator<Unpacked> {
    if (layer > MOST_LAYERS) throw new PenstockError(`The file is packed more than ${MOST_LAYERS} times over.`);
    if (sliceOf(file.bytes, 0, 2).toString('hex') === '1f8b')
      return yield* inside({ ...file, bytes: await gunzip(file.bytes, most, context) }, layer + 1);
    const archive = await openArchive(file.bytes, context);
    try {
      if (!archive || isWorkbook(archive)) {
        total += archive ? sizeOf(archive.entries) : file.bytes.size;
        checkSize(total, most);
        return yield { ...file, isWorkbook: archive !== undefined };
      }
      const { pickEntries } = await import('./archive.ts');
      const entries = pickEntries(archive, file.entryNames.length === 0 ? settings.zipEntry : undefined);
      checkSize(sizeOf(entries), most);
      const hasSiblings = file.hasSiblings || entries.length > 1;
      for (const { name, extract } of entries) {
        const entryNames = [name, ...file.entryNames];
        yield* inside({ bytes: await extract(), entryNames, isWorkbook: false, hasSiblings }, layer + 1);
      }
    } finally {
      archive?.close();
    }
  }

  yield* inside({ bytes: packed, entryNames: [], isWorkbook: false, hasSiblings: false }, 0);
}
