import { parseJson } from '@penstock/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

export function columns(db) {
  let tables = 0;
  const valuesOf = async (table) => (await db.read(`SELECT v FROM ${table} ORDER BY n`)).rows.map(({ v }) => v);
  const typesOf = async (table) => (await db.columnsOf(table)).map(({ inferred }) => inferred);

  describe('the columns that Penstock makes', () => {
    test('have a type for each kind of value, and give the same rows back in every mode', async () => {
      const text = `[{"id":1,"t":"","i":-9223372036854775808,"d":0.1234567890123456789012345,"f":1e-300,"b":false,
        "day":"2021-02-03","at":"2021-02-03T04:05:06.000007Z","j":{"n":[12345678901234567890123]}},
        {"id":2,"t":"007","i":9007199254740993,"d":-19.9,"f":0.30000000000000004,"b":true,"day":"0999-12-31",
        "at":"1969-12-31T23:59:59.500Z","j":"7"},
        {"id":3,"t":null,"i":null,"d":null,"f":null,"b":null,"day":null,"at":null,"j":null}]`;
      const columns = { f: 'float', day: 'date', at: 'timestamp' };
      for (const [mode, ...key] of [['append'], ['replace'], ['replace', 'id'], ['merge', 'id']]) {
        if (mode === 'merge') await db.exec('UPDATE kinds SET t = NULL, d = 1, b = NULL, j = NULL');
        await db.load('kinds', text, { columns, mode, key });
        const { rows } = await db.read('SELECT * FROM kinds ORDER BY id');
        expect(rows).toEqual(parseJson(text));
      }
      expect(String(await typesOf('kinds'))).toBe('integer,text,integer,decimal,float,boolean,date,timestamp,json');
    });

    test.each(['18446744073709551616', `${'7'.repeat(45)}.5`, `0.${'3'.repeat(70)}`])('hold %s', async (number) => {
      await db.load(`long_${number.length}`, `[{"n":1},{"n":${number}}]`);
      expect(await db.lines(`long_${number.length}`)).toEqual(['1', number].sort());
    });

    test('hold any text, also alone on its line', async () => {
      const pieces = ['\\.', '\\N', '"', "'", ',', '\n', '\r', '\r\n', ' ', '\t', '\\', '#', '?', '😀', '\uFEFF', 'a'];
      const unit = fc.constantFrom(...pieces, ...(db.name === 'postgres' ? [] : ['\0']));
      const texts = fc.sample(fc.option(fc.string({ unit, maxLength: 4 })), { seed: 1, numRuns: 2000 });
      const rows = ['\\.', ...texts].map((text) => ({ text }));
      await db.load('texts', rows);
      expect((await db.read('SELECT * FROM texts')).rows).toEqual(rows);
    });

    test('may be hundreds', async () => {
      const row = { id: 1, ...Object.fromEntries(Array.from({ length: 420 }, (_, n) => [`c${n}`, `v${n}`])) };
      for (const c7 of ['old', 'v7']) await db.merge('wide', [{ ...row, c7 }]);
      expect((await db.read('SELECT * FROM wide')).rows).toEqual([row]);
    });

    test.each([
      ['null', '5', 'integer', '[null,5]'],
      ['null', '{"a":1}', 'json', '[null,{"a":1}]'],
      ['1', 'null', 'integer', '[1,null]'],
      ['1', '0.5', 'decimal', '[1,0.5]'],
      ['1', '18446744073709551616', 'decimal', '[1,18446744073709551616]'],
      ['0.5', '0.123456789012', 'decimal', '[0.5,0.123456789012]'],
      ['1', '"007"', 'text', '["1","007"]'],
      ['10.5', '"x"', 'text', '["10.5","x"]'],
      ['true', '1', 'text', '["true","1"]'],
      ['"a"', '2', 'text', '["a","2"]'],
      ['1', '[1]', 'json', '[1,[1]]'],
      ['[1]', '"[2]"', 'json', '[[1],"[2]"]'],
      [
        '"2021-02-03"',
        '"2021-02-03T04:05:06Z"',
        'timestamp',
        '["2021-02-03T00:00:00.000Z","2021-02-03T04:05:06.000Z"]',
        'date',
        'timestamp',
      ],
      ['"2021-02-03"', '[1]', 'json', '["2021-02-03",[1]]', 'date'],
    ])('for %s that then get %s are %s', async (first, second, type, expected, ...declared) => {
      const table = `grown_${++tables}`;
      for (const [n, value] of [first, second].entries())
        await db.load(table, `[{"n":${n},"v":${value}}]`, { columns: declared[n] && { v: declared[n] } });
      const values = await valuesOf(table);
      expect([(await typesOf(table))[1], values]).toEqual([type, parseJson(expected)]);
    });

    test('are as narrow as before when the load that widened them fails', async () => {
      const row = { id: 1, flag: true, amount: 1.5, at: '2021-02-03T04:05:06.500Z' };
      await db.merge('undone', [row], { columns: { at: 'timestamp' } });
      const before = [await typesOf('undone'), await db.lines('undone')];
      const attempt = { beforeCommit: () => Promise.reject(new Error('lease lost')) };
      const wider = { id: 'x', flag: 'x', amount: 'x', at: [1], more: 1 };
      await expect(db.merge('undone', [wider], { attempt })).rejects.toThrow('lease lost');
      expect([await typesOf('undone'), await db.lines('undone')]).toEqual(before);
    });

    test('keep their places where they differ only by case', async () => {
      const [url, URL] = ['small', 'big'];
      for (const row of [{ url }, { URL, url }, { url, URL }, { URL }]) await db.load('links', [row]);
      expect(await db.lines('links')).toEqual(['small|', 'small|big', 'small|big', '|big']);
    });

    test('get names that are distinct and stable, however long or odd', async () => {
      const long = 'é'.repeat(70);
      const names = [`${long}1`, `${long}2`, 'xmin', 'select', 'a"; --', "it's \\ $1 `?`", '😀 '];
      await db.load('named', [Object.fromEntries(names.map((name, index) => [name, index]))]);
      await db.load('named', [{ [`${long}2`]: 1, xmin: 2, SELECT: 3 }]);
      expect(await db.lines('named')).toEqual(['0|1|2|3|4|5|6', '|1|2|3|||']);
    });

    test('get another text for a NUL, also a nested one, if asked', async () => {
      await db.load('nul', [{ note: 'a\0b', extra: ['\0', '\\u0000'] }], { replaceNul: '"' });
      const [{ note, extra }] = (await db.read('SELECT * FROM nul')).rows;
      expect([note, extra]).toEqual(['a"b', ['"', '\\u0000']]);
    });
  });

  describe('your own column', () => {
    const ownTable = async (type) => {
      await db.exec(`CREATE TABLE fit_${++tables} (n int, v ${type})`);
      return `fit_${tables}`;
    };
    const bytes = { postgres: 'bytea' }[db.name] ?? 'blob';
    const moment = { mysql: 'datetime(3)', postgres: 'timestamp(3)', duckdb: 'timestamp_ms' }[db.name];
    /** The cases of a type that SQLite does not enforce: it keeps such values as they are. */
    const strict = (...cases) => (db.name === 'sqlite' ? [] : cases);

    test.each([
      ['smallint', '7', '7'],
      ['integer', '"12"', '12'],
      ['decimal(6, 2)', '2.5', '2.5'],
      ['float4', '0.1', '0.1'],
      ['float8', '0.30000000000000004', '0.30000000000000004'],
      ['varchar(2)', '"éé"', '"éé"'],
      ['text', '{"a":1}', '"{\\"a\\":1}"'],
      ['date', '"2021-02-03"', '"2021-02-03"'],
      [bytes, '"\\\\x00ff"', db.name === 'duckdb' ? '"AP8="' : '"\\\\x00ff"'],
      ...strict(
        ['date', '"2021-02-03T00:00:00Z"', '"2021-02-03"'],
        [moment, '"2021-02-03T04:05:06.5Z"', '"2021-02-03T04:05:06.500Z"'],
        ['time', '"04:05:06"', '"04:05:06"'],
      ),
    ])('of type %s takes %s', async (type, value, expected) => {
      const table = await ownTable(type);
      await db.load(table, `[{"n":1,"v":${value}},{"n":2,"v":null}]`);
      expect(await valuesOf(table)).toEqual([parseJson(expected), null]);
    });

    test.each([
      ['integer', '"007"'],
      ['decimal(6, 2)', '0.1234567890123456789'],
      ['float8', '9007199254740993'],
      [bytes, '"AP8="'],
      ...strict(
        ['smallint', '40000'],
        ['bigint', '2.5'],
        ['decimal(6, 2)', '0.001'],
        ['float4', '16777217'],
        ['date', '"2021-02-03T04:05:06Z"'],
        ['date', '"02/03/2021"'],
        [moment, '"2021-02-03T04:05:06+02:00"'],
        [moment, '"2021-02-03T04:05:06.0005Z"'],
        ['time', '"2021-02-03 04:05:06"'],
      ),
      ...({
        mysql: [
          ['varchar(2)', '"ab "'],
          ["enum('a', 'b')", '"1"'],
          ['int unsigned', '-1'],
        ],
        sqlite: [
          ['json', '"007"'],
          ['', '18446744073709551617'],
        ],
        duckdb: [
          ['integer[]', '[1.5]'],
          ['struct(a int)', '{"a":1,"b":2}'],
        ],
      }[db.name] ?? []),
    ])('of type %s refuses %s, and names both', async (type, value) => {
      const table = await ownTable(type);
      const { message } = await db.load(table, `[{"v":${value},"extra":1}]`).catch((error) => error);
      expect(message).toMatch(/column "?v\b/i);
      expect(message).toContain(value.replace(/^"|"$/g, ''));
      expect([await db.lines(table), (await db.columnsOf(table)).length]).toEqual([[], 2]);
    });
  });
}
