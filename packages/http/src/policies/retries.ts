import { STATUS_CODES } from 'node:http';
import { quoted, shorten } from '@penstock/model';
import { sleepUntil } from '../abort.ts';
import { Fault, RequestFailure } from '../failure.ts';
import type { Call, Send } from '../hop.ts';
import { excerptOf, noteCredentials, shownUrl } from '../secrets/shown.ts';
import type { Reply } from '../types.ts';
import { discardBytes } from '../wire/spool.ts';
import { isSuccess } from '../wire/transfer.ts';
import { askedWait } from './asked-wait.ts';
import { describeTooLong, isTooLong } from './pacing.ts';

const TRANSIENT_STATUSES = [408, 429, 500, 502, 503, 504];
const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const SHOWN_URL_CHARACTERS = 500;

const backoff = (retriesSoFar: number): number =>
  Math.min(LONGEST_BACKOFF_MS, FIRST_WAIT_MS * 2 ** retriesSoFar) * (0.75 + Math.random() / 2);

/** Tries until there is a reply to give, repeating a request only where that cannot double its effect. */
export async function sendWithRetries(send: Send, call: Call): Promise<Reply> {
  const { options, policy } = call;
  let retried = 0;

  for (;;) {
    const outcome = await tryOnce(send, call);
    if (!(outcome instanceof Fault)) return outcome;
    const { transient, spent, mayHaveActed, reply } = outcome.details;
    const { renew } = call;
    call.mayHaveActed ||= call.tookEffect || mayHaveActed === true;
    const asked = reply && askedWait(reply.headers);
    const wasTurnedAway = reply ? reply.status < 500 && outcome.details.code !== 'retry-asked' : !mayHaveActed;
    const safe = options.movesCursor ? wasTurnedAway : call.start.idempotent || !mayHaveActed;
    if (!renew && !(transient && safe && !spent && retried < policy.retries)) throw failure(outcome, call, retried);
    if (asked && isTooLong(asked)) {
      const message = `${outcome.message}. Its ${describeTooLong(asked)}`;
      throw failure(new Fault(message, { ...outcome.details, transient: false }), call, retried);
    }

    if (reply) discardBytes(reply.bytes);
    call.renewals = renew ? [...call.renewals, renew()] : [];
    const until = Date.now() + (renew ? 0 : asked?.milliseconds || backoff(retried));
    if (!renew) retried++;
    const reason = call.secrets.redact(outcome.message);
    const isChallenge = call.renewals.at(-1) === 'challenge';
    if (!isChallenge) call.trace.retries.push(reason);
    options.onRetry?.({ reason, until: new Date(until), tookNoEffect: !mayHaveActed && !call.tookEffect, isChallenge });
    await sleepUntil(until, options.signal);
  }
}

async function tryOnce(send: Send, call: Call): Promise<Reply | Fault> {
  call.renew = undefined;
  let reply: Reply;
  try {
    const { cookies: _, ...answer } = await send(call.start, call);
    reply = answer;
  } catch (error) {
    call.options.signal?.throwIfAborted();
    if (error instanceof Fault) return error;
    throw error;
  }
  try {
    return await judge(reply, call);
  } catch (error) {
    discardBytes(reply.bytes);
    throw error;
  }
}

async function judge(reply: Reply, call: Call): Promise<Reply | Fault> {
  const { accepts, retryIf, waitsOn202 } = call.options;
  const status = reply.status === 403 && askedWait(reply.headers) ? 429 : reply.status;
  if (call.renew) return new Fault(describeReply(reply, call), { reply });
  if (!isSuccess(status) && accepts?.(status)) return reply;
  if (status === 202 && waitsOn202 && !accepts?.(status)) {
    const message = `${describeReply(reply, call)}. Its answer is not ready: raise retries, or wait for it with a sensor`;
    return new Fault(message, { reply, transient: true, field: 'retries' });
  }

  const turnedAway = status < 500 || (status === 503 && 'retry-after' in reply.headers);
  const transient = TRANSIENT_STATUSES.includes(status);
  const retriedAnyway = transient && (turnedAway || call.start.idempotent);
  if (!retriedAnyway && (await retryIf?.(reply))) {
    const message = `${describeReply(reply, call)}. By retryIf, that asks for another try`;
    return new Fault(message, { reply, transient: true, code: 'retry-asked', field: 'retryIf' });
  }
  if (isSuccess(status)) return reply;
  const lostCredentials = reply.crossOrigin && (status === 401 || status === 403);
  const hint = lostCredentials
    ? '. Credentials are not sent to another origin; if this one needs them, use it in the URL'
    : '';
  return new Fault(describeReply(reply, call) + hint, {
    code: 'error-status',
    reply,
    transient,
    mayHaveActed: !turnedAway,
  });
}

function describeReply(reply: Reply, call: Call): string {
  noteCredentials(call.start, call.secrets);
  const excerpt = excerptOf(reply, call.secrets);
  return `answered ${reply.status} ${STATUS_CODES[reply.status] ?? ''}`.trim() + (excerpt && `: ${quoted(excerpt)}`);
}

function failure({ message, details }: Fault, call: Call, retried: number): RequestFailure {
  const { trace, secrets, current } = call;
  const inDoubt = call.tookEffect || (!call.start.idempotent && details.mayHaveActed === true);
  const wasRedirected = current !== call.first;
  const via = wasRedirected
    ? `, redirected to ${shorten(shownUrl(current.target, secrets), SHOWN_URL_CHARACTERS)},`
    : '';
  const request = `${trace.method} ${shorten(trace.url, SHOWN_URL_CHARACTERS)}`;
  const sentences = [`${request}${via} ${message.replace(/\.$/, '')}.`];
  if (retried > 0) sentences.push(`Gave up after ${retried} ${retried === 1 ? 'retry' : 'retries'}.`);
  if (inDoubt) {
    sentences.push(
      'The request is in doubt: it may have taken effect, so it was not sent again. If repeating it is safe, set idempotent or idempotencyKey.',
    );
  }
  const { reply, code = 'request-failed', field, transient = false } = details;
  return new RequestFailure(secrets.redact(sentences.join(' ')), {
    trace,
    reply,
    inDoubt,
    mayHaveActed: call.mayHaveActed,
    retryable: transient,
    code,
    field,
    request: secrets.redact(request),
  });
}
