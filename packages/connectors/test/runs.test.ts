import { executeRun } from '@penstock/engine';
import { eventually, jsonAnswer } from '@penstock/testkit';
import { expect, vi } from 'vitest';
import { connectors } from '../src/node.ts';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

test('a second run is refused while one goes, and Cancel ends that one', async ({ rig }) => {
  const api = await rig.serve(() => undefined);
  const running = rig.run(chain(collector(api.url)));
  await eventually(() => api.requests.length > 0);
  await expect(rig.run(chain(collector(api.url)))).rejects.toMatchObject({ reason: 'running' });
  await rig.store.requestCancel((await rig.store.last('test')).id);
  expect((await running).status).toBe('cancelled');
});

test('an interrupted run hears out its request, and another process takes it up', async ({ rig }) => {
  const controller = new AbortController();
  const api = await rig.serve(({ number }) => {
    if (number === 2) controller.abort('interrupt');
    return jsonAnswer({ ok: true });
  });
  const { report } = await rig.run(chain(table('rows', numbered(1, 3)), exporter(api.url)), {
    signal: controller.signal,
  });
  expect([report.status, api.requests.length]).toEqual(['interrupted', 2]);
  expect(await executeRun(connectors, rig.workspace, report.id)).toMatchObject({ status: 'done', attempts: 2 });
  expect(api.requests.map(({ text }) => JSON.parse(text))).toEqual(numbered(1, 3));
});

test('a process whose run was taken over sends nothing more', async ({ rig }) => {
  const api = await rig.serve(async () => {
    await rig.store.settle((await rig.store.last('test')).id, 'cancelled');
    return {};
  });
  await expect(rig.run(chain(table('rows', numbered(1, 3)), exporter(api.url)))).rejects.toThrow(/took this run over/);
  expect(api.requests).toHaveLength(1);
});

test('a missing connection fails the run before anything is sent', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([]));
  const { error } = await rig.run(chain(collector(api.url), exporter('/', { connection: 'crm' })));
  expect([error, api.requests]).toEqual([expect.stringContaining('PENSTOCK_CONN_CRM'), []]);
});

test('a failed run calls its webhook, and no secret reaches it or the disk', async ({ rig }) => {
  const api = await rig.serve(({ path, headers }) =>
    path === '/hook' ? {} : { status: 403, body: `<!here> ${headers['x-api-key']} is wrong` },
  );
  const failing = chain(collector(api.url, { headers: [{ name: 'X-Api-Key', value: '$params.pat' }] }));
  await rig.run({ ...failing, params: { pat: 'given-8842' }, onFailure: { url: `${api.url}/hook` } });
  expect(JSON.parse(api.requests[1].text)).toMatchObject({
    event: 'run.failed',
    text: expect.stringMatching(/^[^<]*403[^<]*$/),
    run: { status: 'failed' },
  });
  expect(api.requests[1].text + rig.stored()).not.toContain('given-8842');
});

test('old runs are pruned by count and by size, but an unresolved one stays', async ({ rig }) => {
  const api = await rig.serve(({ number }) => ({ status: number === 1 ? 400 : 200 }));
  const sending = chain(table('rows', numbered(1)), exporter(api.url, { onError: 'continue' }));
  const statuses = async () => (await rig.store.list('test')).map(({ status }) => status);
  vi.stubEnv('PENSTOCK_KEEP_RUNS', '2');
  for (let run = 0; run < 4; run++) await rig.run(sending);
  expect(await statuses()).toEqual(['done', 'done', 'partial']);
  vi.stubEnv('PENSTOCK_KEEP_BYTES', '1');
  await rig.run(sending);
  expect(await statuses()).toEqual(['done', 'partial']);
});

test("the secret in a connection's own URL is masked", async ({ rig }) => {
  const api = await rig.serve(() => ({ status: 400 }));
  vi.stubEnv('PENSTOCK_CONN_HOOK', `${api.url}/services/q7Zr2LmX91bTa0cKe5Vw?code=plain-words`);
  const { error } = await rig.run(chain(exporter('', { connection: 'hook' })));
  expect(error).toContain('/services/');
  expect(error + rig.stored()).not.toMatch(/q7Zr2LmX91bTa0cKe5Vw|plain-words/);
});
