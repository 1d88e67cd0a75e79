import { isActive, type RunReport } from '@penstock/model';
import { api } from '../api/client.ts';
import { followModel } from '../api/events.ts';
import { refresh } from '../api/queries.ts';
import { selectedNode, useDocument } from '../document/store.ts';
import { watchSources } from '../runs/changes.ts';
import { latestResults } from '../runs/latest.ts';
import { NO_RESULTS, receive, showTab, useResults } from '../runs/store.ts';
import { describeEnd, runVerdict } from '../runs/words.ts';
import { toast, withdrawToasts } from '../ui/index.ts';
import { forgetGrids } from './grid/memory.ts';

const RUN_TOPIC = 'run';
const CHANGED_BY_RUNS = ['listRuns', 'getSchedule', 'listMarks', 'listFiles'] as const;

function follow(model: string): () => void {
  const stopped = new AbortController();
  const { signal } = stopped;
  const catchUp = async () => {
    const goingOn = useResults.getState().reports.filter(isActive);
    const answers = await Promise.allSettled([
      api('listPreviews', { params: { model } }, { signal }),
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
  });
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

/** Keeps the results those of the open model, until the returned function is called. */
export function followResults(): () => void {
  let unfollow: (() => void) | undefined;
  const open = (key: string | undefined) => {
    unfollow?.();
    withdrawToasts(RUN_TOPIC);
    useResults.setState(NO_RESULTS);
    forgetGrids();
    unfollow = key === undefined ? undefined : follow(key);
  };
  open(useDocument.getState().key);
  const leaveDocument = useDocument.subscribe((state, before) => {
    if (state.key !== before.key) open(state.key);
    const { reports, nodes, shownNode, since } = useResults.getState();
    if (state.document !== before.document && reports.length > 0) {
      const latest = latestResults(reports, state.document, nodes, since);
      if (latest !== nodes) useResults.setState({ nodes: latest });
    }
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
  const leaveSources = watchSources();
  return () => {
    leaveSources();
    leaveDocument();
    leaveResults();
    unfollow?.();
  };
}
