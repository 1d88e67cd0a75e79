import { MASK } from '@penstock/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { httpConnection } from '../src/definition.ts';
import { Secrets } from '../src/index.ts';
import { addConnectionSecrets } from '../src/secrets/connection.ts';
import { failureOf, headers, open, serve } from './kit.ts';

function knowing(...values) {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
}

const SPELLINGS = {
  plain: (text) => text,
  component: encodeURIComponent,
  twice: (text) => encodeURIComponent(encodeURIComponent(text)),
  lowerCase: (text) => encodeURIComponent(text).replace(/%../g, (hex) => hex.toLowerCase()),
  form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
  json: (text) => JSON.stringify(text).slice(1, -1).replaceAll('/', '\\/'),
  html: (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll("'", '&#39;'),
  base64: (text) => Buffer.from(text).toString('base64').replace(/=+$/, ''),
};

test.each(Object.entries(SPELLINGS))('a secret is masked in its %s spelling', (_, spell) => {
  const masked = fc.property(fc.string({ unit: fc.constantFrom(...'aZ9+/=&<"\'\\ é😀'), minLength: 6 }), (middle) => {
    const secret = `k${middle}z`;
    expect(knowing(secret).redact(`got (${spell(secret)})`)).toBe(`got (${MASK})`);
  });
  fc.assert(masked, { seed: 11 });
});

test('so is what is left of one after shortening, and all of two that overlap', () => {
  const secrets = knowing('tall/grass-0042', '0042-and-more');
  expect(secrets.redact('a tall/gra… b tall%2... c tall/grass-0042-and-more')).toBe(
    `a ${MASK}… b ${MASK}%2... c ${MASK}`,
  );
});

test('the parts of a header are secrets too', () => {
  const secrets = knowing('Token abcdef12', `Basic ${btoa('kim:lantern')}`, 'sid=crumb-77; theme=dark');
  expect(secrets.redact('abcdef12 lantern crumb-77 dark Token')).toBe(`${MASK} ${MASK} ${MASK} dark Token`);
});

test('trivial values leave a message readable', () => {
  expect(knowing('1', 'eu', 'true', 'test').redact('the latest 401 in europe is true; test')).toBe(
    `the latest 401 in europe is true; ${MASK}`,
  );
});

test('a failure shows no credential, from a connection or a row, even at the edge of the excerpt', async () => {
  const api = await serve(({ headers: got, target, query }) => ({
    status: 400,
    body: `${target} ${got['x-org']} ${'.'.repeat(query.pad)} ${got['x-session-token']}`,
  }));
  const connection = {
    url: api.url,
    auth: { type: 'api-key', in: 'query', name: 'k', value: 'HIDE/me+1' },
    headers: headers({ 'X-Org': 'HIDE-org' }),
  };
  const { send } = open({ connection });
  for (let pad = 230; pad < 270; pad += 3) {
    const request = { headers: headers({ 'X-Session-Token': `HIDE-row-${pad}-0123456789`, 'X-Api-Key': '1' }) };
    const { message, trace } = await failureOf(send(`/?pad=${pad}&access_token=HIDE-query`, request));
    expect(message + JSON.stringify(trace)).not.toContain('HID');
    expect(message).toContain('127.0.0.1');
    expect(trace.headers[1]).toEqual({ name: 'X-Api-Key', value: MASK, source: 'modeller' });
  }
});

test("a password in Airflow's __extra__ is masked, and the database's name is not", () => {
  const secrets = new Secrets();
  const extra = encodeURIComponent(JSON.stringify({ password: 'hunter"22', dbname: 'warehouse', port: 5 }));
  addConnectionSecrets(secrets, httpConnection, {
    url: `postgres://u@h/d?__extra__=${extra}`,
    headers: [],
    secrets: {},
  });
  expect(secrets.redact('hunter"22 in warehouse')).toBe(`${MASK} in warehouse`);
});
