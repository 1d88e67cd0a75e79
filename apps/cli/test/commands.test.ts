import { readFileSync } from 'node:fs';
import { eventually, jsonAnswer, Sandbox, startServer } from '@penstock/testkit';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';

let box: Sandbox;
beforeEach(() => {
  box = new Sandbox();
});
afterEach(() => box.close());

async function serve(handler) {
  const api = await startServer(handler);
  onTestFinished(() => api.close());
  return api;
}

const model = (nodes, rest = {}) => box.write('model.json', { penstock: 1, nodes, ...rest });
const sending = (url, settings = {}) =>
  model(
    [
      { id: 'rows', type: 'table', rows: [{ n: 1 }, { n: 2 }, { n: 3 }] },
      { id: 'send', type: 'http-exporter', url, ...settings },
    ],
    {
      pipes: [{ from: 'rows', to: 'send' }],
    },
  );

test('--version and --help succeed, and a wrong option is exit code 2', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url)));
  expect(await box.run(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await box.run(['--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/serve[\s\S]*detect[\s\S]*Exit codes/),
  });
  expect((await box.run(['run', 'a.json', '--resume', '--restart'])).code).toBe(2);
});

test('rows go to stdout, digit for digit, and the summary to stderr', async () => {
  const api = await serve(({ query }) => ({
    headers: { 'content-type': 'application/json' },
    body: `{"id":${query.id}}`,
  }));
  const file = model([{ id: 'get', type: 'http-collector', url: `${api.url}/?id=$params.id` }], { params: { id: 1 } });
  const { code, stdout, stderr } = await box.run(['run', file, '--print', 'get', '--param', 'id=18446744073709551617']);
  expect([code, stdout]).toEqual([0, '{"id":18446744073709551617}\n']);
  expect(stderr).toMatch(/^get: 1 row, 1 request, .*\nRun done/);
});

test("a failure names the node, prints no rows, and lets none of a server's control codes through", async () => {
  const api = await serve(() => ({ status: 400, body: '\u001b[2Jno such shop' }));
  const { code, stdout, stderr } = await box.run([
    'run',
    model([{ id: 'shops', type: 'http-collector', url: api.url }]),
    '--print',
    'shops',
  ]);
  expect([code, stdout, stderr.includes('\u001b')]).toEqual([1, '', false]);
  expect(stderr).toMatch(/shops: error: .*400.*no such shop/);
});

test('an invalid model, file, node or parameter is exit code 2, with its place', async () => {
  const good = box.write('good.json', { penstock: 1, nodes: [] });
  for (const [args, message] of [
    [
      [
        'validate',
        model([
          { id: 'a', type: 'sql' },
          { id: 'b', type: 'table', rows: 1 },
        ]),
      ],
      /node "a", query.*\n.*node "b", rows/,
    ],
    [['run', box.write('broken.json', '{\n"penstock": 1,}')], /broken.json: .*line 2/],
    [
      ['validate', box.write('sql.json', { penstock: 1, nodes: [{ id: 'q', type: 'sql', query: 'SELEC 1' }] })],
      /node "q", query/,
    ],
    [['run', 'gone.json'], /gone.json: There is no such file/],
    [['run', good, '--print', 'a'], /no node "a"/],
    [['run', good, '--param', 'a=1'], /no parameter "a"/],
  ]) {
    expect(await box.run(args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  }
});

test('runs gives the report as JSON, and can dismiss it', async () => {
  const api = await serve(({ number }) => ({ status: number === 2 ? 422 : 200 }));
  const file = sending(api.url, { onError: 'continue' });
  expect((await box.run(['run', file])).code).toBe(3);
  const [report] = JSON.parse((await box.run(['runs', file])).stdout);
  expect(report).toMatchObject({
    status: 'partial',
    unresolved: true,
    nodes: [{ rows: 3 }, { requests: 3, failedRows: 1 }],
  });
  await box.run(['runs', '--dismiss', report.id]);
  expect(JSON.parse((await box.run(['runs'])).stdout)).toMatchObject([{ id: report.id, unresolved: false }]);
});

test.each(['SIGINT', 'SIGKILL'])(
  'after %s a plain run is refused, and the row in flight waits for --resend',
  async (signal) => {
    const api = await serve(({ number }) => (number === 2 ? undefined : jsonAnswer({})));
    const file = sending(api.url);
    const running = box.start(['run', file]);
    await eventually(() => api.requests.length === 2);
    await running.stop(signal);
    expect(await box.run(['run', file])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/--resume.*--restart/),
    });
    expect(await box.run(['run', file, '--resume'])).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('1 row in doubt'),
    });
    expect((await box.run(['run', file, '--resend'])).code).toBe(0);
    expect(api.requests.map(({ text }) => JSON.parse(text).n)).toEqual([1, 2, 3, 2]);
  },
);

test('a reader that leaves early does not fail the run', async () => {
  const running = box.start([
    'run',
    model([{ id: 'many', type: 'sql', query: 'FROM range(500000)' }]),
    '--print',
    'many',
  ]);
  running.child.stdout.once('data', () => running.child.stdout.destroy());
  expect((await running.finished).code).toBe(0);
});

test('schema describes every node type', async () => {
  const { properties } = JSON.parse((await box.run(['schema'])).stdout);
  expect(properties.nodes.items.anyOf.map((node) => node.properties.type.const)).toEqual(
    expect.arrayContaining(['http-collector', 'sql', 'postgres-exporter']),
  );
});

test('validate and test take several models, name each, and exit with the worst result', async () => {
  const rows = (name, n, rest = {}) =>
    box.write(name, { penstock: 1, nodes: [{ id: 'rows', type: 'table', rows: [{ n }], ...rest }] });
  const [one, two, bad] = [rows('one.json', 1), rows('two.json', 2), rows('bad.json', 3, { colour: 'red' })];
  expect(await box.run(['validate', bad, 'gone.json', one])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/bad\.json: node "rows", colour.*gone\.json.*one\.json is valid/s),
  });
  expect((await box.run(['record', one])).stderr).toContain('real rows');
  rows('one.json', 5);
  expect(await box.run(['test', one])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('rows: row 1, column n: 1 → 5'),
  });
  expect((await box.run(['test', two, one, '--update'])).code).toBe(2);
  expect((await box.run(['test', one])).code).toBe(0);
});
