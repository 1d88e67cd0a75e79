import { parseJson } from '@penstock/model';
import { findPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ODD_SETTINGS, startDatabase } from './database.ts';

describe.skipIf(!findPostgres().path)('the columns of a load', () => {
  let db: Awaited<ReturnType<typeof startDatabase>>;
  beforeAll(async () => {
    db = await startDatabase({ settings: ODD_SETTINGS });
  });
  afterAll(() => db?.stop());

  let tables = 0;
  function tableOf(type) {
    const name = `fit_${++tables}`;
    db.query(`CREATE TABLE ${name} (amount ${type})`);
    return name;
  }
  const shown = (table) =>
    db.query(`SET TimeZone = UTC; SET DateStyle = ISO; SET extra_float_digits = 1; TABLE ${table}`);
  beforeAll(() => {
    db.query(`CREATE DOMAIN cents AS numeric(6, 2); CREATE DOMAIN price AS cents CHECK (VALUE > 0);
      CREATE TYPE mood AS ENUM ('glad')`);
  });

  test('are made with a type for each kind, and give the same rows back', async () => {
    const rows = `[{"t":"","i":-9223372036854775808,"d":0.1234567890123456789012345,"f":1e-300,"b":false,
      "day":"2021-02-03","at":"2021-02-03T04:05:06.000007Z","j":{"n":[12345678901234567890123]}},
      {"t":null,"i":null,"d":null,"f":null,"b":null,"day":null,"at":null,"j":"7"}]`;
    await db.load('kinds', rows, { columns: { f: 'float', day: 'date', at: 'timestamp' } });
    expect(db.typesOf('kinds')).toBe(
      'text, bigint, numeric, double precision, boolean, date, timestamp with time zone, jsonb',
    );
    expect((await db.read('TABLE kinds')).rows).toEqual(parseJson(rows));
  });

  test.each([
    ['smallint', '7', '7'],
    ['integer', '"12"', '12'],
    ['integer', '3', '3', 'decimal'],
    ['numeric(6, 2)', '2.5', '2.50'],
    ['price', '2.25', '2.25'],
    ['real', '0.1', '0.1'],
    ['double precision', '0.30000000000000004', '0.30000000000000004'],
    ['money', '1.25', '$1.25'],
    ['varchar(2)', '"éé"', 'éé'],
    ['char(3)', '"a"', 'a'],
    ['text', '{"a":1}', '{"a":1}'],
    ['text', '"a"', 'a', 'json'],
    ['jsonb', '"007"', '"007"'],
    ['jsonb', '"{\\"a\\":1}"', '{"a": 1}'],
    ['date', '"2021-02-03T00:00:00Z"', '2021-02-03'],
    ['timestamp', '"2021-02-03T04:05:06Z"', '2021-02-03 04:05:06'],
    ['timestamp(0)', '"2021-02-03T04:05:06+01:00"', '2021-02-03 03:05:06', 'timestamp'],
    ['timestamptz', '"2021-02-03 04:05"', '2021-02-03 04:05:00+00'],
    ['timestamptz', '"2021-02-03"', '2021-02-03 00:00:00+00', 'date'],
    ['timestamptz', '"Wed, 03 Feb 2021 04:05:06 GMT"', '2021-02-03 04:05:06+00'],
    ['time', '"04:05:06.5"', '04:05:06.5'],
    ['text[]', '["a,b",null]', '{"a,b",NULL}'],
    ['numeric(4, 1)[]', '[1.5,2]', '{1.5,2.0}'],
    ['mood', '"glad"', 'glad'],
    ['boolean', '1', 't'],
  ])('of type %s take %s', async (type, value, expected, columnType) => {
    const table = tableOf(type);
    await db.load(table, `[{"amount":${value}},{"amount":null}]`, { columns: columnType && { amount: columnType } });
    expect(shown(table)).toBe(expected);
    expect(db.query(`SELECT count(*) FROM ${table} WHERE amount IS NULL`)).toBe('1');
  });

  test.each([
    ['smallint', '40000'],
    ['bigint', '0.5'],
    ['integer', '"007"'],
    ['integer', 'true'],
    ['numeric(6, 2)', '0.001'],
    ['numeric(3)', '1000'],
    ['numeric(3, -1)', '15'],
    ['price', '1.005'],
    ['price', '-1'],
    ['real', '16777217'],
    ['real', '0.123456789'],
    ['double precision', '9007199254740993'],
    ['money', '1.005'],
    ['varchar(2)', '"abc"'],
    ['varchar(2)', '"ab "'],
    ['char(2)', '"ab "'],
    ['name', `"${'n'.repeat(64)}"`],
    ['date', '"2021-02-03T04:05:06Z"'],
    ['date', '"2021-02-03T04:05:06Z"', 'timestamp'],
    ['date', '"2021-02-03T00:00:00+02:00"'],
    ['date', '"02/03/2021"'],
    ['timestamp', '"2021-02-03T04:05:06+02:00"'],
    ['timestamp(0)', '"2021-02-03T04:05:06.5Z"', 'timestamp'],
    ['timestamptz(3)', '"2021-02-03T04:05:06.0005Z"'],
    ['timestamptz', '"2021-02-03T04:05:06.123456789Z"'],
    ['timestamptz', '"now"'],
    ['time', '"04:05:06+02"'],
    ['time', '"2021-02-03 04:05:06"'],
    ['interval day', '"1 day 02:00"'],
    ['numeric(4, 1)[]', '[1.25]'],
    ['varchar(1)[]', '["ab"]'],
    ['uuid', '"x"'],
    ['mood', '"sad"'],
    ['text NOT NULL', 'null'],
  ])('of type %s refuse %s by name', async (type, value, columnType) => {
    const table = tableOf(type);
    const loading = db.load(table, `[{"amount":${value},"extra":1}]`, {
      columns: columnType && { amount: columnType },
    });
    await expect(loading).rejects.toThrow(/\bamount\b/);
    expect(db.query(`SELECT count(*) FROM ${table}`)).toBe('0');
    expect(db.typesOf(table)).not.toContain(', ');
  });

  test('take plain values straight, with no temporary table', async () => {
    db.query(`CREATE TABLE straight (a int, b numeric(6, 2), c real, d varchar(3), e date, f timestamptz(3), g timestamp, h uuid);
      CREATE ROLE lean LOGIN; GRANT INSERT ON straight TO lean; REVOKE TEMPORARY ON DATABASE postgres FROM public`);
    const at = '2021-02-03T04:05:06.5';
    const row = {
      a: '7',
      b: 1.25,
      c: 0.5,
      d: 'ééé',
      e: '2021-02-03',
      f: `${at}-02:00`,
      g: `${at}Z`,
      h: '0'.repeat(32),
    };
    await db.load('straight', [row, {}], { user: 'lean' });
    expect(shown('straight')).toContain('7|1.25|0.5|ééé|2021-02-03|2021-02-03 06:05:06.5+00|2021-02-03 04:05:06.5|0');
  });

  test('refuse nanoseconds, which PostgreSQL would round', async () => {
    const loading = db.load('fine', [{ at: '2021-02-03T04:05:06.000000007Z' }], { columns: { at: 'timestamp' } });
    await expect(loading).rejects.toThrow(/"at".*would be rounded/);
  });

  test('are not widened once their comment is changed, nor past a view', async () => {
    await db.load('pinned', [{ a: 1, b: 1, c: null }]);
    db.query('COMMENT ON COLUMN pinned.a IS NULL; CREATE VIEW over_pinned AS SELECT b, c FROM pinned');
    await expect(db.load('pinned', [{ a: 0.5 }])).rejects.toThrow(/"a".*"0.5" would be rounded/);
    await expect(db.load('pinned', [{ b: 0.5 }])).rejects.toThrow(/"b".*over_pinned/);
    await db.load('pinned', [{ c: 2 }]);
    expect(shown('pinned')).toBe('1|1|\n||2');
  });

  test("leave defaults in the server's time zone", async () => {
    db.query("CREATE TABLE zoned (at timestamptz, zone text DEFAULT current_setting('TimeZone'))");
    await db.load('zoned', [{ at: '2021-02-03 04:05' }]);
    expect(db.query('SELECT zone FROM zoned')).toBe('Asia/Kolkata');
  });

  test('refuse a NUL character, also nested, unless it is to be replaced', async () => {
    await expect(db.load('nul', [{ note: 'a\0b' }])).rejects.toThrow(/note.*replaceNul/s);
    await expect(db.load('nul', [{ extra: { a: '\0' } }])).rejects.toThrow(/extra.*replaceNul/s);
    const rows = [{ note: 'a\0b', extra: ['\0', '\\u0000'] }];
    for (const replaceNul of [true, '', '"']) await db.load('nul', rows, { replaceNul });
    expect((await db.read('TABLE nul')).rows).toEqual(
      ['\uFFFD', '', '"'].map((text) => ({ note: `a${text}b`, extra: [text, '\\u0000'] })),
    );
  });
});
