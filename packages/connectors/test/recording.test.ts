import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { recordModel, testModel } from '@penstock/engine';
import { findPostgres, jsonAnswer, startPostgres } from '@penstock/testkit';
import { expect, onTestFinished } from 'vitest';
import { connectors } from '../src/node.ts';
import { chain, collector, exporter, numbered, test } from './rig.ts';

const sql = (query) => ({ id: 'calc', type: 'sql', query });

function recorder(rig) {
  const folder = path.join(rig.scratch.dir, 'model.test');
  const files = () =>
    readdirSync(folder, { recursive: true })
      .map((name) => path.join(folder, name))
      .filter((file) => statSync(file).isFile());
  const where = { workspace: rig.workspace, filesDir: rig.files, identity: 'test', trigger: 'command', folder };
  return {
    files,
    text: () =>
      files()
        .map((file) => readFileSync(file, 'utf8'))
        .join('\n'),
    record: (document, options) => recordModel(connectors, { ...where, document, ...options }),
    check: (document, options) => testModel(connectors, { document, folder, ...options }),
  };
}
const found = ({ nodes }) => nodes.flatMap(({ id, differences }) => differences.map((one) => ({ id, ...one })));

test('differences come cell by cell, a missing row shifts no others, and update accepts them', async ({ rig }) => {
  const { record, check } = recorder(rig);
  const api = await rig.serve(() => jsonAnswer(numbered(1, 4)));
  const model = (query) =>
    chain(collector(api.url), sql(query), exporter(`${api.url}/in`, { idempotencyKey: 'Idempotency-Key' }));
  await record(model('SELECT n, n * 2 AS twice FROM get'));
  expect((await check(model('SELECT n, n + n AS twice FROM get'))).status).toBe('passed');
  const changed = model('SELECT n, IF(n = 3, 0, n * 2) AS twice FROM get');
  expect(found(await check(changed))).toEqual([
    { id: 'calc', part: 'rows', kind: 'changed', row: 2, column: 'twice', expected: 6, actual: 0 },
    { id: 'send', part: 'requests', kind: 'changed', row: 2, column: 'body.twice', expected: 6, actual: 0 },
  ]);
  expect(found(await check(model('SELECT n, n * 2 AS twice FROM get WHERE n <> 2')))).toMatchObject([
    { id: 'calc', kind: 'removed', row: 1 },
    { id: 'send', kind: 'removed', row: 1 },
  ]);
  expect((await check(changed, { update: true })).status).toBe('updated');
  expect((await check(changed)).status).toBe('passed');
  expect(api.requests).toHaveLength(1);
});

test('a request that was not recorded fails, also where the node goes on after errors', async ({ rig }) => {
  const { record, check, text } = recorder(rig);
  const api = await rig.serve((request) => (request.path === '/down' ? { status: 403 } : jsonAnswer(numbered(1))));
  await record(chain(collector(`${api.url}/a`)));
  const before = text();
  const result = await check(chain(collector(`${api.url}/b`, { onError: 'continue' })), { update: true });
  expect(result).toMatchObject({ status: 'failed', nodes: [{ error: expect.stringMatching(/\/b was not recorded/) }] });
  expect((await record(chain(collector(`${api.url}/down`)))).recording).toBeUndefined();
  expect(text()).toBe(before);
});

test('tickets, secret cursors and secrets in rows are masked, and new ones change no byte', async ({ rig }) => {
  const { record, check, text } = recorder(rig);
  let round = 'A';
  const secret = (name) => `${name}9Zq81LmA0x7Tn2V${round}`;
  const api = await rig.serve(({ path, query, headers }) => {
    if (path === '/login') return jsonAnswer({ ticket: secret('t'), refresh_token: secret('r') });
    const page = [undefined, secret('p1'), secret('p2')].indexOf(query.token);
    const rows = [
      { page, password: `pw${round}${page}x`, echo: [headers['x-auth'], headers.authorization, query.shop] },
    ];
    return jsonAnswer({ rows, next: page < 2 ? `${api.url}/rows?token=${secret(`p${page + 1}`)}` : null });
  });
  const document = {
    ...chain(
      collector('/login', { id: 'login', method: 'POST', readOnly: true, body: { json: { password: '$params.pin' } } }),
      collector('/rows?shop=$secrets.shop', {
        ...{ rootPath: 'rows', headers: [{ name: 'X-Auth', value: '$in.ticket' }] },
        paging: { type: 'next-url', path: 'next' },
      }),
    ),
    params: { pin: '' },
    defaults: { 'http-collector': { connection: 'shop' } },
  };
  const options = () => ({
    params: { pin: secret('i') },
    connections: {
      shop: { url: api.url, auth: { type: 'bearer', token: secret('b') }, secrets: { shop: secret('s') } },
    },
  });
  expect((await record(document, options())).recording).toMatchObject({ rows: 4 });
  const first = text();
  expect(first).not.toMatch(/9Zq81|pwA|127\.0\.0\.1/);
  round = 'B';
  await record(document, options());
  expect(text()).toBe(first);
  expect((await check(document)).status).toBe('passed');
});

test('a secret inside a packed reply is kept out by recording the rows alone', async ({ rig }) => {
  const { record, check, text } = recorder(rig);
  const api = await rig.serve(() => ({ body: gzipSync('user,password\nada,f3Zq81LmA0x7Tn2V\n') }));
  const document = chain(collector(`${api.url}/users.csv.gz`));
  await record(document);
  expect(text()).not.toMatch(/base64|f3Zq81/);
  expect((await check(document)).status).toBe('passed');
});

test.for([
  ['text/csv', 'a,b\r\n1.50,"x\r\ny"\n2,"z\nw"'],
  ['text/csv; charset=latin1', Buffer.from('a\ncafé\n', 'latin1')],
  ['application/json', '[ {"b": 1.50, "id": 12345678901234567890, "s": "\\u00e9\\r\\n", "__proto__": 1} ]'],
  ['application/json', '[{"b":1,"2":2,"1":3}]'],
])('%s comes back the same after git has converted line ends', async ([type, body], { rig }) => {
  const { record, check, files } = recorder(rig);
  const api = await rig.serve(() => ({ headers: { 'content-type': type }, body }));
  const document = chain(collector(api.url));
  await record(document);
  const expected = readFileSync(
    files().find((file) => file.includes('expected')),
    'utf8',
  );
  expect(JSON.parse(expected).rows).toEqual((await rig.run(document)).texts.map((text) => JSON.parse(text)));
  for (const file of files()) writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
  expect((await check(document)).status).toBe('passed');
});

test('a file source is kept with its types, and what a file exporter would write is compared', async ({ rig }) => {
  const { record, check, files } = recorder(rig);
  const rows =
    '{"zip":"007","sum":1.50,"any":"1","day":"2024-01-02"}\n{"zip":"12","sum":2.25,"any":{"a":1},"day":null}\n{"any":2}';
  writeFileSync(path.join(rig.files, 'in.jsonl'), rows);
  const model = (from, to) =>
    chain(
      { id: 'in', type: 'file-collector', path: from, columns: { day: 'date' } },
      { id: 'out', type: 'file-exporter', path: to },
    );
  await record(model('in.jsonl', 'a.csv'));
  rmSync(rig.files, { recursive: true });
  const [source, expected] = ['sources/in', 'expected/in'].map((name) =>
    JSON.parse(
      readFileSync(
        files().find((file) => file.includes(name)),
        'utf8',
      ),
    ),
  );
  expect([expected.columns, expected.rows]).toEqual([source.columns, source.rows]);
  expect(found(await check(model('in.jsonl', 'b.csv')))).toMatchObject([
    { part: 'write', expected: 'a.csv', actual: 'b.csv' },
  ]);
  expect((await check(model('other.jsonl', 'a.csv'))).nodes[0].error).toMatch(/not recorded/);
});

test('a sensor keeps only its last answer, and a test neither waits nor reads the clock', async ({ rig }) => {
  const { record, check, text } = recorder(rig);
  const api = await rig.serve(({ number }) => jsonAnswer({ state: number < 3 ? 'busy' : 'done' }));
  const sensor = {
    id: 'wait',
    type: 'http-sensor',
    url: `${api.url}/$run.id?at=$run.started`,
    check: 'body.state = "done"',
  };
  await record(chain({ ...sensor, pokeIntervalSeconds: 0.01 }));
  expect(text()).not.toContain('busy');
  expect((await check(chain(sensor))).status).toBe('passed');
  expect((await check(chain({ ...sensor, check: 'false' }))).nodes[0].error).toMatch(/gave up/);
});

test('a recording of version 1 passes, and a damaged or newer one is refused', async ({ rig }) => {
  const fixture = path.join(import.meta.dirname, 'fixtures/recording-v1');
  const document = JSON.parse(readFileSync(path.join(fixture, 'model.json'), 'utf8'));
  expect((await testModel(connectors, { document, folder: path.join(fixture, 'model.test') })).status).toBe('passed');
  for (const [text, words] of [
    ['{"version": 2}', /newer/],
    ['<<<<<<< ours', /merge conflict/],
  ]) {
    writeFileSync(path.join(rig.files, 'recording.json'), text);
    await expect(testModel(connectors, { document, folder: rig.files })).rejects.toThrow(words);
  }
});

test.skipIf(!findPostgres().path).for(['NaN', '1e300'])(
  'a database source with the float %s comes back value for value, with the database gone',
  async (odd, { rig }) => {
    const { record, check, files } = recorder(rig);
    const postgres = await startPostgres();
    onTestFinished(postgres.stop);
    const query = `SELECT 9007199254740993 AS id, 1.10::numeric AS sum, '${odd}'::float8 AS odd, 0.1::float8 AS part, '' AS blank,
    '007' AS code, 'null' AS word, '"12"'::jsonb AS quoted, '{"a": 1.50}'::jsonb AS nested, ARRAY[1, 2] AS list, '\\x00ff'::bytea AS bytes,
    timestamptz '2024-01-02 03:04:05.678901+02' AS at, date '2024-01-02' AS day, NULL::int AS none`;
    const document = chain(
      { id: 'in', type: 'postgres-collector', connection: 'db', query, incremental: { field: 'at' } },
      { id: 'out', type: 'postgres-exporter', connection: 'db', table: 'copy', mode: 'append' },
    );
    await record(document, { connections: { db: { url: postgres.url } } });
    await postgres.stop();
    const [source, expected] = ['sources/in', 'expected/in'].map((name) => {
      const text = readFileSync(
        files().find((file) => file.includes(name)),
        'utf8',
      );
      return text.slice(text.indexOf('"columns"'));
    });
    expect(expected).toBe(source);
    expect(source).toContain('"id":9007199254740993');
    expect((await check(document)).status).toBe('passed');
  },
);

test('a change of where or how rows are written is a difference, though no row changes', async ({ rig }) => {
  const { record, check } = recorder(rig);
  const api = await rig.serve(() => jsonAnswer(numbered(1, 2)));
  const load = { id: 'load', type: 'sqlite-exporter', path: '$params.file', table: 't', mode: 'merge', key: ['n'] };
  const model = (settings, url = '/$remote.id', file = 'a.db') => ({
    ...chain(
      collector(api.url),
      { ...load, ...settings },
      exporter(api.url, { key: ['n'], sync: { update: false, remove: { url: api.url + url } } }),
    ),
    params: { file },
  });
  await record(model());
  const changed = async (...edits) => found(await check(model(...edits))).map(({ column }) => column);
  expect(await changed({ label: 'Load', path: 'a.db' })).toEqual([]);
  expect(await changed({ partial: true, type: 'duckdb-exporter' })).toEqual(['type', 'partial']);
  expect(await changed({}, '/all/$remote.id', 'b.db')).toEqual(['path', 'sync.remove.url']);
});

test('it says what a test does not cover, and keeps files that are not its own', async ({ rig }) => {
  const { record, check } = recorder(rig);
  const api = await rig.serve(() => jsonAnswer([{ token: 'USDC' }]));
  const model = chain(collector(api.url), sql("FROM get WHERE token = 'USDC'"), exporter(api.url), {
    ...sql('FROM send'),
    id: 'after',
  });
  const { recording } = await record(model);
  expect(recording.warnings).toEqual([expect.stringContaining('"calc" gives 0 rows in place of 1')]);
  expect((await check(model)).nodes.filter(({ skipped }) => skipped)).toMatchObject([{ id: 'after' }]);
  const notes = path.join(recording.folder, 'expected', 'NOTES.md');
  writeFileSync(notes, 'mine');
  await record(model);
  expect(readFileSync(notes, 'utf8')).toBe('mine');
});
