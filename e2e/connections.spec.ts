import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import { findPostgres, findProgram, jsonAnswer, startPostgres } from '@penstock/testkit';
import { expect, test } from './support/test.ts';

async function newConnection(editor, name: string) {
  await editor.open({});
  await editor.button('Connections').click();
  await editor.button('New connection').click();
  const form = editor.page.getByRole('form');
  await form.getByLabel('Name', { exact: true }).fill(name);
  return { form, field: (label: string) => form.getByLabel(label, { exact: true }), outcome: form.getByRole('status') };
}

test('a connection is added, tested, edited and deleted, and its secret never comes back', async ({
  editor,
  mock,
  page,
}) => {
  const api = await mock(({ headers }) =>
    jsonAnswer({}, {}, headers.authorization === 'Bearer the-right-token' ? 200 : 401),
  );
  const replies: Promise<string>[] = [];
  page.on(
    'response',
    (response) => response.url().includes('/api/connections') && replies.push(response.text().catch(() => '')),
  );
  const { form, field, outcome } = await newConnection(editor, 'shop');
  await field('Authentication').selectOption('bearer');
  await editor.button('Save').click();
  await expect(field('Token')).toHaveAttribute('aria-invalid', 'true');
  await editor.expectAccessible();

  await field('URL').fill(api.url);
  await field('Token').fill('the-wrong-token');
  await editor.button('Save and test').click();
  await expect(outcome).toContainText('401');
  await field('Token').fill('the-right-token');
  await editor.button('Save and test').click();
  await expect(outcome).toContainText('200');
  await expect(field('Token')).toHaveValue('••••••');
  await editor.expectAccessible();

  await field('URL').fill(`${api.url}/v2`);
  await editor.button('Save and test').click();
  await expect(outcome).toContainText('200');
  expect(api.requests.at(-1)).toMatchObject({ path: '/v2', headers: { authorization: 'Bearer the-right-token' } });
  expect((await Promise.all(replies)).join()).not.toMatch(/the-(right|wrong)-token/);

  await form.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('list', { name: 'Connections' }).getByRole('button')).toHaveText([/^sample/]);
});

test('a key, a password and a login each reach the server', async ({ editor, mock }) => {
  const api = await mock(({ path }) => jsonAnswer(path === '/login' ? { token: 'from-login' } : {}));
  const { field } = await newConnection(editor, 'portal');
  await field('URL').fill(api.url);
  await editor.button('Back to the model').click();
  await editor.button('Connections').click();
  await expect(field('URL')).toHaveValue(api.url);

  const ways = [
    ['api-key', { Name: 'X-Key', Key: 'open-sesame' }, { 'x-key': 'open-sesame' }],
    ['basic', { User: 'ann', Password: 'pw' }, { authorization: `Basic ${btoa('ann:pw')}` }],
    ['login', { 'Login URL': '/login', 'Token path': 'token' }, { authorization: 'Bearer from-login' }],
  ];
  for (const [type, typed, sent] of ways) {
    await field('Authentication').selectOption(type);
    for (const [label, value] of Object.entries(typed))
      await field(label).and(editor.page.locator('.nested input')).first().fill(value);
    await editor.button('Save and test').click();
    await expect(editor.page.getByRole('status').getByText('200')).toBeVisible();
    expect(api.requests.at(-1).headers).toMatchObject(sent);
  }
  await editor.expectAccessible();
});

test('a proxy and a private CA are used', async ({ editor, mock, sandbox }) => {
  const openssl = findProgram(['openssl'], 'Install openssl to test TLS.');
  test.skip(!openssl.path, openssl.howToGet);
  const [key, cert] = ['key', 'cert'].map((name) => sandbox.write(name, ''));
  const options =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync(openssl.path, [...options.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const pem = { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') };
  const api = await mock(
    () => jsonAnswer({}),
    (listener) => https.createServer(pem, listener),
  );
  const proxy = await mock(() => jsonAnswer({}, {}, 202));

  const { form, field, outcome } = await newConnection(editor, 'inside');
  await field('URL').fill(api.url.replace('http', 'https'));
  await editor.button('Save and test').click();
  await expect(outcome).toContainText('certificate');
  await form.getByRole('button', { name: 'More settings' }).click();
  await field('Certificate authority').fill(pem.cert);
  await editor.button('Save and test').click();
  await expect(outcome).toContainText('200');

  await field('URL').fill(api.url);
  await field('Proxy').fill(proxy.url);
  await editor.button('Save and test').click();
  await expect(outcome).toContainText('202');
  expect(proxy.requests.map(({ target }) => target)).toEqual([`${api.url}/`]);
});

test('access is granted in the browser', async ({ editor, mock, context, expectedErrors }) => {
  const provider = await mock(({ path, query, text, headers }) => {
    if (path === '/authorize')
      return { status: 302, headers: { location: `${query.redirect_uri}?code=granted&state=${query.state}` } };
    if (path === '/token')
      return jsonAnswer(
        { access_token: 'for-you', refresh_token: 'again', expires_in: 3600 },
        {},
        text.includes('code=granted') ? 200 : 400,
      );
    return jsonAnswer({}, {}, headers.authorization === 'Bearer for-you' ? 200 : 401);
  });
  expectedErrors.push(new RegExp(`another host: ${provider.url}/authorize`));
  const { field, outcome } = await newConnection(editor, 'calendar');
  await field('URL').fill(provider.url);
  await field('Authentication').selectOption('oauth2');
  await field('Token URL').fill(`${provider.url}/token`);
  await field('Client id').fill('penstock');
  await field('Authorize URL').fill(`${provider.url}/authorize`);
  const [window] = await Promise.all([context.waitForEvent('page'), editor.button('Grant access').click()]);
  await window.waitForURL(/oauth\/callback/);
  await window.close();
  await editor.expectAccessible();
  await editor.button('Test').click();
  await expect(outcome).toContainText('200');
});

test('a PostgreSQL connection is tested against its database', async ({ editor }) => {
  test.skip(!findPostgres().path, findPostgres().howToGet);
  const database = await startPostgres();
  try {
    const { form, field, outcome } = await newConnection(editor, 'warehouse');
    await form.getByRole('radio', { name: 'PostgreSQL' }).click();
    await field('URL').fill(database.url);
    await editor.button('Save and test').click();
    await expect(outcome).toContainText(/PostgreSQL \d+/);
    await expect(field('Authentication').locator('option')).toHaveText(['None', 'User and password']);
    await editor.expectAccessible();
  } finally {
    await database.stop();
  }
});

test('an S3 connection has its own fields, and is not offered to an HTTP node', async ({ editor, mock, page }) => {
  const store = await mock(() => ({ body: '<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>' }));
  const { form, field, outcome } = await newConnection(editor, 'lake');
  await field('URL').fill('s3://lake/raw');
  await expect(form.getByRole('radio', { name: 'S3' })).toBeChecked();
  await field('Endpoint').fill(store.url);
  await field('Authentication').selectOption('aws');
  await field('Access key id').fill('KEYID');
  await field('Secret access key').fill('the-secret-key');
  await field('Region').fill('us-east-1');
  await editor.button('Save and test').click();
  await expect(outcome).toContainText('lake');
  expect(store.requests[0]).toMatchObject({
    query: { prefix: 'raw/' },
    headers: { authorization: expect.stringMatching(/^AWS4.*KEYID/) },
  });
  await expect(field('Secret access key')).toHaveValue('••••••');
  await editor.expectAccessible();

  await editor.open({ nodes: [{ id: 'get', type: 'http-collector', url: '/a' }] });
  await editor.select('get');
  await expect(editor.field('Connection').locator('option')).toHaveText(['None', 'sample']);
  await editor.field('Method').click();
  await page.getByRole('option', { name: 'PUT' }).click();
  await expect(editor.field('Method')).toHaveValue('PUT');
});

test('a field that keeps a connection from being saved comes into view', async ({ editor }) => {
  const { field } = await newConnection(editor, 'sample');
  await field('Authentication').selectOption('oauth2');
  await field('Secrets 1 name').scrollIntoViewIfNeeded();
  await expect(field('Name')).not.toBeInViewport();
  await editor.button('Save').click();
  await expect(field('Name')).toBeInViewport();
});
