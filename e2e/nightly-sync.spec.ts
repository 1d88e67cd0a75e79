import { jsonAnswer } from '@penstock/testkit';
import { expect, test } from './support/test.ts';

const at = (hour: number) => new Date(Date.UTC(2024, 2, 1, hour)).toISOString();

function shop() {
  const orders = Array.from({ length: 30 }, (_, index) => ({
    id: index + 1,
    status: 'paid',
    updated_at: at(index),
    items: [{ sku: 'tea' }, { sku: 'cocoa' }],
  }));
  const answer = ({ query }) => {
    const found = orders.filter(({ updated_at }) => !(Date.parse(updated_at) < Date.parse(query.updated_since)));
    const from = Number(query.cursor ?? 0);
    return jsonAnswer({ data: found.slice(from, from + 20), next_cursor: from + 20 < found.length ? '20' : null });
  };
  return { orders, answer };
}

test('five actions lead from a URL to a nightly sync, with nothing else typed', async ({ editor, mock, page }) => {
  const { orders, answer } = shop();
  const api = await mock(answer);
  await editor.open();
  // The page does the counting, so that no step of this test can go uncounted.
  const actions: string[] = [];
  await page.exposeFunction('noteAction', (type: string) => actions.push(type));
  await page.evaluate(`for (const type of ['paste', 'pointerdown', 'keypress'])
    addEventListener(type, () => noteAction(type), true)`);
  const dialog = page.getByRole('dialog');

  await editor.paste(`${api.url}/v1/orders`);
  await editor.button('Keep in a database').click();
  await expect(dialog).toContainText('updated_since');
  await expect(dialog).toContainText('orders__items');
  await expect(dialog.getByLabel('Key')).toHaveValue('id');
  await editor.expectAccessible();
  await editor.button('Add the exporter').click();
  await expect(dialog).toContainText('runs the whole model');
  await editor.expectAccessible();
  await editor.button('Every night').click();
  await editor.button('Run').click();
  await expect(editor.node('load')).toContainText('30 rows');
  expect(actions).toEqual(['paste', 'pointerdown', 'pointerdown', 'pointerdown', 'pointerdown']);

  const { nodes, schedule } = await editor.saved();
  expect(schedule).toEqual({ cron: '0 4 * * *', timezone: expect.any(String) });
  Object.assign(orders[2], { status: 'shipped', updated_at: at(40), items: [] });
  await editor.button('Run').click();
  await expect(editor.node('load').locator('.node-status')).toHaveText(/^1 row/);
  expect(api.requests.at(-1).query).toEqual({ updated_since: '2024-03-02T04:00:00Z' });

  const query = `SELECT count(*) || ' orders, ' || sum(status = 'shipped') || ' shipped, '
    || (SELECT count(*) FROM orders__items) || ' items' AS found FROM orders`;
  await editor.open({ nodes: [{ id: 'check', type: 'sqlite-collector', path: nodes.at(-1).path, query }] });
  await editor.preview('check');
  await expect(editor.results).toContainText('30 orders, 1 shipped, 58 items');
});

test('a collector whose rows have no key is kept by replacing its table', async ({ editor, mock, page }) => {
  const api = await mock(() => jsonAnswer([{ city: 'Lyon' }, { city: 'Lyon' }]));
  await editor.open({ nodes: [{ id: 'cities', type: 'http-collector', url: api.url }] });
  await editor.select('cities');
  await editor.command('Keep in a database');
  await expect(page.getByRole('dialog')).toContainText('replaces the table');
  await editor.button('Add the exporter').click();
  await editor.button('Not now').click();
  const { nodes, schedule } = await editor.saved();
  expect([nodes[1].mode, nodes[1].key, schedule]).toEqual(['replace', undefined, undefined]);
});
