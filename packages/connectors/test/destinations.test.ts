import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { jsonAnswer } from '@penstock/testkit';
import { MarkStore } from '@penstock/workspace';
import { describe, expect, vi } from 'vitest';
import { events, inbox, SINCE, source, sql, wired } from './receivers.ts';
import { chain, collector, exporter, table, test } from './rig.ts';

const RESUME = { resume: true };
const query = (name, value) => ({ query: [{ name, value }] });

describe('an incremental source', () => {
  test.for([
    ['page size', query('per_page', '5'), query('per_page', '9')],
    ['id', {}, { id: 'orders' }],
    ['lookback', {}, { incremental: { ...SINCE.incremental, lookback: 99 } }],
    ['credential', query('api_key', 'one'), query('api_key', 'two')],
    ['filter', { filter: 'body[id != 1]' }, { filter: 'body' }],
  ])('with a new %s sends each row once', async ([, before, after], { rig }) => {
    const rows = events(1, 2, 3);
    const [api, box] = [await source(rig, rows), await inbox(rig)];
    await rig.run(chain(collector(api.url, { ...SINCE, ...before }), exporter(box.url)));
    rows.push(...events(4));
    await rig.run(chain(collector(api.url, { ...SINCE, ...after }), exporter(box.url)));
    expect(box.ids().sort()).toEqual([1, 2, 3, 4]);
  });

  test('knows a row whatever the order of its keys, and the types that other rows give its columns', async ({
    rig,
  }) => {
    const first = '{"id":1,"price":19.90,"tags":{"a":1,"b":2},"on":true}';
    const later = '{"on":true,"tags":{"b":2,"a":1},"price":19.9,"id":1,"note":null},{"id":2,"price":"ask","on":"no"}';
    const api = await rig.serve(({ number }) => ({ ...jsonAnswer(), body: `[${number === 1 ? first : later}]` }));
    const loading = chain(collector(api.url, { incremental: { field: 'id' } }));
    await rig.run(loading);
    expect((await rig.run(loading)).rows).toMatchObject([{ id: 2 }]);
  });

  test('keeps apart the alike rows of two nodes on one path', async ({ rig }) => {
    const rows = { a: events(1), b: [] };
    const [api, box] = [await rig.serve(({ query }) => jsonAnswer(rows[query.kind])), await inbox(rig)];
    const sources = ['a', 'b'].map((id) => collector(`${api.url}?kind=${id}`, { ...SINCE, id }));
    const nodes = [...sources, sql('FROM a UNION ALL BY NAME FROM b'), exporter(box.url)];
    const both = wired(nodes, ['a', 'query'], ['b', 'query'], ['query', 'send']);
    await rig.run(both);
    rows.b = events(1);
    await rig.run(both);
    expect(box.ids()).toEqual([1, 1]);
  });

  test("that reads a remote job's result knows its rows under any job's id", async ({ rig }) => {
    const rows = events(1);
    const [jobs, api] = [await rig.serve(({ number }) => jsonAnswer({ job: number })), await source(rig, rows)];
    const loading = chain(collector(jobs.url, { id: 'job', method: 'POST' }), collector(`${api.url}/$in.job`, SINCE));
    await rig.run(loading);
    rows.push(...events(2));
    expect((await rig.run(loading)).rows).toEqual(events(2));
  });

  test('remembers its rows over many runs in few files', async ({ rig }) => {
    vi.stubEnv('PENSTOCK_KEEP_RUNS', '1');
    const rows = [];
    const [api, box] = [await source(rig, rows), await inbox(rig)];
    const sending = (size) => chain(collector(api.url, { ...SINCE, ...query('limit', size) }), exporter(box.url));
    for (let id = 1; id <= 20; id++) {
      rows.push(...events(id));
      await rig.run(sending('5'));
    }
    await rig.run(sending('9'));
    const folder = new MarkStore(rig.workspace).deliveriesFolder('test');
    expect([box.rows, readdirSync(path.join(folder, readdirSync(folder)[0])).length]).toEqual([rows, 5]);
  });
});

describe('a destination that is behind', () => {
  test('gets what SQL makes of the rows that it lacks, and the other of its own', async ({ rig }) => {
    const rows = events(1, 2);
    const [api, old, added] = [await source(rig, rows), await inbox(rig), await inbox(rig)];
    const start = [collector(api.url, SINCE), sql('SELECT count(*) AS n FROM get HAVING n > 0'), exporter(old.url)];
    await rig.run(chain(...start));
    rows.push(...events(3));
    const nodes = [...start, exporter(added.url, { id: 'more' })];
    for (const _ of [1, 2]) await rig.run(wired(nodes, ['get', 'query'], ['query', 'send'], ['query', 'more']));
    expect([old.rows, added.rows]).toEqual([[{ n: 2 }, { n: 1 }], [{ n: 3 }]]);
  });

  test('below an exporter gets the answers of the run that it missed', async ({ rig }) => {
    const rows = events(1);
    const [api, first, second] = [await source(rig, rows), await inbox(rig), await inbox(rig)];
    const both = chain(collector(api.url, SINCE), exporter(first.url), exporter(second.url, { id: 'log' }));
    second.refusal = () => 400;
    await rig.run(both);
    second.refusal = undefined;
    rows.push(...events(2));
    await rig.run(both);
    expect([first.ids(), second.rows.map((row) => row._response.number)]).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });

  test('and new below an exporter gets all rows, and is told that old answers are gone', async ({ rig }) => {
    const rows = events(1);
    const [api, first, second] = [await source(rig, rows), await inbox(rig), await inbox(rig)];
    const start = [collector(api.url, SINCE), exporter(first.url)];
    await rig.run(chain(...start));
    rows.push(...events(2));
    const { node } = await rig.run(chain(...start, exporter(second.url, { id: 'log' })));
    expect([first.ids(), second.rows.map((row) => row._status)]).toEqual([
      [1, 2],
      [null, 200],
    ]);
    expect(node.warnings).toContainEqual(expect.stringContaining('not kept'));
  });

  test('below a POST collector is told once that it lacks the old replies, which are not asked for again', async ({
    rig,
  }) => {
    const rows = events(1);
    const [api, jobs, box] = [await source(rig, rows), await inbox(rig), await inbox(rig)];
    const start = [
      collector(api.url, SINCE),
      collector(jobs.url, { id: 'job', method: 'POST', body: { json: { id: '$in.id' } } }),
    ];
    await rig.run(chain(...start));
    rows.push(...events(2));
    const both = chain(...start, exporter(box.url));
    expect([(await rig.run(both)).node.incomplete, (await rig.run(both)).status]).toEqual([
      expect.stringContaining('not kept'),
      'done',
    ]);
    expect([jobs.ids(), box.rows]).toEqual([[1, 2], [{ number: 2 }]]);
  });

  test('as it is another tenant of the same URL gets all rows', async ({ rig }) => {
    const [api, box] = [await source(rig, events(1)), await inbox(rig)];
    const headers = [
      { name: 'X-Tenant-Id', value: '$params.tenant' },
      { name: 'X-Note', value: '$params.note' },
    ];
    const sending = {
      ...chain(collector(api.url, SINCE), exporter(box.url, { headers })),
      params: { tenant: 'a', note: 'x' },
    };
    for (const params of [{}, { note: 'y' }, { tenant: 'b' }]) await rig.run(sending, { params });
    expect(box.requests.map((request) => request.headers['x-tenant-id'])).toEqual(['a', 'b']);
  });

  test('because its branch failed gets its rows later, and the other none twice', async ({ rig }) => {
    const rows = events(1, 2);
    const [api, good, bad] = [await source(rig, rows), await inbox(rig), await inbox(rig)];
    const nodes = [collector(api.url, SINCE), exporter(good.url), exporter(bad.url, { id: 'late' })];
    const both = wired(nodes, ['get', 'send'], ['get', 'late'], ['send', 'late', { kind: 'after' }]);
    bad.refusal = ({ id }) => id === 2 && 400;
    await rig.run(both);
    bad.refusal = undefined;
    rows.push(...events(3));
    expect([(await rig.run(both)).status, good.ids(), bad.ids()]).toEqual(['done', [1, 2, 3], [1, 2, 3]]);
  });
});

describe('an older run that is resent', () => {
  test.for(['20', '1'])('sends only what no later one has, also with %s runs kept', async (kept, { rig }) => {
    vi.stubEnv('PENSTOCK_KEEP_RUNS', kept);
    const box = Object.assign(await inbox(rig), { refusal: () => 422 });
    const sending = (...rows) => chain(table('rows', rows), exporter(box.url, { onError: 'continue' }));
    const older = sending({ id: 1, v: 'a' }, { id: 2, v: 'old' }, { id: 3, v: 'c' });
    const { report } = await rig.run(older);
    box.refusal = undefined;
    await rig.run(sending({ id: 1, v: 'a' }, { id: 2, v: 'new' }));
    await rig.run(sending({ id: 4, v: 'd' }));
    expect((await rig.run(older, { runId: report.id, resend: true })).status).toBe('done');
    expect(box.rows.map(({ v }) => v)).toEqual(['a', 'new', 'd', 'c']);
  });

  test('settles its rows beside an exporter that was added since, but not at one that has moved', async ({ rig }) => {
    const [api, box, added] = [await source(rig, events(1, 2)), await inbox(rig), await inbox(rig)];
    const start = (url) => [collector(api.url, SINCE), exporter(url, { onError: 'continue' })];
    const both = (url) => wired([...start(url), exporter(added.url, { id: 'more' })], ['get', 'send'], ['get', 'more']);
    box.refusal = ({ id }) => id === 2 && 422;
    const { report } = await rig.run(chain(...start(box.url)));
    box.refusal = undefined;
    await rig.run(both(box.url));
    const again = { runId: report.id, resend: true };
    const moved = await rig.run(both(`${box.url}/elsewhere`), again);
    expect(moved.report.nodes[1].error.message).toContain('for another destination');
    const settled = await rig.run(both(box.url), again);
    expect(settled.report.nodes.map(({ status }) => status)).toEqual(['done', 'done', 'skipped']);
    expect([settled.status, box.ids(), added.ids()]).toEqual(['done', [1, 2], [1, 2]]);
  });

  test('appends to a file whose path has changed, and not again to the same one', async ({ rig }) => {
    const box = Object.assign(await inbox(rig), { refusal: () => 422 });
    const nodes = [table('rows', [{ id: 1 }]), exporter(box.url, { onError: 'continue' })];
    const save = (name) => ({ id: 'save', type: 'file-exporter', path: name, mode: 'append' });
    const both = (name) => wired([...nodes, save(name)], ['rows', 'send'], ['rows', 'save']);
    const { report } = await rig.run(both('a.jsonl'));
    await rig.run(both('a.jsonl'));
    for (const name of ['a.jsonl', 'b.jsonl', 'b.jsonl']) await rig.run(both(name), { runId: report.id });
    const texts = ['a.jsonl', 'b.jsonl'].map((name) => readFileSync(path.join(rig.files, name), 'utf8'));
    expect(texts).toEqual(['{"id":1}\n{"id":1}\n', '{"id":1}\n']);
  });

  test('does not put an old version at a URL that has had a newer one', async ({ rig }) => {
    const box = Object.assign(await inbox(rig), { refusal: ({ v }) => v === 'old' && 422 });
    const put = exporter(`${box.url}/$in.mail`, { method: 'PUT', onError: 'continue' });
    const sending = (v) => chain(table('rows', [{ mail: 'a', v }]), put);
    const { report } = await rig.run(sending('old'));
    box.refusal = undefined;
    await rig.run(sending('new'));
    await rig.run(sending('old'), { runId: report.id });
    expect(box.rows).toEqual([{ mail: 'a', v: 'new' }]);
  });

  test('reads its lookups again, and replaces no file', async ({ rig }) => {
    const [rows, names] = [events(1, 2), [{ id: 1, name: 'a' }]];
    const [api, book, box] = [await source(rig, rows), await source(rig, names), await inbox(rig)];
    const send = exporter(`${box.url}/$names.name`, { onError: 'continue' });
    const nodes = [
      collector(api.url),
      collector(book.url, { id: 'names' }),
      send,
      { id: 'save', type: 'file-exporter', path: 'a.csv' },
    ];
    const lookup = { kind: 'lookup', name: 'names', match: { id: '$in.id' } };
    const sending = wired(nodes, ['get', 'send'], ['names', 'send', lookup], ['send', 'save']);
    const { report } = await rig.run(sending);
    rows.splice(0, 2, ...events(3));
    names.push({ id: 2, name: 'b' }, { id: 3, name: 'c' });
    await rig.run(sending);
    const saved = readFileSync(path.join(rig.files, 'a.csv'), 'utf8');
    await rig.run(sending, { runId: report.id });
    expect([box.ids(), readFileSync(path.join(rig.files, 'a.csv'), 'utf8')]).toEqual([[1, 3, 2], saved]);
  });

  test('stays to be settled when that fails', async ({ rig }) => {
    const rows = events(1);
    const [api, box] = [
      await source(rig, rows),
      Object.assign(await inbox(rig), { refusal: ({ id }) => id === 1 && 422 }),
    ];
    const sending = (onError) => chain(collector(api.url, SINCE), exporter(box.url, { onError }));
    const { report } = await rig.run(sending('continue'));
    rows.push(...events(2));
    await rig.run(sending('continue'));
    expect((await rig.run(sending('fail'), { runId: report.id })).report).toMatchObject({
      status: 'failed',
      unresolved: true,
    });
    box.refusal = undefined;
    await rig.run(sending('fail'), { runId: report.id });
    expect(box.ids()).toEqual([2, 1]);
  });
});

describe('a resume', () => {
  test('that repeats its failure reads the source again the next time', async ({ rig }) => {
    const rows = [
      { id: 1, qty: 5 },
      { id: 2, qty: -1 },
    ];
    const [api, box] = [
      await source(rig, rows),
      Object.assign(await inbox(rig), { refusal: ({ qty }) => qty < 0 && 422 }),
    ];
    const sending = chain(collector(api.url), exporter(box.url));
    await rig.run(sending);
    rows.splice(1, 1, { id: 2, qty: 1 }, { id: 3, qty: 7 });
    expect([(await rig.run(sending, RESUME)).report.stall.rereads, api.requests.length]).toEqual([true, 1]);
    expect([(await rig.run(sending, RESUME)).status, box.rows]).toEqual(['done', rows]);
  });

  test('that stops again loses no row that the run had left open', async ({ rig }) => {
    const [api, box] = [
      await source(rig, events(1, 2)),
      Object.assign(await inbox(rig), { refusal: ({ id }) => id === 1 && 422 }),
    ];
    const sending = (onError) => chain(collector(api.url, SINCE), exporter(box.url, { onError }));
    await rig.run(sending('continue'));
    await rig.run(sending('fail'), RESUME);
    box.refusal = undefined;
    expect([(await rig.run(sending('fail'))).status, box.ids()]).toEqual(['done', [2, 1]]);
  });

  test('takes no incremental row for changed because the SQL was edited', async ({ rig }) => {
    const [api, box] = [
      await source(rig, events(1, 2)),
      Object.assign(await inbox(rig), { refusal: ({ id, ok }) => id === 2 && !ok && 422 }),
    ];
    const sending = (query) => chain(collector(api.url, SINCE), sql(query), exporter(box.url));
    await rig.run(sending('FROM get'));
    for (const _ of [1, 2])
      expect((await rig.run(sending('SELECT *, true AS ok FROM get'), RESUME)).node.withheldRows).toBe(1);
    expect(box.ids()).toEqual([1, 2]);
  });

  test('names the open rows that the source no longer has', async ({ rig }) => {
    const box = Object.assign(await inbox(rig), { refusal: ({ id }) => id === 'é:2' && 422 });
    await rig.run(chain(table('rows', [{ id: 'é:2' }]), exporter(box.url)));
    const { node } = await rig.run(chain(table('rows', [{ id: '3' }]), exporter(box.url)), RESUME);
    expect(node.warnings).toEqual(['The input no longer has 1 row that had not been delivered: "é:2".']);
  });

  test('lets the marks move on while a row in doubt waits', async ({ rig }) => {
    const [api, box] = [
      await source(rig, events(1, 2)),
      Object.assign(await inbox(rig), { refusal: ({ id }) => id === 1 && 500 }),
    ];
    const sending = chain(collector(api.url, SINCE), exporter(box.url, { onError: 'continue' }));
    const statuses = [];
    for (const _ of [1, 2, 3, 4]) statuses.push((await rig.run(sending, RESUME)).status);
    expect([statuses, api.requests.at(-1).query.since]).toEqual([['partial', 'partial', 'partial', 'done'], '20']);
    box.refusal = undefined;
    await rig.run(sending, { resend: true });
    expect(box.ids()).toEqual([2, 1]);
  });

  test('logs in again, and makes no request of a POST collector twice', async ({ rig }) => {
    const login = await rig.serve(({ number }) => jsonAnswer({ ticket: `ticket-${number}` }));
    const jobs = await inbox(rig);
    jobs.refusal = ({ id }, { headers }) => id === 2 && headers.authorization.endsWith('-1') && 401;
    const headers = [{ name: 'Authorization', value: 'Bearer $login.ticket' }];
    const job = collector(jobs.url, { method: 'POST', body: { json: { id: '$in.id' } }, headers, concurrency: 1 });
    const nodes = [collector(login.url, { id: 'login', method: 'POST' }), table('rows', events(1, 2)), job];
    const acting = wired(nodes, ['rows', 'get'], ['login', 'get', { kind: 'lookup', name: 'login' }]);
    await rig.run(acting);
    await expect(rig.run(acting)).rejects.toMatchObject({ reason: 'would-double' });
    const edited = { ...acting, nodes: nodes.with(2, { ...job, body: { json: { n: '$in.id' } } }) };
    await expect(rig.run(edited, RESUME)).rejects.toThrow(/would be made again/);
    await rig.run(acting, RESUME);
    expect([(await rig.run(acting, RESUME)).status, jobs.ids()]).toEqual(['done', [1, 2]]);
  });

  test("is refused after a parameter's default has changed, and a schedule takes up no one-off values", async ({
    rig,
  }) => {
    const box = Object.assign(await inbox(rig), { refusal: ({ id }) => id === 2 && 400 });
    const sending = (site) => ({
      ...chain(table('rows', events(1, 2)), exporter(`${box.url}/$params.site`)),
      params: { site },
    });
    await rig.run(sending('north'));
    await expect(rig.run(sending('south'), RESUME)).rejects.toThrow(/site = "north"/);
    await rig.run(sending('north'), { restart: true, params: { site: 'once' } });
    await expect(rig.run(sending('north'), { trigger: 'schedule' })).rejects.toThrow(/site = "once"/);
  });

  test('sends all rows to a connection that points elsewhere by now', async ({ rig }) => {
    const [old, moved] = [Object.assign(await inbox(rig), { refusal: ({ id }) => id === 2 && 400 }), await inbox(rig)];
    const sending = chain(table('rows', events(1, 2)), exporter('/in', { connection: 'crm' }));
    for (const { url } of [old, moved]) {
      vi.stubEnv('PENSTOCK_CONN_CRM', url);
      await rig.run(sending, RESUME);
    }
    expect([old.ids(), moved.ids()]).toEqual([[1], [1, 2]]);
  });
});

describe('a file', () => {
  const saving = (path, settings) => ({ id: 'save', type: 'file-exporter', path, ...settings });
  const read = (rig, name) => readFileSync(path.join(rig.files, name), 'utf8');

  test('is appended to once, and gets all rows when it has to be made again', async ({ rig }) => {
    const rows = events(1);
    const appending = chain(collector((await source(rig, rows)).url, SINCE), saving('log.csv', { mode: 'append' }));
    for (const id of [2, 3]) {
      await rig.run(appending);
      rows.push(...events(id));
    }
    expect(read(rig, 'log.csv')).toBe('id,t\n1,10\n2,20\n');
    rmSync(path.join(rig.files, 'log.csv'));
    await rig.run(appending);
    expect(read(rig, 'log.csv')).toBe('id,t\n1,10\n2,20\n3,30\n');
  });

  test('among several that is gone is not made again from new rows alone, unasked', async ({ rig }) => {
    const rows = [
      { id: 'a', t: 1 },
      { id: 'b', t: 2 },
    ];
    const appending = chain(collector((await source(rig, rows)).url, SINCE), saving('$in.id.csv', { mode: 'append' }));
    await rig.run(appending);
    rmSync(path.join(rig.files, 'a.csv'));
    rows.push({ id: 'a', t: 3 });
    expect((await rig.run(appending)).error).toMatch(/"a.csv" is gone/);
    rmSync(path.join(rig.files, 'b.csv'));
    await rig.run(appending);
    expect([read(rig, 'a.csv'), read(rig, 'b.csv')]).toEqual(['id,t\na,1\na,3\n', 'id,t\nb,2\n']);
  });

  test('is not replaced by an incomplete table, but takes its missing rows on a resume', async ({ rig }) => {
    writeFileSync(path.join(rig.files, 'all.csv'), 'id\n7\n');
    let isBroken = true;
    const api = await rig.serve(({ path }) =>
      path === '/2' && isBroken ? { status: 400 } : jsonAnswer({ id: +path[1] }),
    );
    const saved = (mode) =>
      chain(
        table('ids', events(1, 2)),
        collector(`${api.url}/$in.id`, { onError: 'continue' }),
        saving('all.csv', { mode }),
      );
    expect((await rig.run(saved(undefined))).error).toMatch(/incomplete/);
    await rig.run(saved('append'));
    isBroken = false;
    await rig.run(saved('append'), RESUME);
    expect(read(rig, 'all.csv')).toBe('id\n7\n1\n2\n');
  });

  test('in a merge keeps the row with the highest incremental field', async ({ rig }) => {
    const rows = [{ id: 1, t: 30, note: 'new' }];
    const incremental = { ...SINCE.incremental, lookback: 99 };
    const merging = chain(
      collector((await source(rig, rows)).url, { incremental }),
      saving('all.csv', { mode: 'merge', key: ['id'] }),
    );
    for (const next of [
      { id: 1, t: 20, note: 'late' },
      { id: 1, t: 40 },
    ]) {
      await rig.run(merging);
      expect(read(rig, 'all.csv')).toBe('id,t,note\n1,30,new\n');
      rows.push(next);
    }
    await rig.run(merging);
    expect(read(rig, 'all.csv')).toBe('id,t,note\n1,40,\n');
  });

  test('in a merge follows the incremental field through a rename', async ({ rig }) => {
    const api = await source(rig, [
      { id: 1, t: 2 },
      { id: 1, t: 1 },
    ]);
    await rig.run(
      chain(
        collector(api.url, SINCE),
        sql('SELECT id, t AS at FROM get'),
        saving('all.csv', { mode: 'merge', key: ['id'] }),
      ),
    );
    expect(read(rig, 'all.csv')).toBe('id,at\n1,2\n');
  });

  test('in a merge of sums has those of all rows, and not of the new ones', async ({ rig }) => {
    const rows = [
      { id: 1, t: 1, shop: 'a' },
      { id: 2, t: 2, shop: 'b' },
    ];
    const sums = sql('SELECT shop, sum(id) AS total FROM get GROUP BY shop ORDER BY shop');
    const merging = chain(
      collector((await source(rig, rows)).url, SINCE),
      sums,
      saving('sums.csv', { mode: 'merge', key: ['shop'] }),
    );
    await rig.run(merging);
    rows.push({ id: 3, t: 3, shop: 'a' });
    expect([(await rig.run(merging)).rows.length, read(rig, 'sums.csv')]).toEqual([1, 'shop,total\na,4\nb,2\n']);
  });

  test('is not written by two nodes whose paths come out the same', async ({ rig }) => {
    const nodes = [table('rows', events(1)), saving('$in.id.csv'), saving('1.csv', { id: 'again' })];
    expect((await rig.run(wired(nodes, ['rows', 'save'], ['rows', 'again']))).error).toMatch(/writes "1.csv" too/);
  });
});
