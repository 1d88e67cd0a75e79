import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, numbered, test } from './rig.ts';

const PAGE = { type: 'page', param: 'p' };
const paged = (url, paging, settings = {}) => chain(collector(url, { paging, ...settings }));
const pagesOf =
  (pages, past = () => jsonAnswer([])) =>
  ({ query }) =>
    pages[query.p] ? jsonAnswer(pages[query.p]) : past();

test.for([
  [{ has_more: true }],
  [{ pageInfo: { hasNextPage: true } }],
  [{ '@odata.nextLink': 'https://example.com/2' }],
  [{ meta: { next_cursor: 'abc' } }],
  [{ links: [{ rel: 'next', href: '/2' }] }],
  [{ paging: { next: { after: '7' } } }],
  [{ page: 1, total_pages: 2 }],
  [{ total: 9, limit: 1 }],
])('a first page with %j is not passed off as the whole', async ([beside], { rig }) => {
  const api = await rig.serve(() => jsonAnswer({ rows: numbered(1), ...beside }));
  expect((await rig.run(paged(api.url, undefined, { rootPath: 'rows' }))).error).toMatch(
    /offers more rows.*Set paging/,
  );
  expect((await rig.run(paged(api.url, undefined))).error).toMatch(/offers more rows/);
  expect((await rig.run(paged(api.url, { type: 'none' }, { rootPath: 'rows' }))).rows).toEqual(numbered(1));
  expect((await rig.run(paged(api.url, undefined, { rootPath: 'rows', limit: 1 }))).rows).toEqual(numbered(1));
});

test.for([
  [{ next: null }],
  [{ next_cursor: '' }],
  [{ has_more: false, next_cursor: 'abc' }],
  [{ page: 2, total_pages: 2 }],
  [{ total: 1, limit: 5 }],
])('a page with %j is the whole', async ([beside], { rig }) => {
  const api = await rig.serve(() => jsonAnswer({ rows: [{ next: 'week' }], ...beside }));
  expect((await rig.run(paged(api.url, undefined, { rootPath: 'rows' }))).node).toMatchObject({
    rows: 1,
    warnings: [],
  });
});

test('a mistyped cursor path is caught by what the reply offers', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({ rows: numbered(1), next: 'b' }));
  const { error } = await rig.run(paged(api.url, { type: 'cursor', param: 'c', path: 'nxt' }, { rootPath: 'rows' }));
  expect(error).toMatch(/nothing at "nxt".*"path": "next"/);
});

test('a cursor that comes round is an error, unless its page is empty', async ({ rig }) => {
  const api = await rig.serve(({ path, query }) =>
    jsonAnswer({ rows: query.c && path === '/empty' ? [] : numbered(1), next: 'same' }),
  );
  const run = (path) =>
    rig.run(paged(api.url + path, { type: 'cursor', param: 'c', path: 'next' }, { rootPath: 'rows' }));
  expect((await run('/full')).error).toMatch(/came back to .*c=same/);
  expect((await run('/empty')).rows).toEqual(numbered(1));
});

test('a repeated page is never taken twice', async ({ rig }) => {
  const outcome = async (pages, past) => {
    const api = await rig.serve(pagesOf(pages, () => jsonAnswer(past)));
    const { status, rows } = await rig.run(paged(api.url, PAGE));
    return [status, rows.length];
  };
  const [one, two, short] = [numbered(1, 2), numbered(3, 4), numbered(5)];
  expect(await outcome([one], one)).toEqual(['failed', 0]);
  expect(await outcome([one, two], two)).toEqual(['partial', 4]);
  expect(await outcome([one, two, short], short)).toEqual(['done', 5]);
  expect(await outcome([one, two, short], one)).toEqual(['done', 5]);
});

test('a refusal past the end needs endStatus, or the total', async ({ rig }) => {
  const api = await rig.serve(({ query }) =>
    query.p < 2 ? jsonAnswer(numbered(+query.p), { 'x-size': '2' }) : { status: 416 },
  );
  expect((await rig.run(paged(api.url, PAGE))).error).toMatch(/add 416 to paging.endStatus/);
  expect((await rig.run(paged(api.url, { ...PAGE, endStatus: [416] }))).rows).toEqual(numbered(0, 1));
  expect((await rig.run(paged(api.url, { ...PAGE, totalHeader: 'X-Size' }))).node).toMatchObject({
    rows: 2,
    statedTotal: 2,
  });
});

test('ending short of the total, or while the server says more, is incomplete', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({ rows: numbered(1), total: 3, more: true, next: null }));
  for (const [ending, why] of [
    [{ totalPath: 'total' }, /1 row of the 3/],
    [{ hasMorePath: 'more' }, /more was true/],
  ]) {
    const { status, node } = await rig.run(
      paged(api.url, { type: 'next-url', path: 'next', ...ending }, { rootPath: 'rows' }),
    );
    expect([status, node.incomplete]).toEqual(['partial', expect.stringMatching(why)]);
  }
});

test('maxPages allows that many pages of rows and no more', async ({ rig }) => {
  const api = await rig.serve(pagesOf([numbered(1), numbered(2), numbered(3)]));
  expect((await rig.run(paged(api.url, { ...PAGE, maxPages: 3 }))).rows).toEqual(numbered(1, 3));
  expect((await rig.run(paged(api.url, { ...PAGE, maxPages: 2 }))).error).toMatch(/maxPages/);
});

test('a limit stops fetching, ahead too', async ({ rig }) => {
  const api = await rig.serve(({ query }) => jsonAnswer(numbered(query.p * 2, query.p * 2 + 1)));
  expect((await rig.run(paged(api.url, PAGE, { limit: 9, concurrency: 16 }))).rows).toEqual(numbered(0, 8));
  expect(api.requests).toHaveLength(5);
});

test('a server that includes the row it goes on from gives that row once', async ({ rig }) => {
  const api = await rig.serve(({ query }) =>
    jsonAnswer(
      numbered(1, 8)
        .filter(({ n }) => n >= (query.from ?? 0))
        .slice(0, 3),
    ),
  );
  const { status, rows } = await rig.run(paged(api.url, { type: 'field', param: 'from', field: 'n' }));
  expect([status, rows]).toEqual(['done', numbered(1, 8)]);
});

test('an expression merges its body and headers over the last request', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer(numbered(number)));
  const next = '$pages < 2 ? {"body": {"page": {"after": body[-1].n}}, "headers": {"X-Page": $pages}}';
  await rig.run(
    paged(api.url, { type: 'expression', next }, { method: 'POST', body: { json: { page: { size: 1 } } } }),
  );
  expect(api.requests.map(({ text, headers }) => [text, headers['x-page']])).toEqual([
    ['{"page":{"size":1}}', undefined],
    ['{"page":{"size":1,"after":1}}', '1'],
  ]);
});

test('each row leads to the request that brought it', async ({ rig }) => {
  const api = await rig.serve(({ query }) => ({
    headers: { 'content-type': 'text/csv' },
    body: ['n\n1\n2\n', 'n\n3\n'][query.p] ?? 'n\n',
  }));
  const { report } = await rig.run(paged(api.url, PAGE));
  const { total, requests } = await rig.store.requests(report.id, 'get', { row: 2 });
  expect([total, requests]).toEqual([
    3,
    [expect.objectContaining({ number: 2, url: `${api.url}/?p=1`, firstRow: 2, rowCount: 1 })],
  ]);
  expect(Buffer.from((await rig.store.reply(report.id, 'get', 2, 100)).bytes).toString()).toBe('n\n3\n');
});

test.for([[[]], [numbered(2)]])(
  'once the total has come, an endless cursor ends at the page %j',
  async ([past], { rig }) => {
    const api = await rig.serve(({ number }) =>
      jsonAnswer({ rows: number <= 2 ? numbered(number) : past, total: 2, next: number }),
    );
    const { status, rows } = await rig.run(
      paged(api.url, { type: 'cursor', param: 'c', path: 'next', totalPath: 'total' }, { rootPath: 'rows' }),
    );
    expect([status, rows, api.requests.length]).toEqual(['done', numbered(1, 2), 3]);
  },
);
