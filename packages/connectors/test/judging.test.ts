import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, numbered, table, test } from './rig.ts';

const sensor = (url, settings) => ({ id: 'wait', type: 'http-sensor', url, pokeIntervalSeconds: 0.02, ...settings });

test('errors beside the rows fail a request, unless a check takes over', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({ rows: numbered(1), errors: ['no access to prices'] }));
  const run = (settings) => rig.run(chain(collector(api.url, { rootPath: 'rows', ...settings })));
  expect((await run()).error).toMatch(/no access to prices/);
  expect((await run({ check: '$count(body.rows) = 1' })).rows).toEqual(numbered(1));
  expect((await run({ check: 'body.rows' })).node.error).toMatchObject({ field: 'check' });
});

test('retryIf asks again and counts the retry', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer({ busy: number === 1 }));
  const { rows, node } = await rig.run(chain(collector(api.url, { retryIf: 'body.busy' })));
  expect([rows, node.retries]).toEqual([[{ busy: false }], 1]);
});

test('a filter that never matches is a warning', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({ rows: numbered(1, 3) }));
  expect((await rig.run(chain(collector(api.url, { filter: 'body.rows[n > 1]' })))).rows).toEqual(numbered(2, 3));
  expect((await rig.run(chain(collector(api.url, { filter: 'rows' })))).node.warnings).toEqual([
    expect.stringMatching(/no result/),
  ]);
});

test('a failed request under onError makes the table, and what derives from it, incomplete', async ({ rig }) => {
  const api = await rig.serve(
    ({ path }) => ({ '/2': { status: 404 }, '/3': { status: 400 } })[path] ?? jsonAnswer({ path }),
  );
  const get = collector(`${api.url}/$in.n`, { onError: 'continue', emptyStatus: [404] });
  const { status, rows, node } = await rig.run(
    chain(table('rows', numbered(1, 4)), get, { id: 'all', type: 'sql', query: 'FROM get' }),
  );
  expect([status, rows, node.incomplete]).toEqual([
    'partial',
    [{ path: '/1' }, { path: '/4' }],
    'in "get", 1 request failed',
  ]);
});

test('an empty table keeps the columns of its last run', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer(number === 1 ? numbered(1) : []));
  const counting = chain(collector(api.url), { id: 'count', type: 'sql', query: 'SELECT count(n) AS c FROM get' });
  expect([(await rig.run(counting)).rows, (await rig.run(counting)).rows]).toEqual([[{ c: 1 }], [{ c: 0 }]]);
});

test('a sensor waits through 404, 503 and a check that does not hold', async ({ rig }) => {
  const answers = [{ status: 404 }, { status: 503 }, jsonAnswer({ done: false }), jsonAnswer({ done: true })];
  const api = await rig.serve(({ number }) => answers[number - 1]);
  expect((await rig.run(chain(sensor(api.url, { check: 'body.done' })))).rows).toEqual([{ done: true }]);
});

test('a sensor shows its wait, and can be cancelled in it', async ({ rig }) => {
  const api = await rig.serve(() => ({ status: 404 }));
  const controller = new AbortController();
  const onReport = ({ nodes }) => nodes[0].waiting?.reason.includes('404') && controller.abort();
  const { status } = await rig.run(chain(sensor(api.url, { pokeIntervalSeconds: 600 })), {
    onReport,
    signal: controller.signal,
  });
  expect(status).toBe('cancelled');
});

test('a sensor that gives up fails, or with softFail skips what follows', async ({ rig }) => {
  const api = await rig.serve(() => ({ status: 404 }));
  const run = (softFail) => rig.run(chain(sensor(api.url, { waitSeconds: 0.1, softFail }), collector(api.url)));
  expect((await run(false)).error).toMatch(/404.*waitSeconds/);
  expect(await run(true)).toMatchObject({ status: 'done', node: { status: 'skipped' } });
});
