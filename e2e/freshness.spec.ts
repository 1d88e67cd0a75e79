import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { jsonAnswer } from '@penstock/testkit';
import type { Editor } from './support/editor.ts';
import { cellsOf, collector, downloadAs, expectResult, numbered } from './support/results.ts';
import { expect, test } from './support/test.ts';

const withQuery = (source: object) => ({
  nodes: [source, { id: 'query', type: 'sql', query: 'SELECT * FROM source' }],
  pipes: [{ from: 'source', to: 'query' }],
});

async function chooseDownload(editor: Editor): Promise<void> {
  await editor.button('Download').click();
  await editor.page.getByRole('menuitem', { name: 'All rows as JSON', exact: true }).click();
}

test('a download is as fresh as the rows shown, which say when they were fetched', async ({ editor, mock }) => {
  let state = 'old';
  const api = await mock(() => jsonAnswer(numbered(300).map((row) => ({ ...row, state }))));
  await editor.open(withQuery(collector('source', api.url)));
  await editor.preview('query');
  await expectResult(editor, '200 rows', 'First rows only');
  expect((await downloadAs(editor, 'All rows as JSON')).text).toContain('old');
  const fetchedAt = () => editor.results.locator('.fetched-at time').getAttribute('datetime');
  const before = await fetchedAt();

  state = 'new';
  await editor.button('Fetch again, reusing nothing').click();
  await expect(cellsOf(editor, 1)).toHaveText(['1', 'new']);
  expect((await downloadAs(editor, 'All rows as JSON')).text).not.toContain('old');
  await expectResult(editor, '300 rows');
  await expect(cellsOf(editor, 1)).toHaveText(['1', 'new']);
  expect(Date.parse((await fetchedAt()) ?? '')).toBeGreaterThan(Date.parse(before ?? ''));
});

test('rows turn stale when their source is fetched again, and Download then asks', async ({ editor, mock }) => {
  let state = 'old';
  const api = await mock(() => jsonAnswer([{ state }]));
  await editor.open(withQuery(collector('source', api.url)));
  await editor.preview('query');
  await expectResult(editor, '1 row');
  state = 'new';
  await editor.preview('source');
  await expect(editor.node('query')).toContainText('stale');
  await editor.select('query');
  await chooseDownload(editor);
  await expect(editor.page.getByRole('dialog')).toContainText('"source" has been fetched again since.');
  expect((await editor.download(editor.button('Download the old rows'))).text).toContain('old');
  await chooseDownload(editor);
  expect((await editor.download(editor.button('Update and download'))).text).toContain('new');
  await expectResult(editor, '1 row');
});

test('a replaced file turns all below it stale, whether uploaded or changed on disk', async ({
  editor,
  sandbox,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  await editor.open(withQuery({ id: 'source', type: 'file-collector' }));
  await editor.select('source');
  await editor.upload(editor.inspector.getByRole('button', { name: /^Upload/ }), { 'a.csv': 'n\n1\n' });
  await expect(editor.field('Path')).toHaveValue('a.csv');
  await editor.preview('query');
  await expectResult(editor, '1 row');
  await editor.select('source');
  await editor.upload(editor.inspector.getByRole('button', { name: /^Upload/ }), { 'a.csv': 'n\n1\n2\n' });
  await editor.button('Replace').click();
  await expect(editor.node('source')).toContainText('stale');
  await editor.select('query');
  await expect(editor.results).toContainText('The file "a.csv" has changed since.');
  await editor.button('Update').click();
  await expectResult(editor, '2 rows');

  writeFileSync(path.join(sandbox.workspace, 'files', 'a.csv'), 'n\n1\n2\n3\n');
  await chooseDownload(editor);
  expect(JSON.parse((await editor.download(editor.button('Update and download'))).text)).toHaveLength(3);
});

test('a changed connection turns rows stale, and they are not reused', async ({ editor, server, mock }) => {
  const api = await mock(({ path }) => jsonAnswer([{ path }]));
  const connect = (base: string) =>
    server.fetch('/api/connections/shop', {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ settings: { url: `${api.url}/${base}` } }),
    });
  await connect('test');
  await editor.open(withQuery(collector('source', 'orders', { connection: 'shop' })));
  await editor.preview('query');
  await expect(cellsOf(editor, 1)).toHaveText(['/test/orders']);
  await connect('live');
  await expectResult(editor, '1 row', 'Stale');
  await editor.button('Update').click();
  await expect(cellsOf(editor, 1)).toHaveText(['/live/orders']);
  await expectResult(editor, '1 row');
});

test('a new file that matches a glob turns its rows stale, and another file does not', async ({ editor, sandbox }) => {
  const write = (name: string) => writeFileSync(path.join(sandbox.workspace, 'files', name), 'n\n1\n');
  await editor.open(withQuery({ id: 'source', type: 'file-collector', path: './a*.csv' }));
  write('a1.csv');
  await editor.preview('query');
  await expectResult(editor, '1 row');
  write('b.csv');
  expect(JSON.parse((await downloadAs(editor, 'All rows as JSON')).text)).toHaveLength(1);
  write('a2.csv');
  await chooseDownload(editor);
  expect(JSON.parse((await editor.download(editor.button('Update and download'))).text)).toHaveLength(2);
});
