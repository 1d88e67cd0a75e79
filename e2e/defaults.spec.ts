import { jsonAnswer } from '@penstock/testkit';
import { collector, expectResult, numbered } from './support/results.ts';
import { inDialog, runList } from './support/runs.ts';
import { expect, test } from './support/test.ts';

const type = 'http-collector';
const stated = ({ nodes }) => nodes.map(({ id, type, url, position, ...own }) => own);

test('a setting is made the default, overridden, reset and edited for all', async ({ editor, page }) => {
  await editor.open({
    nodes: [collector('a', 'http://127.0.0.1/a', { rootPath: 'data' }), collector('b', 'http://127.0.0.1/b')],
  });
  const choose = async (tag: string, item: string) => {
    await editor.button(tag).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  await editor.select('a', 'Response');
  await choose('Share: Root path', 'Make it the default');
  await expect(page.getByLabel('Notifications')).toContainText('That changes 1 other node.');
  await editor.select('b');
  await expect(editor.field('Root path')).toHaveValue('data');
  await editor.field('Root path').fill('');
  expect(stated(await editor.saved())).toEqual([{}, { rootPath: null }]);
  await choose('own: Root path', 'Use the default');
  await choose('default: Root path', 'Edit the default');
  await expect(editor.field('Root path')).toBeFocused();
  await editor.field('Root path').fill('');
  await editor.field('Root path').fill('items');
  await editor.expectAccessible();
  const model = await editor.saved();
  expect([model.defaults, stated(model)]).toEqual([{ [type]: { rootPath: 'items' } }, [{}, {}]]);
});

test("a node adds to, overrides and drops the default's headers, and a slip in one shows on its card", async ({
  editor,
  mock,
}) => {
  const api = await mock(() => jsonAnswer(numbered(1)));
  const headers = ['X-Kept', 'X-Changed', 'X-Dropped'].map((name) => ({ name, value: 'shared' }));
  await editor.open({ defaults: { [type]: { headers } }, nodes: [collector('a', api.url)] });
  await editor.select('a', 'HTTP properties');
  await editor.button('Drop the default X-Dropped').click();
  await editor.button('Override the default X-Changed').click();
  await editor.field('Header 1 value').fill('own');
  await editor.field('Header 2 name').pressSequentially('X-Added');
  await editor.field('Header 2 value').fill('own');
  await editor.expectAccessible();
  await editor.preview('a');
  await expectResult(editor, '1 row');
  const sent = Object.entries(api.requests[0].headers).filter(([name]) => name.startsWith('x-'));
  expect(Object.fromEntries(sent)).toEqual({ 'x-kept': 'shared', 'x-changed': 'own', 'x-added': 'own' });

  await editor.command('Edit the defaults');
  await editor.field('Header 1 value').fill('$params.gone');
  await expect(editor.node('a').locator('.node-note')).toContainText(/Headers: .*gone/);
});

test('several nodes are edited together, and what differs between them is left alone', async ({ editor }) => {
  const paging = { type: 'link' };
  const nodes = [
    collector('a', 'http://127.0.0.1/a', { rootPath: 'a', paging }),
    collector('b', 'http://127.0.0.1/b', { rootPath: 'b' }),
  ];
  await editor.open({ nodes: [...nodes, { id: 'rows', type: 'table', rows: [] }] });
  await editor.select('a');
  await editor.command('Select all nodes');
  await editor.tab('Response');
  await expect(editor.inspector.locator('[data-field=rootPath]')).toContainText('differs');
  await editor.field('Format').selectOption('json');
  await editor.tab('Paging');
  await editor.expectAccessible();
  await editor.field('Paging').selectOption({ index: 1 });
  expect(stated(await editor.saved())).toEqual([
    { rootPath: 'a', format: 'json', paging },
    { rootPath: 'b', format: 'json', paging },
    { rows: [] },
  ]);
  await editor.command('Move what the nodes share');
  expect((await editor.saved()).defaults).toEqual({ [type]: { format: 'json', paging } });
});

test('changing how a reply is read redraws the rows with no request, and changing the request does not', async ({
  editor,
  mock,
}) => {
  const api = await mock(() => jsonAnswer({ few: numbered(2), many: numbered(5) }));
  await editor.open({ nodes: [collector('a', api.url, { rootPath: 'few' })] });
  await editor.preview('a');
  await expectResult(editor, '2 rows');
  await editor.tab('Response');
  await editor.field('Root path').fill('man');
  await expect(editor.results).toContainText('Nothing was found');
  await editor.field('Root path').fill('many');
  await expectResult(editor, '5 rows');
  await expect(editor.field('Root path')).toBeFocused();
  await editor.tab('Request');
  await editor.field('URL').fill(`${api.url}/other`);
  await editor.saved();
  await expectResult(editor, '5 rows', 'Stale');
  expect(api.requests).toHaveLength(1);
});

test('previews, marks and the schedule belong to an environment', async ({ editor, mock, page }) => {
  const api = await mock(({ query }) => jsonAnswer(numbered(Number(query.size))));
  const source = collector('a', `${api.url}?size=$params.size`, { incremental: { field: 'id' } });
  await editor.open({ params: { size: 1 }, environments: { prod: { params: { size: 7 } } }, nodes: [source] });
  await editor.preview('a');
  await expectResult(editor, '1 row');
  await editor.command('Use the environment prod');
  await expect(editor.results).toContainText('Nothing previewed yet');
  await editor.tab('Runs');
  await editor.button('Run').click();
  await expect(page.getByRole('dialog').getByLabel('size')).toHaveValue('7');
  await inDialog(editor, 'Run').click();
  await expect(runList(editor)).toHaveText([/Done/]);
  await editor.button('Incremental marks').click();
  await expect(editor.results.getByRole('list', { name: 'Marks' })).toContainText('is at 7');

  await editor.command('Model settings');
  await editor.tab('Schedule');
  await editor.button('Monthly').click();
  expect((await editor.saved()).schedule.environment).toBe('prod');
  await editor.tab('Environments');
  await editor.field('Environment name').fill('live');
  await page.keyboard.press('Enter');
  await expect(editor.button('Environment: live')).toBeVisible();
  expect((await editor.saved()).environments.live.progress).toBe('prod');
  await expect(runList(editor)).toHaveText([/Done/]);
  await page.reload();
  await expect(editor.button('Environment: live')).toBeVisible();
  await editor.command('Use no environment');
  await expectResult(editor, '1 row');
  await editor.tab('Runs');
  await expect(editor.results).toContainText('No runs yet');
});

test('a failed node leaves the other branches to finish, and spoils no recording', async ({ editor, mock, page }) => {
  let isBroken = false;
  const api = await mock(({ path }) => (isBroken && path === '/b' ? { status: 404 } : jsonAnswer(numbered(2))));
  await editor.open({ onNodeError: 'continue', nodes: ['a', 'b'].map((id) => collector(id, `${api.url}/${id}`)) });
  await editor.command('Save as a test');
  await inDialog(editor, 'Record').click();
  await expect(editor.results).toContainText('Saved as a test');
  isBroken = true;
  await editor.button('Run').click();
  await expect(page.getByLabel('Notifications')).toContainText('"b" failed. The other branches finished.');
  await editor.button('Record again').click();
  await inDialog(editor, 'Record').click();
  await expect(editor.results).toContainText(/Nothing was recorded.*b failed: .*404/);

  await editor.select('a');
  await editor.field('URL').fill(`${api.url}/other`);
  await editor.command('Run test');
  await expect(editor.results.getByRole('list', { name: 'Nodes that differ' })).toHaveText('aFailed');
  await expect(editor.button('Accept the changes')).toBeHidden();
});
