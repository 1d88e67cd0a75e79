import { describe, expect, test } from 'vitest';

const numbered = (count) => Array.from({ length: count }, (_, id) => ({ id, text: `row ${id}` }));

export function modes(db) {
  test('a name is never run, and the tables can be listed', async () => {
    await db.exec('CREATE TABLE plain (n int)');
    for (const name of ['Plain', 'x"; DROP TABLE plain; --', '"a.b"']) await db.load(name, [{ n: 1 }]);
    expect(await db.lines('plain')).toEqual(['1']);
    const names = (await db.look((session) => session.tables())).map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['plain', 'x"; DROP TABLE plain; --', 'a.b']));
    await expect(db.load('a.b.c', [{ n: 1 }])).rejects.toMatchObject({ field: 'table' });
  });

  test('no rows still make the table, once its columns are known', async () => {
    await db.load('unknown', []);
    await db.merge('known', [], { columns: { id: 'integer' } });
    await db.merge('unkeyed', [], { columns: { n: 'integer' } });
    expect([await db.columnsOf('unknown'), await db.columnsOf('known')]).toMatchObject([[], [{ inferred: 'integer' }]]);
  });

  test('an append is made once, however often it is tried', async () => {
    let receipt: string | undefined;
    const attempt = (then = async () => {}) => {
      const beforeCommit = (text) => {
        receipt = text;
        return then();
      };
      return db.load('once', [{ n: 1 }], { attempt: { loadId: 'once', receipt, beforeCommit } });
    };
    await expect(attempt(() => Promise.reject(new Error('lease lost')))).rejects.toThrow('lease lost');
    expect(await db.columnsOf('once')).toEqual([]);
    expect([await attempt(), await attempt()]).toMatchObject([{ alreadyLoaded: false }, { alreadyLoaded: true }]);
    expect(await db.lines('once')).toEqual(['1']);
  });

  test('a refusal in the middle of the rows leaves rows and columns as they were', async () => {
    await db.exec('CREATE TABLE checked (id bigint CHECK (id <> 9000)); INSERT INTO checked VALUES (-1)');
    await expect(db.load('checked', numbered(10_000), { mode: 'replace' })).rejects.toThrow(/id.*Nothing was loaded/s);
    expect(await db.lines('checked')).toEqual(['-1']);
  });

  test('loads at the same time make one table, and double no key', async () => {
    const merges = [1, 2, 3, 4].map((n) => db.merge(`rush${n % 2}`, numbered(500)));
    const replaces = [1, 2].map(() => db.load('rush', numbered(500), { mode: 'replace' }));
    await Promise.all([...merges, ...replaces]);
    for (const table of ['rush0', 'rush1', 'rush']) expect(await db.lines(table)).toHaveLength(500);
  });

  describe('a replace', () => {
    test('keeps the table, and empties it only when allowed', async () => {
      await db.load('stock', [{ n: 1 }]);
      await db.exec('CREATE VIEW in_stock AS SELECT n FROM stock');
      await db.load('stock', [{ n: 2, more: true }], { mode: 'replace' });
      await expect(db.load('stock', [], { mode: 'replace' })).rejects.toMatchObject({ field: 'allowEmpty' });
      for (const mode of ['replace', 'merge']) await db.load('stock', [], { mode, key: ['n'] });
      expect(await db.lines('in_stock')).toEqual(['2']);
      await db.load('stock', [], { mode: 'replace', allowEmpty: true });
      expect(await db.lines('stock')).toEqual([]);
    });

    test('by key takes null as a key like any other', async () => {
      const replace = (...rows) =>
        db.load(
          'sales',
          rows.map(([shop, day, n]) => ({ shop, day, n })),
          { mode: 'replace', key: ['shop', 'day'] },
        );
      await replace(['a', 1, 0], [null, 1, 2], [null, 2, 3]);
      await replace([null, 1, 4], [null, 1, 5]);
      await replace(['a', 1, 1], ['A', 1, 6]);
      expect(await db.lines('sales')).toEqual(['A|1|6', 'a|1|1', '|1|4', '|1|5', '|2|3']);
    });

    // DuckDB has no foreign keys that follow a delete.
    if (db.name === 'duckdb') return;

    test.each(['CASCADE', 'SET NULL'])('does not %s into other rows', async (action) => {
      await db.exec(`DROP TABLE IF EXISTS desks; DROP TABLE IF EXISTS staff;
        CREATE TABLE staff (id int PRIMARY KEY, boss int, FOREIGN KEY (boss) REFERENCES staff (id) ON DELETE ${action});
        CREATE TABLE desks (owner int, FOREIGN KEY (owner) REFERENCES staff (id) ON DELETE ${action});
        INSERT INTO staff VALUES (1, NULL), (2, 1), (3, 2), (4, NULL); INSERT INTO desks VALUES (4)`);
      const replace = (rows, key) => db.load('staff', rows, { mode: 'replace', key });
      await expect(replace([{ id: 1 }], ['id'])).rejects.toThrow(/other rows of \S*staff/);
      await expect(replace([{ id: 8 }], [])).rejects.toThrow(/desks.*merge/);
      await replace([{ id: 2 }, { id: 3 }], ['id']);
      expect([await db.lines('staff'), await db.lines('desks')]).toEqual([['1|', '2|', '3|', '4|'], ['4']]);
    });
  });

  describe('a merge', () => {
    test('keeps the last of many rows for each key, and tells all keys apart', async () => {
      const long = 'x'.repeat(5000);
      const ids = ['a', 'A', 'a ', 'á', '😀', '😁', `${long}1`, `${long}2`];
      const rows = Array.from({ length: 400 }, (_, n) => ({ id: ids[n % 8], n }));
      await db.merge('latest', rows.slice(0, 4));
      await db.merge('latest', rows);
      expect((await db.read('SELECT * FROM latest ORDER BY n')).rows).toEqual(rows.slice(-8));
    });

    test('writes a change of case, and refuses a key that is missing or null', async () => {
      await db.exec('CREATE TABLE keyed (id int, name varchar(9))');
      for (const name of ['ann', 'Ann']) await db.merge('keyed', [{ id: 1, name }]);
      await expect(db.merge('keyed', [{ code: 1 }])).rejects.toThrow(/"id".*"code"/);
      await expect(db.merge('keyed', [{ id: 2 }, { id: null }])).rejects.toThrow(/"id" is null/);
      expect(await db.lines('keyed')).toEqual(['1|Ann']);
    });

    test('keeps two keys that only text tells apart', async () => {
      await db.merge('codes', [{ id: 2.5 }]);
      await db.merge('codes', [{ id: '3.1' }, { id: '3.10' }]);
      await db.merge('codes', [{ id: '2.5' }]);
      expect(await db.lines('codes')).toEqual(['2.5', '3.1', '3.10']);
      await expect(db.merge('codes', [], { table: await db.tableOf('a.csv', 'id\n1.10\n') })).rejects.toThrow(
        '1.1 of 1.10',
      );
    });

    test.each([
      ['numbers', 9, 10],
      ['digits', '9', '10'],
      ['offsets', '2024-01-01T10:00:00+02:00', '2024-01-01 03:30-0500'],
      ['fractions', '2024-01-01T10:00:00Z', '2024-01-01T10:00:00.000001Z'],
      ['mail', 'Wed, 03 Jan 2024 10:00:00 GMT', 'Fri Jan 05 10:00:00 +0100 2024'],
      ['ids', '01B', '01a'],
    ])('keeps the newest row, stored or not, by %s', async (name, older, newer) => {
      const stateAfter = async (...rows) => {
        await db.merge(
          name,
          rows.map(([t, state]) => ({ id: 1, t, state })),
          { attempt: { newest: 't' } },
        );
        return String(await db.lines(`SELECT state FROM ${name}`));
      };
      expect(await stateAfter([newer, 'paid'], [older, 'new'])).toBe('paid');
      expect(await stateAfter([older, 'late'])).toBe('paid');
      expect(await stateAfter([newer, 'tied'], [null, 'undated'])).toBe('undated');
    });

    test("clears what the source no longer gives, and leaves the table's own columns", async () => {
      await db.exec(`CREATE TABLE whole (id int, coupon varchar(9), note varchar(9) NOT NULL DEFAULT 'mine');
        INSERT INTO whole (id, coupon) VALUES (1, 'x'), (2, 'y')`);
      await db.merge('whole', [{ id: 1 }, { id: 3 }], { attempt: { sourceColumns: ['id', 'Coupon', 'gone'] } });
      expect(await db.lines('whole')).toEqual(['1||mine', '2|y|mine', '3||mine']);
    });

    test('of partial rows writes only what each states', async () => {
      await db.exec(`CREATE TABLE shops (id int, name text, city varchar(9) DEFAULT '?', t int);
        INSERT INTO shops VALUES (1, 'a', 'X', 5), (2, 'b', 'Y', 5), (3, 'c', 'Z', 5)`);
      const partial = { partial: true, attempt: { newest: 't', sourceColumns: ['name', 'city'] } };
      await db.merge('shops', '[{"id":1,"name":"A"},{"id":3,"city":null},{"id":4,"name":"d"}]', partial);
      expect(await db.lines('shops')).toEqual(['1|A|X|5', '2|b|Y|5', '3|c||5', '4|d|?|']);
      const changes =
        '[{"id":2,"t":8,"name":"new"},{"id":2,"t":7,"name":"old","city":"W"},{"id":2,"t":4,"city":"stale"}]';
      await db.merge('shops', changes, partial);
      const table = await db.sql("SELECT 1 AS id, NULL::VARCHAR AS name, 'V' AS city");
      await db.merge('shops', [], { ...partial, table });
      expect((await db.lines('shops')).slice(0, 2)).toEqual(['1|A|V|5', '2|new|W|8']);
    });
  });
}
