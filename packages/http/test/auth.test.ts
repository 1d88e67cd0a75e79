import { createHash, generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MASK } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import { jwtVerify } from 'jose';
import { describe, expect, test, vi } from 'vitest';
import { stateInMemory } from '../src/index.ts';
import { failureOf, formOf, headers, OK, open, serve } from './kit.ts';

describe('fixed credentials', () => {
  test.each([
    ['/v1', '', '/v1'],
    ['/v1', '?a=1', '/v1?a=1'],
    ['/v1/', '//x', '/v1/x'],
    ['/v1?tenant=7', 'x?a=1', '/v1/x?tenant=7&a=1'],
    ['/v1?tenant=7', 'x?tenant=8', '/v1/x?tenant=8'],
    ["/f.csv?a='1'&&b", '', "/f.csv?a='1'&&b"],
  ])('the base %s and the path "%s"', async (base, path, target) => {
    const api = await serve(() => OK);
    await open({ connection: { url: api.url + base } }).send(path);
    expect(api.requests[0].target).toBe(target);
  });

  test('another origin is refused by name', () => {
    expect(() => open({ connection: { url: 'http://127.0.0.1:1' } }).client.resolveUrl('http://127.0.0.1:2/')).toThrow(
      '"crm"',
    );
  });

  test("a node's header beats auth, which beats the connection's headers", async () => {
    const api = await serve(() => OK);
    const connection = {
      url: api.url,
      auth: { type: 'bearer', token: 'pasted\n' },
      headers: headers({ authorization: 'old', 'X-Org': '$secrets.org $$' }),
      secrets: { org: 'north' },
    };
    const { send } = open({ connection });
    await send('/');
    await send('/', { headers: headers({ AUTHORIZATION: 'mine' }) });
    expect(api.requests.map(({ headers: got }) => [got.authorization, got['x-org']])).toEqual([
      ['Bearer pasted', 'north $$'],
      ['mine', 'north $$'],
    ]);
  });
});

/** An API that takes only its latest token, and rotates refresh tokens strictly. */
async function provider(extra = {}) {
  const state = { turn: 0, revoked: false, asked: [] };
  const api = await serve((request) => {
    if (request.path !== '/token') {
      return !state.revoked && request.headers.authorization === `Bearer pass-${state.turn}` ? OK : { status: 401 };
    }
    const form = formOf(request);
    state.asked.push({ ...form, authorization: request.headers.authorization });
    if (form.refresh_token && form.refresh_token !== `again-${state.turn}`)
      return jsonAnswer({ error: 'invalid_grant' }, {}, 400);
    state.revoked = false;
    return jsonAnswer({ access_token: `pass-${++state.turn}`, refresh_token: `again-${state.turn}`, ...extra });
  });
  const connection = (auth = {}) => ({
    url: api.url,
    auth: { type: 'oauth2', tokenUrl: `${api.url}/token`, clientId: 'app', clientSecret: 'app-secret', ...auth },
  });
  return Object.assign(state, { api, connection });
}

describe('OAuth 2', () => {
  test('one token serves all requests of all clients, and one renewal follows a 401, for POSTs too', async () => {
    const server = await provider();
    const shared = { connection: server.connection(), state: stateInMemory(), idempotent: false };
    const clients = [open(shared), open(shared)];
    const burst = () => Promise.all(clients.flatMap(({ post }) => [post('/a'), post('/b'), post('/c')]));
    await burst();
    server.revoked = true;
    await burst();
    expect(server.asked).toEqual(
      Array(2).fill({ grant_type: 'client_credentials', authorization: `Basic ${btoa('app:app-secret')}` }),
    );
  });

  test("a request that finds another's new token used up gets a renewal of its own", async () => {
    let issued = 0;
    const late = [];
    const api = await serve(({ path, headers: got, response }) => {
      if (path === '/token') return jsonAnswer({ access_token: `pass-${++issued}` });
      const turn = Number(got.authorization.at(-1));
      if (path === '/slow' && turn === 1) return void late.push(response);
      return turn === (path === '/slow' ? 3 : 2) ? OK : { status: 401 };
    });
    const { send } = open({
      connection: { url: api.url, auth: { type: 'oauth2', tokenUrl: `${api.url}/token`, clientId: 'app' } },
    });
    const slow = send('/slow');
    await vi.waitUntil(() => late.length, { timeout: 30_000 });
    await send('/quick');
    late[0].writeHead(401).end();
    expect((await slow).trace.retries).toHaveLength(2);
  });

  test('a second 401 is final', async () => {
    const server = await provider({ access_token: 'never-good' });
    expect((await failureOf(open({ connection: server.connection(), retries: 5 }).send('/'))).reply.status).toBe(401);
    expect(server.asked).toHaveLength(2);
  });

  test('a token is renewed before it expires', async () => {
    const server = await provider({ expires_in: '0.2' });
    const { send } = open({ connection: server.connection({ clientAuth: 'body' }) });
    await send('/');
    await sleep(160);
    expect((await send('/')).trace.retries).toEqual([]);
    expect(server.asked.map(({ client_secret }) => client_secret)).toEqual(['app-secret', 'app-secret']);
  });

  test('an edit drops the token but keeps the rotated refresh token, until another is entered', async () => {
    const server = await provider();
    const state = stateInMemory();
    const sendWith = (auth) => open({ connection: server.connection(auth), state }).send('/');
    await sendWith({ refreshToken: 'again-0' });
    await sendWith({ refreshToken: 'again-0', scope: 'more' });
    const { message } = await failureOf(sendWith({ refreshToken: 'again-x' }));
    expect(server.asked.map(({ refresh_token }) => refresh_token)).toEqual(['again-0', 'again-1', 'again-x']);
    expect(message).toMatch(/"crm".*new refreshToken/);
  });

  test('a token that could not be saved is not used', async () => {
    const server = await provider();
    const grant = { ...stateInMemory().grant(''), write: () => Promise.reject(new Error('disk full')) };
    const { send } = open({
      connection: server.connection({ refreshToken: 'again-0' }),
      state: { grant: () => grant },
    });
    await expect(send('/')).rejects.toThrow('disk full');
    expect(server.api.requests.map(({ path }) => path)).toEqual(['/token']);
  });

  test('a stored grant of version 1 opens, and a newer one is refused', async () => {
    const server = await provider();
    const grant = stateInMemory().grant('');
    const sendOnce = () =>
      open({ connection: server.connection({ refreshToken: 'spent' }), state: { grant: () => grant } }).send('/');
    await grant.write(readFileSync(new URL('fixtures/grant-1.json', import.meta.url), 'utf8'));
    await sendOnce();
    expect(server.asked[0].refresh_token).toBe('again-0');
    await grant.write('{"version":2}');
    await expect(sendOnce()).rejects.toThrow('newer Penstock');
  });

  test('a refused client is asked about once, is masked, and puts no request in doubt', async () => {
    const api = await serve((request) => ({ status: 404, body: `no ${atob(request.headers.authorization.slice(6))}` }));
    const auth = { type: 'oauth2', tokenUrl: api.url, clientId: 'app', clientSecret: 'app-secret' };
    const { post } = open({ connection: { url: api.url, auth }, idempotent: false, retries: 5 });
    for (const path of ['/a', '/b']) {
      expect(await failureOf(post(path))).toMatchObject({
        inDoubt: false,
        reply: undefined,
        message: expect.stringContaining(`no app:${MASK}`),
      });
    }
    expect(api.requests).toHaveLength(1);
  });

  test('a service account signs its claims, with a key as it stands in a key file', async () => {
    const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const pem = privateKey.export({ type: 'pkcs1', format: 'pem' }).replaceAll('\n', '\\n');
    const server = await provider();
    await open({
      connection: server.connection({ clientSecret: undefined, privateKey: pem, subject: 'kim', scope: 'r' }),
    }).send('/');
    const { payload } = await jwtVerify(server.asked[0].assertion, publicKey, { algorithms: ['RS256'] });
    expect(payload).toMatchObject({ iss: 'app', sub: 'kim', scope: 'r', aud: `${server.api.url}/token` });
  });

  test('consent proves its PKCE verifier, and its refresh token is then used', async () => {
    const server = await provider();
    const shared = {
      connection: server.connection({ authorizeUrl: `${server.api.url}/ask?prompt=consent` }),
      state: stateInMemory(),
    };
    expect((await failureOf(open(shared).send('/'))).message).toContain('no consent');
    const { client, send } = open(shared);
    const { url, pending } = client.startConsent('http://127.0.0.1/back');

    await client.finishConsent(pending, 'the-code');

    expect(Object.fromEntries(new URL(url).searchParams)).toMatchObject({
      prompt: 'consent',
      state: pending.state,
      code_challenge: createHash('sha256').update(server.asked[0].code_verifier).digest('base64url'),
    });
    server.revoked = true;
    await send('/');
    expect(server.asked.map(({ grant_type }) => grant_type)).toEqual(['authorization_code', 'refresh_token']);
  });

  test('describing a request fetches no token', async () => {
    const server = await provider();
    const trace = open({ connection: server.connection() }).channel.describe({
      method: 'GET',
      url: server.api.url,
      headers: [],
    });
    expect(trace.headers[0]).toEqual({ name: 'Authorization', value: `Bearer ${MASK}`, source: 'connection' });
    expect(server.api.requests).toEqual([]);
  });
});

describe('login', () => {
  test('a form that redirects gives cookies, which follow later replies and outlive the client', async () => {
    let visit = 0;
    const api = await serve((request) => {
      const cookie = { 'set-cookie': `visit=number-${visit + 1}; Path=/` };
      const allowed =
        request.path === '/auth/in'
          ? formOf(request).pw === 'pa$$ word'
          : request.headers.cookie === `visit=number-${visit}`;
      if (!allowed) return { status: 401 };
      visit++;
      return request.path === '/auth/in' ? { status: 302, headers: { ...cookie, location: '/' } } : { headers: cookie };
    });
    const request = { url: 'auth/in', body: { form: headers({ pw: 'pa$$ $secrets.rest' }) } };
    const shared = {
      connection: { url: api.url, auth: { type: 'login', request }, secrets: { rest: 'word' } },
      state: stateInMemory(),
    };
    const first = open(shared);
    await first.send('/a');
    await first.send('/b');
    await first.client.close();
    await open(shared).send('/c');
    visit++;
    await open(shared).send('/d');
    expect(api.requests.map(({ path }) => path)).toEqual(['/auth/in', '/a', '/b', '/c', '/d', '/auth/in', '/d']);
  });

  test('a login that is refused with a 200 gives the reason', async () => {
    const api = await serve(() => ({ body: '{"ok":false,"error":"hunter22 has expired"}' }));
    const auth = { type: 'login', request: { url: '/in', body: { json: { password: 'hunter22' } } }, tokenPath: 't' };
    const { message } = await failureOf(open({ connection: { url: api.url, auth } }).send('/a'));
    expect(message).toMatch('it says “•••••• has expired”');
  });

  test('a wrong tokenPath lists the keys and shows no token', async () => {
    const api = await serve(() => jsonAnswer({ ticket: 'HIDE-ticket' }));
    const auth = { type: 'login', request: { url: '/in' }, tokenPath: 'token' };
    const { message } = await failureOf(open({ connection: { url: api.url, auth } }).send('/'));
    expect(message).toMatch(/tokenPath "token".*"ticket"/);
    expect(message).not.toContain('HIDE');
  });
});
