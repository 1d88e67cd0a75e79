import { parseJson } from '@penstock/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openPage } from '../src/index.ts';
import { fileOf, newContext, pageOf, read } from './kit.ts';

const json = (body, settings) => read('a.json', typeof body === 'string' ? body : JSON.stringify(body), settings);

test('any table survives each layout', async () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z "\\.]{1,4}$/), { minLength: 1, maxLength: 8 });
  const value = fc.oneof(fc.integer(), fc.string(), fc.constantFrom(null, true, { a: [1] }, [], ['x']));
  const tables = names.chain((header) =>
    fc.tuple(fc.constant(header), fc.array(fc.array(value, { minLength: header.length, maxLength: header.length }))),
  );
  const property = fc.asyncProperty(tables, fc.constantFrom(0, 1), async ([header, lists], indent) => {
    const rows = lists.map((list) => Object.fromEntries(header.map((name, at) => [name, list[at]])));
    const columns = Object.fromEntries(header.map((name, at) => [name, lists.map((list) => list[at])]));
    const keyed = Object.fromEntries(rows.map((row, at) => [`k"${at}`, row]));
    const rowsOf = async (body, settings) =>
      (await pageOf('a.json', JSON.stringify(body, null, indent), settings)).rows();
    expect(await rowsOf({ d: columns }, { rootPath: 'd', layout: 'columns' })).toEqual(rows);
    expect(await rowsOf([header, ...lists], { layout: 'header-first' })).toEqual(rows);
    expect(await rowsOf({ lists, header }, { rootPath: 'lists', columnsPath: 'header' })).toEqual(rows);
    expect(await rowsOf(keyed, { rootPath: '*', keyColumn: 'KEY_1' })).toEqual(
      rows.map((row, at) => ({ KEY_1: `k"${at}`, ...row })),
    );
  });
  await fc.assert(property, { seed: 11, numRuns: 150 });
});

test('long numbers keep their digits, and keys stay text', async () => {
  const { texts } = await json('{"7":{"n":[9007199254740993]}}', { rootPath: '*', layout: 'columns', keyColumn: 'id' });
  expect(texts).toEqual(['{"id":"7","n":9007199254740993}']);
});

test('each list of rows has its own header, with twins and gaps', async () => {
  const body = '[{"v":[["a","a",null,2024],[1,2,3,4]]},{"v":[[2024,"a"],[5,6]]}]';
  expect((await json(body, { rootPath: '*.v', layout: 'header-first' })).rows).toEqual([
    { a: 1, a_2: 2, column3: 3, 2024: 4 },
    { a: 6, a_2: null, column3: null, 2024: 5 },
  ]);
});

test('a header alone keeps its columns, and lines may be the lists', async () => {
  expect((await json('[["a"]]', { layout: 'header-first' })).types).toEqual({ a: 'text' });
  expect((await read('a.jsonl', '["a"]\n[{"b":1}]', { layout: 'header-first' })).rows).toEqual([{ a: { b: 1 } }]);
});

test('names may be objects, or lie under another key', async () => {
  const body = { rows: [[1]], fields: [{ name: 'a', id: 'b' }] };
  expect((await json(body, { rootPath: 'rows', columnsPath: 'fields' })).rows).toEqual([{ a: 1 }]);
  expect((await json(body, { rootPath: 'rows', columnsPath: 'fields.*.id' })).rows).toEqual([{ b: 1 }]);
  expect((await json({ rows: [] }, { rootPath: 'rows', columnsPath: 'fields' })).rows).toEqual([]);
});

test('a short row is an error, whose fix pads it', async () => {
  const body = '[["a","b"],[1]]';
  const { message, fixes } = await json(body, { layout: 'header-first' }).catch((error) => error);
  expect(message).toContain('Row 1 has 1 value');
  expect((await json(body, { layout: 'header-first', ...fixes[0].set })).rows).toEqual([{ a: 1, b: null }]);
});

test.each([
  ['{"a":[1],"b":[]}', { layout: 'columns' }, '"b" has 0'],
  ['{"a":[1],"b":2}', { layout: 'columns' }, '"b" to be a list'],
  ['[["a"],[1,2]]', { layout: 'header-first', allowIncompleteLines: true }, 'has 2 values'],
  ['[["a"],[]]', { layout: 'header-first' }, 'has 0 values'],
  ['[{"a":1}]', { layout: 'header-first' }, 'each row to be a list'],
  ['{"r":[[1]]}', { rootPath: 'r', columnsPath: 'c' }, /`columnsPath` "c".*"r"/],
  ['{"r":[[1]],"c":[{"id":"a"}]}', { rootPath: 'r', columnsPath: 'c' }, 'another key'],
  ['[{"a":1}]', { keyColumn: 'k' }, 'no * leads through an object'],
  ['[]', { layout: 'columns', columnsPath: 'c' }, 'Remove one'],
  ['a\n1', { format: 'csv', layout: 'columns' }, 'is for JSON'],
])('%s under %j is an error', (body, settings, message) => expect(json(body, settings)).rejects.toThrow(message));

test('keyColumn takes the nearest key, also in XML', async () => {
  const body = { eu: { red: [{ s: [{ n: 1 }, { n: 2 }] }] } };
  expect((await json(body, { rootPath: '*.*.*.s', keyColumn: 'k' })).texts).toEqual([
    '{"k":"red","n":1}',
    '{"k":"red","n":2}',
  ]);
  expect((await read('a.xml', '<r><EUR><n>1</n></EUR></r>', { rootPath: 'r.*', keyColumn: 'k' })).rows).toEqual([
    { k: 'EUR', n: 1 },
  ]);
});

test('lists stream from a large file, with the names at its end and JSONP round it', async () => {
  const rows = `[1,"${'x'.repeat(100)}"],`.repeat(90_000);
  const bytes = fileOf(`cb({"rows":[${rows}[2,"y"]],"names":["n","t"]});`);
  const page = await openPage({ bytes, name: 'a.js' }, { rootPath: 'rows', columnsPath: 'names' }, newContext());
  expect([await page.rowCount(), await page.lastRow()]).toEqual([90_001, { n: 2, t: 'y' }]);
});

test.each([
  `)]}'\n{"a":"f(x);"}`,
  `)]}',\n{"a":"f(x);"}`,
  'for (;;);{"a":"f(x);"}',
  'jQuery1.cb ( {"a":"f(x);"} ) ;\n',
  `/**/ typeof cb === 'function' && cb({"a":"f(x);"});`,
])('%j is JSON', async (body) => {
  const page = await pageOf('x', body, { contentType: 'text/javascript' });
  expect([page.format, await page.body()]).toEqual(['json', parseJson('{"a":"f(x);"}')]);
  expect((await read('x', body, { format: 'text' })).rows).toEqual([{ text: body }]);
});

test('XML with inline tags keeps its words in order', async () => {
  const body = '<r><o><t><i>Use</i> <b c="1">t<u>w</u>o</b> eggs<br/>now</t><by>\n <n>Al</n>\n</by></o></r>';
  const [{ t, by }] = (await read('a.xml', body, { rootPath: 'r.o' })).rows;
  expect([t['#text'], t.b['@c'], by]).toEqual(['Use two eggs\nnow', '1', { n: 'Al' }]);
});

test('a key whose value is null keeps its row', async () => {
  const { rows } = await json('{"a":null,"b":{"n":1},"c":null}', { rootPath: '*', keyColumn: 'k' });
  expect(rows).toEqual([
    { k: 'a', n: null },
    { k: 'b', n: 1 },
    { k: 'c', n: null },
  ]);
});
