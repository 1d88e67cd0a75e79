import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { expect, test } from 'vitest';
import { query } from '../src/database/database.ts';
import { literal } from '../src/database/sql-text.ts';
import { decodeStart } from '../src/reading/charset.ts';
import { freshPath, pageOf, read } from './kit.ts';
import { zipOf } from './zip.ts';

function tarOf(files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) {
    if (content.type) tar.entry({ name, ...content });
    else tar.entry({ name }, content);
  }
  tar.finalize();
  return buffer(tar);
}

const LONG = `${'é'.repeat(120)}/c.csv`;
const FILES = {
  'b.csv': 'zip,id\n00501,3',
  'notes.txt': 'hi',
  [LONG]: 'id,src\n4,x',
  'a.csv': 'id,zip\n1,12345\n2,',
  'a0.csv': '',
};

test.each([
  [
    'zip',
    async () => zipOf({ 'a.csv': FILES['a.csv'], 'a0.csv': '', 'b.csv': FILES['b.csv'], 'c.csv': FILES[LONG] }),
    'c.csv',
  ],
  ['tar', () => tarOf(FILES), LONG],
  ['tar.gz', async () => gzipSync(await tarOf(FILES)), LONG],
])('a glob reads the files of a %s as one table, in order of name', async (_, packed, last) => {
  const { texts } = await read('x', await packed(), { zipEntry: '*.csv', sourceColumn: 'src' });
  expect(texts).toEqual([
    '{"id":1,"zip":"12345","src":null,"src_2":"a.csv"}',
    '{"id":2,"zip":null,"src":null,"src_2":"a.csv"}',
    '{"id":3,"zip":"00501","src":null,"src_2":"b.csv"}',
    `{"id":4,"zip":null,"src":"x","src_2":"${last}"}`,
  ]);
});

test('each file is read by itself, and a limit stops before the rest', async () => {
  const zip = zipOf({ 'a.json': '{"d":[{"n":1},{"m":2}]}', 'b.json.gz': gzipSync('{"d":{"n":3}}'), 'c.json': '{' });
  const settings = { zipEntry: '*', rootPath: 'd' };
  await expect(read('x', zip, settings)).rejects.toThrow('In "c.json": Broken JSON');
  expect((await read('x', zip, { ...settings, take: 3 })).rows).toHaveLength(3);
  const page = await pageOf('x', zip, { ...settings, zipEntry: '[ab]*' });
  expect(await page.rows()).toEqual([{ n: 1 }, { m: 2 }, { n: 3 }]);
});

test('a file of exactly the name wins, and a name in two folders is asked about', async () => {
  const zip = zipOf({ 'a[1].csv': 'n\n1', 'a1.csv': 'n\n2', 'x/b (1).csv': 'n\n3', 'y/b (1).csv': 'n\n4' });
  expect((await read('x', zip, { zipEntry: 'a[1].csv' })).rows).toEqual([{ n: 1 }]);
  const { fixes } = await read('x', zip, { zipEntry: 'b (1).csv' }).catch((error) => error);
  expect((await read('x', zip, fixes[0].set)).rows).toEqual([{ n: 3 }, { n: 4 }]);
});

test('several files need zipEntry, which the error offers', async () => {
  const { message, fixes } = await read('x', await tarOf(FILES)).catch((error) => error);
  expect(message).toContain('The tar holds');
  expect(fixes.map(({ set }) => set.zipEntry)).toEqual(['*.csv', 'notes.txt']);
});

test('in a tar, folders and symbolic links are no files, and a hard link is', async () => {
  const files = {
    './d/': { type: 'directory' },
    './d/a.csv': 'n\n1',
    's.csv': { type: 'symlink', linkname: '/x.csv' },
  };
  expect((await read('x', await tarOf(files))).rows).toEqual([{ n: 1 }]);
  const linked = await tarOf({ ...files, 'h.csv': { type: 'link', linkname: './d/a.csv' } });
  expect((await read('x', linked, { zipEntry: '*.csv' })).rows).toHaveLength(2);
});

test('a tar that is cut is an error, even between two files', async () => {
  const tar = await tarOf({ 'a.csv': 'n\n1', 'b.csv': 'n\n2' });
  for (const size of [514, 1024, 1100])
    await expect(read('x', tar.subarray(0, size), { zipEntry: '*' })).rejects.toThrow('cut short');
});

test('maxResponseBytes counts all the files', async () => {
  const part = gzipSync('1\n'.repeat(3000));
  const zip = zipOf({ 'a.csv.gz': part, 'b.csv.gz': part });
  await expect(read('x', zip, { zipEntry: '*', maxResponseBytes: 9000 })).rejects.toThrow('maxResponseBytes');
});

test.each([
  ['bzip2', '425a6839314159265359'],
  ['xz', 'fd377a585a000004'],
  ['zstd', '28b52ffd0458'],
  ['7z', '377abcaf271c0004'],
  ['RAR', '526172211a070100'],
])('%s is refused by name', (name, hex) => expect(read('a.csv', Buffer.from(hex, 'hex'))).rejects.toThrow(name));

test('a sound zip is not called damaged', async () => {
  expect((await read('x', zipOf({ '/srv/../a.csv': 'n\n1' }))).rows).toEqual([{ n: 1 }]);
  const zip = zipOf({ 'a.csv': 'n\n1' });
  zip[zip.indexOf('PK\x01\x02') + 10] = 9;
  await expect(read('x', zip)).rejects.toThrow(/^"a.csv" in the zip is compressed with Deflate64/);
});

test('nor is a Parquet file that is complete', async () => {
  const file = freshPath();
  await query(`COPY (SELECT 1 AS n) TO ${literal(file)} (FORMAT parquet, COMPRESSION uncompressed)`);
  const body = readFileSync(file);
  // In the footer, the column's path is followed by the number of its codec.
  const withLzo = Buffer.from(body);
  withLzo[body.lastIndexOf('\x18\x01n\x15\x00') + 4] = 6;
  await expect(read('x.parquet', withLzo)).rejects.toThrow('compressed with LZO');
  const unknown = Buffer.from(body).fill(0, body.length - 8 - body.readUInt32LE(body.length - 8), body.length - 8);
  await expect(read('x.parquet', unknown)).rejects.toThrow('is complete, but');
  await expect(read('x.parquet', 'PARE....PARE')).rejects.toThrow('encrypted');
});

test.each([
  [Buffer.from('<r><p>\x80</p></r>', 'latin1'), 'text/xml; charset=koi8-r', 'windows-1252'],
  [Buffer.from('<?xml version="1.0" encoding="ISO-8859-15"?><r><p>\xa4</p></r>', 'latin1'), 'text/xml', undefined],
  [Buffer.from('<r><p>€</p></r>'), 'text/xml; charset=us-ascii', undefined],
  [Buffer.from('\ufeff<r><p>€</p></r>', 'utf16le'), 'text/xml; charset=utf-8', undefined],
])('a reply is shown in the encoding that its rows are read in: %#', async (body, contentType, encoding) => {
  expect((await read('x', body, { contentType, encoding })).rows).toEqual([{ p: '€' }]);
  expect(await decodeStart(body, contentType, encoding)).toMatch(/^<.*<p>€<\/p>/);
});
