import { identifier } from '@penstock/tables';
import type { Dialect, TargetColumn } from './driver.ts';
import { without } from './latest.ts';
import { countUnchanged, deletions, effectsOf, IN_ORDER, type Merge, type Staged } from './merge.ts';
import { columnsOf } from './names.ts';
import { keyAmong, sameKey, type Values } from './statements.ts';
import type { Writer } from './writer.ts';

const [VALID_FROM, VALID_TO] = ['_valid_from', '_valid_to'];

export const IS_CURRENT = `kept.${VALID_TO} IS NULL`;

export const historyColumns = (dialect: Dialect): TargetColumn[] =>
  [VALID_FROM, VALID_TO].map((name) => dialect.column(name, 'timestamp', 0));

const instantOf = ({ session: { dialect } }: Writer, at: Date): string =>
  dialect.literal(dialect.instant?.(at.toISOString()) ?? at.toISOString());

const closing = (writer: Writer, at: Date): Values => new Map([[identifier(VALID_TO), instantOf(writer, at)]]);

export const closeVersions = (writer: Writer, at: Date, where: string): Promise<number> =>
  writer.update(closing(writer, at), `${IS_CURRENT} AND ${where}`);

/** Closes the versions that have changed or are deleted, and adds the new ones, all at the run's start. */
export async function keepHistory(merge: Merge, staged: Staged, at: Date): Promise<void> {
  const { writer } = merge;
  const { account } = writer;
  const { latest, stays } = staged;
  const { inserted, differs } = effectsOf(merge);
  const key = columnsOf(merge.keys);
  const now = instantOf(writer, at);
  let isNew = 'true';
  if (!writer.target.isMissing) {
    const same = `${sameKey(key)} AND ${IS_CURRENT}`;
    isNew = await without(writer, latest, `${same} AND NOT ${differs}`);
    for (const where of deletions(merge, staged)) account.deleted += await closeVersions(writer, at, where);
    account.changed = await writer.update(closing(writer, at), `${same} AND ${stays} AND ${differs}`, latest);
    // An earlier attempt of this run may have added a version that has now lasted no time.
    await writer.delete(`${keyAmong(key, `${latest} AS staged`)} AND ${VALID_FROM} = ${now} AND ${VALID_TO} = ${now}`);
  }
  inserted.set(identifier(VALID_FROM), now);
  const versions = await writer.insert(inserted, `${latest} AS staged WHERE ${stays} AND ${isNew}`, IN_ORDER);
  account.added = Math.max(0, versions - account.changed);
  await countUnchanged(merge, staged);
}
