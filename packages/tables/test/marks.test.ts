import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf, read } from './kit.ts';

const csv = (bodies, settings) => read('a.csv', bodies, settings);
const valuesOf = async (bodies, name = 'v') => (await csv(bodies)).rows.map((row) => row[name]);

test.each([
  ['v;p\n2.500;19,47\n980;3,5', [2500, 980]],
  ['v;p\n1,500;19,47', [1.5]],
  ['v\tp\n2.500\t3,5', [2500]],
  ['v,p\n2.500,"19,47"', [2500]],
  ['v,p\n"1,500",19.47', [1500]],
  ['v;p\n2.500;1.000.000', [2500]],
  ['v;p\n1 200;3,5', [1200]],
  ["v;p\n1'234.50;x", [1234.5]],
  ['v;p\n1\u202f234,5;x\n-7;y', [1234.5, -7]],
  ['v;p;code\n2.500;19,47;3.1\n980;3,5;3.10', [2500, 980]],
])('the decimal mark of a file holds for all of it: %j', async (body, values) => {
  const page = await pageOf('a.csv', body);
  expect([await valuesOf(body), (await page.rows()).map(({ v }) => v)]).toEqual([values, values]);
});

test.each([
  ['v;p\n2.500;7', [2.5]],
  ['v;p\n2.500;19,47\n1.250;none', [2.5, 1.25]],
  ['v;p;q\n2.500;19,47;0.75', [2.5]],
  ['v,ids\n2.500,"1,2"', [2.5]],
  ['v,version\n2.125,1.100.200', [2.125]],
  ['v;host\n2.125;192.168.100.200', [2.125]],
])('a point stays decimal where no column of numbers says otherwise: %j', async (body, values) => {
  expect(await valuesOf(body)).toEqual(values);
});

test.each([
  ['v;p\n192.168.100.200;3,5', ['192.168.100.200']],
  ['v;p\n612 345 678;3,5', ['612 345 678']],
  ['v;p\n01.03.2024;3,5', ['01.03.2024']],
  ['v,p\n"1,2",1\n3,2', ['1,2', '3']],
  ['v;p\n1.5;1\n2,5;2', ['1.5', '2,5']],
  ['v;p\n1.234,5;1\nnone;2', ['1.234,5', 'none']],
])('what is no number keeps its spelling: %j', async (body, values) => expect(await valuesOf(body)).toEqual(values));

test('a page that shows no mark follows the others, and files may each have their own', async () => {
  expect(await valuesOf(['v;p\n2.500;7', 'v;p\n1.200;19,47'])).toEqual([2500, 1200]);
  expect(await valuesOf(['v;p\n1.234,5;1', 'v,p\n"1,234.75",1'])).toEqual([1234.5, 1234.75]);
  const { rows, warnings } = await csv(['v;p\n2.500;19,47', 'v,p\n2.500,19.47']);
  expect(rows).toEqual([
    { v: '2.500', p: 19.47 },
    { v: '2.500', p: 19.47 },
  ]);
  expect(warnings).toContain('"v" stay text');
});

test('two spellings of one fraction keep a column text, on one page or two, unless its type is set', async () => {
  for (const bodies of ['v\n3.1\n3.10', ['v\n3.1', 'v\n3.10']]) {
    const { rows, warnings } = await csv(bodies);
    expect(rows).toEqual([{ v: '3.1' }, { v: '3.10' }]);
    expect(warnings).toMatch(/"v" stay text.*`columns`/);
    expect((await csv(bodies, { columns: { v: 'decimal' } })).rows).toEqual([{ v: 3.1 }, { v: 3.1 }]);
  }
  expect(await (await pageOf('a.csv', 'v\n3.1\n3.10')).body()).toEqual([{ v: '3.1' }, { v: '3.10' }]);
  expect(await valuesOf('v\n3.10\n3.2\n3\n3.0')).toEqual([3.1, 3.2, 3, 3]);
});

test('a column that is declared as text shows no mark', async () => {
  const { rows } = await csv('v;p;code\n2.500;19,47;1.5', { columns: { Code: 'text' } });
  expect(rows).toEqual([{ v: 2500, p: 19.47, code: '1.5' }]);
});

test.each([
  [
    ['$1,019.47', '-$5'],
    [1019.47, -5],
  ],
  [
    ['1.019,47\u00a0€', '5 €'],
    [1019.47, 5],
  ],
  [
    ['12.5%', '7%'],
    [12.5, 7],
  ],
  [
    ['１９．４７', '５'],
    [19.47, 5],
  ],
])('%j stay text, with a warning whose example reads them', async (cells, numbers) => {
  const body = `v;n\n${cells.map((cell) => `${cell};1`).join('\n')}`;
  const { rows, warnings } = await csv(body);
  expect(rows.map(({ v }) => v)).toEqual(cells);
  const typed = await csv(body, { columns: { v: JSON.parse(/\{.*\}/.exec(warnings)[0]) } });
  expect([typed.rows.map(({ v }) => v), typed.warnings]).toEqual([numbers, '']);
});

test('another currency than the example has is an error', async () => {
  await expect(csv('v\n$5\n€6', { columns: { v: { type: 'decimal', format: '$1,234.5' } } })).rejects.toThrow('"€6"');
});

test('amounts keep their values in any locale', async () => {
  const amounts = fc.array(fc.tuple(fc.integer({ min: -9e7, max: 9e7 }), fc.integer()), { minLength: 1, maxLength: 6 });
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'pt-BR');
  const property = fc.asyncProperty(
    amounts,
    locales,
    fc.constantFrom(',', ';', '\t'),
    async (pairs, locale, separator) => {
      const rows = pairs.map(([count, cents]) => ({ count, price: cents / 100 + 0 }));
      rows.push({ count: 1, price: 19.47 });
      const spell = (value, places) => `"${value.toLocaleString(locale, { minimumFractionDigits: places })}"`;
      const lines = rows.map(({ count, price }) => spell(count, 0) + separator + spell(price, 2));
      expect((await csv([`count${separator}price`, ...lines].join('\n'))).rows).toEqual(rows);
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 60 });
});

test.each(['v;p\n134.794;a\n980;b', 'v;p;q\n134.794;19,47;1.2\n980;3,10;1.3'])(
  'points that may mark thousands get a warning, whose example reads them so: %j',
  async (body) => {
    const { warnings } = await csv(body);
    const typed = await csv(body, { columns: { v: JSON.parse(/\{.*\}/.exec(warnings)[0]) } });
    expect([typed.rows.map(({ v }) => v), typed.warnings]).toEqual([[134794, 980], '']);
  },
);

test.each(['v,p\n2.500,a', 'v;p\n2.500;19.47', 'v;p\n2.500;19,47', 'v;p\n2.500;a\n0.125;b'])(
  'points whose meaning shows get none: %j',
  async (body) => expect((await csv(body)).warnings).toBe(''),
);
