// Makes the pictures in docs/images: npm run build && npx playwright test -c e2e/screenshots
import path from 'node:path';
import { jsonAnswer } from '@penstock/testkit';
import { expect, test } from '../support/test.ts';

const imageFile = (name: string): string => path.resolve(import.meta.dirname, '../../docs/images', `${name}.png`);

const model = {
  name: 'Orders to the warehouse',
  params: { since: '2024-01-01' },
  nodes: [
    { id: 'settings', type: 'table', rows: [{ tenant: 'north-wind', language: 'de-CH' }], position: { x: 0, y: 64 } },
    {
      id: 'orders',
      type: 'http-collector',
      connection: 'sample',
      url: '/orders',
      query: [{ name: 'from', value: '$params.since' }],
      headers: [
        { name: 'Accept', value: 'application/json, */*;q=0.8' },
        { name: 'Accept-Language', value: '$shop.language' },
        { name: 'X-Tenant', value: '$shop.tenant' },
        { name: 'X-Debug', value: '1', enabled: false },
      ],
      position: { x: 280, y: 64 },
    },
    {
      id: 'send',
      type: 'http-exporter',
      connection: 'sample',
      url: '/inbox',
      maxLength: 100,
      position: { x: 544, y: 0 },
    },
    { id: 'archive', type: 'file-exporter', path: 'orders.parquet', position: { x: 544, y: 128 } },
  ],
  pipes: [
    { from: 'settings', to: 'orders', kind: 'lookup', name: 'shop' },
    { from: 'orders', to: 'send' },
    { from: 'orders', to: 'archive' },
  ],
};

test.use({ viewport: { width: 1440, height: 810 } });

test('the pictures of the tour', async ({ editor, page, server }) => {
  const take = async (name: string, clip?: { x: number; y: number; width: number; height: number }) => {
    await expect(editor.saveStatus).toHaveText('Saved');
    await expect(page.locator('.spinner')).toHaveCount(0);
    await expect(page.getByLabel('Notifications')).toBeEmpty();
    await page.mouse.move(640, 0);
    await page.waitForTimeout(1000);
    await page.screenshot({ path: imageFile(name), clip });
  };

  await editor.open();
  await editor.select('revenue');
  await editor.inspector.getByRole('button', { name: /Keep rows where/ }).click();
  await expect(editor.results).toContainText('After step 1 of 5');
  await expect(editor.results.getByRole('grid')).toContainText('shipped');
  await take('steps');

  await editor.open(model);
  await editor.button('Run').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Run' }).click();
  await expect(editor.node('send')).toContainText('req');
  await editor.button('Dismiss').click();
  await editor.select('orders', 'HTTP properties');
  await editor.tab('Rows');
  await expect(editor.results.getByRole('grid')).toContainText('1001');
  await take('editor');

  await editor.field('Header 5 name').fill('Host');
  await editor.field('Header 5 value').fill('example.com');
  await editor.field('Header 6 name').fill('X-Since');
  await editor.field('Header 6 value').pressSequentially('$');
  await take('headers', { x: 961, y: 46, width: 479, height: 690 });

  await page.emulateMedia({ colorScheme: 'dark' });
  await editor.open({ name: 'Untitled' });
  await page.getByLabel('URL or curl command').fill(`${server.origin}/sample/customers`);
  await page.keyboard.press('Enter');
  await expect(editor.results.getByRole('grid')).toBeVisible();
  await editor.tab('Paging');
  await take('paste');
});

test('the picture of the nightly sync', async ({ editor, mock, page }) => {
  const orders = Array.from({ length: 40 }, (_, id) => ({
    id: id + 1,
    updated_at: new Date(Date.UTC(2024, 2, 1, id)).toISOString(),
    items: [{ sku: 'P-101' }],
  }));
  const api = await mock(({ query }) =>
    jsonAnswer(orders.filter(({ updated_at }) => updated_at >= (query.updated_since ?? ''))),
  );
  await editor.open({ nodes: [{ id: 'orders', type: 'http-collector', url: api.url }] });
  await editor.select('orders');
  await editor.command('Keep in a database');
  await editor.button('Add the exporter').waitFor();
  await page.getByRole('dialog').screenshot({ path: imageFile('keep-in-a-database') });
});
