import { findPostgres, startPostgres, type TestPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, beforeEach, describe, expect, vi } from 'vitest';
import { events, SINCE, source, sql, wired } from './receivers.ts';
import { chain, collector, table, test } from './rig.ts';

describe.skipIf(!findPostgres().path)('a PostgreSQL table', () => {
  let db: TestPostgres;
  beforeAll(async () => {
    db = await startPostgres();
  });
  afterAll(() => db?.stop());
  beforeEach(() => void vi.stubEnv('PENSTOCK_CONN_DB', db.url));
  const load = (table, mode, more) => ({
    id: 'load',
    type: 'postgres-exporter',
    connection: 'db',
    table,
    mode,
    ...more,
  });
  const ids = (table) => db.query(`SELECT string_agg(id::text, ',' ORDER BY id) FROM ${table}`);

  test.for([
    ['dropped', 'DROP TABLE %', '1,2,3'],
    ['remade', 'DROP TABLE %; CREATE TABLE % (id bigint, t bigint)', '1,2,3'],
    ['restored', 'ALTER TABLE % RENAME TO backup; CREATE TABLE % AS TABLE backup', '1,2,3'],
    ['emptied', 'TRUNCATE %', '3'],
  ])('that was %s gets what it lacks', async ([name, statement, held], { rig }) => {
    const rows = events(1, 2);
    const api = await source(rig, rows);
    await rig.run(chain(collector(api.url, SINCE), load(name, 'append')));
    db.query(statement.replaceAll('%', name));
    rows.push(...events(3));
    await rig.run(chain(collector(api.url, SINCE), load(`public."${name}"`, 'append')));
    expect(ids(name)).toBe(held);
  });

  test.for([
    ['by_column', 'FROM get', { incremental: { field: 't' } }],
    ['by_sent', 'FROM get', SINCE],
    ['by_made', 'SELECT id, t // 100 AS day FROM get', SINCE],
    ['by_remade', 'SELECT * REPLACE (t // 100 AS t), 0 AS day FROM get', SINCE, 't'],
  ])(
    '%s, replaced by a key that rows share, keeps the earlier ones',
    async ([name, query, settings, key = 'day'], { rig }) => {
      const rows = [{ id: 1, t: 10, day: 0 }];
      const loading = chain(
        collector((await source(rig, rows)).url, settings),
        sql(query),
        load(name, 'replace', { key: [key] }),
      );
      for (const id of [2, 3, 4]) {
        await rig.run(loading);
        rows.push({ id, t: id * 10, day: 0 });
      }
      expect(ids(name)).toBe('1,2,3');
    },
  );

  test("that is replaced by its source's id has the mark sent", async ({ rig }) => {
    const rows = events(1, 2);
    const api = await source(rig, rows);
    const lines = sql('SELECT get.id AS parent, unnest([1, 2]) AS id FROM get');
    const loading = chain(collector(api.url, SINCE), lines, load('lines', 'replace', { key: ['parent'] }));
    await rig.run(loading);
    rows[0].t = 30;
    expect([(await rig.run(loading)).rows.length, api.requests[1].query.since, ids('lines')]).toEqual([
      2,
      '20',
      '1,1,2,2',
    ]);
  });

  test('is not shared with a replace, however it is spelled', async ({ rig }) => {
    const nodes = [
      table('rows', events(1)),
      load('shared', 'append'),
      load('public.shared', 'replace', { id: 'other' }),
    ];
    const { error } = await rig.run(wired(nodes, ['rows', 'load'], ['rows', 'other']));
    expect([error, db.query("SELECT to_regclass('shared')")]).toEqual([
      expect.stringContaining('writes this table too'),
      '',
    ]);
  });
});
