import { catalog } from '@penstock/connectors';
import { type Model, upstreamOf, validateModel } from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';
import { api } from '../api/client.ts';
import { currentDocument, useDocument } from '../document/store.ts';
import { currentEnvironment, runningDocument } from '../navigation/environment.ts';
import { toastError } from '../ui/index.ts';
import { blocksNewRun, type Repeat, repeatsOf } from './repeats.ts';
import { isBlocked, start, useResults } from './store.ts';

export const currentModel = (): Model | undefined => validateModel(runningDocument(), catalog).model;

/** Starts a run that needs no more warning, after asking for its parameters if it has any. */
export function proceed(request: RunRequest): void {
  const asks = !request.params && Object.keys(currentDocument().params ?? {}).length > 0;
  useResults.setState({ asking: asks ? request : undefined, repeating: undefined, refusal: undefined });
  if (!asks) void start(request);
}

async function runUnlessRepeating(key: string, request: RunRequest): Promise<void> {
  const environment = currentEnvironment();
  useResults.setState({ starting: request });
  // Not from the cache: a schedule or a command may have run the model a moment ago.
  const runs = await api('listRuns', { params: { model: key }, query: { environment } }).catch(toastError);
  if (useResults.getState().starting === request) useResults.setState({ starting: undefined });
  if (!runs || useDocument.getState().key !== key || currentEnvironment() !== environment) return;
  const [[last], model] = [runs, currentModel()];
  const takesPart = ({ nodeId }: Repeat) =>
    request.only?.some((id) => id === nodeId || upstreamOf(id, model?.pipes ?? []).has(nodeId)) ?? true;
  const repeats = last && model ? repeatsOf(model, last, request.full === true).filter(takesPart) : [];
  if (!last || !(repeats.length > 0 || (last.unresolved && blocksNewRun(last)))) proceed(request);
  else useResults.setState({ repeating: { request, last, repeats }, refusal: undefined });
}

/** Runs the model, after asking what has to be asked. */
export function run(request: RunRequest = {}): void {
  const { key } = useDocument.getState();
  if (key === undefined || isBlocked(request)) return;
  if (request.mode === 'dry-run' || request.restart) proceed(request);
  else void runUnlessRepeating(key, request);
}
