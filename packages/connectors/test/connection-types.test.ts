import { checkConnection } from '@penstock/workspace';
import { expect, test } from 'vitest';
import { catalog } from '../src/catalog.ts';

const check = (document) => checkConnection(document, 'It', catalog);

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
