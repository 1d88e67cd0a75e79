import { PenstockError, plural, quoteList, type TableLoad } from '@penstock/model';
import { type Child, type Context, DELETES, HELPER, markDeletions, type Table, unnestTable } from '@penstock/tables';
import type { DatabaseExporter } from './definition.ts';
import type { Database, OnWait, Session, Target } from './driver.ts';
import { tableLedger } from './ledger.ts';
import { findNamed, parseTableName } from './names.ts';
import { keyOf, replacesAll, type Writing, write } from './write.ts';

export interface Load extends Writing {
  /** An append with this id is committed at most once. A second replace or merge of the same rows doubles none. */
  loadId: string;
  /** The same for all attempts of one node in one run. A later attempt ends the transaction of an earlier one. */
  owner: string;
  /** The last one that `beforeCommit` got in an earlier attempt. */
  receipt?: string | undefined;
  onWait?: OnWait;
  /** What it throws rolls the load back. */
  beforeCommit(receipt: string): Promise<void>;
}

function checkRows(node: DatabaseExporter, { columns, rowCount }: Table): void {
  if (rowCount === 0) {
    if (!replacesAll(node) || node.allowEmpty) return;
    throw new PenstockError(`No rows came, so replace would empty "${node.table}". Set allowEmpty if that is meant.`, {
      field: 'allowEmpty',
    });
  }
  if (columns.length === 0) throw new PenstockError(`The input has ${plural(rowCount, 'row')} but no column to load.`);
  const missing = keyOf(node).filter((name) => !findNamed(columns, name));
  if (missing.length === 0) return;
  const names = quoteList(columns.map(({ name }) => name).filter((name) => !name.startsWith(HELPER)));
  throw new PenstockError(`The key names ${quoteList(missing)}, which the input lacks. Its columns: ${names}.`, {
    field: 'key',
  });
}

/** The rows as they go into tables. It makes the refusals that need no database. */
export async function arrange(
  { node, table }: Writing,
  context: Context,
): Promise<{ table: Table; children: Child[] }> {
  const marked = async (rows: Table): Promise<Table> => {
    const column = node.deleteWhen && rows.rowCount > 0 && findNamed(rows.columns, node.deleteWhen);
    return column && !findNamed(rows.columns, DELETES) ? markDeletions(rows, column.name, context) : rows;
  };
  let arranged = { table: await marked(table), children: [] as Child[] };
  if (node.nested === 'tables') {
    arranged = await unnestTable(arranged.table, { withMarkers: node.partial }, context);
    // It may name a column that was made just now.
    arranged.table = await marked(arranged.table);
  }
  checkRows(node, arranged.table);
  return arranged;
}

/** Finds the table, once no other load is writing it. */
async function lockTarget(session: Session, written: string): Promise<Target> {
  const name = parseTableName(written, session.dialect);
  await session.lock?.((await session.find(name)).sql.toLowerCase());
  const target = await session.find(name);
  await session.check?.(target);
  return target;
}

/** Loads the table in one transaction, unless an earlier attempt already has. */
export async function loadInto(
  database: Database,
  load: Load,
  context: Context,
): Promise<{ alreadyLoaded: boolean; tables: TableLoad[] }> {
  const { node, loadId, owner, onWait } = load;
  const { dialect } = database;
  const arranged = await arrange(load, context);
  let committing = false;
  try {
    return await database.open({ owner, onWait, signal: context.signal }, async (session) => {
      const target = await lockTarget(session, node.table);
      const ledger = node.mode === 'append' ? (session.ledger ?? (await tableLedger(session))) : undefined;
      const loaded = await ledger?.wasLoaded(loadId, load.receipt);
      if (loaded === true) return { alreadyLoaded: true, tables: [] };
      if (loaded === 'unknown') {
        throw new PenstockError(
          `The earlier load into ${target.sql} is in doubt: this user may not keep a record in ${dialect.ownTable('loads_v1')}, and the server cannot tell whether it was committed. Look at the table, and if the rows are missing, resume with --resend.`,
        );
      }
      const tables = await write(session, target, { ...load, ...arranged }, context);
      await load.beforeCommit((await ledger?.record(loadId, target)) ?? '');
      // Only a server's answer can be lost on its way.
      committing = session.address !== undefined;
      await session.commit();
      return { alreadyLoaded: false, tables };
    });
  } catch (error) {
    if (committing && !context.signal?.aborted) {
      throw new PenstockError(
        `${dialect.title} did not confirm the load into "${node.table}", so it is in doubt. Resume the run, which doubles no row.`,
        { cause: error },
      );
    }
    const words = dialect.wordsOf(error);
    if (words === undefined) throw error;
    throw new PenstockError(`${dialect.title} refused the load into "${node.table}": ${words} Nothing was loaded.`);
  }
}

/**
 * What a load would do. It takes no lock and changes nothing. Rows that a run would refuse fail here too, but a database
 * that cannot be asked only gets a warning, so that a model can be tried without it.
 */
export async function planLoad(
  reach: () => Promise<Database>,
  writing: Writing & { onWait?: OnWait },
  context: Context,
): Promise<TableLoad[]> {
  const arranged = await arrange(writing, context);
  let opened: Session | undefined;
  try {
    return await (await reach()).open({ onWait: writing.onWait, signal: context.signal }, async (session) => {
      opened = session;
      const target = await session.find(parseTableName(writing.node.table, session.dialect));
      await session.check?.(target);
      return write(session, target, { ...writing, ...arranged, isDryRun: true }, context);
    });
  } catch (error) {
    const isUnreached = !opened && writing.node.connection !== undefined && error instanceof PenstockError;
    const words = isUnreached ? error.message : opened?.dialect.wordsOf(error);
    if (words === undefined || context.signal?.aborted) throw error;
    context.warn(`What a run would change in "${writing.node.table}" cannot be shown. ${words}`);
    return [];
  }
}
