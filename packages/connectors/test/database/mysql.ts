import { parseJson } from '@penstock/model';
import { describe, expect, test } from 'vitest';
import { pingMysql } from '../../src/mysql/client.ts';
import { mysqlConnection } from '../../src/mysql/definition.ts';

export function onlyMysql(db) {
  if (db.name !== 'mysql') return;

  describe('MySQL itself', () => {
    const ping = (url) => pingMysql(mysqlConnection.schema.parse({ url }));

    test('tells what a connection reaches, or why it reaches nothing', async () => {
      expect(await ping(db.url)).toMatch(/database "test" as "root": \w+ \d/);
      await expect(ping(db.url.replace('root', 'nobody:wrong'))).rejects.toThrow("connection's user, password");
      await expect(ping(`${db.url}?socket=/tmp/other`)).rejects.toThrow('"socket"');
      await expect(ping(`${db.url}?ssl-mode=VERIFY_IDENTITY`)).rejects.toThrow('ssl-mode');
    });

    test('says what to do with more columns than it takes', async () => {
      const row = Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [`c${n}`, n]));
      await expect(db.load('too_wide', [row])).rejects.toThrow(/1,100 such columns.*sql node/);
    });

    test('is read exactly, in UTC', async () => {
      await db.exec(`CREATE TABLE sorts (u bigint unsigned, f float, b bit(12), z timestamp(6) NULL, zero date, j json);
        INSERT INTO sorts VALUES (18446744073709551615, 1234567.9, 2049, '2024-03-01 10:00:00.000001', '0000-00-00', '[9007199254740993]')`);
      expect((await db.read('SELECT * FROM sorts')).rows).toEqual(
        parseJson(
          `[{"u":18446744073709551615,"f":1234567.9,"b":2049,"z":"2024-03-01T10:00:00.000001Z","zero":"0000-00-00","j":[9007199254740993]}]`,
        ),
      );
    });

    test('refuses a table without transactions, and a character that a column lacks', async () => {
      await db.exec('CREATE TABLE loose (n int) ENGINE = MyISAM; CREATE TABLE latin (t text CHARACTER SET latin1)');
      await expect(db.load('loose', [{ n: 1 }])).rejects.toThrow('without transactions');
      await expect(db.load('latin', [{ t: '😀' }])).rejects.toThrow(/column.*\bt\b/);
    });

    test('refuses keys that only its collation takes for one', async () => {
      await db.exec('CREATE TABLE blind (id varchar(9), n int, v int)');
      for (const twin of ['A', 'a ', 'á'])
        await expect(db.merge('blind', [{ id: 'a' }, { id: twin }])).rejects.toThrow('would become one');
      const rows = ['a', 'a', 'A'].map((id, v) => ({ id, n: v >> 1, v }));
      await db.merge('blind', rows, { key: ['id', 'n'] });
      expect(await db.lines('blind')).toEqual(['A|1|2', 'a|0|1']);
    });

    test('updates a table that has a required column which the rows lack', async () => {
      await db.exec('CREATE TABLE needy (id int, v int, other int NOT NULL); INSERT INTO needy VALUES (1, 1, 7)');
      await db.merge('needy', [{ id: 1, v: 2 }]);
      expect(await db.lines('needy')).toEqual(['1|2|7']);
    });

    test('replaces rows that point to each other, and still checks the new ones', async () => {
      await db.exec('CREATE TABLE bosses (id int PRIMARY KEY, boss int, FOREIGN KEY (boss) REFERENCES bosses (id))');
      const replace = (boss) => db.load('bosses', [{ id: 1 }, { id: 2, boss }], { mode: 'replace' });
      await replace(1);
      await replace(1);
      await expect(replace(9)).rejects.toThrow('foreign key');
      expect(await db.lines('bosses')).toEqual(['1|', '2|1']);
    });

    test('keeps a text a text in a JSON column', async () => {
      await db.exec('CREATE TABLE documents (id int, v json)');
      const rows = ['abc', '12', 12, { a: 1 }].map((v, id) => ({ id, v }));
      await db.merge('documents', rows);
      expect((await db.read('SELECT * FROM documents ORDER BY id')).rows).toEqual(rows);
    });

    test('copies a shape with its reference system', async () => {
      await db.exec(`CREATE TABLE drawn (g geometry); CREATE TABLE redrawn LIKE drawn;
        INSERT INTO drawn VALUES (st_geomfromtext('LINESTRING(1 2,3 4)', 3857))`);
      await db.load('redrawn', (await db.read('SELECT * FROM drawn')).rows);
      expect(await db.lines('SELECT st_astext(g), st_srid(g) FROM redrawn')).toEqual(['LINESTRING(1 2,3 4)|3857']);
    });

    test('refuses what it would trim, make up or hang up on', async () => {
      await db.exec('CREATE TABLE fussy (c char(3), t timestamp NOT NULL DEFAULT current_timestamp, big longtext)');
      await expect(db.load('fussy', [{ c: 'a ' }])).rejects.toThrow('trailing spaces');
      await expect(db.load('fussy', [{ t: null }])).rejects.toThrow('present time');
      const [most] = await db.lines('SELECT @@max_allowed_packet');
      await expect(db.load('fussy', [{ big: 'x'.repeat(Number(most)) }])).rejects.toThrow('max_allowed_packet');
      await db.load('fussy', [{ c: 'a  ' }]);
      expect(await db.lines('SELECT c FROM fussy')).toEqual(['a']);
    });

    test('finishes widening a column after a kill', async () => {
      await db.load('halfway', [{ v: 1.5 }]);
      const [{ declared }] = await db.look(({ dialect }) => [dialect.column('v', 'text', 0)]);
      await db.exec(`ALTER TABLE halfway MODIFY v ${declared}
        COMMENT 'Penstock inferred text from decimal, and widens it if later rows need that.'`);
      await db.load('halfway', [{ v: '2.50' }]);
      expect(await db.lines('halfway')).toEqual(['1.5', '2.50']);
    });

    test('stops a query on the server when aborted', async () => {
      const sleepers = () => db.lines("SELECT count(*) FROM information_schema.processlist WHERE state = 'User sleep'");
      const abort = new AbortController();
      const outcome = db.read('SELECT sleep(600)', [], { signal: abort.signal }).catch((reason) => reason);
      await expect.poll(sleepers, { timeout: 30_000 }).toEqual(['1']);
      abort.abort('enough');
      expect(await outcome).toBe('enough');
      await expect.poll(sleepers, { timeout: 30_000 }).toEqual(['0']);
    });
  });
}
