import { downstreamOf, InvalidError, type Model, quoteList, type RunReport, upstreamOf } from '@penstock/model';
import type { Snapshot } from '@penstock/workspace';
import type { PrepareOptions } from './prepare.ts';
import { RunRefusedError } from './refusals.ts';

type Graph = Pick<Model, 'nodes' | 'pipes'>;

/** The nodes that a run takes: those named and all that feed them, or without names all. */
export function selectedNodes({ nodes, pipes }: Graph, only: string[] | undefined): Set<string> {
  const ids = nodes.map(({ id }) => id);
  const unknown = only?.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new InvalidError(`There is no node "${unknown}" to run. The nodes are ${quoteList(ids)}.`, { field: 'only' });
  return new Set(only?.flatMap((id) => [id, ...upstreamOf(id, pipes)]) ?? ids);
}

/** The nodes that failed, and all that depend on them. */
export const blockedNodes = ({ nodes }: Pick<RunReport, 'nodes'>, { pipes }: Graph): Set<string> =>
  new Set(nodes.flatMap(({ id, status }) => (status === 'failed' ? [id, ...downstreamOf(id, pipes)] : [])));

/** Whether the node or any that depends on it is among these. */
export const leadsTo = (id: string, nodes: Set<string>, { pipes }: Graph): boolean =>
  nodes.size > 0 && (nodes.has(id) || [...downstreamOf(id, pipes)].some((other) => nodes.has(other)));

/** Whether any node at the end of the run's pipes has its table. */
export function hasFinishedBranch({ nodes }: RunReport, { pipes }: Graph): boolean {
  const ids = new Set(nodes.map(({ id }) => id));
  return nodes.some(({ id, status }) => status === 'done' && !pipes.some(({ from, to }) => from === id && ids.has(to)));
}

/** What a resumed run is limited to. */
export function resumedSelection(
  resumed: RunReport,
  earlier: Snapshot,
  model: Model,
  { only, runId, isLast }: Pick<PrepareOptions, 'only' | 'runId'> & { isLast: boolean },
): string[] | undefined {
  const stillThere = (ids: string[]): string[] => ids.filter((id) => model.nodes.some((node) => node.id === id));
  const blocked = blockedNodes(resumed, model);
  // The later run has done the work of the branches that failed.
  if (!isLast && !resumed.superseded && blocked.size > 0)
    return stillThere(resumed.nodes.map(({ id }) => id).filter((id) => !blocked.has(id)));
  const kept = earlier.only && (runId !== undefined || !isLast) ? stillThere(earlier.only) : undefined;
  // Where one of them has been renamed, the whole model still holds it.
  const chosen = only ?? (kept?.length === earlier.only?.length ? kept : undefined);
  const selected = selectedNodes(model, chosen);
  const outside = stillThere(resumed.nodes.map(({ id }) => id)).filter((id) => !selected.has(id));
  if (!only || outside.length === 0) return chosen;
  throw new InvalidError(
    `The run to resume also has ${quoteList(outside)}, whose progress would be lost. Resume it without --only.`,
    { field: 'only' },
  );
}

/** A restart gives up all that the last run had delivered, so it must take every node that had. */
export function refusePartialRestart(last: RunReport, model: Model, selected: Set<string>): void {
  const isLeftOut = (id: string): boolean => !selected.has(id) && model.nodes.some((node) => node.id === id);
  const outside = last.nodes.filter(({ id, delivered }) => delivered && isLeftOut(id)).map(({ id }) => id);
  if (outside.length === 0) return;
  throw new RunRefusedError(
    `The last run stopped after ${quoteList(outside)} had delivered rows, which the next run would send again. Resume or restart it without --only.`,
    'would-double',
  );
}
