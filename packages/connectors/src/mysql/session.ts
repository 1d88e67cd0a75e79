import { codeOf, hashJson, PenstockError } from '@penstock/model';
import { identifier } from '@penstock/tables';
import { whileBusy } from '../database/busy.ts';
import type { Opening, Session, TargetColumn } from '../database/driver.ts';
import { judgedHere } from '../database/intake.ts';
import { definitionOf, temporaryName } from '../database/names.ts';
import { findFollower } from '../database/statements.ts';
import type { Changes } from './changes.ts';
import { fill } from './fill.ts';
import { findTable, indexParts, type MysqlTable, type Server } from './tables.ts';

export const lockName = (name: string): string => `'penstock ${hashJson(name).slice(0, 40)}'`;

export function sessionOf(server: Server, changes: Changes, opening: Opening): Session<MysqlTable> {
  const { client, dialect } = server;
  // The index is part of the definition, since adding one would commit.
  async function temporary(columns: TargetColumn[], indexed: TargetColumn[], query = ''): Promise<string> {
    const table = temporaryName();
    const parts = columns.map((column) => `${definitionOf(column)} NULL`);
    if (indexed.length > 0) parts.push(`INDEX ${indexParts(indexed)}`);
    const definition = parts.length > 0 ? `(${parts.join(', ')})` : '';
    await client.run(`CREATE TEMPORARY TABLE ${table} ${definition} ${query}`).catch((error) => {
      if (codeOf(error) !== 'ER_DBACCESS_DENIED_ERROR') throw error;
      throw new PenstockError(
        `${dialect.wordsOf(error)} Nothing was loaded. A load by key needs CREATE TEMPORARY TABLES on that database.`,
      );
    });
    return table;
  }
  const session: Session<MysqlTable> = {
    dialect,
    address: async () => [client.options.host.replace(/^localhost$/, '127.0.0.1'), client.options.port],
    rows: client.rows,
    run: async (sql) => (await client.run(sql)).affectedRows,
    attempt: (work) => work(),
    async tables() {
      const names = await client.rows(
        "SELECT table_name FROM information_schema.tables WHERE table_schema = database() AND table_type = 'BASE TABLE'",
      );
      return names.map(([name]) => ({ schema: null, name: String(name) }));
    },
    async find(name) {
      const target = await findTable(server, name);
      // Temporary tables need a database to lie in.
      if (!client.options.database && !target.isMissing) await client.run(`USE ${identifier(target.schema)}`);
      return target;
    },
    async lock(name) {
      const held = new Error('Another load has the lock.');
      const holderOf = (error: unknown) => (error === held ? `${name} in MySQL, held by another load` : undefined);
      await whileBusy(opening, holderOf, async () => {
        if (Number(await client.value(`SELECT get_lock(${lockName(name)}, 0)`)) !== 1) throw held;
      });
    },
    async check(target) {
      if (!target.hasTransactions) {
        throw new PenstockError(
          `${target.sql} is a view or a table without transactions, such as MyISAM, so a failed load could not be taken back. Use a table with ENGINE = InnoDB.`,
          { field: 'table' },
        );
      }
      if (opening.owner !== undefined) for (const column of target.columns) await changes.finish(target, column);
    },
    async create(target, columns, key) {
      await changes.create(target, columns, key);
      if (!client.options.database) await client.run(`USE ${identifier(target.schema)}`);
    },
    add: (target, columns) => changes.add(target, columns),
    retype: (target, from, to) => changes.retype(target, from, to),
    async receive(delivery) {
      const { target, rows, extras } = delivery;
      const intake = await judgedHere(
        { dialect, createTemporary: temporary, fill: (...given) => fill(server, ...given) },
        delivery,
      );
      // In a partial row, a null may stand for a value that it lacks.
      const stamping = target.columns.filter(({ stampsNull }) => stampsNull && !extras.withStated);
      return {
        ...intake,
        misfit: async (mapping) =>
          stamping.includes(mapping.column) && (await rows.hasNulls(mapping.input.name))
            ? 'a null would become the present time, since it is NOT NULL.'
            : intake.misfit(mapping),
      };
    },
    temporary: (query, indexed) => temporary([], indexed, `AS ${query}`),
    async unlessCascading(target, where, remove) {
      const quoted = (name: string) => `group_concat('"', replace(${name}, '"', '""'), '"' ORDER BY ordinal_position)`;
      const links = (await client.rows(
        `SELECT part.table_schema, part.table_name, ${quoted('column_name')}, ${quoted('referenced_column_name')},
            max(delete_rule)
          FROM information_schema.key_column_usage AS part
          JOIN information_schema.referential_constraints AS link USING (constraint_schema, constraint_name, table_name)
          WHERE referenced_table_schema = ${dialect.literal(target.schema)}
            AND part.referenced_table_name = ${dialect.literal(target.name)}
          GROUP BY part.table_schema, part.table_name, part.constraint_name`,
      )) as [string, string, string, string, string][];
      const keys = links.map(([schema, name, columns, targetColumns, rule]) => {
        return { table: `${identifier(schema)}.${identifier(name)}`, columns, targetColumns, rule };
      });
      // It checks row by row, so it could not empty a table whose rows point to each other.
      if (where === 'true' && keys.length > 0 && keys.every(({ table }) => table === target.sql)) {
        await client.run('SET foreign_key_checks = 0');
        return remove().finally(() => client.run('SET foreign_key_checks = 1'));
      }
      const cascades = keys.filter(({ rule }) => rule !== 'NO ACTION' && rule !== 'RESTRICT');
      return (await findFollower(session, target, where, cascades)) ?? remove();
    },
    begin: async () => void (await client.run('START TRANSACTION')),
    async commit() {
      changes.keep();
      await client.run('COMMIT');
    },
  };
  return session;
}
