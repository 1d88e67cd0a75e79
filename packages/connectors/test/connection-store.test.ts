import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { InvalidError, MASK } from '@penstock/model';
import { scratchFolder } from '@penstock/testkit';
import { ConnectionStore } from '@penstock/workspace';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { catalog } from '../src/catalog.ts';

let scratch = { dir: '', remove() {} };
beforeEach(() => {
  scratch = scratchFolder();
  vi.stubEnv('PENSTOCK_KEY', 'the key of the fixture');
});
afterEach(() => {
  scratch.remove();
  vi.unstubAllEnvs();
});

const storeWith = (env = {}) => new ConnectionStore(scratch.dir, catalog, env);
const files = () =>
  readdirSync(scratch.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const everythingOnDisk = () =>
  files()
    .map((file) => readFileSync(path.join(file.parentPath, file.name), 'utf8'))
    .join();

const FULL = {
  url: 'https://kim:HIDE1@crm.test/a@b?api_key=HIDE2&v=2',
  auth: {
    type: 'login',
    request: {
      url: '/in?token=HIDE3',
      headers: [{ name: 'X-A', value: 'HIDE4' }],
      body: { json: { pin: 424242, deep: ['HIDE5'] } },
    },
  },
  headers: [
    { name: 'X-One', value: 'HIDE6' },
    { name: 'X-Two', value: 'HIDE7' },
  ],
  secrets: { name: 'HIDE8' },
  rateLimit: { requests: 5, perSeconds: 1 },
  proxy: 'kim:HIDE9@proxy.test:3128',
};

test('no secret is on the disk, in the list or in the masked view', async () => {
  const store = storeWith({ PENSTOCK_CONN_DB: 'postgres://kim:HIDE/?#@db.test/x' });
  await store.save('crm', FULL);
  await store.state('crm').grant('a').write('HIDE-token');
  const masked = await store.masked('crm');
  expect(everythingOnDisk() + JSON.stringify([masked, await store.list()])).not.toMatch(/HIDE|424242/);
  expect(masked).toMatchObject({ url: `https://${MASK}@crm.test/a@b?api_key=${MASK}&v=2`, rateLimit: FULL.rateLimit });
});

test('saving an edited masked view keeps the secrets that were not retyped', async () => {
  const store = storeWith();
  await store.save('crm', FULL);
  const [stored, masked] = [await store.get('crm'), await store.masked('crm')];
  await store.save('crm', {
    ...masked,
    url: masked.url.replace('v=2', 'v=3'),
    headers: masked.headers.toReversed(),
    secrets: { name: 'new' },
  });
  expect(await store.get('crm')).toEqual({
    ...stored,
    url: FULL.url.replace('v=2', 'v=3'),
    headers: stored.headers.toReversed(),
    secrets: { name: 'new' },
  });
  await expect(store.save('copy', masked)).rejects.toThrow('Type the whole value again');
  await expect(store.save('crm', { ...masked, secrets: { name: `${MASK}x` } })).rejects.toThrow('secrets.name');
});

test("a variable beats a saved connection, which beats Airflow's; a missing one names its variable", async () => {
  const env = { AIRFLOW_CONN_MY_CRM: 'http://airflow.test' };
  const store = storeWith(env);
  const found = async () => (await store.list()).map(({ source, url }) => `${source} ${url}`);
  expect(await found()).toEqual(['airflow http://airflow.test']);
  await store.save('my-crm', 'http://saved.test');
  expect(await found()).toEqual(['saved http://saved.test']);
  env.PENSTOCK_CONN_MY_CRM = ' {"url": "http://variable.test"}\n';
  expect(await found()).toEqual(['environment http://variable.test']);
  await expect(store.get('other.one')).rejects.toThrow('PENSTOCK_CONN_OTHER_ONE');
});

test('removing takes the tokens too', async () => {
  const store = storeWith();
  await store.save('crm', 'http://crm.test');
  await store.state('crm').grant('a').write('token');
  expect([await store.remove('crm'), await store.remove('crm'), files()]).toEqual([true, false, []]);
});

test.each(['../up', '', 'a/b', 'MY_CRM'])('the name "%s" is refused', async (name) => {
  await storeWith().save('my-crm', 'http://crm.test');
  await expect(storeWith().save(name, 'http://crm.test')).rejects.toThrow(InvalidError);
});

test.each([
  ['{"url": "http://a.test", "auth": {"token": HIDE}}', /PENSTOCK_CONN_X is broken JSON at line 1/],
  ['ftp://kim:HIDE@a.test', /url: This must be a URL that starts with/],
  ['{"url": "http://a.test", "auth": {"type": "bearer", "tokn": "HIDE"}}', /auth.token: This is required/],
  ['{"url": "http://a.test", "headers": [{"name": "X-Key: HIDE", "value": ""}]}', /colon/],
])('%s is explained without its secret', async (text, message) => {
  const error = await storeWith({ PENSTOCK_CONN_X: text })
    .get('x')
    .catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('HIDE');
});

describe('what version 1 stored', () => {
  beforeEach(() => cpSync(new URL('fixtures/connections-1', import.meta.url), scratch.dir, { recursive: true }));

  test('opens', async () => {
    expect(await storeWith().get('crm')).toMatchObject({
      url: 'https://crm.test/v2',
      auth: { type: 'bearer', token: 'an example' },
    });
  });

  test('says what to do under another key, and can then be entered again', async () => {
    vi.stubEnv('PENSTOCK_KEY', 'another');
    expect((await storeWith().list())[0].problem).toMatch(/Set PENSTOCK_KEY.*enter connection "crm" again/);
    await storeWith().save('crm', 'http://new.test');
    expect((await storeWith().get('crm')).url).toBe('http://new.test');
  });

  test('and a newer version is refused', async () => {
    writeFileSync(path.join(scratch.dir, 'connections', 'crm.json'), '{"version": 2}');
    await expect(storeWith().get('crm')).rejects.toThrow('newer Penstock');
  });
});

test.each([
  ['http://h.test:443/https', { url: 'https://h.test:443' }],
  ['http://https%3a%2f%2fh.test:443/', { url: 'https://h.test:443' }],
  ['http://https%3A%2F%2Fh.test%2Fv1:8443', { url: 'https://h.test:8443/v1' }],
  ['https://h.test/v1', { url: 'https://h.test/v1' }],
  ['http://https://kim:a%40b+c@h.test', { url: 'https://h.test', auth: { username: 'kim', password: 'a@b+c' } }],
  ['http://h.test/?X-Org=a+b&timeout=5', { url: 'http://h.test', headers: [{ name: 'X-Org', value: 'a b' }] }],
  ['http://h.test?__extra__=%7B%22X-N%22%3A1%7D', { headers: [{ name: 'X-N', value: '1' }] }],
  [
    '{"conn_type": "http", "host": "h.test", "schema": "https", "port": 81, "login": "kim", "extra": "{\\"proxies\\": {\\"https\\": \\"p.test:1\\"}}"}',
    { url: 'https://h.test:81', auth: { username: 'kim', password: '' }, proxy: 'p.test:1', headers: [] },
  ],
  ['postgresql://kim:a%2Fb@db.test/x?sslmode=require', { url: 'postgresql://kim:a%2Fb@db.test/x?sslmode=require' }],
  [
    '{"conn_type": "postgres", "host": "db.test", "login": "kim", "password": "a/b", "schema": "x"}',
    { url: 'postgres://kim:a%2Fb@db.test/x' },
  ],
])("Airflow's %s", async (text, expected) => {
  expect(await storeWith({ AIRFLOW_CONN_X: text }).get('x')).toMatchObject(expected);
});
