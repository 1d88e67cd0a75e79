import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { failureOf, headers, OK, open, serve } from './kit.ts';

const AWS = { type: 'aws', accessKeyId: 'KEYID', secretAccessKey: 'made/up+secret', region: 'eu-west-3' };
const hash = (data) => createHash('sha256').update(data).digest('hex');
const hmac = (key, data) => createHmac('sha256', key).update(data).digest();

/** Whether a request bears the signature of this canonical path and query. */
function isSigned({ method, headers: got, text }, path, query, service = 's3') {
  const [, names, signature] = /SignedHeaders=(.*), Signature=(.*)/.exec(got.authorization);
  const lines = names.split(';').map((name) => `${name}:${got[name].replaceAll(', ', ',')}\n`);
  const canonical = [method, path, query, lines.join(''), names, hash(text)].join('\n');
  const scope = [got['x-amz-date'].slice(0, 8), AWS.region, service, 'aws4_request'];
  const toSign = ['AWS4-HMAC-SHA256', got['x-amz-date'], scope.join('/'), hash(Buffer.from(canonical, 'latin1'))].join(
    '\n',
  );
  const covered = Object.keys(got).every((name) => !name.startsWith('x-amz-') || names.includes(name));
  return covered && signature === hmac(scope.reduce(hmac, `AWS4${AWS.secretAccessKey}`), toSign).toString('hex');
}

test.each([
  ['s3', '/a b+c//é(1)*%.csv', '/a%20b%2Bc//%C3%A9%281%29%2A%25.csv', '/a%20b%2Bc//%C3%A9%281%29%2A%25.csv', ''],
  [
    's3',
    '/k?uploads&b=2&b=1&a-b=&a=x+y%2b*',
    '/k?uploads&b=2&b=1&a-b=&a=x%20y%2B%2A',
    '/k',
    'a=x%20y%2B%2A&a-b=&b=1&b=2&uploads=',
  ],
  ['es', '/a b//c+d|e?q=é=', '/a%20b//c+d%7Ce?q=%C3%A9%3D', '/a%2520b/c%2Bd%257Ce', 'q=%C3%A9%3D'],
])('for %s, %s is sent as it is signed', async (service, url, sent, path, query) => {
  const api = await serve(() => OK);
  await open({ connection: { url: api.url, auth: { ...AWS, service } } }).send(url);
  expect(api.requests[0].target).toBe(sent);
  expect(isSigned(api.requests[0], path, query, service)).toBe(true);
});

test("the body and every x-amz header are signed, the node's and the connection's", async () => {
  const api = await serve(() => OK);
  const connection = {
    url: api.url,
    auth: { ...AWS, sessionToken: 'session-4711' },
    headers: headers({ 'x-amz-acl': 'private' }),
  };
  const own = [...headers({ 'X-Amz-Meta-A': '1' }), ...headers({ 'x-amz-meta-a': 'é\xa02' })];
  await open({ connection }).post('/k', { headers: own });
  expect(api.requests[0].headers).toMatchObject({ 'x-amz-security-token': 'session-4711', 'x-amz-acl': 'private' });
  expect(isSigned(api.requests[0], '/k', '')).toBe(true);
});

test('a redirect is signed anew on the same origin, and not at all on another', async () => {
  const other = await serve(() => OK);
  const api = await serve(({ path }) => ({ status: 307, headers: { location: path === '/a' ? '/b' : other.url } }));
  await open({ connection: { url: api.url, auth: { ...AWS, sessionToken: 'session-4711' } } }).send('/a');
  expect(isSigned(api.requests[1], '/b', '')).toBe(true);
  expect(Object.keys(other.requests[0].headers).join()).not.toMatch(/authorization|x-amz/);
});

test('a refusal that quotes the request shows neither token nor signature', async () => {
  const api = await serve(({ headers: got }) => {
    const token = got['x-amz-security-token'];
    const bytes = Buffer.from(token).toString('hex').match(/../g).join(' ');
    return { status: 403, body: `${token}, ${bytes}, ${got.authorization.slice(-64)}` };
  });
  const { send } = open({ connection: { url: api.url, auth: { ...AWS, sessionToken: 'session-4711' } } });
  const { message, trace } = await failureOf(send('/k'));
  expect(message + JSON.stringify(trace)).not.toMatch(/session-4711|73 65 73|[0-9a-f]{64}/);
});
