import { PenstockError } from '@penstock/model';
import { type Context, identifier, PARENT_ROW } from '@penstock/tables';
import type { TargetColumn } from './driver.ts';
import type { Relative } from './family.ts';
import { without } from './latest.ts';
import { IN_ORDER, isMissingFrom, type Merge, type Staged, saysAbout } from './merge.ts';
import { columnName, columnsOf, findNamed, isInside, nameOf, ORDINAL, typeName } from './names.ts';
import { type Prepared, prepare } from './prepare.ts';
import { anyRow, countOf, joined, keyAmong, sameKey, stagedValues } from './statements.ts';
import type { Writer } from './writer.ts';

const LINK = '_parent_';

/** A child table whose columns are ready. */
export interface ChildTable extends Relative {
  writer: Writer;
  /** Its columns for the parent's key, which have the same types. */
  links: TargetColumn[];
  prepared: Prepared | undefined;
}

/** Whether a value lies where the table or its children have held an object or a list. Its nulls then need no column. */
export const wasNested = (name: string, columns: TargetColumn[], paths: string[]): boolean =>
  [...columns.map((column) => column.name), ...paths].some((each) => isInside(each, name)) || paths.includes(name);

async function linksOf(writer: Writer, key: TargetColumn[]): Promise<TargetColumn[]> {
  const { session, target } = writer;
  const links: TargetColumn[] = [];
  for (const column of key) {
    const name = columnName(LINK + column.name, session.dialect);
    const stored = findNamed(target.columns, name);
    const link = { ...column, name: stored?.name ?? name, fallback: undefined, isUnique: false };
    if (!stored && !target.isMissing && (await anyRow(session, target.sql))) {
      throw new PenstockError(
        `${target.sql} has no column "${name}", so its rows belong to another key. Nothing was loaded. Put the key back, or drop that table.`,
        { field: 'key' },
      );
    }
    const isBehind = stored?.inferred && link.inferred && stored.declared !== link.declared;
    if (isBehind)
      await writer.widen(
        stored,
        link,
        `Column "${name}" of ${target.sql} must be ${typeName(link)}, as its parent's key is.`,
      );
    links.push(stored && !isBehind ? stored : link);
  }
  return links;
}

export async function prepareChild(
  writer: Writer,
  relative: Relative,
  { key, family, replaceNul }: { key: TargetColumn[]; family: Relative[]; replaceNul: string | undefined },
  context: Context,
): Promise<ChildTable> {
  const { rows, path, target } = relative;
  const links = await linksOf(writer, key);
  const inner = family.flatMap((other) => (isInside(other.path, path) ? other.path.slice(path.length + 2) : []));
  // Null elements alone say nothing of what the list holds.
  const isNeedless = (name: string) => name === 'value' || wasNested(name, target.columns, inner);
  const extras = { withStated: false, numbered: true };
  const prepared =
    rows &&
    (await prepare(writer, { table: rows.table, key: rows.positions, links, replaceNul, extras, isNeedless }, context));
  return { ...relative, writer, links, prepared };
}

/** The child rows of the parents that win, with their keys. */
async function stageChild({ path, links, writer }: ChildTable, prepared: Prepared, merge: Merge, parents: Staged) {
  const parentRow = prepared.mappings.filter(({ input }) => input.name === PARENT_ROW);
  const items = await prepared.intake.stage(columnsOf(parentRow));
  const marker = merge.partial ? saysAbout(merge, path).marker : undefined;
  const values = [
    ...merge.keys.map((key, place) => `staged.${nameOf(key)} AS ${identifier(links[place]?.name ?? '')}`),
    ...prepared.stored.map((each) => `item.${nameOf(each)}`),
    `item.${identifier(ORDINAL)}`,
  ];
  return writer.session.temporary(
    `SELECT ${values.join(', ')} FROM ${parents.latest} AS staged JOIN ${items} AS item
      ON item.${identifier(PARENT_ROW)} = staged.${marker ? nameOf(marker) : identifier(ORDINAL)} WHERE ${parents.stays}`,
    [...links, ...columnsOf(prepared.keys)],
  );
}

function differences({ writer, links }: ChildTable, { stored }: Prepared): string {
  const filled = new Set([...links, ...columnsOf(stored)].map(({ name }) => name));
  const emptied = writer.target.columns.filter(
    ({ name, fallback, isUnique }) => !filled.has(name) && !fallback && !isUnique,
  );
  const { differs } = writer.session.dialect;
  const tests = [
    ...stored.map((each) => differs(`kept.${nameOf(each)}`, `staged.${nameOf(each)}`, each.column)),
    ...emptied.map(({ name }) => `kept.${identifier(name)} IS NOT NULL`),
  ];
  return joined(tests, 'OR');
}

/**
 * Deletes the rows that the parents no longer have, and gives what adds their new ones. That comes after the parents'
 * own change, for the sake of foreign keys. A row that is the same at its position stays.
 */
export async function replaceChildren(child: ChildTable, merge: Merge, parents: Staged): Promise<() => Promise<void>> {
  const { writer, links, prepared, target } = child;
  const { session, account } = writer;
  const key = columnsOf(merge.keys);
  const staged = prepared && (await stageChild(child, prepared, merge, parents));
  const samePlace = sameKey([...links, ...columnsOf(prepared?.keys ?? [])]);
  const differs = prepared && differences(child, prepared);
  const isSame = `${samePlace} AND NOT ${differs}`;
  if (!target.isMissing) {
    // Rows that are left from a parent table that was dropped belong to nobody.
    const isAnew = merge.writer.target.isMissing;
    const says = merge.partial && !isAnew ? saysAbout(merge, child.path).condition : 'true';
    const isOwned = keyAmong(key, `${parents.latest} AS staged WHERE ${says} OR ${parents.deletes ?? 'false'}`, links);
    const isGone = staged ? `NOT EXISTS (SELECT 1 FROM ${staged} AS staged WHERE ${isSame})` : 'true';
    if (staged)
      account.changed = await countOf(
        session,
        `${writer.kept} JOIN ${staged} AS staged ON ${samePlace} AND ${differs}`,
      );
    account.deleted = Math.max(0, (await writer.delete(`${isOwned} AND ${isGone}`)) - account.changed);
    if (merge.deletesMissing || isAnew) account.deleted += await writer.delete(isMissingFrom(parents.all, key, links));
  }
  return async () => {
    if (!staged) return;
    const isNew = target.isMissing ? 'true' : await without(writer, staged, isSame);
    const values = stagedValues([...links, ...columnsOf(prepared.stored)]);
    const inserted = await writer.insert(values, `${staged} AS staged WHERE ${isNew}`, IN_ORDER);
    account.added = Math.max(0, inserted - account.changed);
    account.unchanged = (await countOf(session, staged)) - inserted;
  };
}
