import { formatDuration, plural } from '@penstock/model';
import type { Issue, RunSummary } from '@penstock/model/api';
import { statusVerdict, type Verdict } from '../runs/words.ts';
import type { Tone } from '../ui/index.ts';
import { errorTextWithoutRequest } from '../wording/errors.ts';
import { plainMessage } from '../wording/reword.ts';

export const summaryVerdict = ({ status, gaveUp = false }: RunSummary): Verdict => statusVerdict(status, gaveUp);

interface IssueWords {
  tone: Tone;
  title: string;
  detail: string | undefined;
  action: string;
}

export function describeIssue({ kind, node, connection, rows = 0, error }: Issue): IssueWords {
  const detail = error && plainMessage(errorTextWithoutRequest(error));
  const at = node === undefined ? '' : ` at ${node}`;
  switch (kind) {
    case 'unreadable':
      return { tone: 'danger', title: 'The file cannot be opened.', detail, action: 'Copy the path' };
    case 'damaged-run':
      return { tone: 'danger', title: 'The last run cannot be read.', detail, action: 'Copy the message' };
    case 'grant': {
      const why = 'It has no consent, or its refresh token was refused.';
      return {
        tone: 'danger',
        title: `Connection “${connection}” must be granted again.`,
        detail: why,
        action: 'Grant access',
      };
    }
    case 'failed':
      return { tone: 'danger', title: `Failed${at}.`, detail, action: 'See the run' };
    case 'schedule':
      return { tone: 'danger', title: 'The schedule started no run.', detail, action: 'See the schedule' };
    case 'open-rows': {
      const why = 'Resend what was refused, withheld or left in doubt, or dismiss the run.';
      return { tone: 'warning', title: `${plural(rows, 'row')} to settle.`, detail: why, action: 'Settle the rows' };
    }
    case 'interrupted':
      return {
        tone: 'warning',
        title: 'A run stopped part-way.',
        detail: 'Resume or dismiss it.',
        action: 'See the run',
      };
    case 'incomplete':
      return { tone: 'warning', title: `Incomplete${at}.`, detail, action: 'See the run' };
  }
}

const instants = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const formatInstant = (at: string): string => instants.format(new Date(at));

export const describeRun = (run: RunSummary): string =>
  [
    formatInstant(run.startedAt),
    summaryVerdict(run).label,
    plural(run.rows, 'row'),
    run.milliseconds !== undefined && formatDuration(run.milliseconds),
  ]
    .filter(Boolean)
    .join(' · ');

/** Such as "5 min ago" or "in 2 days". */
export function formatDistance(at: string, now: number, direction: 'past' | 'future'): string {
  const minutes = ((direction === 'past' ? -1 : 1) * (Date.parse(at) - now)) / 60_000;
  if (minutes < 1) return direction === 'past' ? 'just now' : 'within a minute';
  const hours = Math.round(minutes / 60);
  const span =
    minutes < 59.5 ? `${Math.round(minutes)} min` : hours < 48 ? `${hours} h` : `${Math.round(hours / 24)} days`;
  return direction === 'past' ? `${span} ago` : `in ${span}`;
}
