import path from 'node:path';
import { findMariadb, findPostgres, scratchFolder, startMariadb } from '@penstock/testkit';
import { afterAll, beforeAll, describe } from 'vitest';
import { driver as duckdb } from '../../src/duckdb/driver.ts';
import { mysqlConnection } from '../../src/mysql/definition.ts';
import { driver as mysql } from '../../src/mysql/driver.ts';
import { driver as sqlite } from '../../src/sqlite/driver.ts';
import { ODD_SETTINGS, startDatabase } from '../postgres/database.ts';
import { kitOf } from './kit.ts';

function inFile(name, driver) {
  const { dir, remove } = scratchFolder();
  const where = { path: `raw.${name}` };
  const kit = kitOf(name, () => driver.openFile(path.join(dir, where.path)), where);
  /** Keeps readers out too while `work` lasts. */
  const hold = (work) =>
    driver.openFile(path.join(dir, where.path)).open({ owner: 'test' }, async (session) => {
      if (name === 'sqlite') for (const sql of ['COMMIT', 'BEGIN EXCLUSIVE']) await session.run(sql);
      await work();
    });
  return { ...kit, where, dir, hold, stop: () => [kit.remove(), remove()] };
}

async function startMysql() {
  const server = await startMariadb(['--default-time-zone=+05:30']);
  const connectionOf = (user = 'root') => mysqlConnection.schema.parse({ url: server.url.replace('root', user) });
  const where = { connection: 'db' };
  const kit = kitOf('mysql', (user) => mysql.connect(connectionOf(user)), where);
  return { ...server, ...kit, where, stop: () => [kit.remove(), server.stop()] };
}

const DATABASES = {
  postgres: { isMissing: () => !findPostgres().path, start: () => startDatabase({ settings: ODD_SETTINGS }) },
  mysql: { isMissing: () => !findMariadb().path, start: startMysql },
  sqlite: { start: () => inFile('sqlite', sqlite) },
  duckdb: { start: () => inFile('duckdb', duckdb) },
};

/** Runs each suite on each database. Its `db` is filled in before the first test. */
export function onEachDatabase(...suites) {
  for (const [name, { isMissing, start }] of Object.entries(DATABASES)) {
    describe.skipIf(isMissing?.())(name, () => {
      const db = { name };
      beforeAll(async () => void Object.assign(db, await start()), 120_000);
      afterAll(() => db.stop?.());
      for (const suite of suites) suite(db);
    });
  }
}
