import { describe, expect, test } from 'vitest';
import { askedWait } from '../src/policies/asked-wait.ts';
import { parseTarget } from '../src/target.ts';
import { networkFault } from '../src/wire/faults.ts';
import { failureOf, hangUp, inTurn, OK, open, serve, textOf } from './kit.ts';

const soon = { 'retry-after': '0.01' };
const cutOff =
  (status) =>
  ({ response }) =>
    void response.writeHead(status, { 'content-length': 99 }).write('x', () => response.destroy());

test.each([
  ['408', { status: 408 }, 'retried', 'retried'],
  ['429', { status: 429, headers: soon }, 'retried', 'retried'],
  ['403 with Retry-After', { status: 403, headers: soon }, 'retried', 'retried'],
  ['503 with Retry-After', { status: 503, headers: soon }, 'retried', 'retried'],
  ['503', { status: 503 }, 'retried', 'in doubt'],
  ['502 with Retry-After', { status: 502, headers: soon }, 'retried', 'in doubt'],
  ['501', { status: 501 }, 'refused', 'in doubt'],
  ['a hang-up', hangUp, 'retried', 'in doubt'],
  ['a 200 cut off', cutOff(200), 'retried', 'in doubt'],
  ['a 422 cut off', cutOff(422), 'refused', 'refused'],
  ['403', { status: 403 }, 'refused', 'refused'],
  ['401', { status: 401 }, 'refused', 'refused'],
  ['304', { status: 304 }, 'refused', 'refused'],
])('%s: when idempotent and when not', async (_, answer, ...expected) => {
  const outcomes = [true, false].map(async (idempotent) => {
    const api = await serve(inTurn(answer, OK));
    const error = await open({ idempotent, retries: 1 })
      .post(api.url)
      .then(
        () => undefined,
        (thrown) => thrown,
      );
    expect(api.requests).toHaveLength(error ? 1 : 2);
    if (!error) return 'retried';
    expect(error.message.includes('in doubt')).toBe(error.inDoubt);
    return error.inDoubt ? 'in doubt' : 'refused';
  });
  expect(await Promise.all(outcomes)).toEqual(expected);
});

test('the last answer is quoted, and each retry is told and traced', async () => {
  const api = await serve(
    inTurn({ status: 429, headers: soon }, { status: 500, headers: soon }, { status: 504, body: 'too\n\x1b[31mslow' }),
  );
  const events = [];
  const options = {
    beforeSend: () => void events.push('send'),
    onRetry: ({ tookNoEffect }) => events.push(tookNoEffect),
  };
  const { message, trace, reply } = await failureOf(open({ retries: 2 }).send(`${api.url}/x`, {}, options));
  expect(message).toBe(`GET ${api.url}/x answered 504 Gateway Timeout: “too [31mslow”. Gave up after 2 retries.`);
  expect(events).toEqual(['send', true, 'send', false, 'send']);
  expect([trace.retries.length, reply.status]).toEqual([2, 504]);
});

test('a refusal after a lost answer still says that the server may have acted', async () => {
  const api = await serve(inTurn(hangUp, { status: 409 }));
  const { post } = open({ retries: 1 });
  expect(await failureOf(post(api.url))).toMatchObject({ inDoubt: false, mayHaveActed: true });
  expect((await failureOf(post(api.url))).mayHaveActed).toBe(false);
});

test('a POST that found nobody listening is retried, and is not in doubt', async () => {
  const api = await serve(() => OK);
  await api.close();
  const failure = await failureOf(open({ idempotent: false, retries: 1 }).post(api.url));
  expect([failure.inDoubt, failure.trace.retries.length]).toEqual([false, 1]);
  expect(failure.message).toContain('ECONNREFUSED');
});

test('an unknown host is retried only if it was known before', () => {
  const error = Object.assign(new Error('not found'), { code: 'ENOTFOUND' });
  const isTransient = (known) => networkFault(error, parseTarget('http://typo.test'), { known }).details.transient;
  expect([isTransient(false), isTransient(true)]).toEqual([false, true]);
});

test('retryIf repeats even a POST, whatever the status, and an accepted status is never repeated', async () => {
  const api = await serve(
    inTurn({ body: 'busy', headers: soon }, { status: 500, body: 'busy', headers: soon }, OK, { status: 503 }),
  );
  const { post } = open({ idempotent: false, retries: 5 });
  const retryIf = async (reply) => textOf({ reply }) !== 'ok';
  expect(textOf(await post(api.url, {}, { retryIf }))).toBe('ok');
  expect((await post(api.url, {}, { retryIf, accepts: (status) => status === 503 })).reply.status).toBe(503);
  expect(api.requests).toHaveLength(4);
});

test('what beforeSend throws passes through, and nothing is sent', async () => {
  const api = await serve(() => OK);
  const lost = new Error('lease lost');
  await expect(open({ retries: 3 }).send(api.url, {}, { beforeSend: () => Promise.reject(lost) })).rejects.toBe(lost);
  expect(api.requests).toEqual([]);
});

describe('waits that a server asks for', () => {
  const now = Date.parse('2030-01-01T00:00:00Z');
  const spent = (reset) => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(reset) });

  test.each([
    [{ 'retry-after': '1.5' }, 1500],
    [{ 'retry-after': '2, 2' }, 2000],
    [{ 'retry-after': 'shortly 1' }, 0],
    [{ 'retry-after': 'Tue, 01 Jan 2030 00:00:07 GMT' }, 7000],
    [{ 'retry-after': 'Tue Jan  1 00:00:07 2030' }, 7000],
    [{ 'retry-after': 'Tue, 01 Jan 2030 05:00:07 GMT', date: 'Tue, 01 Jan 2030 05:00:00 GMT' }, 7000],
    [spent(4), 4000],
    [spent(now / 1000 + 4), 4000],
    [spent(now + 4000), 4000],
    [spent(now / 1000 - 4), 0],
    [{ ...spent(4), 'retry-after': '1' }, 4000],
    [{ ...spent(4), 'x-ratelimit-remaining': '1' }, undefined],
    [{ ...spent(4), 'x-ratelimit-remaining': '' }, undefined],
  ])('%j', (headers, milliseconds) => {
    expect(askedWait(headers, now)?.milliseconds).toBe(milliseconds);
  });

  test.each([[{ headers: spent(1.2) }], [{ status: 429, headers: { 'retry-after': '1.2' } }]])(
    '%j holds back the next request of the node',
    async (answer) => {
      const times = [];
      const api = await serve(({ number }) => (times.push(Date.now()) && number === 1 ? answer : OK));
      const { send } = open();
      await send(api.url).catch(() => undefined);
      await send(api.url);
      expect(times[1] - times[0]).toBeGreaterThanOrEqual(1200);
    },
  );

  test('one past the limit fails at once, but spoils no good reply', async () => {
    const api = await serve(inTurn({ status: 429, headers: { 'retry-after': '3601' } }, { headers: spent(7200) }));
    expect(await failureOf(open({ retries: 5 }).send(api.url))).toMatchObject({
      retryable: false,
      message: expect.stringMatching(/Retry-After.*1 hour/),
    });
    const { send } = open({ retries: 5 });
    await send(api.url);
    expect((await failureOf(send(api.url))).message).toMatch(/not sent.*x-ratelimit-reset/);
    expect(api.requests).toHaveLength(2);
  });

  test('one at the limit is announced, and an abort ends it', async () => {
    const api = await serve(() => ({ headers: { 'retry-after': '3600' } }));
    const controller = new AbortController();
    const { send } = open();
    await send(api.url);
    const options = { signal: controller.signal, onWait: ({ reason }) => controller.abort(reason) };
    await expect(send(api.url, {}, options)).rejects.toBe("the server's Retry-After");
  });
});
