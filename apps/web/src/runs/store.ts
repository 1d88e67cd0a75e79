import { catalog } from '@penstock/connectors';
import { isActive, type RunReport, type Source, sendsRows } from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';
import { create } from 'zustand';
import { ApiError, api } from '../api/client.ts';
import { apiQuery } from '../api/queries.ts';
import { slipRefusal } from '../document/slips.ts';
import { currentDocument, useDocument } from '../document/store.ts';
import { currentEnvironment, runningDocument } from '../navigation/environment.ts';
import { toastError } from '../ui/index.ts';
import { blockersOf } from './blockers.ts';
import {
  latestResults,
  NOTHING_SINCE,
  type NodeResult,
  type NodeResults,
  type Since,
  withOwnParams,
  withReport,
} from './latest.ts';
import type { Repeating } from './repeats.ts';
import { sourceKey } from './staleness.ts';

export type { NodeResult };

type ResultsTab = 'rows' | 'requests' | 'problems' | 'runs' | 'test';

interface ResultsState {
  /** The open model's recent runs and previews, newest first. */
  reports: readonly RunReport[];
  nodes: NodeResults;
  since: Since;
  tab: ResultsTab;
  /** Counts the times that the panel was asked for, so that a folded one can open. */
  reveals: number;
  /** The node whose rows and requests the panel shows. */
  shownNode: string | undefined;
  /** A run picked in the Runs tab, shown in place of the latest results. */
  pastRun: RunReport | undefined;
  /** The row whose request the Requests tab goes to. */
  soughtRow: number | undefined;
  requestPart: 'request' | 'tree' | 'raw' | 'headers';
  /** The column that the grid scrolls to. */
  soughtColumn: string | undefined;
  /** The run whose report the Runs tab shows; without one, the newest. */
  pickedRun: string | undefined;
  /** The server has not answered a start yet. */
  starting: RunRequest | undefined;
  lastPreview: RunRequest | undefined;
  /** A run that waits for its parameters. */
  asking: RunRequest | undefined;
  /** What was typed for the parameters of a dry run, until a run takes it. */
  typedParams: ReadonlyMap<string, string>;
  repeating: Repeating | undefined;
  refusal: { request: RunRequest; error: ApiError } | undefined;
}

const SAMPLE_ROWS = 20;
const REPORTS_KEPT = 100;

export const NO_RESULTS = {
  reports: [],
  nodes: new Map(),
  since: NOTHING_SINCE,
  shownNode: undefined,
  pastRun: undefined,
  soughtRow: undefined,
  soughtColumn: undefined,
  pickedRun: undefined,
  starting: undefined,
  lastPreview: undefined,
  asking: undefined,
  typedParams: new Map(),
  repeating: undefined,
  refusal: undefined,
};

export const useResults = create<ResultsState>(() => ({
  ...NO_RESULTS,
  tab: 'rows',
  reveals: 0,
  requestPart: 'request',
}));

export const useNodeResult = (nodeId: string | undefined): NodeResult | undefined =>
  useResults(({ nodes }) => (nodeId === undefined ? undefined : nodes.get(nodeId)));

export const sampleRowsQuery = (run: string, node: string) => ({
  ...apiQuery('getRows', { params: { run, node }, query: { limit: SAMPLE_ROWS } }),
  staleTime: Number.POSITIVE_INFINITY,
});

/** The run, dry run or preview that is going on; a run before the others. */
export function activeReport({ reports }: Pick<ResultsState, 'reports'>): RunReport | undefined {
  const active = reports.filter(isActive);
  return active.find(({ mode }) => mode === 'run') ?? active[0];
}

export function receive(...told: RunReport[]): void {
  const received = told.filter(({ environment }) => environment === currentEnvironment());
  useResults.setState((state) => {
    const reports = received.reduce(withReport, state.reports).slice(0, REPORTS_KEPT);
    const pastRun = reports.find(({ id }) => id === state.pastRun?.id) ?? state.pastRun;
    const since = withOwnParams(state.since, received, runningDocument());
    return { reports, pastRun, since, nodes: latestResults(reports, runningDocument(), state.nodes, since) };
  });
}

/** Lets a node keep its result under the id that it is about to get. */
export function noteRename(from: string, to: string): void {
  useResults.setState(({ since }) => ({ since: { ...since, renames: new Map(since.renames).set(from, to) } }));
}

export function noteChanged(sources: Source[]): void {
  const { reports, nodes, since: before } = useResults.getState();
  const changed = new Set(sources.map(sourceKey));
  if (String([...changed]) === String([...before.changed])) return;
  const since = { ...before, changed };
  useResults.setState({ since, nodes: latestResults(reports, runningDocument(), nodes, since) });
}

export function showTab(tab: ResultsTab, place: Partial<ResultsState> = {}) {
  useResults.setState(({ reveals }) => ({
    tab,
    reveals: reveals + 1,
    soughtRow: undefined,
    soughtColumn: undefined,
    ...place,
  }));
}

/** Shows the model's errors, if any stop the request. The server would find the same. */
export function isBlocked(request: RunRequest): boolean {
  const unapplied = slipRefusal();
  if (unapplied) {
    toastError(unapplied);
    return true;
  }
  const problems = blockersOf(request.document ?? currentDocument(), request);
  if (problems.length === 0) return false;
  const error = new ApiError({ reason: 'invalid', message: 'The model has errors.', problems });
  useResults.setState({ refusal: { request, error } });
  return true;
}

/** Starts the request's model, or else the one in the editor, saved or not. A refusal is shown, and gives nothing. */
export async function start(request: RunRequest): Promise<RunReport | undefined> {
  const { key, document } = useDocument.getState();
  if (key === undefined || isBlocked(request)) return undefined;
  const environment = currentEnvironment();
  const isStillOpen = () => useDocument.getState().key === key && currentEnvironment() === environment;
  useResults.setState({
    starting: request,
    ...(request.mode === 'preview' && { lastPreview: request }),
    asking: undefined,
    refusal: undefined,
    pastRun: undefined,
    pickedRun: request.runId,
  });
  try {
    const report = await api('startRun', { params: { model: key }, body: { document, ...request, environment } });
    if (!isStillOpen()) return undefined;
    receive(report);
    return report;
  } catch (error) {
    const hasWayOut = error instanceof ApiError && ['invalid', 'running', 'would-double'].includes(error.reason);
    if (hasWayOut && isStillOpen()) useResults.setState({ refusal: { request, error } });
    else toastError(error);
    return undefined;
  } finally {
    if (useResults.getState().starting === request) useResults.setState({ starting: undefined });
  }
}

/**
 * Previews a node, or without one the whole model. `all` lifts the row limit; `fresh` reuses nothing;
 * `full` ignores the marks.
 */
export function preview(nodeId?: string, options: { all?: boolean; fresh?: boolean; full?: boolean } = {}) {
  const { tab, reports, shownNode } = useResults.getState();
  const isSuperseded = (report: RunReport) =>
    report.mode === 'preview' && isActive(report) && report.nodes.some(({ id }) => id === (nodeId ?? id));
  for (const report of reports.filter(isSuperseded)) void cancel(report.id);
  const sends = sendsRows(catalog.find(currentDocument().nodes.find(({ id }) => id === nodeId)));
  const staysOnRequests = tab === 'requests' && shownNode === nodeId;
  showTab(sends || staysOnRequests ? 'requests' : 'rows', {
    shownNode: nodeId ?? shownNode,
    ...(sends && { requestPart: 'request' }),
  });
  const limit = options.all ? Number.MAX_SAFE_INTEGER : undefined;
  return start({ mode: 'preview', full: options.full, preview: { target: nodeId, limit, fresh: options.fresh } });
}

export async function cancel(runId = activeReport(useResults.getState())?.id): Promise<void> {
  if (runId !== undefined) await api('cancelRun', { params: { run: runId } }).catch(toastError);
}
