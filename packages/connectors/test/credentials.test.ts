import { moveToSecrets, slotsOfRequest } from '@penstock/model';
import { expect, test } from 'vitest';
import { separateCredentials, withSecretReferences } from '../src/http/detect/credentials.ts';
import { draftRequest } from '../src/http/requests/draft.ts';
import { collectorFrom, parsePaste } from '../src/importers/curl.ts';

const typed = (type, text) => ({ headers: [{ name: 'Content-Type', value: type, enabled: true }], body: { text } });

test.each([
  { url: 'https://k%40m:HIDE%2F1@a.test/?api_key=HIDE%26%202&b=1' },
  { url: 'https://hooks.slack.com/services/T1/B1/HIDE' },
  { query: [{ name: 'token', value: 'HIDE $$in.x &' }] },
  { headers: [{ name: 'Cookie', value: 'sid=$login.sid; k=HIDE', enabled: true }] },
  { headers: [{ name: 'Referer', value: 'https://a.test/?token=HIDE%2F1', enabled: true }] },
  { body: { json: { a: [{ password: 'HIDE"1' }, { password: 'HIDE"2' }] } } },
  { body: { json: { query: '{ login(password: "HIDE\\\\1") { id } }' } } },
  { body: { form: [{ name: 'pwd', value: 'HIDE+&' }] } },
  typed('text/xml', '<a><Password>HIDE&amp;1</Password><pwd><![CDATA[HIDE&amp;2]]></pwd><b secret="HIDE&lt;"/></a>'),
  typed('application/json', '{"password": "HIDE\\"1", "n": 1}'),
  typed('application/x-www-form-urlencoded', 'user=kim&pass=HIDE%261'),
  typed('text/plain', 'user=kim&pass=a,b;HIDE?'),
  typed('text/plain', 'password: HIDE%26&amp;'),
])('%j sends the same once its credentials are secrets', (parts) => {
  const node = { method: 'POST', url: 'https://a.test/', query: [], headers: [], ...parts };
  const credentials = slotsOfRequest(node).filter(({ credential }) => credential);
  const { request, secrets } = moveToSecrets(node, credentials);
  const resolve = ({ source, attribute }) => (source === 'secrets' ? secrets[attribute] : 'ticket');
  expect(JSON.stringify(request)).not.toContain('HIDE');
  expect(draftRequest(request, resolve)).toEqual(draftRequest(node, resolve));
});

test.each([
  `-H 'X-Auth: HIDE' -H 'X-Upstream: Bearer HIDE-1'`,
  `-d 'user=kim&pwd=HIDE'`,
  `--json '{"a":{"b":[{"c":{"password":"HIDE"}}]}}'`,
  `-H 'content-type: text/xml' -d '<a><Password>HIDE</Password></a>'`,
  `-F 'secret=HIDE'`,
])('detect takes the credential of curl %s into a connection, and leaves the settings', (options) => {
  const pasted = parsePaste(`curl 'https://a.test/?category_key=shoes' -H 'Idempotency-Key: order-17' ${options}`);
  const { request, connection } = separateCredentials(pasted);
  const node = JSON.stringify(withSecretReferences(collectorFrom(request, 'source'), connection.secrets));
  expect(node).not.toContain('HIDE');
  expect(node).toMatch(/category_key=shoes.*order-17/);
  expect(JSON.stringify(connection)).toContain('HIDE');
});
