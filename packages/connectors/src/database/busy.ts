import { setTimeout as sleep } from 'node:timers/promises';
import { PenstockError } from '@penstock/model';
import type { Opening } from './driver.ts';

const RETRY_MILLISECONDS = 100;
const QUIET_MILLISECONDS = 1000;
const SILENT_LIMIT_MILLISECONDS = 30_000;

/** Repeats `work` while `holderOf` finds in its error who has the lock. Where nobody can be told, it gives up in time. */
export async function whileBusy<Result>(
  { signal, onWait }: Opening,
  holderOf: (error: unknown) => string | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const start = Date.now();
  try {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        const holder = holderOf(error);
        if (holder === undefined) throw error;
        const waited = Date.now() - start;
        if (waited > QUIET_MILLISECONDS) onWait?.(`Waiting for a lock on ${holder}.`);
        if (!onWait && waited > SILENT_LIMIT_MILLISECONDS)
          throw new PenstockError(`There is a lock on ${holder}. Close the database there, and try again.`);
      }
      await sleep(RETRY_MILLISECONDS);
      signal?.throwIfAborted();
    }
  } finally {
    onWait?.(undefined);
  }
}
