import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { parseJson } from '@penstock/model';
import { openPage, rowTexts, runSql, TableBuilder } from '@penstock/tables';
import { scratchFolder } from '@penstock/testkit';
import { catalog } from '../../src/catalog.ts';
import { loadInto } from '../../src/database/load.ts';
import { parseTableName } from '../../src/database/names.ts';

/** The shortest ways to load and read a database. `databaseOf` gives it for a user, or for the usual one. */
export function kitOf(name, databaseOf, where) {
  const scratch = scratchFolder();
  const warnings: string[] = [];
  const contextWith = (signal) => ({ scratchDir: scratch.dir, signal, warn: (message) => warnings.push(message) });
  const newDir = () => path.join(scratch.dir, randomUUID());

  async function load(target, rows, { columns, user, signal, attempt, table, ...settings } = {}) {
    const builder = new TableBuilder(newDir(), { columns }, contextWith());
    await builder.addRows(typeof rows === 'string' ? parseJson(rows) : rows);
    const fields = { id: 'load', type: `${name}-exporter`, ...where, table: target, mode: 'append' };
    const request = {
      node: catalog.of(fields).schema.parse({ ...fields, ...settings }),
      table: table ?? (await builder.finish()),
      loadId: randomUUID(),
      owner: randomUUID(),
      beforeCommit: async () => {},
    };
    return loadInto(databaseOf(user), { ...request, ...attempt }, contextWith(signal));
  }

  async function read(query, values = [], { limit, signal } = {}) {
    const database = databaseOf();
    const placed = query.replace(/\$(\d)/g, (mark, number) => database.placeholder?.(values[number - 1]) ?? mark);
    const table = await database.read({ query: placed, values, limit, dir: newDir() }, contextWith(signal));
    const rows = [];
    for await (const texts of rowTexts(table)) rows.push(...texts.map(parseJson));
    return { ...table, rows };
  }

  const sql = (query, tables = {}) =>
    runSql(newDir(), { query, values: [], tables: new Map(Object.entries(tables)) }, contextWith());

  async function tableOf(file, text) {
    const builder = new TableBuilder(newDir(), {}, contextWith());
    const bytes = { buffer: Buffer.from(text), size: Buffer.byteLength(text) };
    await builder.addPage(await openPage({ bytes, name: file }, {}, contextWith()));
    return builder.finish();
  }

  const look = (work) => databaseOf().open({}, work);

  return {
    ...{ load, read, sql, tableOf, look, warnings, remove: scratch.remove },
    merge: (target, rows, more = {}) => load(target, rows, { mode: 'merge', key: ['id'], ...more }),
    /** Runs statements that are parted by semicolons. */
    exec: (statements) =>
      databaseOf().open({ owner: 'test' }, async (session) => {
        for (const statement of statements.split(';')) await session.run(statement);
        await session.commit();
      }),
    /** A table's rows, or a query's, as sorted lines with | between the values. */
    async lines(from) {
      const { rows } = await read(/^SELECT/.test(from) ? from : `SELECT * FROM ${from}`);
      return rows.map((row) => Object.values(row).join('|')).sort();
    },
    columnsOf: (target) =>
      look(async (session) => (await session.find(parseTableName(target, session.dialect))).columns),
  };
}
