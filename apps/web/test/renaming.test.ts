import { DuckDBInstance } from '@duckdb/node-api';
import { sql } from '@penstock/connectors';
import { pipeName } from '@penstock/model';
import { afterAll, expect, test } from 'vitest';
import { duplicate } from '../src/document/fragments.ts';
import { pipeNameRefusal, renameNode, renamePipe } from '../src/document/renaming.ts';
import { isReserved, quoteSqlName } from '../src/document/sql.ts';
import { renameSqlTable } from '../src/document/sqlTables.ts';

const database = await DuckDBInstance.create();
afterAll(() => database.closeSync());

/** The column names and rows that DuckDB gives for the model's last node. */
async function resultOf({ nodes, pipes }) {
  const { id, query } = nodes.at(-1);
  const connection = await database.connect();
  for (const pipe of pipes.filter(({ to }) => to === id)) {
    const table = quoteSqlName(pipeName(pipe, sql));
    await connection.run(`CREATE TEMP TABLE ${table} AS FROM (VALUES (1, 10), (2, 20), (3, 30)) v(id, n)`);
  }
  const result = await connection.runAndReadAll(query);
  connection.closeSync();
  return [result.columnNames(), result.getRowsJson()];
}

const modelOf = (query) => ({
  penstock: 1,
  nodes: [
    { id: 'orders', type: 'table', rows: [] },
    { id: 'q', type: 'sql', query },
  ],
  pipes: [{ from: 'orders', to: 'q' }],
});

const FOLLOWED = [
  'SELECT * FROM orders',
  'WITH orders AS (SELECT * FROM orders WHERE id > 1) SELECT * FROM orders',
  'WITH a AS (FROM orders), orders(id, n) AS MATERIALIZED (FROM orders WHERE id = 1) FROM a, orders ORDER BY ALL',
  'FROM (WITH orders AS (SELECT 7 AS id) FROM orders) x, orders ORDER BY ALL',
  'SELECT orders.id FROM orders AS orders',
  'SELECT sum(orders.n) FROM "Orders"',
  'SELECT orders FROM orders',
  'SELECT big.id FROM orders big JOIN orders USING (id) ORDER BY 1',
  'FROM (orders NATURAL JOIN (SELECT 1 AS id) big)',
  "SELECT 'FROM orders' AS orders, $$ FROM orders $$ AS b -- FROM orders\nFROM /* c */ orders ORDER BY id, orders",
  'SELECT id IS DISTINCT FROM orders.n, extract(year FROM make_date(orders.id, 1, 1)) FROM orders',
  'FROM orders WHERE n = (SELECT max(n) FROM orders) AND id IN [3, orders.n]',
  'PIVOT orders ON id USING sum(n)',
];
const LEFT = [
  'SELECT (SELECT max(n) FROM orders)',
  'WITH big AS (SELECT 1 AS id) FROM big JOIN orders USING (id)',
  'WITH RECURSIVE orders AS (FROM orders WHERE id = 1) FROM orders',
  "FROM query_table('orders')",
  'FROM temp.orders',
  'FROM o: orders',
];

test.each([...FOLLOWED, ...LEFT])('no rename or copy changes the result of %s', async (query) => {
  const model = modelOf(query);
  const expected = await resultOf(model);
  const changed = ['big', 'binary', 'my orders', 'ORDERS'].map((id) => renameNode(model, 'orders', id));
  changed.push(duplicate(model, ['orders', 'q']).document, renamePipe(model, 0, 'big'));
  for (const document of changed) expect(await resultOf(document)).toEqual(expected);
  expect(pipeNameRefusal(model, 0, 'big') === undefined).toBe(FOLLOWED.includes(query));
});

test('a query that already has the new name lets its pipe take it', () => {
  const model = modelOf('WITH orders AS (SELECT (SELECT max(n) FROM raw)) FROM orders');
  expect(renamePipe(model, 0, 'raw')).toEqual({ ...model, pipes: [{ from: 'orders', to: 'q', name: 'raw' }] });
});

test('the old name stays as an alias only where something uses it', () => {
  expect(renameSqlTable('SELECT id FROM t', 't', 'n')).toBe('SELECT id FROM n');
  expect(renameSqlTable('SELECT t.id FROM t', 't', 'n')).toBe('SELECT t.id FROM n AS t');
});

test("each of DuckDB's reserved words is quoted", async () => {
  const connection = await database.connect();
  const words = await connection.runAndReadAll(
    "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')",
  );
  connection.closeSync();
  expect(
    words
      .getRows()
      .flat()
      .filter((word) => !isReserved(word)),
  ).toEqual([]);
});
