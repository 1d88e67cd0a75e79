import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from './kit.ts';

const html = (body, settings) => read('x', body, { format: 'html', ...settings });
const rowsOf = async (rows, settings) => (await html(`<table>${rows}</table>`, settings)).rows;

test('cells are what a browser shows, typed as in CSV', async () => {
  const rows = `<caption>Stock</caption><tr><th>zip<th>name<th>price<th>n
    <tr><td>00501<td> <a href=x>R&amp;D</a>\n Z&uuml;rich<br>Nord<script>1</script><td>1.234,5<td><i hidden>9</i>2.500
    <tr><td>12345<td>&nbsp;<td>3<td><span style="display: none">0</span>7`;
  expect(await rowsOf(rows)).toEqual([
    { zip: '00501', name: 'R&D Zürich\nNord', price: 1234.5, n: 2500 },
    { zip: '12345', name: null, price: 3, n: 7 },
  ]);
});

test('a cell gives its value to the rows that it spans, and to its first column', async () => {
  const rows = '<tr><th>a<th>b<th>c<tr><td rowspan=2>N<td>1<td rowspan=0>z<tr><td>2<tr><td colspan=2>S';
  expect(await rowsOf(rows)).toEqual([
    { a: 'N', b: 1, c: 'z' },
    { a: 'N', b: 2, c: 'z' },
    { a: 'S', b: null, c: 'z' },
  ]);
});

test('a header of two rows gives one name to each column, under a title', async () => {
  const head = '<tr><th colspan=3>Report<tr><th rowspan=2>shop<th colspan=2>Sales<tr><th>Q1<th>Q2';
  for (const rows of [`<thead>${head}</thead><tr><th>A<td>1<td>2`, `${head}<tr><td>A<td>1<td>2`]) {
    const { rows: found, warnings } = await html(`<table>${rows}</table>`);
    expect(found).toEqual([{ shop: 'A', 'Sales Q1': 1, 'Sales Q2': 2 }]);
    expect(warnings).toMatch(/^[^\n]*"Report"[^\n]*$/);
  }
});

test('totals are dropped, wherever the foot is written, and a table in a cell is its text', async () => {
  const rows =
    '<thead><tr><th>a<th>n<tfoot><tr><td>Total<td>11<tbody><tr><td><table><tr><td>x<td>y</table><td>5<tr><td>z<td>6';
  expect(await rowsOf(rows)).toEqual([
    { a: 'x y', n: 5 },
    { a: 'z', n: 6 },
  ]);
});

const TWO =
  '<title>Shop</title><table><tr><th>a<tr><td>1</table><div class=x><table id=b><tr><th>b<tr><td>2</table></div>';

test.each(['#b', 'div.x', '#b tbody', 'table:has(th:contains(b))'])(
  'the selector %s finds its table',
  async (selector) => {
    expect((await read('x', TWO, { selector, contentType: 'text/html' })).rows).toEqual([{ b: 2 }]);
  },
);

test('a missing table is an error that offers the others', async () => {
  const { message, fixes } = await html(TWO, { selector: '#c' }).catch((error) => error);
  expect([message, fixes[0].set]).toEqual([expect.stringContaining('2 tables'), { selector: '#b' }]);
  await expect(html('<title>Sign in</title><p>')).rejects.toThrow('"Sign in" has no table');
  await expect(html(TWO, { selector: 'a[' })).rejects.toThrow('no CSS selector');
  await expect(html('<div>'.repeat(3000))).rejects.toThrow('nested deeper');
});

test("a saved page is read by its name and its own charset, but a server's page only when asked", async () => {
  const body = Buffer.from('<html><meta charset="windows-1252"><table><tr><th>p<tr><td>\x80</table>', 'latin1');
  expect((await read('a.html', body)).rows).toEqual([{ p: '€' }]);
  await expect(read('http://a.test/a.html', body, { contentType: 'text/html' })).rejects.toMatchObject({
    fixes: [{ set: { format: 'html' } }],
  });
});

test('any words survive, with or without end tags', async () => {
  const word = fc.stringMatching(/^x[a-z<>&"';é]{0,6}$/);
  const property = fc.asyncProperty(
    fc.array(fc.tuple(word, word), { minLength: 1 }),
    fc.boolean(),
    async (pairs, closes) => {
      const cell = (text) =>
        `<td>\n ${text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)}${closes ? '</td>' : ''}`;
      const rows = [['a', 'b'], ...pairs].map((pair) => `<tr>${pair.map(cell).join('')}${closes ? '</tr>' : ''}`);
      expect(await rowsOf(rows.join(''))).toEqual(pairs.map(([a, b]) => ({ a, b })));
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 25 });
});

test.each([
  ['567<sup><a href="#n">1</a></sup>', '567¹'],
  ['<sup>2</sup><b>567</b>', '²567'],
  ['10<sup>-3</sup>', '10⁻³'],
  ['101<sub>2</sub>', '101₂'],
  ['567<sup>[1]</sup>', '567[1]'],
  ['19<sup>.99</sup>', 19.99],
  ['19.<sup>99</sup>', 19.99],
  ['<del>20</del> <ins>150</ins>', '20\n150'],
])('digits that a page sets apart do not join a number: %s', async (cell, v) => {
  expect(await rowsOf(`<tr><th>v<tr><td>${cell}`)).toEqual([{ v }]);
});

test('a header that is shown again is no row', async () => {
  const head = '<tr><th>a<th>n';
  const { rows, warnings } = await html(
    `<table><thead>${head}<tbody><tr><td>x<td>1${head}<tr><td>a<td>2<tfoot>${head}`,
  );
  expect([rows, warnings]).toEqual([
    [
      { a: 'x', n: 1 },
      { a: 'a', n: 2 },
    ],
    '',
  ]);
});

test('a list of labelled facts loses none to the header', async () => {
  expect(await rowsOf('<tr><th>Name<td>Ann<tr><th>City<td>Bern')).toEqual([
    { column1: 'Name', column2: 'Ann' },
    { column1: 'City', column2: 'Bern' },
  ]);
});
