import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/test.ts';

const model = { nodes: [{ id: 'api', type: 'http-collector', url: 'https://api.test/one' }] };

test('models are renamed, listed, switched and deleted, and a reload loses nothing', async ({
  editor,
  page,
  server,
}) => {
  const key = await editor.open(model);
  await page.getByLabel('Model name').fill('Refunds');
  await editor.select('api');
  await editor.field('URL').fill('https://api.test/two');
  await page.reload();
  await expect(editor.node('api')).toContainText('/two');
  expect(await editor.saved()).toMatchObject({ name: 'Refunds', nodes: [{ url: 'https://api.test/two' }] });

  await editor.command('Header from a lookup', 'Control+o');
  await expect(editor.node('greetings')).toBeVisible();
  await page.goBack();
  await expect(editor.node('api')).toBeVisible();
  await editor.button('Models').click();
  await editor.button('Delete').click();
  await page.getByRole('dialog', { name: 'Delete “Refunds”?' }).getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByLabel('Model name')).not.toHaveValue('Refunds');
  expect((await server.fetch(`/api/models/${key}`)).status).toBe(404);
});

test('another tab or an edit on disk is followed, and a conflict is the user’s to settle', async ({
  editor,
  page,
  context,
  sandbox,
  expectedErrors,
}) => {
  expectedErrors.push(/409|404/);
  const file = path.join(sandbox.workspace, 'models', `${await editor.open(model)}.json`);
  const urlOnDisk = () => JSON.parse(readFileSync(file, 'utf8')).nodes[0].url;
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByLabel('Model name').fill('From the other tab');
  await other.keyboard.press('Enter');
  await expect(page.getByLabel('Model name')).toHaveValue('From the other tab');
  await other.close();

  await editor.select('api');
  const editBoth = async (mine, theirs) => {
    // The file changes while the editor's save is on its way.
    await page.route(
      ({ pathname }) => pathname === `/api/models/${editor.key}`,
      (route) => {
        sandbox.write(file, { penstock: 1, nodes: [{ ...model.nodes[0], url: theirs }] });
        return route.continue();
      },
      { times: 1 },
    );
    await editor.field('URL').fill(mine);
    await expect(page.getByRole('alert')).toContainText(/differ in: .*api \(url\)/);
    await expect(editor.saveStatus).toHaveText('Not saved');
    expect(urlOnDisk()).toBe(theirs);
  };
  await editBoth('https://api.test/mine', 'https://api.test/theirs');
  await editor.expectAccessible();
  await editor.button('Keep mine').click();
  await editor.saved();
  expect(urlOnDisk()).toBe('https://api.test/mine');

  await editBoth('https://api.test/mine-again', 'https://api.test/theirs-again');
  await page.reload();
  await editor.button('Use the other version').click();
  await expect(editor.node('api')).toContainText('/theirs-again');
  expect((await editor.saved()).nodes[0].url).toBe('https://api.test/theirs-again');

  rmSync(file);
  await editor.button('Save it again').click();
  expect((await editor.saved()).nodes[0].url).toBe('https://api.test/theirs-again');
});

test('edits made while the server is down survive a reload', async ({
  editor,
  page,
  server,
  sandbox,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  const key = await editor.open(model);
  await editor.select('api');
  await server.stop('SIGKILL');
  await editor.field('URL').fill('https://api.test/offline');
  await expect(editor.saveStatus).toHaveText('Not saved');
  await expect(page.getByRole('main')).toContainText('Your edits are kept in this browser');
  await page.goto('about:blank');

  const restarted = await sandbox.serve(['--port', new URL(server.origin).port]);
  await page.goto(restarted.url);
  await expect(editor.node('api')).toContainText('/offline');
  await expect(editor.saveStatus).toHaveText('Saved');
  expect(await (await restarted.fetch(`/api/models/${key}`)).text()).toContain('https://api.test/offline');
});

test('an export leaves credentials out, and an import runs nothing and names what is wrong', async ({
  editor,
  page,
}) => {
  const dialog = page.getByRole('dialog');
  const headers = [{ name: 'Authorization', value: 'Bearer s3cret' }];
  const key = await editor.open({ nodes: [{ ...model.nodes[0], headers }] });
  await editor.button('Export JSON').click();
  await expect(dialog).toContainText('api: header Authorization');
  const { text } = await editor.download(editor.button('Export'));
  expect(text).not.toContain('s3cret');

  await editor.upload(editor.button('Import'), { 'broken.json': '{\n  "penstock": 1,\n  "nodes": [}\n' });
  await expect(dialog).toContainText('line 3, column 13');
  await editor.button('OK').click();
  await editor.upload(editor.button('Import'), { 'odd.json': text.replace('"url"', '"uri"') });
  await expect(dialog).toContainText('node "api", uri: There is no field "uri" here.');
  await editor.button('Cancel').click();
  expect(editor.key).toBe(key);
  expect((await editor.saved()).nodes[0].headers).toEqual(headers);

  const scheduled = { penstock: 1, name: 'Nightly', schedule: { cron: '* * * * *' }, ...model };
  await editor.upload(editor.button('Import'), {
    'nightly.json': Buffer.from(`\ufeff${JSON.stringify(scheduled)}`, 'utf16le'),
  });
  await expect(dialog).toContainText(/schedule/i);
  await editor.button('OK').click();
  expect(await editor.saved()).toEqual({ ...scheduled, schedule: { cron: '* * * * *', enabled: false } });

  const asset = [
    'name: raw.rates',
    'type: ingestr',
    'connection: warehouse',
    'parameters:',
    '  source_connection: rates',
    '  source_table: rates#csv',
    '  destination: postgres',
  ];
  await editor.upload(editor.button('Import'), { 'rates.asset.yml': asset.join('\n') });
  await expect(dialog).toContainText('Add a connection "rates"');
  await editor.button('OK').click();
  await expect(editor.node('load')).toContainText('replace raw.rates');
});

test('a URL pasted into a workspace without models starts one', async ({ editor, page, server }) => {
  for (const { key } of await (await server.fetch('/api/models')).json())
    await server.fetch(`/api/models/${key}`, { method: 'DELETE' });
  await page.goto(server.url);
  await expect(page.getByText('No models yet')).toBeVisible();
  await editor.paste(`${server.origin}/sample/customers`);
  await expect(editor.node('customers')).toContainText('120 rows');
});

test('without the token the editor says how to sign in', async ({ editor, page, server, expectedErrors }) => {
  expectedErrors.push(/401|404/);
  await page.goto(server.origin);
  await expect(page.getByText('You are signed out')).toBeVisible();
  await editor.expectAccessible();
  await page.getByLabel('Token').fill(server.token);
  await page.keyboard.press('Enter');
  await expect(editor.saveStatus).toHaveText('Saved');
  await page.goto(`${server.origin}/?model=gone`);
  await expect(page.getByText('The model cannot be opened')).toBeVisible();
});
