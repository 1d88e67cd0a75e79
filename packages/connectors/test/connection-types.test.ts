import { HttpClient, Secrets, stateInMemory } from '@penstock/http';
import { AUTH_SCHEMES } from '@penstock/http/definition';
import { jsonSchemaOf, MASK } from '@penstock/model';
import { ConnectionStore, checkConnection } from '@penstock/workspace';
import { describe, expect, test } from 'vitest';
import { catalog } from '../src/catalog.ts';
import { CONNECTION_TESTS } from '../src/connections.ts';

const check = (document) => checkConnection(document, 'It', catalog);

/** Every text setting filled in: the secret ones, and the password in each URL, with a text that starts HIDE. */
function filled(spec, name) {
  if (spec.const ?? spec.enum) return spec.const ?? spec.enum[0];
  if (spec.widget === 'url') return `http://kim:HIDE-${name}@a.test`;
  if (spec.widget === 'parameters') return { audience: 'orders', client_secret: 'HIDE-parameter' };
  if (spec.widget === 'headers') return [{ name: 'X-Shop', value: `HIDE-${name}` }];
  if (spec.widget === 'body') return { form: [{ name: 'pin', value: 'HIDE-body' }] };
  if (spec.properties)
    return Object.fromEntries(Object.entries(spec.properties).map(([key, inner]) => [key, filled(inner, key)]));
  if (spec.type === 'object') return { one: `HIDE-${name}` };
  if (spec.type !== 'string') return spec.oneOf ? undefined : 1;
  return spec.default || (spec.secret ? `HIDE-${name}` : 'open');
}

describe.each(catalog.connections)('a connection of type $type', (definition) => {
  const spec = jsonSchemaOf(definition.schema);
  const { url: urlSpec, auth: authSpec } = spec.properties;
  const url = `${definition.schemes[0]}://${urlSpec.widget === 'url' ? 'kim:HIDE-url@' : ''}place/x`;
  const auths = (authSpec?.oneOf ?? []).map((option) => filled(option));

  test('has a test, and opens again as it is stored', async () => {
    expect(await CONNECTION_TESTS[definition.type]()).toBeTypeOf('function');
    expect(check(check(url))).toEqual({ url, headers: [], secrets: {} });
  });

  test.each(auths)('with $type shows no secret, in the editor or in a message', async (auth) => {
    const text = JSON.stringify({ ...filled(spec), url, auth });
    const store = new ConnectionStore('unused', catalog, { PENSTOCK_CONN_A: text });
    const masked = JSON.stringify(await store.masked('a'));
    expect(masked).not.toContain('HIDE');
    expect(masked.split(MASK)).toHaveLength(text.split('HIDE').length);

    const secrets = new Secrets();
    const connection = { name: 'a', definition, settings: await store.get('a'), state: stateInMemory() };
    await new HttpClient({ connection, secrets }).close();
    expect(secrets.redact(text.match(/HIDE-\w+/g).join(' '))).not.toContain('HIDE');
  });
});

test('every auth setting that is named like a secret is marked as one', () => {
  const fields = AUTH_SCHEMES.flatMap(({ schema }) => Object.entries(jsonSchemaOf(schema).properties));
  const named = fields.filter(([name]) => /(secret|password|token|key)$/i.test(name));
  expect(named.length).toBeGreaterThan(5);
  expect(named.filter(([, { secret }]) => !secret)).toEqual([]);
});

const aws = { type: 'aws', accessKeyId: 'a', secretAccessKey: 'b', region: 'eu-west-1' };

test.each([
  [{ url: 's3://lake/raw', endpoint: 'http://store.test:9000/' }, 'http://store.test:9000/lake'],
  [{ url: 's3://lake/raw', auth: aws }, 'https://lake.s3.eu-west-1.amazonaws.com'],
  [{ url: 's3://my.lake', auth: aws }, 'https://s3.eu-west-1.amazonaws.com/my.lake'],
])('the bucket of %j is at %s', (document, url) => {
  expect(catalog.connectionOf(document).baseUrl(check(document))).toBe(url);
});

test.each([
  [{ url: 's3://key:HIDE@lake' }, 'url: Write this as s3://bucket/prefix'],
  [{ url: 's3://lake/a/..' }, 'url: The prefix cannot'],
  [{ url: 's3://lake', auth: { type: 'bearer', token: 'HIDE' } }, 'auth.type: This must be one of "aws"'],
  [{ url: 's3://lake', auth: { ...aws, region: 'a.test/' } }, 'auth.region: This must be one word'],
  [{ url: 'https://a.test', endpoint: 'https://b.test' }, 'There is no field "endpoint"'],
  [
    {
      url: 'https://a.test',
      auth: { type: 'oauth2', tokenUrl: 'https://a.test', clientId: 'a', clientAuth: 'private_key_jwt' },
    },
    'auth.privateKey: This is required',
  ],
])('%j is refused', (document, message) => {
  expect(() => check(document)).toThrow(message);
  expect(() => check(document)).not.toThrow('HIDE');
});

test('a PostgreSQL connection still opens with the HTTP settings that it never used', () => {
  const document = {
    url: 'postgres://db.test/x',
    headers: [{ name: 'A', value: 'b' }],
    rateLimit: { requests: 1, perSeconds: 1 },
  };
  expect(check(document)).toEqual(check(document.url));
});
