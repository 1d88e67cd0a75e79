import { expect, test } from 'vitest';
import { parseTarget } from '../src/target.ts';
import { allowedAddresses, refusalOf, scopeOf } from '../src/wire/guard.ts';
import { proxyFor } from '../src/wire/proxy.ts';

// Pure functions only: nothing here opens a socket.

const SCOPES = {
  forbidden: [
    ...[
      '169.254.169.254',
      '169.254.0.1',
      'fe80::1%eth0',
      '::ffff:169.254.169.254',
      '64:ff9b::a9fe:a9fe',
      '2002:a9fe:a9fe::',
    ],
    ...['fd00:ec2:0::254', '100.100.100.200', 'Metadata.Google.Internal.'],
  ],
  private: [
    '127.0.0.1',
    '0.0.0.0',
    '::1',
    '::',
    '10.1.2.3',
    '172.31.0.1',
    '192.168.0.1',
    '100.64.0.1',
    'fd12::1',
    '::ffff:7f00:1',
    'localhost',
    'a.localhost',
  ],
  public: ['8.8.8.8', '172.32.0.1', '2606:4700::1111', '::ffff:8.8.8.8', 'example.com'],
};

test.each(Object.entries(SCOPES))('%s addresses', (scope, hosts) => {
  expect(hosts.filter((host) => scopeOf(host) !== scope)).toEqual([]);
});

test.each(['2852039166', '0xa9.0xfe.0xa9.0xfe', '0251.0376.43518', '[::ffff:169.254.169.254]'])(
  'the spelling %s hides nothing',
  (host) => {
    expect(scopeOf(parseTarget(`http://${host}/`).hostname)).toBe('forbidden');
  },
);

test('a private address is refused only when a public server points there', () => {
  expect([refusalOf('10.0.0.1', false), refusalOf('8.8.8.8', true)]).toEqual([undefined, undefined]);
  expect(refusalOf('10.0.0.1', true)).toContain('private address 10.0.0.1');
  expect(refusalOf('169.254.169.254', false)).toContain('link-local');
});

test("of a name's addresses, only the allowed ones are tried", () => {
  const found = ['fe80::1', '10.0.0.1'].map((address) => ({ address }));
  expect(allowedAddresses(found, false)).toEqual([{ address: '10.0.0.1' }]);
  expect(allowedAddresses(found, true)).toContain('link-local');
});

test.each([
  ['http://a.test', '', true],
  ['http://a.test', '*', false],
  ['http://x.a.test', 'b.test, .A.test', false],
  ['http://a.test', '*.a.test', false],
  ['http://data.test', 'a.test', true],
  ['http://a.test:81', 'a.test:80', true],
  ['http://a.test', 'a.test:80', false],
  ['http://10.2.3.4', 'fd00::/8,10.0.0.0/8', false],
  ['http://[::1]:81', '::1', false],
  ['http://[::1]:81', '[::1]:81', false],
  ['https://a.test', '', false],
])('%s with HTTP_PROXY and NO_PROXY=%s is proxied: %s', (url, exceptions, proxied) => {
  const proxy = proxyFor(parseTarget(url), undefined, { HTTP_PROXY: 'proxy.test:3128', NO_PROXY: exceptions });
  expect(proxy?.host).toBe(proxied ? 'proxy.test:3128' : undefined);
});
