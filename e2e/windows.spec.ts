import { jsonAnswer } from '@penstock/testkit';
import { expect, test } from './support/test.ts';

const EDGES = [
  { name: 'from', value: '$window.start' },
  { name: 'to', value: '$window.end' },
];

test('the form shows the windows as they are sent, and a run its progress by date', async ({ editor, mock, page }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const api = await mock(async ({ query }) => {
    if (query.from === '2024-03-01') await held;
    return jsonAnswer([query]);
  });
  await editor.open({ nodes: [{ id: 'orders', type: 'http-collector', url: api.url, query: EDGES }] });
  await editor.select('orders', 'Paging');
  await page.getByRole('switch', { name: 'Time windows' }).click();
  await editor.field('From').fill('2024-01-01');
  await editor.field('Up to').fill('2024-04-10');
  await editor.field('Step').fill('1mo');
  const windows = editor.inspector.getByRole('table', { name: '4 windows' });
  await editor.field('Time format').selectOption({ label: '1709280000 (seconds)' });
  await expect(windows).toContainText('1704067200');
  await editor.field('Time format').selectOption({ label: '2024-03-01' });
  await page.getByRole('switch', { name: 'Server includes the end' }).click();
  await expect(windows.locator('.mono')).toHaveText(['2024-01-01', '2024-01-31', '2024-04-01', '2024-04-09']);
  await editor.expectAccessible();

  await editor.button('Run').click();
  await expect(editor.node('orders')).toContainText('2024-03-01 · 2 rows');
  release();
  await expect(editor.node('orders')).toContainText('4 rows');
});

test('a query entry is made optional, and $run is on offer', async ({ editor, mock, page }) => {
  const api = await mock(({ target }) => jsonAnswer([{ target }]));
  const query = [{ name: 'status', value: '$params.status' }];
  await editor.open({
    params: { status: null },
    nodes: [{ id: 'orders', type: 'http-collector', url: api.url, query }],
  });
  await editor.select('orders');
  await editor.button('Leave Query 1 out when empty').click();
  await expect(editor.inspector).toContainText('the entry is left out');
  await editor.field('Query 2 name').fill('day');
  await editor.field('Query 2 value').pressSequentially('$run.');
  await page.getByRole('option', { name: /\$run\.date/ }).click();
  expect((await editor.saved()).nodes[0].query).toEqual([
    { ...query[0], optional: true },
    { name: 'day', value: '$run.date' },
  ]);
});
