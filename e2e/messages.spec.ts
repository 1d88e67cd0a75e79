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
  await expect(editor.inspector).toContainText('the run ends as incomplete.');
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

test('a failed node shows the cause first, and in the words of the editor', async ({ editor, mock }) => {
  const api = await mock(({ path }) =>
    path === '/denied'
      ? { status: 403 }
      : { headers: { 'content-type': 'text/csv' }, body: 'a,b\n1,"5 inch\n2,x" y\n' },
  );
  const lost = collector('lost', '/orders', { connection: 'gone' });
  await editor.open({ nodes: [collector('denied', `${api.url}/denied`), collector('quoted', api.url), lost] });
  await editor.preview('denied');
  await expect(editor.node('denied').locator('.node-note')).toHaveText(/^The server answered 403/);
  await editor.preview('quoted');
  await expect(editor.results).toContainText(/unless Quot\w+ says otherwise/);
  await editor.preview('lost');
  const advice = 'There is no connection "gone". Add it under Connections, or choose another.';
  await expect(editor.results).toContainText(advice);
  await expect(editor.inspector.locator('.field-problem')).toHaveText([advice]);
});

test.describe('a total beyond the rows has a fix that fetches the rest', () => {
  for (const [query, param] of [
    ['', 'page'],
    ['?limit=10', 'offset'],
    ['?_limit=10', '_page'],
    ['?skip=0', 'skip'],
  ]) {
    test(`by ${param}`, async ({ editor, mock }) => {
      const api = await mock(({ query: asked }) => {
        const sent = Number(asked[param] ?? 0);
        const from = param.endsWith('page') ? Math.max(sent - 1, 0) * 10 : sent;
        return jsonAnswer(numbered(25).slice(from, from + 10), { 'x-total-count': '25' });
      });
      await editor.open({ nodes: [collector('source', `${api.url}/items${query}`)] });
      await editor.preview('source');
      await editor.results.getByRole('button', { name: `Page by "${param}"` }).click();
      await expect(editor.results.locator('.proof')).toContainText('25 of 25 stated');
    });
  }
});
