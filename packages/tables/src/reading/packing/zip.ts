import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { type Bytes, messageOf, PenstockError } from '@penstock/model';
import yauzl, { type Entry as ZipEntry, type ZipFile } from 'yauzl';
import type { Context } from '../../context.ts';
import { asBuffer } from '../../staging/window.ts';
import { spool } from '../spool.ts';
import { type Archive, isData } from './archive.ts';

const [STORED, DEFLATED] = [0, 8];
const METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
  98: 'PPMd',
};

function openFile(bytes: Bytes): Promise<ZipFile> {
  return new Promise((resolve, reject) => {
    // The library would refuse names such as /data.csv, which do no harm where nothing is written under them.
    const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
    const done = (error: Error | null, zip: ZipFile) => (error ? reject(error) : resolve(zip));
    if ('path' in bytes) yauzl.open(bytes.path, options, done);
    else yauzl.fromBuffer(asBuffer(bytes.buffer), options, done);
  });
}

function listEntries(zip: ZipFile): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  return new Promise((resolve, reject) => {
    zip.on('error', reject).on('end', () => resolve(entries));
    zip.on('entry', (entry: ZipEntry) => {
      entries.push(entry);
      zip.readEntry();
    });
    zip.readEntry();
  });
}

const nameOf = ({ generalPurposeBitFlag, fileNameRaw, extraFields }: ZipEntry): string =>
  yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false).replace(/^\.?\//, '');

/** The library checks an entry's size, but not its checksum. */
async function* checkedChunks(zip: ZipFile, entry: ZipEntry): AsyncGenerator<Buffer> {
  const { compressionMethod: method } = entry;
  if (entry.isEncrypted())
    throw new PenstockError(`"${nameOf(entry)}" in the zip needs a password, which Penstock cannot give.`);
  if (method !== STORED && method !== DEFLATED) {
    throw new PenstockError(
      `"${nameOf(entry)}" in the zip is compressed with ${METHODS[method] ?? `method ${method}`}, which Penstock cannot unpack. Zip it again with Deflate, the usual method.`,
    );
  }
  const open = promisify<ZipEntry, AsyncIterable<Buffer>>(zip.openReadStream.bind(zip));
  let checksum = 0;
  for await (const chunk of await open(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error(`the checksum of "${nameOf(entry)}" is wrong`);
}

export async function openZip(bytes: Bytes, context: Context): Promise<Archive> {
  const explain = (error: unknown): never => {
    context.signal?.throwIfAborted();
    if (error instanceof PenstockError || (error instanceof Error && 'syscall' in error)) throw error;
    const reason = messageOf(error);
    const fault = /not supported/.test(reason) ? 'is of a kind that Penstock cannot read' : 'is cut short or damaged';
    throw new PenstockError(`The zip or xlsx file ${fault} (${reason}).`, { cause: error });
  };
  const zip = await openFile(bytes).catch(explain);
  const listed = await listEntries(zip).catch((error) => {
    zip.close();
    return explain(error);
  });
  const entries = listed.map((entry) => ({
    name: nameOf(entry),
    size: entry.uncompressedSize,
    extract: () => spool(checkedChunks(zip, entry), context).catch(explain),
  }));
  return { kind: 'zip', entries: entries.filter(({ name }) => isData(name)), close: () => zip.close() };
}
