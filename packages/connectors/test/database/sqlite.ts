import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { driver } from '../../src/sqlite/driver.ts';

export function onlySqlite(db) {
  if (db.name !== 'sqlite') return;

  const execOne = (statement) =>
    driver.openFile(path.join(db.dir, db.where.path)).open({ owner: 'test' }, async (session) => {
      await session.run(statement);
      await session.commit();
    });

  describe('SQLite itself', () => {
    test('gets short and long numbers alike as integers and reals, in order', async () => {
      const numbers = [
        0, -1, 999999999, -99999999, 1000000000, 2147483648, 0.1, -2.5, 0.0000001, 1234.5678, 12345.67891,
      ];
      const rows = Array.from({ length: 1000 }, (_, place) => ({ place, n: numbers[place % numbers.length] }));
      await db.load('sized', rows);
      const stored = await db.read('SELECT place, n, typeof(n) AS kind FROM sized');
      expect(stored.rows).toEqual(rows.map((row) => ({ ...row, kind: Number.isInteger(row.n) ? 'integer' : 'real' })));
    });

    test("lets a trigger ignore a conflict, but not the table's own rule", async () => {
      await db.exec('CREATE TABLE watched (id int, v int); CREATE TABLE noted (id int PRIMARY KEY ON CONFLICT IGNORE)');
      for (const event of ['INSERT', 'UPDATE'])
        await execOne(
          `CREATE TRIGGER on_${event} AFTER ${event} ON watched BEGIN INSERT OR IGNORE INTO noted VALUES (1); END`,
        );
      await db.load('watched', [{ id: 1 }, { id: 2 }]);
      await db.merge('watched', [{ id: 2, v: 5 }, { id: 3 }]);
      expect(await db.lines('watched')).toEqual(['1|', '2|5', '3|']);
      await expect(db.load('noted', [{ id: 1 }])).rejects.toThrow('UNIQUE');
    });

    test.each(['merge', 'replace'])('finds a time key in its stored spelling, in a %s', async (mode) => {
      const table = `timed_${mode}`;
      await db.exec(
        `CREATE TABLE ${table} (id datetime, v int); INSERT INTO ${table} VALUES ('2024-01-01 10:00:00', 1)`,
      );
      const rows = [
        { id: '2024-01-01T11:00:00+01:00', v: 2 },
        { id: '2024-01-02T00:00:00Z', v: 3 },
      ];
      await db.merge(table, rows, { mode, columns: { id: 'timestamp' } });
      expect(await db.lines(table)).toEqual(['2024-01-01 10:00:00|2', '2024-01-02T00:00:00.000Z|3']);
    });

    test('keeps numbers and texts apart in a column without a type', async () => {
      await db.exec('CREATE TABLE untyped (v)');
      const rows = [1, '1', -2.5, 1e-300, '"a\0', null].map((v) => ({ v }));
      await db.load('untyped', rows);
      expect((await db.read('SELECT v FROM untyped')).rows).toEqual(rows);
      await expect(db.load('untyped', '[{"v":"a"},{"v":18446744073709551617}]')).rejects.toThrow('rounded');
    });

    test('adds columns to a STRICT table', async () => {
      await db.exec('CREATE TABLE stern (id int) STRICT');
      for (const id of [1, 2]) await db.load('stern', [{ id, b: true, d: 1.5, j: [1] }]);
      expect(await db.lines('stern')).toEqual(['1|1|1.5|[1]', '2|1|1.5|[1]']);
    });

    test('says that a view is one', async () => {
      await db.exec('CREATE TABLE bare (n); CREATE VIEW viewed AS SELECT * FROM bare');
      await expect(db.load('viewed', [{ n: 1 }])).rejects.toThrow('is a view');
    });

    test.each(['?', ':a', '@a', '$1x'])('refuses the placeholder %s, which gets no value', async (mark) => {
      const reading = driver.openFile(':memory:').read({ query: `SELECT ${mark}`, values: [] }, { scratchDir: db.dir });
      await expect(reading).rejects.toThrow('placeholder');
    });

    test('refuses text that is not UTF-8, and keeps a real replacement character', async () => {
      await expect(db.read("SELECT CAST(x'e9' AS TEXT) AS old")).rejects.toThrow('"old" has a text that is not UTF-8');
      expect(await db.lines("SELECT 'a' || char(65533)")).toEqual(['a\uFFFD']);
    });
  });
}
