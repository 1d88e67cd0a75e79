import { jsonAnswer } from '@penstock/testkit';
import { collector, numbered } from './support/results.ts';
import { idsAt, inDialog, runInFull, runList, runTo, sending } from './support/runs.ts';
import { expect, test } from './support/test.ts';

const chain = (...nodes) => ({ nodes, pipes: nodes.slice(1).map(({ id }, at) => ({ from: nodes[at].id, to: id })) });
const exporter = (url: string, settings = {}) => ({ id: 'send', type: 'http-exporter', url, ...settings });

test('Run asks before it repeats the rows of an incomplete run, and not after a clean one', async ({
  editor,
  mock,
  page,
}) => {
  const receiver = await mock(({ number }) => ({ status: [2, 5].includes(number) ? 422 : 204 }));
  await editor.open(sending(receiver.url, { onError: 'continue' }));
  await runTo(editor, /Incomplete/);
  await page.keyboard.press('Control+Shift+Enter');
  await expect(page.getByRole('dialog')).toContainText('send has already delivered rows');
  await editor.expectAccessible();
  await page.keyboard.press('Escape');
  expect(idsAt(receiver)).toEqual([1, 2, 3]);

  await editor.button('Run').click();
  await inDialog(editor, 'Start over').click();
  await expect(runList(editor)).toHaveText([/Incomplete/, /Incomplete/]);
  await editor.button('Run').click();
  await inDialog(editor, 'Resend failed rows').click();
  await expect(runList(editor)).toHaveText([/Done/, /Incomplete/]);
  expect(idsAt(receiver)).toEqual([1, 2, 3, 1, 2, 3, 2]);
  await runTo(editor, /Done/, /Done/, /Incomplete/);
});

test('Run does not ask where a row may arrive twice without harm', async ({ editor, mock }) => {
  const receiver = await mock(({ number }) => ({ status: number === 2 ? 422 : 204 }));
  await editor.open(sending(receiver.url, { method: 'PUT', onError: 'continue' }));
  await runTo(editor, /Incomplete/);
  await runTo(editor, /Done/, /Incomplete/);
});

test('a failed incremental run blocks nothing, and Run in full asks before it sends all again', async ({
  editor,
  mock,
  page,
}) => {
  const api = await mock(() => jsonAnswer(numbered(3)));
  const receiver = await mock(({ number }) => ({ status: number === 2 ? 422 : 204 }));
  await editor.open(chain(collector('items', api.url, { incremental: { field: 'id' } }), exporter(receiver.url)));
  await runTo(editor, /Failed/);
  await runTo(editor, /Done/, /Failed/);
  expect(idsAt(receiver)).toEqual([1, 2, 2, 3]);
  await runTo(editor, /Done/, /Done/, /Failed/);
  await expect(editor.results).toContainText('Nothing is new since the mark, 3.');

  await runInFull(editor);
  await expect(page.getByRole('dialog')).toContainText('send gets every row from the start');
  await editor.expectAccessible();
  await inDialog(editor, 'Run in full').click();
  await expect(runList(editor)).toHaveText([/Done/, /Done/, /Done/, /Failed/]);
  expect(idsAt(receiver).slice(4)).toEqual([1, 2, 3]);
});

test('Run asks before it starts a remote job again, and so does a resume that is stuck', async ({
  editor,
  mock,
  page,
}) => {
  const jobs = await mock(({ number }) => jsonAnswer({ id: number }));
  const results = await mock(({ target }) => (target === '/2' ? { status: 410 } : jsonAnswer(numbered(2))));
  await editor.open(
    chain(collector('start', jobs.url, { method: 'POST' }), collector('result', `${results.url}/$in.id`)),
  );
  const dialog = page.getByRole('dialog');
  await runTo(editor, /Done/);
  await editor.button('Run').click();
  await expect(dialog).toContainText(/Start the job again\?.*start has already made its request/);
  await expect(dialog).not.toContainText('readOnly');
  await editor.expectAccessible();
  await inDialog(editor, 'Run again').click();
  await expect(runList(editor)).toHaveText([/Failed/, /Done/]);

  await editor.button('Run').click();
  await inDialog(editor, 'Resume').click();
  await expect(editor.results).toContainText('This run is stuck');
  await editor.button('Resume').click();
  await expect(dialog).toContainText('repeats the request of start');
  await editor.expectAccessible();
  expect(jobs.requests).toHaveLength(2);
  await inDialog(editor, 'Resume').click();
  await expect(runList(editor)).toHaveText([/Done/, /Done/]);
  expect(results.requests.map(({ target }) => target)).toEqual(['/1', '/2', '/2', '/3']);
});

test('a login and a POST that only reads are no jobs', async ({ editor, mock }) => {
  const api = await mock(({ target }) => jsonAnswer(target === '/login' ? { token: 'abc123def456' } : numbered(2)));
  const headers = [{ name: 'Authorization', value: 'Bearer $in.token' }];
  await editor.open(
    chain(
      collector('login', `${api.url}/login`, { method: 'POST' }),
      collector('search', api.url, { method: 'POST', readOnly: true, headers }),
    ),
  );
  await runTo(editor, /Done/);
  await runTo(editor, /Done/, /Done/);
});

test('refused rows are resent without those in doubt, which the report shows', async ({ editor, mock, page }) => {
  const receiver = await mock(({ number }) => ({ status: { 1: 422, 3: 500 }[number] ?? 204 }));
  const rows = ['tea', 'coffee', 'cocoa'].map((name, at) => ({ id: at + 1, name }));
  await editor.open(sending(receiver.url, { onError: 'continue' }, rows));
  await runTo(editor, /Incomplete/);
  await editor.expectAccessible();
  await editor.button('Resend failed rows').click();
  await expect(editor.results).toContainText('resumed once');
  await expect(editor.button('Resend rows in doubt')).toBeVisible();
  await expect(editor.button('Resend failed rows')).toBeHidden();
  expect(idsAt(receiver)).toEqual([1, 2, 3, 1]);
  await expect(page.getByRole('table', { name: 'Rows in doubt of send' }).getByRole('cell')).toHaveText([
    '3',
    '3',
    'cocoa',
  ]);
  await expect(editor.results).not.toContainText('--resend');

  await editor.button('Resend rows in doubt').click();
  await editor.expectAccessible();
  await inDialog(editor, 'Resend').click();
  await expect(runList(editor)).toHaveText([/Done/]);
  expect(idsAt(receiver)).toEqual([1, 2, 3, 1, 3]);
});

test('a row that has changed since it was delivered waits to be resent', async ({ editor, mock, page, sandbox }) => {
  const receiver = await mock(({ number }) => ({ status: number === 2 ? 422 : 204 }));
  const write = (name: string) =>
    sandbox.write('workspace/files/rows.json', [
      { id: 1, name },
      { id: 2, name: 'cocoa' },
    ]);
  write('tea');
  await editor.open(
    chain({ id: 'rows', type: 'file-collector', path: 'rows.json' }, exporter(receiver.url, { key: ['id'] })),
  );
  await runTo(editor, /Failed/);
  write('green tea');
  await editor.button('Resume').click();
  await editor.button('Resend changed rows').click();
  await expect(page.getByRole('dialog')).toContainText('Resend 1 changed row?');
  await editor.expectAccessible();
  expect(idsAt(receiver)).toEqual([1, 2, 2]);
  await inDialog(editor, 'Resend').click();
  await expect(runList(editor)).toHaveText([/Done/]);
  expect(JSON.parse(receiver.requests[3].text)).toEqual({ id: 1, name: 'green tea' });
});

test('values typed for a dry run stay for the run, and Resume names those that it goes on with', async ({
  editor,
  mock,
  page,
}) => {
  const receiver = await mock(({ number }) => ({ status: number === 2 ? 422 : 204 }));
  await editor.open({ params: { region: 'eu' }, ...sending(`${receiver.url}/$params.region`) });
  const dialog = page.getByRole('dialog');
  await editor.tab('Runs');
  await editor.button('Dry run').click();
  await dialog.getByLabel('region').fill('us');
  await inDialog(editor, 'Dry run').click();
  await expect(runList(editor)).toHaveText([/Done/]);
  await editor.button('Run').click();
  await expect(dialog.getByLabel('region')).toHaveValue('us');
  await inDialog(editor, 'Run').click();
  await expect(runList(editor)).toHaveText([/Failed/, /Done/]);

  await editor.button('Run').click();
  await expect(dialog.getByRole('definition')).toHaveText('us');
  await editor.expectAccessible();
  await inDialog(editor, 'Show the run').click();
  await editor.button('Resume').click();
  await expect(dialog.getByRole('definition')).toHaveText('us');
  await inDialog(editor, 'Resume').click();
  await expect(runList(editor)).toHaveText([/Done/, /Done/]);
  expect(receiver.requests.map(({ target }) => target)).toEqual(['/us', '/us', '/us', '/us']);
  await editor.button('Run').click();
  await expect(dialog.getByLabel('region')).toHaveValue('eu');
});

test("a resume that is refused says why, in the editor's words", async ({ editor, mock, page, expectedErrors }) => {
  expectedErrors.push(/409/);
  const api = await mock(({ number }) => (number === 2 ? { status: 422 } : jsonAnswer({ ok: true })));
  await editor.open(
    chain(
      { id: 'rows', type: 'table', rows: numbered(2) },
      collector('book', `${api.url}/$in.id`, { method: 'POST', concurrency: 1 }),
    ),
  );
  await runTo(editor, /Failed/);
  await editor.select('book');
  await editor.field('URL').fill(`${api.url}/other/$in.id`);
  await editor.button('Resume').click();
  await expect(page.getByRole('dialog')).toContainText(/cannot be resumed.*make them all again with Start over/);
  await editor.expectAccessible();
  await inDialog(editor, 'Start over').click();
  await expect(runList(editor)).toHaveText([/Done/, /Failed/]);
  expect(api.requests.map(({ target }) => target)).toEqual(['/1', '/2', '/other/1', '/other/2']);
});
