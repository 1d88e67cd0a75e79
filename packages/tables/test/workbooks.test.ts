import { expect, test } from 'vitest';
import { read } from './kit.ts';
import { zipOf } from './zip.ts';

const FORMATS = ['General', '00000', '000\\-00\\-0000', '000.00', '#,##0.00'];

/** A cell is text, a number, null, or what follows `<c r="A1"`. */
function sheetOf(rows, merged = []) {
  const cell = (value, r) => {
    if (value === null) return '';
    if (typeof value === 'number') return `<c r="${r}"><v>${value}</v></c>`;
    return value.xml ? `<c r="${r}"${value.xml}</c>` : `<c r="${r}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const data = rows.map((row, y) => `<row>${row.map((value, x) => cell(value, 'ABCD'[x] + (y + 1))).join('')}</row>`);
  const merges = merged.map((ref) => `<mergeCell ref="${ref}"/>`);
  return `<worksheet><sheetData>${data.join('')}</sheetData><mergeCells>${merges.join('')}</mergeCells></worksheet>`;
}

/** Its parts have unusual names, so that only their relationships lead to them. */
function workbookOf(sheets, states = {}, more = '') {
  const names = Object.keys(sheets);
  const link = (id, kind, target) => `<Relationship Id="${id}" Type="x/${kind}" Target="${target}"/>`;
  const links = names.map((name) => link(name, sheets[name] ? 'worksheet' : 'chartsheet', `../s/${name}.xml`));
  const codes = FORMATS.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
  return zipOf({
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': `<R>${link('a', 'officeDocument', 'b/main.xml')}</R>`,
    'b/main.xml': `<workbook><sheets>${names.map((name) => `<sheet name="${name}" state="${states[name] ?? 'show'}" r:id="${name}"/>`).join('')}</sheets>${more}</workbook>`,
    'b/_rels/main.xml.rels': `<R>${links.join('')}${link('s', 'styles', '/looks.xml')}</R>`,
    'looks.xml': `<s><numFmts>${codes.join('')}</numFmts><cellXfs>${FORMATS.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('')}</cellXfs></s>`,
    ...Object.fromEntries(names.map((name) => [`s/${name}.xml`, sheets[name] ?? '<chartsheet/>'])),
  });
}

const rowsOf = async (rows, merged, settings) =>
  (await read('x', workbookOf({ S: sheetOf(rows, merged) }), settings)).rows;
const shown = (number, format) => ({ xml: ` s="${FORMATS.indexOf(format)}"><v>${number}</v>` });

test('a text cell stays text, unless its type is set', async () => {
  const rows = [
    ['v', 'n', 'flag'],
    ['1.10', '12', 'TRUE'],
  ];
  expect(await rowsOf(rows)).toEqual([{ v: '1.10', n: '12', flag: 'TRUE' }]);
  expect((await rowsOf(rows, [], { columns: { n: 'integer' } }))[0].n).toBe(12);
});

test.each([
  [501, '00000', '00501'],
  [-5.5, '00000', '-00005.5'],
  [12345, '00000', 12345],
  [12345678, '000\\-00\\-0000', '012-34-5678'],
  [5.5, '000.00', '005.50'],
  [0.125, '#,##0.00', 0.125],
])('%d shown as %s is %j', async (number, format, v) => {
  expect(await rowsOf([['v'], [shown(number, format)]])).toEqual([{ v }]);
});

test('a merged cell fills its rows, and a row that is merged whole is one row', async () => {
  const rows = [['Sales'], ['a', 'n'], [], ['N', 1], [null, 2], [], [null, 3], ['S', 4], []];
  expect(await rowsOf(rows, ['A1:B1', 'A2:A3', 'B2:B3', 'A4:A6', 'A8:A9', 'B8:B9'])).toEqual([
    { a: 'N', n: 1 },
    { a: 'N', n: 2 },
    { a: 'N', n: null },
    { a: null, n: 3 },
    { a: 'S', n: 4 },
  ]);
});

test('a formula without a result is an error, if it is in the table', async () => {
  const formula = { xml: '><f>A2</f><v/>' };
  const rows = [
    ['a', 'b'],
    [1, { xml: ' t="str"><f>T(A2)</f><v></v>' }],
    ['End', formula],
  ];
  await expect(rowsOf(rows)).rejects.toThrow('cell B3 of the sheet "S"');
  expect(await rowsOf([[formula], ...rows], [], { endAt: 'End' })).toEqual([{ a: 1, b: null }]);
});

test("totals are dropped despite the noise in a spreadsheet's sum", async () => {
  const rows = [
    ['a', 'n'],
    ['x', 0.1],
    ['y', 0.2],
    ['Total', 0.1 + 0.2],
  ];
  expect(await rowsOf(rows)).toHaveLength(2);
});

const BOOK = workbookOf(
  {
    Chart: undefined,
    March: sheetOf([
      ['id', 'n'],
      [1, 5],
      ['Total', 5],
    ]),
    Lists: sheetOf([['x'], [9]]),
    Empty: sheetOf([]),
    April: sheetOf([['April'], ['n', 'id'], [6, 2]]),
  },
  { Lists: 'veryHidden' },
);

test('charts are passed over', async () => {
  expect((await read('x', BOOK)).rows).toEqual([{ id: 1, n: 5 }]);
  await expect(read('x', BOOK, { sheet: 1 })).rejects.toThrow('"Chart" is a chart');
});

test('* reads the visible sheets as they stand, each with its own titles and totals', async () => {
  expect((await read('x', BOOK, { sheet: '*', sourceColumn: 'month' })).texts).toEqual([
    '{"id":1,"n":5,"month":"March"}',
    '{"id":2,"n":6,"month":"April"}',
  ]);
});

test('another Office file is named as such', async () => {
  const rels = '<R><Relationship Type="x/officeDocument" Target="d.xml"/></R>';
  const file = zipOf({ '[Content_Types].xml': '<T/>', '_rels/.rels': rels, 'd.xml': '<document/>' });
  await expect(read('x', file)).rejects.toThrow('no .xlsx workbook');
});

test('zeros that stand in for the results of all formulas are an error', async () => {
  const book = (results, more) =>
    workbookOf({ S: sheetOf([['v'], ...results.map((n) => [{ xml: `><f>B1</f><v>${n}</v>` }])]) }, {}, more);
  const asks = '<calcPr fullCalcOnLoad="1"/>';
  await expect(read('x', book([0, 0], asks))).rejects.toThrow('cell A2');
  expect((await read('x', book([0, 0.5], asks))).rows).toEqual([{ v: 0 }, { v: 0.5 }]);
  expect((await read('x', book([0]))).rows).toEqual([{ v: 0 }]);
});

test('numbers stored as text get a warning, until they have a type', async () => {
  const book = workbookOf({
    S: sheetOf([
      ['v', 'zip', 'n'],
      ['1.5', '00501', 1],
      [2, '12345', 2],
    ]),
  });
  expect((await read('x', book)).warnings).toMatch(/^The numbers in "v" stay text.*`columns`/);
  const { rows, warnings } = await read('x', book, { columns: { v: 'decimal' } });
  expect([rows.map(({ v }) => v), warnings]).toEqual([[1.5, 2], '']);
});
