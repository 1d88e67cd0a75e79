import { isIncremental, nodesAbove, PenstockError, replaces, rowPipes, writeOf } from '@penstock/model';
import type { Table } from '@penstock/tables';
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

/**
 * Stores the destination's state, which must come before any write. For a merge it gives the column whose highest
 * value wins, and all that the source has ever given.
 */
export async function mergeRules(
  { node, run }: NodeContext,
  table: Table,
): Promise<{ newest?: string | undefined; sourceColumns?: string[] }> {
  const destination = run.destinations.of(node.id);
  const merges = writeOf(node, run.model)?.effect === 'upsert';
  if (!destination || (!merges && destination.sources.length === 0)) return {};
  const given = merges ? table.columns.map(({ name }) => name) : [];
  const columns = [...new Set([...destination.state.columns, ...given])];
  await run.destinations.save(destination, { columns });
  const [source] = nodesAbove(node.id, run.model, rowPipes(run.model)).filter(isIncremental);
  const field = source && fieldColumn(source);
  const newest = source && given.find((name) => origin(name, node.id, source, run.model) === field);
  return { newest: newest ?? field, sourceColumns: columns };
}
