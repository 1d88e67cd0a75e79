import { rm } from 'node:fs/promises';
import { totalmem } from 'node:os';
import path from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { type Context, scratchFile } from '../context.ts';
import { attachSql, DETACH } from '../database/attach.ts';
import {
  connectTo,
  createInstance,
  interruptible,
  isOutOfMemory,
  THREADS,
  USUAL_MEMORY,
} from '../database/database.ts';
import { globFor, identifier, listOf, literal, replaced } from '../database/sql-text.ts';
import { spellableNames } from '../table/names.ts';
import { relationOf, valueOfColumn } from '../table/relation.ts';
import { filesOf, type StoredColumn, type StoredTable } from '../table/table.ts';
import { cellSql, typedSql, unquoted } from '../table/values.ts';
import { DECIMAL_DIGITS } from '../typing/numbers.ts';

const WIDE_DIGITS = 19;
/** Each column has buffers of its own. */
const MEMORY_A_COLUMN = 256 * 1024;
/** DuckDB's own default. */
const MOST_MEMORY = Math.floor(totalmem() * 0.8);

/** The one column of a table that has none, as SQL knows no such tables. It is left out of the result. */
export const NO_COLUMN = '(no columns)';

/** Escaped backslashes and whole pairs are set aside first, behind characters that no JSON holds raw. */
function withoutHalfPairs(json: string): string {
  const pairsAside = replaced(
    `replace(${json}, '\\\\', chr(1))`,
    '(?i)\\\\u(d[89ab]..)\\\\u(d[c-f]..)',
    '\x02\\1\x02\\2',
  );
  return `replace(replace(${replaced(pairsAside, '(?i)\\\\ud[89a-f]..', '\uFFFD')}, chr(2), '\\u'), chr(1), '\\\\')`;
}

interface ViewOptions {
  /** The fewest places that a decimal has. */
  scale?: number;
  /** Columns of JSON to show as text. */
  asText?: Set<StoredColumn>;
  /** Columns of masks to add, from their stored names to those in the view. */
  masks?: Map<string, string>;
}

/** DuckDB keeps products of 18-digit decimals at 18 digits, and fails where they need more. */
export const widened = (decimal: string, scale = 0): string =>
  `${decimal} + 0::DECIMAL(${Math.min(DECIMAL_DIGITS, WIDE_DIGITS + scale)}, ${scale})`;

function viewSql(column: StoredColumn, { scale = 0, asText }: ViewOptions): string {
  const value = valueOfColumn(column);
  if (value.type === 'decimal') return widened(value.sql, scale);
  if (value.type !== 'json') return typedSql(value);
  const json = value.unchecked ? withoutHalfPairs(value.sql) : value.sql;
  if (value.allStrings) return unquoted(json);
  return asText?.has(column) ? cellSql({ type: 'json', sql: json }) : `${json}::JSON`;
}

/** A column of bare nulls goes with a value of any type. */
export function emptyView(name: string, columns: string[]): string {
  const select = (columns.length > 0 ? columns : [NO_COLUMN]).map((column) => `NULL AS ${identifier(column)}`);
  return `CREATE OR REPLACE VIEW ${identifier(name)} AS SELECT ${select.join(', ')} LIMIT 0`;
}

export function viewOf(name: string, table: StoredTable, options: ViewOptions = {}): string {
  const names = spellableNames(table.columns.map((column) => column.name));
  const select = [
    ...table.columns.map((column, place) => `${viewSql(column, options)} AS ${identifier(names[place] ?? '')}`),
    ...[...(options.masks ?? [])].map(([stored, shown]) => `stored.${identifier(stored)} AS ${identifier(shown)}`),
  ];
  const { from, inOrder } = relationOf(table, table.columns);
  return `CREATE OR REPLACE VIEW ${identifier(name)} AS SELECT ${select.join(', ') || `NULL AS ${identifier(NO_COLUMN)}`} FROM ${from} ${inOrder}`;
}

interface Sandbox {
  tables: Map<string, StoredTable>;
  outputs: string[];
  macros: string[];
  /** The work keeps values in memory that DuckDB cannot spill. A low limit would only make it struggle, and then fail. */
  holdsValues?: boolean;
  /** A DuckDB file whose tables it can read too. */
  database?: string | undefined;
}

/** Each has its own memory and uses every core, so more at once would only take more room. Two keep a long query from holding up all others. */
const inTurn = pLimit(2);

/**
 * A database of its own, since the settings cover a whole one, that can read `tables`, write `outputs`, and reach nothing
 * else. Work that cannot spill to the disk is done again with more memory.
 */
export function inSandbox<T>(
  sandbox: Sandbox,
  context: Context,
  work: (connection: DuckDBConnection) => Promise<T>,
): Promise<T> {
  const columns = [...sandbox.tables.values()].flatMap((table) => table.columns);
  for (const { name } of columns.filter(({ unchecked }) => unchecked))
    context.warn(
      `The column "${name}" holds half of a surrogate pair, which is no character. SQL sees \uFFFD in its place.`,
    );
  return inTurn(async () => {
    const least = sandbox.holdsValues ? MOST_MEMORY : USUAL_MEMORY + columns.length * MEMORY_A_COLUMN;
    for (let memory = least; ; memory *= 4) {
      context.signal?.throwIfAborted();
      try {
        return await withMemory(Math.min(memory, MOST_MEMORY), sandbox, context, work);
      } catch (error) {
        if (!isOutOfMemory(error) || memory >= MOST_MEMORY) throw error;
      }
    }
  });
}

async function withMemory<T>(
  bytes: number,
  { tables, outputs, macros, database }: Sandbox,
  context: Context,
  work: (connection: DuckDBConnection) => Promise<T>,
): Promise<T> {
  const temporary = scratchFile(context);
  const inputs = [...tables.values()].flatMap((table) => filesOf(table).map((file) => path.resolve(table.dir, file)));
  const allowed = new Set([...inputs, ...inputs.map(globFor), ...outputs.map((output) => path.resolve(output))]);
  const instance = await createInstance({
    threads: String(THREADS),
    memory_limit: `${bytes}B`,
    temp_directory: temporary,
  });
  const { connection, close } = await connectTo(instance);
  try {
    return await interruptible(connection, context.signal, async () => {
      const statements = [
        ...macros,
        ...[...tables].map(([name, table]) => viewOf(name, table)),
        ...(database ? [attachSql(database, { readOnly: true })] : []),
        `SET allowed_paths = ${listOf([...allowed].map(literal))}`,
        'SET enable_external_access = false',
        'SET lock_configuration = true',
      ];
      await connection.run(statements.join(';\n'));
      return work(connection);
    });
  } finally {
    // A result that waits to be collected would keep the file open.
    if (database) await connection.run(DETACH).catch(() => {});
    await close();
    instance.closeSync();
    await rm(temporary, { recursive: true, force: true });
  }
}
