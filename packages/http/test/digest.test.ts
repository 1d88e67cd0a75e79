import { createHash, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { digestChallenge } from '../src/auth/digest/challenge.ts';
import { failureOf, OK, open, serve } from './kit.ts';

const USER = { type: 'digest', username: 'zoë', password: 'öpen sesame' };

/** A server whose nonces serve `uses` requests each, with counts that must rise. */
async function guarded({ algorithm = 'MD5', qop = 'auth', uses = Infinity, answer = () => OK } = {}) {
  const counts = new Map();
  const hash = (...parts) =>
    createHash(algorithm.startsWith('MD5') ? 'md5' : 'sha256')
      .update(parts.join(':'))
      .digest('hex');
  const challenge = (stale) => {
    const nonce = randomUUID();
    counts.set(nonce, 0);
    const digest = `Digest realm="a, b", nonce="${nonce}", algorithm=${algorithm}, stale=${stale}${qop && `, qop="${qop}"`}`;
    return { status: 401, headers: { 'www-authenticate': `Basic realm="x", ${digest}` } };
  };
  const served = [];
  const api = await serve((request) => {
    const pairs = [...(request.headers.authorization ?? '').matchAll(/(\w+)=(?:"([^"]*)"|([^,]*))/g)];
    const { nonce, nc, cnonce, response } = Object.fromEntries(pairs.map(([, name, a, b]) => [name, a ?? b]));
    const secret = hash(USER.username, 'a, b', USER.password);
    const what = hash(request.method, request.target, ...(qop === 'auth-int' ? [hash(request.text)] : []));
    const key = algorithm.endsWith('-sess') ? hash(secret, nonce, cnonce) : secret;
    if (response !== hash(key, nonce, ...(qop ? [nc, cnonce, qop] : []), what)) return challenge(false);
    const count = qop ? Number.parseInt(nc, 16) : 1;
    if (qop && count <= counts.get(nonce)) return challenge(false);
    if (count > uses) return challenge(true);
    counts.set(nonce, count);
    served.push(request.path);
    return answer(request);
  });
  return { api, served, connection: { url: api.url, auth: USER } };
}

test.each([
  ['MD5', 'auth'],
  ['MD5', ''],
  ['SHA-256', 'auth-int'],
  ['SHA-256-sess', 'auth'],
])('%s with qop "%s": one challenge serves later requests, and costs a POST no retry', async (algorithm, qop) => {
  const { api, connection } = await guarded({ algorithm, qop });
  const { post } = open({ connection, idempotent: false });
  expect((await post('/a?b=c d')).trace.retries).toEqual([]);
  await post('/b');
  expect(api.requests).toHaveLength(3);
});

test('nonces for one use serve requests side by side, and along redirects, each once', async () => {
  const answer = ({ path }) => (path.startsWith('/to') ? OK : { status: 307, headers: { location: `/to${path}` } });
  const { served, connection } = await guarded({ uses: 1, answer });
  const { post } = open({ connection, idempotent: false });
  const paths = Array.from({ length: 12 }, (_, index) => `/${index}`);
  await Promise.all(paths.map((path) => post(path)));
  expect(served.sort()).toEqual([...paths, ...paths.map((path) => `/to${path}`)].sort());
});

test('a wrong password is tried once, and leaves nothing in doubt', async () => {
  const { api } = await guarded();
  const { post } = open({
    connection: { url: api.url, auth: { ...USER, password: 'wrong' } },
    idempotent: false,
    retries: 3,
  });
  expect(await failureOf(post('/'))).toMatchObject({ inDoubt: false, reply: { status: 401 } });
  expect(api.requests).toHaveLength(2);
});

test('neither a Basic challenge nor another origin gets an answer', async () => {
  const other = await guarded();
  const api = await serve(({ path }) =>
    path === '/away'
      ? { status: 302, headers: { location: other.api.url } }
      : { status: 401, headers: { 'www-authenticate': 'Basic realm="x"' } },
  );
  const { send } = open({ connection: { url: api.url.replace('//', '//me:pw@'), auth: USER } });
  for (const path of ['/', '/away']) await failureOf(send(path));
  expect([...api.requests, ...other.api.requests].map((one) => one.headers.authorization)).toEqual(
    Array(3).fill(undefined),
  );
});

test('the strongest challenge that is known is chosen', () => {
  const offer = (algorithm) => `Digest realm="r", nonce="${algorithm}", algorithm=${algorithm}`;
  expect(digestChallenge(`Negotiate abc==, ${['MD5', 'SHA-3', 'SHA-256'].map(offer)}`).nonce).toBe('SHA-256');
  expect(digestChallenge(offer('SHA-3'))).toBeUndefined();
});
