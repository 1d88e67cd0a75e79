import { parseJson } from '@penstock/model';
import { describe, expect, test } from 'vitest';

export function queries(db) {
  describe('a query', () => {
    test('keeps twin columns, and the columns of an empty result', async () => {
      await db.load(
        'counted',
        Array.from({ length: 5000 }, (_, n) => ({ n, t: 'a' })),
      );
      expect((await db.read('SELECT 1 AS id, 2 AS id; -- done')).rows).toEqual([{ id: 1, id_2: 2 }]);
      expect((await db.read('SELECT * FROM counted WHERE n < 0')).columns).toEqual([
        { name: 'n', type: 'integer' },
        { name: 't', type: 'text' },
      ]);
    });

    test('gives its rows in order, or the first so many', async () => {
      const query = 'SELECT n FROM counted ORDER BY n DESC';
      expect((await db.read(query)).rows.map(({ n }) => n)).toEqual(Array.from({ length: 5000 }, (_, n) => 4999 - n));
      expect((await db.read(query, [], { limit: 2 })).rows).toEqual([{ n: 4999 }, { n: 4998 }]);
    });

    test.each([
      ['$1', "'; DROP TABLE x; -- \\", "'; DROP TABLE x; -- \\"],
      ['$1 - 1', parseJson('9007199254740993'), parseJson('9007199254740992')],
      ['5-$1', -2.5, 7.5],
      ["coalesce($1, 'none')", null, 'none'],
    ])('binds %s to %s', async (sql, value, expected) => {
      expect((await db.read(`SELECT ${sql} AS v`, [value])).rows).toEqual([{ v: expected }]);
    });

    test('changes nothing', async () => {
      await db.load('untouched', [{ n: 1 }]);
      for (const sql of [
        'DELETE FROM untouched RETURNING n',
        'DROP TABLE untouched',
        'SELECT 1; DELETE FROM untouched',
        'WITH one AS (SELECT 1) DELETE FROM untouched RETURNING n',
        ...({
          mysql: ["SELECT 1 INTO OUTFILE 'made'"],
          sqlite: [`VACUUM INTO '${db.dir}/made'`],
          duckdb: [`COPY untouched TO '${db.dir}/made'`, `FROM glob('${db.dir}/*')`],
        }[db.name] ?? []),
      ])
        await expect(db.read(sql), sql).rejects.toMatchObject({ field: 'query' });
      expect(await db.lines('untouched')).toEqual(['1']);
    });

    test("fails in the database's words", async () => {
      const message = expect.stringContaining('absent');
      await expect(db.read('SELECT * FROM absent')).rejects.toMatchObject({ field: 'query', message });
    });

    test('that never ends can be cancelled', async () => {
      await db.load(
        'many',
        Array.from({ length: 2000 }, (_, n) => ({ n })),
      );
      const endless = 'SELECT count(*) FROM many a, many b, many c, many d WHERE (a.n + b.n + c.n + d.n) % 7 = 1';
      const signal = AbortSignal.timeout(300);
      await expect(db.read(endless, [], { signal })).rejects.toMatchObject({ name: 'TimeoutError' });
      await db.load('many', [{ n: -1 }]);
    });

    if (db.name !== 'sqlite') return;

    test('keeps the type of each value in a column of several', async () => {
      const { rows } = await db.read("SELECT column1 AS v FROM (VALUES (1), ('1'), (2.5), ('a\"b'), (NULL))");
      expect(rows.map(({ v }) => v)).toEqual([1, '1', 2.5, 'a"b', null]);
    });
  });
}
