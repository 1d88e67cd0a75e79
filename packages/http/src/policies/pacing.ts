import { formatDuration, LIMITS } from '@penstock/model';
import { sleepUntil } from '../abort.ts';
import { Fault } from '../failure.ts';
import type { Send } from '../hop.ts';
import type { SendOptions } from '../types.ts';
import { isSuccess } from '../wire/transfer.ts';
import { type AskedWait, askedWait } from './asked-wait.ts';
import type { RateLimiter, Slot } from './rate-limit.ts';

const LONGEST_WAIT_MS = LIMITS.retryAfterSeconds * 1000;

export const isTooLong = ({ milliseconds }: AskedWait): boolean => milliseconds > LONGEST_WAIT_MS;

export const describeTooLong = ({ header, milliseconds }: AskedWait): string =>
  `${header} asks for a wait of ${formatDuration(milliseconds)}, and the limit for Retry-After is 1 hour. Resume the run after that`;

/** Holds every hop of a node back while the server has asked for a pause, or a rate limit is spent. */
export function paced(next: Send, limiters: readonly RateLimiter[]): Send {
  let pause = { until: 0, header: '' };
  const isPaused = (): boolean => pause.until > Date.now();

  async function waitForPause({ signal, onWait }: SendOptions): Promise<void> {
    while (isPaused()) {
      const left = { header: pause.header, milliseconds: pause.until - Date.now() };
      if (isTooLong(left)) throw new Fault(`was not sent: the server's ${describeTooLong(left)}`);
      if (left.milliseconds > 1000) onWait?.({ reason: `the server's ${pause.header}`, until: new Date(pause.until) });
      await sleepUntil(pause.until, signal);
    }
  }

  return async (hop, call) => {
    const slots: Slot[] = [];
    const release = (): void => {
      for (const slot of slots.splice(0)) slot.done();
    };
    try {
      // A pause may begin while the request waits for a place.
      do {
        release();
        if (isPaused()) await waitForPause(call.options);
        for (const limiter of limiters) slots.push(await limiter.take(call.options));
      } while (isPaused());
      call.onSent = () => {
        for (const slot of slots) slot.sent();
      };
      const answer = await next(hop, call);
      const asked = askedWait(answer.headers);
      // On a success, a distant Retry-After says when there will be news, not that asking is barred.
      if (asked && !(isTooLong(asked) && asked.header === 'Retry-After' && isSuccess(answer.status))) {
        const until = Date.now() + asked.milliseconds;
        if (until > pause.until) pause = { until, header: asked.header };
      }
      return answer;
    } finally {
      release();
    }
  };
}
