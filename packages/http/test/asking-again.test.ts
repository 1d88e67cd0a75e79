import { expect, test } from 'vitest';
import { askedWait } from '../src/policies/asked-wait.ts';
import { failureOf, hangUp, headers, inTurn, OK, open, serve, textOf } from './kit.ts';

const soon = { 'retry-after': '0.01' };

test('a 202 is asked again only where the caller waits on it', async () => {
  const api = await serve(inTurn({ status: 202, headers: soon }, { status: 202, headers: soon }, OK));
  const { send } = open({ retries: 1 });
  expect((await send(api.url)).reply.status).toBe(202);
  expect(textOf(await send(api.url, {}, { waitsOn202: true }))).toBe('ok');
});

test.each([
  ['a 429', { status: 429, headers: soon }, 2],
  ['a 503', { status: 503, headers: soon }, 1],
  ['a lost reply', hangUp, 1],
])('where each try moves a cursor, %s leads to that many tries', async (_, answer, tries) => {
  const api = await serve(inTurn(answer));
  const failure = await failureOf(open({ retries: 1 }).send(api.url, {}, { movesCursor: true }));
  expect([api.requests.length, failure.retryable]).toEqual([tries, true]);
});

test.each([
  ['"default";r=0;t=2', 2000],
  ['limit=100, remaining=0, reset=3', 3000],
  ['"burst";r=0;t=1, "day";r=40;t=9000', 1000],
  ['"r=0";r=10;t=2', undefined],
  ['limit=100, remaining=10, reset=3', undefined],
])('RateLimit: %s asks for %s ms', (ratelimit, milliseconds) => {
  expect(askedWait({ ratelimit })?.milliseconds).toBe(milliseconds);
});

test('1xx replies are passed over, on a new socket and on a used one', async () => {
  const api = await serve(({ response }) => {
    response.writeContinue();
    response.writeProcessing();
    return OK;
  });
  const { send, post } = open();
  expect([textOf(await send(api.url)), textOf(await post(api.url))]).toEqual(['ok', 'ok']);
});

test("a redirect's cookies join the others on its origin, and go nowhere else", async () => {
  const away = await serve(() => OK);
  const to = (location, cookie) => ({ status: 302, headers: { location, 'set-cookie': cookie } });
  const home = await serve(inTurn(to('/b', 'visit=new; Path=/'), to('/c', 'only=d; Path=/d'), to(away.url, 'z=1'), OK));
  const { send } = open({ connection: { url: home.url, headers: headers({ Cookie: 'seat=window; visit=old' }) } });
  await send('/a');
  await send('/a');
  expect([...home.requests, ...away.requests].map((request) => request.headers.cookie)).toEqual([
    'seat=window; visit=old',
    'seat=window; visit=new',
    'seat=window; visit=new',
    'seat=window; visit=old',
    undefined,
  ]);
});
