import { jsonAnswer, writeManyHistories } from '@penstock/testkit';
import type { Page } from '@playwright/test';
import { sending } from './support/runs.ts';
import { expect, test } from './support/test.ts';

const lineOf = (page: Page, key: string) => page.locator(`[data-model="${key}"]`);
const troubled = (page: Page) => page.getByRole('list', { name: 'Need someone' }).getByRole('link');

test('the logo leads to the overview, which follows runs of the command line and leads to what they need', async ({
  editor,
  page,
  sandbox,
  mock,
}) => {
  const { url } = await mock(({ path }) =>
    path === '/dev' ? jsonAnswer([{ id: 1 }]) : jsonAnswer({ error: 'invalid_grant' }, {}, 400),
  );
  const add = (key: string, model: object) => sandbox.write(`workspace/models/${key}.json`, { penstock: 1, ...model });
  const first = await editor.open({ name: 'First' });
  await page.getByRole('link', { name: 'Penstock' }).click();
  await expect(page).toHaveURL(/\/\?page=overview$/);
  await expect(lineOf(page, first)).toContainText('Not run yet');

  const shop = add('shop', {
    name: 'Shop',
    params: { path: '' },
    environments: { dev: { params: { path: 'dev' } }, prod: { params: { path: 'prod' } } },
    nodes: [{ id: 'get', type: 'http-collector', url: `${url}/\${params.path}` }],
  });
  const auth = { type: 'oauth2', tokenUrl: `${url}/token`, clientId: 'penstock', refreshToken: 'a-revoked-token' };
  await sandbox.run(['connections', 'set', 'crm'], { stdin: JSON.stringify({ url, auth }) });
  await sandbox.run(['run', shop, '--env', 'prod']);
  await sandbox.run(['run', shop, '--env', 'dev']);
  await sandbox.run(['run', add('send', { name: 'Send', ...sending(url, { onError: 'continue' }) })]);
  const contacts = { id: 'get', type: 'http-collector', connection: 'crm', url: '/' };
  await sandbox.run(['run', add('contacts', { name: 'Contacts', nodes: [contacts] })]);
  await expect(troubled(page)).toHaveText(['Contacts', 'Shop', 'Send']);
  await expect(lineOf(page, 'shop').locator('.results-line')).toHaveText([/^devDone.*1 row/, /^prodFailed/]);
  await editor.expectAccessible();

  await editor.button('See the run').click();
  await expect(page).toHaveURL(/\?model=shop/);
  await expect(editor.results.getByLabel('Report')).toContainText('400');
  await page.goBack();
  await editor.button('Grant access').click();
  await expect(page.getByLabel('Client id')).toHaveValue('penstock');
  await page.goBack();
  await expect(lineOf(page, 'send')).toContainText('3 rows to settle');
  await editor.button('Settle the rows').click();
  await editor.results.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('link', { name: 'Penstock' }).click();
  await expect(troubled(page)).toHaveText(['Contacts', 'Shop']);
});

test('at its own address and phone width, it is searched and opened by keyboard, and says when the server is gone', async ({
  page,
  sandbox,
  server,
  expectedErrors,
}) => {
  writeManyHistories(sandbox, 3);
  for (const key of ['cafe-eu', 'cafe-us'])
    sandbox.write(`workspace/models/${key}.json`, { penstock: 1, name: 'Café sales', nodes: [] });
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${server.url}&page=overview`);
  await expect(lineOf(page, 'feed-1').getByRole('img')).toHaveAccessibleName('20 recent runs: 20 done');
  await expect(lineOf(page, 'feed-1').getByRole('button', { name: /^Next run in 1\d h/ })).toBeVisible();
  for (const part of ['.top-bar', '.overview', '[data-model=feed-1]'])
    expect(await page.locator(part).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);

  await page.keyboard.type('/sales cafe');
  await expect(page.locator('.model-title')).toHaveText(['Café salescafe-eu.json', 'Café salescafe-us.json']);
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(page).toHaveURL(/\?model=cafe-us$/);
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('sales cafe');

  expectedErrors.push(/ERR_/);
  await server.stop('SIGKILL');
  await expect(page.getByText('The models are shown as they were')).toBeVisible();
  await expect(page.locator('.model-title')).toHaveCount(2);
});
