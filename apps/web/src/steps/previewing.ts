import { catalog, parseStep, pipesRead } from '@penstock/connectors';
import { fingerprints, isActive, type ModelDocument, upstreamOf } from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';
import { findNode, updateNode } from '../document/nodes.ts';
import { enteringPipes } from '../document/pipes.ts';
import { slipRefusal } from '../document/slips.ts';
import { currentDocument } from '../document/store.ts';
import { blockersOf } from '../runs/blockers.ts';
import { EDITED } from '../runs/staleness.ts';
import { start, useResults } from '../runs/store.ts';
import { hasSteps, stepsOf } from './store.ts';

/** What a preview reads unless it is asked for all rows, and the most for which it keeps the rows after each step. */
const ROWS = { usual: 200, inspected: 100_000 };
const BUSY_MILLISECONDS = 50;

/** The model with the node's steps up to the first that is not finished, whose form needs the rows that come to it. */
function finishedPart(document: ModelDocument, nodeId: string): ModelDocument {
  const drafts = stepsOf(findNode(document, nodeId));
  const pipes = enteringPipes(document, nodeId).map(({ name }) => name);
  const end = drafts
    .map(parseStep)
    .findIndex((step) => !step || !pipesRead(step).every((pipe) => pipes.includes(pipe)));
  return end < 0 ? document : updateNode(document, nodeId, { steps: drafts.slice(0, end) });
}

/** A preview like the one that the rows above came of, so that it takes those and asks no source again. */
function requestFor(document: ModelDocument, nodeId: string): RunRequest {
  const { nodes } = useResults.getState();
  const pushes = (document.pipes ?? []).filter(({ kind = 'push' }) => kind === 'push');
  const above = [...upstreamOf(nodeId, pushes)].flatMap((id) => nodes.get(id) ?? []);
  const isWhole = above.every(({ mode, report }) => mode === 'preview' && !report.cut && report.rows <= ROWS.inspected);
  const hasAll = isWhole && above.some(({ report }) => catalog.find(report)?.reads && report.rows > ROWS.usual);
  const marked = above.filter(({ report }) => findNode(document, report.id)?.incremental);
  const full = marked.length > 0 && marked.every(({ mode, report }) => mode === 'preview' && !report.mark);
  const limit = hasAll ? Number.MAX_SAFE_INTEGER : undefined;
  return { mode: 'preview', document, full, preview: { target: nodeId, limit } };
}

let timer: number | undefined;

function previewIfNeeded(nodeId: string): void {
  if (!hasSteps(findNode(currentDocument(), nodeId)) || slipRefusal()) return;
  const { nodes, reports, starting } = useResults.getState();
  // One that is under way may be fetching the very rows that the next needs.
  const isBusy = reports.some(
    (run) => run.mode === 'preview' && isActive(run) && run.nodes.some(({ id }) => id === nodeId),
  );
  if (starting || isBusy) {
    previewSteps(nodeId, BUSY_MILLISECONDS);
    return;
  }
  const document = finishedPart(currentDocument(), nodeId);
  const last = nodes.get(nodeId);
  const isFresh = last?.mode !== 'run' && last?.report.steps && (last.stale ?? EDITED) === EDITED;
  if (isFresh && last.report.fingerprint === fingerprints(document, catalog).get(nodeId)) return;
  const request = requestFor(document, nodeId);
  if (blockersOf(document, request).length === 0) void start(request);
}

/** Has the rows after each of a node's steps made anew, unless they are there. */
export function previewSteps(nodeId: string, delay = 0): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => previewIfNeeded(nodeId), delay);
}
