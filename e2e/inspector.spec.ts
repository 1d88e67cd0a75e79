import { jsonAnswer } from '@penstock/testkit';
import { expect, test } from './support/test.ts';

const choose = (within, name) => within.getByRole('radio', { name, exact: true }).click();

test('forms write bodies, pairs, columns, carry, paging, incremental loads and parameters', async ({ editor }) => {
  const fill = async (values) => {
    for (const [label, value] of Object.entries(values)) await editor.field(label).fill(value);
  };
  await editor.open({
    nodes: [
      { id: 'shops', type: 'table', rows: [{ shop: 'a b' }] },
      { id: 'api', type: 'http-collector' },
    ],
    pipes: [{ from: 'shops', to: 'api' }],
  });
  await fill({ 'Parameters 1 name': 'big', 'Parameters 1 value': '12345678901234567890' });
  await editor.field('Parameters 1 kind').selectOption('number');

  await editor.select('api');
  await editor.field('Connection').selectOption('sample');
  await fill({ URL: '/shops/$in.shop', 'Query 1 name': 'from', 'Query 1 value': '$params.big' });
  await expect(editor.inspector.getByRole('status')).toHaveText(['/shops/a%20b', '12345678901234567890']);
  await editor.field('Method').fill('POST');
  await choose(editor.inspector, 'JSON');
  await fill({ 'Body 1 name': 'filter' });
  await editor.field('Body 1 kind').selectOption('object');
  await fill({ 'Body 1 item 1 name': 'shop', 'Body 1 item 1 value': '$in.shop' });

  await editor.tab('Response');
  await fill({ 'Column 1 name': 'day', 'Carry 1 name': 'store', 'Carry 1 value': 'shop' });
  await editor.field('Column 1 type').selectOption('date');
  await editor.inspector.getByRole('button', { name: 'More settings' }).click();
  await fill({ 'Column 1 format': '%d/%m/%Y', 'Empty statuses': '404, 410' });
  await editor.field('Null values').pressSequentially('NA, "1,0", ""no data');

  await editor.tab('Paging');
  await editor.field('Paging').selectOption('Cursor');
  await expect(editor.field('Parameter')).toHaveAccessibleDescription(/Give the parameter/);
  await fill({ Parameter: 'after', 'Cursor path': 'next' });
  await editor.field('Incremental').click();
  await fill({ Field: 'day', Lookback: '0.5' });

  await editor.tab('Reliability');
  await editor.field('Rate limit').click();
  await fill({ Requests: '10', 'Per seconds': '1', Retries: 'many' });
  await expect(editor.field('Retries')).toHaveAccessibleDescription(/must be a/);
  await fill({ Retries: '', 'Node name': 'Shop orders' });
  await editor.field('Node name').press('Enter');

  expect((await editor.saved()).nodes[1]).toEqual({
    id: 'api',
    label: 'Shop orders',
    type: 'http-collector',
    connection: 'sample',
    url: '/shops/$in.shop',
    method: 'POST',
    query: [{ name: 'from', value: '$params.big' }],
    body: { json: { filter: { shop: '$in.shop' } } },
    columns: { day: { type: 'date', format: '%d/%m/%Y' } },
    carry: { store: 'shop' },
    emptyStatus: [404, 410],
    nullValues: ['NA', '1,0', '', 'no data'],
    paging: { type: 'cursor', param: 'after', path: 'next' },
    incremental: { field: 'day', lookback: 0.5 },
    rateLimit: { requests: 10, perSeconds: 1 },
  });
  expect((await editor.download(editor.button('Export JSON'))).text).toContain('"big": 12345678901234567890\n');
});

test('an uploaded file and a pasted table are joined in SQL, with completion, and downloaded', async ({
  editor,
  page,
}) => {
  await editor.open({
    nodes: [
      { id: 'sales', type: 'file-collector' },
      { id: 'shops', type: 'table', rows: [] },
      { id: 'joined', type: 'sql' },
      { id: 'out', type: 'file-exporter', path: 'joined.csv' },
    ],
    pipes: [
      { from: 'sales', to: 'joined' },
      { from: 'shops', to: 'joined' },
      { from: 'joined', to: 'out' },
    ],
  });
  await editor.select('shops');
  await editor.field('Column 1 name').focus();
  await editor.paste('zip\tShop Name\r\n00501\tEast\r\n10115\tWest\r\n');
  await editor.field('Row 1, Shop Name').fill('North');
  await editor.select('sales');
  await editor.upload(editor.button('Upload'), { 'sales.csv': 'zip,amount\n00501,12\n' });
  await expect(editor.field('Path')).toHaveValue('sales.csv');

  await editor.select('joined');
  await editor.button('Load columns').click();
  await expect(editor.inspector).toContainText('amount integer');
  await editor.field('Query').click();
  for (const [typed, offered] of [
    ['SELECT amo', 'amount'],
    [', shops.Sh', 'Shop Name'],
    [' FROM shops JOIN sal', 'sales'],
  ]) {
    await page.keyboard.type(typed);
    await editor.inspector.getByRole('option', { name: offered }).first().click();
  }
  await page.keyboard.type(' USING (zip)');
  await page.keyboard.press('Control+Enter');
  await expect(editor.results.getByRole('grid')).toContainText('North');

  await editor.results.getByRole('combobox').selectOption('sales');
  await page.getByRole('columnheader').getByText('zip', { exact: true }).dragTo(editor.field('Query'));
  await expect(editor.field('Query')).toContainText('sales.zip');
  await page.keyboard.press('ControlOrMeta+z');

  await editor.button('Run').click();
  await editor.select('out');
  const { text } = await editor.download(editor.inspector.getByRole('button', { name: 'Download' }));
  expect(text.trim().split(/\r?\n/)).toEqual(['amount,Shop Name', '12,North']);
});

test('a problem leads to its field, and a dragged column writes its reference', async ({ editor, page, mock }) => {
  const api = await mock(() => jsonAnswer([{ code: 'x1' }]));
  await editor.open({
    nodes: [
      { id: 'codes', type: 'http-collector', url: api.url },
      { id: 'detail', type: 'http-collector', url: `${api.url}/`, retryIf: 'body.(' },
    ],
  });
  await editor.tab('Problems');
  await editor.results.getByRole('button', { name: 'not valid JSONata' }).click();
  await expect(editor.field('Retry if')).toBeFocused();
  await editor.field('Retry if').fill('');
  await expect(editor.results).toContainText('No problems');

  await editor.preview('codes');
  await expect(editor.results.getByRole('grid')).toContainText('x1');
  await editor.select('detail', 'Request');
  await editor.results.getByRole('combobox').selectOption('codes');
  await page
    .getByRole('columnheader')
    .getByText('code', { exact: true })
    .dragTo(editor.field('URL'), { targetPosition: { x: 400, y: 14 } });
  await expect(editor.field('URL')).toHaveValue(`${api.url}/$in.code`);
  await expect(editor.inspector.getByRole('status')).toHaveText(`${api.url}/x1`);
  await expect(editor.pipe('codes', 'detail')).toBeAttached();
});

test('the JSON view edits the same model, digit for digit', async ({ editor, page }) => {
  await editor.open({ nodes: [{ id: 'ids', type: 'table', rows: [] }] });
  await choose(page, 'JSON');
  const json = page.getByLabel('Model as JSON');
  await json.fill('{"penstock": 1, "nodes": [{"id": "ids", "type": "tabel"}]}');
  await expect(page.getByRole('alert')).toContainText('node "ids", type');
  await expect(editor.saveStatus).toHaveText('Not saved');

  await json.fill(
    '{"penstock": 1, "nodes": [{"id": "big", "type": "table", "rows": [{"n": 9007199254740993.10000000000000001}]}]}',
  );
  await editor.command('big');
  await expect(editor.field('Row 1, n')).toHaveValue('9007199254740993.10000000000000001');
  await editor.field('Row 2, n').fill('18446744073709551617');
  await expect(json).toContainText(/"n": 9007199254740993\.10000000000000001.*"n": 18446744073709551617/);
  await choose(page, 'Canvas');
  await expect(editor.node('big')).toBeVisible();
});
