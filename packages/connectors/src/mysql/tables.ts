import { type ColumnType, columnType, hashJson, PenstockError } from '@penstock/model';
import { identifier } from '@penstock/tables';
import type { Dialect, Spellings, TableName, Target, TargetColumn } from '../database/driver.ts';
import { definitionOf } from '../database/names.ts';
import type { Client } from './client.ts';
import { capacityOf } from './dialect.ts';

export interface Server {
  client: Client;
  dialect: Dialect;
  isMariaDb: boolean;
}

/** With the type whose spelling its values may still have, after a kill in the middle of widening it. */
export type MysqlColumn = TargetColumn & {
  unfinishedFrom?: ColumnType | undefined;
  /** A TIMESTAMP NOT NULL, which stores the present time for a null. */
  stampsNull?: boolean;
};
export type MysqlTable = Target<MysqlColumn> & { hasTransactions: boolean };

// Later loads look for this text, so it must never change.
const COMMENT = /^Penstock inferred (\w+)(?: from (\w+))?, and widens it if later rows need that\.$/;
const INDEX_CHARACTERS = 750;

export function markedDefinition({ dialect }: Server, column: MysqlColumn): string {
  const from = column.unfinishedFrom ? ` from ${column.unfinishedFrom}` : '';
  const comment = `Penstock inferred ${column.inferred}${from}, and widens it if later rows need that.`;
  return `${definitionOf(column)} NULL${column.inferred ? ` COMMENT ${dialect.literal(comment)}` : ''}`;
}

/** An index takes only the start of a long text. */
export function indexParts(columns: TargetColumn[]): string {
  const most = Math.floor(INDEX_CHARACTERS / Math.max(4, columns.length));
  const parts = columns.map(({ name, declared }) => {
    const size = /^\w*(text|blob)/.test(declared) ? Infinity : Number(/^var\w+\((\d+)/.exec(declared)?.[1]);
    return size > most ? `${identifier(name)}(${most})` : identifier(name);
  });
  return `(${parts.join(', ')})`;
}

type Field = [
  name: string,
  type: string,
  collation: string | null,
  comment: string,
  fallback: string | null,
  key: string,
  extra: string,
];

/** The type that a column's comment says Penstock inferred, and the one that it is being widened from. */
export const inferredTypes = (comment: string): (ColumnType | undefined)[] =>
  (COMMENT.exec(comment) ?? []).slice(1).map((each) => columnType.safeParse(each).data);

/** MariaDB's JSON is a text with a check. */
async function jsonColumns({ client, dialect, isMariaDb }: Server, schema: string, table: string): Promise<string[]> {
  if (!isMariaDb) return [];
  const checks = await client.rows(
    `SELECT check_clause FROM information_schema.check_constraints
      WHERE constraint_schema = ${dialect.literal(schema)} AND table_name = ${dialect.literal(table)}`,
  );
  return checks.flatMap(([clause]) => {
    const [, quote, name] = /^json_valid\((["`])(.*)\1\)$/s.exec(String(clause)) ?? [];
    return quote && name ? name.replaceAll(quote + quote, quote) : [];
  });
}

function storedColumn({ dialect, isMariaDb }: Server, field: Field, isJson: boolean): MysqlColumn {
  const [name, type, collation, comment, given, key, extra] = field;
  const declared = collation ? `${type} COLLATE ${collation}` : type;
  const isSql = isMariaDb || extra.includes('DEFAULT_GENERATED');
  const written = given === null || (isSql && given === 'NULL') ? null : isSql ? given : dialect.literal(given);
  const traits = { fallback: written, isUnique: key === 'PRI' || key === 'UNI' };
  const [inferred, from] = inferredTypes(comment);
  const own = inferred && dialect.column(name, inferred, Number(/,(\d+)\)/.exec(type)?.[1]));
  if (own?.declared === declared.replace('bigint(20)', 'bigint')) return { ...own, ...traits, unfinishedFrom: from };
  return { name, declared, capacity: isJson && type === 'longtext' ? { kind: 'json' } : capacityOf(type), ...traits };
}

export async function findTable(server: Server, { schema, table }: TableName): Promise<MysqlTable> {
  const { client, dialect } = server;
  // One name at a time: the server then looks it up as it would in a statement, with or without regard to case.
  const first = async (spellings: Spellings, query: (name: string) => string): Promise<unknown[] | undefined> => {
    for (const name of new Set(spellings))
      for (const row of await client.rows(query(dialect.literal(name)))) return row;
    return undefined;
  };
  const [known] = schema
    ? ((await first(
        schema,
        (name) => `SELECT schema_name FROM information_schema.schemata WHERE schema_name = ${name}`,
      )) ?? schema)
    : [await client.value('SELECT database()')];
  if (typeof known !== 'string') {
    const message = `The connection names no database for "${table[0]}". Add one to its URL, or write database.table.`;
    throw new PenstockError(message, { field: 'table' });
  }
  const where = (name: string) => `WHERE table_schema = ${dialect.literal(known)} AND table_name = ${name}`;
  const found = await first(
    table,
    (name) => `SELECT table_name, transactions, create_time FROM information_schema.tables
      LEFT JOIN information_schema.engines USING (engine) ${where(name)}`,
  );
  const name = String(found?.[0] ?? table[0]);
  const described = await client.rows(
    `SELECT is_nullable, column_name, column_type, collation_name, column_comment, column_default, column_key, extra
      FROM information_schema.columns ${where(dialect.literal(name))} ORDER BY ordinal_position`,
  );
  const fields = described.map((row) => row.slice(1) as Field);
  const json = await jsonColumns(server, known, name);
  return {
    sql: `${identifier(known)}.${identifier(name)}`,
    schema: known,
    name,
    isMissing: !found,
    columns: fields.map((field, place) => ({
      ...storedColumn(server, field, json.includes(field[0])),
      stampsNull: field[1].startsWith('timestamp') && described[place]?.[0] === 'NO',
    })),
    instance: found && hashJson([String(found[2]), fields]),
    hasTransactions: !found || found[1] === 'YES',
  };
}
