import type { DuckDBConnection } from '@duckdb/node-api';
import { type Json, PenstockError } from '@penstock/model';
import { identifier } from '../database/sql-text.ts';
import type { StoredColumn, StoredTable } from '../table/table.ts';
import { replaceInCode } from './code.ts';
import { planOf, rounds } from './exact/plan.ts';
import { withExactConversions } from './exact/rewrite.ts';
import { mixedByName } from './mixed.ts';
import { Tracer } from './presence.ts';
import { viewOf } from './sandbox.ts';
import { copyOf, Syntax } from './syntax.ts';

export interface Preparing {
  connection: DuckDBConnection;
  tables: Map<string, StoredTable>;
  mixed: Set<StoredColumn>;
  values: Json[];
}

/** The statement that runs in place of a query. It has the query's columns, and then `masks`. */
export type Prepared = { select: string } & ReturnType<Tracer['trace']>;

const MERGES_VALUES =
  /\[|\b(union|intersect|except|coalesce|ifnull|case|if|greatest|least|nullif|lag|lead|values|full|in|unpivot)\b|\b(list|array)_/i;

/** The most places that an input's decimal or one of the query's has. */
async function mostPlaces(connection: DuckDBConnection, select: string): Promise<number> {
  const result = await connection.run(
    `SELECT max(numeric_scale) FROM duckdb_columns() WHERE data_type LIKE 'DECIMAL%' AND NOT internal`,
  );
  let places = Number((await result.getRows())[0]?.[0] ?? 0);
  replaceInCode(select, /\.\d+/, (fraction) => {
    places = Math.max(places, fraction.length - 1);
    return fraction;
  });
  return places;
}

/** Gives all decimals the same places, so that few need converting, and shows some mixed columns as text. */
async function levelViews(
  { connection, tables }: Preparing,
  select: string,
  asText?: Set<StoredColumn>,
): Promise<void> {
  const scale = MERGES_VALUES.test(select) ? await mostPlaces(connection, select) : 0;
  for (const [name, table] of tables)
    if (table.columns.length > 0) await connection.run(viewOf(name, table, { scale, asText }));
}

export const wouldRound = (): PenstockError =>
  new PenstockError(
    'The query brings together decimals with different numbers of places, in a way that would round some. Cast them all to one type, such as DECIMAL(38, 6).',
    { field: 'query' },
  );

/** A plan that reads a file cannot be serialised, so empty tables stand in front of the views meanwhile. */
export async function overEmptyCopies<T>(
  connection: DuckDBConnection,
  views: string[],
  work: () => Promise<T>,
): Promise<T> {
  const forEach = async (statement: (name: string) => string) => {
    if (views.length > 0) await connection.run(views.map(identifier).map(statement).join(';'));
  };
  await forEach((name) => `CREATE TEMP TABLE ${name} AS FROM memory.main.${name} LIMIT 0`);
  const result = await work();
  await forEach((name) => `DROP TABLE temp.main.${name}`);
  return result;
}

export async function prepareQuery(preparing: Preparing, select: string): Promise<Prepared> {
  const { connection, tables, values } = preparing;
  const syntax = new Syntax(connection);
  const { columns: mixed, views } = mixedByName(tables, preparing.mixed);
  for (const [name, rows] of views) await connection.run(`CREATE VIEW ${identifier(name)} AS ${rows}`);
  const scans = [...[...tables].flatMap(([name, { columns }]) => (columns.length > 0 ? name : [])), ...views.keys()];
  const hasJson = [...tables.values()].some(({ columns }) => columns.some(({ type }) => type === 'json'));
  const parsed = await syntax.parse(select);
  const rewrite = async () =>
    parsed &&
    overEmptyCopies(connection, scans, () => withExactConversions(parsed, syntax, { values, hasJson, mixed }));
  let rewritten = await rewrite();
  const needsLevelling = rewritten?.rounds;
  if (needsLevelling) {
    await levelViews(preparing, select);
    rewritten = await rewrite();
    if (rewritten?.rounds) throw wouldRound();
  }
  if (!rewritten) {
    await levelViews(preparing, select, preparing.mixed);
    const plan = parsed && (await overEmptyCopies(connection, scans, () => planOf(syntax, copyOf(parsed), values)));
    if (plan && (await rounds(syntax, plan))) throw wouldRound();
    return { select, masks: [], columns: new Map() };
  }
  const { tree, converts } = rewritten;
  const tracer = new Tracer(tree, needsLevelling ? new Map() : tables);
  const traced = tracer.trace();
  for (const { name, table, masks } of tracer.views) await connection.run(viewOf(name, table, { masks }));
  return { ...traced, select: converts || traced.masks.length > 0 ? await syntax.print(tree) : select };
}
