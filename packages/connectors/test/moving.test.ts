import { jsonAnswer } from '@penstock/testkit';
import fc from 'fast-check';
import { expect } from 'vitest';
import { chain, collector, numbered, table, test } from './rig.ts';

const OFFSET = { type: 'offset', param: 'offset' };
const ids = (...list) => list.map((id) => ({ id }));
const SIX = ids(1, 2, 3, 4, 5, 6);
const MOVED = ids(6, 1, 2, 3, 4, 5);

/** Three rows a page of `before`, and of `after` once a second page has been asked for. */
function changing(rig, before, after) {
  let rows = before;
  return rig.serve(({ query }) => {
    const from = Number(query.offset ?? query.at?.slice(1) ?? 0);
    if (from > 0) rows = after;
    const more = from + 3 < rows.length;
    const next = { url: more && `?offset=${from + 3}`, cursor: more && `c${from + 3}` };
    return jsonAnswer({ rows: rows.slice(from, from + 3), total: rows.length, ...next });
  });
}
const run = (rig, { url }, settings) =>
  rig.run(chain(collector(url, { rootPath: 'rows', paging: OFFSET, ...settings })));

test.for([
  ['gains', ids(0, 1, 2, 3, 4, 5, 6)],
  ['loses', SIX.slice(1)],
  ['moves', MOVED],
])('a source that %s a row is read again', async ([, after], { rig }) => {
  for (const paging of [OFFSET, { type: 'next-url', path: 'url' }]) {
    const { status, rows, node } = await run(rig, await changing(rig, SIX, after), { paging });
    expect([status, rows, node.proof]).toEqual([
      'done',
      after,
      `${after.length} of ${after.length} stated, no key twice, after 2 readings`,
    ]);
  }
});

test('a cursor that hides an offset does not let a repeat make up the total', async ({ rig }) => {
  const api = await changing(rig, SIX, ids(2, 3, 4, 5, 6, 1));
  const { status, rows } = await run(rig, api, { paging: { type: 'cursor', param: 'at', path: 'cursor' } });
  expect([status, rows]).toEqual(['done', ids(2, 3, 4, 5, 6, 1)]);
});

test('the rows of a second reading lead to its requests', async ({ rig }) => {
  const { report } = await run(rig, await changing(rig, SIX, MOVED), { concurrency: 1 });
  const { requests } = await rig.store.requests(report.id, 'get', { offset: 0, limit: 9 });
  expect(requests.map(({ rowCount }) => rowCount)).toEqual([0, 0, 0, 3, 3, 0]);
});

test('a limit does not keep a row twice, over several first requests either', async ({ rig }) => {
  expect((await run(rig, await changing(rig, SIX, MOVED), { limit: 5 })).rows).toEqual(MOVED.slice(0, 5));
  const [still, moving] = [await changing(rig, SIX, SIX), await changing(rig, SIX, MOVED)];
  const get = collector('$in.url', { rootPath: 'rows', paging: OFFSET, limit: 11 });
  const { rows } = await rig.run(chain(table('urls', [{ url: still.url }, { url: moving.url }]), get));
  expect(rows).toEqual([...SIX, ...MOVED.slice(0, 5)]);
});

test('key may be several columns, a nested one, or none', async ({ rig }) => {
  const shaped = (rows) => rows.map(({ id }) => ({ shop: id % 2, at: { slot: id >> 1 } }));
  const api = () => changing(rig, shaped(SIX), shaped(MOVED));
  expect((await run(rig, await api(), { key: ['shop', 'at.slot'] })).rows).toEqual(shaped(MOVED));
  expect((await run(rig, await api(), { key: ['shopp'] })).error).toMatch(/no column "shopp"/);
  const twice = ids(1, 2, 3, 3);
  expect((await run(rig, await changing(rig, twice, twice), { key: [] })).rows).toEqual(twice);
});

test("a source's own repeats stay, and count against it only if they are equal or of a stated key", async ({ rig }) => {
  const equal = ids(1, 2, 3, 3, 4);
  const lines = equal.map((row, n) => ({ ...row, n }));
  const outcome = async (rows, settings) => {
    const result = await run(rig, await changing(rig, rows, rows), settings);
    expect(result.rows).toEqual(rows);
    return result.status;
  };
  expect([await outcome(lines), await outcome(lines, { key: ['id'] }), await outcome(equal)]).toEqual([
    'done',
    'partial',
    'partial',
  ]);
});

test('a source that shrinks, and refuses the page past its end, is read again', async ({ rig }) => {
  const api = await rig.serve(({ query: { offset }, number }) => {
    const rows = number === 1 ? SIX : SIX.slice(1);
    return offset < rows.length
      ? jsonAnswer({ rows: rows.slice(+offset, +offset + 3), total: rows.length })
      : { status: 400 };
  });
  expect(await run(rig, api, { concurrency: 1 })).toMatchObject({ status: 'done', rows: SIX.slice(1) });
});

test('a source that never settles gives each key once, and is whole if it only grew', async ({ rig }) => {
  const outcome = async (change) => {
    const rows = [...SIX];
    const api = await rig.serve(({ query: { offset }, number }) => {
      if (offset === '3') change(rows, number);
      return jsonAnswer({ rows: rows.slice(+offset, +offset + 3), total: rows.length });
    });
    const result = await run(rig, api, { concurrency: 1 });
    const got = result.rows.map(({ id }) => id);
    expect(got).toEqual([...new Set(got)]);
    return result.status;
  };
  expect(await outcome((rows, number) => rows.unshift({ id: -number }))).toBe('done');
  expect(await outcome((rows) => rows.shift())).toBe('partial');
});

test('a column that differing rows of one page share is no key', async ({ rig }) => {
  const lines = ['a', 'a', 'b', 'b'].map((sku, n) => ({ sku, qty: n === 0 ? 2 : 1 }));
  for (const method of ['GET', 'POST'])
    expect(await run(rig, await changing(rig, lines, lines), { method })).toMatchObject({
      status: 'done',
      rows: lines,
    });
});

test('a request that may write is not made again', async ({ rig }) => {
  const api = await changing(rig, SIX, MOVED);
  const { status, node } = await run(rig, api, { method: 'POST' });
  expect([status, api.requests.length, node.fixes[0].set]).toEqual(['partial', 3, { readOnly: true }]);
  expect(node.incomplete).toMatch(/id 3” came twice/);
});

const change = fc.record({ kind: fc.constantFrom('gain', 'lose', 'move'), from: fc.nat(), to: fc.nat() });

// One change between two pages: a loss and a gain at once can leave both the total and the keys as they were.
test('a source that gains, loses and moves rows gives each lasting row once, or the run is not done', async ({
  rig,
}) => {
  const outcomes = { done: 0, partial: 0 };
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 14 }),
    fc.integer({ min: 2, max: 4 }),
    fc.array(fc.option(change, { freq: 2 }), { maxLength: 16, size: 'max' }),
    fc.constantFrom(OFFSET, { type: 'page', param: 'page', start: 1 }, { type: 'link' }),
    fc.constantFrom(1, 4),
    async (count, size, changes, paging, concurrency) => {
      const rows = Array.from({ length: count }, (_, id) => id);
      const lasting = new Set(rows);
      const api = await rig.serve(({ query, number }) => {
        const page = Number(query.page ?? 1);
        const from = Number(query.offset ?? (page - 1) * size);
        const headers =
          from + size < rows.length && paging.type === 'link' ? { link: `<?page=${page + 1}>; rel=next` } : {};
        const answer = jsonAnswer({ rows: ids(...rows.slice(from, from + size)), total: rows.length }, headers);
        const { kind, from: at, to } = changes[number - 1] ?? {};
        const [id] = kind === 'gain' ? [100 + number] : kind ? rows.splice(at % (rows.length || 1), 1) : [];
        if (kind === 'lose') lasting.delete(id);
        else if (id !== undefined) rows.splice(to % (rows.length + 1), 0, id);
        return answer;
      });
      const result = await run(rig, api, { paging, concurrency });
      if (result.status in outcomes) outcomes[result.status]++;
      if (result.status !== 'done') return;
      const got = result.rows.map(({ id }) => id);
      expect(got).toEqual([...new Set(got)]);
      expect(got).toEqual(expect.arrayContaining([...lasting]));
    },
  );
  await fc.assert(property, { seed: 10, numRuns: 50 });
  expect(outcomes.done).toBeGreaterThan(outcomes.partial);
  expect(outcomes.partial).toBeGreaterThan(0);
});

const BY_TIME = { type: 'field', param: 'after', field: 'at' };
const timed = (times) => times.map((at, id) => ({ id, at }));
const after = (rig, rows, size) =>
  rig.serve(({ query }) => jsonAnswer({ rows: rows.filter(({ at }) => at > (query.after ?? 0)).slice(0, size) }));

test.for([[[1, 2, 3, 3, 4, 5, 5, 6]], [[1, 2, 3, 3, 4, 4]], [[1, 2, 2]]])(
  'under field paging, all rows of the times %j come',
  async ([times], { rig }) => {
    const { status, rows } = await run(rig, await after(rig, timed(times), 3), { paging: BY_TIME });
    expect([status, rows]).toEqual(['done', timed(times)]);
  },
);

test('more rows of one value than a page holds make the table incomplete', async ({ rig }) => {
  const { node } = await run(rig, await after(rig, timed([1, 2, 2, 2, 2, 3]), 3), { paging: BY_TIME });
  expect(node.incomplete).toMatch(/share a value of paging.field/);
});

test('rows that come again after a time in a next link are taken once', async ({ rig }) => {
  const all = timed([10, 20, 30, 40, 40, 50]);
  const api = await rig.serve(({ query }) => {
    const rows = all.filter(({ at }) => at >= (query.since ?? 0)).slice(0, 4);
    return jsonAnswer({ rows, next: `?since=${rows.at(-1).at}` });
  });
  const { status, rows } = await run(rig, api, { paging: { type: 'next-url', path: 'next' } });
  expect([status, rows]).toEqual(['done', all]);
});

test('rows without a key may be alike from page to page', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer({ rows: numbered(1), next: number < 3 && `?c=x${number}` }));
  expect((await run(rig, api, { paging: { type: 'next-url', path: 'next' } })).rows).toHaveLength(3);
});
