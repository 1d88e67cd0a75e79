import path from 'node:path';
import { type Column, PenstockError, type StepReport } from '@penstock/model';
import type { Context } from '../context.ts';
import { isOutOfMemory } from '../database/database.ts';
import { identifier } from '../database/sql-text.ts';
import { helperMacros } from '../sql/helpers.ts';
import { explain } from '../sql/run.ts';
import { inSandbox, viewOf } from '../sql/sandbox.ts';
import { spellableNames } from '../table/names.ts';
import type { NamedValue } from '../table/relation.ts';
import { createTable, loadTable, ROWS_FILE, type StoredTable, type Table } from '../table/table.ts';
import { writeRows } from '../table/write.ts';
import { Frame, type Shaping } from './frame.ts';
import * as operations from './operations.ts';
import { Query } from './query.ts';

export { expressionProblem } from './compute.ts';
export type { Comparison, Condition, Operand } from './conditions.ts';
export type { Frame };
export type Operations = typeof operations;

export interface ShapingStep {
  /** Names its stages in the query. */
  label: string;
  /** Leads its errors and warnings. */
  title?: string;
  field?: string;
  apply(rows: Frame, to: Operations): Promise<void>;
  /** Where to keep the rows as they are after it, and those that fail its check. */
  rowsDir?: string | undefined;
  faultsDir?: string | undefined;
}

interface ShapeRequest {
  tables: Map<string, Table>;
  /** The table that the steps start from. */
  from: string;
  steps: ShapingStep[];
  /** The columns that came from a place in the last run. A table's place is `table <name>`. */
  known?(place: string): Column[] | undefined;
  /** Is told of each step as it starts. The report is filled in even if the step fails. */
  onStep?(place: number, report: StepReport): void;
}

interface Shaped {
  table: Table;
  /** The same steps as a query for an `sql` node. */
  sql: string;
  /** The columns that came, by place. */
  met: Map<string, Column[]>;
}

const plainColumns = (columns: Column[]): Column[] => columns.map(({ name, type }) => ({ name, type }));

/** The columns as the table's view shows them, which gains their masks. */
async function openView(query: Query, name: string, table: StoredTable): Promise<NamedValue[]> {
  const stored = new Set(table.columns.flatMap(({ presence }) => presence?.stored ?? []));
  const masks = new Map([...stored].map((mask) => [mask, query.freshName('mask')]));
  if (masks.size > 0) await query.connection.run(viewOf(name, table, { masks }));
  const names = spellableNames(table.columns.map((column) => column.name));
  return table.columns.map(
    ({ name, type, allStrings, presence, nanoseconds, fromSql, bytes, respelled, givenName }, place) => ({
      ...{ name, nanoseconds, fromSql, bytes, respelled, givenName },
      type: allStrings ? 'text' : type,
      sql: identifier(names[place] ?? ''),
      presence: presence && { mask: identifier(masks.get(presence.stored) ?? ''), place: presence.place },
    }),
  );
}

function write(frame: Frame, dir: string): Promise<Table> {
  const from = `(${frame.statement(`FROM ${frame.from}${frame.inOrder}`)})`;
  const count = async (sql: string) => Number((await frame.query.rows(sql))[0]?.[0]);
  return createTable(dir, () => writeRows(dir, { values: frame.columns, from }, count));
}

async function applySteps(
  dir: string,
  request: ShapeRequest,
  query: Query,
  tables: Map<string, StoredTable>,
  context: Context,
  isCareful: boolean,
): Promise<Shaped> {
  const met = new Map<string, Column[]>();
  const views = new Map<string, NamedValue[]>();
  for (const [name, table] of tables) views.set(name, await openView(query, name, table));
  const shaping: Shaping = {
    query,
    step: { label: 'rows', report: {} },
    isInspected: request.steps.some(({ rowsDir }) => rowsDir),
    warn: context.warn,
    meet(place, columns) {
      if (columns) met.set(place, plainColumns(columns));
      return [...(request.known?.(place) ?? [])];
    },
    lookup(pipe) {
      const columns = views.get(pipe) ?? [];
      const frame = new Frame(shaping, identifier(pipe), columns);
      const isEmpty = tables.get(pipe)?.rowCount === 0;
      const known = shaping.meet(`table ${pipe}`, isEmpty ? undefined : columns);
      frame.absent = known;
      frame.isOpen = isEmpty && columns.length === 0;
      return frame;
    },
  };
  const frame = shaping.lookup(request.from);
  for (const [place, { label, title, field, apply, rowsDir, faultsDir }] of request.steps.entries()) {
    const report: StepReport = {};
    const titled = (message: string) => (title ? `${title}: ${message}` : message);
    const keepFaults = async (faults: Frame) => {
      if (faultsDir) report.faultColumns = (await write(faults, faultsDir)).columns;
    };
    Object.assign(shaping, {
      step: { label, report, keepFaults },
      warn: (message: string) => context.warn(titled(message)),
    });
    request.onStep?.(place, report);
    try {
      await apply(frame, operations);
      if (isCareful || rowsDir) await frame.hold(isCareful);
      if (rowsDir) {
        const { rowCount, columns } = await write(frame, rowsDir);
        Object.assign(report, { rows: rowCount, columns });
      }
    } catch (error) {
      const isOurs = error instanceof PenstockError;
      if (!isOurs && (isOutOfMemory(error) || !(isCareful || rowsDir))) throw error;
      const message = isOurs ? error.message : explain(error).message.replace(/^The query failed\. /, '');
      throw new PenstockError(titled(message), { field, cause: error });
    }
  }
  const list = frame.columns.map(({ sql }) => sql).join(', ') || '*';
  const sql = query.show(frame.statement(`SELECT ${list}\nFROM ${frame.from}${frame.inOrder}`));
  return { table: await write(frame, dir), sql, met };
}

/** Applies steps to a table, in the sandbox of SQL. */
export async function shapeTable(dir: string, request: ShapeRequest, context: Context): Promise<Shaped> {
  const tables = new Map<string, StoredTable>();
  for (const [name, table] of request.tables) tables.set(name, await loadTable(table));
  const dirs = [dir, ...request.steps.flatMap(({ rowsDir, faultsDir }) => [rowsDir ?? [], faultsDir ?? []].flat())];
  const sandbox = { tables, outputs: dirs.map((each) => path.join(each, ROWS_FILE)), macros: helperMacros() };
  const names = [...tables].flatMap(([name, { columns }]) => [name, ...columns.map((column) => column.name)]);
  // One query does not tell which step a row failed in, so after a failure they are run again one at a time.
  for (let isCareful = false; ; isCareful = true) {
    try {
      return await inSandbox(sandbox, context, (connection) =>
        applySteps(dir, request, new Query(connection, names), tables, context, isCareful),
      );
    } catch (error) {
      if (error instanceof PenstockError || context.signal?.aborted) throw error;
      if (isCareful || isOutOfMemory(error)) throw new PenstockError(explain(error).message, { cause: error });
    }
  }
}
