import { messageOf } from '@penstock/model';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsOffline } from '../api/events.ts';
import { Badge, Button, EmptyState, Spinner, toast } from '../ui/index.ts';
import { Message } from '../wording/Message.tsx';
import { isOngoing, NO_CONTACT, type Verdict } from './words.ts';

export function VerdictBadge({ verdict: told }: { verdict: Verdict }) {
  const verdict = useIsOffline() && isOngoing(told) ? NO_CONTACT : told;
  return (
    <Badge tone={verdict.tone}>
      {verdict.label === 'Running' && <Spinner />}
      {verdict.label}
    </Badge>
  );
}

/** An instant on the reader's clock, without the day if that is today. */
export function When({ at }: { at: string }) {
  const date = new Date(at);
  const now = new Date();
  const day: Intl.DateTimeFormatOptions = {
    day: 'numeric',
    month: 'short',
    year: date.getFullYear() === now.getFullYear() ? undefined : 'numeric',
  };
  const isToday = date.toDateString() === now.toDateString();
  return (
    <time dateTime={at} title={date.toLocaleString(undefined, { dateStyle: 'full', timeStyle: 'long' })}>
      {!isToday && `${date.toLocaleDateString(undefined, day)}, `}
      {date.toLocaleTimeString()}
    </time>
  );
}

/** Fills a pane with what may be too long for it, within reach of the keyboard. */
export function Scroller({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: only what has the focus can be scrolled by key
    <section className="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** What is being loaded, such as "the runs". */
  what: string;
  children(data: Data): ReactNode;
}

/** A query's answer, or its loading or failed state. */
export function Loaded<Data>({ query, what, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <EmptyState busy title={`Loading ${what}…`} />;
  return (
    <EmptyState
      icon={CircleAlert}
      title={`Could not load ${what}`}
      actions={<Button onClick={() => query.refetch()}>Try again</Button>}
    >
      <Message text={messageOf(query.error)} />
    </EmptyState>
  );
}

export async function copyText(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done, { tone: 'success' });
  } catch {
    toast('The browser does not let this page copy. It allows that on localhost and over https.', { tone: 'danger' });
  }
}
