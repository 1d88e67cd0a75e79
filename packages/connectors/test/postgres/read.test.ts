import { parseJson } from '@penstock/model';
import { findPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ODD_SETTINGS, startDatabase } from './database.ts';

describe.skipIf(!findPostgres().path)('reading PostgreSQL', () => {
  let db: Awaited<ReturnType<typeof startDatabase>>;
  beforeAll(async () => {
    db = await startDatabase({ settings: ODD_SETTINGS });
  });
  afterAll(() => db?.stop());

  test.each([
    ['9223372036854775807', '9223372036854775807'],
    ['0.10000000000000000000000000001', '0.10000000000000000000000000001'],
    [`${'9'.repeat(50)}.25`, `${'9'.repeat(50)}.25`],
    ['0.1::float8 + 0.2::float8', '0.30000000000000004'],
    ['0.1::real', '0.1'],
    ["'NaN'::numeric", '"NaN"'],
    ["'-Infinity'::float8", '"-Infinity"'],
    ['(-1234.5)::money', '-1234.5'],
    ['true', 'true'],
    ["''", '""'],
    ['NULL::text', 'null'],
    ["'007'", '"007"'],
    [String.raw`E'a,"b"\r\n\\.\n'`, String.raw`"a,\"b\"\r\n\\.\n"`],
    [`'{"n": 12345678901234567890.123456789, "s": null}'::jsonb`, '{"n":12345678901234567890.123456789,"s":null}'],
    [`E'{"a":\\n [1]}'::json`, '{"a":[1]}'],
    [`'"7"'::jsonb`, '"7"'],
    ['ARRAY[[1, NULL], [9007199254740993, 4]]', '[[1,null],[9007199254740993,4]]'],
    [`ARRAY['NULL', NULL, '', 'a,"b"', '{}']`, String.raw`["NULL",null,"","a,\"b\"","{}"]`],
    [`ARRAY['{"a": 1}'::jsonb]`, '[{"a":1}]'],
    ['ARRAY[true, false]', '[true,false]'],
    ["ARRAY['2021-06-01 00:00:00.000123+02'::timestamptz]", '["2021-05-31T22:00:00.000123Z"]'],
    ["'{}'::int[]", '[]'],
    [String.raw`'\x00ff'::bytea`, String.raw`"\\x00ff"`],
    ["date '2021-02-03'", '"2021-02-03"'],
    ["date 'infinity'", '"infinity"'],
    ["date '0044-03-15 BC'", '"0044-03-15 (BC)"'],
    ["timestamp '2021-02-03 23:30:00'", '"2021-02-03T23:30:00.000Z"'],
    ["timestamptz '2021-02-03 23:30:00.123456-05'", '"2021-02-04T04:30:00.123456Z"'],
    ["timestamptz '1800-01-01 00:00:00Z'", '"1800-01-01T00:00:00.000Z"'],
    ["interval '1 day 02:00'", '"1 day 02:00:00"'],
  ])('%s is exact', async (sql, json) => {
    expect((await db.read(`SELECT ${sql} AS v`)).rows).toEqual([{ v: parseJson(json) }]);
  });

  test.each(['SELECT 1 AS n;', 'SELECT 1 AS n -- one', '/* one */ SELECT 1 AS n; -- done\n;'])(
    'takes %j',
    async (sql) => {
      expect((await db.read(sql)).rows).toEqual([{ n: 1 }]);
    },
  );

  test('gives many rows in order, or the first so many', async () => {
    const query = 'SELECT generate_series(40000, 1, -1) AS n';
    expect((await db.read(query)).rows.map(({ n }) => n)).toEqual(Array.from({ length: 40_000 }, (_, i) => 40_000 - i));
    expect((await db.read(query, [], { limit: 2 })).rows).toEqual([{ n: 40_000 }, { n: 39_999 }]);
    expect((await db.read(query, [], { limit: 0 })).rows).toEqual([]);
  });

  test.each([
    ['$1', "'; DROP TABLE x; --", "'; DROP TABLE x; --"],
    ['$1', 5, 5],
    ['$1', parseJson('9007199254740993'), parseJson('9007199254740993')],
    ['3 > $1', 2.5, true],
    ["'5'::text = $1", 5, true],
    ["date '2021-01-02' > $1", '2021-01-01', true],
    ['$1 IS NULL', null, true],
    ['2 = ANY ($1)', [1, 2], true],
    ['$1::jsonb', [], []],
    ["$1::jsonb ->> 'a'", { a: 'b' }, 'b'],
  ])('binds %s to %s', async (sql, value, expected) => {
    expect((await db.read(`SELECT ${sql} AS v`, [value])).rows).toEqual([{ v: expected }]);
  });

  test('changes nothing', async () => {
    db.query('CREATE TABLE kept AS SELECT 1 AS n; CREATE SEQUENCE counter');
    for (const sql of [
      'DELETE FROM kept RETURNING n',
      'SELECT 1; COMMIT; DELETE FROM kept',
      'WITH gone AS (DELETE FROM kept RETURNING n) SELECT * FROM gone',
      "SELECT nextval('counter')",
    ]) {
      await expect(db.read(sql)).rejects.toThrow(/read-only/);
    }
    expect(db.query('SELECT n FROM kept')).toBe('1');
  });

  test("gives the server's words for a bad query, also after many rows", async () => {
    await expect(db.read('SELECT * FROM absent')).rejects.toMatchObject({
      field: 'query',
      message: expect.stringContaining('"absent"'),
    });
    await expect(db.read('SELECT 1 / (30000 - n) FROM generate_series(1, 30000) n')).rejects.toThrow(
      /division by zero/,
    );
  });

  test('stops the query on the server when aborted', async () => {
    const sleepers = () => db.query("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    const abort = new AbortController();
    const outcome = db.read('SELECT pg_sleep(600)', [], { signal: abort.signal }).catch((reason) => reason);
    await expect.poll(sleepers, { timeout: 30_000 }).toBe('1');
    abort.abort('enough');
    expect(await outcome).toBe('enough');
    await expect.poll(sleepers, { timeout: 30_000 }).toBe('0');
  });
});
