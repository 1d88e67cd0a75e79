import { catalog } from '@penstock/connectors';
import {
  describePlan,
  describeRows,
  formatCount,
  formatPath,
  hasGaps,
  type NodeDocument,
  type NodeReport,
  plural,
} from '@penstock/model';
import type { EditorProblem } from '../problems/store.ts';
import { problemsOfNode } from '../problems/store.ts';
import type { NodeResult } from '../runs/store.ts';
import { gaveUp, NO_CONTACT, nodeVerdict } from '../runs/words.ts';
import { labelAt } from '../schema/settings.ts';
import type { Tone } from '../ui/index.ts';
import { errorTextWithoutRequest } from '../wording/errors.ts';

/** What a node is set to do, in a few words. */
export function summaryOf(node: NodeDocument): string {
  const { summary, title } = catalog.of(node);
  return summary(node) || title;
}

export interface Caption {
  text: string;
  tone: Tone;
  /** A word on how far the rows can be trusted. */
  mark?: string;
}

function counts({ rows, requests, expectedRows, statedTotal, status, cut, windows }: NodeReport): string {
  if (status === 'running' && windows) return `${windows.reached} · ${plural(rows, 'row')}`;
  const total = expectedRows ?? statedTotal;
  if (status === 'running' && total !== undefined) return `${formatCount(rows)} of ${plural(total, 'row')}`;
  return `${cut ? 'first ' : ''}${plural(rows, 'row')}${requests > 0 && !cut ? ` · ${formatCount(requests)} req` : ''}`;
}

/** A node's last result, for its card. */
export function captionOf({ report, active, stale }: NodeResult, isOffline: boolean): Caption {
  const isOpen = active && (report.status === 'pending' || report.status === 'running');
  if (isOpen && isOffline) return { text: NO_CONTACT.label, tone: NO_CONTACT.tone };
  const mark = stale ? 'stale' : undefined;
  switch (report.status) {
    case 'pending':
      return { text: active ? 'Waiting its turn' : 'Not reached', tone: 'neutral' };
    case 'running':
      return active ? { text: counts(report), tone: 'accent' } : { text: 'Interrupted', tone: 'warning' };
    case 'failed':
      return { text: 'Failed', tone: stale ? 'neutral' : 'danger', mark };
    case 'skipped':
      return { text: nodeVerdict(report).label, tone: gaveUp(report) && !stale ? 'warning' : 'neutral', mark };
    case 'cancelled':
      return { text: 'Cancelled', tone: 'neutral', mark };
    case 'done': {
      const tone = stale ? 'neutral' : hasGaps(report) || report.dropped ? 'warning' : 'success';
      const text = stale || report.held ? plural(report.rows, 'row') : counts(report);
      return { text, tone, mark: mark ?? (report.held ? 'held back' : undefined) };
    }
  }
}

export function firstErrorOf(node: NodeDocument, problems: readonly EditorProblem[]): string | undefined {
  const error = problemsOfNode(problems, node.id).find(({ severity }) => severity === 'error');
  if (error?.fromRun) return errorTextWithoutRequest(error.fromRun);
  if (!error?.path.length) return error?.message;
  const [setting, place, ...within] = error.path;
  if (setting === 'steps' && typeof place === 'number')
    return `Step ${place + 1}${within.length > 0 && error.code === 'required' ? ' is not finished.' : `: ${error.message}`}`;
  // "This is required" reads well beside its field, but here it needs the field's name.
  const label = labelAt(node, error.path) ?? formatPath(error.path);
  return error.code === 'required' ? `${label} is required.` : `${label}: ${error.message}`;
}

/** What a finished node left undone, in words. */
function shortfallOf({
  incomplete,
  steps = [],
  failedRows,
  doubtfulRows,
  withheldRows = 0,
}: NodeReport): string | undefined {
  if (incomplete) return `Incomplete: ${incomplete}`;
  const dropped = steps.reduce((sum, { faults = 0 }) => sum + faults, 0);
  const parts = [
    dropped > 0 && `A check left out ${plural(dropped, 'row')}`,
    failedRows > 0 && `${plural(failedRows, 'row')} failed`,
    doubtfulRows > 0 && `${plural(doubtfulRows, 'row')} in doubt`,
    withheldRows > 0 && `${plural(withheldRows, 'row')} changed since delivery`,
  ];
  return parts.filter(Boolean).join(', ') || undefined;
}

/** What stands under a node's card: its error, what it left undone, or else its plan, or what shows that every row came. */
export function noteOf(report: NodeReport | undefined, error: string | undefined): Caption | undefined {
  const trouble =
    error ?? (report?.status === 'done' ? shortfallOf(report) : report?.skipped && `As ${report.skipped}`);
  if (trouble) return { text: trouble, tone: report?.error ? 'danger' : 'warning' };
  if (report?.status !== 'done') return undefined;
  const [loaded] = report.load ?? [];
  const text = report.plan ? describePlan(report.plan) : loaded ? describeRows(loaded, report.held) : report.proof;
  return text === undefined ? undefined : { text, tone: 'neutral' };
}
