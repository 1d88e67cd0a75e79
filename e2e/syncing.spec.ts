import { jsonAnswer } from '@penstock/testkit';
import { collector } from './support/results.ts';
import { inDialog, runInFull, runList, runTo } from './support/runs.ts';
import { expect, test } from './support/test.ts';

const contact = (name: string, city = 'Lyon') => ({ email: `${name}@shop.example`, city });
const syncing = (source: string, url: string, settings = {}) => ({
  nodes: [
    collector('contacts', source),
    {
      ...{ id: 'crm', type: 'http-exporter', url, key: ['email'], ...settings },
      sync: { update: { url: `${url}/$remote.id` }, remove: { url: `${url}/$remote.id` } },
    },
  ],
  pipes: [{ from: 'contacts', to: 'crm' }],
});
const callsOf = ({ requests }) => requests.splice(0).map(({ method, target }) => `${method} ${target}`);

test('a sync shows its plan before and after, and Run in full asks before it updates every key', async ({
  editor,
  mock,
  page,
}) => {
  let rows = ['a', 'b', 'c'].map((name) => contact(name));
  const source = await mock(() => jsonAnswer(rows));
  const crm = await mock(({ text }) => jsonAnswer({ id: text && JSON.parse(text).email[0] }));
  await editor.open(syncing(source.url, crm.url));
  await runTo(editor, /Done/);
  await expect(editor.results).toContainText('3 new');
  expect(callsOf(crm)).toEqual(['POST /', 'POST /', 'POST /']);

  rows = [contact('a', 'Berlin'), contact('b'), contact('d')];
  const plan = '1 new, 1 changed, 1 to remove, 1 unchanged';
  await editor.button('Dry run').click();
  await expect(editor.results).toContainText(plan);
  await editor.results.getByText('1 changed row').click();
  await expect(
    editor.results.getByRole('row', { name: /^email "a@shop.example" city "Lyon" "Berlin"$/ }),
  ).toBeVisible();
  await editor.expectAccessible();
  await editor.preview('crm');
  await expect(editor.results.getByTestId('result-summary')).toContainText('Preview');
  await expect(editor.node('crm')).toContainText(plan);
  await editor.tab('Rows');
  await expect(editor.results).toContainText(plan);
  await editor.expectAccessible();
  expect(callsOf(crm)).toEqual([]);

  await runTo(editor, /Done/, /Dry run/, /Done/);
  expect(callsOf(crm)).toEqual(['PATCH /a', 'POST /', 'DELETE /c']);
  await runInFull(editor);
  await expect(page.getByRole('dialog')).toContainText('crm updates every key that it knows');
  await editor.expectAccessible();
  await inDialog(editor, 'Run in full').click();
  await expect(runList(editor)).toHaveText([/Done/, /Done/, /Dry run/, /Done/]);
  expect(callsOf(crm)).toEqual(['PATCH /a', 'PATCH /b', 'PATCH /d']);
});

test("any run retries a sync's refused rows, and a creation in doubt waits for Resend or Dismiss", async ({
  editor,
  mock,
  page,
}) => {
  const rows = ['a', 'b'].map((name) => contact(name));
  const source = await mock(() => jsonAnswer(rows));
  const crm = await mock(({ number }) => ({
    ...jsonAnswer({ id: number }),
    status: { 1: 422, 2: 500, 5: 500 }[number] ?? 201,
  }));
  const created = () => crm.requests.map(({ text }) => JSON.parse(text).email[0]).join('');
  await editor.open(syncing(source.url, crm.url, { onError: 'continue' }));
  await runTo(editor, /Incomplete/);
  await editor.expectAccessible();
  await runTo(editor, /Incomplete/, /Incomplete/);
  expect(created()).toBe('aba');
  await expect(page.getByRole('table', { name: 'Rows in doubt of crm' })).toContainText('b@shop.example');
  await editor.button('Resend rows in doubt').click();
  await inDialog(editor, 'Resend').click();
  await expect(runList(editor)).toHaveText([/Done/, /Incomplete/]);

  rows.push(contact('c'));
  await runTo(editor, /Incomplete/, /Done/, /Incomplete/);
  await editor.results.getByRole('button', { name: 'Dismiss' }).click();
  await expect(page.getByRole('dialog')).toContainText('counts as made');
  await editor.expectAccessible();
  await inDialog(editor, 'Dismiss').click();
  await expect(editor.results).toContainText('dismissed');
  await runTo(editor, /Done/, /Incomplete/, /Done/, /Incomplete/);
  await expect(editor.results).toContainText('3 unchanged');
  expect(created()).toBe('ababc');
});

test('the sync example is listed, and fills the sample API', async ({ editor, server }) => {
  await editor.open();
  await editor.command('Keep an API in step');
  await expect(editor.node('crm')).toBeVisible();
  await runTo(editor, /Done/);
  await expect(editor.node('crm')).toContainText('5 new');
  expect(await (await server.fetch('/sample/contacts')).json()).toHaveLength(5);
});
