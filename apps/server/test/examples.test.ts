import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { catalog } from '@penstock/connectors';
import { formatModelFile, parseModelFile } from '@penstock/model';
import { findPostgres, startPostgres } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { CONTACT_ROUTES } from '../src/sample/contacts.ts';
import { customers, orders } from '../src/sample/shop.ts';
import { sandbox, serving } from './harness.ts';

const EXAMPLES = path.join(import.meta.dirname, '../../../examples');
const WITH_POSTGRES = ['link-paging-to-postgres', 'postgres-to-api'];
const ids = (rows) => rows.map(({ id }) => id);
const ascending = (numbers) => numbers.toSorted((one, other) => one - other);

const syncing = JSON.parse(readFileSync(path.join(EXAMPLES, 'sync-contacts.json'), 'utf8'));
const contacts = syncing.nodes[0].rows;
const emails = contacts.map(({ email }) => email);
const syncingOf = (rows) => ({ ...syncing, nodes: [{ ...syncing.nodes[0], rows }, syncing.nodes[1]] });
/** One changed, one gone and one new. */
const edited = [
  { ...contacts[0], city: 'Boston' },
  ...contacts.slice(2),
  { ...contacts[1], email: 'new@shop.example' },
];

/** For each example, a node and what its rows must be. */
const EXPECTED = {
  orders: [
    'send',
    (rows) => {
      expect(rows.reduce((sum, row) => sum + row.orders, 0)).toBe(
        orders.filter(({ status }) => status !== 'refunded').length,
      );
      expect(rows[0]).toMatchObject({ _status: 201, _response: { accepted: rows.length } });
    },
  ],
  'header-from-lookup': [
    'greetings',
    (rows) =>
      expect(rows.map(({ shop, language }) => `${shop} ${language}`)).toEqual(['Berlin de', 'Lyon fr', 'Kyoto ja']),
  ],
  'parent-and-child': ['save', (rows) => expect(ascending(ids(rows))).toEqual(ids(orders))],
  'graphql-cursors': [
    'save',
    (rows) => expect(rows).toEqual(orders.flatMap(({ id, items }) => items.map((item) => ({ order_id: id, ...item })))),
  ],
  'orders-to-sqlite': ['load', (rows) => expect(ids(rows)).toEqual(ids(orders))],
  'customers-to-duckdb': ['load', (rows) => expect(ids(rows)).toEqual(ids(customers))],
  'job-wait-download': ['download', (rows) => expect(ids(rows)).toEqual(ids(orders))],
  'date-windows': [
    'save',
    (rows) => expect(ids(rows)).toEqual(ids(orders.filter(({ placed_at }) => placed_at < '2024-02'))),
  ],
  'sync-contacts': [
    'crm',
    (rows) =>
      expect(rows.map(({ _action, _remote }) => [_action, _remote.email])).toEqual(
        emails.map((email) => ['created', email]),
      ),
  ],
  'ids-in-batches': [
    'customers',
    (rows) => {
      expect(rows.length).toBeGreaterThan(100);
      expect(rows).toEqual(customers.filter(({ id }) => orders.some(({ customer_id }) => customer_id === id)));
    },
  ],
};

async function rowsOf(box, name, node, folder = EXAMPLES) {
  const { code, stdout, stderr } = await box.run(['run', path.join(folder, `${name}.json`), '--print', node]);
  expect(code, stderr).toBe(0);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test('every example is tested here, and written as the editor would write it', () => {
  const names = readdirSync(EXAMPLES).filter((name) => name.endsWith('.json'));
  expect(names.map((name) => path.basename(name, '.json')).sort()).toEqual(
    [...Object.keys(EXPECTED), ...WITH_POSTGRES].sort(),
  );
  for (const bytes of names.map((name) => readFileSync(path.join(EXAMPLES, name)))) {
    expect(formatModelFile(parseModelFile(bytes), catalog)).toBe(bytes.toString());
  }
});

test.each(Object.keys(EXPECTED))('%s runs on the command line with no set-up', async (name) => {
  const [node, check] = EXPECTED[name];
  check(await rowsOf(sandbox(), name, node));
});

test('the sync example follows edits on the command line, where each run meets a sample that has forgotten all', async () => {
  const box = sandbox();
  const runWith = (rows) => {
    box.write('sync.json', syncingOf(rows));
    return rowsOf(box, 'sync', 'crm', box.dir);
  };
  const first = await runWith(contacts);
  const second = await runWith(edited);
  expect(second.map(({ _action }) => _action).join(' ')).toBe('updated unchanged unchanged unchanged created removed');
  expect(second[0]._response).toEqual({ ...edited[0], id: first[0]._remote.id });
  expect(new Set(second.map(({ _remote }) => _remote.id)).size).toBe(6);
});

test("the sync example keeps a server's sample in step, which refuses a contact without an address", async () => {
  const { server, api } = await serving();
  const held = async () => (await (await server.fetch('/sample/contacts')).json()).map(({ id, ...fields }) => fields);
  for (const rows of [contacts, edited]) {
    expect((await api.run('sync-contacts', { document: syncingOf(rows) })).status).toBe('done');
    expect(await held()).toEqual(rows);
  }
  const refused = await api.run('sync-contacts', { document: syncingOf([...edited, { email: 'none' }]) });
  expect(refused.nodes[1].error.message).toContain('422');
  expect(await held()).toEqual(edited);
});

test('the sample keeps only so many contacts, each of a limited size', () => {
  const [list, create, update] = CONTACT_ROUTES.map(
    ({ answer }) =>
      (fields?, id = '') =>
        answer({ query: new URLSearchParams(), headers: {}, id, body: JSON.stringify(fields) }),
  );
  for (let number = 0; number <= 1000; number++) create({ email: `${number}@shop.example` });
  const kept = list().body;
  expect([kept.length, kept[0].email]).toEqual([1000, '1@shop.example']);
  const grown = ['a', 'b'].map((name) => update({ [name]: 'x'.repeat(3000) }, kept[0].id).status);
  expect(grown).toEqual([200, 413]);
});

test.skipIf(!findPostgres().path)(
  'one example fills a PostgreSQL table, and the other posts it in batches',
  async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.stop);
    const box = sandbox();
    box.env.PENSTOCK_CONN_WAREHOUSE = postgres.url;
    await rowsOf(box, WITH_POSTGRES[0], 'load');
    expect(postgres.query('SELECT count(*) FROM shop.orders')).toBe(String(orders.length));
    const sent = await rowsOf(box, WITH_POSTGRES[1], 'send');
    expect(ids(sent)).toEqual(ids(orders));
    expect(sent[0]._response).toEqual({ accepted: 100 });
  },
);

test('a new workspace opens on an example, holds only those that preview without set-up, and is seeded once', async () => {
  const { box, server, api } = await serving([], { env: { HTTP_PROXY: 'http://127.0.0.1:1' } });
  const keys = (await api.call('listModels')).map(({ key }) => key);
  expect([keys[0], keys.toSorted()]).toEqual(['orders', Object.keys(EXPECTED).sort()]);
  for (const model of keys) {
    expect([model, (await api.run(model, { mode: 'preview' })).status]).toEqual([model, 'done']);
    await api.call('deleteModel', { params: { model } });
  }
  await server.stop();
  await box.serve();
  expect(existsSync(path.join(box.workspace, 'models/orders.json'))).toBe(false);
});
