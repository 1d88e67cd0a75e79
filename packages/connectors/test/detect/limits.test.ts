import { jsonAnswer as json } from '@penstock/testkit';
import { describe, expect } from 'vitest';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';
import { page, window } from './serving.ts';

const STOPPED = /failed|partial/;

describe('a refusal at a cap', () => {
  test.for([
    [5, 400, 'Only the first 50 results can be listed'],
    [5, 404, 'The maximum page is 5'],
    [5, 422, 'No.'],
    [20, 400, 'Result window is too large'],
    [20, 400, 'No.'],
  ])('after page %i, with %i and "%s", is not the end', async ([most, status, message], { rig }) => {
    const { detect } = await sourceOf(rig, ({ query }) =>
      query.page > most ? json({ message }, {}, status) : json(page(things(283), Math.max(1, query.page ?? 1)).rows),
    );
    expect((await rig.run((await detect()).document)).status).toMatch(STOPPED);
  });
});

describe('a source without known paging', () => {
  const cutAt = (size, count) => (request) => json(window(things(count()), request.query.unguessable, size).rows);

  test('may grow, but a reply of a usual page size stops a run', async ({ rig }) => {
    let count = 7;
    const { detect, rows } = await sourceOf(
      rig,
      cutAt(100, () => count),
    );
    const { document, doubts } = await detect();
    expect(doubts).toEqual([]);
    count = 70;
    expect(await rows(document)).toEqual(things(70));
    count = 137;
    expect((await rig.run(document)).status).toMatch(STOPPED);
  });

  test('stops a run that gets the size that it asked for', async ({ rig }) => {
    const { api, detect } = await sourceOf(
      rig,
      cutAt(37, () => 60),
    );
    const { document, doubts } = await detect(`${api.url}/things?limit=37`);
    expect(doubts).toEqual(['paging']);
    expect((await rig.run(document)).status).toMatch(STOPPED);
  });

  test('is not trusted for a total that counts only a full page', async ({ rig }) => {
    const { detect } = await sourceOf(rig, () => json({ things: things(100), totalCount: 100 }));
    expect((await rig.run((await detect()).document)).status).toMatch(STOPPED);
  });

  test.for([23, 100])(
    'that filters by unknown names and pages on request raises no alarm on %i rows',
    async (count, { rig }) => {
      const { detect, rows } = await sourceOf(rig, ({ query: { _page, _per_page, ...filters } }) => {
        const all = Object.keys(filters).length ? [] : things(count);
        const p = page(all, _page, _per_page);
        return json(
          _page ? { first: 1, next: p.more ? p.at + 1 : null, pages: p.pages, items: p.total, data: p.rows } : all,
        );
      });
      const { document, doubts } = await detect();
      expect(doubts).toEqual([]);
      expect(await rows(document)).toEqual(things(count));
    },
  );

  test('does not take the envelope that it sends on request for a row', async ({ rig }) => {
    const { detect, rows } = await sourceOf(rig, ({ query }) => {
      const p = page(things(100), query._page);
      return json(query._page > 0 ? { next: p.at + 1, pages: p.pages, items: p.total, data: p.rows } : things(100));
    });
    expect(await rows((await detect()).document)).toEqual(things(100));
  });

  test('has a finding that names what was tried, and claims no more', async ({ rig }) => {
    const { api, detect } = await sourceOf(rig, () => json(things(7)));
    const { text, evidence } = (await detect()).findings.find(({ setting }) => setting === 'paging');
    expect(text).not.toMatch(/all rows/);
    const named = [...evidence.matchAll(/"(.+?)"/g)].map(([, name]) => name);
    expect(named).toContain('page');
    for (const name of named) expect(api.requests.some(({ query }) => name in query)).toBe(true);
  });
});

test.for([
  ['', []],
  ['?spot=10', ['url']],
])(
  'a link to a previous page is doubted only where the URL may start late: "%s"',
  async ([query, expected], { rig }) => {
    const { api, detect } = await sourceOf(rig, (request) => {
      const p = window(things(23), request.query.spot);
      return json({ data: p.rows, previous: '/things?spot=0', next: p.more ? `/things?spot=${p.end}` : null });
    });
    expect((await detect(`${api.url}/things${query}`)).doubts).toEqual(expected);
  },
);

test('a pasted time is not taken for an offset of the same name', async ({ rig }) => {
  const { api, detect } = await sourceOf(rig, () => json(things(7)));
  await detect(`${api.url}/things?start=1700000000`);
  expect(new Set(api.requests.map(({ query }) => query.start))).toEqual(new Set(['1700000000']));
});
