import { canonicalJson, type NodeReport } from '@penstock/model';
import type { RunStore } from '@penstock/workspace';

/** What earlier previews have for a node that is about to start. */
export interface Reusable {
  /** The folder of the preview whose result may stand in. */
  result(node: NodeReport): string | undefined;
  /** The folders of those whose replies it may read again, newest first. None, unless it was edited since. */
  replies(node: NodeReport, evenIfUnchanged?: boolean): string[];
}

const hasEnded = (node: NodeReport | undefined): node is NodeReport =>
  node?.status === 'done' || node?.status === 'failed';

const connectionsOf = ({ sources = [] }: NodeReport): string => canonicalJson(sources);

/**
 * Only a node's latest result may stand in, whatever its row limit: an older one would bring back rows that the
 * user has seen replaced. So nothing is reused after a run, a failure or a change of the connection.
 */
export async function reusablePreviews(store: RunStore, model: string): Promise<Reusable> {
  const [previews, lastRun] = await Promise.all([store.latestPreviews(model), store.last(model)]);
  const runTime = lastRun?.endedAt ?? lastRun?.startedAt ?? '';
  const sinceRun = previews.filter(({ startedAt }) => startedAt >= runTime);
  const newestFirst = [
    ...sinceRun,
    ...(lastRun ? [lastRun] : []),
    ...previews.filter(({ startedAt }) => startedAt < runTime),
  ];
  return {
    result(node) {
      for (const run of newestFirst) {
        const earlier = run.nodes.find(({ id, fingerprint }) => id === node.id && fingerprint === node.fingerprint);
        if (!hasEnded(earlier)) continue;
        return run.mode !== 'run' && connectionsOf(earlier) === connectionsOf(node) ? store.folder(run.id) : undefined;
      }
      return undefined;
    },

    replies(node, evenIfUnchanged) {
      const earlier = sinceRun.flatMap((run) =>
        run.nodes.flatMap((one) => (one.id === node.id && one.fingerprint ? { run: run.id, one } : [])),
      );
      if (!evenIfUnchanged && earlier.find(({ one }) => hasEnded(one))?.one.fingerprint === node.fingerprint) return [];
      const changed = earlier.findIndex(({ one }) => connectionsOf(one) !== connectionsOf(node));
      return earlier.slice(0, changed < 0 ? undefined : changed).map(({ run }) => store.folder(run));
    },
  };
}
