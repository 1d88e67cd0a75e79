import { setTimeout as sleep } from 'node:timers/promises';
import { findPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postgresConnection } from '../../src/postgres/connection.ts';
import { withSession } from '../../src/postgres/session.ts';
import { ODD_SETTINGS, startDatabase } from './database.ts';

describe.skipIf(!findPostgres().path)('PostgreSQL', () => {
  let db: Awaited<ReturnType<typeof startDatabase>>;
  beforeAll(async () => {
    db = await startDatabase({ settings: ODD_SETTINGS });
    db.query('CREATE DATABASE "sh/op"');
    db.query('CREATE SCHEMA staging; CREATE SCHEMA "Mixed"');
  });
  afterAll(() => db?.stop());

  const sorted = (table) => db.query(`SELECT * FROM ${table} ORDER BY 1`).split('\n');
  const merge = (name, rows, more = {}) => db.load(name, rows, { mode: 'merge', key: ['id'], ...more });
  const connect = (query, work) =>
    withSession(postgresConnection.schema.parse({ url: `${db.url}?${query}` }), undefined, work);
  const place = (query) =>
    connect(query, (session) => session.value("SELECT current_database() || '.' || current_schema()"));
  const extra = (json) => `__extra__=${encodeURIComponent(JSON.stringify(json))}`;

  describe('parameters', () => {
    test.each([
      ['dbname=sh%2Fop', 'sh/op.public'],
      ['options=-c%20search_path%3Dstaging', 'postgres.staging'],
      [extra({ dbname: 'sh/op', keepalives_idle: 30, sslmode: 'disable' }), 'sh/op.public'],
      [extra({ options: '-c search_path=staging' }), 'postgres.staging'],
      ['currentSchema=staging,public', 'postgres.staging'],
      ['schema=Mixed&pgbouncer=true', 'postgres.Mixed'],
      ['host=db.invalid&hostaddr=127.0.0.1&target_session_attrs=read-write', 'postgres.public'],
    ])('%s is heeded', async (query, expected) => {
      expect(await place(query)).toBe(expected);
    });

    test.each([
      ['service=shop', '"service"'],
      ['host=127.0.0.1,127.0.0.1', 'several hosts'],
      ['target_session_attrs=standby', 'target_session_attrs'],
      [extra({ sslmode: 'require' }), 'no TLS'],
      ['__extra__=%7B', 'not a JSON object'],
    ])('%s is refused', async (query, words) => {
      await expect(place(query)).rejects.toThrow(words);
    });
  });

  test('loaded ids move a sequence forward, and never back', async () => {
    db.query(`CREATE TABLE numbered (id int GENERATED ALWAYS AS IDENTITY, n serial, own serial);
      ALTER SEQUENCE numbered_n_seq RESTART 100; CREATE VIEW renamed AS SELECT own AS x FROM numbered`);
    const next = () =>
      db.query("SELECT nextval('numbered_id_seq'), nextval('numbered_n_seq'), nextval('numbered_own_seq')");
    await db.load('numbered', [{ id: 1, n: 7 }]);
    expect(next()).toBe('2|100|2');
    await db.load('renamed', [{ x: 50 }]);
    expect(next()).toBe('4|102|51');
  });

  test('a user who may not move the sequence is told', async () => {
    db.query('CREATE TABLE guarded (id serial); CREATE ROLE loader LOGIN; GRANT ALL ON guarded TO loader');
    await db.load('guarded', [{ id: 5 }], { user: 'loader' });
    expect([sorted('guarded'), db.warnings.at(-1)]).toEqual([['5'], expect.stringContaining('guarded_id_seq')]);
  });

  test('bytea takes bytes, and no other text', async () => {
    db.query('CREATE TABLE blobs (b bytea)');
    const table = await db.sql("SELECT from_hex('00ff') AS b");
    await db.load('blobs', [], { table });
    await db.load('blobs', [{ b: '\\x01' }]);
    await expect(db.load('blobs', [{ b: 'AP8=' }])).rejects.toThrow('from_base64');
    expect(db.query("SELECT encode(b, 'hex') FROM blobs ORDER BY 1")).toBe('00ff\n01');
  });

  test('a key that was read as a number goes into text only as it was written', async () => {
    db.query("CREATE TABLE versions (id text); INSERT INTO versions VALUES ('1.1')");
    const table = await db.tableOf('a.csv', 'id,n\n1.10,1\n');
    for (const each of [table, await db.sql('FROM t', { t: table })])
      await expect(merge('versions', [], { table: each })).rejects.toThrow('1.1 of 1.10');
    await merge('versions', [], { table: await db.tableOf('a.csv', 'id,n\n1.2,1\n') });
    expect(sorted('versions')).toEqual(['1.1|', '1.2|1']);
  });

  test('columns that differ only by case keep their places, in any order or alone', async () => {
    const [url, URL] = ['small', 'big'];
    for (const row of [{ url }, { URL, url }, { url, URL }, { URL }]) await db.load('links', [row]);
    await db.load('links', [], {
      table: await db.sql('FROM t', { t: await db.tableOf('a.csv', 'URL,url\nbig,small\n') }),
    });
    expect(db.query('SELECT * FROM links')).toBe('small|\nsmall|big\nsmall|big\n|big\nsmall|big');
    db.query('CREATE TABLE both_cases (url text, "URL" text)');
    await db.load('both_cases', [{ URL, url }]);
    expect(sorted('both_cases')).toEqual(['small|big']);
  });

  test('arrays of several dimensions go back as they were read', async () => {
    db.query(`CREATE TABLE grids (n numeric[], t text[]); CREATE TABLE copies (LIKE grids);
      INSERT INTO grids VALUES ('{{1.5,2},{NULL,4}}', ARRAY[[['a"\\', 'NULL']], [[E'b\\n{', NULL]]]), ('{}', '{x}')`);
    await db.load('copies', [], { table: await db.read('SELECT * FROM grids') });
    expect(sorted('copies')).toEqual(sorted('grids'));
    await expect(db.load('copies', [{ n: [[1], [2, 3]] }])).rejects.toThrow('does not fit');
  });

  describe('a replace', () => {
    test.each(['CASCADE', 'SET NULL'])('does not %s within its own table', async (action) => {
      db.query(`DROP TABLE IF EXISTS staff; CREATE TABLE staff (id int PRIMARY KEY, boss int REFERENCES staff ON DELETE ${action});
        INSERT INTO staff VALUES (1, NULL), (2, 1), (3, 2)`);
      const replace = (rows, key) => db.load('staff', rows, { mode: 'replace', key });
      await expect(replace([{ id: 1 }], ['id'])).rejects.toThrow('other rows of staff');
      await replace([{ id: 2 }, { id: 3 }], ['id']);
      db.query('UPDATE staff SET boss = 1');
      await replace([{ id: 8 }], []);
      expect(sorted('staff')).toEqual(['8|']);
    });

    test('does not cascade through a view, or into partitions', async () => {
      db.query(`CREATE TABLE teams (id int PRIMARY KEY); CREATE VIEW all_teams AS SELECT * FROM teams;
        CREATE TABLE players (team int REFERENCES teams ON DELETE CASCADE) PARTITION BY LIST (team);
        CREATE TABLE all_players PARTITION OF players DEFAULT; INSERT INTO teams VALUES (1); INSERT INTO players VALUES (1)`);
      await expect(db.load('all_teams', [{ id: 1 }], { mode: 'replace' })).rejects.toThrow('rows of players');
      await db.load('players', [{ team: 1 }], { mode: 'replace' });
      expect(sorted('players')).toEqual(['1']);
    });
  });

  test('a wait for a lock is told, with who holds it', async () => {
    db.query('CREATE TABLE locked (id int)');
    const told = [];
    let loading: Promise<unknown> | undefined;
    await connect('application_name=nightly', async (session) => {
      await session.run('BEGIN; LOCK locked');
      loading = db.load('locked', [{ id: 1 }], { attempt: { onWait: (reason) => told.push(reason) } });
      while (told.length === 0) await sleep(50);
    });
    await loading;
    expect(told).toEqual([expect.stringContaining('application "nightly"'), undefined]);
  });
});
