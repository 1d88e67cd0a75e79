// Makes docs/images/overview.png. The other views, for a look at the design, go to test-results/.
import { mkdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { goodRuns, type PastRun, type Sandbox, writeHistory, writeManyHistories } from '@penstock/testkit';
import { expect, test } from '../support/test.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 760 };

const thenThis = (runs: PastRun[], last: Partial<PastRun>): PastRun[] =>
  runs.map((run, at) => (at === runs.length - 1 ? { ...run, ...last } : run));

const failure = (message: string, more = {}, code?: string): Partial<PastRun> => ({
  status: 'failed',
  rows: 0,
  milliseconds: 1300,
  fetch: { status: 'failed', error: { message, code }, ...more },
  store: { status: 'skipped' },
});

async function writeTeam(box: Sandbox): Promise<void> {
  const daily = (hour: number, environment?: string) => ({ cron: `0 ${hour} * * *`, environment });
  const refused = failure('', { sources: [{ kind: 'connection', name: 'crm', version: '' }] }, 'needs-grant');
  const unsent = { status: 'partial', unresolved: true, store: { expectedRows: 334, failedRows: 3 } };
  const missing = failure('GET https://shop.example/v2/orders answered 404 Not Found. Check the URL.');
  const models: [string, object, Record<string, PastRun[]>][] = [
    [
      'contacts',
      { name: 'Contacts from the CRM', schedule: daily(6) },
      { '': thenThis(goodRuns(20, 1440, 8200, 5120), refused) },
    ],
    [
      'orders',
      {
        name: 'Orders to the warehouse',
        description: 'New and changed orders, merged by id.',
        schedule: daily(5, 'prod'),
      },
      { dev: goodRuns(7, 40, 2100, 240), prod: thenThis(goodRuns(20, 1440, 41_000, 182_400), missing) },
    ],
    ['invoices', { name: 'Invoices to accounting' }, { '': thenThis(goodRuns(12, 600, 15_000, 320), unsent) }],
    ['rates', { name: 'Exchange rates', schedule: daily(16) }, { '': goodRuns(20, 1440, 640, 12) }],
    ['stock-eu', { name: 'Stock levels', schedule: daily(22) }, { '': goodRuns(20, 60, 95_000, 1_204_000) }],
    [
      'stock-us',
      { name: 'Stock levels' },
      { '': [...thenThis(goodRuns(9, 900, 70_000, 640_000), missing), ...goodRuns(4, 60, 70_000, 640_100)] },
    ],
    ['tickets', { name: 'Support tickets', description: 'Tickets with their comments, as Parquet.' }, {}],
  ];
  for (const model of models) writeHistory(box, ...model);
  const url = 'https://crm.example';
  const auth = { type: 'oauth2', authorizeUrl: `${url}/authorize`, tokenUrl: `${url}/token`, clientId: 'penstock' };
  await box.run(['connections', 'set', 'crm'], { stdin: JSON.stringify({ url, auth }) });
  // Saved before the run that it failed.
  utimesSync(path.join(box.workspace, 'connections/crm.json'), 1, 1);
}

const WORKSPACES: Record<string, (box: Sandbox) => unknown> = {
  team: writeTeam,
  empty: (box) => mkdirSync(path.join(box.dir, 'workspace/models'), { recursive: true }),
  large(box) {
    writeManyHistories(box, 500);
    box.write('workspace/models/merged.json', '{\n<<<<<<< HEAD');
  },
};

for (const [name, write] of Object.entries(WORKSPACES)) {
  const withModels = test.extend({
    async server({ sandbox }, use) {
      await write(sandbox);
      await use(await sandbox.serve());
    },
  });
  withModels(`the overview: ${name}`, async ({ page, server }) => {
    await page.goto(`${server.url}&page=overview`);
    await expect(
      name === 'empty' ? page.getByText('No models yet') : page.locator('.model-line .next-run').first(),
    ).toBeVisible();
    await page.waitForTimeout(3000);
    for (const colorScheme of ['light', 'dark'] as const) {
      for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize(viewport);
        const view = `${name}-${colorScheme}-${size}`;
        const file = view === 'team-light-desktop' ? 'docs/images/overview.png' : `test-results/overview-${view}.png`;
        await page.screenshot({ path: path.join(ROOT, file) });
      }
    }
    for (const name of write === writeTeam ? ['See the run', 'Grant access'] : []) {
      await page.getByRole('button', { name }).click();
      await page.waitForTimeout(2000);
      await page.screenshot({ path: path.join(ROOT, `test-results/overview-${name.replaceAll(' ', '-')}.png`) });
      await page.goBack();
    }
  });
}
