import { isIncremental, type ModelNode, nodesAbove, PenstockError, rowPipes } from '@penstock/model';
import type { Table } from '@penstock/tables';
import { fieldColumn, origin } from '../incremental/replaced-keys.ts';
import type { NodeContext } from '../run/context.ts';

// What files and tables share.

export function refuseIncomplete({ report }: NodeContext, target: string): void {
  if (report.incomplete === undefined) return;
  throw new PenstockError(
    `The input is incomplete (${report.incomplete}), and replacing "${target}" with it would lose rows. Fix that and resume, or use mode merge.`,
    { field: 'mode' },
  );
}

/**
 * Stores the destination's state, which must come before any write. For a merge it gives the column whose highest
 * value wins, and all that the source has ever given.
 */
export async function mergeRules(
  { node, run }: NodeContext<ModelNode<'file-exporter' | 'postgres-exporter'>>,
  table: Table,
): Promise<{ newest?: string | undefined; sourceColumns?: string[] }> {
  const destination = run.destinations.of(node.id);
  if (!destination || (node.mode !== 'merge' && destination.sources.length === 0)) return {};
  const given = node.mode === 'merge' ? table.columns.map(({ name }) => name) : [];
  const columns = [...new Set([...destination.state.columns, ...given])];
  await run.destinations.save(destination, { columns });
  const [source] = nodesAbove(node.id, run.model, rowPipes(run.model)).filter(isIncremental);
  const field = source && fieldColumn(source);
  const newest = source && given.find((name) => origin(name, node.id, source, run.model) === field);
  return { newest: newest ?? field, sourceColumns: columns };
}
