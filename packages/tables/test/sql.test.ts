import { existsSync, writeFileSync } from 'node:fs';
import { ExactNumber } from '@penstock/model';
import { expect, test } from 'vitest';
import { literal } from '../src/database/sql-text.ts';
import { sqlSyntaxProblem } from '../src/index.ts';
import { freshPath, newContext, read, sql, tableOf } from './kit.ts';

test.each([
  ['sum(n) FROM range(4) AS t(n)', 'integer', '6'],
  ['170141183460469231731687303715884105727::HUGEINT', 'json', '170141183460469231731687303715884105727'],
  ['-0.5::DECIMAL(3, 3)', 'decimal', '-0.5'],
  ['100::DECIMAL(5, 0)', 'decimal', '100'],
  ['4 / 2', 'float', '2'],
  ["'-inf'::DOUBLE", 'float', '"-Infinity"'],
  ["TIMESTAMP '2024-03-01 08:00'", 'timestamp', '"2024-03-01T08:00:00.000Z"'],
  ["TIMESTAMPTZ '2024-03-01 08:00+02'::VARCHAR", 'text', '"2024-03-01 06:00:00+00"'],
  ["'infinity'::TIMESTAMP", 'timestamp', '"infinity"'],
  ["TIME '08:00'", 'text', '"08:00:00"'],
  ['INTERVAL 2 DAY', 'text', '"2 days"'],
  ["'a'::ENUM ('a')", 'text', '"a"'],
  ["'\\x00'::BLOB", 'text', '"AA=="'],
  ['NULL', 'text', 'null'],
  ["[{'a\"': DATE '2024-03-01', b: [NULL, 1.1::FLOAT]}, NULL]", 'json', '[{"a\\"":"2024-03-01","b":[null,1.1]},null]'],
  ["(1, 'a', []::INTEGER[], [1]::INTEGER[1])", 'json', '[1,"a",[],[1]]'],
  ["['0.1234567890123456789012'::JSON]", 'json', '[0.1234567890123456789012]'],
  ['union_value(n := 2)', 'integer', '2'],
  ['\'"x"\'::JSON', 'text', '"x"'],
  ["to_json('nan'::DOUBLE)", 'text', '"NaN"'],
])('SELECT %s is %s', async (expression, type, json) => {
  const { types, texts } = await sql(`SELECT v FROM (SELECT ${expression}) AS r(v)`);
  expect([types.v, texts]).toEqual([type, [`{"v":${json}}`]]);
});

test('values are bound, exactly', async () => {
  const values = ["x'; --", 0.1, new ExactNumber('9007199254740993'), null, { a: 1 }, '2024-03-01'];
  const { texts } = await sql("SELECT $1 a, $2 + 0.2 b, $3 c, $4 d, $5->>'a' e, DATE '2024-03-02' > $6 f", {}, values);
  expect(texts).toEqual([`{"a":"x'; --","b":0.3,"c":9007199254740993,"d":null,"e":"1","f":true}`]);
});

test('order, twin names, comments and PIVOT', async () => {
  const t = await tableOf([
    { k: 'a', n: 1 },
    { k: 'b', n: 2 },
  ]);
  const { texts, warnings } = await sql("SELECT n, ';' AS N FROM t ORDER BY 1 DESC; -- done;", { t });
  expect(texts).toEqual(['{"n":2,"N_2":";"}', '{"n":1,"N_2":";"}']);
  expect(warnings).toContain('N_2');
  expect((await sql('PIVOT t ON k USING sum(n)', { t })).rows).toEqual([{ a: 1, b: 2 }]);
});

test('json_field and json_items round nothing', async () => {
  const { table: t } = await read('a.json', '{"o":{"x":0.1234567890123456789012},"l":[{"y":1.0000000000000000001}]}');
  const { texts } = await sql("SELECT json_field(o, 'x') AS x, unnest(json_items(l)) AS item FROM t", { t });
  expect(texts).toEqual(['{"x":0.1234567890123456789012,"item":{"y":1.0000000000000000001}}']);
});

test('nor do the arrows and json_each', async () => {
  const long = '12345678901234.567891';
  const { table: t } = await read('a.json', `{"o":{"x":${long},"s":"1.5]","l":[${long},0.0]}}`);
  const query =
    "SELECT o->>'x' AS a, o->'l' AS b, o->>'s' AS c, o->>'$.l[*]' AS d, value FROM t, json_each(o, '$.l') ORDER BY value DESC LIMIT 1";
  expect((await sql(query, { t })).texts).toEqual([
    `{"a":"${long}","b":[${long},0.0],"c":"1.5]","d":["${long}","0.0"],"value":${long}}`,
  ]);
  await expect(sql('SELECT o.x FROM t', { t })).rejects.toThrow('would round');
});

test.each(['1.2345678901234567890123e-5', '1.2345678901234567890123E+25', '12345678901234567891e0', '1e-400'])(
  'nor do they round %s',
  async (long) => {
    const { table: t } = await read('a.json', `{"o":{"l":[${long},${long},2e-3],"s":"\\u00e9] 1e-5,"}}`);
    const query =
      "SELECT o->>'$.l[1]' AS a, o->'l' AS b, o->>'s' AS c, value::VARCHAR AS d FROM t, json_each(o, '$.l') WHERE key = '0'";
    expect((await sql(query, { t })).texts).toEqual([
      `{"a":"${long}","b":[${long},${long},2e-3],"c":"é] 1e-5,","d":"${long}"}`,
    ]);
  },
);

test('half a surrogate pair changes nothing but itself', async () => {
  const { table: t } = await read('a.json', '[{"s":"a\\ud83d","o":["\\ud83d\\ude00\\\\ud83d\\udc00"]},{"s":"b"}]');
  const { rows, warnings } = await sql('FROM t', { t });
  expect(rows).toEqual([
    { s: 'a\uFFFD', o: ['😀\\ud83d\uFFFD'] },
    { s: 'b', o: null },
  ]);
  expect(warnings).toContain('"s" holds half');
});

test('decimals of different scales add up', async () => {
  const { table: t } = await read('a.json', '{"a":0.1234567890123456,"b":100000.5}');
  expect((await sql('SELECT a + b AS n FROM t', { t })).texts).toEqual(['{"n":100000.6234567890123456}']);
});

test('an empty table of unknown columns gives no rows', async () => {
  const [empty, full] = [await tableOf([]), await tableOf([{ n: 1 }])];
  expect((await sql('SELECT anything FROM empty', { empty })).rows).toEqual([]);
  expect((await sql('FROM "full" JOIN empty USING (n)', { empty, full })).rows).toEqual([]);
  expect((await sql('FROM "full" UNION ALL BY NAME FROM empty', { empty, full })).rows).toEqual([{ n: 1 }]);
});

test.each([
  ['SELECT n FROM a', [{ n: 'x' }]],
  ['FROM a UNION ALL FROM b UNION ALL FROM c', [{ n: 'x', m: 1 }]],
  ['SELECT n FROM a WHERE n NOT IN (SELECT id FROM b)', [{ n: 'x' }]],
  [
    'SELECT a.n, z.v, c.w + 1 AS w FROM a LEFT JOIN b z ON z.n = a.n LEFT JOIN c ON c.n = a.n',
    [{ n: 'x', v: null, w: null }],
  ],
  ['SELECT n, count(v) AS v FROM a LEFT JOIN b USING (n) GROUP BY n', [{ n: 'x', v: 0 }]],
])('beside a table of unknown columns, the others keep their rows: %s', async (query, rows) => {
  const tables = { a: await tableOf([{ n: 'x', m: 1 }]), b: await tableOf([]), c: await tableOf([]) };
  expect((await sql(query, tables)).rows).toEqual(rows);
});

test('and a misspelt column of theirs is still an error', async () => {
  const tables = { a: await tableOf([{ n: 1 }]), b: await tableOf([]) };
  await expect(sql('SELECT nn FROM a', tables)).rejects.toThrow('"nn"');
  await expect(sql('SELECT a.nn FROM a LEFT JOIN b USING (n)', tables)).rejects.toThrow('"nn"');
});

test('syntax is checked without tables or values', async () => {
  expect(await sqlSyntaxProblem('SELECT x FROM nowhere WHERE y = $1;')).toBeUndefined();
  expect(await sqlSyntaxProblem('PIVOT t ON k USING sum(n)')).toBeUndefined();
  expect(await sqlSyntaxProblem('SELEC 1')).toContain('syntax error');
  expect(await sqlSyntaxProblem('DROP TABLE t')).toContain('one SELECT');
});

test('only one SELECT runs, and it reaches no file', async () => {
  const [secret, made] = [freshPath(), freshPath()];
  writeFileSync(secret, 'x');
  await expect(sql(`FROM read_text(${literal(secret)})`)).rejects.toThrow('no file');
  for (const query of [`COPY (SELECT 1) TO ${literal(made)}`, 'SELECT 1; SELECT 2', 'SET threads = 1', '-- nothing']) {
    await expect(sql(query)).rejects.toThrow('one SELECT');
  }
  expect(existsSync(made)).toBe(false);

  const t = await tableOf([{ n: 1 }]);
  await expect(
    sql(`WITH c AS (COPY (SELECT 2 AS n) TO ${literal(`${t.dir}/rows.parquet`)} (USE_TMP_FILE false)) SELECT 1`, { t }),
  ).rejects.toThrow();
  expect((await sql('FROM t', { t })).rows).toEqual([{ n: 1 }]);
});

test('a fault is told in words', async () => {
  await expect(sql('SELECT nope FROM t', { t: await tableOf([{ note: 1 }]) })).rejects.toThrow(/"nope".*note/s);
  await expect(sql('SELEC 1')).rejects.toThrow('syntax error');
});

test('an abort interrupts the query', async () => {
  const context = newContext({ signal: AbortSignal.timeout(300) });
  await expect(sql('SELECT sum(hash(n)) FROM range(10000000000000) AS t(n)', {}, [], context)).rejects.toThrow(
    /timeout/,
  );
});

test('an error about JSON says what to write, and that works', async () => {
  const t = await tableOf([
    { item: { price: 1.25 }, code: 7 },
    { item: { price: 2 }, code: 'A7' },
  ]);
  await expect(sql('SELECT sum(item.price) FROM t', { t })).rejects.toThrow("(item->>'price')::DECIMAL(18, 2)");
  expect((await sql("SELECT sum((item->>'price')::DECIMAL(18, 2)) v FROM t", { t })).rows).toEqual([{ v: 3.25 }]);
  const among = (list) => sql(`SELECT code FROM t WHERE code IN (SELECT unnest(${list}))`, { t }, [['A7', 8]]);
  await expect(among('$1')).rejects.toThrow('unnest(json_items(');
  expect((await among('json_items($1)')).rows).toEqual([{ code: 'A7' }]);
});
