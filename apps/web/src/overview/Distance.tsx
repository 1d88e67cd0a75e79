import { useEffect } from 'react';
import { create } from 'zustand';
import { formatDistance, formatInstant } from './words.ts';

const TICK_MILLISECONDS = 10_000;

const useTicks = create(() => ({ ticks: 0 }));

/** Keeps every `Distance` current while its caller is shown. */
export function useClock(): void {
  useEffect(() => {
    const timer = setInterval(() => useTicks.setState(({ ticks }) => ({ ticks: ticks + 1 })), TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
}

export function Distance({ at, direction }: { at: string; direction: 'past' | 'future' }) {
  const text = useTicks(() => formatDistance(at, Date.now(), direction));
  return (
    <time dateTime={at} title={formatInstant(at)}>
      {text}
    </time>
  );
}
