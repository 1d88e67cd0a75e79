import { jsonAnswer } from '@penstock/testkit';
import { collector, expectResult } from './support/results.ts';
import { expect, test } from './support/test.ts';

const pairs = (values: Record<string, string>) => Object.entries(values).map(([name, value]) => ({ name, value }));

const orders = (origin: string) => ({
  params: { ticket: 'HIDE-param', kind: 'shoes' },
  nodes: [
    collector('orders', `${origin}/orders?api_key=HIDE%2Burl&product_key=A1&category_key=$params.kind`, {
      method: 'POST',
      readOnly: true,
      query: pairs({ access_token: '$params.ticket' }),
      headers: pairs({ 'X-Authorization': 'Bearer HIDE-1', 'X-Auth': 'HIDE-2', 'Idempotency-Key': 'order-17' }),
      body: { json: { login: { user: 'kim', password: 'HIDE-body' }, key: 'colour', tenant: 'north-wing' } },
    }),
  ],
});

test('an export lists what it takes for credentials, and each choice can be overruled', async ({ editor, page }) => {
  await editor.open(orders('https://api.test'));
  await editor.button('Export JSON').click();
  await expect(
    page.getByRole('list', { name: 'Taken for credentials' }).getByRole('checkbox', { checked: true }),
  ).toHaveCount(6);
  await expect(page.getByRole('list', { name: 'Taken for settings' })).toContainText('header Idempotency-Key');
  await expect(page.getByRole('dialog')).not.toContainText('HIDE');
  await page.getByRole('checkbox', { name: 'orders: key in the body' }).uncheck();
  await page.getByRole('checkbox', { name: 'orders: tenant in the body' }).check();
  await editor.expectAccessible();
  const { text } = await editor.download(editor.button('Export'));

  expect(text).not.toMatch(/HIDE|north-wing/);
  for (const kept of ['product_key=A1', 'order-17', 'shoes', 'colour', 'Bearer FILL-IN']) expect(text).toContain(kept);
  expect((await editor.saved()).params.ticket).toBe('HIDE-param');
});

test('a model without credentials is exported at once, and a value can still be left out', async ({ editor, page }) => {
  await editor.open({ nodes: [collector('orders', 'https://api.test/?shop=north')] });
  expect((await editor.download(editor.button('Export JSON'))).text).toContain('shop=north');
  await editor.button('Leave values out…').click();
  await page.getByRole('checkbox', { name: 'orders: query parameter shop' }).check();
  expect((await editor.download(editor.button('Export'))).text).toContain('shop=FILL-IN-CREDENTIAL');
});

test('an imported model shows what must be filled in, until it is', async ({ editor, page }) => {
  const headers = pairs({ 'X-Auth': 'HIDE-1', 'X-Api-Key': '$params.ticket' });
  await editor.open({ params: { ticket: 'HIDE-2' }, nodes: [collector('orders', 'https://api.test', { headers })] });
  await editor.button('Export JSON').click();
  const { text } = await editor.download(editor.button('Export'));
  await editor.upload(editor.button('Import'), { 'orders.json': text });
  await expect(page.getByRole('dialog', { name: 'Imported orders.json' })).toContainText(
    'orders: A credential was left out: header X-Auth',
  );
  await editor.button('OK').click();

  await editor.tab('Problems');
  const problems = page.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  await expect(problems).toHaveText([/header X-Auth/, /parameter ticket/]);
  await problems.first().getByRole('button').first().click();
  await expect(editor.field('Header 1 value')).toBeFocused();
  await editor.field('Header 1 value').fill('my-own');
  await expect(problems).toHaveText([/parameter ticket/]);
});

test('one click moves the credentials of a header, URL, query, body and parameter into a connection', async ({
  editor,
  mock,
  page,
}) => {
  const api = await mock(() => jsonAnswer([{ id: 1 }]));
  await editor.open(orders(api.url.replace('//', '//kim:HIDE%40user@')));
  await editor.preview('orders');
  await expectResult(editor, '1 row');
  await editor.select('orders');
  const offer = page.getByRole('region', { name: 'Credentials in the model' });
  await expect(offer).toContainText('query parameter api_key');
  await editor.expectAccessible();
  await editor.button('Move to a connection').click();
  await expect(offer).toBeHidden();

  await expect.poll(async () => JSON.stringify(await editor.saved())).not.toContain('HIDE');
  expect(await editor.saved()).toMatchObject({ params: { kind: 'shoes' }, nodes: [{ connection: '127-0-0-1' }] });
  await editor.preview('orders');
  await expect.poll(() => api.requests.length).toBe(2);
  const [before, after] = api.requests.map(({ target, headers, text }) => ({ target, headers, text }));
  expect(after).toEqual(before);
});

test('a credential typed later joins the connection, and a parameter moves from the model', async ({
  editor,
  mock,
}) => {
  const api = await mock(() => jsonAnswer([{ id: 1 }]));
  await editor.open({ params: { token: 'HIDE-1' }, nodes: [collector('orders', `${api.url}/?t=$params.token`)] });
  await editor.button('Move to a connection').click();
  await expect(editor.button('Move to a connection')).toBeHidden();
  await editor.select('orders', 'HTTP properties');
  await editor.field('Header 1 name').fill('X-Api-Key');
  await editor.field('Header 1 value').fill('HIDE-2');
  await editor.button('Move to a connection').click();
  await expect(editor.field('Header 1 value')).toHaveValue('$secrets.api_key');
  await editor.preview('orders');
  await expectResult(editor, '1 row');
  expect(api.requests).toMatchObject([{ query: { t: 'HIDE-1' }, headers: { 'x-api-key': 'HIDE-2' } }]);
});

test('"Add it anyway" puts pasted credentials in a connection', async ({ editor, mock, page, expectedErrors }) => {
  expectedErrors.push(/api\/detect/);
  let isUp = false;
  const api = await mock(() => (isUp ? jsonAnswer([{ id: 1 }]) : jsonAnswer({}, {}, 403)));
  const saves: string[] = [];
  page.on('request', (request) => request.url().includes('/api/models') && saves.push(request.postData() ?? ''));
  await editor.open({ name: 'Untitled' });
  const box = page.getByLabel('URL or curl command');
  await box.fill(`curl -u kim:HIDE-1 '${api.url}/orders?key=HIDE-2&category_key=shoes' -H 'X-Auth: HIDE-3'`);
  await box.press('Enter');
  await editor.button('Add it anyway').click();
  await expect(editor.node('orders')).toBeVisible();

  await expect.poll(async () => JSON.stringify(await editor.saved())).toContain('category_key=shoes');
  expect(saves.join()).not.toContain('HIDE');
  isUp = true;
  await editor.preview('orders');
  await expectResult(editor, '1 row');
  expect(api.requests.at(-1)).toMatchObject({
    query: { key: 'HIDE-2' },
    headers: { 'x-auth': 'HIDE-3', authorization: `Basic ${btoa('kim:HIDE-1')}` },
  });
});

test('"Add it anyway" leaves them to fill in where no connection can be saved', async ({
  editor,
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/api\/(detect|connections)/);
  await editor.open({ name: 'Untitled' });
  await page.route(/api\/(detect|connections\/)/, (route) => route.abort());
  const box = page.getByLabel('URL or curl command');
  await box.fill('https://api.test/orders?key=HIDE-1');
  await box.press('Enter');
  await editor.button('Add it anyway').click();
  await expect(page.getByLabel('Notifications')).toContainText('The pasted credentials were left out.');
  await expect
    .poll(async () => (await editor.saved()).nodes[0]?.url)
    .toBe('https://api.test/orders?key=FILL-IN-CREDENTIAL');
});
