import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copyTable, keepRows, openTable, TableBuilder, withOutcomes, writeTableFile } from '../src/index.ts';
import { freshPath, newContext, pageOf, read, rowsOf, sql, tableOf, textsOf } from './kit.ts';

const ROWS = [{ id: 1, email: 'a' }, { id: 2, phone: null }, { id: 3, email: null, phone: '030' }, {}];
const sent = (table) => rowsOf(table, { omitAbsent: true });

test('a key that a row never had is null in the table, and can be left out', async () => {
  const table = await tableOf(ROWS);
  expect((await rowsOf(table))[1]).toEqual({ id: 2, email: null, phone: null });
  expect(await sent(table)).toEqual(ROWS);
});

test('it is remembered by copies, by kept rows and beside outcomes', async () => {
  const table = await tableOf(ROWS);
  expect(await sent(await copyTable(table, freshPath()))).toEqual(ROWS);
  expect(await sent(await keepRows(table, freshPath(), [1, 2]))).toEqual(ROWS.slice(1, 3));
  const answered = await withOutcomes(table, freshPath(), [], newContext());
  expect((await sent(answered))[0]).toEqual({ ...ROWS[0], _status: null, _response: null, _error: null });
});

test('it is remembered over pages of many columns in any order, with carried values', async () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const row = () => Object.fromEntries(Array.from({ length: random(25) }, () => [`k${random(20)}`, random(2) || null]));
  const pages = Array.from({ length: 8 }, () => Array.from({ length: random(6) }, row));
  for (const extra of [[], [['from', null]]]) {
    const builder = new TableBuilder(freshPath(), {}, newContext());
    for (const page of pages) await builder.addRows(page, { extra });
    expect(await sent(await builder.finish())).toEqual(
      pages.flat().map((each) => ({ ...each, ...Object.fromEntries(extra) })),
    );
  }
});

test('an element or a column that is not there is absent, and an empty one is null', async () => {
  const xml = await read('a.xml', '<r><o><a>1</a></o><o><a/><b>2</b></o></r>', { rootPath: 'r.o' });
  expect(await sent(xml.table)).toEqual([{ a: 1 }, { a: null, b: 2 }]);
  const csv = await read('a.csv', ['a,b\n1,\n', 'a,c\n2,3\n'], { columns: { d: 'text' } });
  expect(await sent(csv.table)).toEqual([
    { a: 1, b: null },
    { a: 2, c: 3 },
  ]);
});

test('a filter sees JSON Lines as they came', async () => {
  const page = await pageOf('a.jsonl', ROWS.map((row) => JSON.stringify(row)).join('\n'));
  expect(await page.body()).toEqual(ROWS);
});

test('the nulls that SQL makes are sent, but state nothing in a partial merge', async () => {
  const given = await tableOf(ROWS);
  const { table } = await sql('SELECT lower(email) AS email FROM t WHERE id = 2', { t: given });
  expect(await sent(table)).toEqual([{ email: null }]);
  expect(await rowsOf(table, { omitUnstated: true })).toEqual([{}]);
  expect(await rowsOf(given, { omitUnstated: true })).toEqual(ROWS);
});

test('an exported Parquet file has the columns alone', async () => {
  const file = freshPath();
  await writeTableFile(await tableOf(ROWS), file, { format: 'parquet', escapeFormulas: true }, newContext());
  expect(Object.keys((await read('a.parquet', [readFileSync(file)])).types)).toEqual(['id', 'email', 'phone']);
});

test('stored tables of both versions open', async () => {
  const stored = async (name) =>
    textsOf(await openTable(path.join(import.meta.dirname, 'fixtures', name)), { omitAbsent: true });
  expect(await stored('table-v1')).toEqual([expect.stringContaining('"_error":null')]);
  expect(await stored('table-v2')).toEqual(ROWS.map((row) => JSON.stringify(row)));
});
