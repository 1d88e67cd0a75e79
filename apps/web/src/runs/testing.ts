import { type ModelDocument, messageOf, type RunReport, type TestResult } from '@penstock/model';
import { create } from 'zustand';
import { api } from '../api/client.ts';
import { apiQuery, queryClient, refresh } from '../api/queries.ts';
import { useDocument } from '../document/store.ts';
import { currentEnvironment } from '../navigation/environment.ts';
import { ask } from '../ui/index.ts';
import { isBlocked, showTab } from './store.ts';

type Outcome =
  | { kind: 'tested'; result: TestResult }
  | { kind: 'recorded' }
  | { kind: 'not-recorded'; report: RunReport }
  | { kind: 'error'; message: string };

interface TestState {
  /** The key of the model that the rest is about. */
  model: string | undefined;
  work: { kind: 'recording' | 'testing'; stop(): void } | undefined;
  /** What came of the last work, and the version of the model that it was done on. */
  outcome: (Outcome & { document: ModelDocument }) | undefined;
}

const IDLE = { model: undefined, work: undefined, outcome: undefined };
const useTestStore = create<TestState>(() => IDLE);

export function useTest(): TestState {
  const key = useDocument((state) => state.key);
  return useTestStore((state) => (state.model === key ? state : IDLE));
}

export const recordingQuery = (model: string) => apiQuery('getRecording', { params: { model } });

type Task = (model: string, document: ModelDocument, signal: AbortSignal) => Promise<Outcome>;

async function perform(kind: 'recording' | 'testing', task: Task): Promise<void> {
  const { key: model, document } = useDocument.getState();
  if (model === undefined) return;
  useTestStore.getState().work?.stop();
  const stopper = new AbortController();
  const work = { kind, stop: () => stopper.abort() };
  useTestStore.setState({ model, work, outcome: undefined });
  showTab('test');
  const outcome = await task(model, document, stopper.signal).catch(
    (error): Outcome => ({ kind: 'error', message: messageOf(error) }),
  );
  await refresh('getRecording');
  if (useTestStore.getState().work !== work) return;
  useTestStore.setState({ work: undefined, outcome: stopper.signal.aborted ? undefined : { ...outcome, document } });
}

const recordingNow = async () =>
  (await queryClient.fetchQuery(recordingQuery(useDocument.getState().key ?? ''))).recording;

/** Records a dry run in the picked environment, after saying what that reads and keeps. */
export async function saveAsTest(): Promise<void> {
  if (isBlocked({ mode: 'dry-run' })) return;
  const environment = currentEnvironment();
  const replaces = (await recordingNow()) !== undefined;
  const question = {
    title: replaces ? 'Record the test again?' : 'Save as a test?',
    message: `Penstock reads every source${environment === undefined ? '' : ` in ${environment}`} in full, and sends and writes nothing. The recording holds real rows, with secrets masked, so look through it before you share it.${replaces ? ' It takes the place of the old one.' : ''}`,
    action: 'Record',
  };
  if (!(await ask(question))) return;
  await perform('recording', async (model, document, signal) => {
    const { recording, report } = await api(
      'saveRecording',
      { params: { model }, body: { document, environment } },
      { signal },
    );
    return recording ? { kind: 'recorded' } : { kind: 'not-recorded', report };
  });
}

/** Runs the model as it stands in the editor against its recording. `update` accepts the results as the right ones. */
export async function runTest({ update = false } = {}): Promise<void> {
  if (isBlocked({ mode: 'dry-run' })) return;
  if (!(await recordingNow())) return showTab('test');
  await perform('testing', async (model, document, signal) => ({
    kind: 'tested',
    result: await api('runTest', { params: { model }, body: { document, update } }, { signal }),
  }));
}
