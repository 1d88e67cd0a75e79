import path from 'node:path';
import { inDialog, runList } from './support/runs.ts';
import { SHOP_DESCRIPTION, shopApi } from './support/shop-api.ts';
import { expect, test } from './support/test.ts';

async function addConnection(editor, name: string, url: string, token: string) {
  await editor.button('New connection').click();
  const field = (label: string) => editor.page.getByRole('form').getByLabel(label, { exact: true });
  await field('Name').fill(name);
  await field('URL').fill(url);
  await field('Authentication').selectOption('bearer');
  await field('Token').fill(token);
  await editor.button('Save').click();
  await expect(editor.page.getByRole('list', { name: 'Connections' })).toContainText(name);
}

async function run(editor) {
  await editor.button('Run').click();
  await inDialog(editor, 'Run').click();
}

test('twenty endpoints with dev and prod are built, run, and tested with their server stopped', async ({
  editor,
  mock,
  page,
  sandbox,
}) => {
  test.slow();
  const [dev, prod] = [await mock(shopApi('dev-token-1234', 3)), await mock(shopApi('prod-token-5678', 4))];
  await editor.open({});
  await editor.command('New model');
  await expect(page.getByLabel('Model name')).toHaveValue('Untitled');
  await editor.button('Connections').click();
  await addConnection(editor, 'shop', `${dev.url}/v2`, 'dev-token-1234');
  await addConnection(editor, 'shop-prod', `${prod.url}/v2`, 'prod-token-5678');
  await editor.button('Back to the model').click();

  await editor.upload(editor.button('OpenAPI file…'), { 'shop.json': SHOP_DESCRIPTION });
  await editor.button('Pick all that read (20)').click();
  await page.getByRole('dialog').getByLabel('Connection').selectOption('shop');
  await page.getByLabel('A table for each').selectOption({ index: 1 });
  await expect(page.getByRole('dialog')).toContainText('Asked once for each row of /orders.');
  await editor.button('Add 40 nodes').click();

  await editor.command('Model settings and parameters');
  await editor.field('Parameters 2 name').fill('database');
  await editor.field('Parameters 2 value').fill('dev.db');
  await editor.tab('Defaults');
  await editor.field('File').fill('$params.database');
  await editor.command('Add an environment');
  await editor.button('Add an environment').click();
  const ofProd = editor.inspector.getByRole('region', { name: 'Environment prod' });
  await ofProd.getByLabel('database').fill('prod.db');
  await ofProd.getByLabel('shop', { exact: true }).selectOption('shop-prod');
  await editor.expectAccessible();

  const model = await editor.saved();
  expect(model).toMatchObject({
    onNodeError: 'continue',
    environments: { dev: {}, prod: { params: { database: 'prod.db' }, connections: { shop: 'shop-prod' } } },
  });
  const stated = model.nodes.map(({ id, type, position, ...own }) => Object.keys(own).join());
  expect(new Set(stated)).toEqual(new Set(['url', 'url,carry', 'table']));
  expect(model.nodes.find(({ id }) => id === 'items')).toMatchObject({
    url: '/orders/$in.id/items',
    carry: { order_id: 'id' },
  });
  expect([dev.requests, prod.requests]).toEqual([[], []]);

  await editor.tab('Runs');
  await run(editor);
  await expect(runList(editor)).toHaveText([/Done/], { timeout: 60_000 });
  await expect(editor.node('load_orders_items')).toContainText('9 rows');
  expect(prod.requests).toEqual([]);

  await editor.button('Environment: dev').click();
  await page.getByRole('menuitem', { name: 'prod' }).click();
  await expect(editor.results).toContainText('No runs yet');
  await expect(editor.node('load_orders_items')).toContainText('Not run yet');
  await editor.command('load_orders_items');
  await editor.command('Run this node');
  await inDialog(editor, 'Run').click();
  await expect(editor.node('load_orders_items')).toContainText('16 rows');
  expect(prod.requests.filter(({ path }) => !path.startsWith('/v2/orders'))).toEqual([]);
  await editor.command('Use the environment dev');
  await expect(editor.node('load_orders_items')).toContainText('9 rows');

  await editor.tab('Test');
  await editor.command('Save as a test');
  await inDialog(editor, 'Record').click();
  await expect(editor.results).toContainText('Recorded in dev · 40 nodes', { timeout: 60_000 });
  await Promise.all([dev.close(), prod.close()]);
  await editor.button('Run test').click();
  await expect(editor.results).toContainText('All is as recorded', { timeout: 60_000 });

  await editor.command('stores');
  await editor.tab('Response');
  await editor.field('Column 1 name').fill('id');
  await editor.field('Column 1 type').selectOption('text');
  await editor.button('Run test').click();
  const differences = editor.results.getByRole('region', { name: 'Differences of stores' });
  await expect(differences.getByRole('row', { name: 'Row 2' }).getByRole('cell')).toHaveText(
    ['Row 2', 'id', '2', '"2"'],
    { timeout: 60_000 },
  );
  await editor.expectAccessible();
  await editor.button('Accept the changes').click();
  await expect(editor.results).toContainText('now the expected ones', { timeout: 60_000 });

  await editor.saved();
  const file = path.join(sandbox.workspace, 'models', `${editor.key}.json`);
  expect(await sandbox.run(['test', file])).toMatchObject({ code: 0 });
});
