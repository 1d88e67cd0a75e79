import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { parseJson } from '@penstock/model';
import { openPage, rowTexts, runSql, TableBuilder } from '@penstock/tables';
import { type PostgresOptions, scratchFolder, startPostgres } from '@penstock/testkit';
import { loadInto } from '../../src/database/load.ts';
import { postgresConnection } from '../../src/postgres/connection.ts';
import { postgres } from '../../src/postgres/definition.ts';
import { driver } from '../../src/postgres/driver.ts';

/** A cluster, with the shortest ways to load and read it. */
export async function startDatabase(options?: PostgresOptions) {
  const server = await startPostgres(options);
  const scratch = scratchFolder();
  const warnings: string[] = [];
  const contextWith = (signal) => ({ scratchDir: scratch.dir, signal, warn: (message) => warnings.push(message) });
  const newDir = () => path.join(scratch.dir, randomUUID());
  const connectionOf = (user) => postgresConnection.schema.parse({ url: server.url.replace('test@', `${user}@`) });

  async function load(name, rows, { columns, user = 'test', signal, attempt, table, ...settings } = {}) {
    const builder = new TableBuilder(newDir(), { columns }, contextWith());
    await builder.addRows(typeof rows === 'string' ? parseJson(rows) : rows);
    const fields = { id: 'load', type: 'postgres-exporter', connection: 'db', table: name, mode: 'append' };
    const node = postgres.exporter.schema.parse({ ...fields, ...settings });
    const request = {
      node,
      table: table ?? (await builder.finish()),
      loadId: randomUUID(),
      owner: randomUUID(),
    };
    return loadInto(
      driver.connect(connectionOf(user)),
      { ...request, beforeCommit: async () => {}, ...attempt },
      contextWith(signal),
    );
  }

  async function read(query, values = [], { limit, signal } = {}) {
    const reading = { query, values, limit, dir: newDir() };
    const table = await driver.connect(connectionOf('test')).read(reading, contextWith(signal));
    const rows = [];
    for await (const texts of rowTexts(table)) rows.push(...texts.map(parseJson));
    return { ...table, rows };
  }

  const sql = (query, tables = {}) =>
    runSql(newDir(), { query, values: [], tables: new Map(Object.entries(tables)) }, contextWith());

  async function tableOf(name, text) {
    const builder = new TableBuilder(newDir(), {}, contextWith());
    const bytes = { buffer: Buffer.from(text), size: Buffer.byteLength(text) };
    await builder.addPage(await openPage({ bytes, name }, {}, contextWith()));
    return builder.finish();
  }

  const typesOf = (table) =>
    server.query(
      `SELECT string_agg(format_type(atttypid, atttypmod), ', ' ORDER BY attnum) FROM pg_attribute WHERE attrelid = '${table}'::regclass AND attnum > 0`,
    );

  function stop() {
    server.stop();
    scratch.remove();
  }
  return { ...server, load, read, sql, tableOf, typesOf, warnings, stop };
}

/** Settings under which careless code shifts dates and rounds floats. */
export const ODD_SETTINGS = {
  timezone: 'Asia/Kolkata',
  datestyle: 'German, DMY',
  extra_float_digits: '-5',
  bytea_output: 'escape',
  default_transaction_isolation: 'repeatable read',
};
