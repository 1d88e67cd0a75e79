import { progressKey } from '@penstock/model';
import type { ServerEvent } from '@penstock/model/api';
import type { Context } from '../context.ts';
import type { Handlers } from '../http/router.ts';
import { followModel, followRun } from '../runs/follow.ts';

export function runHandlers({ models, runs, access }: Context) {
  async function* reportEvents(runId: string, signal: AbortSignal): AsyncIterable<ServerEvent> {
    for await (const report of followRun(runs, runId, signal)) yield { type: 'report', report };
  }
  return {
    startRun: async ({ params, body, request }) =>
      runs.start(await models.read(params.model), body, access.hasBearer(request) ? 'api' : 'editor'),
    listRuns: async ({ params, query }) => runs.list(progressKey(await models.read(params.model), query.environment)),
    listPreviews: async ({ params, query }) =>
      runs.store.latestPreviews(progressKey(await models.read(params.model), query.environment)),
    cancelRun: ({ params }) => runs.cancel(params.run),
    dismissRun: ({ params }) => runs.dismiss(params.run),
    followModel: ({ params, query, signal }) => followModel({ runs, models }, params.model, query.environment, signal),
    followRun: async ({ params, signal }) => reportEvents((await runs.read(params.run)).id, signal),

    async getRun({ params, query, signal }) {
      let report = await runs.read(params.run);
      if (query.wait === 0) return report;
      const patience = new AbortController();
      const timer = setTimeout(() => patience.abort(), query.wait * 1000);
      signal.addEventListener('abort', () => {
        clearTimeout(timer);
        patience.abort();
      });
      for await (const latest of followRun(runs, params.run, patience.signal)) report = latest;
      return report;
    },
  } satisfies Partial<Handlers>;
}
