import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { openApiOperations } from '@penstock/connectors/importers/openapi';
import { ExactNumber, MASK } from '@penstock/model';
import { ROUTES } from '@penstock/model/api';
import { eventually, jsonAnswer, Sandbox, type Serving } from '@penstock/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clientOf, mock, numbersGot, numbersTo } from './harness.ts';

const box = new Sandbox();
let server: Serving;
let api: ReturnType<typeof clientOf>;
beforeAll(async () => {
  server = await box.serve();
  api = clientOf(server);
});
afterAll(() => box.close());

const table = (rows) => ({ id: 'rows', type: 'table', rows });

describe('models', () => {
  test('a stale save is a conflict, an edit on disk is announced, and Restore undoes it', async () => {
    const params = { model: await api.create([table([{ a: 1 }])]) };
    const opened = await api.call('getModel', { params });
    const events = await api.follow('followModel', params);
    await eventually(() => events.length === 1);
    box.write(`workspace/models/${params.model}.json`, { penstock: 1, nodes: [table([{ a: 2 }])] });
    const { revision } = await eventually(() => events[1]);
    const body = { document: opened.document, revision: opened.revision };
    await expect(api.call('saveModel', { params, body })).rejects.toMatchObject({ status: 409, reason: 'conflict' });

    const [entry] = await api.call('listAudit', { params, query: { node: 'rows' } });
    expect(entry.changes).toMatchObject([{ field: 'row 1', before: { a: 1 }, after: { a: 2 } }]);
    const restored = await api.call('restoreModel', {
      params: { ...params, entry: entry.id },
      body: { revision, to: 'before' },
    });
    expect(restored.document).toEqual(opened.document);
  });

  test("an imported model has its schedule off, and not another's id", async () => {
    const document = { penstock: 1, id: 'twin', schedule: { cron: '* * * * *' }, nodes: [] };
    const first = await api.call('createModel', { body: { document } });
    const second = await api.call('createModel', { body: { document } });
    expect([first.document.id, second.document.id, second.notes.length]).toEqual(['twin', undefined, 2]);
    expect(await api.call('getSchedule', { params: { model: first.key } })).toEqual({ next: [], runs: [] });
  });

  test('a file dropped into the folder shares its runs and marks with the command line', async () => {
    const nodes = [
      { id: 'orders', type: 'http-collector', connection: 'sample', url: '/orders', incremental: { field: 'id' } },
    ];
    const file = box.write('workspace/models/By hand.json', { penstock: 1, nodes });
    const params = { model: 'By hand' };
    const events = await api.follow('followModel', params);
    expect((await box.run(['run', file])).code).toBe(0);
    await eventually(() => events.some(({ report }) => report?.status === 'done' && report.trigger === 'command'));
    expect(await api.call('listMarks', { params })).toMatchObject([{ nodeId: 'orders', value: 1480 }]);
    expect((await api.run('By hand')).nodes[0].rows).toBe(0);
    await api.call('resetMarks', { params });
    expect((await api.run('By hand')).nodes[0].rows).toBe(480);
  });

  test('bad input is refused in words', async () => {
    const model = await api.create([{ id: 'source', type: 'http-collector' }]);
    await expect(api.start(model)).rejects.toMatchObject({
      status: 400,
      problems: [{ nodeId: 'source', path: ['url'] }],
    });
    await expect(api.start(model, { param: {} })).rejects.toMatchObject({
      message: expect.stringContaining('Did you mean "params"'),
    });
    await expect(api.start('none')).rejects.toMatchObject({ status: 404 });
    await expect(api.report({ id: '../x' })).rejects.toMatchObject({ status: 404 });
    const broken = await server.fetch('/api/models', { method: 'POST', body: '{"document": ' });
    expect(await broken.json()).toMatchObject({
      reason: 'invalid',
      code: 'invalid',
      message: expect.stringContaining('line 1'),
    });
    expect((await server.fetch('/api/models/%E0')).status).toBe(400);
  });
});

describe('runs', () => {
  test('a run takes parameters, streams its report and serves its rows exactly', async () => {
    const big = new ExactNumber('12345678901234567891');
    const query = 'SELECT id, name FROM rows WHERE name <> $params.without';
    const model = await api.create(
      [
        table([
          { id: big, name: 'pear' },
          { id: 2, name: 'fig' },
          { id: 3, name: '42' },
          { id: 4, name: 'plum' },
        ]),
        { id: 'a/b', type: 'sql', query },
      ],
      { params: { without: '' }, pipes: [{ from: 'rows', to: 'a/b' }] },
    );
    const run = await api.start(model, { params: { without: 'plum' } });
    const events = await api.follow('followRun', { run: run.id });
    await eventually(() => events.at(-1)?.report.status === 'done');
    expect(run.trigger).toBe('api');

    expect(await api.rows(run, 'a/b', { sort: [{ column: 'id', descending: true }], limit: 2 })).toEqual([
      { id: big, name: 'pear' },
      { id: 3, name: '42' },
    ]);
    expect(await api.rows(run, 'a/b', { search: '42' })).toEqual([{ id: 3, name: '42' }]);
    const params = { run: run.id, node: 'a/b' };
    expect((await api.call('profileColumn', { params, query: { column: 'name' } })).top).toHaveLength(3);
    const filters = [{ column: 'name', op: 'equals', value: 'pear' }];
    const csv = await api.call('downloadRows', { params, query: { format: 'csv', filters } });
    expect((await csv.text()).trim().split(/\r?\n/)).toEqual(['id,name', `${big},pear`]);
    for (const [format, start] of [
      ['parquet', 'PAR1'],
      ['xlsx', 'PK'],
      ['json', '['],
    ]) {
      expect((await (await api.call('downloadRows', { params, query: { format } })).text()).startsWith(start)).toBe(
        true,
      );
    }
    await expect(api.rows(run, 'a/b', { sort: [{ column: 'nope' }] })).rejects.toMatchObject({
      message: expect.stringContaining('nope'),
    });
  });

  test('a preview of an unsaved model shows requests, masked, and replies in their charset, and exports nothing', async () => {
    const source = await mock(({ path: target }) => ({
      headers: { 'content-type': 'text/csv; charset=windows-1252' },
      body: Buffer.from(`page,price\n${target},\x805\n`, 'latin1'),
    }));
    const headers = [{ name: 'Authorization', value: 'Bearer typed-secret' }];
    const nodes = [
      table([{ n: 1 }, { n: 2 }]),
      { id: 'get', type: 'http-collector', url: `${source.url}/$in.n`, headers },
      { id: 'send', type: 'http-exporter', url: source.url },
    ];
    const document = {
      penstock: 1,
      nodes,
      pipes: [
        { from: 'rows', to: 'get' },
        { from: 'get', to: 'send' },
      ],
    };
    const model = await api.create([]);
    const preview = await api.run(model, { mode: 'preview', document });
    expect(source.requests.map(({ method }) => method)).toEqual(['GET', 'GET']);

    const params = { run: preview.id, node: 'get' };
    const { requests } = await api.call('listRequests', { params, query: { row: 1 } });
    expect(requests).toMatchObject([{ number: 2, url: `${source.url}/2` }]);
    expect(JSON.stringify(requests)).not.toContain('typed-secret');
    expect(await api.call('getReply', { params: { ...params, request: 2 } })).toMatchObject({
      text: 'page,price\n/2,€5\n',
      cut: false,
    });
    expect(await api.call('listPreviews', { params: { model } })).toMatchObject([{ id: preview.id }]);
    expect(await api.call('listRuns', { params: { model } })).toEqual([]);
  });

  test('rows too large to show are refused, and can be downloaded', async () => {
    const query = "SELECT repeat('x', 1000000) AS text FROM range(40)";
    const run = await api.run(await api.create([{ id: 'wide', type: 'sql', query }]));
    await expect(api.rows(run, 'wide')).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining('32 MiB'),
    });
    expect(await api.rows(run, 'wide', { limit: 2 })).toHaveLength(2);
    const download = await api.call('downloadRows', { params: { run: run.id, node: 'wide' } });
    expect(await download.json()).toHaveLength(40);
  });

  test('a run that would double rows is refused until it is resumed, restarted or dismissed', async () => {
    let refusing = true;
    const inbox = await mock(({ text }) => ({ status: refusing && text.includes('2') ? 400 : 200 }));
    const model = await api.create(...numbersTo(inbox.url, 3));
    expect((await api.run(model)).status).toBe('failed');
    await expect(api.start(model)).rejects.toMatchObject({ status: 409, reason: 'would-double' });
    const restarted = await api.run(model, { restart: true });
    await api.call('dismissRun', { params: { run: restarted.id } });
    const third = await api.run(model);
    refusing = false;
    inbox.requests.length = 0;
    expect((await api.run(model, { runId: third.id })).status).toBe('done');
    expect(numbersGot(inbox)).toEqual([2]);
  });
});

describe('files', () => {
  test('an upload can be listed, collected and downloaded, and is not overwritten unasked', async () => {
    const query = { path: 'in/größe.csv' };
    await api.call('uploadFile', { query, body: new Blob(['a\n1\n']) });
    await expect(api.call('uploadFile', { query, body: new Blob(['a\n2\n']) })).rejects.toMatchObject({
      reason: 'conflict',
    });
    await api.call('uploadFile', { query: { ...query, replace: true }, body: new Blob(['a\n3\n']) });
    expect(await api.call('listFiles')).toMatchObject([{ path: query.path, size: 4 }]);
    const run = await api.run(await api.create([{ id: 'file', type: 'file-collector', ...query }]));
    expect(await api.rows(run, 'file')).toEqual([{ a: 3 }]);
  });

  test('a page is downloaded, never shown', async () => {
    box.write('workspace/files/page.html', '<script>1</script>');
    const { headers } = await api.call('downloadFile', { query: { path: 'page.html' } });
    expect([headers.get('content-type'), headers.get('content-disposition')]).toEqual([
      'application/octet-stream',
      expect.stringMatching(/^attachment/),
    ]);
  });

  test('no path or link leads out of the folder', async () => {
    symlinkSync(box.workspace, path.join(box.workspace, 'files/link'));
    for (const outside of ['../token.sealed', 'link/token.sealed', path.join(box.workspace, 'token.sealed')]) {
      await expect(api.call('downloadFile', { query: { path: outside } })).rejects.toMatchObject({ field: 'path' });
    }
    await expect(
      api.call('uploadFile', { query: { path: 'link/new.txt' }, body: new Blob(['x']) }),
    ).rejects.toMatchObject({ field: 'path' });
    expect(existsSync(path.join(box.workspace, 'new.txt'))).toBe(false);
  });
});

describe('connections', () => {
  test('secrets never come back, and survive an edit of the rest', async () => {
    const shop = await mock(() => jsonAnswer({}));
    const params = { connection: 'shop' };
    const settings = { url: shop.url, auth: { type: 'bearer', token: 'saved-secret' } };
    const saved = await api.call('saveConnection', { params, body: { settings } });
    expect(saved.settings.auth.token).toBe(MASK);
    await api.call('saveConnection', { params, body: { settings: { ...saved.settings, url: `${shop.url}/v2` } } });
    expect((await api.call('testConnection', { params })).ok).toBe(true);
    expect(shop.requests.at(-1)).toMatchObject({ path: '/v2', headers: { authorization: 'Bearer saved-secret' } });
    expect(JSON.stringify(await api.call('listConnections')) + server.output.stderr).not.toContain('saved-secret');
    await api.call('deleteConnection', { params });
    expect(await api.call('listConnections')).toMatchObject([{ name: 'sample', source: 'built-in' }]);
  });

  test('consent comes back without the cookie, and its state is good once', async () => {
    const provider = await mock(() =>
      jsonAnswer({ access_token: 'granted', refresh_token: 'again', expires_in: 3600 }),
    );
    const auth = {
      type: 'oauth2',
      clientId: 'me',
      tokenUrl: `${provider.url}/token`,
      authorizeUrl: `${provider.url}/ask`,
    };
    const params = { connection: 'crm' };
    await api.call('saveConnection', { params, body: { settings: { url: provider.url, auth } } });
    const { url, redirectUri } = await api.call('startConsent', { params });
    const back = `${redirectUri}?code=yes&state=${new URL(url).searchParams.get('state')}`;
    expect([(await fetch(back)).status, (await fetch(back)).status]).toEqual([200, 400]);
    await api.run(await api.create([{ id: 'get', type: 'http-collector', connection: 'crm', url: '/rows' }]));
    expect(provider.requests.at(-1)).toMatchObject({ path: '/rows', headers: { authorization: 'Bearer granted' } });
  });
});

test.each([
  ['orders', 480],
  ['products', 48],
  ['stock', 48],
  ['customers', 120],
  ['orders.csv', 480],
])("a detected model collects all of the sample's %s", async (name, rows) => {
  const { document } = await api.call('detect', { body: { input: `${server.origin}/sample/${name}` } });
  expect((await api.run(await api.create(document.nodes))).nodes).toMatchObject([{ status: 'done', rows }]);
});

test('the OpenAPI document describes every route, and Penstock can import it', async () => {
  const document = await api.call('openApi');
  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(operations.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(ROUTES).sort());
  expect(document.paths['/api/runs/{run}'].get.parameters).toMatchObject([
    { name: 'run', in: 'path' },
    { name: 'wait', required: false },
  ]);
  expect((await openApiOperations(JSON.stringify(document))).operations).toHaveLength(operations.length);
});
