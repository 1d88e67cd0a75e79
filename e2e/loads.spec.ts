import { jsonAnswer } from '@penstock/testkit';
import { collector } from './support/results.ts';
import { runTo } from './support/runs.ts';
import { expect, test } from './support/test.ts';

const order = (id: number, more = {}) => ({ id, at: '2024-03-01T10:00:00Z', qty: 1, items: [{ sku: 'a' }], ...more });

test('a database exporter shows what it would do and has done, types its times, and offers the tables', async ({
  editor,
  mock,
  page,
}) => {
  let rows = [order(1), order(2), order(3)];
  const source = await mock(() => jsonAnswer(rows));
  const settings = { table: 'orders', mode: 'merge', key: ['id'], nested: 'tables', deleteMissing: true };
  await editor.open({
    nodes: [collector('shop', source.url), { id: 'load', type: 'sqlite-exporter', path: 'loads.sqlite', ...settings }],
    pipes: [{ from: 'shop', to: 'load' }],
  });
  const line = (table: string) => editor.results.getByRole('listitem').filter({ hasText: `${table}:` });

  await editor.preview('load');
  await expect(line('orders__items')).toContainText('3 to add; new table with 3 columns');
  await editor.results.getByRole('button', { name: 'Store "at" as times, not as text' }).click();
  await expect(line('orders')).toContainText('at TIMESTAMP');
  await editor.expectAccessible();
  await runTo(editor, /Done/);
  await expect(editor.node('load')).toContainText('3 added');

  rows = [order(1), order(2, { qty: 1.5, note: 'late', items: [] }), order(4)];
  await editor.button('Dry run').click();
  await expect(line('orders')).toContainText(
    '1 to add, 1 to change, 1 to delete, 1 unchanged; new column note (TEXT); qty from INTEGER to decimal',
  );
  await expect(line('orders__items')).toContainText('1 to add, 2 to delete, 1 unchanged');
  await editor.expectAccessible();

  await editor.select('load');
  await page.getByRole('combobox', { name: 'Table', exact: true }).fill('ord');
  await expect(page.getByRole('listbox', { name: 'Suggestions' }).getByRole('option')).toHaveText([
    'orders',
    'orders__items',
  ]);
});
