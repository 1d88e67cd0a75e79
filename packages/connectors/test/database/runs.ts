import { jsonAnswer } from '@penstock/testkit';
import { describe, expect, vi } from 'vitest';
import { chain, collector, table, test } from '../rig.ts';

/** Runs the nodes as a chain, with the database as the connection or in the files folder. */
export function runOn(db, rig, nodes, { params, ...options } = {}) {
  if (db.url) vi.stubEnv('PENSTOCK_CONN_DB', db.url);
  return rig.run({ ...chain(...nodes), params }, { ...(db.dir && { filesDir: db.dir }), ...options });
}

export const exporterOf = (db, name, settings) => ({
  id: 'load',
  type: `${db.name}-exporter`,
  ...db.where,
  table: name,
  ...settings,
});

export function runs(db) {
  describe('a run', () => {
    test('reads from its mark', async ({ rig }) => {
      const at = (hour) => ({ at: `2024-03-01T0${hour}:00:00.000Z` });
      await db.load('events', [1, 2, 3].map(at), { columns: { at: 'timestamp' } });
      const query = 'SELECT e.at FROM events e WHERE e.at > $marks.get ORDER BY 1 LIMIT 2';
      const node = { id: 'get', type: `${db.name}-collector`, ...db.where, query };
      const incremental = { field: 'at', start: '2024-01-01T00:00:00Z' };
      for (const hours of [[1, 2], [3], []])
        expect(await runOn(db, rig, [{ ...node, incremental }])).toMatchObject({ status: 'done', rows: hours.map(at) });
    });

    test('gives all rows again to a table that was dropped, and none to one that was worked off', async ({ rig }) => {
      const api = await rig.serve(() => jsonAnswer([{ t: 1 }, { t: 2 }]));
      const nodes = [collector(api.url, { incremental: { field: 't' } }), exporterOf(db, 'queue', { mode: 'append' })];
      const after = async (statement) => {
        if (statement) await db.exec(statement);
        expect((await runOn(db, rig, nodes)).error).toBeUndefined();
        return db.lines('queue');
      };
      expect([await after(), await after()]).toEqual([
        ['1', '2'],
        ['1', '2'],
      ]);
      expect(await after('DELETE FROM queue')).toEqual([]);
      expect(await after('DROP TABLE queue')).toEqual(['1', '2']);
      expect(await after('DROP TABLE queue; CREATE TABLE queue (t int)')).toEqual(['1', '2']);
    });

    test.for([
      ['a full run', 'restored', '2024-03-05 10:00:00', '2024-03-02 10:00:00', true],
      ['the hour that the clocks repeat', 'repeated', '2024-10-27 02:50:00', '2024-10-27 02:10:00', false],
    ])('takes a row whose time has gone back in %s', async ([, name, before, after, full], { rig }) => {
      let row = { id: 1, at: before, state: 'old' };
      const api = await rig.serve(() => jsonAnswer([row]));
      const get = collector(api.url, { incremental: { field: 'at', timezone: 'Europe/Berlin', lookback: 1e6 } });
      const nodes = [get, exporterOf(db, name, { mode: 'merge', key: ['id'] })];
      await runOn(db, rig, nodes);
      row = { id: 1, at: after, state: 'new' };
      const { node } = await runOn(db, rig, nodes);
      expect(node.warnings.join().includes('Left out 1 row')).toBe(full);
      if (full) await runOn(db, rig, nodes, { full });
      expect(await db.lines(`SELECT state FROM ${name}`)).toEqual(['new']);
    });

    if (db.name !== 'sqlite' && db.name !== 'duckdb') return;

    test('takes keys for one that your collation does', async () => {
      await db.exec('CREATE TABLE folded (id text COLLATE NOCASE, v int)');
      for (const v of [1, 2])
        await db.merge('folded', [
          { id: 'B', v: 0 },
          { id: 'b', v },
        ]);
      expect(await db.lines('folded')).toEqual(['b|2']);
    });

    test('misses no row whose time has an offset', async ({ rig }) => {
      const query = 'SELECT t FROM western WHERE t > $marks.get';
      const incremental = { field: 't', start: '2024-01-01', lookback: 60 };
      for (const minute of [10, 20]) {
        const rows = [{ t: `2024-03-01T10:${minute}:00-05:00` }];
        await db.load('western', rows);
        const node = { id: 'get', type: `${db.name}-collector`, ...db.where, query, incremental };
        expect((await runOn(db, rig, [node])).rows).toEqual(rows);
      }
    });

    test('says what it waits for while the file is held at its start', async ({ rig }) => {
      const nodes = [table('rows', [{ n: 1 }]), exporterOf(db, 'awaited', { mode: 'append' })];
      let outcome = Promise.resolve({});
      await db.hold(
        () =>
          new Promise((release) => {
            const onReport = (report) =>
              report.nodes.some(({ waiting }) => waiting?.reason.includes('lock')) && release();
            outcome = runOn(db, rig, nodes, { onReport });
          }),
      );
      expect((await outcome).status).toBe('done');
    });

    test('keeps to the files folder, makes no file to read, and spoils no other', async ({ rig }) => {
      const read = { id: 'get', type: `${db.name}-collector`, path: 'none.db', query: 'SELECT 1' };
      expect((await runOn(db, rig, [read])).error).toContain('no file "none.db"');
      const rows = table('rows', [{ n: 1 }]);
      await runOn(db, rig, [rows, { id: 'save', type: 'file-exporter', path: 'rows.csv' }]);
      const load = (path) => runOn(db, rig, [rows, exporterOf(db, 't', { mode: 'append', path })]);
      expect((await load('rows.csv')).error).toMatch(/"rows.csv" is no \w+ database/);
      expect((await load('../out.db')).error).toContain('leaves the files folder');
    });
  });
}
