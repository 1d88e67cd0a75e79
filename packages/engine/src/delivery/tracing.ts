import {
  carryingPipes,
  computationOf,
  downstreamOf,
  isIncremental,
  type Model,
  type NodeReport,
  nodesAbove,
  rowPipes,
  writeOf,
} from '@penstock/model';
import type { Gaps, NodeContext } from '../run/context.ts';

/**
 * Whether rows that the node has delivered would arrive again in a new run. Incremental rows would not, as their
 * delivery stays open; but SQL may make other rows of them once more have come.
 */
export function newRunWouldDouble({ node, run: { model, snapshot } }: NodeContext): boolean {
  if (writeOf(node, model)?.effect !== 'append') return false;
  const above = nodesAbove(node.id, model, rowPipes(model));
  return (
    !above.some(isIncremental) || above.some((other) => computationOf(other, model)) || snapshot.upgraded !== undefined
  );
}

export interface Ended {
  model: Model;
  reports: Map<string, NodeReport>;
  gapsOf(nodeId: string): Gaps | undefined;
}

/** The rows of a source whose requests failed in one of `nodes`; undefined where that cannot be traced to rows. */
export function rowsMissed(
  source: string,
  nodes: Set<string>,
  { model, reports, gapsOf }: Ended,
): Set<number> | undefined {
  const carrying = carryingPipes(model).filter(({ to }) => nodes.has(to));
  const fed = downstreamOf(source, carrying);
  const isJoinedToGaps = carrying.some(
    ({ from, to }) => fed.has(to) && from !== source && !fed.has(from) && reports.get(from)?.incomplete,
  );
  if (isJoinedToGaps) return undefined;
  const missed = new Set<number>();
  for (const other of fed) {
    const gaps = gapsOf(other);
    if (!gaps) continue;
    const isDriven = carrying.some(({ from, to, kind }) => from === source && to === other && kind === 'push');
    // A request in doubt must not be made again, which it would be if its row came again.
    if (!isDriven || gaps.partly || reports.get(other)?.doubtfulRows) return undefined;
    for (const row of gaps.drivingRows) missed.add(row);
  }
  return missed;
}
