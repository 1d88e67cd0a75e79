import { readFile } from 'node:fs/promises';
import { jsonAnswer } from '@penstock/testkit';
import { cellsOf, collector, columnHead, downloadAs, expectResult, numbered } from './support/results.ts';
import { expect, test } from './support/test.ts';

const rawJson = (body: string) => () => ({ headers: { 'content-type': 'application/json' }, body });

test('the grid shows each value as it was sent', async ({ editor, mock, page }) => {
  const api = await mock(
    rawJson(`[
      {"id":12345678901234567890123,"note":"<img src=x onerror=alert(1)>","day":"2024-03-01","more":{"deep":{"pi":3.14159265358979323846264}}},
      {"id":2,"note":"","day":"2024-03-02","more":null},
      {"id":3,"note":null,"day":"2024-04-30","more":{}}]`),
  );
  await editor.open({ nodes: [collector('things', api.url)] });
  await editor.expectAccessible();
  await editor.preview('things');
  await expect(cellsOf(editor, 1)).toHaveText([
    '12345678901234567890123',
    '<img src=x onerror=alert(1)>',
    '2024-03-01',
    '{deep: {…}}',
  ]);
  await expect(cellsOf(editor, 2).nth(1)).toHaveText('empty');
  await expect(cellsOf(editor, 3).nth(1)).toHaveText('null');
  await expect(columnHead(editor, 'note')).toContainText('33% null');
  await expect(columnHead(editor, 'id').getByRole('img')).toBeVisible();

  await editor.button('Read as date').click();
  await expect(columnHead(editor, 'day').locator('.head-type')).toHaveText('date');
  expect((await editor.saved()).nodes[1].steps).toEqual([{ step: 'type', columns: { day: 'date' } }]);

  await cellsOf(editor, 1).last().click();
  await expect(page.getByRole('treeitem', { name: 'pi:' })).toContainText('3.14159265358979323846264');
  await editor.expectAccessible();

  await editor.button('Close the row').click();
  expect((await downloadAs(editor, 'All rows as JSON')).text).toContain('3.14159265358979323846264');
  for (const [format, start] of [
    ['Parquet', 'PAR1'],
    ['Excel (xlsx)', 'PK'],
  ]) {
    const { path } = await downloadAs(editor, `All rows as ${format}`);
    expect((await readFile(path, 'latin1')).slice(0, start.length)).toBe(start);
  }
});

test('a million rows scroll, sort, filter and search, by mouse and by keyboard', async ({ editor, page }) => {
  const query = "SELECT range + 1 AS n, 'item ' || (range + 1) AS name, range % 4 AS part FROM range(1000000)";
  await editor.open({ nodes: [{ id: 'many', type: 'sql', query }] });
  await editor.button('Dry run').click();
  await expectResult(editor, '1,000,000 rows');
  const grid = page.getByRole('grid');
  await expect(cellsOf(editor, 1)).toHaveText(['1', 'item 1', '0']);

  await grid.hover();
  await page.mouse.wheel(0, 26 * 10);
  await expect(grid.getByRole('rowheader').first()).toHaveText('11');
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(cellsOf(editor, 1_000_000)).toHaveText(['1000000', 'item 1000000', '3']);
  await expect(cellsOf(editor, 1_000_000).first()).toBeInViewport({ ratio: 0.9 });

  await grid.press('Control+End');
  await grid.press('ArrowUp');
  await grid.press('ArrowLeft');
  await expect(grid.getByRole('gridcell', { selected: true })).toHaveText('item 999999');
  await grid.press('Control+c');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('item 999999');

  for (const key of ['Control+Home', 'End', 'ArrowUp', 'Enter']) await grid.press(key);
  await expect(page.getByLabel('Value', { exact: true })).toBeFocused();
  await editor.expectAccessible();
  await page.keyboard.type('2\n');
  await expect(editor.results).toContainText('250,000 of 1,000,000 rows match');
  await expect(grid).toBeFocused();

  await editor.button('Sort by n').click();
  await editor.button('Sort by n').click();
  await expect(cellsOf(editor, 1).first()).toHaveText('999999');
  await page.getByLabel('Search the rows').fill('item 12345');
  await expect(editor.results).toContainText('3 of 1,000,000 rows match');
  const { text } = await downloadAs(editor, 'Matching rows as JSON');
  expect(JSON.parse(text).map(({ n }) => n)).toEqual([123459, 123455, 123451]);

  await page.getByLabel('Search the rows').fill('no such thing');
  await editor.button('Show all rows').click();
  await expect(cellsOf(editor, 1).first()).toHaveText('1000000');
});

test('Expand and Flatten keep every row and digit, whatever the names', async ({ editor, mock }) => {
  const name = `it's "select" $params.x`;
  const rows = `[
    {"id":1,"NAME":[{"a.b":0.12345678901234567890123,"o'k":"x"},{"a.b":2.5}]},
    {"id":2,"NAME":[]},
    {"id":3,"NAME":null},
    {"id":4,"NAME":[{"o'k":"y"}]},
    {"id":5,"NAME":{"a.b":7}}]`;
  const api = await mock(rawJson(rows.replaceAll('"NAME"', () => JSON.stringify(name))));
  await editor.open({ nodes: [collector('my orders', api.url)] });
  await editor.preview('my orders');
  await editor.button('Expand to rows').click();
  await expectResult(editor, '6 rows');
  await editor.results.getByRole('button', { name: 'Flatten' }).click();
  await expect(columnHead(editor, `${name}_a.b`)).toContainText('decimal');

  const { text } = await downloadAs(editor, 'All rows as JSON');
  expect(text).toContain('0.12345678901234567890123');
  expect(JSON.parse(text).map((row) => [row.id, row[`${name}_a.b`], row[`${name}_o'k`]])).toEqual([
    [1, expect.any(Number), 'x'],
    [1, 2.5, null],
    [2, null, null],
    [3, null, null],
    [4, null, 'y'],
    [5, 7, null],
  ]);
  expect((await editor.saved()).nodes.map(({ type }) => type)).toEqual(['http-collector', 'shape']);
});

test('previews reuse what is upstream, say when they are cut or stale, and outlast a reload', async ({
  editor,
  mock,
  page,
}) => {
  const api = await mock(() => jsonAnswer(numbered(500)));
  await editor.open({
    nodes: [collector('items', api.url), { id: 'counted', type: 'sql', query: 'SELECT count(*) AS n FROM items' }],
    pipes: [{ from: 'items', to: 'counted' }],
  });
  await editor.preview('items');
  await expectResult(editor, '200 rows', 'First rows only');
  await editor.preview('counted');
  await expectResult(editor, '1 row', 'First rows only');
  expect(api.requests).toHaveLength(1);

  await editor.button('Get all rows').click();
  await expectResult(editor, '1 row');
  await expect(cellsOf(editor, 1)).toHaveText(['500']);

  await editor.select('items', 'Request');
  await editor.field('URL').fill(`${api.url}/other`);
  await editor.saved();
  await page.reload();
  await editor.select('counted');
  await expectResult(editor, '1 row', 'Stale');
  await expect(cellsOf(editor, 1)).toHaveText(['500']);
  await editor.expectAccessible();
  await editor.button('Update').click();
  await expect(cellsOf(editor, 1)).toHaveText(['200']);
  expect(api.requests.at(-1).path).toBe('/other');
});

test('a renamed node keeps its rows, and a renamed parameter its references', async ({ editor, mock, page }) => {
  const api = await mock(({ query }) => jsonAnswer([query]));
  await editor.open({
    params: { region: 'eu', reg: 'other' },
    nodes: [collector('items', `${api.url}/?a=$params.region&b=$params.reg`)],
  });
  await editor.field('Parameters 1 name').fill('');
  await page.keyboard.type('regime');
  expect((await editor.saved()).nodes[0].url).toBe(`${api.url}/?a=$params.regime&b=$params.reg`);

  await editor.preview('items');
  await expect(cellsOf(editor, 1)).toHaveText(['eu', 'other']);
  await editor.field('Node name').fill('goods');
  await page.keyboard.press('Enter');
  await expect(editor.node('goods')).toContainText('1 row · 1 req');
  expect((await downloadAs(editor, 'All rows as CSV')).text).toMatch(/eu,other/);
  await editor.button('Undo').click();
  await expect(editor.node('items')).toContainText('1 row · 1 req');
  await editor.button('Redo').click();
  await editor.button('Fetch again, reusing nothing').click();
  await expect.poll(() => api.requests.length).toBe(2);
  await expectResult(editor, '1 row');
});

test('rows too large to be sent a hundred at a time are still shown', async ({ editor, expectedErrors }) => {
  expectedErrors.push(/413/);
  await editor.open({
    nodes: [{ id: 'large', type: 'sql', query: "SELECT range AS n, repeat('x', 400000) AS blob FROM range(100)" }],
  });
  await editor.preview('large');
  await expect(cellsOf(editor, 1).first()).toHaveText('0');
  await editor.results.getByRole('grid').press('Control+End');
  await expect(cellsOf(editor, 100).first()).toHaveText('99');
});

test('a column dragged into a field becomes a reference', async ({ editor, page }) => {
  await editor.open({
    nodes: [{ id: 'keys', type: 'table', rows: [{ 'Order No': 7 }] }, collector('detail', '')],
    pipes: [{ from: 'keys', to: 'detail' }],
  });
  await editor.preview('keys');
  await editor.select('detail', 'Request');
  await page.getByLabel('Node shown').selectOption('keys');
  await columnHead(editor, 'Order No').getByText('Order No').dragTo(editor.field('URL'));
  await expect(editor.field('URL')).toHaveValue('${in.Order No}');
});
