import { messageOf } from '@penstock/model';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, EmptyState } from '../ui/index.ts';
import { Message } from './Message.tsx';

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
