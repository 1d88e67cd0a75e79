import { isActive, progressKey, type RunReport, stringifyJson } from '@penstock/model';
import type { ServerEvent } from '@penstock/model/api';
import type { ModelStore } from '@penstock/workspace';
import type { Runs } from './runs.ts';

// Reports are always read from the workspace, so a run looks the same whichever process or machine it is in.
const REPORT_PAUSE_MS = 150;
const MODEL_PAUSE_MS = 1000;

/** Gives a pause that ends early when a run has changed since the last one, or the follower has left. */
function pauser(runs: Runs, signal: AbortSignal, onChange: (report: RunReport) => boolean) {
  let changed = false;
  let wake = (): void => undefined;
  const listener = (report: RunReport): void => {
    if (!onChange(report)) return;
    changed = true;
    wake();
  };
  runs.events.on('change', listener);
  signal.addEventListener('abort', () => {
    runs.events.off('change', listener);
    wake();
  });
  return async (milliseconds: number): Promise<void> => {
    if (!changed && !signal.aborted) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, milliseconds).unref();
      });
    }
    changed = false;
  };
}

/** A run's report whenever it has changed, until the run ends. The caller aborts the signal when it is done. */
export async function* followRun(runs: Runs, runId: string, signal: AbortSignal): AsyncIterable<RunReport> {
  const pause = pauser(runs, signal, ({ id }) => id === runId);
  for (let told = ''; !signal.aborted; await pause(REPORT_PAUSE_MS)) {
    const report = await runs.read(runId);
    const text = stringifyJson(report);
    if (text !== told) yield report;
    told = text;
    if (!isActive(report)) return;
  }
}

/** A model's revision and the reports of its runs and previews: first as they are, then whenever they change. */
export async function* followModel(
  { runs, models }: { runs: Runs; models: ModelStore },
  key: string,
  environment: string | undefined,
  signal: AbortSignal,
): AsyncIterable<ServerEvent> {
  const told = new Map<string, string>();
  const watched = new Set<string>();
  let identity: string | undefined;
  let revision: string | undefined | null = null;
  let lookedAt = Number.NEGATIVE_INFINITY;
  const pause = pauser(runs, signal, ({ id, model }) => model === identity && Boolean(watched.add(id)));

  for (; !signal.aborted; await pause(watched.size ? REPORT_PAUSE_MS : MODEL_PAUSE_MS)) {
    if (performance.now() - lookedAt > MODEL_PAUSE_MS - REPORT_PAUSE_MS) {
      const model = await models.find(key);
      if (model && 'identity' in model) identity = progressKey(model, environment);
      if (model?.revision !== revision) yield { type: 'model', revision: model?.revision };
      const listed = identity === undefined ? [] : await runs.list(identity);
      const previews = identity !== undefined && revision === null ? await runs.store.latestPreviews(identity) : [];
      for (const report of [...listed.toReversed(), ...previews.filter(isActive)]) {
        const isHistory = revision === null && report !== listed[0] && !isActive(report);
        if (isHistory) told.set(report.id, stringifyJson(report));
        else if (told.get(report.id) !== stringifyJson(report)) watched.add(report.id);
      }
      revision = model?.revision;
      lookedAt = performance.now();
    }
    for (const id of [...watched]) {
      watched.delete(id);
      const report = await runs.find(id);
      if (!report) continue;
      if (isActive(report)) watched.add(id);
      const text = stringifyJson(report);
      if (text !== told.get(id)) yield { type: 'report', report };
      told.set(id, text);
    }
  }
}
