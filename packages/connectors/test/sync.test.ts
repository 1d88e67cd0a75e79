import { jsonAnswer } from '@penstock/testkit';
import fc from 'fast-check';
import { expect } from 'vitest';
import { inbox, SINCE, source, sql, wired } from './receivers.ts';
import { chain, collector, exporter, table, test } from './rig.ts';

const [ada, bob, cy, dee] = ['ada', 'bob', 'cy', 'dee'].map((name) => ({ name, tier: 1 }));
const gold = (row) => ({ ...row, tier: 2 });
const actions = ({ rows }) => rows.map(({ name, _action }) => `${name} ${_action}`);

/** A REST API of records. `fault(request)` may give a status, which is sent after acting if it is 500. */
async function crm(rig) {
  const records = new Map();
  let last = 0;
  const api = await rig.serve((request) => {
    const { method, path, text } = request;
    const [id, fault] = [method === 'POST' ? ++last : +path.slice(1), api.fault?.(request)];
    if (fault && fault !== 500) return { status: fault };
    if (method !== 'POST' && !records.has(id)) return { status: 404 };
    if (method === 'DELETE') records.delete(id);
    else records.set(id, JSON.parse(text));
    return fault ? { status: fault } : jsonAnswer({ id });
  });
  const request = { url: `${api.url}/$remote.id` };
  const node = (settings) =>
    exporter(api.url, {
      key: ['name'],
      sync: { update: request, remove: request },
      retries: 0,
      onError: 'continue',
      ...settings,
    });
  const sync = (rows, options, settings) => rig.run(chain(table('rows', rows), node(settings)), options);
  return Object.assign(api, { records, request, node, sync, held: () => [...records.values()] });
}

test('a sync creates, updates and removes, and lists the rows that are gone last', async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob, cy]);
  const run = await api.sync([dee, gold(cy), bob]);
  expect(actions(run)).toEqual(['dee created', 'cy updated', 'bob unchanged', 'ada removed']);
  expect(run.rows.map((row) => [row._remote.id, row._status])).toEqual([
    [4, 200],
    [3, 200],
    [2, null],
    [1, 200],
  ]);
  expect(api.requests.slice(3).map(({ method, path }) => method + path)).toEqual(['POST/', 'PATCH/3', 'DELETE/1']);
  expect([(await api.sync([{ tier: 1, name: 'bob' }, gold(cy), dee])).node.requests, api.held()]).toEqual([
    0,
    [bob, gold(cy), dee],
  ]);
});

test('however rows move, come, go and change, each run sends just the difference', { timeout: 120_000 }, async ({
  rig,
}) => {
  const api = await crm(rig);
  const names = Array.from({ length: 150 }, (_, n) => `n${n}`);
  const orders = fc.oneof(
    fc.shuffledSubarray(names, { minLength: 120 }),
    fc.subarray(names, { minLength: 120 }),
    fc.nat(149).map((by) => [...names.slice(by), ...names.slice(0, by)]),
  );
  let before = new Map();
  for (const [order, golden] of fc.sample(fc.tuple(orders, fc.subarray(names, { maxLength: 5 })), {
    seed: 5,
    numRuns: 10,
  })) {
    const now = new Map(order.map((name) => [name, golden.includes(name) ? 2 : 1]));
    const rows = [...now].map(([name, tier]) => ({ name, tier }));
    const run = await api.sync(rows);
    const actionOf = (name) =>
      !before.has(name) ? 'created' : before.get(name) === now.get(name) ? 'unchanged' : 'updated';
    const gone = [...before.keys()].filter((name) => !now.has(name)).map((name) => `${name} removed`);
    expect(actions(run).slice(0, rows.length)).toEqual(order.map((name) => `${name} ${actionOf(name)}`));
    expect(actions(run).slice(rows.length).sort()).toEqual(gone.sort());
    expect(run.node.requests).toBe(actions(run).filter((action) => !action.endsWith('unchanged')).length);
    expect(run.rows.slice(0, rows.length).map(({ _remote }) => api.records.get(_remote.id))).toEqual(rows);
    before = now;
  }
});

test('a record that was deleted on the server fails its update, until recreate is set', async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob]);
  api.records.clear();
  const { node } = await api.sync([gold(ada), bob]);
  expect([node.failedRows, node.fixes[0].set, api.held()]).toEqual([1, { 'sync.recreate': true }, []]);
  const settings = { sync: { update: api.request, recreate: true } };
  expect(actions(await api.sync([gold(ada), bob], {}, settings))).toEqual(['ada created', 'bob unchanged']);
  await api.sync([ada, bob], { full: true }, settings);
  expect([...api.records]).toEqual([
    [3, ada],
    [4, bob],
  ]);
});

test("a full run's refused update is tried again, though the row has not changed", async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob]);
  api.records.delete(2);
  await api.sync([ada, bob], { full: true });
  expect((await api.sync([ada, bob])).node).toMatchObject({ requests: 1, failedRows: 1 });
  await api.sync([ada, bob], {}, { sync: { update: api.request, recreate: true } });
  expect([api.held(), (await api.sync([ada, bob])).node.requests]).toEqual([[ada, bob], 0]);
});

test('a preview shows the whole plan with its cells, and remembers nothing', async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob, cy]);
  const rows = await rig.serve(() => jsonAnswer([dee, bob, gold(cy)]));
  const syncing = chain(collector(rows.url), api.node());
  const { node } = await rig.run(syncing, { mode: 'preview', preview: { target: 'send', limit: 1 } });
  expect([node.plan, api.requests.length]).toEqual([
    {
      created: 1,
      updated: 1,
      removed: 1,
      unchanged: 1,
      waiting: 0,
      changes: [{ key: 'name "cy"', cells: [{ column: 'tier', from: '1', to: '2' }] }],
    },
    3,
  ]);
  expect((await rig.run(syncing)).node.requests).toBe(3);
});

test('too many removals, and keys that are null or repeated, stop it before it sends', async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob, cy]);
  expect((await api.sync([gold(ada)])).node.fixes).toMatchObject([{ set: { 'sync.maxRemoved': 0.67 } }]);
  expect((await api.sync([dee, ada, bob, gold(ada)])).error).toMatch(
    /Rows 2 and 4 have the same key, \{"name":"ada"\}/,
  );
  expect((await api.sync([dee, ada, bob, { tier: 1 }])).error).toMatch(/Row 4 has no key/);
  expect(api.requests).toHaveLength(3);
});

test('a refused row below the mark is tried again, until a new version takes its place', async ({ rig }) => {
  const api = await crm(rig);
  const rows = [ada, bob, cy].map((row, t) => ({ ...row, t }));
  const syncing = chain(collector((await source(rig, rows)).url, SINCE), api.node());
  api.fault = ({ text }) => !text.includes('cy') && 422;
  await rig.run(syncing);
  api.fault = undefined;
  rows[1] = { ...gold(bob), t: 5 };
  expect(actions(await rig.run(syncing))).toEqual(['bob created', 'ada created']);
  expect([(await rig.run(syncing)).rows, api.held()]).toEqual([[], rows.toReversed()]);
});

test('an update in doubt is made again, even if the row has changed back', async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada]);
  api.fault = () => 500;
  await api.sync([gold(ada)]);
  api.fault = undefined;
  expect([(await api.sync([ada])).status, api.held()]).toEqual(['done', [ada]]);
});

test.for([500, 502])('a row that returns after its removal got a %d is there once', async (status, { rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob]);
  api.fault = () => status;
  await api.sync([ada]);
  api.fault = undefined;
  for (const rows of [
    [ada, bob],
    [ada, gold(bob)],
  ])
    expect([(await api.sync(rows)).status, api.held()]).toEqual(['done', rows]);
});

test('a creation in doubt waits, and counts as made once its run is dismissed', async ({ rig }) => {
  const api = await crm(rig);
  api.fault = () => 500;
  await api.sync([ada]);
  api.fault = undefined;
  const { report, rows } = await api.sync([ada, bob]);
  expect([report.status, rows[0]._error]).toEqual(['partial', expect.stringContaining('in doubt')]);
  await rig.store.dismiss(report.id);
  const previewed = await api.sync([ada, bob], { mode: 'preview', preview: { target: 'send' } });
  expect(previewed.node.plan).toMatchObject({ unchanged: 2, waiting: 0 });
  expect([(await api.sync([ada, bob])).status, api.held()]).toEqual(['done', [ada, bob]]);
  const gone = await api.sync([bob]);
  expect([gone.status, gone.rows[1]._error, (await api.sync([bob])).status]).toEqual([
    'partial',
    expect.stringContaining('remove it there'),
    'done',
  ]);
});

test('another key finds the same rows, or is refused', async ({ rig }) => {
  const api = await crm(rig);
  const rows = [
    { ...ada, code: 7 },
    { ...bob, code: 8 },
  ];
  await api.sync(rows);
  expect(actions(await api.sync(rows, {}, { key: ['code'] }))).toEqual(['ada unchanged', 'bob unchanged']);
  const more = rows.map((row) => ({ ...row, mail: row.name }));
  expect((await api.sync(more, {}, { key: ['mail'] })).error).toMatch(/cannot be told apart by "mail"/);
});

test('a row has changed if a value that its body looks up has', async ({ rig }) => {
  const api = await crm(rig);
  const node = api.node({ body: { json: { name: '$in.name', label: '$tiers.label' } } });
  for (const label of ['gold', 'platinum']) {
    const tiers = table('tiers', [
      { tier: 1, label: 'basic' },
      { tier: 2, label },
    ]);
    const lookup = { kind: 'lookup', name: 'tiers', match: { tier: '$in.tier' } };
    await rig.run(wired([table('rows', [ada, gold(bob)]), tiers, node], ['rows', 'send'], ['tiers', 'send', lookup]));
  }
  expect([api.requests.length, api.held()[1].label]).toEqual([3, 'platinum']);
});

test('an older run that is resumed neither goes back to its rows nor removes newer ones', async ({ rig }) => {
  const api = await crm(rig);
  const rows = [ada, bob];
  const syncing = chain(collector((await rig.serve(() => jsonAnswer(rows))).url), api.node());
  api.fault = ({ text }) => text.includes('bob') && 422;
  const { report } = await rig.run(syncing);
  api.fault = undefined;
  rows.splice(0, 2, gold(ada), bob, cy);
  await rig.run(syncing);
  await rig.run(syncing, { runId: report.id, resend: true });
  expect(api.held()).toEqual(rows);
});

test('in full, each known row is updated once, also over a resume', async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob]);
  api.fault = ({ path }) => path === '/2' && 409;
  await api.sync([ada, bob], { full: true });
  api.fault = undefined;
  expect(actions(await api.sync([ada, bob], { resume: true }))).toEqual(['ada updated', 'bob updated']);
  expect(api.requests.slice(2).map(({ path }) => path)).toEqual(['/1', '/2', '/2']);
});

test('replyPath gives each row its own result, and a wrong number puts the batch in doubt', async ({ rig }) => {
  const results = [{ id: 7 }, { success: false, error: 'taken' }, { id: 9 }];
  const api = await rig.serve(() => jsonAnswer({ results }));
  const sending = (rows) =>
    rig.run(chain(table('rows', rows), exporter(api.url, { maxLength: 9, replyPath: 'results' })));
  const { rows, status } = await sending([ada, bob, cy]);
  expect([status, rows.map((row) => row._response), rows[1]._error]).toEqual([
    'partial',
    results,
    expect.stringContaining('taken'),
  ]);
  expect((await sending([ada, bob])).node).toMatchObject({ doubtfulRows: 2, error: { field: 'replyPath' } });
});

test('a destination below that failed is shown the same actions in the next run, and only then', async ({ rig }) => {
  const [api, box] = [await crm(rig), await inbox(rig)];
  const done = sql("SELECT name, _action FROM send WHERE _action <> 'unchanged'");
  const told = (rows) => rig.run(chain(table('rows', rows), api.node(), done, exporter(box.url, { id: 'tell' })));
  await api.sync([ada, bob]);
  box.refusal = () => 400;
  await told([ada, cy]);
  box.refusal = undefined;
  for (const _ of [1, 2]) await told([ada, cy]);
  expect([actions(box), api.held()]).toEqual([
    ['cy created', 'bob removed'],
    [ada, cy],
  ]);
});

test('a record that has passed to another row is not removed with the first', async ({ rig }) => {
  const api = await rig.serve(() => ({}));
  const node = exporter(`${api.url}/$in.name`, { method: 'PUT', key: ['id'], sync: { remove: {}, maxRemoved: 1 } });
  for (const rows of [
    [
      { id: 1, ...ada },
      { id: 2, ...bob },
    ],
    [{ id: 3, ...ada }],
    [{ id: 3, ...ada }],
  ])
    await rig.run(chain(table('rows', rows), node));
  expect(api.requests.slice(2).map(({ method, path }) => method + path)).toEqual(['PUT/ada', 'DELETE/bob']);
});

test('after a refusal, removals go first, as they may free a unique value', async ({ rig }) => {
  const api = await crm(rig);
  await api.sync([ada, bob]);
  api.fault = ({ method }) => method === 'POST' && api.records.has(2) && 409;
  for (const _ of [1, 2]) await api.sync([ada, cy], {}, { onError: 'fail' });
  expect(api.held()).toEqual([ada, cy]);
});
