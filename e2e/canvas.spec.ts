import { jsonAnswer } from '@penstock/testkit';
import { expect, test } from './support/test.ts';

const chain = {
  params: { region: 'eu', unused: 1 },
  nodes: [
    { id: 'ids', type: 'table', rows: [{ id: 1 }] },
    { id: 'orders', type: 'http-collector', connection: 'sample', url: '/$params.region/$in.id' },
    { id: 'sums', type: 'sql', query: 'SELECT orders.id FROM orders' },
  ],
  pipes: [
    { from: 'ids', to: 'orders' },
    { from: 'orders', to: 'sums' },
  ],
};

test('nodes are added, wired, renamed, moved and deleted, each in one undo step', async ({ editor, page }) => {
  const { keyboard } = page;
  await editor.open(chain);
  const opened = await editor.saved();

  await editor.dragWire('sums', 'orders');
  await expect(page.getByLabel('Notifications')).toContainText(/would make a cycle: .*sums → orders/);

  await editor
    .button('Table')
    .dragTo(page.getByLabel('Canvas', { exact: true }), { targetPosition: { x: 120, y: 280 } });
  await editor.wire('values', 'orders');
  const dashesOf = (from) => editor.pipe(from, 'orders').locator('.react-flow__edge-path');
  await expect(editor.pipe('values', 'orders')).toHaveAccessibleName(/^lookup/);
  await expect(editor.pipe('values', 'orders')).toHaveText('values');
  await expect(dashesOf('values')).not.toHaveCSS('stroke-dasharray', 'none');
  await expect(dashesOf('ids')).toHaveCSS('stroke-dasharray', 'none');

  await editor.doubleClick(editor.node('orders'));
  await expect(editor.field('Node name')).toBeFocused();
  await keyboard.type('sums');
  await expect(editor.inspector.getByRole('alert')).toHaveText('Another node has the id "sums".');
  await editor.field('Node name').fill('sales');
  await keyboard.press('Enter');

  await editor.pipe('ids', 'sales').getByText('in').click({ force: true });
  await editor.field('Name').fill('key');
  await keyboard.press('Enter');
  const renamed = await editor.saved();
  expect(renamed.nodes[1]).toMatchObject({ id: 'sales', url: '/$params.region/$key.id' });
  expect(renamed.nodes[2].query).toBe('SELECT orders.id FROM orders');
  expect(renamed.pipes).toContainEqual({ from: 'sales', to: 'sums', name: 'orders' });

  await editor
    .node('sums')
    .dragTo(page.getByLabel('Canvas', { exact: true }), { targetPosition: { x: 420, y: 70 }, steps: 8 });
  expect((await editor.saved()).nodes[2].position.y).toBeLessThan(renamed.nodes[2].position.y);
  await keyboard.press('Control+d');
  await expect(editor.pipe('sales', 'sums_2')).toBeAttached();
  await keyboard.press('Delete');
  await expect(editor.node('sums_2')).toBeHidden();

  for (let step = 0; step < 7; step++) await editor.button('Undo').click();
  await expect(editor.button('Undo')).toBeDisabled();
  expect(await editor.saved()).toEqual(opened);
  await keyboard.press('Control+Shift+z');
  await expect(editor.node('values')).toBeVisible();
});

test('a lookup pipe is matched to the driving row', async ({ editor, mock }) => {
  const api = await mock(() => jsonAnswer({}));
  await editor.open({
    nodes: [
      { id: 'shops', type: 'table', rows: [{ country: 'de' }, { country: 'fr' }] },
      {
        id: 'rates',
        type: 'table',
        rows: [
          { code: 'fr', vat: 20 },
          { code: 'de', vat: 19 },
        ],
      },
      { id: 'api', type: 'http-collector', url: `${api.url}/$in.country/$rate.vat` },
    ],
    pipes: [
      { from: 'shops', to: 'api' },
      { from: 'rates', to: 'api', kind: 'lookup', name: 'rate' },
    ],
  });
  await editor.select('api');
  await editor.inspector.getByRole('button', { name: 'lookup from rates' }).click();
  await editor.field('Match 1 name').fill('code');
  await editor.field('Match 1 value').fill('$in.country');
  await editor.preview('api');
  await expect(editor.node('api')).toContainText('2 req');
  expect(api.requests.map(({ path }) => path).sort()).toEqual(['/de/19', '/fr/20']);
});

test('several nodes are copied into another model, and tidied', async ({ editor, page }) => {
  await editor.open(chain);
  await expect(page.getByLabel('Minimap').locator('rect')).toHaveCount(3);
  await editor.select('ids');
  await editor.node('orders').click({ modifiers: ['Shift'] });
  await expect(editor.inspector).toContainText('2 nodes selected');
  await page.keyboard.press('ControlOrMeta+c');
  await editor.command('New model');
  await expect(page.getByLabel('Model name')).toHaveValue('Untitled');
  await editor.saveStatus.click();
  await page.keyboard.press('ControlOrMeta+v');
  await page.keyboard.press('ControlOrMeta+v');
  await expect(editor.pipe('ids_2', 'orders_2')).toBeAttached();
  await editor.wire('orders', 'ids_2');
  await editor.button('Tidy the layout').click();

  const { params, nodes, pipes } = await editor.saved();
  expect(params).toEqual({ region: 'eu' });
  expect(pipes.at(-1)).toEqual({ from: 'orders', to: 'ids_2', kind: 'after' });
  expect(nodes.toSorted((a, b) => a.position.x - b.position.x).map(({ id }) => id)).toEqual([
    'ids',
    'orders',
    'ids_2',
    'orders_2',
  ]);
  await expect(editor.node('orders_2')).toBeInViewport({ ratio: 1 });
});

test('a wire let go on the canvas adds a node, whose fields load the real columns', async ({ editor, page }) => {
  await editor.open({ nodes: [{ id: 'orders', type: 'http-collector', connection: 'sample', url: '/orders' }] });
  const canvas = page.getByLabel('Canvas', { exact: true });
  await editor
    .node('orders')
    .locator('.source')
    .dragTo(canvas, { targetPosition: { x: 470, y: 80 }, steps: 4 });
  await page.getByRole('option', { name: 'HTTP Sensor' }).click();
  await editor.field('URL').pressSequentially('https://api.test/$');
  await page.getByRole('option', { name: 'Preview orders to list its columns' }).click();
  await page.getByRole('option', { name: '${in.shipping.country}' }).click();
  await expect(editor.inspector.getByRole('status')).toHaveText(/^https:\/\/api\.test\/\w+ for the first row$/);
});

test('a model is built by keyboard alone', async ({ editor, page }) => {
  const { keyboard } = page;
  await editor.open({ nodes: [{ id: 'ids', type: 'table', rows: [{ id: 1 }] }] });
  await editor.command('HTTP Collector', 'n');
  await expect(editor.field('URL')).toBeFocused();
  await keyboard.type('https://api.test/');
  await keyboard.press('Escape');
  await expect(editor.node('collector')).toBeFocused();
  await keyboard.press('Shift+Tab');
  await expect(editor.node('ids')).toBeFocused();
  await keyboard.press('Enter');
  await keyboard.press('ArrowUp');
  await editor.command('collector', 'c');
  await editor.command('New File Exporter', 'c');
  await expect(editor.field('Path')).toBeFocused();
  await keyboard.type('out.csv');

  const { nodes, pipes } = await editor.saved();
  expect(nodes.map(({ url, path }) => url ?? path)).toEqual([undefined, 'https://api.test/', 'out.csv']);
  expect(nodes[0].position.y).toBeLessThan(nodes[1].position.y);
  expect(pipes).toEqual([
    { from: 'ids', to: 'collector' },
    { from: 'ids', to: 'output' },
  ]);
  await keyboard.press('Control+z');
  await expect(editor.field('Path')).toHaveValue('');
  await expect(editor.node('output')).toBeVisible();
});

test('nodes show errors, stale rows, progress and waits', async ({ editor, mock }) => {
  const api = await mock(({ path, text }) => {
    if (path === '/job') return jsonAnswer({ done: false });
    // The third row gets no answer, which holds the run half way.
    if (path === '/inbox') return text.includes('3') ? undefined : jsonAnswer({});
    return path === '/rows' ? jsonAnswer([{ id: 1 }, { id: 2 }, { id: 3 }]) : { status: 404, body: 'No such list' };
  });
  await editor.open({
    nodes: [
      { id: 'rows', type: 'http-collector', url: `${api.url}/missing` },
      { id: 'send', type: 'http-exporter', url: `${api.url}/inbox` },
      { id: 'job', type: 'http-sensor', url: `${api.url}/job`, check: 'body.done' },
    ],
    pipes: [{ from: 'rows', to: 'send' }],
  });
  await editor.preview('rows');
  await expect(editor.node('rows')).toContainText(/Failed.*404.*No such list/);
  await editor.field('URL').fill(`${api.url}/rows`);
  await expect(editor.node('rows')).toContainText('stale');
  await editor.button('Run').click();
  await expect(editor.node('rows')).toContainText('3 rows · 1 req');
  await expect(editor.node('send')).toContainText('2 of 3 rows');
  await expect(editor.node('job')).toContainText(/ left\)/);
  await editor.button('Cancel').click();
  await expect(editor.node('job')).toContainText('Cancelled');
});
