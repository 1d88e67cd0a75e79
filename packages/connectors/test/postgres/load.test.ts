import { findPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ODD_SETTINGS, startDatabase } from './database.ts';

describe.skipIf(!findPostgres().path)('loading PostgreSQL', () => {
  let db: Awaited<ReturnType<typeof startDatabase>>;
  beforeAll(async () => {
    db = await startDatabase({ settings: ODD_SETTINGS });
  });
  afterAll(() => db?.stop());

  const sorted = (table) => db.query(`SELECT * FROM ${table} row ORDER BY row`).split('\n');
  const numbered = (count) => Array.from({ length: count }, (_, id) => ({ id, text: `row ${id}` }));

  test('finds or makes the table that was meant', async () => {
    db.query('CREATE TABLE plain (n int)');
    for (const name of ['Plain', 'PUBLIC.plain', 'New Area.My Table', '"a.b"."c""d"', 'x"; DROP TABLE plain; --']) {
      await db.load(name, [{ n: 1 }]);
    }
    expect(sorted('plain')).toEqual(['1', '1']);
    for (const name of ['"New Area"."My Table"', '"a.b"."c""d"', '"x""; DROP TABLE plain; --"']) {
      expect(sorted(name)).toEqual(['1']);
    }
    await expect(db.load('a.b.c', [{ n: 1 }])).rejects.toMatchObject({ field: 'table' });
  });

  test('readers see the old rows until a replace commits', async () => {
    await db.load('watched', [{ n: 1 }]);
    const seen = [];
    const beforeCommit = async () => void seen.push(db.query("SET lock_timeout = '5s'; TABLE watched"));
    await db.load('watched', [{ n: 2 }], { mode: 'replace', attempt: { beforeCommit } });
    expect([...seen, ...sorted('watched')]).toEqual(['1', '2']);
  });

  test('merge lets the last row win, and leaves alone the columns that the input lacks', async () => {
    db.query(`CREATE TABLE people (id uuid, name text, team text NOT NULL DEFAULT 'new', n int GENERATED ALWAYS AS IDENTITY);
      INSERT INTO people VALUES ('${'a'.repeat(32)}', 'old', 'red')`);
    const rows = [
      ['b', 'first'],
      ['a', 'first'],
      ['A', null],
      ['c', 'only'],
      ['b', 'last'],
    ];
    await db.load(
      'people',
      rows.map(([id, name]) => ({ id: id.repeat(32), name })),
      { mode: 'merge', key: ['id'] },
    );
    expect(db.query('SELECT name, team, n FROM people ORDER BY id')).toBe('|red|1\nlast|new|3\nonly|new|2');
  });

  test('a refusal in the middle of the rows leaves the table as it was', async () => {
    db.query('CREATE TABLE checked (id bigint CHECK (id <> 9000)); INSERT INTO checked VALUES (-1)');
    await expect(db.load('checked', numbered(100_000), { mode: 'replace' })).rejects.toThrow(
      /checked_id_check.*row 9001/,
    );
    expect(sorted('checked')).toEqual(['-1']);
  });

  test('a connection lost in the middle of the rows is said so', async () => {
    db.query(`CREATE TABLE cut (id bigint, text text);
      CREATE FUNCTION leave() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
      CREATE TRIGGER leave BEFORE INSERT ON cut FOR EACH ROW EXECUTE FUNCTION leave()`);
    await expect(db.load('cut', numbered(100_000))).rejects.toThrow(/connection/);
  });

  test('loads at the same time make one schema and table, and double no key', async () => {
    const merges = [1, 2, 3, 4].map((n) => db.load(`rush.t${n % 2}`, numbered(500), { mode: 'merge', key: ['id'] }));
    const replaces = [1, 2].map(() => db.load('rush.whole', numbered(500), { mode: 'replace' }));
    await Promise.all([...merges, ...replaces]);
    for (const table of ['t0', 't1', 'whole']) expect(db.query(`SELECT count(*) FROM rush.${table}`)).toBe('500');
  });

  test('goes through a view, and under row security', async () => {
    db.query(`CREATE TABLE guarded (n bigint); CREATE VIEW front AS TABLE guarded; CREATE ROLE tenant LOGIN;
      GRANT INSERT ON guarded TO tenant; ALTER TABLE guarded ENABLE ROW LEVEL SECURITY; CREATE POLICY open ON guarded USING (true)`);
    await db.load('front', [{ n: 1 }]);
    await db.load('guarded', [{ n: 2 }], { user: 'tenant' });
    await expect(db.load('guarded', [{ extra: 1 }], { user: 'tenant' })).rejects.toThrow(/"extra".*owner/);
    expect(sorted('guarded')).toEqual(['1', '2']);
  });

  describe.each(['test', 'clerk'])('resumed by user %s', (user) => {
    function attempts(table) {
      db.query(`CREATE TABLE ${table} (n bigint); GRANT INSERT ON ${table} TO clerk`);
      let receipt: string | undefined;
      return (then = async () => {}, signal) => {
        const beforeCommit = (text) => {
          receipt = text;
          return then();
        };
        return db.load(table, [{ n: 1 }], {
          user,
          signal,
          attempt: { loadId: table, owner: table, receipt, beforeCommit },
        });
      };
    }
    beforeAll(() => void db.query('DO $$ BEGIN CREATE ROLE clerk LOGIN; EXCEPTION WHEN duplicate_object THEN END $$'));

    test('loads once', async () => {
      const attempt = attempts(`once_${user}`);
      await expect(attempt(() => Promise.reject(new Error('lease lost')))).rejects.toThrow('lease lost');
      expect([await attempt(), await attempt()]).toMatchObject([{ alreadyLoaded: false }, { alreadyLoaded: true }]);
      expect(sorted(`once_${user}`)).toEqual(['1']);
    });

    test('takes over from an attempt that hangs', async () => {
      const attempt = attempts(`hung_${user}`);
      let hanging: Promise<unknown> | undefined;
      await new Promise((reached) => {
        hanging = attempt(() => new Promise(reached)).catch(String);
      });
      expect(await attempt()).toMatchObject({ alreadyLoaded: false });
      expect(await hanging).toMatch(/connection.*lost/);
      expect(sorted(`hung_${user}`)).toEqual(['1']);
    });
  });

  test('an append is in doubt when it has no record and the server has restarted', async () => {
    db.query('CREATE TABLE doubted (n bigint); CREATE ROLE temp LOGIN; GRANT INSERT ON doubted TO temp');
    const attempt = { receipt: `unrecorded ${db.query('SELECT txid_current()')} 1600000000.000000` };
    await expect(db.load('doubted', [{ n: 1 }], { user: 'temp', attempt })).rejects.toThrow(/in doubt.*--resend/);
  });
});
