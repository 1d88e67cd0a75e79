import { jsonAnswer as json } from '@penstock/testkit';
import { describe, expect } from 'vitest';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';
import { after, cursor, elements, page, refusal, window, xml } from './serving.ts';

const post = (path, body) => (url) => `curl '${url}${path}' --json '${JSON.stringify(body)}'`;
const get =
  (path, text = '') =>
  (url) =>
    url + path + encodeURIComponent(text);
const numberAfter = (word, text) => new RegExp(`\\b${word}\\W+(\\d+)`, 'i').exec(text)?.[1];
const byWords = (all, text, offset = 'offset', limit = 'limit') =>
  window(all, numberAfter(offset, text), numberAfter(limit, text) ?? 1e6).rows;
const lists = (rows) => rows.map(Object.values);
const timed = (all) => all.map((row, at) => ({ ...row, updated: 1_700_000_000 + 60 * Math.floor(at / 2) }));

function ranged(all, range) {
  const [from = 0, to = 1e6] = range?.match(/\d+/g)?.map(Number) ?? [];
  return { from, rows: all.slice(from, Math.min(to + 1, from + 10)) };
}

function connection(all, { text }, type, refuse) {
  const { query, variables = {} } = JSON.parse(text);
  const name = /after: \$(\w+)/.exec(query)?.[1];
  if (name && !query.includes(`$${name}: ${type}`)) return refuse;
  const p = cursor(all, variables[name], numberAfter('first', query));
  const pageInfo = query.includes('endCursor') ? { hasNextPage: p.more, endCursor: p.last } : undefined;
  return json({ data: { things: { nodes: query.includes('last:') ? all.slice(-10) : p.rows, pageInfo } } });
}

/** Model-written mocks. Each is [name, paste(url), answer(all, request, api), shape(all)]. */
const APIS = [
  ['first and max', get('/users?first=20&max=10'), (all, { query: q }) => json(window(all, q.first, q.max).rows)],
  ['first, unasked', get('/users'), (all, { query: q }) => json(window(all, q.first, q.max).rows)],
  ['an offset that counts pages', get('/things'), (all, { query: q }) => json(page(all, q.offset, 10, 0).rows)],
  [
    'a number in the path',
    get('/things/page/2'),
    (all, { path }) => json(page(all, Math.max(1, numberAfter('page', path))).rows),
  ],
  [
    'an id in a nested object',
    get('/members?limit=10'),
    (all, { query: q }) => json(all.filter(({ user }) => user.id > (q.after ?? 0)).slice(0, q.limit)),
    (all) => all.map((user) => ({ nick: 'x', user })),
  ],
  [
    'a time in a next link',
    get('/incremental/things?start_time=0'),
    (all, { query: q }, { url }) => {
      const left = all.filter(({ updated }) => updated >= q.start_time);
      const rows = left.slice(0, 10);
      const next_page = `${url}/incremental/things?start_time=${rows.at(-1)?.updated}`;
      return json({ things: rows, next_page, count: rows.length, end_of_stream: left.length <= 10 });
    },
    timed,
  ],
  [
    'a time in a Link header that never ends',
    get('/events?since=1600000000'),
    (all, { query: q }) => {
      const rows = all.filter(({ updated }) => updated >= q.since).slice(0, 10);
      return json(rows, { link: `<?since=${rows.at(-1)?.updated}>; rel="next"` });
    },
    timed,
  ],
  [
    'a pasted time, and no link',
    get('/events?startTime=1600000000'),
    (all, { query: q }) => json(all.filter(({ updated }) => updated >= q.startTime).slice(0, 10)),
    timed,
  ],
  [
    'a next link that says it has no results',
    get('/issues/'),
    (all, { query: q }) => {
      const p = window(all, q.cursor?.split(':')[1]);
      return json(p.rows, {
        link: `<?cursor=0:0:1>; rel="previous"; results="${p.start > 0}", <?cursor=0:${p.end}:0>; rel="next"; results="${p.more}"`,
      });
    },
  ],
  [
    'a next link beside truncated: false',
    get('/db/things.json'),
    (all, { query: q }, { url }) => {
      const p = after(all, q._next, q._size);
      const next = p.more ? String(p.rows.at(-1).id) : null;
      const next_url = next && `${url}/db/things.json?_next=${next}`;
      return json({ columns: ['id', 'name'], rows: lists(p.rows), truncated: false, next, next_url });
    },
  ],
  [
    'marked parameters, where all others are filters',
    get('/db/things.json'),
    (all, { query: q }) => json(Object.keys(q).every((name) => name.startsWith('_')) ? after(all, q._next).rows : []),
  ],
  [
    'a pasted Range',
    (url) => `curl ${url}/things -H 'Range: items=10-19'`,
    (all, { headers }) => {
      const { from, rows } = ranged(all, headers.range);
      if (!/^items=\d+-\d+$/.test(headers.range) || rows.length === 0) return refusal(416);
      return json(rows, { 'content-range': `items ${from}-${from + rows.length - 1}/${all.length}` }, 206);
    },
  ],
  [
    'Accept-Ranges',
    get('/things'),
    (all, { headers }) => json(ranged(all, headers.range).rows, { 'accept-ranges': 'items' }),
  ],
  [
    'a range in the query',
    get('/things?range=', '[10,19]'),
    (all, { query: q }) => {
      const { from, rows } = ranged(all, q.range);
      return json(rows, { 'content-range': `things ${from}-${from + rows.length - 1}/${all.length}` });
    },
  ],
  [
    'Next-Range',
    get('/apps'),
    (all, { headers }) => {
      const p = after(all, /\d+/.exec(headers.range ?? '')?.[0]);
      const range = { 'accept-ranges': 'id, name', 'content-range': `id ${p.rows[0].id}..${p.rows.at(-1).id}` };
      return p.more ? json(p.rows, { ...range, 'next-range': `id ]${p.rows.at(-1).id}..` }, 206) : json(p.rows, range);
    },
  ],
  [
    'OFFSET in a query',
    get('/sql?q=', "SELECT * FROM t WHERE name <> 'limit 3' LIMIT 10 OFFSET 20"),
    (all, { query: q }) => json(byWords(all, q.q.replace(/'.*'/, ''))),
  ],
  [
    'LIMIT alone, to InfluxDB',
    get('/query?q=', 'SELECT * FROM t LIMIT 10'),
    (all, { query: q }) => {
      const values = lists(byWords(all, q.q));
      const series = values.length ? [{ name: 't', columns: ['id', 'name'], values }] : undefined;
      return json({ results: [{ statement_id: 0, series }] });
    },
  ],
  [
    'STARTPOSITION',
    get('/query?query=', 'select * from Thing'),
    (all, { query: q }) => {
      const startPosition = Number(numberAfter('startposition', q.query) ?? 1);
      const { rows } = window(all, startPosition - 1);
      return json({ QueryResponse: rows.length ? { Thing: rows, startPosition, maxResults: rows.length } : {} });
    },
  ],
  [
    'JSON in a parameter',
    get('/things?filter=', '{"limit":10}'),
    (all, { query: q }) => json(window(all, JSON.parse(q.filter).skip, JSON.parse(q.filter).limit).rows),
  ],
  [
    'clauses in a text body',
    (url) => `curl ${url}/games -H 'content-type: text/plain' -d 'fields id,name; limit 10;'`,
    (all, { text }) => json(byWords(all, text)),
  ],
  [
    'a page number in XML',
    (url) =>
      `curl ${url}/api -H 'content-type: text/xml' -d '<Get><PageSize>10</PageSize><PageNumber>2</PageNumber></Get>'`,
    (all, { text }) => xml(`<things>${elements('thing', page(all, numberAfter('PageNumber', text)).rows)}</things>`),
  ],
  [
    'a form',
    (url) => `curl ${url}/things -d limit=10 -d page=1`,
    (all, { text }) => json({ things: page(all, new URLSearchParams(text).get('page')).rows }),
  ],
  [
    'a search that names no position',
    post('/db/_find', { selector: {} }),
    (all, { text }) => json({ docs: window(all, JSON.parse(text).skip, JSON.parse(text).limit).rows }),
  ],
  [
    'an offset beside its count',
    post('/transactions/get', { options: { count: 10 } }),
    (all, { text }) => json({ transactions: window(all, JSON.parse(text).options.offset).rows }),
  ],
  [
    'a key to go on from',
    post('/v3/kv/range', { key: 'a', range_end: 'z', limit: 10 }),
    (all, { text }) => {
      const { key, limit } = JSON.parse(text);
      const left = all.filter((row) => row.key >= key);
      return json({ kvs: left.slice(0, limit), more: left.length > limit || undefined, count: String(left.length) });
    },
    (all) => all.map(({ id, name }) => ({ key: `k${id}`, value: name })),
  ],
  [
    'a cursor for another path',
    post('/2/files/list_folder', { path: '' }),
    (all, { text, path }) => {
      const body = JSON.parse(text);
      if (Object.keys(body).join() !== (path.endsWith('/continue') ? 'cursor' : 'path')) return refusal(400);
      const p = cursor(all, body.cursor);
      return json({ entries: p.rows, cursor: p.last, has_more: p.more });
    },
  ],
  [
    'a query whose paging is in the URL',
    post('/suiteql', { q: 'SELECT * FROM things' }),
    (all, { query: q }) => json({ items: window(all, q.offset).rows, offset: Number(q.offset ?? 0) }),
  ],
  [
    'a next link on every page',
    get('/events'),
    (all, { query: q }) => {
      const p = window(all, q.at?.slice(1));
      return json({ items: p.rows, paging: { first: '/events', next: `/events?at=x${p.end}` } });
    },
  ],
  [
    'GraphQL without arguments',
    post('/graphql', { query: '{ things { id name } }' }),
    (all, { text }) => json({ data: { things: window(all, numberAfter('skip', text)).rows } }),
  ],
  [
    'GraphQL with a limit',
    post('/graphql', { query: '{ things(limit: 10) { id name } }' }),
    (all, { text }) => json({ data: { things: byWords(all, JSON.parse(text).query) } }),
  ],
  [
    'GraphQL that names its cursor type',
    post('/graphql', { query: '{ things(first: 10) { nodes { id name } } }' }),
    (all, request) =>
      connection(
        all,
        request,
        'Place',
        json({ errors: [{ message: 'Used in position expecting type "Place".' }] }, {}, 400),
      ),
  ],
  [
    'GraphQL that does not, asked for its last rows',
    post('/graphql', { query: '{ things(last: 10) { nodes { id name } } }' }),
    (all, request) => connection(all, request, 'ID', json({ errors: [{ message: 'No.' }] })),
  ],
];

const HIDDEN_BY_ONE_PAGE = ['Next-Range', 'an offset that counts pages', 'GraphQL without arguments'];

describe.each(APIS)('%s', (name, paste, answer, shape = (all) => all) => {
  const sizes = [[23, 23], [100, 100], ...(HIDDEN_BY_ONE_PAGE.includes(name) ? [] : [[7, 64]])];
  test.for(sizes)('seen with %i rows, gives all of %i', async ([today, later], { rig }) => {
    let all = shape(things(today));
    const { api, detect, rows } = await sourceOf(rig, (request, server) => answer(all, request, server));
    const { document, findings, doubts } = await detect(paste(api.url));
    all = shape(things(later));
    expect(await rows(document), JSON.stringify(document)).toEqual(all);
    expect(doubts, JSON.stringify(findings)).toEqual([]);
  });
});

test('only the latest continuation is sent', async ({ rig }) => {
  const { detect, rows } = await sourceOf(rig, ({ query: { shelf = 0, within = 0 } }) => {
    const next = +within === 0 ? { shelf, within: 4 } : shelf < 2 ? { shelf: +shelf + 1 } : undefined;
    return json({ continue: next, things: window(window(things(18), shelf * 6, 6).rows, within, 4).rows });
  });
  expect(await rows((await detect()).document)).toEqual(things(18));
});

test('a cursor that the server moves is followed as a scroll', async ({ rig }) => {
  let at = 0;
  const { detect, rows } = await sourceOf(rig, ({ query }) => {
    at = query.scroll_param ? at + 10 : 0;
    return json({ data: window(things(43), at).rows, scroll_param: 'abc' });
  });
  const { document, node } = await detect();
  expect(node.paging.scroll).toBe(true);
  expect(await rows(document)).toEqual(things(43));
});
