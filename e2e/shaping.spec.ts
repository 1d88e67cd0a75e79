import { readFile } from 'node:fs/promises';
import type { Editor } from './support/editor.ts';
import { cellsOf, collector, columnHead, downloadAs, expectResult } from './support/results.ts';
import { expect, test } from './support/test.ts';

const ORDERS = [
  {
    id: 1,
    customer_id: 11,
    status: 'paid',
    lines: [
      { sku: '007', amount: 0.1 },
      { sku: 'B2', amount: 19.99 },
    ],
  },
  { id: 2, customer_id: 12, status: 'refunded', lines: [{ sku: 'B2', amount: 500 }] },
  { id: 3, customer_id: 12, status: 'paid', lines: [{ sku: 'C3', amount: 7.125 }] },
  {
    id: 4,
    customer_id: 13,
    status: 'shipped',
    lines: [
      { sku: '007', amount: 0.2 },
      { sku: 'C3', amount: 3 },
    ],
  },
];
const CUSTOMERS = 'id,name,country\n11,Harbour Café,FR\n12,Linden Deli,DE\n13,Old Mill,FR\n14,Fjord Bar,SE\n';

const json = (body: unknown) => () => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
const stepsOf = ({ inspector }: Editor) => inspector.locator('.step-words');
const headsOf = ({ results }: Editor) => results.locator('.head-title strong');
const paid = { step: 'filter', where: [{ column: 'status', is: '=', value: 'paid' }] };

const shaped = (steps: object[], source: object = { id: 'orders', type: 'table', rows: ORDERS }) => ({
  nodes: [source, { id: 'out', type: 'shape', steps }],
  pipes: [{ from: 'orders', to: 'out' }],
});

async function columnMenu(editor: Editor, column: string, action: string): Promise<void> {
  await columnHead(editor, column).locator('.head-title').click();
  await editor.page
    .getByRole('region', { name: 'Add a step' })
    .getByRole('button', { name: action, exact: true })
    .click();
}

async function stepMenu(editor: Editor, step: number, action: string): Promise<void> {
  await editor.button(`Actions of step ${step}`).click();
  await editor.page.getByRole('menuitem', { name: action }).click();
}

async function addStep(editor: Editor, kind: string): Promise<void> {
  await editor.button('Add a step').click();
  await editor.page.getByRole('dialog').getByRole('button', { name: kind, exact: true }).click();
}

test('nested orders from a pasted URL become a workbook of revenue by country, with no SQL or JSON typed', async ({
  editor,
  page,
  mock,
  sandbox,
}) => {
  const api = await mock(json(ORDERS));
  await editor.open({ name: 'Untitled' });
  await page.getByLabel('URL or curl command').fill(`${api.url}/orders`);
  await page.keyboard.press('Enter');
  await editor.button('Expand to rows').click();
  await expectResult(editor, '6 rows');
  const asked = api.requests.length;
  await editor.results.getByRole('button', { name: 'Flatten' }).click();
  await expect(columnHead(editor, 'lines_amount')).toContainText('decimal');

  await addStep(editor, 'Join');
  await editor.upload(editor.button('Upload a file'), { 'customers.csv': CUSTOMERS });
  await expect(stepsOf(editor).last()).toContainText('Join customers on customer_id = id');
  await expect(editor.inspector.locator('.step-matches')).toHaveText('6 matched0 did not0 matched twice');
  await editor.expectAccessible();

  await editor.results.getByRole('gridcell', { name: 'refunded' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Leave this out' }).click();
  await expectResult(editor, '5 rows');

  await editor.results.getByRole('grid').evaluate((grid) => grid.scrollTo(9999, 0));
  await columnMenu(editor, 'country', 'Group by');
  await editor.field('Measure').selectOption('Sum of');
  await expect(editor.field('Column')).toHaveValue('lines_amount');
  await editor.field('Name').fill('revenue');
  await page.keyboard.press('Enter');
  await expect(headsOf(editor)).toHaveText(['country', 'revenue']);
  await expect(stepsOf(editor)).toHaveText([
    /^Expand lines to a row for each item6$/,
    /^Flatten lines into columns6$/,
    /^Join customers on customer_id = id6$/,
    /^Keep rows where status is not “refunded”5$/,
    /^Sum of lines_amount for each country2$/,
  ]);
  expect(api.requests).toHaveLength(asked);

  const workbook = await downloadAs(editor, 'All rows as Excel (xlsx)');
  sandbox.write('revenue.xlsx', await readFile(workbook.path));
  sandbox.write(
    'read.json',
    JSON.stringify({ penstock: 1, nodes: [{ id: 'sheet', type: 'file-collector', path: 'revenue.xlsx' }] }),
  );
  const { stdout } = await sandbox.run(['run', 'read.json', '--print', 'sheet']);
  expect(stdout.match(/{.*?}/g)).toEqual(['{"country":"FR","revenue":23.29}', '{"country":"DE","revenue":7.125}']);
});

test('a step shows its rows without a request, and can be moved, switched off, inserted and made SQL', async ({
  editor,
  page,
  mock,
}) => {
  const api = await mock(json(ORDERS));
  await editor.open(
    shaped([paid, { step: 'limit', rows: 2 }, { step: 'select', columns: ['id'] }], collector('orders', api.url)),
  );
  await editor.preview('out');
  await expectResult(editor, '2 rows');
  await stepsOf(editor).first().click();
  await expect(editor.results).toContainText('After step 1 of 3');
  await expect(cellsOf(editor, 2)).toHaveText(['3', '12', 'paid', '[{…}]']);
  await editor.field('Value').click();
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([
    'paid2 rows',
    'refunded1 row',
    'shipped1 row',
  ]);
  await page.keyboard.press('Escape');

  await stepMenu(editor, 1, 'Move down');
  await expect(stepsOf(editor)).toHaveText([/first 2 rows2$/, /“paid”1$/, /id1$/]);
  await stepMenu(editor, 1, 'Switch off');
  await expect(stepsOf(editor)).toHaveText([/off$/, /“paid”2$/, /id2$/]);
  await stepMenu(editor, 3, 'Insert a step before');
  await page.getByRole('dialog').getByRole('button', { name: 'Compute a column' }).click();
  await editor.field('Formula').pressSequentially('2 * cust');
  await page.getByRole('option', { name: /^customer_id/ }).click();
  await expect(editor.inspector.getByLabel('First results')).toHaveText(/^integer22\s+·\s+24$/);

  await editor.button('Show SQL').click();
  await expect(page.getByRole('dialog')).toContainText(`WHERE "status" = 'paid'`);
  await editor.expectAccessible();
  await editor.button('Convert to SQL').click();
  await expect(editor.field('Query')).toContainText('2 * customer_id');
  await expectResult(editor, '2 rows');
  expect(api.requests).toHaveLength(1);
});

test('later steps follow a renamed column, and one whose column has gone offers the likely name', async ({
  editor,
  page,
}) => {
  await editor.open(
    shaped([{ step: 'drop', columns: ['lines'] }, paid, { step: 'sort', by: [{ column: 'CustomerNo' }] }]),
  );
  await editor.preview('out');
  await expect(editor.inspector).toContainText('There is no column CustomerNo here.');
  await editor.button('Use customer_id').click();
  await expectResult(editor, '2 rows');
  await stepsOf(editor).first().click();
  await expect(editor.results).toContainText('After step 1 of 3');
  await columnMenu(editor, 'status', 'Rename');
  await expect(editor.field('New name')).toBeFocused();
  await page.keyboard.type('state\n');
  await expect(stepsOf(editor)).toHaveText([
    /Remove lines4/,
    /Rename status to state4/,
    /where state is “paid”2/,
    /Sort by customer_id2/,
  ]);
});

test("a check from the palette shows the rows at fault and sends nothing; the grid's filter becomes a step", async ({
  editor,
  page,
  mock,
}) => {
  const box = await mock(json({}));
  await editor.open({
    nodes: [
      { id: 'orders', type: 'table', rows: ORDERS },
      { id: 'send', type: 'http-exporter', url: box.url },
    ],
  });
  await editor.select('orders');
  await page.getByRole('navigation', { name: 'Palette' }).getByRole('button', { name: 'Check' }).click();
  await expect(editor.field('Column').getByRole('option')).toContainText(['customer_id']);
  await editor.field('Column').selectOption('customer_id');
  await editor.field('Test').selectOption('is unique');
  await expect(editor.node('check')).toContainText('Check that customer_id is unique');
  await expect(editor.results).toContainText('1 row fails the check in step 1');
  await expect(cellsOf(editor, 1)).toContainText(['customer_id is unique', '3']);
  await editor.expectAccessible();
  await editor.command('Tidy');
  await editor.select('send');
  await editor.button('Add input').click();
  await page.getByRole('menuitem', { name: 'check' }).click();
  await editor.button('Run').click();
  await expect(page.getByLabel('Notifications')).toContainText(/failed/);
  expect(box.requests).toEqual([]);

  await editor.select('orders');
  await editor.preview('orders');
  await columnHead(editor, 'status').locator('.head-title').click();
  await page.getByRole('list', { name: 'Commonest values' }).getByRole('button', { name: /^paid/ }).click();
  await editor.button('Keep as a step').click();
  await expect(stepsOf(editor)).toHaveText([/status is “paid”2$/, /is unique2$/]);
  await editor.command('Add a step: Keep first rows');
  await expect(editor.field('Rows')).toBeFocused();
});

test('a step from the rows of a source goes into the one pipe that leaves it', async ({ editor, page }) => {
  await editor.open({
    nodes: [
      { id: 'orders', type: 'table', rows: ORDERS },
      { id: 'query', type: 'sql', query: 'FROM orders' },
    ],
    pipes: [{ from: 'orders', to: 'query' }],
  });
  await editor.preview('orders');
  await columnMenu(editor, 'status', 'Replace values');
  await expect(editor.field('Old value')).toBeFocused();
  await page.keyboard.type('paid');
  await editor.field('New value').fill('settled');
  await expect(cellsOf(editor, 1).nth(2)).toHaveText('settled');
  expect((await editor.saved()).pipes).toEqual([
    { from: 'orders_shaped', to: 'query', name: 'orders' },
    { from: 'orders', to: 'orders_shaped' },
  ]);
});
