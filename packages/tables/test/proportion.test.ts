import { expect, test } from 'vitest';
import { query, USUAL_MEMORY } from '../src/database/database.ts';
import { contentSql, hashSql } from '../src/records/hash.ts';
import { inSandbox } from '../src/sql/sandbox.ts';
import { relationOf } from '../src/table/relation.ts';
import { loadTable } from '../src/table/table.ts';
import { newContext, read, sql } from './kit.ts';

const EMPTY = { tables: new Map(), outputs: [], macros: [] };
const keyed = (count) => Array.from({ length: count }, (_, n) => ({ [`k${n}`]: { views: n } }));

test('rows that each bring a key are refused, on one page or many, and the remedy reads them', async () => {
  const rows = keyed(4001);
  await expect(read('a.json', JSON.stringify(rows))).rejects.toThrow(/4,001 of 4,001 rows.*\*\.\*.*keyColumn/);
  const pages = [rows.slice(0, 2000), rows.slice(2000)].map((page) => JSON.stringify(page));
  await expect(read('a.json', pages)).rejects.toThrow('keyColumn');
  const mended = await read('a.json', pages, { rootPath: '*.*', keyColumn: 'id' });
  expect([mended.rows.length, mended.rows[4000]]).toEqual([4001, { id: 'k4000', views: 4000 }]);
});

test('keys that come again on each page are no such rows', async () => {
  const { table } = await read('a.json', Array(50).fill(JSON.stringify(keyed(100))));
  expect([table.rowCount, table.columns.length]).toEqual([5000, 100]);
});

test('two queries run at a time, and a stop ends the wait of the others', async () => {
  const stop = new AbortController();
  let [running, most, started] = [0, 0, 0];
  const work = async (connection) => {
    most = Math.max(most, ++running);
    if (++started === 4) stop.abort(new Error('stopped'));
    await connection.run('SELECT 1').finally(() => running--);
  };
  const all = Array.from({ length: 9 }, () => inSandbox(EMPTY, newContext({ signal: stop.signal }), work));
  const outcomes = await Promise.allSettled(all);
  expect([most <= 2, started, outcomes.at(-1).reason.message]).toEqual([true, 4, 'stopped']);
});

test('a query has little memory, unless it has an aggregate that cannot spill', async () => {
  const limitWith = async (aggregate) =>
    (await sql(`SELECT ${aggregate}(1), parse_formatted_bytes(current_setting('memory_limit')) AS bytes`)).rows[0]
      .bytes;
  expect(await limitWith('sum')).toBe(USUAL_MEMORY);
  expect(await limitWith('MEDIAN ')).toBeGreaterThan(2 * USUAL_MEMORY);
});

test('work that runs out of memory is done again with more', async () => {
  let tries = 0;
  const work = async (connection) => {
    tries++;
    return (await connection.runAndReadAll(`SELECT len(list(n)) FROM range(${USUAL_MEMORY / 8}) AS t(n)`)).getRows();
  };
  expect(await inSandbox(EMPTY, newContext(), work)).toEqual([[BigInt(USUAL_MEMORY / 8)]]);
  expect(tries).toBeGreaterThan(1);
});

test.each([1.1e6, 1.5e6])('rows of %d characters are read', async (length) => {
  const rows = Array.from({ length: 12 }, (_, id) => JSON.stringify({ id, log: 'a line\n'.repeat(length / 8) }));
  const { texts } = await read('a.jsonl', rows.join('\n'));
  expect(texts.join() === rows.join()).toBe(true);
});

test('the hash of a row is the one that stored records hold', async () => {
  const body = '[{"n":1.50,"s":"é","o":{"b":1,"a":[2]},"ok":true,"t":"2024-03-01T08:00:00Z"},{"n":null,"s":""}]';
  const table = await loadTable((await read('a.json', body, { columns: { t: 'timestamp' } })).table);
  const hashes = [true, false].map((exact) => `${hashSql(contentSql(table, { exact }))}::VARCHAR`);
  expect(await query(`SELECT ${hashes} FROM ${relationOf(table, table.columns).from}`)).toMatchInlineSnapshot(`
    [
      [
        "fc36ab72-295d-922a-ebec-fd22cabbb71b",
        "fc36ab72-295d-922a-ebec-fd22cabbb71b",
      ],
      [
        "8a0a3b3c-b226-51d7-be36-e41bbd90f30c",
        "8a0a3b3c-b226-51d7-be36-e41bbd90f30c",
      ],
    ]
  `);
});
