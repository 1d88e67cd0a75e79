import { jsonAnswer } from '@penstock/testkit';
import { collector, expectResult, numbered } from './support/results.ts';
import { expect, test } from './support/test.ts';

test('a message names settings by their labels, which lead to the fields', async ({ editor, mock }) => {
  const api = await mock(() => ({ headers: { 'content-type': 'text/csv' }, body: 'a,b\n1,2\n3,4,set skipLines\n' }));
  await editor.open({ nodes: [collector('source', api.url)] });
  await editor.preview('source');
  await expect(editor.results).toContainText('"3,4,set skipLines"');
  await expect(editor.results).toContainText('check Separator and Skip lines.');
  await editor.results.getByRole('button', { name: 'Skip lines' }).click();
  await expect(editor.field('Skip lines')).toBeFocused();
  await editor.expectAccessible();
  await editor.tab('Problems');
  await expect(editor.results).toContainText('check Separator and Skip lines.');
  await editor.tab('Reliability');
  await expect(editor.inspector).toContainText('the run ends as Incomplete.');
});

test("a server's own words are left as they are", async ({ editor, mock }) => {
  const said = 'set rootPath or pass --resume, else exit code 3';
  const api = await mock(() => ({ status: 400, body: said }));
  await editor.open({ nodes: [collector('source', api.url)] });
  await editor.preview('source');
  await expect(editor.results).toContainText(said);
  await expect(editor.results.locator('.term')).toHaveCount(0);
});

test('a fix is one click, on the canvas or in the results, and can be undone', async ({ editor, mock }) => {
  const api = await mock(() => jsonAnswer(numbered(2)));
  await editor.open({ nodes: [collector('search', api.url, { method: 'POST' })] });
  for (const place of [editor.results, editor.node('search').locator('.node-fix')]) {
    await editor.preview('search');
    await place.getByRole('button', { name: /read/i }).and(editor.page.locator('.button')).click();
    await expectResult(editor, '2 rows');
    expect((await editor.saved()).nodes[0].readOnly).toBe(true);
    await editor.button('Undo').click();
    await expect.poll(async () => (await editor.saved()).nodes[0].readOnly).toBeUndefined();
  }
});

test('the node and the results show what proves that every row came', async ({ editor, mock }) => {
  const api = await mock(() => jsonAnswer(numbered(3), { 'x-total-count': '3' }));
  await editor.open({ nodes: [collector('source', api.url)] });
  await editor.preview('source');
  await expect(editor.node('source').locator('.node-note')).toContainText('3 of 3 stated');
  await expect(editor.results.locator('.proof')).toContainText('3 of 3 stated');
});
