import { ExactNumber, parseJson, stringifyJson, valueAt } from '@penstock/model';
import { describe, expect, test } from 'vitest';
import { rowsAt, TableBuilder } from '../src/index.ts';
import { freshPath, newContext, pageOf, read, rowsOf, sql, typesOf } from './kit.ts';

const json = (bodies, settings, context) => read('a.json', bodies, settings, context);
const column = (...literals) => `[${literals.map((literal) => `{"n":${literal}}`)}]`;

describe('values', () => {
  test.each([
    ['integer', ['9223372036854775807', '-9223372036854775808', '0']],
    ['decimal', ['9223372036854775808', '1']],
    ['decimal', ['0.1', '12345678901234.567891', '100']],
    ['float', ['1e-300', '1.5', '1e+300']],
    ['json', ['1e-300', '9007199254740993']],
    ['json', ['1e999', '1']],
    ['json', ['123456789012345678901234567890123456789']],
    ['json', ['0.12345678901234567890123456789012345678']],
    ['json', ['1', '"1"', 'true', '[1.10]']],
    ['json', ['"half \\ud83d"', '"whole"']],
    ['text', ['"a\\u0000b"', '""', '"2024-03-01"', '"\\\\"']],
  ])('a column is %s and keeps %j', async (type, literals) => {
    const { types, texts } = await json(column(...literals));
    expect([types.n, `[${texts}]`]).toEqual([type, column(...literals)]);
  });

  test('exponents become exact decimals, and -0 is 0', async () => {
    const { texts } = await json(column('1.5e-7', '123456789012345678901234e-20', '-2E+3', '-0'));
    expect(`[${texts}]`).toBe(column('0.00000015', '1234.56789012345678901234', '-2000', '0'));
  });

  test('fractions add up as decimals', async () => {
    const { table } = await json(column('0.1', '0.2'));
    expect((await sql('SELECT sum(n) AS n FROM t', { t: table })).texts).toEqual(['{"n":0.3}']);
  });

  test('nested values keep their digits and the order of their keys, less layout', async () => {
    const { texts } = await json('[{"o": {"z": 0.1234567890123456789012,\n\t"2": [ 1.10, "a  b" ]}}]');
    expect(texts).toEqual(['{"o":{"z":0.1234567890123456789012,"2":[1.10,"a  b"]}}']);
  });
});

describe('columns', () => {
  test('keep the order in which they came, whatever their names', async () => {
    const row = '{"b":1,"10":2,"2":3,"":4,"__proto__":5,"file_row_number":6,"a\\u0000\\"\'":7,"\\ud800":8}';
    expect((await json(row)).texts).toEqual([row]);
  });

  test('that differ only by case get a suffix, across pages too', async () => {
    const { rows, warnings } = await json(['{"id":1}', '{"ID":2,"id_2":3}']);
    expect(rows[1]).toEqual({ id: null, ID_3: 2, id_2: 3 });
    expect(warnings).toContain('"ID" is now "ID_3"');
  });

  test('are typed over all pages, in whatever order each has them', async () => {
    const { rows } = await json(['{"a":1,"b":null}', '{"c":true,"a":0.5}']);
    expect(rows).toEqual([
      { a: 1, b: null, c: null },
      { a: 0.5, b: null, c: true },
    ]);
  });

  test('a repeated key keeps its last value', async () => {
    expect((await json('{"a":"x","a":1}')).types).toEqual({ a: 'integer' });
  });

  test('rows may be empty, null or lists', async () => {
    expect((await json('[{},{}]')).rows).toEqual([{}, {}]);
    expect((await json('[null,[1],2]')).rows).toEqual([{ value: null }, { value: [1] }, { value: 2 }]);
  });

  test('extra values come last and overwrite nothing', async () => {
    const builder = new TableBuilder(freshPath(), {}, newContext());
    await builder.addPage(await pageOf('a.json', '[{"a":1},{"a":2}]'), { extra: [['a', 'x']], take: 1 });
    await builder.addRows([{ b: 1 }], { extra: [['a', new ExactNumber('1e999')]] });
    const table = await builder.finish();
    expect(table.partRows).toEqual([1, 1]);
    expect(stringifyJson(await rowsOf(table))).toBe('[{"a":1,"b":null,"a_2":"x"},{"a":null,"b":1,"a_2":1e999}]');
  });

  test('without rows, the declared and the last known ones stay', async () => {
    const context = newContext({ knownColumns: [{ name: 'old', type: 'date' }] });
    const { table } = await json('[]', { columns: { n: 'integer' }, timeField: 'at', carry: { shop: 'id' } }, context);
    expect(typesOf(table)).toEqual({ old: 'date', n: 'integer', time: 'timestamp', shop: 'text' });
  });

  test('limits are refused by name', async () => {
    const deep = (levels) => `{"a":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;
    expect((await json(deep(256))).texts).toEqual([deep(256)]);
    await expect(json(deep(257))).rejects.toThrow('256');
    await expect(json(`[${Array.from({ length: 10_001 }, (_, key) => `{"k${key}":1}`)}]`)).rejects.toThrow('10,000');
  });
});

describe('rootPath', () => {
  test.each([
    ['{"a":{"b":[{"n":1}]}}', 'a.b', [{ n: 1 }]],
    ['{"a":{"b":1},"a.b":2}', 'a.b', [{ value: 2 }]],
    ['{"a.b":2,"a":{"b":1}}', 'a.b', [{ value: 2 }]],
    ['{"a":[1],"a":[2]}', 'a', [{ value: 2 }]],
    ['{"x":{"n":1},"y":{"n":2}}', '*', [{ n: 1 }, { n: 2 }]],
    ['[{"r":[1]},{"r":null},{}]', '*.r?', [{ value: 1 }]],
    ['[[1],[2],[3]]', '1', [{ value: 2 }]],
    ['[[1],[2],[3]]', '-1', [{ value: 3 }]],
    ['{"a":null}', 'a', []],
  ])('%s at %s', async (body, rootPath, rows) => {
    expect((await json(body, { rootPath })).rows).toEqual(rows);
    expect(rowsAt(parseJson(body), rootPath)).toEqual(rows);
  });

  test('a missing one lists the keys, and leaves the envelope readable', async () => {
    const page = await pageOf('a.json', '{"data":{"results":[]},"errors":true}', { rootPath: 'data.items' });
    await expect(page.rowCount()).rejects.toThrow('The keys at "data" are "results"');
    expect(await page.envelope()).toEqual({ data: { results: [] }, errors: true });
  });
});

describe('JSON Lines', () => {
  test('are known by their shape, and rootPath applies to each line', async () => {
    expect((await json('{"d":[1]}\r\n\r\n{"d":[2]}', { rootPath: 'd' })).rows).toEqual([{ value: 1 }, { value: 2 }]);
    expect((await read('a.csv', '{"n":1}\n{"n":2}\n')).rows).toEqual([{ n: 1 }, { n: 2 }]);
  });

  test('a list is a row, unless it is a batch of objects', async () => {
    expect((await json('[1,"a"]\n[2,"b"]')).rows).toEqual([{ value: [1, 'a'] }, { value: [2, 'b'] }]);
    expect((await json('[{"n":1},{"n":2}]\n[{"n":3}]')).rows).toHaveLength(3);
  });

  test('the broken line is named', async () => {
    await expect(read('a.jsonl', '{"a":1}\n{"a":\n{"a":3}\n')).rejects.toThrow('line 2');
  });
});

test.each(['[1,]', '{"a":1,}', '[{"a":01}]', '[{"a":NaN}]', '["\\x"]', '["a\nb"]', '[{"a":1}', '{}{}', "{'a':1}"])(
  '%j is broken JSON',
  (body) => expect(json(body)).rejects.toThrow(/Broken JSON at line 1, column \d/),
);

test('a page answers what paging asks', async () => {
  const page = await pageOf('a.json', '{"at":1,"d":[{"n":1},{"n":2},{"n":3}],"next":"x"}', { rootPath: 'd' });
  const same = await pageOf('a.json', '{"at":2,"d":[{"n":1}, {"n":2}, {"n":3}]}', { rootPath: 'd' });
  const other = await pageOf('a.json', '{"d":[{"n":1},{"n":2},{"n":4}]}', { rootPath: 'd' });
  expect([await page.rowCount(), await page.hasRows(), await page.lastRow()]).toEqual([3, true, { n: 3 }]);
  expect(valueAt(await page.envelope(), 'd.1.n')).toBe(2);
  expect(stringifyJson(await page.envelope())).toBe(await page.text());
  expect(await page.hash()).toBe(await same.hash());
  expect(await page.hash()).not.toBe(await other.hash());
});
