import { isActive, type ModelDocument, progressName, type RunReport } from '@penstock/model';
import { api } from '../api/client.ts';
import { followEnvironment, followModel } from '../api/events.ts';
import { refresh } from '../api/queries.ts';
import { currentDocument, selectedNode, useDocument } from '../document/store.ts';
import { currentEnvironment, runningDocument, watchEnvironment } from '../navigation/environment.ts';
import { watchSources } from '../runs/changes.ts';
import { latestResults } from '../runs/latest.ts';
import { watchReading } from '../runs/redraw.ts';
import { NO_RESULTS, receive, showTab, useResults } from '../runs/store.ts';
import { describeEnd, runVerdict } from '../runs/words.ts';
import { toast, withdrawToasts } from '../ui/index.ts';
import { forgetGrids } from './grid/memory.ts';

const RUN_TOPIC = 'run';
const CHANGED_BY_RUNS = ['listRuns', 'getSchedule', 'listMarks', 'listFiles'] as const;

function follow(model: string, environment: string | undefined): () => void {
  const stopped = new AbortController();
  const { signal } = stopped;
  const catchUp = async () => {
    const goingOn = useResults.getState().reports.filter(isActive);
    const answers = await Promise.allSettled([
      api('listPreviews', { params: { model }, query: { environment } }, { signal }),
      ...goingOn.map(({ id }) => api('getRun', { params: { run: id } }, { signal })),
    ]);
    if (!signal.aborted) receive(...answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : [])));
  };
  let hasConnected = false;
  const unfollow = followModel(model, (event) => {
    if (event.type === 'connected') {
      void catchUp();
      if (hasConnected) void refresh(...CHANGED_BY_RUNS, 'listConnections');
      hasConnected = true;
    }
    if (event.type === 'report') receive(event.report);
    // The server finds a renamed environment's runs only once the model is saved.
    if (event.type === 'model' && progressName(currentDocument(), environment) !== (environment ?? ''))
      void refresh('listRuns', 'listMarks');
  });
  // The stream may have been open already, and has told only of another environment.
  followEnvironment(environment);
  return () => {
    stopped.abort();
    unfollow();
  };
}

function onRunChange(run: RunReport, before: RunReport | undefined): void {
  if (run.mode === 'preview' || run.status === before?.status) return;
  void refresh(...CHANGED_BY_RUNS);
  if (isActive(run)) withdrawToasts(RUN_TOPIC);
  // A run first seen as ended is history, unless it ended before its start was answered.
  if (isActive(run) || !(before || useResults.getState().starting)) return;
  // Tables are cached for good, and only resuming writes one anew.
  if (run.attempts > 1) void refresh('getRows', 'profileColumn');
  if (run.trigger === 'schedule' && runVerdict(run).tone === 'success') return;
  const action = { label: 'Report', onSelect: () => showTab('runs', { pickedRun: run.id }) };
  toast(describeEnd(run), { tone: runVerdict(run).tone, action, topic: RUN_TOPIC });
}

/** Keeps the results those of the open model in the picked environment, until the returned function is called. */
export function followResults(): () => void {
  let unfollow: (() => void) | undefined;
  let opened: { key: string | undefined; environment: string | undefined } | undefined;
  let running: ModelDocument | undefined;
  const update = () => {
    const [{ key }, environment] = [useDocument.getState(), currentEnvironment()];
    if (!opened || opened.key !== key || opened.environment !== environment) {
      const shownNode = opened?.key === key ? useResults.getState().shownNode : undefined;
      opened = { key, environment };
      unfollow?.();
      withdrawToasts(RUN_TOPIC);
      useResults.setState({ ...NO_RESULTS, shownNode });
      forgetGrids();
      unfollow = key === undefined ? undefined : follow(key, environment);
    }
    if (running === runningDocument()) return;
    running = runningDocument();
    const { reports, nodes, since } = useResults.getState();
    const latest = latestResults(reports, running, nodes, since);
    if (latest !== nodes) useResults.setState({ nodes: latest });
  };
  update();
  const leaveEnvironment = watchEnvironment(update);
  const leaveDocument = useDocument.subscribe((state, before) => {
    const { shownNode } = useResults.getState();
    const selected = state.selection === before.selection ? undefined : selectedNode(state)?.id;
    if (selected !== undefined && selected !== shownNode)
      useResults.setState({ shownNode: selected, soughtRow: undefined });
  });
  const leaveResults = useResults.subscribe(({ reports }, before) => {
    if (reports === before.reports) return;
    for (const run of reports)
      onRunChange(
        run,
        before.reports.find(({ id }) => id === run.id),
      );
  });
  const leaveReading = watchReading();
  const leaveSources = watchSources();
  return () => {
    leaveEnvironment();
    leaveSources();
    leaveReading();
    leaveDocument();
    leaveResults();
    unfollow?.();
  };
}
