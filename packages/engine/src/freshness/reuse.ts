import { canonicalJson, type NodeReport } from '@penstock/model';
import type { RunStore } from '@penstock/workspace';

/** For a node that is about to start, the folder of the preview whose result may stand in. */
export type Reusable = (node: NodeReport) => string | undefined;

/**
 * Only a node's latest result may stand in, whatever its row limit: an older one would bring back rows that the
 * user has seen replaced. So nothing is reused after a run, a failure or a change of the connection.
 */
export async function reusablePreviews(store: RunStore, model: string): Promise<Reusable> {
  const [previews, lastRun] = await Promise.all([store.latestPreviews(model), store.last(model)]);
  const runTime = lastRun?.endedAt ?? lastRun?.startedAt ?? '';
  const newestFirst = [
    ...previews.filter(({ startedAt }) => startedAt >= runTime),
    ...(lastRun ? [lastRun] : []),
    ...previews.filter(({ startedAt }) => startedAt < runTime),
  ];
  return ({ id, fingerprint, sources = [] }) => {
    for (const run of newestFirst) {
      const earlier = run.nodes.find((node) => node.id === id && node.fingerprint === fingerprint);
      if (earlier?.status !== 'done' && earlier?.status !== 'failed') continue;
      const holds = run.mode !== 'run' && canonicalJson(earlier.sources ?? []) === canonicalJson(sources);
      return holds ? store.folder(run.id) : undefined;
    }
    return undefined;
  };
}
