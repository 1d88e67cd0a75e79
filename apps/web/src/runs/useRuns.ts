import { isActive, type RunReport } from '@penstock/model';
import { useQuery } from '@tanstack/react-query';
import { apiQuery } from '../api/queries.ts';
import { useDocument } from '../document/store.ts';
import { useEnvironment } from '../navigation/environment.ts';
import { useResults } from './store.ts';

/** The open model's stored runs with their live progress, and this visit's dry runs; newest first. */
export function useRuns() {
  const model = useDocument(({ key }) => key) ?? '';
  const environment = useEnvironment();
  const live = useResults(({ reports }) => reports).filter(({ mode }) => mode !== 'preview');
  const withLive = (stored: RunReport[]) => {
    // Starting over dismisses the earlier run, which only the stored list tells.
    const dismissed = stored.filter(
      (run) => run.dismissed && !live.some((other) => other.id === run.id && isActive(other)),
    );
    const byId = new Map([...stored, ...live, ...dismissed].map((run) => [run.id, run]));
    return [...byId.values()].sort((a, b) => b.startedAt.localeCompare(a.startedAt));
  };
  return useQuery({
    ...apiQuery('listRuns', { params: { model }, query: { environment } }),
    enabled: model !== '',
    select: withLive,
  });
}
