import {
  isActingCollector,
  isIncremental,
  type Model,
  type ModelNode,
  nodesAbove,
  nodesBelow,
  rowPipes,
} from '@penstock/model';
import { nodeFolder } from '@penstock/workspace';
import type { RunContext } from './context.ts';
import { findResult } from './results.ts';

export const isBelowExporter = ({ id }: ModelNode, model: Model): boolean =>
  nodesAbove(id, model).some(({ type }) => type === 'http-exporter');

/**
 * A run that a later one has followed only settles what it left open. To read its rows anew, or to write them over
 * others, could repeat or undo the later one's work. So each node either `keeps` its result, `stands aside` even
 * without one, or `runs` as on any resume.
 */
export function partInOlderRun(
  node: ModelNode,
  { model, destinations }: RunContext,
): 'keeps' | 'stands aside' | 'runs' {
  switch (node.type) {
    case 'http-exporter':
      // Those below a sync go by what it did then.
      return node.sync && destinations.below(node.id).length > 0 ? 'keeps' : 'runs';
    case 'file-exporter':
    case 'postgres-exporter':
      return node.mode !== 'append' ? 'stands aside' : isBelowExporter(node, model) ? 'runs' : 'keeps';
    case 'sql':
    case 'table':
      return 'runs';
    default: {
      // A login or a lookup may be what has been put right.
      const givesRows = nodesBelow(node.id, model, rowPipes(model)).some(({ id }) => destinations.of(id));
      return !isBelowExporter(node, model) && (givesRows || isIncremental(node) || isActingCollector(node, model))
        ? 'keeps'
        : 'runs';
    }
  }
}

/** Whether the run can be closed without this destination: no rows are open at it, and no other waits for it. */
export async function canBeLeftOut(nodeId: string, { destinations, folder }: RunContext): Promise<boolean> {
  if (destinations.below(nodeId).length > 0) return false;
  return !(await findResult(nodeFolder(folder, nodeId), ({ settled }) => !settled));
}
