import { DELETES, identifier, markerOf } from '@penstock/tables';
import type { Mapping, TargetColumn } from './driver.ts';
import { type Choice, isStated, latestRows, without } from './latest.ts';
import { columnName, columnsOf, findNamed, isInside, nameOf, ORDINAL } from './names.ts';
import { countOf, joined, keyAmong, sameKey, type Values } from './statements.ts';

export interface Merge extends Choice {
  /** Those of them that the input now lacks become null, unless `partial`. */
  sourceColumns: string[];
  /** Objects have become columns. */
  isNested: boolean;
  deletesMissing: boolean;
}

/** The rows of a merge or history, in temporary tables. */
export interface Staged {
  all: string;
  /** The one that wins for each key. */
  latest: string;
  /** A condition on those: the row deletes its key. Undefined where none can. */
  deletes: string | undefined;
  /** The opposite. */
  stays: string;
}

type Assignment = [column: TargetColumn, value: string];

export const IN_ORDER = `ORDER BY staged.${identifier(ORDINAL)}`;

export async function stageLatest(merge: Merge): Promise<Staged> {
  const all = await merge.intake.stage(columnsOf(merge.keys));
  const flag = merge.mappings.find(({ input }) => input.name === DELETES);
  const is = (digit: number) => flag && `staged.${nameOf(flag)} = ${digit}`;
  return { all, latest: await latestRows(merge, all), deletes: is(1), stays: is(0) ?? 'true' };
}

/** Whether no staged row has a kept row's key. `own` are the kept table's columns for it, if they have other names. */
export function isMissingFrom(staged: string, key: TargetColumn[], own = key): string {
  const same = key.map(
    ({ name }, place) => `staged.${identifier(name)} = kept.${identifier(own[place]?.name ?? name)}`,
  );
  return `NOT EXISTS (SELECT 1 FROM ${staged} AS staged WHERE ${same.join(' AND ')})`;
}

/** How many rows have given way to a stored one. */
export const countLate = async ({ writer, keys, newest }: Merge, { all, latest }: Staged): Promise<number> =>
  newest && latest !== all
    ? countOf(writer.session, `${all} AS kept WHERE ${isMissingFrom(latest, columnsOf(keys))}`)
    : 0;

/**
 * Whether a partial row says anything about a nested value: it has the value itself, or has something other than an
 * object where the value lay. `marker` holds the place of the row that does.
 */
export function saysAbout(merge: Merge, path: string): { condition: string; marker: Mapping | undefined } {
  const named = (name: string) => merge.mappings.find(({ input }) => input.name.toLowerCase() === name.toLowerCase());
  for (let end = path.length; end > 0; end = path.lastIndexOf('__', end - 1)) {
    const marker = named(markerOf(path.slice(0, end)));
    const nearest = marker ?? named(path.slice(0, end));
    if (!nearest) continue;
    const isNoObject = marker && end < path.length ? ` AND staged.${nameOf(marker)} > 0` : '';
    return { condition: `(${isStated(merge, nearest)}${isNoObject})`, marker };
  }
  return { condition: 'false', marker: undefined };
}

/** The stored columns that the source once gave, and that no row has now. */
function vanished({ writer, stored, sourceColumns, isNested }: Merge): TargetColumn[] {
  const filled = new Set(stored.map(({ column }) => column.name));
  const { target, session } = writer;
  const columns = sourceColumns.flatMap((source) => [
    findNamed(target.columns, columnName(source, session.dialect)) ?? [],
    isNested ? target.columns.filter(({ name }) => isInside(name, source)) : [],
  ]);
  return [...new Set(columns.flat())].filter(({ name }) => !filled.has(name));
}

function assignments(merge: Merge, mappings: Mapping[], unstated: (column: TargetColumn) => string): Assignment[] {
  const given = (column: TargetColumn, value: string, isSaid: () => string): Assignment => [
    column,
    merge.partial ? `CASE WHEN ${isSaid()} THEN ${value} ELSE ${unstated(column)} END` : value,
  ];
  const nothing = (column: TargetColumn) => merge.writer.session.dialect.converted(undefined, column);
  const emptied = merge.partial && !merge.isNested ? [] : vanished(merge);
  return [
    ...mappings.map((each) => given(each.column, `staged.${nameOf(each)}`, () => isStated(merge, each))),
    ...emptied.map((column) => given(column, nothing(column), () => saysAbout(merge, column.name).condition)),
  ];
}

/** What a staged row gives a new row and a kept one, and whether that changes the kept one. */
export function effectsOf(merge: Merge): { inserted: Values; updated: Values; differs: string } {
  const asValues = (some: Assignment[]): Values => new Map(some.map(([{ name }, value]) => [identifier(name), value]));
  const kept = ({ name }: TargetColumn): string => `kept.${identifier(name)}`;
  const others = merge.stored.filter((each) => !merge.keys.includes(each));
  const changes = assignments(merge, others, kept);
  const differences = changes.map(([column, value]) =>
    merge.writer.session.dialect.differs(kept(column), value, column),
  );
  return {
    inserted: asValues(assignments(merge, merge.stored, ({ fallback }) => fallback ?? 'NULL')),
    updated: asValues(changes),
    differs: changes.length > 0 ? joined(differences, 'OR') : 'false',
  };
}

/** The conditions on kept rows whose keys are deleted. No row meets two of them. */
export function deletions({ keys, deletesMissing }: Merge, { all, latest, deletes }: Staged): string[] {
  const key = columnsOf(keys);
  return [
    ...(deletes ? [keyAmong(key, `${latest} AS staged WHERE ${deletes}`)] : []),
    ...(deletesMissing ? [isMissingFrom(all, key)] : []),
  ];
}

export async function countUnchanged(
  { writer: { session, account } }: Merge,
  { latest, stays }: Staged,
): Promise<void> {
  const given = await countOf(session, `${latest} AS staged WHERE ${stays}`);
  account.unchanged = Math.max(0, given - account.added - account.changed);
}

/** An update and an insert, since an upsert would need a unique index and a value for every NOT NULL column. */
export async function mergeRows(merge: Merge, staged: Staged): Promise<void> {
  const { writer } = merge;
  const { latest, stays } = staged;
  const { inserted, updated, differs } = effectsOf(merge);
  const same = sameKey(columnsOf(merge.keys));
  let isNew = 'true';
  if (!writer.target.isMissing) {
    isNew = await without(writer, latest, same);
    for (const where of deletions(merge, staged)) writer.account.deleted += await writer.delete(where);
    if (updated.size > 0)
      writer.account.changed = await writer.update(updated, `${same} AND ${stays} AND ${differs}`, latest);
  }
  writer.account.added = await writer.insert(inserted, `${latest} AS staged WHERE ${stays} AND ${isNew}`, IN_ORDER);
  await countUnchanged(merge, staged);
}
