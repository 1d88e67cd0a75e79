import { rmSync } from 'node:fs';
import path from 'node:path';
import { catalog } from '@penstock/connectors';
import { eventually, goodRuns, jsonAnswer, writeHistory } from '@penstock/testkit';
import { ModelStore, RunStore } from '@penstock/workspace';
import { expect, test, vi } from 'vitest';
import { Overview } from '../src/overview/overview.ts';
import { mock, numbersTo, sandbox, serving } from './harness.ts';

const overviewOf = async (api, key) => (await api.call('getOverview')).models.find((model) => model.key === key);
const issuesOf = async (api, key) => (await overviewOf(api, key))?.environments.flatMap(({ issues }) => issues);
const becomes = (read, expected) => expect.poll(read, { timeout: 20_000 }).toMatchObject(expected);

test('a failed prod shows beside a later good dev, whoever ran them, and only changed models are told', async () => {
  const { box, api } = await serving();
  const { url } = await mock(({ path }) => jsonAnswer([{ a: 1 }, { a: 2 }], {}, path === '/dev' ? 200 : 404));
  const key = await api.create([{ id: 'get', type: 'http-collector', url: `${url}/\${params.path}` }], {
    params: { path: '' },
    environments: { dev: { params: { path: 'dev' } }, prod: { params: { path: 'prod' } }, unused: {} },
  });
  const before = await api.call('getOverview');
  expect(before.models.find((model) => model.key === key).environments).toEqual([{ runs: [], issues: [] }]);

  await box.run(['run', `workspace/models/${key}.json`, '--env', 'prod']);
  await api.run(key, { environment: 'dev' });
  const after = await api.call('getOverview', { query: { since: before.cursor } });
  expect(after).toMatchObject({ whole: false, models: [{ key }] });
  expect(after.models[0].environments).toMatchObject([
    { name: 'dev', runs: [{ status: 'done', rows: 2, milliseconds: expect.any(Number) }], issues: [] },
    { name: 'prod', runs: [{ status: 'failed' }], issues: [{ kind: 'failed', node: 'get' }] },
  ]);
  expect((await api.call('getOverview', { query: { since: after.cursor } })).models).toEqual([]);

  await api.call('deleteModel', { params: { model: key } });
  const last = await api.call('getOverview', { query: { since: after.cursor } });
  expect([last.whole, last.models.length]).toEqual([true, before.models.length - 1]);
  expect((await api.call('getOverview', { query: { since: 'of-another-server' } })).whole).toBe(true);
});

test('rows to settle stay behind a later good run until they are dismissed', async () => {
  const { api } = await serving();
  let status = 422;
  const { url } = await mock(() => ({ status }));
  const key = await api.create(...numbersTo(url, 2, { onError: 'continue' }));
  const refused = await api.run(key);
  status = 200;
  expect((await api.run(key)).status).toBe('done');
  expect(await issuesOf(api, key)).toEqual([{ kind: 'open-rows', run: refused.id, rows: 2 }]);
  await api.call('dismissRun', { params: { run: refused.id } });
  expect(await issuesOf(api, key)).toEqual([]);
});

test('a run of other nodes does not hide a failure', async () => {
  const { api } = await serving();
  let status = 404;
  const { url } = await mock(() => jsonAnswer([], {}, status));
  const key = await api.create([
    { id: 'get', type: 'http-collector', url },
    { id: 'other', type: 'table', rows: [{ a: 1 }] },
  ]);
  await api.run(key);
  await api.run(key, { only: ['other'] });
  expect(await issuesOf(api, key)).toMatchObject([{ kind: 'failed', node: 'get' }]);
  status = 200;
  await api.run(key, { only: ['get'] });
  expect(await issuesOf(api, key)).toEqual([]);
});

test('a refused refresh token names its connection, until that is changed', async () => {
  const { api } = await serving();
  const { url } = await mock(() => jsonAnswer({ error: 'invalid_grant' }, {}, 400));
  const save = (refreshToken) => {
    const auth = { type: 'oauth2', tokenUrl: `${url}/token`, clientId: 'penstock', refreshToken };
    return api.call('saveConnection', { params: { connection: 'crm' }, body: { settings: { url, auth } } });
  };
  await save('a-revoked-token');
  const reads = await api.create([{ id: 'get', type: 'http-collector', connection: 'crm', url: '/' }]);
  const sends = await api.create(...numbersTo('/', 1, { connection: 'crm', onError: 'continue' }));
  for (const key of [reads, sends]) {
    await api.run(key);
    expect(await issuesOf(api, key)).toMatchObject([{ kind: 'grant', connection: 'crm' }]);
  }
  await save('a-fresh-token');
  expect(await issuesOf(api, sends)).toMatchObject([{ kind: 'open-rows', rows: 1 }]);
  expect(await issuesOf(api, reads)).toMatchObject([
    { kind: 'failed', error: { message: expect.stringMatching(/run it again/) } },
  ]);
});

test('a run whose process is killed goes from running to interrupted', async () => {
  const { box, api } = await serving();
  const silent = await mock(() => new Promise(() => undefined));
  const key = await api.create([{ id: 'get', type: 'http-collector', url: silent.url }]);
  const command = box.start(['run', `workspace/models/${key}.json`]);
  await eventually(() => silent.requests.length > 0);
  await becomes(() => overviewOf(api, key), { environments: [{ runs: [{ status: 'running' }], issues: [] }] });
  await command.stop('SIGKILL');
  await becomes(() => issuesOf(api, key), [{ kind: 'interrupted' }]);
});

test('schedules give their next time or their problem, and a file that cannot be opened says why', async () => {
  const { box, api } = await serving();
  const write = (key, fields) => box.write(`workspace/models/${key}.json`, { penstock: 1, nodes: [], ...fields });
  write('yearly', { environments: { prod: {} }, schedule: { cron: '0 0 1 7 *', environment: 'prod' } });
  write('never', { schedule: { cron: 'at noon' } });
  write('unknown', { nodes: [{ id: 'a', type: 'teleporter' }] });
  box.write('workspace/models/torn.json', '{"penstock": 1,');
  const next = expect.stringMatching(/-07-01T00:00:00/);
  await becomes(() => overviewOf(api, 'yearly'), { environments: [{ name: 'prod', next, issues: [] }] });
  await becomes(() => issuesOf(api, 'never'), [{ kind: 'schedule' }]);
  await becomes(
    () => issuesOf(api, 'unknown'),
    [{ kind: 'unreadable', error: { message: expect.stringMatching(/teleporter/) } }],
  );
  await becomes(
    () => issuesOf(api, 'torn'),
    [{ kind: 'unreadable', error: { message: expect.stringMatching(/line 1/) } }],
  );
  write('torn', {});
  await becomes(() => issuesOf(api, 'torn'), []);
});

test('only new reports are read, and a damaged one spoils no other line', async () => {
  const box = sandbox();
  const { workspace } = box;
  for (const key of ['a', 'b']) writeHistory(box, key, {}, { '': goodRuns(5, 60, 100, 1) });
  const store = new RunStore(workspace);
  const find = vi.fn((id) => store.read(id));
  const overview = new Overview(new ModelStore(workspace, catalog), {
    runs: { store, find },
    scheduler: { outlook: () => undefined },
  });
  const reads = async (query = {}) => {
    find.mockClear();
    await overview.read(query);
    return find.mock.calls.length;
  };
  expect([await reads({ quick: true }), await reads(), await reads()]).toEqual([2, 8, 0]);

  const [last] = await store.list('models/a.json');
  const id = await store.newId(last.model, 'run');
  await store.write({ ...last, id });
  expect(await reads()).toBe(1);

  const damaged = store.folder(await store.newId(last.model, 'run'));
  box.write(path.join(damaged, 'report.json'), '{');
  const kinds = async () =>
    Object.fromEntries(
      (await overview.read({})).models.map(({ key, environments: [{ issues }] }) => [key, issues[0]?.kind]),
    );
  expect(await kinds()).toEqual({ a: 'damaged-run', b: undefined });
  rmSync(damaged, { recursive: true });
  expect(await kinds()).toEqual({ a: undefined, b: undefined });
});
