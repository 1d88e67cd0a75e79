import { cellsOf, collector, expectResult } from './support/results.ts';
import { expect, test } from './support/test.ts';

const choose = (within, name) => within.getByRole('radio', { name, exact: true }).click();
const table = (id, rows) => ({ id, type: 'table', rows });

test('renaming or duplicating a node leaves the result of its query alone', async ({ editor, page }) => {
  const query = 'WITH orders AS (SELECT * FROM orders WHERE id > 1) SELECT * FROM orders';
  await editor.open({
    nodes: [table('orders', [{ id: 1 }, { id: 2 }]), { id: 'big', type: 'sql', query }],
    pipes: [{ from: 'orders', to: 'big' }],
  });
  await editor.select('big');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+d');
  await editor.preview('big_2');
  await expectResult(editor, '1 row');
  await editor.select('orders');
  await editor.field('Node name').fill('sales');
  await editor.preview('big');
  await expect(editor.results.getByRole('combobox')).toHaveValue('big');
  await expectResult(editor, '1 row');
});

test('switching a kind and back gives back what was there', async ({ editor }) => {
  const settings = {
    method: 'POST',
    body: { json: { filter: { ids: [1, 2] } } },
    paging: { type: 'cursor', param: 'after', path: 'next' },
    rateLimit: { requests: 2, perSeconds: 1 },
  };
  const pipes = [{ from: 'codes', to: 'api', kind: 'lookup', match: { code: 'de' } }];
  await editor.open({ nodes: [table('codes', []), collector('api', 'https://api.test', settings)], pipes });
  await editor.select('api');
  for (const kind of ['Form', 'Text', 'None']) await choose(editor.inspector, kind);
  await editor.tab('Paging');
  for (const kind of ['None', 'Cursor']) await editor.field('Paging').selectOption(kind === 'None' ? '' : kind);
  await editor.tab('Reliability');
  await editor.field('Rate limit').click();
  await editor.field('Rate limit').click();
  await editor.tab('Request');
  await choose(editor.inspector, 'JSON');
  for (const kind of ['text', 'object']) await editor.field('Body 1 kind').selectOption(kind);
  await editor.inspector.getByRole('button', { name: 'lookup from codes' }).click();
  for (const kind of ['Push', 'After', 'Lookup']) await choose(editor.inspector, kind);
  expect(await editor.saved()).toMatchObject({ nodes: [{}, settings], pipes });
});

test('a parameter without a name keeps its value, a currency sign stays one, and numbers take a format', async ({
  editor,
  page,
}) => {
  await editor.open({
    params: { limit: 5 },
    nodes: [table('shops', [{ country: 'US' }]), collector('api', 'https://api.test')],
    pipes: [{ from: 'shops', to: 'api' }],
  });
  await editor.field('Parameters 1 name').clear();
  await expect(editor.inspector).toContainText('it stays "limit"');
  await editor.select('api');
  await editor.field('Query 1 name').fill('currency');
  await editor.field('Query 1 value').pressSequentially('US$');
  await page.keyboard.press('Tab');
  await editor.tab('Response');
  await editor.field('Column 1 name').fill('price');
  await editor.field('Column 1 type').selectOption('decimal');
  await editor.field('Column 1 format').fill('1.234,5');
  for (const type of ['date', 'text', 'float']) await editor.field('Column 1 type').selectOption(type);
  expect(await editor.saved()).toMatchObject({
    params: { limit: 5 },
    nodes: [
      {},
      { query: [{ name: 'currency', value: 'US$' }], columns: { price: { type: 'float', format: '1.234,5' } } },
    ],
  });
});

test('pasted nodes keep their own value of a parameter', async ({ editor, page }) => {
  await editor.open({ params: { land: 'DE' }, nodes: [table('rows', [])] });
  const nodes = [collector('api', 'https://api.test/$params.land')];
  await editor.paste(JSON.stringify({ penstock: 1, params: { land: 'FR' }, nodes }));
  await expect(page.getByLabel('Notifications')).toContainText('read theirs as "land_2"');
  expect(await editor.saved()).toMatchObject({
    params: { land: 'DE', land_2: 'FR' },
    nodes: [{}, { url: 'https://api.test/$params.land_2' }],
  });
});

test('a Table keeps its columns, their order and its numbers as they were given', async ({ editor, page }) => {
  const rows = [1, 2, 3].map((n) => ({ a: n, b: n, c: n, d: n, e: n }));
  await editor.open({ nodes: [table('sheet', rows), table('empty', [])] });
  await editor.select('empty');
  await editor.field('Column 1 name').fill('later');
  await editor.select('sheet');
  await editor.field('Column 1 name').focus();
  await editor.paste('item\t2024\tversion\nbolt\t7\t1.10\n');
  await editor.field('Column 4 name').fill('note');
  await editor.saved();
  await page.reload();

  await editor.select('empty');
  await expect(editor.field('Column 1 name')).toHaveValue('later');
  await editor.select('sheet');
  await expect(editor.field('Column 2 name')).toHaveValue('2024');
  await editor.preview('sheet');
  await expectResult(editor, '1 row');
  await expect(editor.results.getByRole('columnheader')).toContainText(['item', '2024', 'version', 'note']);
  await expect(cellsOf(editor, 1)).toContainText(['bolt', '7', '1.10']);
});

test('Ctrl+C copies the nodes after Ctrl+A or Shift+drag, though a field had the focus', async ({ editor, page }) => {
  await editor.open({ nodes: [collector('a', 'https://api.test/a'), collector('b', 'https://api.test/b')] });
  const { keyboard, mouse } = page;
  const copied = async () => {
    await keyboard.press('ControlOrMeta+c');
    const text = await page.evaluate(() => navigator.clipboard.readText());
    await page.evaluate(() => navigator.clipboard.writeText('{}'));
    return JSON.parse(text).nodes?.map(({ id }) => id);
  };
  const visitField = async () => {
    await editor.select('a');
    await editor.field('URL').click();
    await keyboard.press('ControlOrMeta+a');
  };
  await visitField();
  await keyboard.press('Escape');
  await keyboard.press('ControlOrMeta+a');
  expect(await copied()).toEqual(['a', 'b']);

  await page.locator('.react-flow__pane').click({ position: { x: 20, y: 60 } });
  await visitField();
  const [first, last] = [await editor.node('a').boundingBox(), await editor.node('b').boundingBox()];
  await keyboard.down('Shift');
  await mouse.move(first.x - 20, first.y - 10);
  await mouse.down();
  await mouse.move(last.x + 40, last.y + 40, { steps: 4 });
  await mouse.up();
  await keyboard.up('Shift');
  expect(await copied()).toEqual(['a', 'b']);
});

test('the requests of a sync are edited in the form, where $remote is offered and is no fault', async ({
  editor,
  page,
}) => {
  await editor.open({
    nodes: [table('people', [{ email: 'a@b.test' }]), { id: 'crm', type: 'http-exporter', url: 'https://api.test/c' }],
    pipes: [{ from: 'people', to: 'crm' }],
  });
  await editor.select('crm', 'Sync');
  await editor.field('Key').fill('email');
  await editor.field('Sync').click();
  await choose(editor.inspector, 'Custom');
  await editor.field('URL').pressSequentially('https://api.test/c/$rem');
  await page.keyboard.press('Tab');
  await choose(editor.inspector, 'Never');
  expect((await editor.saved()).nodes[1].sync).toEqual({ update: false });
  await choose(editor.inspector, 'Custom');
  expect((await editor.saved()).nodes[1].sync).toEqual({ update: { url: 'https://api.test/c/$remote.id' } });
  await editor.tab('Problems');
  await expect(editor.results).toContainText('No problems');
});

test('$page.value is offered and is no fault where paging goes by a template', async ({ editor, page }) => {
  await editor.open({ nodes: [collector('api', '', { paging: { type: 'page', in: 'template' } })] });
  await editor.select('api');
  await editor.field('URL').pressSequentially('https://api.test/items/$pag');
  await page.keyboard.press('Enter');
  await expect(editor.field('URL')).toHaveValue('https://api.test/items/$page.value');
  await editor.tab('Problems');
  await expect(editor.results).toContainText('No problems');
});

test('a column of a table cannot take the name of another', async ({ editor }) => {
  await editor.open({ nodes: [{ id: 'people', type: 'table', rows: [{ id: 1, name: 'Kim' }] }] });
  await editor.select('people');
  const first = editor.field('Column 1 name');
  await first.fill('name');
  await first.blur();
  await expect(first).toHaveValue('name_2');
  expect((await editor.saved()).nodes[0].rows).toEqual([{ name_2: 1, name: 'Kim' }]);
  await first.clear();
  await first.pressSequentially('names');
  expect((await editor.saved()).nodes[0].rows).toEqual([{ names: 1, name: 'Kim' }]);
});
