// `npm run record` runs this in the mode "record", which first records every example again.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { startPostgres } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { sandbox, serving } from './harness.ts';

const EXAMPLES = path.join(import.meta.dirname, '../../../examples');
const files = readdirSync(EXAMPLES)
  .filter((name) => name.endsWith('.json'))
  .map((name) => path.join(EXAMPLES, name));

async function recordAll() {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const box = sandbox();
  box.env.PENSTOCK_CONN_WAREHOUSE = postgres.url;
  // Some examples read what others write.
  for (const file of files) await box.run(['run', file]);
  for (const file of files) {
    const { code, stderr } = await box.run(['record', file]);
    expect.soft(code, `${file}\n${stderr}`).toBe(0);
  }
}

test('every example passes the test of its recording', { timeout: 600_000 }, async () => {
  if (import.meta.env.MODE === 'record') await recordAll();
  const { code, stderr } = await sandbox().run(['test', ...files]);
  expect(code, `${stderr}\nAfter changing an example, run "npm run record".`).toBe(0);
});

test('the API saves a test, and gives the differences of an unsaved edit until they are accepted', async () => {
  const { box, api } = await serving();
  const params = { model: 'orders' };
  expect(await api.call('getRecording', { params })).toEqual({});
  expect((await api.call('saveRecording', { params, body: {} })).report.status).toBe('done');
  expect((await api.call('getRecording', { params })).recording).toMatchObject({ folder: 'models/orders.test' });
  expect(existsSync(path.join(box.workspace, 'models/orders.test/recording.json'))).toBe(true);
  const document = JSON.parse(readFileSync(path.join(EXAMPLES, 'orders.json'), 'utf8'));
  document.nodes.find(({ id }) => id === 'send').method = 'PUT';
  const { status, nodes } = await api.call('runTest', { params, body: { document } });
  expect([status, nodes.flatMap(({ differences }) => differences)]).toEqual([
    'different',
    [{ part: 'requests', kind: 'changed', row: 0, column: 'method', expected: 'POST', actual: 'PUT' }],
  ]);
  await api.call('runTest', { params, body: { document, update: true } });
  expect((await api.call('runTest', { params, body: { document } })).status).toBe('passed');
});
