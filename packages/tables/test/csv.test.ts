import { expect, test } from 'vitest';
import { pageOf, read } from './kit.ts';

const csv = (bodies, settings) => read('a.csv', bodies, settings);
const CLEAN = [
  { sku: 'A 1', price: 2.5 },
  { sku: 'Bö', price: 4 },
];

test.each([
  ['bars', 'sku|price\nA 1|2.5\nBö|4'],
  ['bare carriage returns', 'sku,price\rA 1,2.5\rBö,4\r'],
  ['decimal commas', 'sku;price\nA 1;2,5\nBö;4\n'],
  ['quotes on everything', '"sku","price"\n"A 1","2.5"\n"Bö","4"\n'],
  ['spaces round quotes', 'sku, "price"\n "A 1" , "2.5"\nBö,4\n'],
  ['a space after each separator', 'sku, price\nA 1, 2.5\nBö, 4\n'],
  ['such spaces except before quotes', 'sku, price\nA 1,"2.5"\nBö, 4\n'],
  ['padded titles', 'Prices,\n,\nAutumn,\nsku,price\nA 1,2.5\nBö,4\n'],
  ['a title with another separator', 'Prices, autumn\nsku;price\nA 1;2,5\nBö;4\n'],
  ['a sep= line', 'sep=^\r\nsku^price\r\nA 1^2.5\r\nBö^4'],
  ['empty columns', ',sku,price,\n,A 1,2.5,\n,Bö,4,\n'],
  ['blank rows', '\n\nsku,price\n \nA 1,2.5\n,\nBö,4\n\n'],
])('reads a file with %s', async (_, body) => expect((await csv(body)).rows).toEqual(CLEAN));

test.each([
  [{ separator: '||' }, 'sku||price\nA 1||2.5\nBö||4'],
  [{ separator: '\\t' }, 'sku\tprice\nA 1\t2.5\nBö\t4'],
  [{ commentSymbol: '//' }, '// a "note\nsku,price\nA 1,2.5\n//,\nBö,4'],
  [{ skipLines: 2 }, 'From,"here\nto,there\nsku,price\nA 1,2.5\nBö,4'],
  [{ endAt: 'Sum' }, 'Summer\nsku,price\nA 1,2.5\nBö,4\nSum,6.5,"x'],
])('%j', async (settings, body) => expect((await csv(body, settings)).rows).toEqual(CLEAN));

test.each([
  ['text', ['007', '7']],
  ['text', ['+1', '1']],
  ['text', ['3E4', '1']],
  ['text', ['1.50', 'n/a']],
  ['text', ['TRUE', '1']],
  ['text', [' 1', '.5']],
])('%s stays as it is: %j', async (type, cells) => {
  const { rows, types } = await csv(`v\n${cells.join('\n')}`);
  expect([types.v, rows.map(({ v }) => v)]).toEqual([type, cells]);
});

test('plain numbers and booleans are typed, and an empty cell is null', async () => {
  const { texts } = await csv('n,f,b,s\n-12,2.5E3,True,""\n"",1e-2,false,\n');
  expect(texts).toEqual(['{"n":-12,"f":2500,"b":true,"s":""}', '{"n":null,"f":0.01,"b":false,"s":null}']);
});

test('unclear marks stay text, with a warning that says how to read them', async () => {
  const body = 'a;b\n1,500;1 234\n2,250;7\n';
  const { rows, warnings } = await csv(body);
  expect(rows[0]).toEqual({ a: '1,500', b: '1 234' });
  expect(warnings).toContain('"a", "b" stay text');
  const columns = { a: { type: 'integer', format: '1,234.5' }, b: { type: 'decimal', format: '1.234,5' } };
  expect((await csv(body, { columns })).rows[0]).toEqual({ a: 1500, b: 1234 });
});

test('rows are not taken for titles', async () => {
  expect((await csv('word\none\ntwo\na|b\nc|d\nthree\nfour\n')).rows).toHaveLength(6);
  expect((await csv(',name\n0,x\n1,y\n')).rows).toEqual([
    { column1: 0, name: 'x' },
    { column1: 1, name: 'y' },
  ]);
  await expect(csv('price\n3,5\n4,5\n')).rejects.toThrow('Line 2');
  await expect(csv('name\nLee, Jo\nKim, Al\n', { skipLines: 0 })).rejects.toThrow('Line 2');
});

test('dropped titles and blank rows are told once for all pages', async () => {
  const { warnings } = await csv(['My list\na,b\n1,2\n\n', 'My list\na,b\n\n3,4\n']);
  expect(warnings).toMatch(/^[^\n]*"My list"[^\n]*\nDropped 2 blank rows.$/);
});

test('a last row that is called a total but is none is kept, and pointed out', async () => {
  const { rows, warnings } = await csv('a,b\nx,1\nTotal,2\n');
  expect(rows).toHaveLength(2);
  expect(warnings).toMatch(/"Total".*endAt/);
});

test('a fault names its line, counting breaks inside cells', async () => {
  await expect(csv('a,b\n"x\ny",1\n2\n')).rejects.toThrow(/Line 4 .*allowIncompleteLines/);
  await expect(csv('a,b\n1,2,\n', { allowIncompleteLines: true })).rejects.toThrow('Line 2 of the CSV has 3 values');
  await expect(csv('a,b\n1,2\n3,"x\n4,5\n')).rejects.toThrow(/Line 3 .*never closed/);
  await expect(csv('a,b\n1,"x"y\n')).rejects.toThrow(/Line 2 .*after its closing quote/);
});

test('short and blank rows can be kept', async () => {
  const { rows } = await csv('a,b\n1\n\n-,2\n', {
    allowIncompleteLines: true,
    ignoreEmptyLines: false,
    nullValues: ['-'],
  });
  expect(rows).toEqual([
    { a: 1, b: null },
    { a: null, b: null },
    { a: null, b: 2 },
  ]);
});

test('pages are matched by their headers', async () => {
  const { rows } = await csv(['a,b,b\n1,2,3\n', 'b;c;a;b\n4;5;007;6\n']);
  expect(rows).toEqual([
    { a: '1', b: 2, b_2: 3, c: null },
    { a: '007', b: 4, b_2: 6, c: 5 },
  ]);
});

test('a header alone keeps its columns', async () => {
  expect((await csv('a,b\n')).types).toEqual({ a: 'text', b: 'text' });
  expect((await csv('Empty report\na,b\n')).types).toEqual({ a: 'text', b: 'text' });
});

test('without a header, columns are numbered', async () => {
  expect((await csv('1,5;2,5\n3,5;4,5', { format: 'csv_headless' })).rows[0]).toEqual({ column1: 1.5, column2: 2.5 });
});

test('the body of a page is its typed rows', async () => {
  const page = await pageOf('a.csv', 'n;v;b\n1,5;1.10;TRUE\n', { columns: { v: 'text' } });
  expect(await page.body()).toEqual([{ n: 1.5, v: '1.10', b: true }]);
});

test.each([
  ['sku,price\n,EUR\na,1\nb,2', /Line 2 .*"EUR".*nullValues/],
  ['Stock\nItem,,Money\nsku,size,price\na,S,1\nb,M,2', /Line 3 .*"sku".*`skipLines` to 2/],
])('units or a second line of names get a warning: %j', async (body, warning) => {
  expect((await csv(body)).warnings).toMatch(warning);
});

test.each(['sku,price\na,n/a\nb,1\nc,2', 'id,price\n1,free\n2,1\n3,2', 'sku,price\na,$5\nb,1\nc,2'])(
  'an odd first value gets none: %j',
  async (body) => expect((await csv(body)).warnings).toBe(''),
);

test('the end-of-file mark of DOS is no row', async () => {
  expect((await csv('sku,price\r\nA 1,2.5\r\nBö,4\r\n\x1a')).rows).toEqual(CLEAN);
});

test('settings find their column in any case', async () => {
  const { rows } = await csv('ZIP,At\n1,0', { columns: { zip: 'text' }, timeField: 'at' });
  expect(rows).toEqual([{ ZIP: '1', time: '1970-01-01T00:00:00.000Z' }]);
});

test("a spreadsheet's count of days is named as such", async () => {
  await expect(csv('day\n45352', { columns: { day: 'date' } })).rejects.toThrow('count of days');
});

test.each([';', '\t'])('commas in the names and values do not outweigh %j', async (separator) => {
  const body = 'Name, first;Amount, EUR\nMüller, Hans;19,47\nMeier, Eva;3,50'.replaceAll(';', separator);
  expect((await read('a.csv', body)).rows[0]).toEqual({ 'Name, first': 'Müller, Hans', 'Amount, EUR': 19.47 });
});
