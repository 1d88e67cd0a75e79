import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, numbered, table, test } from './rig.ts';

const ALL = numbered(1, 5);
const pairs = (object) => Object.entries(object).map(([name, value]) => ({ name, value }));
const OFFSET = { type: 'offset', in: 'template' };

test.for([
  [
    'form',
    { method: 'POST', body: { form: pairs({ at: '9', q: 'x' }) }, paging: { ...OFFSET, in: 'form', param: 'at' } },
    ({ text }) => /^at=(\d+)&q=x$/.exec(text)[1],
  ],
  ['header', { paging: { ...OFFSET, in: 'header', param: 'X-At' } }, ({ headers }) => headers['x-at']],
  ['path', { path: '/from/$page.value', paging: OFFSET }, ({ path }) => path.slice(6)],
  [
    'Range',
    { headers: pairs({ Range: 'items=$page.value-' }), paging: OFFSET },
    ({ headers }) => headers.range.slice(6, -1),
  ],
  ['text', { method: 'POST', body: { text: 'OFFSET $page.value' }, paging: OFFSET }, ({ text }) => text.slice(7)],
])('the position goes into a %s', async ([, { path = '', ...settings }, read], { rig }) => {
  const api = await rig.serve((request) => jsonAnswer(ALL.slice(+read(request), +read(request) + 2)));
  expect((await rig.run(chain(collector(api.url + path, settings)))).rows).toEqual(ALL);
});

test('a template pages each driving row of a request that may write', async ({ rig }) => {
  const api = await rig.serve(({ path }) => jsonAnswer(path.endsWith('/0') ? [{ path }] : []));
  const get = collector(`${api.url}/$in.n/$page.value`, { method: 'POST', paging: OFFSET });
  expect((await rig.run(chain(table('rows', numbered(1, 2)), get))).rows).toEqual([{ path: '/1/0' }, { path: '/2/0' }]);
});

test('before the first cursor, $page.value is empty, or null in JSON', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer({ rows: numbered(number), c: number === 1 ? 'a/"b' : null }));
  const body = { json: { after: '$page.value', q: 'from:$page.value' } };
  const paging = { type: 'cursor', in: 'template', path: 'c' };
  await rig.run(chain(collector(`${api.url}/list/$page.value`, { method: 'POST', body, rootPath: 'rows', paging })));
  expect(api.requests.map(({ target, text }) => [target, JSON.parse(text)])).toEqual([
    ['/list/', { after: null, q: 'from:' }],
    ['/list/a%2F%22b', { after: 'a/"b', q: 'from:a/"b' }],
  ]);
});

test.for([
  [{ paging: OFFSET }, /needs \$page.value/],
  [{ paging: { type: 'page' } }, /Give the parameter/],
  [{ paging: { type: 'page', param: 'p', in: 'form' } }, /needs a form body/],
  [{ query: pairs({ p: '$page.value' }) }, /set paging.in to template/],
])('%j is invalid', async ([settings, message], { rig }) => {
  const api = await rig.serve(() => jsonAnswer([]));
  await expect(rig.run(chain(collector(api.url, settings)))).rejects.toThrow(message);
});

test('an empty page 0 is followed by page 1, unless start is 0', async ({ rig }) => {
  const api = await rig.serve(({ path, query }) => {
    if (path === '/none' && query.p > 0) return { status: 404 };
    return jsonAnswer([[], numbered(1, 2), numbered(3)][query.p] ?? []);
  });
  const run = (path, start) =>
    rig.run(chain(collector(api.url + path, { paging: { type: 'page', param: 'p', start } })));
  expect((await run('/')).rows).toEqual(numbered(1, 3));
  expect(await run('/', 0)).toMatchObject({ status: 'done', rows: [] });
  expect(await run('/none')).toMatchObject({ status: 'done', rows: [] });
});

test.for([
  ['</a.css>; rel=preload; crossorigin, <?p=2>; rel="next"', 2],
  ['<?p=2>; title="a, <b>; rel=next"; rel=prev', 1],
  ['<?p=2>; rel="next"; results="false"', 1],
])('Link: %s gives %i pages', async ([link, pages], { rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer(numbered(number), number === 1 ? { link } : {}));
  expect((await rig.run(chain(collector(api.url)))).rows).toEqual(numbered(1, pages));
});

/** A request without an id opens a scroll, and each one with it moves that scroll on, whatever it is answered. */
function scrolling(rig, trouble) {
  const places = {};
  return rig.serve((request) => {
    const id = request.query.scroll ?? `s${request.number}`;
    const from = places[id] ?? 0;
    places[id] = from + 2;
    return request.number === 3 ? trouble(request) : jsonAnswer({ id, rows: ALL.slice(from, from + 2) });
  });
}
const SCROLL = { rootPath: 'rows', paging: { type: 'cursor', param: 'scroll', path: 'id', scroll: true } };

test.for([
  ['a lost reply', ({ response }) => void response.destroy(), 'GET'],
  ['a 503', () => ({ status: 503, headers: { 'retry-after': '0' } }), 'POST'],
])('a scroll starts over after %s', async ([, trouble, method], { rig }) => {
  const { status, rows, node } = await rig.run(
    chain(collector((await scrolling(rig, trouble)).url, { ...SCROLL, method })),
  );
  expect([status, rows, node.retries]).toEqual(['done', ALL, 1]);
});

test('a scroll starts over on a resume', async ({ rig }) => {
  const model = chain(collector((await scrolling(rig, () => ({ status: 500 }))).url, { ...SCROLL, retries: 0 }));
  expect((await rig.run(model)).status).toBe('failed');
  expect((await rig.run(model, { resume: true })).rows).toEqual(ALL);
});

test('an expression sees what it gave last', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer(numbered(number)));
  const next = '$pages < 3 ? {"query": {"trail": $last.query.trail & "x"}}';
  await rig.run(chain(collector(api.url, { paging: { type: 'expression', next } })));
  expect(api.requests.map(({ query }) => query.trail)).toEqual([undefined, 'x', 'xx']);
});
