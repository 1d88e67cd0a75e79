import { catalog } from '@penstock/connectors';
import type { ModelDocument, NodeReport, RunReport, Source } from '@penstock/model';

export const EDITED = 'Its settings, or those of a node that feeds it, have changed since.';

export const sourceKey = ({ kind, name, version }: Source): string => JSON.stringify([kind, name, version]);

/** It asked a server. A file is read for each preview, and has a version that says whether that changed anything. */
export const hasFetched = (node: NodeReport): boolean =>
  node.status === 'done' && !node.reused && catalog.find(node)?.reads === 'server';

/**
 * Why the rows of a run's nodes are out of date though the model is as it was: a file or a connection has changed,
 * or a source was fetched again. `changed` holds source keys, and `fetchedSince` node ids.
 */
export function outsideChanges(
  run: RunReport,
  { pipes = [] }: ModelDocument,
  changed: ReadonlySet<string>,
  fetchedSince: (nodeId: string) => boolean,
): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const node of run.nodes) {
    const source = node.sources?.find((read) => changed.has(sourceKey(read)));
    if (source) reasons.set(node.id, `The ${source.kind} "${source.name}" has changed since.`);
    else if (fetchedSince(node.id)) reasons.set(node.id, `"${node.id}" has been fetched again since.`);
    const reason = reasons.get(node.id);
    if (reason === undefined) continue;
    // A report lists its nodes in the order in which rows flow, so those below are still to come.
    for (const { from, to, kind } of pipes) if (from === node.id && kind !== 'after') reasons.set(to, reason);
  }
  // What a destination really sent or wrote stays true, whatever happens to its input.
  if (run.mode === 'run')
    for (const node of run.nodes) if (catalog.find(node)?.role === 'destination') reasons.delete(node.id);
  return reasons;
}
