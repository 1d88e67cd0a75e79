import { mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { copyTable, keepRows, openTable, profileColumn, queryRows, withOutcomes } from '../src/index.ts';
import { freshPath, newContext, read, rowsOf, sql, tableOf, textsOf } from './kit.ts';

const numbered = (count) => Array.from({ length: count }, (_, n) => ({ n }));
const outcome = (from, count, response) => ({ from, count, status: 200, response, error: null });

test('a table of version 1 opens, and a newer one is refused', async () => {
  const table = await openTable(path.join(import.meta.dirname, 'fixtures/table-v1'));
  expect(await textsOf(table)).toEqual([
    '{"id":1,"price":2.5,"time":"2024-03-01T08:00:00.000Z","tags":["a"],"_status":201,"_response":{"ok":true},"_error":null}',
  ]);
  const newer = freshPath();
  expect(await openTable(newer)).toBeUndefined();
  mkdirSync(newer);
  writeFileSync(path.join(newer, 'table.json'), '{"version":4}');
  await expect(openTable(newer)).rejects.toThrow('newer Penstock');
});

test('a table of version 3 opens, with the columns that a sync keeps beside its rows', async () => {
  const table = await openTable(path.join(import.meta.dirname, 'fixtures/table-v3'));
  expect(await textsOf(table, { offset: 1, columns: ['id', '_action', '_remote', '_status'] })).toEqual([
    '{"id":2,"_action":"created","_remote":{"ok":true},"_status":200}',
  ]);
});

test('a table can be copied, moved and cut', async () => {
  const [copy, moved] = [await copyTable(await tableOf(numbered(5)), freshPath()), freshPath()];
  renameSync(copy.dir, moved);
  const table = await openTable(moved);
  expect(await rowsOf(await keepRows(table, freshPath(), [1, 4]))).toEqual([{ n: 1 }, { n: 4 }]);
  expect(await keepRows(table, freshPath(), [])).toMatchObject({ rowCount: 0, columns: table.columns });
});

test('rowTexts takes a window, some columns, or leaves nulls out', async () => {
  const table = await tableOf([{ a: 1, b: 1 }, { a: null, b: { c: null } }, { a: null }]);
  expect(await textsOf(table, { offset: 1, limit: 1, columns: ['a'] })).toEqual(['{"a":null}']);
  expect(await textsOf(table, { offset: 1, omitNulls: true })).toEqual(['{"b":{"c":null}}', '{}']);
});

describe('outcomes', () => {
  test('are joined in order, and can be added twice', async () => {
    const once = await withOutcomes(
      await tableOf(numbered(3)),
      freshPath(),
      [outcome(1, 2, '{"a":\n1.10}')],
      newContext(),
    );
    const twice = await withOutcomes(once, freshPath(), [{ ...outcome(0, 1, null), error: 'no' }], newContext());
    expect((await textsOf(once))[2]).toBe('{"n":2,"_status":200,"_response":{"a":1.10},"_error":null}');
    const { rows } = await sql('SELECT _status, _error_2 FROM t', { t: twice });
    expect(rows.map(Object.values)).toEqual([
      [null, 'no'],
      [200, null],
      [200, null],
    ]);
    expect((await textsOf(await withOutcomes(await tableOf([{}]), freshPath(), [], newContext())))[0]).toContain(
      '"_status":null',
    );
  });

  test('keep a response once for its whole batch', async () => {
    const { table } = await sql('SELECT n FROM range(120000) AS t(n)');
    const response = `"${'x'.repeat(100)}"`;
    const sent = await withOutcomes(
      table,
      freshPath(),
      [outcome(0, 70_000, response), outcome(70_000, 50_000, '1')],
      newContext(),
    );
    const added = readdirSync(sent.dir).filter((name) => name !== 'rows.parquet');
    expect(added.reduce((sum, name) => sum + statSync(path.join(sent.dir, name)).size, 0)).toBeLessThan(2000);
    expect((await rowsOf(sent)).every((row, n) => row.n === n && (row._response === 1) === n >= 70_000)).toBe(true);
  });
});

describe('the grid', () => {
  const shop = async () =>
    (
      await read(
        'a.json',
        `[{"n":10,"s":"Öl","o":{"k":1},"at":"2024-03-01T08:00:00Z"},{"n":9,"s":null,"o":{"k":2.5,"j":"x"},"at":"2024-03-02"},
      {"n":9.5,"s":"50%","o":null,"at":null}]`,
        { columns: { at: 'timestamp' } },
      )
    ).table;

  test.each([
    [{}, [0, 1, 2]],
    [{ sort: [{ column: 'n' }] }, [1, 2, 0]],
    [{ sort: [{ column: 's', descending: true }] }, [0, 2, 1]],
    [{ search: 'öL' }, [0]],
    [{ search: '%' }, [2]],
    [{ search: '.5', sort: [{ column: 'n', descending: true }] }, [2, 1]],
    [{ search: "'" }, []],
    [{ filters: [{ column: 'n', op: 'at-least', value: '9.5' }] }, [0, 2]],
    [{ filters: [{ column: 's', op: 'not-equals', value: 'Öl' }] }, [1, 2]],
    [{ filters: [{ column: 'at', op: 'at-most', value: '2024-03-01' }] }, [0]],
    [{ filters: [{ column: 'o', op: 'is-null' }] }, [2]],
  ])('%j shows %j', async (view, indexes) => {
    const table = await shop();
    const texts = await textsOf(table);
    const expected = { total: indexes.length, indexes, rows: indexes.map((index) => texts[index]) };
    expect(await queryRows(table, { ...view, offset: 0, limit: 9 })).toEqual(expected);
    expect((await queryRows(table, { ...view, offset: 1, limit: 1 })).indexes).toEqual(indexes.slice(1, 2));
  });

  test('profiles tell nulls, spread and shape', async () => {
    const table = await shop();
    expect((await profileColumn(table, 'n')).histogram.map(({ count }) => count).join('')).toBe('100000100001');
    expect((await profileColumn(table, 'at')).histogram[0].from).toBe('2024-03-01T08:00:00.000Z');
    expect(await profileColumn(table, 's')).toMatchObject({
      nulls: 1,
      top: [
        { value: '50%', count: 1 },
        { value: 'Öl', count: 1 },
      ],
    });
    expect(await profileColumn(table, 'o')).toMatchObject({
      shape: 'object',
      keys: [
        { name: 'k', type: 'decimal' },
        { name: 'j', type: 'text' },
      ],
    });
  });

  test('the keys of nested values come from all rows', async () => {
    const table = await tableOf([...numbered(3000).map((item) => ({ l: [item, 1] })), { l: [{ late: 1 }] }]);
    expect((await profileColumn(table, 'l')).keys.map(({ name }) => name)).toEqual(['n', 'late']);
  });

  test.each([
    [['2024-03-01'], 'date'],
    [['2024-03-01T08:00:00Z', '2024-03-01'], 'timestamp'],
    [['25.03.2024', '01.04.2024'], 'date'],
    [['01/02/2024'], undefined],
    [['2024-03-01', 'soon'], undefined],
  ])('text such as %j is offered the type %s', async (values, type) => {
    expect((await profileColumn(await tableOf(values.map((v) => ({ v }))), 'v')).suggestedType).toBe(type);
  });
});
