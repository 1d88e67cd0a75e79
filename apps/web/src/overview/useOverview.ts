import type { ModelOverview, RouteReply } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { api } from '../api/client.ts';
import { queryClient } from '../api/queries.ts';

const POLL_MILLISECONDS = 1000;
const queryKey = ['getOverview'];

type Overview = RouteReply<'getOverview'>;

/** Models that have not changed keep their objects, so that their lines are not drawn again. */
async function fetchChanges(signal: AbortSignal): Promise<Overview> {
  const before = queryClient.getQueryData<Overview>(queryKey);
  const reply = await api('getOverview', { query: before ? { since: before.cursor } : { quick: true } }, { signal });
  if (!before || reply.whole) return reply;
  if (reply.models.length === 0) return before;
  const models = new Map<string, ModelOverview>([...before.models, ...reply.models].map((model) => [model.key, model]));
  return { ...reply, models: [...models.values()] };
}

/** Asks what has changed for as long as the tab is in view. */
export const useOverview = () =>
  useQuery({
    queryKey,
    queryFn: ({ signal }) => fetchChanges(signal),
    // The first reply may lack older runs, so the second is asked for at once.
    refetchInterval: ({ state }) => (state.dataUpdateCount === 1 && !state.error ? 1 : POLL_MILLISECONDS),
    structuralSharing: false,
    retry: false,
  });

/** When the server last answered. Reading it from the query would draw the page at every poll. */
export const lastHeardAt = (): string =>
  new Date(queryClient.getQueryState(queryKey)?.dataUpdatedAt ?? 0).toISOString();
