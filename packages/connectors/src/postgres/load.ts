import { type Connection, PenstockError, plural, quoteList } from '@penstock/model';
import type { Context, Table } from '@penstock/tables';
import { DatabaseError } from 'pg';
import { checkSpellings, createMissing, type Mapping, mapColumns, namesOf, settlePlaceholder } from './columns.ts';
import { copyRows } from './copy.ts';
import type { PostgresExporter } from './definition.ts';
import { serverWords } from './errors.ts';
import { inputColumns } from './input.ts';
import { recordLoad, takeOver, unknownOutcome, wasLoaded } from './ledger.ts';
import { type Merge, mergeRows, oneRowPerKey } from './merge.ts';
import { deleteKeys, deleteRows, insertRows, stagedValues } from './modes.ts';
import { findNamed, parseTableName } from './names.ts';
import { doubtfulMappings } from './plain.ts';
import { advanceSequences } from './sequences.ts';
import { type Session, withSession } from './session.ts';
import { STATED, stageRows } from './staging.ts';
import { lockTarget, type Target } from './target.ts';
import { type OnWait, watchLocks } from './waiting.ts';

type Exporter = PostgresExporter;

export interface Load {
  connection: Connection;
  node: Exporter;
  table: Table;
  /** An append with this id is committed at most once. A second replace or merge of the same rows doubles none. */
  loadId: string;
  /** The same for all attempts of one node in one run. A later attempt ends the transaction of an earlier one. */
  owner: string;
  /** The last one that `beforeCommit` got in an earlier attempt. */
  receipt?: string;
  /** In a merge, the column whose highest value wins among the rows of a key, the stored one included. */
  newest?: string;
  /** Every column that the source has ever given. In a merge, those that the input lacks become null. */
  sourceColumns?: string[];
  onWait?: OnWait;
  /** What it throws rolls the load back. */
  beforeCommit(receipt: string): Promise<void>;
}

// Each statement must see what the load before it committed, whatever the server's default isolation.
const BEGIN = 'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL extra_float_digits = 3';

const replacesAll = ({ mode, key }: Exporter): boolean => mode === 'replace' && key.length === 0;
const keyOf = ({ mode, key }: Exporter): string[] => (mode === 'append' ? [] : key);

/** The refusals that need no server. */
export function checkLoad(node: Exporter, { columns, rowCount }: Table): void {
  parseTableName(node.table);
  if (rowCount === 0) {
    if (!replacesAll(node) || node.allowEmpty) return;
    throw new PenstockError(`No rows came, so replace would empty "${node.table}". Set allowEmpty if that is meant.`, {
      field: 'allowEmpty',
    });
  }
  if (columns.length === 0) throw new PenstockError(`The input has ${plural(rowCount, 'row')} but no column to load.`);
  const missing = keyOf(node).filter((name) => !findNamed(columns, name));
  if (missing.length === 0) return;
  const names = columns.map(({ name }) => name);
  throw new PenstockError(
    `The key names ${quoteList(missing)}, which the input lacks. Its columns: ${quoteList(names)}.`,
    {
      field: 'key',
    },
  );
}

/** Loads the table in one transaction, unless an earlier attempt already has. */
export async function loadPostgres(load: Load, context: Context): Promise<{ alreadyLoaded: boolean }> {
  const { node, loadId } = load;
  checkLoad(node, load.table);
  let committing = false;
  try {
    return await withSession(load.connection, context.signal, async (session) => {
      watchLocks(session, load);
      await session.run(BEGIN);
      await takeOver(session, load.owner);
      const target = await lockTarget(session, node.table);
      const appends = node.mode === 'append';
      const loaded = appends && (await wasLoaded(session, loadId, load.receipt));
      if (loaded === true) return { alreadyLoaded: true };
      if (loaded === 'unknown') throw unknownOutcome(target);
      await write(session, target, load, context);
      await session.run('SET CONSTRAINTS ALL IMMEDIATE');
      await load.beforeCommit(appends ? await recordLoad(session, loadId, target) : '');
      committing = true;
      await session.run('COMMIT');
      return { alreadyLoaded: false };
    });
  } catch (error) {
    if (committing && !context.signal?.aborted) {
      throw new PenstockError(
        `PostgreSQL did not confirm the load into "${node.table}", so it is in doubt. Resume the run, which doubles no row.`,
        { cause: error },
      );
    }
    if (!(error instanceof DatabaseError)) throw error;
    throw new PenstockError(
      `PostgreSQL refused the load into "${node.table}": ${serverWords(error)} Nothing was loaded.`,
    );
  }
}

async function write(session: Session, target: Target, load: Load, context: Context): Promise<void> {
  const { node, table, sourceColumns = [] } = load;
  const { existing } = target;
  const clear = async (): Promise<void> => {
    if (existing && replacesAll(node)) await deleteRows(session, target);
  };
  if (table.rowCount === 0 && (existing || table.columns.length === 0)) return clear();

  const inputs = await inputColumns(table, context.signal);
  const mappings: Mapping[] = [];
  for (const mapping of mapColumns(inputs, target, context.warn))
    mappings.push(await settlePlaceholder(session, target, mapping));
  const keyColumns = keyOf(node).map((name) => findNamed(inputs, name));
  const keys = mappings.filter(({ input }) => keyColumns.includes(input));
  const replaceNul = node.replaceNul === true ? '\uFFFD' : node.replaceNul === false ? undefined : node.replaceNul;
  const copyInto = (destination: string, withStated = false): Promise<void> => {
    const columns = `${namesOf(mappings)}${withStated ? `, ${STATED}` : ''}`;
    return copyRows(session, `${destination} (${columns})`, { table, replaceNul, withStated }, context);
  };

  checkSpellings(target, mappings, keys);
  const doubtful = await doubtfulMappings(table, mappings, context);
  const staging = { session, target, mappings, doubtful, keys, warn: context.warn };
  await createMissing(session, target, mappings);
  if (table.rowCount === 0 || (doubtful.length === 0 && copiesStraight(node, target))) {
    await clear();
    await copyInto(target.sql);
  } else if (node.mode === 'merge') {
    const newestInput = load.newest === undefined ? undefined : findNamed(inputs, load.newest);
    const newest = mappings.find(({ input }) => input === newestInput);
    const merge: Merge = { session, target, mappings, keys, newest, partial: node.partial, sourceColumns };
    const choose = (rows: string) => oneRowPerKey(merge, rows);
    const staged = await stageRows({ ...staging, withStated: node.partial, choose }, (raw) =>
      copyInto(raw, node.partial),
    );
    await mergeRows(merge, staged);
  } else {
    const staged = await stageRows(staging, copyInto);
    await clear();
    if (node.mode === 'replace' && keys.length > 0) await deleteKeys(session, target, staged, keys);
    await insertRows(session, target, staged, stagedValues(mappings));
  }
  if (existing) await advanceSequences(session, target, mappings, context.warn);
  if (!existing && keys.length > 0) await session.run(`CREATE INDEX ON ${target.sql} (${namesOf(keys)})`);
}

function copiesStraight(node: Exporter, { existing }: Target): boolean {
  if (node.mode === 'merge') return false;
  return !existing || (existing.takesCopy && keyOf(node).length === 0);
}
