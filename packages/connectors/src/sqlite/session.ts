import { hashJson, PenstockError } from '@penstock/model';
import { identifier } from '@penstock/tables';
import type { Session, TableName, Target, TargetColumn } from '../database/driver.ts';
import { type Filler, judgedHere } from '../database/intake.ts';
import { definitionOf, namesOf, temporaryName } from '../database/names.ts';
import { findFollower } from '../database/statements.ts';
import { dialect, isStrict, markedDefinition, storedColumn, strictDefinition } from './dialect.ts';
import { fill } from './fill.ts';
import type { Call } from './process.ts';
import { adoptSpellings } from './spellings.ts';

const { literal } = dialect;
const inMain = (name: string): string => `main.${identifier(name)}`;

/** With its CREATE TABLE. */
type SqliteTable = Target & { statement: string };

async function find(call: Call, { schema, table: [wanted] }: TableName): Promise<SqliteTable> {
  if (schema && !schema.includes('main')) {
    throw new PenstockError(`SQLite has no schemas. Call the table "${schema[0]}_${wanted}" or "${wanted}".`, {
      field: 'table',
    });
  }
  const [found] = (await call(
    'rows',
    `SELECT name, sql FROM main.sqlite_schema WHERE type IN ('table', 'view') AND name = ${literal(wanted)} COLLATE NOCASE`,
  )) as [string, string][];
  const [name, statement] = found ?? [wanted, ''];
  const fields = (await call(
    'rows',
    `SELECT name, type, dflt_value, pk OR name IN (SELECT part.name FROM pragma_index_list(${literal(name)}) AS list,
      pragma_index_info(list.name) AS part WHERE list."unique") FROM pragma_table_xinfo(${literal(name)}, 'main')`,
  )) as [string, string, string | null, bigint][];
  const columns = fields.map(([column, type, fallback, isUnique]) => ({
    ...storedColumn(column, type, statement),
    fallback: fallback && `(${fallback})`,
    isUnique: isUnique === 1n,
  }));
  return {
    sql: inMain(name),
    schema: 'main',
    name,
    isMissing: !found,
    columns,
    statement,
    instance: found && hashJson(statement),
  };
}

/** SQLite's documented way to change a definition that does not bear on what is stored. Indexes and views stay. */
async function redefine(call: Call, { name }: Target, from: TargetColumn, to: TargetColumn): Promise<void> {
  const version = Number((await call('rows', 'PRAGMA main.schema_version'))[0]?.[0]);
  await call(
    'exec',
    `PRAGMA writable_schema = ON;
    UPDATE main.sqlite_schema SET sql = replace(sql, ${literal(markedDefinition(from))}, ${literal(markedDefinition(to))})
      WHERE type = 'table' AND name = ${literal(name)};
    PRAGMA main.schema_version = ${version + 1}; PRAGMA writable_schema = RESET`,
  );
}

export function sessionOf(call: Call, signal: AbortSignal | undefined): Session {
  /** An index is quicker to build once the rows are there. */
  const indexes: string[] = [];
  const index = (schema: string, table: string, columns: TargetColumn[]): string =>
    columns.length > 0 ? `CREATE INDEX ${schema}.${temporaryName()} ON ${table} (${namesOf(columns)});` : '';
  async function temporary(definition: string, indexed: TargetColumn[]): Promise<string> {
    const table = temporaryName();
    await call('exec', `CREATE TEMPORARY TABLE ${table} ${definition}; ${index('temp', table, indexed)}`);
    return `temp.${table}`;
  }
  /** A table's own ON CONFLICT could drop rows without a word. Elsewhere OR ABORT would only overrule its triggers. */
  const lenient = new Set<string>();
  const orAbort = (table: string): string => (lenient.has(table) ? 'OR ABORT' : '');
  const filler: Filler = {
    dialect,
    createTemporary: (columns, indexed) => temporary(`(${columns.map(definitionOf).join(', ')})`, indexed),
    fill: (table, columns, cells) => fill(call, `INSERT ${orAbort(table)} INTO ${table}`, columns, cells, signal),
  };
  const session: Session<SqliteTable> = {
    dialect: {
      ...dialect,
      insert: (table, columns) => `INSERT ${orAbort(table)} INTO ${table} (${columns})`,
      update: (table, staged, changes) =>
        `UPDATE ${orAbort(table)} ${table} AS kept SET ${changes.map((change) => change.join(' = ')).join(', ')} FROM ${staged} AS staged`,
    },
    rows: (sql) => call('rows', sql),
    run: (sql) => call('run', sql),
    async tables() {
      const names = await call(
        'rows',
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
      );
      return names.map(([name]) => ({ schema: null, name: String(name) }));
    },
    async find(name) {
      const target = await find(call, name);
      if (/\bCONFLICT\b/i.test(target.statement)) lenient.add(target.sql);
      return target;
    },
    async create(target, columns, key) {
      await call('exec', `CREATE TABLE ${target.sql} (\n  ${columns.map(markedDefinition).join(',\n  ')}\n)`);
      indexes.push(index('main', identifier(target.name), key));
    },
    async add(target, columns) {
      const define = isStrict(target.statement) ? strictDefinition : markedDefinition;
      for (const column of columns) await call('exec', `ALTER TABLE ${target.sql} ADD ${define(column)}`);
    },
    async retype(target, from, to) {
      // Without a type, the column takes each new value as it is.
      const untyped = dialect.column(from.name, 'decimal', 0);
      const name = identifier(from.name);
      await redefine(call, target, from, untyped);
      await call('run', `UPDATE ${target.sql} SET ${name} = ${dialect.converted(from, to)} WHERE ${name} IS NOT NULL`);
      await redefine(call, target, untyped, to);
    },
    async receive(delivery) {
      const intake = await judgedHere(filler, delivery);
      const times = delivery.mappings.filter(({ input, column }) => input.type === 'timestamp' && !column.inferred);
      return {
        ...intake,
        async stage(key) {
          const staged = await intake.stage(key);
          for (const { column } of times.filter(({ column }) => key.includes(column)))
            await adoptSpellings(session, delivery.target, staged, column);
          return staged;
        },
      };
    },
    temporary: (query, indexed) => temporary(`AS ${query}`, indexed),
    async unlessCascading(target, where, remove) {
      const quoted = (name: string) => `group_concat(printf('"%w"', ${name}), ', ' ORDER BY seq)`;
      const primary = `(SELECT name FROM pragma_table_info(link."table") WHERE pk = link.seq + 1)`;
      const links = (await call(
        'rows',
        `SELECT child.name, ${quoted('"from"')}, ${quoted(`coalesce("to", ${primary})`)}
          FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link
          WHERE child.type = 'table' AND link."table" = ${literal(target.name)} COLLATE NOCASE
            AND on_delete NOT IN ('NO ACTION', 'RESTRICT') GROUP BY child.name, id`,
      )) as [string, string, string][];
      const cascades = links.map(([table, columns, targetColumns]) => ({
        table: inMain(table),
        columns,
        targetColumns,
      }));
      return (await findFollower(session, target, where, cascades)) ?? remove();
    },
    async commit() {
      await call('exec', indexes.splice(0).join(''));
      await call('exec', 'COMMIT');
    },
  };
  return session;
}
