import { PenstockError, plural, type TableLoad } from '@penstock/model';
import type { Child, Context, Table } from '@penstock/tables';
import { type ChildTable, prepareChild, replaceChildren, wasNested } from './children.ts';
import type { DatabaseExporter } from './definition.ts';
import type { Session, Target } from './driver.ts';
import { findFamily, type Relative, refuseChildren, registering } from './family.ts';
import { closeVersions, historyColumns, IS_CURRENT, keepHistory } from './history.ts';
import { countLate, type Merge, mergeRows, stageLatest } from './merge.ts';
import { columnsOf, findNamed, formatTableName } from './names.ts';
import { type Prepared, prepare } from './prepare.ts';
import { appendRows, replaceKeys } from './replace.ts';
import { anyRow } from './statements.ts';
import { Writer } from './writer.ts';

export interface Writing {
  node: DatabaseExporter;
  table: Table;
  /** In a merge, the column whose highest value wins among the rows of a key, the stored one included. */
  newest?: string | undefined;
  /** A stored row takes no part in that. */
  overridesStored?: boolean;
  /** Every column that the source has ever given. In a merge, those that the input lacks become null. */
  sourceColumns?: string[];
  /** The rows are all that the source has, so `deleteMissing` applies. */
  isWhole?: boolean;
  /** When the versions of a history begin and end. */
  startedAt: Date;
  isDryRun?: boolean;
}

export const replacesAll = ({ mode, key }: DatabaseExporter): boolean => mode === 'replace' && key.length === 0;
export const keyOf = ({ mode, key }: DatabaseExporter): string[] => (mode === 'append' ? [] : key);
export const isKeyed = ({ mode }: DatabaseExporter): boolean => mode === 'merge' || mode === 'history';

const deletesMissing = ({ node, isWhole }: Writing): boolean => node.deleteMissing && isWhole === true;

/** What no rows do to tables that exist. */
async function writeNothing(writing: Writing, writer: Writer, children: Writer[]): Promise<void> {
  const { node, startedAt } = writing;
  const { session, target, account } = writer;
  if (replacesAll(node)) account.deleted = await writer.deleteToReplace('true');
  if (!deletesMissing(writing)) return;
  const isHistory = node.mode === 'history';
  if (!node.allowEmpty && (await anyRow(session, `${target.sql} AS kept WHERE ${isHistory ? IS_CURRENT : 'true'}`))) {
    throw new PenstockError(
      `No rows came, so deleteMissing would delete all of "${node.table}". Set allowEmpty if that is meant.`,
      { field: 'allowEmpty' },
    );
  }
  for (const child of children.toReversed()) child.account.deleted = await child.delete('true');
  account.deleted = await (isHistory ? closeVersions(writer, startedAt, 'true') : writer.delete('true'));
}

async function writeByKey(
  writing: Writing,
  prepared: Prepared,
  children: ChildTable[],
  { warn }: Context,
): Promise<void> {
  const { node, newest = '', sourceColumns = [] } = writing;
  const inputs = prepared.mappings.map(({ input }) => input);
  const field = findNamed(inputs, newest) ?? findNamed(inputs, newest.replaceAll('.', '__'));
  const merge: Merge = {
    ...prepared,
    newest: writing.newest === undefined ? undefined : prepared.stored.find(({ input }) => input === field),
    rivals: writing.overridesStored ? undefined : node.mode === 'history' ? IS_CURRENT : 'true',
    partial: node.partial,
    sourceColumns,
    isNested: node.nested === 'tables',
    deletesMissing: deletesMissing(writing),
  };
  const staged = await stageLatest(merge);
  const late = await countLate(merge, staged);
  if (late > 0) {
    warn(
      `Left out ${plural(late, 'row')}, since "${node.table}" holds a later "${newest}" for the same key. If the source is right, run with --full.`,
    );
  }
  if (node.mode === 'history') return keepHistory(merge, staged, writing.startedAt);
  const additions = [];
  for (const child of children.toReversed()) additions.unshift(await replaceChildren(child, merge, staged));
  await mergeRows(merge, staged);
  for (const add of additions) await add();
}

/** Makes all changes of columns, and then all changes of rows. It gives the account of each table. */
export async function write(
  session: Session,
  target: Target,
  writing: Writing & { children: Child[] },
  context: Context,
): Promise<TableLoad[]> {
  const { node, table, isDryRun = false } = writing;
  const rules = { isDryRun, evolve: node.evolve };
  const schema = /^("[^"]*"|[^."]+)\./.test(node.table.trim()) ? target.schema : null;
  const writerOf = (each: Target) => new Writer(session, each, formatTableName(schema, each.name), rules);
  const writer = writerOf(target);
  if (node.nested !== 'tables') await refuseChildren(session, target);
  const family = node.nested === 'tables' ? await findFamily(session, target, writing.children) : [];
  const present = family.filter((each) => each.rows || !each.target.isMissing);
  const finish = async (each: Writer, prepared?: Prepared): Promise<TableLoad> => {
    if (!isDryRun) await session.finish?.(each.target, columnsOf(prepared?.stored ?? []), context.warn);
    return each.account;
  };
  const begin = async (relatives: Relative[]): Promise<void> => {
    if (isDryRun) return;
    const register = await registering(session, target, relatives);
    await session.begin?.();
    await register();
  };

  // Without rows, it is not known which columns are nested.
  const canBeMade = table.columns.length > 0 && node.nested !== 'tables';
  if (table.rowCount === 0 && !(target.isMissing && canBeMade)) {
    const children = present.map((each) => writerOf(each.target));
    await begin([]);
    if (!target.isMissing) await writeNothing(writing, writer, children);
    return [await finish(writer), ...children.map(({ account }) => account)];
  }

  const byKey = isKeyed(node) && table.rowCount > 0;
  const replaceNul = node.replaceNul === true ? '\uFFFD' : node.replaceNul === false ? undefined : node.replaceNul;
  const paths = family.map(({ path }) => path);
  const prepared = await prepare(
    writer,
    {
      ...{ table, key: keyOf(node), replaceNul },
      extras: { withStated: byKey && node.partial, numbered: byKey },
      last: node.mode === 'history' ? historyColumns(session.dialect) : [],
      isNeedless: (name) =>
        name.toLowerCase() === node.deleteWhen?.toLowerCase() ||
        (node.nested === 'tables' && wasNested(name, target.columns, paths)),
    },
    context,
  );
  const children: ChildTable[] = [];
  for (const each of present)
    children.push(
      await prepareChild(writerOf(each.target), each, { key: columnsOf(prepared.keys), family, replaceNul }, context),
    );

  await begin(family);
  if (replacesAll(node) && !target.isMissing) writer.account.deleted = await writer.deleteToReplace('true');
  if (byKey) await writeByKey(writing, prepared, children, context);
  else if (prepared.keys.length > 0 && !target.isMissing) await replaceKeys(prepared);
  else await appendRows(prepared);
  const accounts = [await finish(writer, prepared)];
  for (const child of children) accounts.push(await finish(child.writer, child.prepared));
  return accounts;
}
