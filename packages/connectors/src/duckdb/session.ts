import { hashJson } from '@penstock/model';
import { ATTACHED, identifier, literal } from '@penstock/tables';
import type { Session, TableName, Target, TargetColumn } from '../database/driver.ts';
import { type Filler, judgedHere } from '../database/intake.ts';
import { collationOf, definitionOf, namesOf, temporaryName } from '../database/names.ts';
import { cast, dialect, inferredComment, storedColumn } from './dialect.ts';

export type Statements = Pick<Session, 'rows' | 'run'>;

const MEMORY_MB = 512;
/** Each column has buffers of its own. */
const MEMORY_MB_A_COLUMN = 4;
const HERE = `database_name = ${literal(ATTACHED)}`;

async function find({ rows }: Statements, name: TableName): Promise<Target> {
  const [wantedSchema, wantedTable] = [name.schema?.[0] ?? 'main', name.table[0]];
  const fields = (await rows(
    `SELECT schema_name, table_name, column_name, data_type, comment, column_default, EXISTS (
        FROM duckdb_constraints() AS rule WHERE rule.table_oid = field.table_oid
          AND constraint_type IN ('PRIMARY KEY', 'UNIQUE') AND list_contains(constraint_column_names, column_name))
      FROM duckdb_columns() AS field WHERE ${HERE} AND lower(schema_name) = lower(${literal(wantedSchema)})
        AND lower(table_name) = lower(${literal(wantedTable)}) ORDER BY column_index`,
  )) as [string, string, string, string, string | null, string | null, boolean][];
  const [schema, table] = fields[0] ?? [wantedSchema, wantedTable];
  const [[statement = ''] = []] = (await rows(
    `SELECT sql FROM duckdb_tables() WHERE ${HERE} AND schema_name = ${literal(schema)} AND table_name = ${literal(table)}`,
  )) as string[][];
  // A staged column needs the collation too, or two keys that are one would both be added.
  const collated = (column: TargetColumn): TargetColumn => {
    const collation = column.declared === 'VARCHAR' && collationOf(column.name, statement);
    return collation ? { ...column, declared: `VARCHAR COLLATE ${collation}` } : column;
  };
  return {
    sql: `${identifier(schema)}.${identifier(table)}`,
    schema,
    name: table,
    isMissing: fields.length === 0,
    columns: fields.map(([, , column, declared, comment, fallback, isUnique]) => ({
      ...collated(storedColumn(column, declared, comment)),
      fallback: fallback && `CAST(${fallback} AS ${declared})`,
      isUnique,
    })),
    instance: hashJson(fields),
  };
}

/** It makes no index: DuckDB joins without one, and cannot change a column that has one. */
export function sessionOf(statements: Statements): Session {
  const { rows, run } = statements;
  let widest = 0;
  const comment = async (target: Target, columns: TargetColumn[]): Promise<void> => {
    for (const { name, declared } of columns.filter(({ inferred }) => inferred))
      await run(`COMMENT ON COLUMN ${target.sql}.${identifier(name)} IS ${literal(inferredComment(declared))}`);
  };
  async function temporary(definition: string): Promise<string> {
    const table = temporaryName();
    await run(`CREATE TEMPORARY TABLE ${table} ${definition}`);
    return `temp.main.${table}`;
  }
  const filler: Filler = {
    dialect,
    createTemporary: (columns) => temporary(`(${columns.map(definitionOf).join(', ')})`),
    async fill(table, filled, { texts, from }) {
      const columns = filled.map(({ column }) => column);
      const values = columns.map((column, place) => cast(texts[place] ?? 'NULL', column));
      await run(`INSERT INTO ${table} (${namesOf(columns)}) SELECT ${values.join(', ')} FROM ${from(0)}`);
    },
  };
  return {
    dialect,
    rows,
    run,
    async tables() {
      const found = await rows(`SELECT nullif(schema_name, 'main'), table_name FROM duckdb_tables() WHERE ${HERE}`);
      return (found as [string | null, string][]).map(([schema, name]) => ({ schema, name }));
    },
    find: (name) => find(statements, name),
    async create(target, columns) {
      await run(`CREATE SCHEMA IF NOT EXISTS ${identifier(target.schema)}`);
      await run(`CREATE TABLE ${target.sql} (${columns.map(definitionOf).join(', ')})`);
      await comment(target, columns);
    },
    async add(target, columns) {
      for (const column of columns) await run(`ALTER TABLE ${target.sql} ADD ${definitionOf(column)}`);
      await comment(target, columns);
    },
    async retype(target, from, to) {
      const name = identifier(to.name);
      await run(`ALTER TABLE ${target.sql} ALTER ${name} TYPE ${to.declared} USING ${dialect.converted(from, to)}`);
      await comment(target, [to]);
    },
    async receive(delivery) {
      widest = Math.max(widest, delivery.mappings.length, delivery.target.columns.length);
      await run(`SET memory_limit = '${MEMORY_MB + widest * MEMORY_MB_A_COLUMN}MB'`);
      return judgedHere(filler, delivery);
    },
    temporary: (query) => temporary(`AS ${query}`),
    commit: async () => void (await run('COMMIT')),
  };
}
