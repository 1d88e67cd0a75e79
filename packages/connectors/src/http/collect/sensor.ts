import { setTimeout as sleep } from 'node:timers/promises';
import type { NodeRunner } from '@penstock/engine/runtime';
import { formatDuration, PenstockError, shorten } from '@penstock/model';
import { holds, judge } from '../requests/judge.ts';
import { asRequestError, type Delivery } from '../requests/sender.ts';
import type { HttpSensor } from '../settings/nodes.ts';
import { type CollectContext, collect, nameOfReply, type Step } from './collect.ts';
import type { FirstRequest } from './first-requests.ts';

type Sensor = HttpSensor;

// Rows wait side by side; the node's concurrency only bounds the requests in flight.
const ROWS_WAITING_AT_ONCE = 1000;
/** How long after the deadline the last answer is still waited for. */
const LAST_ANSWER_MS = 5000;

export const runHttpSensor: NodeRunner<HttpSensor> = (context) =>
  collect(context, {
    atOnce: ROWS_WAITING_AT_ONCE,
    steps: (collector, first, halt) => pokes(collector, context.node, first, halt),
  });

async function* pokes(
  collector: CollectContext,
  node: Sensor,
  first: FirstRequest,
  halt: AbortSignal,
): AsyncGenerator<Step> {
  const { report } = collector.context;
  const deadline = Date.now() + node.waitSeconds * 1000;
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), node.waitSeconds * 1000 + LAST_ANSWER_MS);
  const signal = AbortSignal.any([halt, timeUp.signal]);
  let interval = node.pokeIntervalSeconds * 1000;
  let notYet = 'no answer came';
  let failuresInARow = 0;
  try {
    for (;;) {
      const { failure, ...result } = await poke(collector, node, first, signal);
      failuresInARow = failure ? failuresInARow + 1 : 0;
      if (failure && failuresInARow > (node.retries ?? Number.POSITIVE_INFINITY)) {
        yield { sent: result.sent, error: failure };
        return;
      }
      yield result;
      if (result.notYet === undefined) return;
      notYet = result.notYet;
      const wait = Math.min(interval, deadline - Date.now());
      if (wait <= 0) break;
      report.waiting = { reason: `not yet: ${shorten(notYet, 120)}`, until: new Date(Date.now() + wait).toISOString() };
      await sleep(wait, undefined, { signal });
      if (node.backoff) interval *= 2;
    }
  } catch (error) {
    if (!timeUp.signal.aborted || halt.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
  const gaveUp = `gave up after ${formatDuration(node.waitSeconds * 1000)}; at the last try ${notYet}`;
  if (node.softFail) yield { skip: `it ${gaveUp}` };
  else
    yield {
      error: new PenstockError(`The sensor ${gaveUp}. Raise waitSeconds, or set softFail to skip what follows.`, {
        field: 'waitSeconds',
      }),
    };
}

async function poke(
  collector: CollectContext,
  node: Sensor,
  first: FirstRequest,
  halt: AbortSignal,
): Promise<Step & { notYet?: string; failure?: PenstockError | undefined }> {
  const { sender, replies, sink, context } = collector;
  const { evaluator, secrets } = context.run;
  let delivery: Delivery | undefined = replies.earlier(first.key);
  try {
    const accepts = (status: number): boolean => node.emptyStatus.includes(status);
    delivery ??= await sender.send(
      sender.withKey(await sender.encode(first.draft), sender.keyFor(first.key, Date.now())),
      { halt, accepts },
    );
    const { sent, reply, failure } = delivery;
    if (failure) {
      if (reply?.status !== 404 && !failure.retryable) throw failure;
      const notYet = reply ? `the server answered ${reply.status}` : secrets.redact(failure.message);
      return { sent, notYet, failure: reply?.status === 404 ? undefined : failure };
    }
    if (accepts(reply.status) || (reply.status === 202 && node.check === undefined))
      return { sent, notYet: `the server answered ${reply.status}` };
    const answer = { ...reply, page: await sender.openPage(reply, nameOfReply(first, reply.url)) };
    if (node.check === undefined) await judge(evaluator, node, answer);
    else if (!(await holds(evaluator, { field: 'check', source: node.check }, answer, true)))
      return { sent, notYet: 'the check did not hold' };
    const part = await sink.prepare(answer, reply.bytes.size, first.carried);
    replies.noteTaken(first.key, { sent, reply });
    return { sent, part };
  } catch (error) {
    return { sent: delivery?.sent, error: asRequestError(error, halt) };
  }
}
