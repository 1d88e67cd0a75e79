import { expect, test } from 'vitest';
import { failureOf, headers, inTurn, OK, open, serve, textBody } from './kit.ts';

const to = (location, status = 302) => ({ status, headers: { location } });
const mine = headers({ Accept: 'text/csv', 'X-Desk': '4', Cookie: 'seat=window' });
const carried = ({ headers: got, query }) =>
  [got.accept, got['x-desk'], got.cookie, got['x-org'], query.k].filter(Boolean);
const keyed = (url) => ({
  url,
  auth: { type: 'api-key', in: 'query', name: 'k', value: 'door-key' },
  headers: headers({ 'X-Org': 'o' }),
});
const EVERYTHING = ['text/csv', '4', 'seat=window', 'o', 'door-key'];

test('credentials go with each hop on the first origin, and never again once a hop has left', async () => {
  const away = await serve(() => to(`${home.url}/back`));
  const home = await serve(inTurn(to('/b'), ({ target }) => to(away.url + target), OK));
  const { reply } = await open({ connection: keyed(home.url) }).send('/a#csv', { headers: mine });
  expect([...home.requests, ...away.requests].map(carried)).toEqual([
    EVERYTHING,
    EVERYTHING,
    ['text/csv'],
    ['text/csv'],
  ]);
  expect(reply).toMatchObject({ crossOrigin: true, url: `${home.url}/back#csv` });
});

test('a next link gets the key once on the first origin, nothing on another, and takes no body there', async () => {
  const [home, away] = [await serve(() => OK), await serve(() => OK)];
  const { channel } = open({ connection: keyed(home.url) });
  const follow = (url, body) => channel.send({ method: 'GET', url, headers: mine, firstUrl: home.url, body });
  expect((await follow(`${home.url}/?p=2`)).reply.url).toBe(`${home.url}/?p=2`);
  await follow(`${home.url}/?k=door-key&p=3`);
  await follow(away.url);
  await expect(follow(away.url, textBody('x'))).rejects.toThrow('another origin');
  expect(home.requests.map(({ target }) => target)).toEqual(['/?p=2&k=door-key', '/?k=door-key&p=3']);
  expect(away.requests.map(carried)).toEqual([['text/csv']]);
});

test.each([307, 308])('%i keeps method and body on the first origin, and is an error on another', async (status) => {
  const away = await serve(() => OK);
  const home = await serve(inTurn(to('/new', status), OK, to(away.url, status)));
  const { post } = open({ idempotent: false });
  await post(home.url);
  expect(home.requests[1]).toMatchObject({ method: 'POST', text: 'row', path: '/new' });
  expect(await failureOf(post(home.url))).toMatchObject({ inDoubt: false, message: expect.stringContaining(away.url) });
  expect(away.requests).toEqual([]);
});

test.each([
  [301, false],
  [302, true],
])('%i to a body is an error (in doubt: %s), and without one keeps the method', async (status, inDoubt) => {
  const api = await serve(({ path }) => (path === '/new' ? OK : to('/new', status)));
  const { post } = open({ idempotent: false, retries: 2 });
  expect(await failureOf(post(api.url))).toMatchObject({ inDoubt, message: expect.stringContaining('/new') });
  await post(api.url, { body: undefined });
  expect(api.requests.map(({ method, path }) => method + path)).toEqual(['POST/', 'POST/', 'POST/new']);
});

test('after a 303 only the GET is retried, and its failure leaves the POST in doubt', async () => {
  const busy = { status: 429, headers: { 'retry-after': '0.01' } };
  const api = await serve(inTurn(to('/receipt', 303), busy, { status: 404 }));
  const effects = [];
  const sending = open({ idempotent: false, retries: 3 }).post(
    api.url,
    { headers: headers({ 'Content-Type': 'text/x' }) },
    { onRetry: ({ tookNoEffect }) => effects.push(tookNoEffect) },
  );
  expect((await failureOf(sending)).inDoubt).toBe(true);
  expect(api.requests.map(({ method, headers: got }) => [method, got['content-type']])).toEqual([
    ['POST', 'text/x'],
    ['GET', undefined],
    ['GET', undefined],
  ]);
  expect(effects).toEqual([false]);
});

test('ten are followed and the eleventh is not', async () => {
  const api = await serve(({ path }) => (path === '/0' ? OK : to(`/${path.slice(1) - 1}`)));
  const { send } = open({ retries: 3 });
  let hops = 0;
  await send(`${api.url}/10`, {}, { onHop: () => hops++ });
  expect((await failureOf(send(`${api.url}/11`))).message).toContain('more than 10');
  expect([hops, api.requests.length]).toEqual([11, 22]);
});

test('raw UTF-8 in a Location is followed, and another scheme is not', async () => {
  const api = await serve(inTurn(to(Buffer.from("/größe?q='é'").toString('latin1')), to('file:///rows.csv')));
  expect((await failureOf(open().send(api.url))).message).toContain('not an http or https URL');
  expect(api.requests[1].target).toBe("/gr%C3%B6%C3%9Fe?q='%C3%A9'");
});
