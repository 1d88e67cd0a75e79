import { jsonAnswer } from '@penstock/testkit';
import { cellsOf, collector, columnHead, downloadAs, expectResult, numbered } from './support/results.ts';
import { expect, test } from './support/test.ts';

test('a CSV download says how many cells it marked, and offers them unmarked', async ({ editor, page }) => {
  await editor.open({ nodes: [{ id: 'people', type: 'table', rows: [{ a: '@alice' }, { a: '=1+1' }, { a: 'bob' }] }] });
  await editor.preview('people');
  await expectResult(editor, '3 rows');
  expect((await downloadAs(editor, 'All rows as CSV')).text).toBe("a\n'@alice\n'=1+1\nbob\n");
  await expect(page.getByLabel('Notifications')).toContainText("2 cells got a ' in front");
  expect((await editor.download(editor.button('Download unmarked'))).text).toBe('a\n@alice\n=1+1\nbob\n');
});

test('search, filters and sorting go by what the grid shows', async ({ editor, page, mock }) => {
  const body = String.raw`[{"city":"Zug","n":5,"o":{"v":"a\/\u00fc"}},{"city":"İstanbul","n":250000},{"city":"essen","n":7}]`;
  const api = await mock(() => ({ headers: { 'content-type': 'application/json' }, body }));
  await editor.open({ nodes: [collector('cities', api.url)] });
  await editor.preview('cities');
  const cities = editor.results.locator('[role=gridcell][aria-colindex="2"]');
  await editor.button('Sort by city').click();
  await expect(cities).toHaveText(['essen', 'İstanbul', 'Zug']);
  const search = page.getByLabel('Search the rows');
  await search.fill('İstanbul');
  await expect(cities).toHaveText(['İstanbul']);
  await search.fill('a/ü');
  await expect(cities).toHaveText(['Zug']);
  await search.clear();
  await expect(cities).toHaveCount(3);
  await columnHead(editor, 'n').locator('.head-title').click();
  await page.getByLabel('Value', { exact: true }).fill('250,000');
  await page.keyboard.press('Enter');
  await expect(cities).toHaveText(['İstanbul']);
});

test('the grid keeps its sort, search and place while a request is looked at', async ({ editor, page, mock }) => {
  const wide = Object.fromEntries(numbered(20).map(({ id }) => [`column${id}`, 'x']));
  const api = await mock(() => jsonAnswer(numbered(190).map((row) => ({ ...row, ...wide }))));
  await editor.open({ nodes: [collector('source', api.url)] });
  await editor.preview('source');
  await editor.button('Sort by id').click();
  await editor.button('Sort by id').click();
  await page.getByLabel('Search the rows').fill('x');
  await expect(editor.results).toContainText('190 of 190 rows match');
  const grid = editor.results.getByRole('grid');
  await grid.evaluate((element) => element.scrollTo(600, 2600));
  const row = grid.locator('[aria-rowindex="104"]');
  await row.hover();
  await row.getByTitle('Show its request').click();
  await expect(grid).toBeHidden();
  await editor.tab('Rows');
  await expect(row.getByRole('rowheader')).toHaveText('88');
  await expect(page.getByLabel('Search the rows')).toHaveValue('x');
  expect(await grid.evaluate(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop])).toEqual([600, 2600]);
});

test('the grid asks for no profile of a column that is gone', async ({ editor, page, mock }) => {
  let column = 'before';
  const api = await mock(() => jsonAnswer([{ [column]: column }]));
  await editor.open({ nodes: [collector('source', api.url)] });
  const profiled: (string | null)[] = [];
  page.on('request', (request) => {
    if (request.url().includes('/profile')) profiled.push(new URL(request.url()).searchParams.get('column'));
  });
  await editor.preview('source');
  await expect(cellsOf(editor, 1)).toHaveText(['before']);
  column = 'after';
  await editor.preview('source');
  await expect.poll(() => profiled).toEqual(['before', 'after']);
});
