import { catalog } from '@penstock/connectors';
import {
  describeWindows,
  formatCount,
  formatDuration,
  gaveUpWaiting,
  type NodeReport,
  plural,
  quoteList,
  type RunMode,
  type RunReport,
  workingTime,
} from '@penstock/model';
import type { Tone } from '../ui/index.ts';

export interface Verdict {
  label: string;
  tone: Tone;
}

export const MODE_NAMES: Record<RunMode, string> = { run: 'Run', 'dry-run': 'Dry run', preview: 'Preview' };

export const TRIGGER_NAMES: Record<RunReport['trigger'], string> = {
  command: 'Command line',
  editor: 'Editor',
  schedule: 'Schedule',
  api: 'API',
};

const VERDICTS: Record<RunReport['status'] | NodeReport['status'], Verdict> = {
  queued: { label: 'Queued', tone: 'neutral' },
  pending: { label: 'Not started', tone: 'neutral' },
  running: { label: 'Running', tone: 'accent' },
  done: { label: 'Done', tone: 'success' },
  partial: { label: 'Incomplete', tone: 'warning' },
  failed: { label: 'Failed', tone: 'danger' },
  skipped: { label: 'Skipped', tone: 'neutral' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  interrupted: { label: 'Interrupted', tone: 'warning' },
};

const GAVE_UP: Verdict = { label: 'Gave up waiting', tone: 'warning' };
export const NO_CONTACT: Verdict = { label: 'No contact', tone: 'warning' };

export const gaveUp = (node: NodeReport): boolean => gaveUpWaiting(node, catalog.find(node));

export const statusVerdict = (status: RunReport['status'], hasGivenUp: boolean): Verdict =>
  status === 'done' && hasGivenUp ? GAVE_UP : VERDICTS[status];

export const runVerdict = ({ status, nodes }: RunReport): Verdict => statusVerdict(status, nodes.some(gaveUp));

/** It says that work goes on, which holds only while the server can be heard. */
export const isOngoing = (verdict: Verdict): boolean => verdict === VERDICTS.running || verdict === VERDICTS.queued;

/** Only a table that holds every row is called complete. */
export function nodeVerdict(node: NodeReport): Verdict {
  if (gaveUp(node)) return GAVE_UP;
  if (node.status !== 'done') return VERDICTS[node.status];
  if (node.incomplete) return VERDICTS.partial;
  if (node.dropped) return { label: 'Rows left out', tone: 'warning' };
  if (node.doubtfulRows > 0) return { label: `${formatCount(node.doubtfulRows)} in doubt`, tone: 'warning' };
  if (node.failedRows > 0) return { label: `${formatCount(node.failedRows)} failed`, tone: 'warning' };
  if (node.withheldRows) return { label: `${formatCount(node.withheldRows)} withheld`, tone: 'warning' };
  if (node.held) return { label: node.cut ? 'First rows, held back' : 'Held back', tone: 'neutral' };
  return node.cut ? { label: 'First rows only', tone: 'accent' } : { label: 'Complete', tone: 'success' };
}

function describeRows(node: NodeReport): string {
  const total = node.expectedRows ?? node.statedTotal;
  if (total === undefined || total === node.rows) return plural(node.rows, 'row');
  return `${formatCount(node.rows)} of ${plural(total, 'row')}`;
}

export function describeWork(node: NodeReport): string {
  return [
    node.status === 'running' && node.windows && describeWindows(node.windows),
    describeRows(node),
    node.requests > 0 && plural(node.requests, 'request'),
    node.retries > 0 && plural(node.retries, 'retry', 'retries'),
    node.reused ? 'reused' : node.milliseconds > 0 && formatDuration(node.milliseconds),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function runDuration(run: RunReport): string | undefined {
  return run.endedAt && formatDuration(workingTime(run));
}

/** A share that is never rounded to none or all. */
export function formatShare(part: number, whole: number): string {
  const percent = Math.round((100 * part) / Math.max(whole, 1));
  if (percent === 0 && part > 0) return '<1%';
  return percent === 100 && part < whole ? '>99%' : `${percent}%`;
}

/** How a run or dry run ended, in a sentence. */
export function describeEnd(run: RunReport): string {
  const name = `The ${MODE_NAMES[run.mode].toLowerCase()}`;
  const culprit = run.nodes.find(({ error }) => error);
  if (run.status === 'failed') return `${name} failed${culprit ? ` at ${culprit.id}` : ''}.`;
  const failed = run.nodes.filter(({ error }) => error).map(({ id }) => id);
  if (run.status === 'partial' && culprit)
    return `${name} ended, but ${quoteList(failed, 3)} failed. The other branches finished.`;
  if (run.status === 'partial') return `${name} ended, but some rows are missing, failed, withheld or in doubt.`;
  if (run.status !== 'done') return `${name} was ${run.status}.`;
  const sensor = run.nodes.find(gaveUp);
  const skipped = run.nodes.filter((node) => node.status === 'skipped' && node !== sensor).length;
  const rest = skipped > 0 ? `, and ${plural(skipped, 'node was', 'nodes were')} skipped` : '';
  if (sensor) return `${name} ended early: ${sensor.id} gave up waiting${rest}.`;
  return `${name} finished in ${runDuration(run)}${rest}.${run.mode === 'dry-run' ? ' Nothing was sent or written.' : ''}`;
}
