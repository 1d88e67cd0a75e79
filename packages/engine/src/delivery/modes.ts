import { isIncremental, nodesAbove, PenstockError, replaces, rowPipes, whyRowsMayLack, writeOf } from '@penstock/model';
import type { Table } from '@penstock/tables';
import { MarkStore } from '@penstock/workspace';
import { fieldColumn, origin } from '../incremental/replaced-keys.ts';
import type { NodeContext } from '../run/context.ts';

// What files and tables share.

export function refuseIncomplete({ node, run, report }: NodeContext): void {
  const write = writeOf(node, run.model);
  if (report.incomplete === undefined || !replaces(write)) return;
  throw new PenstockError(
    `The input is incomplete (${report.incomplete}), and replacing "${write?.target}" with it would lose rows. Fix that and resume, or use mode merge.`,
    { field: 'mode' },
  );
}

/** Why a key that the input lacks may still be in the source. Undefined where the input is all of it. */
export function whyNotWhole({ node, run, report }: NodeContext): 'incremental' | 'lacking' | undefined {
  const { sources = [], state } = run.destinations.of(node.id) ?? {};
  // A full run that is resumed gives a destination only the rows that it has not had.
  const hasHadRows = Boolean(state?.marks.length || state?.seen.length);
  if (sources.length > 0 && (!run.snapshot.full || hasHadRows)) return 'incremental';
  return report.cut || whyRowsMayLack(report) !== undefined ? 'lacking' : undefined;
}

/**
 * Stores the destination's state, which must come before any write. For a merge it gives the column whose highest
 * value wins, and all that the source has ever given.
 */
export async function mergeRules(
  { node, run }: NodeContext,
  table: Table,
): Promise<{ newest?: string | undefined; overridesStored?: boolean; sourceColumns?: string[] }> {
  const destination = run.destinations.of(node.id);
  const merges = writeOf(node, run.model)?.effect === 'upsert';
  if (!merges && !destination?.sources.length) return {};
  const given = merges ? table.columns.map(({ name }) => name) : [];
  // A preview may not have looked for the destination.
  const state =
    destination?.state ??
    (await new MarkStore(run.workspace).read(run.identity)).destinations.find(({ nodeId }) => nodeId === node.id);
  const columns = [...new Set([...(state?.columns ?? []), ...given])];
  if (destination && run.mode === 'run') await run.destinations.save(destination, { columns });
  const [source] = nodesAbove(node.id, run.model, rowPipes(run.model)).filter(isIncremental);
  const field = source && fieldColumn(source);
  const newest = source && given.find((name) => origin(name, node.id, source, run.model) === field);
  const { model } = run;
  const target = writeOf(node, model)?.target;
  const isShared = model.nodes.some((other) => other.id !== node.id && writeOf(other, model)?.target === target);
  // A full run shows the source as it is now, even where a time was put back.
  const overridesStored = !!source && !isShared && (!!run.snapshot.full || run.marks.mayGoBack(source.id));
  return { newest: newest ?? field, overridesStored, sourceColumns: columns };
}
