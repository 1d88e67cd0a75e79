import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { jsonAnswer } from '@penstock/testkit';
import { cellsOf, collector, expectResult, numbered } from './support/results.ts';
import { idsAt, inDialog, runList, sending } from './support/runs.ts';
import { expect, test } from './support/test.ts';

test('a run asks for parameters, keeps its rows, and moves a mark that can be reset', async ({
  editor,
  mock,
  page,
  server,
}) => {
  const api = await mock(({ query }) => jsonAnswer([{ id: Number(query.since ?? 0) + 5, region: query.region }]));
  const key = await editor.open({
    params: { region: 'eu' },
    nodes: [collector('sales', `${api.url}/?region=$params.region`, { incremental: { field: 'id', param: 'since' } })],
  });
  await editor.button('Run').click();
  await page.getByRole('dialog').getByLabel('region').fill('us');
  await editor.expectAccessible();
  await page.keyboard.press('Enter');
  await expect(cellsOf(editor, 1)).toHaveText(['5', 'us']);
  await expect(page.getByText('The run finished')).toBeVisible();

  await editor.tab('Runs');
  await server.fetch(`/api/models/${key}/runs`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{}',
  });
  await expect(runList(editor)).toHaveText([/Done/, /Done/]);
  await expect(editor.results).toContainText(/API.*region = eu/);
  await editor.expectAccessible();

  await runList(editor).last().click();
  await editor.button('1: show the rows of sales').click();
  await expect(cellsOf(editor, 1)).toHaveText(['5', 'us']);
  await editor.button('Back to the latest').click();
  await expect(cellsOf(editor, 1)).toHaveText(['5', 'eu']);

  await editor.tab('Runs');
  await editor.button('Incremental marks').click();
  const marks = editor.results.getByRole('list', { name: 'Marks' }).getByRole('listitem');
  await expect(marks).toHaveCount(2);
  await editor.expectAccessible();
  await marks.filter({ hasText: 'region=us' }).getByRole('button', { name: 'Reset' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();
  await expect(marks).toHaveText([/is at 5.*region=eu/]);

  await editor.button('More ways to run').click();
  await page.getByRole('menuitem', { name: 'Run in full' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Run' }).click();
  await expect(runList(editor)).toHaveText([/Done/, /Done/, /Done/]);
  expect(api.requests.at(-1).query).toEqual({ region: 'eu' });
});

test('a run shows its progress and can be cancelled', async ({ editor, mock }) => {
  const api = await mock(({ query }) =>
    query.page ? undefined : jsonAnswer(numbered(7), { link: '</?page=2>; rel="next"' }),
  );
  await editor.open({ nodes: [collector('slow', api.url)] });
  await editor.button('Run').click();
  await expect(editor.results).toContainText('slow is at work');
  await expect(editor.button('0/1 Run (Editor): 0 of 1 node done')).toBeVisible();
  await editor.expectAccessible();
  await editor.button('Cancel').click();
  await expect(editor.results.getByRole('status').first()).toHaveText('Cancelled');
});

test('Run asks after a run that stopped half way, and resuming it sends each row once', async ({
  editor,
  mock,
  page,
}) => {
  const receiver = await mock(({ number }) => ({ status: number === 2 ? 422 : 204 }));
  await editor.open(sending(receiver.url));
  await editor.button('Dry run').click();
  await expect(page.getByText('Nothing was sent or written.')).toBeVisible();
  expect(receiver.requests).toEqual([]);

  await editor.button('Run').click();
  await expect(page.getByText('The run failed at send.')).toBeVisible();
  await expect(editor.results).toContainText('422');
  await editor.button('Run').click();
  await expect(page.getByRole('dialog')).toContainText('already delivered rows');
  await editor.expectAccessible();
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('The run finished')).toBeVisible();
  expect(idsAt(receiver)).toEqual([1, 2, 2, 3]);
});

test('a row in doubt is sent again only after a warning, or by starting over', async ({ editor, mock, page }) => {
  const receiver = await mock(({ number }) => ({ status: number <= 2 ? 500 : 204 }));
  await editor.open(sending(receiver.url));
  await editor.tab('Runs');
  await editor.button('Run').click();
  await expect(runList(editor)).toHaveText([/Failed/]);
  await editor.button('Run').click();
  await expect(page.getByRole('dialog')).toContainText('1 row in doubt');
  await inDialog(editor, 'Start over').click();
  await expect(runList(editor)).toHaveText([/Failed/, /Failed/]);
  await expect(editor.results.getByLabel('Unresolved', { exact: true })).toHaveCount(1);

  await editor.button('Resend rows in doubt').click();
  await expect(page.getByRole('dialog')).toContainText('Resend 1 row in doubt?');
  await inDialog(editor, 'Cancel').click();
  expect(idsAt(receiver)).toEqual([1, 1]);
  await editor.button('Resend rows in doubt').click();
  await inDialog(editor, 'Resend').click();
  await expect(page.getByRole('region', { name: 'Notifications' })).toHaveText(/^The run finished[^T]*$/);
  await expect(runList(editor)).toHaveText([/Done/, /Failed/]);
  expect(idsAt(receiver)).toEqual([1, 1, 1, 2, 3]);
});

test('an incomplete run whose mark cannot tell what got through is settled before the next', async ({
  editor,
  mock,
  page,
}) => {
  const api = await mock(({ number }) =>
    number === 1
      ? jsonAnswer(numbered(2))
      : { status: number === 3 ? 404 : 200, body: '{}', headers: { 'content-type': 'application/json' } },
  );
  const receiver = await mock(() => ({ status: 204 }));
  await editor.open({
    nodes: [
      collector('list', api.url, { incremental: { field: 'id' } }),
      { id: 'picked', type: 'sql', query: 'SELECT id FROM list ORDER BY id' },
      collector('detail', `${api.url}/$in.id`, { carry: { id: 'id' }, onError: 'continue', concurrency: 1 }),
      { id: 'send', type: 'http-exporter', url: receiver.url },
    ],
    pipes: [
      { from: 'list', to: 'picked' },
      { from: 'picked', to: 'detail' },
      { from: 'detail', to: 'send' },
    ],
  });
  await editor.tab('Runs');
  await editor.button('Run').click();
  await expect(editor.results).toContainText('none starts until this one is settled');
  await editor.button('Run').click();
  await expect(page.getByRole('dialog')).toContainText('ended incomplete');
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click();
  await expect(runList(editor)).toHaveText([/Done/]);
  expect(idsAt(receiver)).toEqual([1, 2]);
});

test('a restarted server shows the interrupted run, which resumes at its page', async ({
  editor,
  mock,
  page,
  server,
  sandbox,
}) => {
  // The second page is left unanswered once, so the run is under way when its processes are killed.
  const api = await mock(({ number }) =>
    number === 2 ? undefined : jsonAnswer(numbered(2, number), number === 1 ? { link: '</?page=2>; rel="next"' } : {}),
  );
  await editor.open({ nodes: [collector('items', api.url)] });
  await editor.button('Run').click();
  await expect.poll(() => api.requests.length).toBe(2);
  const isJournal = (name) => /journal-\d+$/.test(name) && statSync(path.join(sandbox.workspace, name)).size > 0;
  await expect.poll(() => readdirSync(sandbox.workspace, { recursive: true }).some(isJournal)).toBe(true);
  await page.goto('about:blank');
  await server.stop('SIGKILL');

  await page.goto((await sandbox.serve(['--port', new URL(server.origin).port])).url);
  await editor.tab('Runs');
  await expect(runList(editor)).toHaveText([/Interrupted/]);
  await editor.button('Resume').click();
  await expect(editor.node('items')).toContainText('4 rows');
  expect(api.requests.map(({ target }) => target)).toEqual(['/', '/?page=2', '/?page=2']);
});

test('failed rows are resent or dismissed from the Runs tab', async ({ editor, mock, page }) => {
  const receiver = await mock(({ number }) => ({ status: [2, 5].includes(number) ? 422 : 204 }));
  await editor.open(sending(receiver.url, { onError: 'continue' }));
  await editor.tab('Runs');
  await editor.button('Run').click();
  await expect(page.getByRole('tab', { name: 'Runs unresolved' })).toBeVisible();
  await editor.expectAccessible();
  await editor.button('Resend failed rows').click();
  await expect(runList(editor)).toHaveText([/Done/]);
  expect(idsAt(receiver)).toEqual([1, 2, 3, 2]);

  await editor.button('Run').click();
  await editor.results.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Dismiss' }).click();
  await expect(editor.results).toContainText('dismissed');
  await expect(page.getByRole('tab', { name: 'Runs' })).toHaveAccessibleName('Runs');
  await editor.button('3: show the rows of send').click();
  await expectResult(editor, '3 rows', '1 failed');
});

test('a model that cannot run says why, and leads to the setting', async ({ editor, page }) => {
  await editor.open({ nodes: [collector('blank', '')] });
  await editor.button('Run').click();
  await editor.expectAccessible();
  await page.getByRole('dialog').getByRole('button', { name: 'blank › URL' }).click();
  await expect(editor.field('URL')).toBeFocused();
});
