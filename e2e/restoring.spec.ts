import { collector } from './support/results.ts';
import { expect, test } from './support/test.ts';

async function restore(editor, entry, choice) {
  await entry.getByRole('button', { name: 'Restore' }).click();
  await editor.page.getByRole('menuitem', { name: choice }).click();
  await expect(editor.page.getByLabel('Notifications')).toContainText('Restored');
}

const entries = (page) => page.getByRole('list', { name: 'Changes' }).locator('> li');

test('a node keeps its Audit and its pipe through renames of it and of its source', async ({ editor, page }) => {
  await editor.open({
    nodes: [
      { id: 'rows', type: 'table', rows: [{ a: 1 }] },
      { id: 'send', type: 'http-exporter', url: 'https://api.test/old' },
    ],
    pipes: [{ from: 'rows', to: 'send' }],
  });
  await editor.select('send');
  await editor.field('URL').fill('https://api.test/new');
  await editor.saved();
  for (const [id, wanted] of Object.entries({ rows: 'people', send: 'crm' })) {
    await editor.select(id);
    await editor.field('Node name').fill(wanted);
    await page.keyboard.press('Enter');
  }
  await editor.tab('Audit');
  await expect(entries(page)).toHaveCount(3);
  await restore(editor, entries(page).filter({ hasText: '/new' }), 'This node as it was before this');
  expect(await editor.saved()).toMatchObject({
    nodes: [{ id: 'people' }, { id: 'crm', url: 'https://api.test/old' }],
    pipes: [{ from: 'people', to: 'crm' }],
  });
});

test('restoring a model leaves a stopped schedule off', async ({ editor, page }) => {
  await editor.open({ nodes: [collector('api', 'https://api.test')], schedule: { cron: '0 0 1 1 *' } });
  await editor.tab('Schedule');
  for (const state of ['true', 'false']) {
    await editor.inspector.getByRole('switch').first().click();
    await expect(editor.inspector.getByRole('switch').first()).toHaveAttribute('aria-checked', state);
    await editor.saved();
    await page.reload();
    await editor.tab('Schedule');
  }
  await editor.tab('Audit');
  await restore(editor, entries(page).first(), 'The model as it was before this');
  expect((await editor.saved()).schedule.enabled).toBe(false);
});

test('"Keep mine" leaves the other version in the Audit', async ({ editor, page, server, expectedErrors }) => {
  expectedErrors.push(/409/);
  const key = await editor.open({ nodes: [collector('api', 'https://api.test/one')] });
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByTestId('rf__node-api').click();
  await editor.select('api');
  // This tab's save is held up until the other tab has saved.
  await page.route(
    ({ pathname }) => pathname === `/api/models/${key}`,
    async (route) => {
      await other.getByLabel('URL', { exact: true }).fill('https://api.test/theirs');
      await expect.poll(async () => (await server.fetch(`/api/models/${key}`)).text()).toContain('/theirs');
      await route.continue();
    },
    { times: 1 },
  );
  await editor.field('URL').fill('https://api.test/mine');
  await editor.button('Keep mine').click();
  await editor.tab('Audit');
  await expect(entries(page).getByRole('insertion')).toContainText(['/mine', '/theirs']);
});

test("a toast's Undo takes back its own edit, and not the one after it", async ({ editor, page }) => {
  await editor.open({ nodes: [collector('api', 'https://api.test/old')] });
  await editor.select('api');
  await editor.field('URL').fill('https://api.test/new');
  await editor.tab('Audit');
  await restore(editor, entries(page).filter({ hasText: '/new' }), 'This node as it was before this');
  await page.getByLabel('Model name').fill('Named later');
  await page.getByLabel('Notifications').getByRole('button', { name: 'Undo' }).click();
  expect(await editor.saved()).toMatchObject({ name: 'Named later', nodes: [{ url: 'https://api.test/new' }] });
});
