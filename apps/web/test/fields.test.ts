import { catalog } from '@penstock/connectors';
import { parseJson, stringifyJson } from '@penstock/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { completionsAt } from '../src/form/completion.ts';
import { parseHeaderLines } from '../src/form/headerRows.ts';
import { cellText, fromSheet, parseCell, pasted, toSheet } from '../src/form/sheet.ts';
import { headersBeside } from '../src/inspector/requestOutline.ts';
import { tabsOf } from '../src/inspector/tabs.ts';
import { scopeOf } from '../src/references/scope.ts';

test.each(catalog.definitions.map(({ type }) => type))('each setting of %s is on one tab', (type) => {
  const settings = Object.keys(catalog.of({ type }).schema.shape).filter(
    (name) => !['type', 'position', 'columnNames'].includes(name),
  );
  expect(
    tabsOf(type)
      .flatMap(({ fields }) => fields)
      .sort(),
  ).toEqual(settings.sort());
});

test.each([
  ['A: 1\r\n\r\n  B:two: 2  ', ['A=1', 'B=two: 2']],
  ['GET /x HTTP/1.1\n:path: /x\nA:\nB: 2', ['A=', 'B=2']],
  ['accept:\ntext/html\nreferer:\nhttps://a.test/', ['accept=text/html', 'referer=https://a.test/']],
  ['-H \'A: 1\' \\\n--header "B: 2"', ['A=1', 'B=2']],
  ['A\t1', ['A=1']],
  ['https://a.test/', []],
  ['A: 1\nsome prose', []],
])('pasted header lines: %j', (text, expected) => {
  expect(parseHeaderLines(text).map(({ name, value }) => `${name}=${value}`)).toEqual(expected);
});

test("a node's header beats the connection's, and an ignored or disabled one counts for nothing", () => {
  const headers = [
    { name: 'x-team', value: 'own' },
    { name: 'Host', value: 'other.test' },
    { name: 'Pragma', value: 'x', enabled: false },
  ];
  const connection = {
    url: 'https://a.test:8443/v2',
    headers: [{ name: 'X-Team', value: 'shared' }],
    auth: { type: 'bearer', token: 't' },
  };
  const beside = headersBeside({ id: 'e', type: 'http-exporter', format: 'csv', headers }, connection);
  const values = Object.fromEntries(beside.map(({ name, value }) => [name, value]));
  expect(values).toMatchObject({ Host: 'a.test:8443', Pragma: 'no-cache', Authorization: 'Bearer ••••••' });
  expect(values['Content-Type']).toContain('text/csv');
  expect(values).not.toHaveProperty('X-Team');
});

describe('references', () => {
  const input = (pipe, rows) => ({
    pipe,
    rows,
    isWhole: true,
    columns: rows && Object.keys(rows[0]).map((name) => ({ name })),
  });
  const codes = [
    { land: 'DE', code: 'de' },
    { land: 'FR', code: 'fr' },
  ];
  const { offers, resolve } = scopeOf({
    params: { base: 'https://a.test', dots: '..' },
    inputs: [
      input({ name: 'in', from: 'shops', kind: 'push' }, [
        { land: 'FR', 'Shop No': 'a/b', at: { city: 'Lyon' }, fax: null },
      ]),
      input({ name: 'lang', from: 'codes', kind: 'lookup', match: { land: '$in.land' } }, codes),
      input({ name: 'all', from: 'codes', kind: 'lookup' }, codes),
      input({ name: 'later', from: 'api', kind: 'lookup' }),
    ],
  });

  test.each([
    ['$lang.c|', ['$lang.code']],
    ['$sh|', ['${in.Shop No}']],
    ['a${in.at.|}b', ['a${in.at.city}b']],
    ['$lang.c|x', ['${lang.code}x']],
    ['$lat|', ['$later.']],
    ['$$|', []],
    ['$lang.code|', []],
  ])('completing %s', (typed, expected) => {
    expect(completionsAt(typed.replace('|', ''), typed.indexOf('|'), offers).map(({ text }) => text)).toEqual(expected);
  });

  test.each([
    ['$params.base/${in.Shop No}/$lang.code', { text: 'https://a.test/a%2Fb/fr' }],
    ['$all.code', { failed: true, note: expect.stringContaining('2 values') }],
    ['$in.nope', { failed: true, note: 'shops has no column "nope".' }],
    ['$in.fax', { failed: true, note: expect.stringContaining('null') }],
    ['/a/$params.dots/b', { failed: true, note: expect.stringContaining('another resource') }],
    ['$later.id', { note: 'Preview api to see the value.' }],
  ])('resolving %s', (template, expected) => {
    expect(resolve(template, ['url'])).toMatchObject(expected);
  });
});

describe('the grid of a table', () => {
  const empty = toSheet({});

  test('any value reads back from its cell, and any rows from their sheet', () => {
    const value = fc.oneof(
      fc.jsonValue(),
      fc.constantFrom('12', 'true', '"a"', '[1]', '', '00501', 'a\nb', 1e21, 1.5e-7),
    );
    const property = fc.property(fc.array(fc.dictionary(fc.string({ minLength: 1 }), value)), (generated) => {
      const rows = parseJson(stringifyJson(generated));
      expect(fromSheet(toSheet({ rows })).rows).toEqual(rows);
      for (const cell of rows.flatMap(Object.values)) expect(parseCell(cellText(cell))).toEqual(cell);
    });
    fc.assert(property, { seed: 3, numRuns: 100 });
  });

  test.each([
    [
      'zip\tn\tok\r\n00501\t1.5\tTRUE\r\n10115\t\tfalse\r\n',
      '[{"zip":"00501","n":1.5,"ok":true},{"zip":"10115","n":null,"ok":false}]',
    ],
    ['a;a\n"x;\ny";12345678901234567890', '[{"a":"x;\\ny","a_2":12345678901234567890}]'],
    ['a\tb\n"Q" Ltd\t"x\t""y"" z"\n"5 inch\tw', '[{"a":"\\"Q\\" Ltd","b":"x\\t\\"y\\" z"},{"a":"\\"5 inch","b":"w"}]'],
    ['[{"a":{"b":1}},{"c":"1"}]', '[{"a":{"b":1}},{"c":"1"}]'],
  ])('pasting %j into an empty table', (text, expected) => {
    expect(stringifyJson(fromSheet(pasted(empty, 0, 0, text)).rows)).toBe(expected);
  });

  test('a column keeps its place, whatever its name and without values, and a number its spelling', () => {
    const table = fromSheet(pasted(empty, 0, 0, 'item,2024,version\na,5,1.10\nb,6,1.2'));
    expect(toSheet(table)).toEqual({
      columns: ['item', '2024', 'version'],
      rows: [
        ['a', 5, '1.10'],
        ['b', 6, '1.2'],
      ],
    });
    expect(pasted(empty, 0, 0, '[{"item": "\\"7\\":", "2024": {"1": 1}}]').columns).toEqual(['item', '2024']);
    expect(toSheet(fromSheet({ columns: ['a', 'b'], rows: [[undefined, 1]] })).columns).toEqual(['a', 'b']);
    expect(fromSheet({ columns: ['a'], rows: [] })).toEqual({ columnNames: ['a'], rows: [] });
    expect(fromSheet({ columns: ['a'], rows: [[1]] }).columnNames).toBeUndefined();
  });

  test('a sheet pasted with its names leaves no old cell under it', () => {
    const sheet = pasted(empty, 0, 0, 'a,b,c\n1,2,3\n4,5,6');
    expect(fromSheet(pasted(sheet, -1, 0, 'x,y\n7,8')).rows).toEqual([{ x: 7, y: 8 }]);
    expect(fromSheet(pasted(sheet, -1, 1, 'x\n7')).rows).toEqual([
      { a: 1, x: 7, c: 3 },
      { a: 4, c: 6 },
    ]);
  });

  test('pasted cells grow the table from where they land, and one value is left to the field', () => {
    const sheet = toSheet({ rows: [{ a: 1, b: 2 }] });
    expect(fromSheet(pasted(sheet, 0, 1, 'x, y\t3\nz\t4')).rows).toEqual([
      { a: 1, b: 'x, y', column3: 3 },
      { b: 'z', column3: 4 },
    ]);
    expect(pasted(sheet, 0, 0, 'x, y\n')).toBeUndefined();
  });
});
