import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { decodeJwt } from 'jose';
import Provider from 'oidc-provider';
import { expect, onTestFinished, test } from 'vitest';
import { failureOf, OK, open, serve } from './kit.ts';

const RESOURCE = 'https://api.example.com/orders';
const rsa = generateKeyPairSync('rsa', { modulusLength: 2048 });
const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' });

/** A real OAuth server. With `losesFirstReply`, it takes up the first request and a gateway answers 503. */
async function startProvider({ publicKey }, losesFirstReply = false) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = {
    client_id: 'app',
    grant_types: ['client_credentials'],
    response_types: [],
    token_endpoint_auth_method: 'private_key_jwt',
    jwks: { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'key-1' }] },
  };
  const provider = new Provider(issuer, {
    clients: [client],
    jwks: { keys: [rsa.privateKey.export({ format: 'jwk' })] },
    ttl: { ClientCredentials: 600 },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: 'read', accessTokenFormat: 'jwt' }) },
    },
  });
  let replies = 0;
  provider.use(async (context, next) => {
    await next();
    if (losesFirstReply && ++replies === 1) Object.assign(context, { status: 503, body: '' });
  });
  server.on('request', provider.callback());
  return issuer;
}

const authFor = (issuer, { privateKey }, more) => ({
  type: 'oauth2',
  tokenUrl: `${issuer}/token`,
  clientId: 'app',
  clientAuth: 'private_key_jwt',
  privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  scope: 'read',
  params: { resource: RESOURCE },
  ...more,
});

test.each([
  ['RSA', rsa],
  ['EC', ec],
])('an %s key proves the client anew on each try, and gets a token for the resource', async (_, keys) => {
  const [issuer, api] = [await startProvider(keys, true), await serve(() => OK)];
  const auth = authFor(issuer, keys, { header: 'X-Token', keyId: 'key-1', assertionAudience: issuer });
  await open({ connection: { url: api.url, auth }, retries: 1 }).send('/');
  const { 'x-token': token, authorization } = api.requests[0].headers;
  expect(decodeJwt(token)).toMatchObject({ aud: RESOURCE, client_id: 'app', scope: 'read' });
  expect(authorization).toBeUndefined();
});

test('a JWT for another audience is refused, in the words of the server', async () => {
  const [issuer, api] = [await startProvider(rsa), await serve(() => OK)];
  const { send } = open({ connection: { url: api.url, auth: authFor(issuer, rsa, { assertionAudience: 'other' }) } });
  expect((await failureOf(send('/'))).message).toMatch(/could not sign in.*invalid_client/);
  expect(api.requests).toEqual([]);
});
