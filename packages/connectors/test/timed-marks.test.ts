import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, exporter, test } from './rig.ts';

const since = (url, incremental, settings) =>
  chain(collector(url, { incremental: { field: 'at', param: 'since', ...incremental }, ...settings }));
const TOKYO = { timezone: 'Asia/Tokyo', format: '%Y-%m-%dT%H:%M:%S%:z' };

test.for([
  ['2024-03-05T03:00:00Z', { format: '%d/%m/%Y', timezone: 'America/New_York' }, '04/03/2024'],
  ['2024-03-05 12:00:00', { format: 'epoch', timezone: 'Asia/Tokyo' }, '1709607600'],
  ['2024-03-05T12:00:00', { timezone: 'Asia/Tokyo', lookback: 60 }, '2024-03-05T11:59:00'],
  [1709607600123, { format: '%c', lookback: 60, start: '2024-01-01' }, '2024-03-05 02:59:00'],
  ['20240305', { format: 'epoch-ms', lookback: 86400 }, '1709510400000'],
])('the mark %j with %j is sent as %s', async ([at, incremental, sent], { rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ at }]));
  expect((await rig.run(since(api.url, incremental))).rows).toEqual([{ at }]);
  expect((await rig.run(since(api.url, incremental))).rows).toEqual([]);
  expect(api.requests[1].query.since).toBe(sent);
});

test.for([
  ['a typed column', '[{"at": "2024-03-05T12:00:00"}]', { columns: { at: 'timestamp' } }],
  [
    'a column with a format',
    '[{"at": "05.03.2024 12:00"}]',
    { columns: { at: { type: 'timestamp', format: '%d.%m.%Y %H:%M' } } },
  ],
  ['a typed column with an offset', '[{"at": "2024-03-05T04:00:00+01:00"}]', { columns: { at: 'timestamp' } }],
  ['the time field', '[{"at": "2024-03-05T12:00:00"}]', { timeField: 'at' }],
  ['CSV', 'at,n\n2024-03-05 12:00:00,1\n', { format: 'csv' }],
])('the zone holds for %s', async ([, body, settings], { rig }) => {
  const api = await rig.serve(() => ({ body, headers: { 'content-type': 'application/json' } }));
  for (const count of [1, 0]) expect((await rig.run(since(api.url, TOKYO, settings))).rows).toHaveLength(count);
  expect(api.requests[1].query.since).toBe('2024-03-05T12:00:00+09:00');
});

test('an edit in the hour that the clocks repeat is not lost', async ({ rig }) => {
  const rows = [{ at: '2024-10-27T02:50:00' }];
  const api = await rig.serve(({ query }) => jsonAnswer(rows.filter(({ at }) => at >= (query.since ?? ''))));
  const document = since(api.url, { timezone: 'Europe/Berlin' });
  await rig.run(document);
  rows.push({ at: '2024-10-27T02:10:00' });
  expect((await rig.run(document)).rows).toEqual([rows[1]]);
});

test('an optional entry is left out until there is a mark, and 0 is a value', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ at: 5 }]));
  const values = { filter: 'at>$marks.get', empty: '$params.empty', zero: '$params.zero' };
  const query = Object.entries(values).map(([name, value]) => ({ name, value, optional: true }));
  const document = { ...since(api.url, { param: undefined }, { query }), params: { empty: '', zero: 0 } };
  await rig.run(document);
  await rig.run(document);
  expect(api.requests.map((request) => request.query)).toEqual([{ zero: '0' }, { filter: 'at>5', zero: '0' }]);
});

test('$run is no part of a mark or a destination', async ({ rig }) => {
  const rows = [{ at: 1 }];
  const [source, target] = [await rig.serve(() => jsonAnswer(rows)), await rig.serve(() => jsonAnswer({}))];
  const get = collector(`${source.url}?until=$run.started`, { incremental: { field: 'at' } });
  const document = chain(get, exporter(`${target.url}?batch=$run.id`));
  const first = await rig.run(document);
  rows.push({ at: 2 });
  const second = await rig.run(document);
  expect(source.requests[1].query.until).toBe(second.report.startedAt);
  expect(target.requests.map(({ text, query }) => [JSON.parse(text).at, query.batch])).toEqual([
    [1, first.report.id],
    [2, second.report.id],
  ]);
});

const NEWEST = { field: 'id', param: undefined, newestFirst: true };
const OFFSETS = { rootPath: 'items', paging: { type: 'offset', param: 'at', totalPath: 'total' } };
const listOf = (ids, { at }) =>
  jsonAnswer({ total: ids.length, items: ids.slice(at, Number(at) + 3).map((id) => ({ id })) });

test('newestFirst stops below the mark, also while new rows push the pages on', async ({ rig }) => {
  const ids = [9, 8, 7, 6, 5, 4, 3, 2, 1];
  let late = [];
  const api = await rig.serve(({ query }) => {
    if (query.at === '3') ids.unshift(...late.splice(0));
    return listOf(ids, query);
  });
  const document = since(api.url, NEWEST, OFFSETS);
  await rig.run(document);
  api.requests.length = 0;
  ids.unshift(12, 11, 10);
  late = [14, 13];
  const { status, rows, node } = await rig.run(document);
  expect([status, rows.map(({ id }) => id)]).toEqual(['done', [14, 13, 12, 11, 10]]);
  expect(node.proof).toMatch(/read back to the mark/);
  expect(Math.max(...api.requests.map(({ query }) => query.at))).toBe(6);
});

test.for([[[3, 4, 2]], [[3, 2, 1, 6, 5, 4]]])('newestFirst refuses the order %j', async ([ids], { rig }) => {
  const api = await rig.serve(({ query }) => listOf(ids, query));
  expect((await rig.run(since(api.url, NEWEST, OFFSETS))).error).toMatch(/not newest first/);
});
