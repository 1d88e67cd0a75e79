import { withValueAt } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, numbered, table, test } from './rig.ts';

const TWO = [{ id: 1 }, { id: 2 }];
const OFFSET = { type: 'offset', param: 'offset' };

async function get(rig, answer, settings = {}) {
  const api = await rig.serve(typeof answer === 'function' ? answer : () => answer);
  const node = collector(api.url, { rootPath: 'rows', ...settings });
  return { ...(await rig.run(chain(node))), asked: node };
}

const fixed = (node, { set }) =>
  Object.entries(set).reduce((changed, [path, value]) => withValueAt(changed, path, value), node);

test.for([
  [{ total: 250 }],
  [{ id: 'search-1', total: 250 }],
  [{ count: 250, next: null }],
  [{ total: { value: 10_000, relation: 'gte' } }],
  [{ '@odata.count': 250 }],
  [{ meta: { pagination: { total_pages: 2 } } }],
  [{ truncated: true, has_more: false }],
  [{ truncated: false, next_url: '/2' }],
  [{ count: 2, next: '/2' }],
  [{ done: false }],
  [{ more: true, count: '2' }],
  [{ cursor: 'k9' }],
  [{ offset: 'itr9/rec3' }],
  [{ last_seq: '2-x', pending: 7 }],
  [{ timed_out: true }],
  [{ _shards: { total: 5, failed: 1 } }],
  [{ account_id: 5, next: '/2' }],
  [{ job_id: 5, truncated: true }],
  [{ paging: { next: { after: 'k9' } } }],
  [{ count: 250, page: 1 }],
  [{ warnings: ['results truncated due to limit'] }],
  [{}, { 'X-WP-Total': '250' }],
  [{}, { 'X-Next-Page': '2' }],
  [{}, { 'Next-Range': ']2..' }],
  [{}, { 'X-Pagination': '{"TotalCount":250}' }],
  [{}, { 'Content-Range': 'items 0-1/250' }],
  [{}, { 'Content-Range': 'items 0-1/*' }, 206],
  [{ rows: [{ id: 1 }, { id: 2, _more_changes: true }] }],
  [{ rows: [{ id: 1, lines: { nodes: [], pageInfo: { hasNextPage: true } } }] }],
])(
  '%j with %j stops the run, and each fix that it offers gets past it',
  async ([beside, headers, status = 200], { rig }) => {
    const stopped = await get(rig, { ...jsonAnswer({ rows: TWO, ...beside }, headers), status });
    expect(stopped.status).toMatch(/failed|partial/);
    expect(stopped.error ?? stopped.node.incomplete).toMatch(/paging\.ignore/);
    expect(stopped.node.proof).toBeUndefined();
    for (const fix of stopped.node.fixes.slice(-2))
      expect((await rig.run(chain(fixed(stopped.asked, fix)))).status).toBe('done');
  },
);

test.for([
  [{ '@odata.deltaLink': '/delta', nextSyncToken: 'later' }],
  [{ paging: { cursors: { before: 'a', after: 'b' } } }],
  [{ bookmark: 'g1AAAA' }],
  [{ cursor: 'k9', limit: 50 }],
  [{ _links: { next: { href: null, title: 'Next' }, prev: { href: '/0' } } }],
  [{ next_cursor: 0, next_page: -1, next_token: 'null' }],
  [{ paging: { start: 0, count: 10 } }],
  [{ recordsTotal: 250, recordsFiltered: 2 }],
  [{ resultSizeEstimate: 201 }],
  [{ _shards: { total: 5 }, stats: { total: 900 }, rate_limit: { next: 'soon' } }],
  [{ artists: { items: [{ id: 9 }], total: 80, next: '/artists?p=2' } }],
  [{ total: 2, limit: 100, _links: { next: '/?offset=100' } }],
  [{ page: 1, next_page: 1 }],
  [{ subtotal: 30, tax: 6, total: 36 }],
  [
    {
      total: 50,
      rows: [
        { price: 10, qty: 1 },
        { price: 20, qty: 2 },
      ],
    },
  ],
  [{ total: 3, closed: [{ id: 3 }] }],
  [{ after: '2024-01-01T00:00:00Z', start: 'Monday' }],
  [{ rows: [{ total: 250, has_more: true, next: '/2', partial: true }, {}] }],
  [{}, { 'X-RateLimit-Total': '5000', 'X-Nextjs-Cache': 'HIT', 'Content-Range': '0-1/*' }],
])('%j with %j only looks like a sign', async ([beside, headers], { rig }) => {
  const { node } = await get(rig, jsonAnswer({ rows: TWO, ...beside }, headers));
  expect(node).toMatchObject({ status: 'done', rows: 2, warnings: [] });
  expect(node.incomplete).toBeUndefined();
});

test.for([
  [{ id: 7, total: 36, done: false, next: { id: 8, title: 'Later' }, lines: TWO }, 'lines', 2],
  [{ id: 7, total: 36, done: false, truncated: true, lines: TWO }, undefined, 1],
  [{ name: 'Chores', total: 5, done: false, tags: ['home'] }, undefined, 1],
  [{ total: 3, orders: [{ lines: TWO }, { lines: [] }, { lines: [] }] }, 'orders.*.lines', 2],
  [{ total: 3, items: numbered(1, 3), labels: TWO }, 'labels', 2],
  [{ meta: { total: 2 }, data: { items: TWO } }, 'data', 1],
])('%j at %s is whole', async ([document, rootPath, rows], { rig }) => {
  const { status, node } = await get(rig, jsonAnswer(document), { rootPath });
  expect([status, node.rows]).toEqual(['done', rows]);
});

test('a record with an empty list is one row to a total in a header', async ({ rig }) => {
  const { node } = await get(rig, jsonAnswer({ id: 7, tags: [] }, { 'X-Total-Count': '1' }), { rootPath: undefined });
  expect(node.proof).toBe('1 of 1 stated');
});

test.for([
  [[{ page: 1, pages: 6 }, TWO], '1', /"0.pages" is 6/],
  [{ data: { items: TWO, has_more: true } }, 'data', /"data.has_more" is true/],
])('in %j, the sign beside %s is found', async ([document, rootPath, sign], { rig }) => {
  expect((await get(rig, jsonAnswer(document), { rootPath })).error).toMatch(sign);
});

test('a cursor of any name is found where its path was meant to lead', async ({ rig }) => {
  const paging = { type: 'cursor', param: 'c', path: 'resume_at' };
  const { node } = await get(rig, jsonAnswer({ rows: TWO, meta: { resume_at: 'k9' } }), { paging });
  expect(node.fixes[0].set.paging).toMatchObject({ param: 'c', path: 'meta.resume_at' });
});

test('a total may be named after its list', async ({ rig }) => {
  const { error } = await get(rig, jsonAnswer({ users: TWO, total_users: 9 }), { rootPath: 'users' });
  expect(error).toMatch(/"total_users" is 9, and 2 rows came/);
});

test.for([
  ['a next URL', (from, more) => [{ links: { next: more && `?offset=${from + 2}` } }]],
  ['a token', (from, more) => [{ nextPageToken: more ? `t${from + 2}` : undefined }]],
  ['an offset', (from) => [{ offset: from, total: 5 }]],
  ['a page count', () => [{}, { 'X-Total-Pages': '3' }]],
])('the first fix for %s fetches the rest', async ([, beside], { rig }) => {
  const stopped = await get(rig, ({ query }) => {
    const from = Number(query.offset ?? query.pageToken?.slice(1) ?? ((query.page ?? 1) - 1) * 2);
    const [members, headers] = beside(from, from + 2 < 5);
    return jsonAnswer({ rows: numbered(1, 5).slice(from, from + 2), ...members }, headers);
  });
  const { status, rows } = await rig.run(chain(fixed(stopped.asked, stopped.node.fixes[0])));
  expect([status, rows]).toEqual(['done', numbered(1, 5)]);
});

const paged =
  (all, beside) =>
  ({ query }) => {
    const rows = all.slice(+query.offset, +query.offset + 2);
    return jsonAnswer({ rows, ...beside(rows, +query.offset) });
  };

test.for([
  ['counts its own rows', (rows) => ({ count: rows.length, totalCount: rows.length })],
  ['counts the rows that are left', (_, from) => ({ total: 5 - from })],
  ['adds up its own rows', (rows) => ({ total: rows.reduce((sum, { n }) => sum + n, 0) })],
  ['adds up all rows', () => ({ total: 515 })],
  ['states 0 once it is empty', (rows) => ({ total: rows.length && 5 })],
  ['always offers a next one', (_, from) => ({ next: `?offset=${from + 2}` })],
])('a page that %s is read once, without alarm', async ([, beside], { rig }) => {
  const { status, rows, node } = await get(rig, paged(numbered(101, 105), beside), { paging: OFFSET, concurrency: 1 });
  expect([status, rows, node.requests]).toEqual(['done', numbered(101, 105), 4]);
});

test('a sign on an earlier page counts only if that page lacks rows', async ({ rig }) => {
  const run = (name) =>
    get(
      rig,
      paged(numbered(1, 5), (_, from) => ({ [name]: from === 2 })),
      { paging: OFFSET },
    );
  expect((await run('truncated')).status).toBe('done');
  expect((await run('incomplete_results')).node.incomplete).toMatch(
    /a page lacks rows \("incomplete_results" is true\)/,
  );
});

test('rows that start passes over are not missed', async ({ rig }) => {
  const { status, rows } = await get(
    rig,
    paged(numbered(1, 7), () => ({ total: 7 })),
    { paging: { ...OFFSET, start: 4 } },
  );
  expect([status, rows]).toEqual(['done', numbered(5, 7)]);
});

test('a total excuses a refusal, unless it is a lower bound or looks like a cap', async ({ rig }) => {
  const run = async (count, total, paging = OFFSET) => {
    const answer = ({ query: { offset } }) =>
      offset >= count ? { status: 400 } : jsonAnswer({ total, rows: numbered(+offset + 1, +offset + count / 2) });
    return (await get(rig, answer, { paging })).status;
  };
  expect(await run(6, 6)).toBe('done');
  expect(await run(6, { value: 6, relation: 'gte' }, { ...OFFSET, totalPath: 'total.value' })).toBe('failed');
  expect(await run(1000, 1000)).toBe('failed');
  expect(await run(6, null, { ...OFFSET, endStatus: [400] })).toBe('done');
  expect(await run(100, null, { ...OFFSET, endStatus: [400] })).toBe('partial');
});

test.for([[{ status: 400 }], [jsonAnswer({ rows: numbered(1), has_more: true, c: 'b' })]])(
  'a cursor beside has_more: false that leads to %j is the end',
  async ([past], { rig }) => {
    const pages = {
      undefined: { rows: numbered(1), has_more: true, c: 'b' },
      b: { rows: numbered(2), has_more: false, c: 'z' },
    };
    const answer = ({ query }) => (pages[query.c] ? jsonAnswer(pages[query.c]) : past);
    const { status, rows } = await get(rig, answer, { paging: { type: 'cursor', param: 'c', path: 'c' } });
    expect([status, rows]).toEqual(['done', numbered(1, 2)]);
  },
);

test('the guard doubts a lone page of a usual size, or of the size asked for', async ({ rig }) => {
  const run = async (count, beside = {}) =>
    (await get(rig, jsonAnswer({ rows: numbered(1, count), ...beside }), { paging: { guard: true, pageSize: 37 } }))
      .status;
  expect([await run(100), await run(37), await run(100, { totalCount: 100 }), await run(7, { total: 9 })]).toEqual(
    Array(4).fill('failed'),
  );
  expect([await run(70), await run(100, { has_more: false })]).toEqual(['done', 'done']);
});

test('the report says how far the table is proved', async ({ rig }) => {
  const proofOf = async (...given) => (await get(rig, ...given)).node.proof;
  const keyed = paged([...TWO, { id: 3 }], () => ({ total: 3 }));
  expect(await proofOf(keyed, { paging: OFFSET })).toBe('3 of 3 stated, no key twice');
  expect(await proofOf(keyed, { paging: OFFSET, filter: 'body.rows[id = 2]' })).toMatch(
    /^3 of 3 stated before filtering/,
  );
  expect(await proofOf(keyed, { paging: OFFSET, limit: 1 })).toBe('the first rows only, up to the limit');
  expect(
    await proofOf(
      paged(numbered(1, 3), () => ({})),
      { paging: OFFSET },
    ),
  ).toBe('read until a page had no rows');
  expect(await proofOf(jsonAnswer({ rows: TWO, has_more: false }))).toBe('the server said that this was the last page');
  expect(await proofOf(jsonAnswer({ rows: TWO, count: 2 }))).toBe('one reply, with no sign of more');

  const api = await rig.serve(({ path }) => jsonAnswer({ rows: TWO, total: path === '/1' ? 2 : undefined }));
  const model = chain(table('rows', numbered(1, 3)), collector(`${api.url}/$in.n`, { rootPath: 'rows' }));
  expect((await rig.run(model)).node.proof).toBe(
    'of 3 requests, 1 gave the stated total, 2 had one reply with no sign of more',
  );
  const preview = await rig.run(model, { mode: 'preview', preview: { target: 'get', limit: 3 } });
  expect(preview.node.proof).toBe('the first rows only, for a preview');
});

test('a request that a preview holds back offers readOnly', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([]));
  const { node } = await rig.run(chain(collector(api.url, { method: 'POST' })), { mode: 'dry-run' });
  expect(node.fixes).toEqual([{ label: 'Set Read-only', set: { readOnly: true } }]);
});

test('field paging against the order of the list repeats no row, and is incomplete', async ({ rig }) => {
  const newestFirst = numbered(1, 20).reverse();
  const answer = ({ query }) => jsonAnswer({ rows: newestFirst.filter(({ n }) => n > (query.since ?? 0)).slice(0, 5) });
  const { status, node } = await get(rig, answer, { paging: { type: 'field', param: 'since', field: 'n' } });
  expect([status, node.rows]).toEqual(['partial', 5]);
  expect(node.incomplete).toMatch(/Sort the list by paging\.field/);
});

test('a cursor path that misses a scroll token stops the run', async ({ rig }) => {
  const paging = { type: 'cursor', param: 'c', path: 'meta.nxt' };
  const { error } = await get(rig, jsonAnswer({ rows: TWO, meta: { scrollToken: 'k9' } }), { paging });
  expect(error).toMatch(/meta\.scrollToken/);
});
