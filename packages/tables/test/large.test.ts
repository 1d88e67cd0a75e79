import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openPage, TableBuilder } from '../src/index.ts';
import { sharedProbe } from '../src/typing/shared-probe.ts';
import { fileOf, freshPath, newContext, read, textsOf, typesOf } from './kit.ts';

/** Past the size up to which a file is read in memory. */
const LARGE = 9 * 1024 * 1024;
const repeated = (text) => text.repeat(Math.ceil(LARGE / Buffer.byteLength(text)));
const filler = 'é'.repeat(150);

async function readFile(name, body, settings = {}, context = newContext()) {
  const page = await openPage({ bytes: fileOf(body), name }, settings, context);
  const builder = new TableBuilder(freshPath(), settings, context);
  await builder.addPage(page);
  const table = await builder.finish();
  return { page, table, types: typesOf(table), texts: await textsOf(table) };
}

async function expectSameAsInMemory(name, body, settings) {
  const [streamed, whole] = [await readFile(name, body, settings), await read(name, body, settings)];
  expect([streamed.types, streamed.texts.length]).toEqual([whole.types, whole.texts.length]);
  expect(streamed.texts.find((text, index) => text !== whole.texts[index])).toBeUndefined();
  return streamed;
}

const rows = repeated(`1,2.5,"a ""b"",\r\nc",${filler},\n`);

test.each([
  ['nothing new', '3,"","",#x\\,\n'],
  ['new types', '007,0.125, x ,5" y,true'],
  ['another line end', '1,2,3,4,5\r\n'],
  ['padded quotes', '1,2,  "x",y,\n'],
  ['a blank row', ',,,,\n'],
])('a large CSV that ends in %s reads as a small one does', (_, end) =>
  expectSameAsInMemory('a.csv', `a,b,c,d,e\n${rows}${end}`),
);

test('so does one with settings', async () => {
  const body = `a;b;c\r\n${repeated(`1,5;NA;${filler}\r\n`)}`;
  const { texts } = await expectSameAsInMemory('a.csv', body, { nullValues: ['NA'], columns: { b: 'date' } });
  expect(texts[0]).toBe(`{"a":1.5,"b":null,"c":"${filler}"}`);
  await expectSameAsInMemory('a.csv', `${body}Total\r\n`, { endAt: 'Total', format: 'csv_headless' });
});

test('a late fault in a large CSV is named', async () => {
  const body = `a,b\n${repeated(`1,${filler}\n`)}`;
  await expect(readFile('a.csv', `${body}1,2,\n`)).rejects.toThrow(`Line ${body.split('\n').length} `);
  await expect(readFile('a.csv', Buffer.concat([Buffer.from(body), Buffer.from([0xe9])]))).rejects.toThrow('encoding');
});

test('large files are unpacked and decoded in stretches', async () => {
  const body = `a,b\n${repeated(`1,😀${filler}\n`)}`;
  const { texts } = await readFile('a.csv.gz', gzipSync(Buffer.from(`\uFEFF${body}`, 'utf16le')));
  expect([texts.length, new Set(texts).size]).toEqual([body.split('\n').length - 2, 1]);
});

test('large JSON reads as small JSON does, wherever the stretches end', async () => {
  const values = fc.sample(fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }), { seed: 3, numRuns: 200 });
  const lines = repeated(values.map((v, n) => `${JSON.stringify({ n, v, [n % 3]: filler })}\n`).join('')).trim();
  await expectSameAsInMemory('a.jsonl', lines);
  const document = `{"also":[${lines.replaceAll('\n', ',')}],"d":[${lines.replaceAll('\n', ' ,\n')}],"next":"x"}`;
  const { page } = await expectSameAsInMemory('a.json', document, { rootPath: 'd' });
  expect(await page.envelope()).toMatchObject({ d: [{ n: 0 }, { n: 199 }], next: 'x' });
  expect(await page.lastRow()).toMatchObject({ n: 199 });
});

test('large XML too', () =>
  expectSameAsInMemory('a.xml', `<r>${repeated(`<i n="1"><t>${filler}</t></i>\n`)}<i><t/><t/></i></r>`, {
    rootPath: 'r.i',
  }));

test('one cell may be very long', async () => {
  const long = 'x'.repeat(LARGE);
  for (const [name, body] of [
    ['a.csv', `s,n\n${long},1\n`],
    ['a.json', `{"s":"${long}","n":1}`],
  ]) {
    expect((await readFile(name, body)).texts[0] === `{"s":"${long}","n":1}`).toBe(true);
  }
});

test('a table may be very wide', async () => {
  const row = JSON.stringify(
    Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`k${n}`, n % 2 ? n + 0.5 : 'x'])),
  );
  expect((await read('a.json', row)).texts).toEqual([row]);
});

test('an abort stops the reading', async () => {
  const stop = new AbortController();
  const context = newContext({ signal: stop.signal });
  const page = await openPage({ bytes: fileOf(`a,b,c,d,e\n${rows}`), name: 'a.csv' }, {}, context);
  const adding = new TableBuilder(freshPath(), {}, context).addPage(page);
  stop.abort(new Error('stopped'));
  await expect(adding).rejects.toThrow('stopped');
});

test('rows may each have a key of their own', async () => {
  const rows = Array.from({ length: 600 }, (_, n) => ({ [`k${n}`]: n }));
  const result = await read('a.json', JSON.stringify(rows));
  expect(result.rows.map((row) => Object.fromEntries(Object.entries(row).filter(([, n]) => n !== null)))).toEqual(rows);
});

test('columns share their scans, but not their failures', async () => {
  const scans = [];
  const probe = sharedProbe(async (aggregates) => {
    scans.push(aggregates);
    if (aggregates.includes('bad')) throw new Error('bad');
    return aggregates.map((text) => text.toUpperCase());
  });
  expect(await Promise.all([probe(['a', 'b']), probe(['c'])])).toEqual([['A', 'B'], ['C']]);
  expect(scans).toHaveLength(1);
  expect(await Promise.allSettled([probe(['bad']), probe(['d'])])).toMatchObject([
    { status: 'rejected' },
    { value: ['D'] },
  ]);
});

test('codes such as 3.1 and 3.10 show no decimal point in a large file either', async () => {
  const body = `v;p;code;t\n${repeated(`2.500;19,47;3.1;${filler}\n`)}980;3,5;3.10;x\n`;
  const { texts } = await readFile('a.csv', body);
  expect(JSON.parse(texts[0])).toMatchObject({ v: 2500, p: 19.47, code: '3.1' });
});
