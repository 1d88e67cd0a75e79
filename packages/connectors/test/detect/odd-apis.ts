import { jsonAnswer as json } from '@penstock/testkit';
import { after, cursor, elements, page, refusal, SIZE, window, xml } from './serving.ts';

/** Model-written mocks of the ways that paging starts, ends and misleads. */
export const ODD_APIS = [
  [
    'a cursor in a header',
    (all, { query: q }) => {
      const p = cursor(all, q.cursor, q.limit);
      return json(p.rows, p.more ? { 'x-next-cursor': p.next } : {});
    },
  ],
  [
    'Cosmos DB',
    (all, { headers }) => {
      const p = cursor(all, headers['x-ms-continuation']);
      return json(
        { _rid: 'r', Documents: p.rows, _count: p.rows.length },
        p.more ? { 'x-ms-continuation': p.next } : {},
      );
    },
    { grows: false },
  ],
  ['pages from 0, in a bare list', (all, { query: q }) => json(page(all, q.page, SIZE, 0).rows)],
  [
    'pages from 1, pasted as 0',
    (all, { query: q }) => json(page(all, Math.max(1, q.page ?? 1)).rows),
    { target: '?page=0' },
  ],
  [
    'a required offset',
    (all, { query: q }) => (q.offset ? json(window(all, q.offset).rows) : refusal(400)),
    { target: '?offset=40' },
  ],
  ['a rare page parameter', (all, { query: q }) => json(page(all, q.pageNo).rows)],
  ['a rare offset parameter', (all, { query: q }) => json({ list: window(all, q.startRow).rows })],
  [
    'a 404 past the end, with no total',
    (all, { query: q }) => (page(all, q.page).rows.length ? json(page(all, q.page).rows) : refusal(404)),
  ],
  [
    'a 400 past the end, with a page count',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return p.rows.length ? json({ page: p.at, total_pages: p.pages, data: p.rows }) : refusal(400);
    },
  ],
  [
    'a repeated last page, with a page count',
    (all, { query: q }) => {
      const p = page(all, Math.min(q.page ?? 1, page(all).pages));
      return json({ page: p.at, pages: p.pages, data: p.rows });
    },
  ],
  [
    "a count that is the page's size",
    (all, { query: q }) => json({ count: window(all, q.skip).rows.length, value: window(all, q.skip).rows }),
  ],
  [
    "a total that is the page's size",
    (all, { query: q }) => json({ total: page(all, q.page).rows.length, data: page(all, q.page).rows }),
  ],
  [
    'a next page for ever',
    (all, { query: q }) => json({ data: page(all, q.page).rows, next: `/v1/things?page=${Number(q.page ?? 1) + 1}` }),
  ],
  [
    'a redirect that drops the query',
    (all, { query: q, path }) =>
      path === '/v2/things' ? json(page(all, q.page).rows) : { status: 301, headers: { location: '/v2/things' } },
  ],
  [
    'an empty page in the middle',
    (all, { query: q }) => {
      if (q.nextToken === 'gap') return json({ Items: [], nextToken: cursor(all).next });
      const p = cursor(all, q.nextToken);
      return json({ Items: p.rows, nextToken: p.more && !q.nextToken ? 'gap' : p.next });
    },
  ],
  [
    'a page parameter that needs its size',
    (all, { query: q }) => json({ total: all.length, list: page(all, q.per_page ? q.page : 1, q.per_page).rows }),
    { grows: false },
  ],
  [
    'an offset that needs its limit',
    (all, { query: q }) => json(window(all, q.limit ? q.offset : 0, Math.min(SIZE, q.limit ?? SIZE)).rows),
    { grows: false },
  ],
  ['a capped limit', (all, { query: q }) => json(window(all, q.offset).rows), { target: '?limit=500' }],
  [
    'a window with an end',
    (all, { query: q }) => json(all.slice(q._start ?? 0, q._end)),
    { target: '?_start=10&_end=20' },
  ],
  ['an offset from 1, in a bare list', (all, { query: q }) => json(window(all, Math.max(1, q.start ?? 1) - 1).rows)],
  [
    'a next offset',
    (all, { query: q }) => {
      const p = window(all, q.start);
      return json({
        success: true,
        data: p.rows.length ? p.rows : null,
        additional_data: {
          pagination: {
            start: p.start,
            limit: SIZE,
            more_items_in_collection: p.more,
            ...(p.more && { next_start: p.end }),
          },
        },
      });
    },
  ],
  [
    'a last id',
    (all, { query: q }) => {
      const p = after(all, q.after, q.limit);
      return json({
        object: 'list',
        data: p.rows,
        first_id: p.rows[0]?.id,
        last_id: p.rows.at(-1)?.id,
        has_more: p.more,
      });
    },
    { newestFirst: true },
  ],
  [
    'a cursor on every page with rows',
    (all, { query: q }) => {
      const p = cursor(all, q.after, q.first);
      return json({ data: p.rows, pagination: p.rows.length ? { cursor: p.last } : {} });
    },
  ],
  [
    'a bookmark that stays on the last page',
    (all, { query: q }) => {
      const p = cursor(all, q.bookmark);
      return json({ docs: p.rows, bookmark: p.last });
    },
  ],
  [
    'a cursor that is sent as page',
    (all, { query: q }) => {
      if (/^\d+$/.test(q.page)) return refusal(400);
      const p = cursor(all, q.page, q.limit);
      return json({ object: 'search_result', data: p.rows, has_more: p.more, next_page: p.next });
    },
  ],
  [
    'a rare cursor parameter',
    (all, { query: q }) => {
      const p = cursor(all, q.page_cursor);
      return json({ data: p.rows, meta: { next: p.next } });
    },
  ],
  [
    'a next URL in a header',
    (all, { query: q }) => {
      const p = cursor(all, q.c);
      return json(p.rows, p.more ? { 'next-page': `/v1/things?c=${p.next}` } : {});
    },
    { grows: false },
  ],
  [
    'a page number in the path',
    (all, { path }) => {
      const p = page(all, /\d+$/.exec(path)?.[0]);
      return json({ results: p.rows, links: { next: p.more ? `/v1/things/page/${p.at + 1}` : false } });
    },
  ],
  [
    'a link past the last page',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return p.rows.length
        ? json(p.rows, p.rows.length === SIZE ? { link: `<?page=${p.at + 1}>; rel=next` } : {})
        : refusal(404);
    },
  ],
  [
    'a link to the first page, pasted with an unknown parameter',
    (all, { query: q }) => {
      const p = window(all, q.pos);
      return json({
        items: p.rows,
        links: {
          first: '/v1/things',
          prev: p.start ? '/v1/things?pos=0' : null,
          next: p.more ? `/v1/things?pos=${p.end}` : null,
        },
      });
    },
    { target: '?pos=5' },
  ],
  [
    'the first page again past the end',
    (all, { query: q }) => {
      const p = page(all, page(all, q.page).rows.length ? q.page : 1);
      return json({ data: p.rows, pagination: { page: p.at, page_count: p.pages } });
    },
  ],
  [
    'an error with status 200 past the end',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return json(
        p.rows.length
          ? { Search: p.rows, totalResults: String(p.total), Response: 'True' }
          : { Response: 'False', Error: 'None.' },
      );
    },
  ],
  [
    'XML with its counts in attributes',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return xml(
        `<rsp stat="ok"><photos page="${p.at}" pages="${p.pages}" total="${p.total}">${elements('photo', p.rows)}</photos></rsp>`,
      );
    },
  ],
  [
    'JSON Lines by Link header',
    (all, { query: q }) => {
      const p = cursor(all, q.cursor, q.limit);
      return {
        headers: p.more ? { link: `<?cursor=${p.next}>; rel="next"` } : {},
        body: p.rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
      };
    },
  ],
  [
    'a flag of 1 or 0',
    (all, { query: q }) =>
      json({ things: page(all, q.page).rows, page_context: { has_more_page: Number(page(all, q.page).more) } }),
  ],
  [
    'an inclusive from_id with a flag',
    (all, { query: q }) => {
      const p = window(all, q.from_id ? all.findIndex(({ id }) => id >= q.from_id) : 0);
      return json({ things: p.rows, has_more: p.more });
    },
    { grows: false },
  ],
  [
    'a next id',
    (all, { query: q }) => {
      const p = window(all, q.start_id ? all.findIndex(({ id }) => id >= q.start_id) : 0);
      return json({ things: p.rows, next_id: all[p.end]?.id ?? null });
    },
  ],
  [
    'a pasted since_id',
    (all, { query: q }) => json(all.filter(({ id }) => id > (q.since_id ?? 0)).slice(0, SIZE)),
    { target: '?since_id=510' },
  ],
];
