import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { type DuckDBConnection, type DuckDBExtractedStatements, StatementType } from '@duckdb/node-api';
import { type Json, messageOf, PenstockError, quoteList } from '@penstock/model';
import { TableBuilder } from '../builder.ts';
import { withConnection } from '../database/database.ts';
import { parquetScan } from '../database/sql-text.ts';
import { distinctNames } from '../table/names.ts';
import { relationOf, valueOfColumn } from '../table/relation.ts';
import {
  createTable,
  type Description,
  loadTable,
  ROWS_FILE,
  type StoredColumn,
  type StoredTable,
  type Table,
} from '../table/table.ts';
import { countOf, writeRows } from '../table/write.ts';
import { nativeValue } from '../typing/native.ts';
import { probeOf, type TypingContext } from '../typing/plan.ts';
import { settleJson } from '../typing/settle.ts';
import { allInOrder, sharedProbe } from '../typing/shared-probe.ts';
import { replaceInCode } from './code.ts';
import { NEEDS_ARROW, withExactJson } from './exact-json.ts';
import { findMixed } from './mixed.ts';
import { bind } from './parameters.ts';
import { type Prepared, prepareQuery } from './prepare.ts';
import { inSandbox, NO_COLUMN } from './sandbox.ts';
import { supplyColumns, withUnknownColumns } from './unknown-columns.ts';

interface SqlRequest {
  /** One SELECT, with $1, $2… for `values`. */
  query: string;
  values: Json[];
  tables: Map<string, Table>;
  /** A DuckDB file, whose tables the query reads in place of `tables`. */
  database?: string;
  limit?: number | undefined;
}

/** Errors of DuckDB's that come from how Penstock hands it values, and what to write instead. */
const ADVICE: [RegExp, string][] = [
  [
    /^Binder Error: No function matches .* '(sum|avg|[-+*/])\(.*JSON/,
    "Nested values and mixed columns are JSON. Give the number a type first, as in (item->>'price')::DECIMAL(18, 2).",
  ],
  [
    /^Binder Error: UNNEST\(\) can only be applied .* not (JSON|VARCHAR)/,
    'A list in a column or parameter is JSON. Write unnest(json_items(…)).',
  ],
  [
    /^Conversion Error: (Casting|Could not cast) value .* DECIMAL\(38,/,
    'A decimal has 38 digits, and no one type holds all these numbers. Round the finest, or cast them to VARCHAR or DOUBLE.',
  ],
];

/** The aggregates that keep every value of a group until its end. */
const HOLDS_VALUES =
  /\b(list|array_agg|string_agg|listagg|group_concat|json_group_\w+|median|mad|mode|entropy|histogram|(quantile|percentile)\w*)\s*\(/i;

export function explain(
  error: unknown,
  unknown: string[] = [],
  reach = 'the tables that enter this node',
): PenstockError {
  const message = messageOf(error).trim();
  if (/^Permission Error|disabled by configuration|requires the extension|exists in the \w+ extension/.test(message)) {
    const reason = `The query can read only ${reach}, and no file, host or extension.`;
    return new PenstockError(reason, { field: 'query', cause: error });
  }
  if (message.includes(NEEDS_ARROW)) {
    const reason = "A nested number is too long for column.key and column['key'], which would round it.";
    return new PenstockError(`${reason} Write column->'key' or json_field(column, 'key').`, { field: 'query' });
  }
  const [, advice] = ADVICE.find(([pattern]) => pattern.test(message)) ?? [];
  if (advice) {
    return new PenstockError(`The query failed. ${message.split('\n')[0]}\n${advice}`, {
      field: 'query',
      cause: error,
    });
  }
  // The excerpt would show the statement that the query is wrapped in.
  const reason = /^Parser Error/.test(message) ? message : message.replace(/\s*LINE \d+:.*/s, '');
  const remedy =
    /^Binder Error/.test(message) && unknown.length > 0
      ? `\nNo rows came from ${quoteList(unknown)}, whose columns are not known; \`columns\` on a collector declares them.`
      : '';
  return new PenstockError(`The query failed. ${reason}${remedy}`, { field: 'query', cause: error });
}

async function parseQuery(connection: DuckDBConnection, query: string) {
  const refusal = new PenstockError('The `query` must be one SELECT.', { field: 'query' });
  const pieces = replaceInCode(query, /;/, '\0').split('\0');
  const [select = '', ...others] = pieces.filter((piece) => piece.replace(/--[^\n]*|\/\*.*?\*\//gs, '').trim() !== '');
  if (others.length > 0 || select === '') throw refusal;
  const subquery = `(${select}\n)`;
  const statements = await connection.extractStatements(select).catch((error) => {
    throw explain(messageOf(error).replace(/^Failed to extract statements: /, ''));
  });
  // Only a query can stand in brackets.
  await connection.extractStatements(`FROM ${subquery}`).catch(() => Promise.reject(refusal));
  return { select, subquery, statements };
}

/** Why the text is not one well-formed SELECT, if it is not. It is only parsed: nothing is bound or run. */
export function sqlSyntaxProblem(query: string): Promise<string | undefined> {
  return withConnection(undefined, (connection) => parseQuery(connection, query).then(() => undefined, messageOf));
}

/** The query's own column names, which a subquery would make distinct in its own way. */
async function ownNames(statements: DuckDBExtractedStatements): Promise<string[] | undefined> {
  // A PIVOT is several statements in one, and knows its columns only when it runs.
  const prepared = await statements.prepare(0).catch(() => undefined);
  if (prepared?.statementType !== StatementType.SELECT) return undefined;
  return Array.from({ length: prepared.columnCount }, (_, place) => prepared.columnName(place));
}

/** What a column of the result has from the inputs. The masks follow the query's `width` columns. */
function originOf(name: string, inputs: Map<string, StoredColumn>, { columns }: Prepared, width: number) {
  const { respelled, givenName } = inputs.get(name) ?? {};
  const traced = columns.get(name.toLowerCase());
  return {
    name,
    respelled,
    givenName,
    fromSql: true,
    presence: traced && { mask: `c${width + traced.mask}`, place: traced.place },
  };
}

async function runQuery(dir: string, request: SqlRequest, tables: Map<string, StoredTable>, context: TypingContext) {
  const { database } = request;
  const bound = request.values.map(bind);
  const { query, macros } = await withExactJson(tables.values(), request.query, context.signal);
  const mixed = await findMixed(tables.values(), context.signal);
  const inputs = new Map([...tables.values()].flatMap(({ columns }) => columns.map((column) => [column.name, column])));
  const output = path.resolve(dir, ROWS_FILE);
  const holdsValues = HOLDS_VALUES.test(request.query);
  return inSandbox({ tables, outputs: [output], macros, database, holdsValues }, context, async (connection) => {
    const run = (sql: string) =>
      bound.length > 0
        ? connection.run(
            sql,
            bound.map(({ value }) => value),
            bound.map(({ type }) => type),
          )
        : connection.run(sql);
    try {
      const { select, subquery, statements } = await parseQuery(connection, query);
      const shapeOf = (rows = subquery) => run(`FROM ${rows} LIMIT 0`);
      for (const [name, columns] of await supplyColumns(connection, tables, shapeOf)) {
        if (columns.length > 0)
          context.warn(`"${name}" has no rows and no known columns, so it is taken to have ${quoteList(columns)}.`);
      }
      const prepared = await prepareQuery({ connection, tables, mixed, values: request.values }, select);
      const rows = `(${prepared.select}\n)`;
      const shape = await shapeOf(rows);
      const types = shape.columnTypes().slice(0, shape.columnCount - prepared.masks.length);
      const own = await ownNames(statements);
      // A rewritten query would name an expression by its new text.
      const given =
        own?.length === types.length && !own.includes('unknown')
          ? own
          : (await shapeOf().catch(() => shape)).columnNames().slice(0, types.length);
      const names = distinctNames(given, context.warn);
      const values = types
        .map((type, place) => ({
          ...nativeValue(`c${place}`, type),
          ...originOf(names[place] ?? '', inputs, prepared, types.length),
          ...(database && { fromSql: undefined }),
        }))
        .filter((_, place) => given[place] !== NO_COLUMN);
      const limit = request.limit === undefined ? '' : `LIMIT ${request.limit}`;
      const aliases = shape.columnNames().map((_, place) => `c${place}`);
      const from = `(FROM ${rows} ${limit}) AS result(${aliases.join(', ')})`;
      const written = await writeRows(dir, { values, from }, async (sql) => {
        const [count] = (await (await run(sql)).getRows())[0] ?? [];
        // The last statement of a PIVOT is a commit, which tells no count.
        return count === undefined
          ? countOf(`SELECT count(*) FROM ${parquetScan(output)}`, context.signal)
          : Number(count);
      });
      return { written, open: values.map((value) => value.isOpen === true) };
    } catch (error) {
      throw error instanceof PenstockError
        ? error
        : explain(error, withUnknownColumns(tables), database && 'its database');
    }
  });
}

/** Writes the rows again if a column of JSON or of very long integers turns out to have a simpler type. */
async function settle(
  dir: string,
  written: Description,
  open: boolean[],
  { signal }: TypingContext,
): Promise<Description> {
  const probe = sharedProbe(probeOf(relationOf({ ...written, dir }, []).from, signal));
  const values = await allInOrder(
    written.columns
      .map(valueOfColumn)
      .map(async (value, place) =>
        open[place] ? { ...value, ...(await settleJson(value, probe)), respelled: value.respelled } : value,
      ),
  );
  if (values.every((value, place) => value.type === written.columns[place]?.type)) return written;
  const first = path.join(dir, 'unsettled');
  await mkdir(first, { recursive: true });
  try {
    await rename(path.join(dir, ROWS_FILE), path.join(first, ROWS_FILE));
    return await writeRows(dir, { values, from: relationOf({ ...written, dir: first }, []).from }, (sql) =>
      countOf(sql, signal),
    );
  } finally {
    await rm(first, { recursive: true, force: true });
  }
}

export async function runSql(dir: string, request: SqlRequest, context: TypingContext): Promise<Table> {
  const tables = new Map<string, StoredTable>();
  for (const [name, table] of request.tables) tables.set(name, await loadTable(table));
  const unknown = withUnknownColumns(tables);
  if (unknown.length === 0 || unknown.length < tables.size) {
    return createTable(dir, async () => {
      const { written, open } = await runQuery(dir, request, tables, context);
      return settle(dir, written, open, context);
    });
  }
  const { partRows: _, ...empty } = await new TableBuilder(dir, {}, context).finish();
  return empty;
}
