import {
  isActingCollector,
  isIncremental,
  type Model,
  type ModelNode,
  nodesAbove,
  nodesBelow,
  rowPipes,
  sendsRows,
  storesRows,
  writeOf,
} from '@penstock/model';
import { nodeFolder } from '@penstock/workspace';
import type { Narrowing } from '../delivery/narrowing.ts';
import type { RunContext } from './context.ts';
import { findResult } from './results.ts';

export const isBelowExporter = ({ id }: ModelNode, model: Model): boolean =>
  nodesAbove(id, model).some((node) => sendsRows(model.catalog.of(node)));

/**
 * A run that a later one has followed only settles what it left open. To read its rows anew, or to write them over
 * others, could repeat or undo the later one's work. So each node either `keeps` its result, `stands aside` even
 * without one, or `runs` as on any resume.
 */
export function partInOlderRun(
  node: ModelNode,
  { model, destinations }: RunContext,
): 'keeps' | 'stands aside' | 'runs' {
  const definition = model.catalog.of(node);
  const effect = writeOf(node, model)?.effect;
  // Those below a sync go by what it did then.
  if (sendsRows(definition)) return effect === 'sync' && destinations.below(node.id).length > 0 ? 'keeps' : 'runs';
  if (storesRows(definition))
    return effect !== 'append' ? 'stands aside' : isBelowExporter(node, model) ? 'runs' : 'keeps';
  if (!definition.reads || isBelowExporter(node, model)) return 'runs';
  // A login or a lookup may be what has been put right.
  const givesRows = nodesBelow(node.id, model, rowPipes(model)).some(({ id }) => destinations.of(id));
  return givesRows || isIncremental(node) || isActingCollector(node, model) ? 'keeps' : 'runs';
}

/**
 * Whether it is a destination that came after an older run had collected its rows, and that the run can be closed
 * without: no rows are open at it, and no other waits for it.
 */
export async function isNewerThanRun(nodeId: string, run: RunContext, narrowing: Narrowing): Promise<boolean> {
  const destination = run.destinations.of(nodeId);
  if (run.isLast || !destination || (await narrowing.hasRowsFor(destination))) return false;
  if (run.destinations.below(nodeId).length > 0) return false;
  return !(await findResult(nodeFolder(run.folder, nodeId), ({ settled }) => !settled));
}
