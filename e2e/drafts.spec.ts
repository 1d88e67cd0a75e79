import { jsonAnswer } from '@penstock/testkit';
import { Editor } from './support/editor.ts';
import { collector } from './support/results.ts';
import { expect, test } from './support/test.ts';

const model = { nodes: [collector('api', 'https://api.test/one')] };
const choose = (within, name) => within.getByRole('radio', { name, exact: true }).click();

/** A window that a page opens starts with a copy of its sessionStorage, as a duplicated tab does. */
async function duplicateTab({ page, server }: Editor): Promise<Editor> {
  const [copy] = await Promise.all([
    page.context().waitForEvent('page'),
    page.evaluate(() => void window.open(location.href)),
  ]);
  const editor = new Editor(copy, server);
  await expect(editor.saveStatus).toHaveText('Saved');
  return editor;
}

test('an edit made offline in a duplicated tab outlasts that tab, and is offered in the other', async ({
  editor,
  page,
  server,
  sandbox,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_|connection to/);
  const key = await editor.open(model);
  const copy = await duplicateTab(editor);
  await server.stop('SIGKILL');
  await copy.select('api');
  await copy.field('URL').fill('https://api.test/copy');
  await expect(copy.page.getByRole('main')).toContainText('Your edits are kept in this browser');
  await page.keyboard.press('Control+s');
  await expect(editor.button('Open the edits')).toBeHidden();
  await copy.page.close();

  await expect(page.getByRole('main')).toContainText('This browser holds unsaved edits of “Test”');
  const restarted = await sandbox.serve(['--port', new URL(server.origin).port]);
  await editor.button('Open the edits').click();
  await expect(editor.node('api')).toContainText('/copy');
  await expect(editor.saveStatus).toHaveText('Saved');
  expect(await (await restarted.fetch(`/api/models/${key}`)).text()).toContain('https://api.test/copy');
  await expect(editor.button('Open the edits')).toBeHidden();
});

test('the edits of a model that was deleted elsewhere are offered after a reload', async ({
  editor,
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/404/);
  const key = await editor.open(model);
  await server.fetch(`/api/models/${key}`, { method: 'DELETE' });
  await expect(editor.button('Save it again')).toBeVisible();
  await editor.select('api');
  await editor.field('URL').fill('https://api.test/orphan');
  await page.reload();
  await editor.button('Open the edits').click();
  await expect(editor.node('api')).toBeVisible();
  expect((await editor.saved()).nodes[0].url).toBe('https://api.test/orphan');
});

test('JSON text with a slip is kept, blocks a run, and is applied beside later edits once mended', async ({
  editor,
  page,
  mock,
}) => {
  const api = await mock(() => jsonAnswer([]));
  await editor.open({ nodes: [collector('api', api.url)] });
  const json = page.getByLabel('Model as JSON');
  const text = (more) =>
    `{"penstock": 1, "nodes": [{"id": "api", "type": "http-collector", "url": "${api.url}"${more}}]}`;
  await choose(page, 'JSON');
  await json.fill(text(', "limit": 1, "limit": 2'));
  await expect(page.getByRole('alert')).toContainText('"limit" is given twice');
  await choose(page, 'Canvas');
  await expect(editor.saveStatus).toHaveText('Not saved');
  await editor.button('Run').click();
  await expect(page.getByLabel('Notifications')).toContainText('Mend it or discard it first');
  await editor.select('api', 'Response');
  await editor.field('Root path').fill('data');

  await page.reload();
  await editor.button('Show it').click();
  await expect(json).toContainText('"limit": 1, "limit": 2');
  await json.fill(text(', "limit": 2'));
  expect((await editor.saved()).nodes[0]).toMatchObject({ limit: 2, rootPath: 'data' });
  expect(api.requests).toEqual([]);

  await editor.upload(editor.button('Import'), { 'twice.json': text(', "url": "https://api.test"') });
  await expect(page.getByRole('dialog')).toContainText('"url" is given twice');
});

test("a slip in a body's JSON is kept too, until it is discarded", async ({ editor }) => {
  const body = { json: { a: 1 } };
  await editor.open({ nodes: [collector('api', 'https://api.test', { method: 'POST', body })] });
  await editor.select('api');
  await editor.button('Edit as JSON').click();
  await editor.field('Body as JSON').fill('{"a": 2,}');
  await editor.tab('Paging');
  await editor.button('Show it').click();
  await expect(editor.field('Body as JSON')).toHaveValue('{"a": 2,}');
  await editor.tab('Paging');
  await editor.button('Discard it').click();
  expect((await editor.saved()).nodes[0].body).toEqual(body);
});

test("Undo leaves another tab's edit alone", async ({ editor, page }) => {
  await editor.open(model);
  const other = await duplicateTab(editor);
  await editor.select('api');
  await editor.field('URL').fill('https://api.test/mine');
  await expect(other.node('api')).toContainText('/mine');
  await other.page.getByLabel('Model name').fill('Theirs');
  await other.saved();
  await page.bringToFront();
  await expect(page.getByLabel('Model name')).toHaveValue('Theirs');
  await editor.button('Undo').click();
  expect(await editor.saved()).toMatchObject({ name: 'Theirs', ...model });
  await expect(editor.button('Undo')).toBeDisabled();
});

test('a name that was typed without Enter outlasts a reload', async ({ editor, page }) => {
  await editor.open(model);
  await page.getByLabel('Model name').fill('Typed');
  await expect.poll(async () => (await editor.saved()).name).toBe('Typed');
  await editor.select('api');
  await editor.field('Node name').fill('orders');
  await page.reload();
  await expect(editor.node('orders')).toBeVisible();
});
