import { PenstockError, plural, quoteList } from '@penstock/model';
import type { Context, Table } from '@penstock/tables';
import type { DatabaseExporter } from './definition.ts';
import type { Database, Dialect, OnWait, Session, Target } from './driver.ts';
import { tableLedger } from './ledger.ts';
import { mergeRows } from './merge.ts';
import { columnsOf, findNamed, parseTableName } from './names.ts';
import { prepare } from './prepare.ts';
import { appendRows, replaceKeys } from './replace.ts';
import { Writer } from './statements.ts';

export interface Load {
  node: DatabaseExporter;
  table: Table;
  /** An append with this id is committed at most once. A second replace or merge of the same rows doubles none. */
  loadId: string;
  /** The same for all attempts of one node in one run. A later attempt ends the transaction of an earlier one. */
  owner: string;
  /** The last one that `beforeCommit` got in an earlier attempt. */
  receipt?: string | undefined;
  /** In a merge, the column whose highest value wins among the rows of a key, the stored one included. */
  newest?: string | undefined;
  /** Every column that the source has ever given. In a merge, those that the input lacks become null. */
  sourceColumns?: string[];
  onWait?: OnWait;
  /** What it throws rolls the load back. */
  beforeCommit(receipt: string): Promise<void>;
}

const replacesAll = ({ mode, key }: DatabaseExporter): boolean => mode === 'replace' && key.length === 0;
const keyOf = ({ mode, key }: DatabaseExporter): string[] => (mode === 'append' ? [] : key);

/** The refusals that need no database. */
export function checkLoad(node: DatabaseExporter, { columns, rowCount }: Table, dialect: Dialect): void {
  parseTableName(node.table, dialect);
  if (rowCount === 0) {
    if (!replacesAll(node) || node.allowEmpty) return;
    throw new PenstockError(`No rows came, so replace would empty "${node.table}". Set allowEmpty if that is meant.`, {
      field: 'allowEmpty',
    });
  }
  if (columns.length === 0) throw new PenstockError(`The input has ${plural(rowCount, 'row')} but no column to load.`);
  const missing = keyOf(node).filter((name) => !findNamed(columns, name));
  if (missing.length === 0) return;
  const names = quoteList(columns.map(({ name }) => name));
  throw new PenstockError(`The key names ${quoteList(missing)}, which the input lacks. Its columns: ${names}.`, {
    field: 'key',
  });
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
export async function loadInto(database: Database, load: Load, context: Context): Promise<{ alreadyLoaded: boolean }> {
  const { node, loadId, owner, onWait } = load;
  const { dialect } = database;
  checkLoad(node, load.table, dialect);
  let committing = false;
  try {
    return await database.open({ owner, onWait, signal: context.signal }, async (session) => {
      const target = await lockTarget(session, node.table);
      const ledger = node.mode === 'append' ? (session.ledger ?? (await tableLedger(session))) : undefined;
      const loaded = await ledger?.wasLoaded(loadId, load.receipt);
      if (loaded === true) return { alreadyLoaded: true };
      if (loaded === 'unknown') {
        throw new PenstockError(
          `The earlier load into ${target.sql} is in doubt: this user may not keep a record in ${dialect.ownTable('loads_v1')}, and the server cannot tell whether it was committed. Look at the table, and if the rows are missing, resume with --resend.`,
        );
      }
      await write(session, target, load, context);
      await load.beforeCommit((await ledger?.record(loadId, target)) ?? '');
      // Only a server's answer can be lost on its way.
      committing = session.address !== undefined;
      await session.commit();
      return { alreadyLoaded: false };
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

async function write(session: Session, target: Target, load: Load, context: Context): Promise<void> {
  const { node, table, sourceColumns = [] } = load;
  const begin = async (): Promise<void> => {
    await session.begin?.();
    if (!target.isMissing && replacesAll(node)) await new Writer(session, target).deleteToReplace('true');
  };
  if (table.rowCount === 0 && (!target.isMissing || table.columns.length === 0)) {
    await begin();
    return session.finish?.(target, [], context.warn);
  }

  const merges = node.mode === 'merge' && table.rowCount > 0;
  const replaceNul = node.replaceNul === true ? '\uFFFD' : node.replaceNul === false ? undefined : node.replaceNul;
  const extras = { withStated: merges && node.partial, numbered: merges };
  const prepared = await prepare(session, target, { table, key: keyOf(node), replaceNul, extras }, context);
  const { mappings, keys } = prepared;
  await begin();
  if (merges) {
    const inputs = mappings.map(({ input }) => input);
    const newestInput = load.newest === undefined ? undefined : findNamed(inputs, load.newest);
    const newest = mappings.find(({ input }) => input === newestInput);
    await mergeRows({ ...prepared, newest, partial: node.partial, sourceColumns });
  } else if (keys.length > 0 && !target.isMissing) await replaceKeys(prepared);
  else await appendRows(prepared);
  await session.finish?.(target, columnsOf(mappings), context.warn);
}
