import { canonicalJson, type Source } from '@penstock/model';
import { api } from '../api/client.ts';
import { isOffline } from '../api/events.ts';
import { queryClient } from '../api/queries.ts';
import { sourceKey } from './staleness.ts';
import { noteChanged, useResults } from './store.ts';

/** A file may be replaced on disk, and a connection in another tab, and no event tells of either. */
const CHECK_MILLISECONDS = 3000;

function sourcesShown(): Source[] {
  const { nodes, reports } = useResults.getState();
  const runIds = new Set([...nodes.values()].map(({ runId }) => runId));
  const read = reports
    .filter(({ id }) => runIds.has(id))
    .flatMap((run) => run.nodes.flatMap((node) => node.sources ?? []));
  return [...new Map(read.map((source) => [sourceKey(source), source])).values()];
}

let checks = 0;

/** Asks which of the files and connections behind the results have changed, so that those turn stale. */
export async function checkSources(): Promise<void> {
  const sources = sourcesShown();
  const check = ++checks;
  if (sources.length === 0 || isOffline()) return;
  const changed = await api('listChanges', { body: { sources } }).catch(() => undefined);
  if (changed && check === checks) noteChanged(changed);
}

/** Checks now and then, and at once after an upload or a saved connection, until the returned function is called. */
export function watchSources(): () => void {
  const timer = setInterval(() => document.hidden || checkSources(), CHECK_MILLISECONDS);
  let watched = '';
  const leaveResults = useResults.subscribe(({ reports }, before) => {
    if (reports === before.reports) return;
    const sources = canonicalJson(sourcesShown());
    if (sources !== watched) void checkSources();
    watched = sources;
  });
  const leaveQueries = queryClient.getQueryCache().subscribe((event) => {
    const isRenewed = event.type === 'updated' && event.action.type === 'invalidate';
    if (isRenewed && ['listFiles', 'listConnections'].includes(event.query.queryKey[0])) void checkSources();
  });
  return () => {
    clearInterval(timer);
    leaveResults();
    leaveQueries();
  };
}
