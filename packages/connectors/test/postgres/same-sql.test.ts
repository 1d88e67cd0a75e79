import { rowTexts } from '@penstock/tables';
import { findPostgres } from '@penstock/testkit';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startDatabase } from './database.ts';

const SEED = Number(process.env.SEED ?? 11);
const QUERIES = Number(process.env.QUERIES ?? 120);

/** Few digits to choose from, so that values are often equal, or nearly so. */
const number = (places) =>
  fc
    .tuple(
      fc.constantFrom('0', '0', '1', '-1', '19'),
      fc.array(fc.constantFrom(0, 0, 4, 5), { minLength: places, maxLength: places }),
    )
    .map(([whole, digits]) => (places > 0 ? `${whole}.${digits.join('')}` : whole));
const cell = (places) =>
  fc.oneof({ arbitrary: number(places), weight: 5 }, { arbitrary: fc.constant('null'), weight: 1 });
const rowsOf = (places) =>
  fc
    .sample(fc.tuple(...places.map(cell)), { seed: SEED, numRuns: 8 })
    .map(([x, y, z], k) => `{"k":${k},"x":${x},"y":${y},"z":${z}}`);
const INPUTS = { a: `[${rowsOf([1, 3, 0])}]`, b: `[${rowsOf([2, 1, 4])}]` };

const sql = (parts: TemplateStringsArray, ...holes) => fc.tuple(...holes).map((values) => String.raw(parts, ...values));
const literal = fc
  .integer({ min: 0, max: 5 })
  .chain(number)
  .map((text) => `(${text})`);
const operator = fc.constantFrom('=', '<>', '<', '>=', 'IS DISTINCT FROM');

function grammar(leaf) {
  return fc.letrec((tie) => {
    const [value, condition] = [tie('value'), tie('condition')];
    const simple = fc.oneof(leaf, leaf, literal);
    return {
      value: fc.oneof(
        { maxDepth: 2 },
        simple,
        sql`coalesce(${value}, ${value})`,
        sql`CASE WHEN ${condition} THEN ${value} ELSE ${value} END`,
        sql`${fc.constantFrom('greatest', 'least', 'nullif')}(${value}, ${value})`,
        sql`(${value} ${fc.constantFrom('+', '-')} ${value})`,
        sql`(${leaf} * ${simple})`,
      ),
      condition: fc.oneof(
        sql`${value} ${operator} ${simple}`,
        sql`${simple} IN (${simple}, ${simple})`,
        sql`${simple} BETWEEN ${simple} AND ${simple}`,
        sql`${leaf} IN (SELECT sum(${column}) FROM ${table} GROUP BY k)`,
      ),
    };
  });
}

const column = fc.constantFrom('x', 'y', 'z');
const table = fc.constantFrom('a', 'b');
const row = grammar(column);
const group = grammar(sql`${fc.constantFrom('sum', 'sum', 'min', 'max')}(${column})`);
const pair = grammar(sql`${fc.constantFrom('l', 'r')}.v`);
const select = fc.oneof(
  sql`SELECT k, ${row.value} AS v FROM ${table}`,
  sql`SELECT k, ${row.value} AS v FROM ${table} WHERE ${row.condition}`,
  sql`SELECT k % 4 AS k, ${group.value} AS v FROM ${table} GROUP BY k % 4`,
  sql`SELECT k, sum(${row.value}) AS v FROM ${table} GROUP BY k`,
  sql`SELECT k, coalesce(lag(${column}, 2, ${literal}) OVER (ORDER BY k), sum(${column}) OVER (ORDER BY k)) AS v FROM ${table}`,
);
const join = fc.constantFrom('JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL JOIN');
const setOperator = fc.constantFrom('UNION', 'UNION ALL', 'INTERSECT', 'EXCEPT', 'EXCEPT ALL');
const query = fc.oneof(
  select,
  sql`(${select}) ${setOperator} (${select})`,
  sql`SELECT sum(v) AS v FROM ((${select}) ${setOperator} (${select}) ${setOperator} (${select})) t`,
  sql`SELECT v, l.k AS lk, r.k AS rk FROM (${select}) l ${join} (${select}) r USING (v)`,
  sql`SELECT ${pair.value} AS v FROM (${select}) l ${join} (${select}) r ON l.k = r.k`,
  sql`SELECT l.v, r.k FROM (${select}) l JOIN (${select}) r ON ${pair.condition}`,
);

async function sortedTexts(result) {
  const texts = [];
  for await (const chunk of rowTexts(result)) texts.push(...chunk);
  return texts.sort();
}

describe.skipIf(!findPostgres().path)('the sql node and PostgreSQL', () => {
  let db: Awaited<ReturnType<typeof startDatabase>>;
  const tables = {};
  beforeAll(async () => {
    db = await startDatabase();
    for (const [name, text] of Object.entries(INPUTS)) {
      tables[name] = await db.tableOf('rows.json', text);
      await db.load(name, text);
    }
  });
  afterAll(() => db?.stop());

  test.each(fc.sample(query, { seed: SEED, numRuns: QUERIES }))('agree on query %#', async (text) => {
    const [ours, theirs] = await Promise.all([db.sql(text, tables), db.read(text)]);
    expect(await sortedTexts(ours), text).toEqual(await sortedTexts(theirs));
  });
});
