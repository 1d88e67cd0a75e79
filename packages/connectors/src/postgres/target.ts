import { hashJson, PenstockError } from '@penstock/model';
import { escapeIdentifier } from 'pg';
import type { TableName, Target } from '../database/driver.ts';
import { type DescribedColumn, storedColumn } from './dialect.ts';
import type { PostgresColumn } from './fit.ts';
import type { Session } from './session.ts';

export type PostgresTable = Target<PostgresColumn> & { takesCopy: boolean };

const FIND_SCHEMA = 'SELECT nspname FROM pg_namespace WHERE nspname = ANY ($1) ORDER BY array_position($1, nspname)';

const FIND_TABLE = `
  SELECT class.oid, nspname AS schema, relname AS name,
    relkind IN ('r', 'p', 'f') AND NOT relhasrules AND NOT row_security_active(class.oid) AS "takesCopy"
  FROM pg_class class JOIN pg_namespace namespace ON namespace.oid = relnamespace,
    coalesce($1::name[], current_schemas(false)) schemas
  WHERE nspname = ANY (schemas) AND relname = ANY ($2)
  ORDER BY array_position($2, relname), array_position(schemas, nspname)`;

const COLUMNS = `
  WITH RECURSIVE layer AS (
    SELECT attnum, atttypid AS type, atttypmod AS modifier, false AS is_array, 0 AS depth
    FROM pg_attribute WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT attnum, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END, greatest(modifier, typtypmod),
      is_array OR typtype <> 'd', depth + 1
    FROM layer JOIN pg_type ON pg_type.oid = type WHERE typtype = 'd' OR typoutput = 'array_out'::regproc)
  SELECT DISTINCT ON (attnum) attname AS name, format_type(atttypid, atttypmod) AS declared, typname AS base,
    modifier, is_array AS "isArray", col_description(attrelid, attnum) AS comment,
    (SELECT format('(%s)::%s', pg_get_expr(adbin, adrelid), format_type(atttypid, atttypmod))
      FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum) AS fallback,
    EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisunique AND attnum = ANY (indkey)) AS "isUnique"
  FROM layer JOIN pg_attribute USING (attnum) JOIN pg_type ON pg_type.oid = type
  WHERE attrelid = $1 ORDER BY attnum, depth DESC`;

/** Waits for other loads that hold the name, and holds it to the end of the transaction. It needs no privilege. */
export async function lockName(session: Session, name: string): Promise<void> {
  const key = BigInt.asIntN(64, BigInt(`0x${hashJson(['penstock', name]).slice(0, 16)}`));
  await session.rows('SELECT pg_advisory_xact_lock($1)', [String(key)]);
}

type Found = { oid: number; schema: string; name: string; takesCopy: boolean };

export async function findTarget(session: Session, { schema, table }: TableName): Promise<PostgresTable> {
  const named = schema && ((await session.value<string>(FIND_SCHEMA, [schema])) ?? schema[0]);
  const [found] = await session.rows<Found>(FIND_TABLE, [named && [named], table]);
  const home = found?.schema ?? named ?? (await session.value<string>('SELECT current_schema()'));
  const name = found?.name ?? table[0];
  if (!home) {
    throw new PenstockError(`The user's search_path has no schema for "${name}". Write it as schema.table.`, {
      field: 'table',
    });
  }
  return {
    sql: `${escapeIdentifier(home)}.${escapeIdentifier(name)}`,
    schema: home,
    name,
    isMissing: !found,
    columns: found ? (await session.rows<DescribedColumn>(COLUMNS, [found.oid])).map(storedColumn) : [],
    instance: found && String(found.oid),
    takesCopy: found?.takesCopy ?? true,
  };
}

const EMPTY = `
  SELECT relkind IN ('r', 'p') AND coalesce(sum(pg_relation_size(coalesce(part.relid, class.oid))), 0) = 0
  FROM pg_class class LEFT JOIN pg_partition_tree(class.oid) part ON true WHERE class.oid = $1 GROUP BY relkind`;

/** By its size, which needs no right to read it. */
export const isEmptyTable = async (session: Session, { instance }: Target): Promise<boolean> =>
  (await session.value<boolean>(EMPTY, [instance])) === true;

const TABLES = `
  SELECT nullif(nspname, current_schema()) AS schema, relname AS name
  FROM pg_class class JOIN pg_namespace namespace ON namespace.oid = relnamespace
  WHERE relkind IN ('r', 'p') AND NOT relispartition AND nspname !~ '^(pg_|information_schema$)'
    AND has_table_privilege(class.oid, 'INSERT')`;

export const listTables = (session: Session) => session.rows<{ schema: string | null; name: string }>(TABLES);

/** IF NOT EXISTS alone would need the right to create schemas, and would fail if another load made it meanwhile. */
export async function ensureSchema(session: Session, schema: string): Promise<void> {
  const exists = () => session.value<string>(FIND_SCHEMA, [[schema]]);
  if (await exists()) return;
  await lockName(session, schema);
  if (!(await exists())) await session.run(`CREATE SCHEMA ${escapeIdentifier(schema)}`);
}
