import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { jsonAnswer } from '@penstock/testkit';
import { collector } from './support/results.ts';
import { expect, test } from './support/test.ts';

test('with the server gone, nothing is called running or saved', async ({
  editor,
  page,
  server,
  mock,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_|can’t establish|interrupted/);
  const api = await mock(() => ({ status: 404 }));
  await editor.open({ nodes: [{ id: 'wait', type: 'http-sensor', url: api.url }] });
  await editor.button('Run').click();
  await editor.tab('Runs');
  await expect(editor.results).toContainText('Running');
  await server.stop('SIGKILL');
  await expect(editor.saveStatus).toHaveText('Offline');
  await expect(page.getByRole('main')).toContainText('The server does not answer.');
  await expect(editor.node('wait')).toContainText('No contact');
  await expect(editor.results).not.toContainText('Running');
  await expect(page.locator('.spinner')).toHaveCount(0);
});

test('a run whose sensor gave up says so', async ({ editor, page, mock }) => {
  const api = await mock(() => ({ status: 404 }));
  const sensor = { id: 'wait', type: 'http-sensor', url: api.url, waitSeconds: 0.1, softFail: true };
  await editor.open({
    nodes: [sensor, collector('source', api.url)],
    pipes: [{ from: 'wait', to: 'source', kind: 'after' }],
  });
  await editor.button('Run').click();
  await expect(page.getByLabel('Notifications')).toContainText(
    'The run ended early: wait gave up waiting, and 1 node was skipped.',
  );
  await expect(editor.node('wait')).toContainText('Gave up waiting');
});

test("a resumed run's duration leaves out the pause", async ({ editor, page, server, mock }) => {
  let status = 400;
  const api = await mock(() => ({ ...jsonAnswer([{ id: 1 }]), status }));
  const key = await editor.open({ nodes: [collector('source', api.url)] });
  const lastRun = async () => (await (await server.fetch(`/api/models/${key}/runs`)).json())[0];
  await editor.button('Run').click();
  await editor.tab('Runs');
  await expect(editor.button('Resume')).toBeVisible();
  const first = await lastRun();
  status = 200;
  const resumedAt = Date.now();
  await editor.button('Resume').click();
  await expect(page.getByLabel('Notifications')).toContainText('The run finished');
  const { milliseconds, endedAt } = await lastRun();
  expect(milliseconds).toBeGreaterThan(first.milliseconds);
  expect(milliseconds).toBeLessThanOrEqual(first.milliseconds + Date.parse(endedAt) - resumedAt);
  const shown = milliseconds < 1000 ? `${milliseconds} ms` : `${Number((milliseconds / 1000).toFixed(1))} s`;
  await expect(page.getByLabel('Notifications')).toContainText(`finished in ${shown}.`);
});

test('the Schedule tab shows a time that started no run', async ({ editor, sandbox }) => {
  const key = await editor.open({ nodes: [{ id: 'query', type: 'sql' }], schedule: { cron: '0 0 1 1 *' } });
  await editor.tab('Schedule');
  await editor.inspector.getByRole('switch', { name: 'Schedule on' }).click();
  await expect(editor.inspector.getByLabel('Next times')).toBeVisible();
  const file = path.join(sandbox.workspace, 'schedules', `${key}.json`);
  await expect.poll(() => existsSync(file)).toBe(true);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), since: '2020-01-01T00:00:00Z' }));
  // The scheduler sleeps until the time that it knows of, or until a model changes.
  utimesSync(path.join(sandbox.workspace, 'models', `${key}.json`), new Date(), new Date());
  await expect(editor.inspector.locator('.notice')).toContainText('query');
});

test('Back, Forward and a reload move between the model and Connections', async ({ editor, page }) => {
  await editor.open({ nodes: [{ id: 'values', type: 'table', rows: [] }] });
  await editor.button('Connections').click();
  await page.goBack();
  await expect(editor.node('values')).toBeVisible();
  await page.goForward();
  await expect(editor.button('Back to the model')).toBeVisible();
  await page.reload();
  await editor.button('Back to the model').click();
  await expect(editor.node('values')).toBeVisible();
});
