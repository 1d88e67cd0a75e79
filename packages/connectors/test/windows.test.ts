import { readsClock, requireValidModel, validateModel } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import fc from 'fast-check';
import { expect } from 'vitest';
import { catalog } from '../src/index.ts';
import { chain, collector, table, test } from './rig.ts';

const DATE = '%Y-%m-%d';
const query = [
  { name: 'from', value: '$window.start' },
  { name: 'to', value: '$window.end' },
];
const MARCH = { start: '2024-03-01', end: '2024-03-17', format: DATE };
const PAGES = { rootPath: 'items', paging: { type: 'page', param: 'page', start: 1 } };

const windowed = (url, window, settings) => collector(url, { query, window, ...settings });
const onDays = (...days) =>
  days.map((day, index) => ({ id: index + 1, at: `2024-03-${String(day).padStart(2, '0')}` }));
const within = (rows, { from, to }) => rows.filter(({ at }) => at >= from && at < to);
const pageOf = (rows, { page }) => rows.slice(page * 2 - 2, page * 2);
const problemsOf = (document) => validateModel(document, catalog).problems.map(({ message }) => message);

/** Ways to give no more than four rows for one request. */
const CAPS = {
  'empty pages': [PAGES, (hits, asked) => jsonAnswer({ total: hits.length, items: pageOf(hits.slice(0, 4), asked) })],
  'a refusal': [
    PAGES,
    (hits, asked) => (asked.page > 2 && hits.length > 4 ? { status: 422 } : jsonAnswer({ items: pageOf(hits, asked) })),
  ],
  'no paging': [{ rootPath: 'items' }, (hits) => jsonAnswer({ total_count: hits.length, items: hits.slice(0, 4) })],
};

test.for(Object.keys(CAPS))('a server that caps by %s gives every row once, in order', async (kind, { rig }) => {
  const [settings, answer] = CAPS[kind];
  const counts = fc.array(fc.nat(4), { minLength: 16, maxLength: 16 });
  const steps = fc.constantFrom(undefined, '3d', '1w');
  const property = fc.asyncProperty(counts, steps, fc.integer({ min: 1, max: 4 }), async (days, step, concurrency) => {
    const rows = onDays(...days.flatMap((count, day) => Array(count).fill(day + 1)));
    const api = await rig.serve(({ query }) => answer(within(rows, query), query));
    const run = await rig.run(chain(windowed(api.url, { ...MARCH, step }, { ...settings, concurrency })));
    expect([run.status, run.error, run.rows]).toEqual(['done', undefined, rows]);
    expect(run.node.windows).toMatchObject({ reached: '2024-03-17', end: '2024-03-17', share: 1 });
  });
  await fc.assert(property, { seed: 16, numRuns: 5 });
});

test.for(Object.keys(CAPS))('one day over a cap by %s leaves the table incomplete', async (kind, { rig }) => {
  const [settings, answer] = CAPS[kind];
  const api = await rig.serve(({ query }) => answer(within(onDays(2, 4, 4, 4, 4, 4, 9), query), query));
  const { status, node, rows } = await rig.run(chain(windowed(api.url, MARCH, settings)));
  expect([status, rows.map(({ id }) => id)]).toEqual(['partial', [1, 2, 3, 4, 5, 7]]);
  expect(node.incomplete).toMatch(/window from 2024-03-04 to 2024-03-05.*cannot be halved/);
});

test('rows that fall between two halves leave the table incomplete', async ({ rig }) => {
  const between = ({ from, to }) => onDays(2, 3, 4, 9, 10, 11).filter(({ at }) => at > from && at < to);
  const api = await rig.serve(({ query }) => CAPS['empty pages'][1](between(query), query));
  const { status, node } = await rig.run(chain(windowed(api.url, MARCH, PAGES)));
  expect([status, node.statedTotal]).toEqual(['partial', 6]);
  expect(node.incomplete).toMatch(/has 6 rows, and its halves together have only 5/);
});

test.for([1, 3])('%i rows that leave a window while it is halved are no alarm', async (gone, { rig }) => {
  const rows = onDays(2, 3, 4, 9, 10, 11);
  const api = await rig.serve(({ query }) => {
    if (query.to === '2024-03-09') rows.length = 6 - gone;
    return CAPS['empty pages'][1](within(rows, query), query);
  });
  expect(await rig.run(chain(windowed(api.url, MARCH, PAGES)))).toMatchObject({ status: 'done', rows });
});

test.for([undefined, '4d'])(
  'a server that includes the end gives each row once, by steps of %s',
  async (step, { rig }) => {
    const rows = onDays(2, 5, 9, 9, 13, 16);
    const upTo = ({ from, to }) => rows.filter(({ at }) => at >= from && at <= to);
    const api = await rig.serve(({ query }) => CAPS['empty pages'][1](upTo(query), query));
    const run = await rig.run(chain(windowed(api.url, { ...MARCH, step }, PAGES)));
    expect([run.status, run.rows]).toEqual(['done', rows]);
    expect(run.node.proof).toMatch(/less \d that two windows gave/);
  },
);

test('other rows that two windows give alike are in doubt until key says what they are', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ sku: 'a', sold: 3 }]));
  const run = (settings) => rig.run(chain(windowed(api.url, { ...MARCH, step: '1w' }, settings)));
  const { status, node } = await run();
  expect([status, node.fixes.map(({ set }) => set)]).toEqual(['partial', [{ key: ['sku'] }, { key: [] }]]);
  expect(await run({ key: [] })).toMatchObject({ status: 'done', rows: { length: 3 } });
});

test('a server that ignores the window is found out at the first halving', async ({ rig }) => {
  const api = await rig.serve(({ query }) => CAPS['empty pages'][1](onDays(1, 2, 3, 4, 5, 6), query));
  const { error } = await rig.run(chain(windowed(api.url, { start: '2024-03-01' }, { ...PAGES, concurrency: 1 })));
  expect(error).toMatch(/Both halves .* total of 6 rows/);
  expect(api.requests).toHaveLength(5);
});

test('a refusal that ends every list is not taken for a cap for long', async ({ rig }) => {
  const api = await rig.serve(({ query }) => {
    const items = pageOf(within(onDays(1, 2, 12), query), query);
    return items.length ? jsonAnswer({ items }) : { status: 404 };
  });
  expect((await rig.run(chain(windowed(api.url, MARCH, PAGES)))).error).toMatch(/add 404 to paging.endStatus/);
});

test('a request that may change something is not made again in halves', async ({ rig }) => {
  const api = await rig.serve(({ query }) => CAPS['no paging'][1](within(onDays(1, 2, 3, 4, 5), query)));
  const { node } = await rig.run(chain(windowed(api.url, MARCH, { method: 'POST', rootPath: 'items' })));
  expect([api.requests.length, node.fixes[0].set]).toEqual([1, { readOnly: true }]);
});

test('with a key, a row that two windows give alike is kept once, also under a limit', async ({ rig }) => {
  const api = await rig.serve(({ query }) =>
    jsonAnswer([
      { id: 0, n: 0 },
      { id: 1, n: Number(query.from.slice(8)) },
    ]),
  );
  const document = (settings) => chain(windowed(api.url, { ...MARCH, step: '1w' }, { key: ['id'], ...settings }));
  expect((await rig.run(document())).rows.map(({ n }) => n)).toEqual([0, 1, 8, 15]);
  expect((await rig.run(document({ limit: 3 }))).rows.map(({ n }) => n)).toEqual([0, 1, 8]);
});

test('windows are fetched side by side, and epochs are numbers in JSON', async ({ rig }) => {
  const waiting = [];
  const api = await rig.serve(async ({ text }) => {
    await new Promise((resolve) => {
      if (waiting.push(resolve) >= 3) for (const release of waiting) release();
    });
    return jsonAnswer([JSON.parse(text)]);
  });
  const settings = { method: 'POST', body: { json: { from: '$window.start' } }, concurrency: 3 };
  const window = { ...MARCH, step: '1w', format: 'epoch' };
  const { rows } = await rig.run(chain(collector(api.url, { ...settings, window })));
  expect(rows).toEqual([{ from: 1709251200 }, { from: 1709856000 }, { from: 1710460800 }]);
});

test('a resume asks only for the window that failed, with the same now', async ({ rig }) => {
  const api = await rig.serve(({ query, number }) => (number === 2 ? { status: 400 } : jsonAnswer([query])));
  const document = chain(windowed(api.url, { start: 'now-3h', step: '1h' }, { concurrency: 1, onError: 'continue' }));
  const { report } = await rig.run(document);
  const { rows } = await rig.run(document, { resume: true });
  expect(api.requests.slice(3).map(({ query }) => query)).toEqual([api.requests[1].query]);
  expect(rows.at(-1).to).toBe(report.startedAt);
});

test('the windows go on from the mark, whatever their range was, and leave no gap', async ({ rig }) => {
  const rows = onDays(2, 5, 9, 14);
  const api = await rig.serve(({ query }) => jsonAnswer(within(rows, query)));
  const window = { start: '$params.from', end: '$params.to', step: '1w', format: DATE };
  const node = windowed(api.url, window, { incremental: { field: 'at' }, concurrency: 1 });
  const run = async (from, to) => {
    const before = api.requests.length;
    const found = await rig.run({ ...chain(node), params: { from: `2024-03-${from}`, to: `2024-03-${to}` } });
    return [api.requests[before].query.from, found.rows.map(({ id }) => id)];
  };
  expect(await run('01', '04')).toEqual(['2024-03-01', [1]]);
  expect(await run('01', '07')).toEqual(['2024-03-02', [2]]);
  expect(await run('12', '17')).toEqual(['2024-03-12', [4]]);
  expect(await run('01', '17')).toEqual(['2024-03-01', [3]]);
});

test('a start such as today-1d goes back to a mark that it has passed', async ({ rig }) => {
  const rows = onDays(2);
  const api = await rig.serve(({ query }) => jsonAnswer(within(rows, query)));
  const from = (start) => chain(windowed(api.url, { start, format: DATE }, { incremental: { field: 'at' } }));
  await rig.run(from('2024-03-01'));
  rows.push({ id: 2, at: '2024-03-03' });
  expect((await rig.run(from('today-1d'))).rows).toEqual([rows[1]]);
});

test('a window that makes no sense says why', async ({ rig }) => {
  const url = 'http://127.0.0.1:1/';
  const problems = (window) => problemsOf(chain(windowed(url, { ...MARCH, ...window }))).join();
  expect(problems({})).toBe('');
  expect(problems({ step: '6h' })).toMatch(/nothing finer than one day/);
  expect(problems({ format: 'YYYY-MM-DD' })).toMatch(/^This must be strftime codes[^$]*$/);
  expect(problems({ end: '2024-01-01' })).toMatch(/lies before the start/);
  expect(problems({ start: '$window.end' })).toMatch(/can read \$params and \$run/);
  expect(problemsOf(chain(collector(url, { window: MARCH }))).join()).toMatch(/No request reads the window/);
  expect(problemsOf(chain(collector(`${url}$run.day`))).join()).toMatch(/\$run has "date"/);
  const given = { ...chain(windowed(url, { start: '$params.from' })), params: { from: 'soon' } };
  expect((await rig.run(given)).error).toMatch(/window.start: "soon" is not a time/);
});

test('a model reads the clock by $run, now or today, but not by a pipe named run', () => {
  const reads = (document) => readsClock(requireValidModel(document, catalog).model);
  const url = 'http://127.0.0.1:1/';
  expect(reads(chain(windowed(url, MARCH)))).toBe(false);
  expect(reads(chain(windowed(url, { start: '2024-03-01' })))).toBe(true);
  expect(reads({ ...chain(windowed(url, { ...MARCH, end: '$params.to' })), params: { to: 'today' } })).toBe(true);
  const dated = chain(table('rows', [{ date: 1 }]), collector(`${url}$run.date`));
  expect(reads(dated)).toBe(true);
  expect(reads({ ...dated, pipes: [{ from: 'rows', to: 'get', name: 'run' }] })).toBe(false);
});
