import { jsonAnswer } from '@penstock/testkit';
import { cellsOf, collector, expectResult } from './support/results.ts';
import { expect, test } from './support/test.ts';

test('the form sets a layout, and picks a table of a web page', async ({ editor, mock }) => {
  const page = '<html><table><tr><th>menu<tr><td>Home</table><table id="rates"><tr><th>rate<tr><td>19,47</table>';
  const api = await mock(({ path }) =>
    path === '/page' ? { headers: { 'content-type': 'text/html' }, body: page } : jsonAnswer({ day: ['Mon', 'Tue'] }),
  );
  await editor.open({ nodes: [collector('lists', api.url), collector('page', `${api.url}/page`)] });

  await editor.select('lists', 'Response');
  await editor.field('Layout').selectOption('columns');
  await editor.preview('lists');
  await expectResult(editor, '2 rows');

  await editor.select('page', 'Response');
  await editor.field('Format').selectOption('html');
  await editor.inspector.getByRole('button', { name: 'More settings' }).click();
  await editor.field('Table selector').fill('#rates');
  await editor.preview('page');
  await expect(cellsOf(editor, 1).last()).toHaveText('19.47');
});

test("a reply is shown in its node's encoding", async ({ editor, mock }) => {
  const body = Buffer.from('price\n\x80 caf\xe9\n', 'latin1');
  const api = await mock(() => ({ headers: { 'content-type': 'text/csv; charset=utf-8' }, body }));
  await editor.open({ nodes: [collector('prices', api.url, { encoding: 'windows-1252' })] });
  await editor.preview('prices');
  await expect(cellsOf(editor, 1).last()).toHaveText('€ café');
  await editor.tab('Requests');
  await editor.results.getByRole('radio', { name: 'Raw' }).click();
  await expect(editor.results.getByLabel('Raw reply')).toContainText('€ café');
});
