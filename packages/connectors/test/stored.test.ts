import { cpSync, readdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { runModel } from '@penstock/engine';
import { requireValidModel } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import { MarkStore, MIGRATIONS, openVault, readSnapshot } from '@penstock/workspace';
import { expect, onTestFinished, vi } from 'vitest';
import { formerSettingsHash } from '../src/http/version-1.ts';
import { catalog } from '../src/index.ts';
import { connectors } from '../src/node.ts';
import { events, inbox } from './receivers.ts';
import { chain, exporter, numbered, test } from './rig.ts';

// Both fixtures were written by release 0.1.0.

/** `documentOf` gives the model of a stored run, and `run` runs one as that model. */
function restore({ workspace, store, files }, fixture, identity) {
  cpSync(new URL(`fixtures/${fixture}`, import.meta.url), workspace, { recursive: true });
  // A copy has new file times, by which the lease would seem to be held.
  for (const name of readdirSync(workspace, { recursive: true })) utimesSync(path.join(workspace, name), 0, 0);
  const options = { workspace, identity, filesDir: files, mode: 'run', trigger: 'command' };
  const documentOf = async ({ id }) => (await readSnapshot(store.folder(id), await openVault())).document;
  return { options, documentOf, run: (more) => runModel(connectors, { ...options, ...more }) };
}

/** The connection `sample`, which serves `rows` from `?since` on and keeps the ids that it is sent. */
async function sample(rig, rows) {
  const api = await rig.serve(({ method, query, text }) => {
    if (method === 'POST') api.ids.push(JSON.parse(text).id);
    return jsonAnswer(method === 'GET' ? rows.filter(({ t }) => !(t < query.since)) : {});
  });
  vi.stubEnv('PENSTOCK_CONN_SAMPLE', api.url);
  return Object.assign(api, { ids: [] });
}

// Its mark is at row 2. Its last run collected rows 3 to 5, delivered 3 and left 4 in doubt.
test('a version 1 run, with its report, snapshot, journal, tables and marks, opens and resumes', async ({ rig }) => {
  const { workspace, store } = rig;
  const { options } = restore(rig, 'workspace-v1', 'stored');
  const api = await rig.serve(({ method }) => jsonAnswer(method === 'GET' ? numbered(1, 6) : {}));
  vi.stubEnv('PENSTOCK_CONN_SAMPLE', api.url);

  const [stopped] = await store.list('stored');
  expect(stopped).toMatchObject({ status: 'failed', delivered: true, nodes: [{ rows: 3 }, { doubtfulRows: 1 }] });
  expect(await new MarkStore(workspace).list('stored')).toMatchObject([{ nodeId: 'get', value: 2 }]);
  expect((await store.requests(stopped.id, 'send', { row: 1 })).requests).toMatchObject([{ status: 500 }]);

  const resumed = await runModel(connectors, { ...options, runId: stopped.id });
  expect(api.requests.map(({ text }) => text)).toEqual(['{"n":5}']);
  expect((await rig.textsOf(resumed, 'send')).map((text) => JSON.parse(text)._status)).toEqual([200, 500, 200]);

  const document = (await readSnapshot(store.folder(stopped.id), await openVault())).document;
  await runModel(connectors, { ...options, document });
  expect(api.requests.slice(1).map(({ query, text }) => query.since ?? text)).toEqual(['5', '{"n":6}']);
});

// The model `open` has had rows 2, 3 and 5, with a lookback that reaches row 4. Its first run had row 1 refused.
test('a version 1 mark holds for its destinations through edits, and a new one gets all rows', async ({ rig }) => {
  const { run, documentOf } = restore(rig, 'open-rows-v1', 'open');
  const [api, added] = [await sample(rig, events(1, 2, 3, 4, 5, 6)), await inbox(rig)];
  const [get, send] = (await documentOf(await rig.store.last('open'))).nodes;
  for (const limit of [70, 90])
    await run({ document: chain({ ...get, id: 'renamed', url: `/rows?limit=${limit}` }, send) });
  expect(api.ids).toEqual([4, 6]);
  const more = chain(get, send, exporter(added.url, { id: 'more' }));
  await run({ document: { ...more, pipes: [more.pipes[0], { from: 'get', to: 'more' }] } });
  expect([api.ids, added.ids()]).toEqual([
    [4, 6],
    [1, 2, 3, 4, 5, 6],
  ]);
});

test('the open rows of an older version 1 run are resent after a new run', async ({ rig }) => {
  const { run, documentOf } = restore(rig, 'open-rows-v1', 'open');
  const api = await sample(rig, events(1, 2, 3, 5, 6));
  const [last, older] = await rig.store.list('open');
  const document = await documentOf(last);
  for (const more of [{}, { runId: older.id }, {}]) expect((await run({ document, ...more })).status).toBe('done');
  expect(api.ids).toEqual([6, 1]);
});

// The first run of the model `plain` had its one row refused, and the second delivered it.
test('an older version 1 run does not resend what a later one delivered', async ({ rig }) => {
  const { run } = restore(rig, 'open-rows-v1', 'plain');
  const api = await sample(rig, []);
  const [, older] = await rig.store.list('plain');
  expect([(await run({ runId: older.id })).status, api.ids]).toEqual(['done', []]);
});

test("a collector's version 1 journal is still found by its settings", () => {
  const node = {
    id: 'job',
    type: 'http-collector',
    url: 'http://api.test',
    method: 'POST',
    paging: { type: 'page', param: 'p' },
  };
  expect(formerSettingsHash(requireValidModel({ penstock: 1, nodes: [node] }, catalog).model.nodes[0])).toBe(
    '34ff31564d8250e8c5e7d8560878a393',
  );
});

test('a fixture takes every migration', async ({ rig }) => {
  const steps = Object.entries(MIGRATIONS).flatMap(([format, list]) =>
    list.map((_, index) => [`${format} ${index + 1}`, vi.spyOn(list, index)]),
  );
  onTestFinished(() => vi.restoreAllMocks());
  await sample(rig, []);
  for (const [fixture, identity] of [['workspace-v1', 'stored']])
    await restore(rig, fixture, identity).run({ runId: (await rig.store.last(identity)).id });
  expect(steps.filter(([, spy]) => spy.mock.calls.length === 0).map(([name]) => name)).toEqual([]);
});
