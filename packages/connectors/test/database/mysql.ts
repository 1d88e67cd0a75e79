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
