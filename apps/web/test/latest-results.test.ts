import { catalog } from '@penstock/connectors';
import { fingerprints, MASK } from '@penstock/model';
import { expect, test } from 'vitest';
import { renameNode } from '../src/document/renaming.ts';
import { blockersOf } from '../src/runs/blockers.ts';
import { latestResults, NOTHING_SINCE, withOwnParams, withReport } from '../src/runs/latest.ts';
import { formatShare, nodeVerdict } from '../src/runs/words.ts';

const document = {
  penstock: 1,
  params: { region: 'eu' },
  nodes: [
    { id: 'orders', type: 'http-collector', url: 'https://example.com/$params.region' },
    { id: 'sums', type: 'sql', query: 'SELECT * FROM orders' },
  ],
  pipes: [{ from: 'orders', to: 'sums' }],
};
const columns = [{ name: 'id', type: 'integer' }];

function report(id, minute, { params = document.params, node = {}, ...rest } = {}) {
  const prints = fingerprints(document, catalog, params);
  const at = `2024-01-01T00:0${minute}:00.000Z`;
  const nodes = document.nodes.map(({ id, type }) => ({
    id,
    type,
    status: 'done',
    columns,
    fingerprint: prints.get(id),
    ...node,
  }));
  return { id, mode: 'preview', status: 'done', attempts: 1, params, startedAt: at, endedAt: at, nodes, ...rest };
}

const staleIn = (changed, reports = [report('a', 1)]) =>
  [...latestResults(reports, changed, new Map(), withOwnParams(NOTHING_SINCE, reports, document))]
    .filter(([, { stale }]) => stale)
    .map(([id]) => id);
const withNode = (at, changes) => ({
  ...document,
  nodes: document.nodes.with(at, { ...document.nodes[at], ...changes }),
});

test('a change makes its node and all below it stale, and nothing above', () => {
  expect(staleIn(document)).toEqual([]);
  expect(staleIn(withNode(0, { rootPath: 'data' }))).toEqual(['orders', 'sums']);
  expect(staleIn(withNode(1, { query: 'SELECT 1' }))).toEqual(['sums']);
  expect(staleIn({ ...document, params: { region: 'us' } })).toEqual(['orders', 'sums']);
});

test('a run with parameters of its own is not stale for that', () => {
  expect(staleIn(document, [report('a', 1, { mode: 'run', params: { region: 'us' } })])).toEqual([]);
});

test('a run is stale once a default that it used has changed, and not for one that it replaced', () => {
  const changed = { ...document, params: { region: 'asia' } };
  expect(staleIn(changed, [report('a', 1, { mode: 'run' })])).toEqual(['orders', 'sums']);
  expect(staleIn(changed, [report('a', 1, { mode: 'run', params: { region: 'us' } })])).toEqual([]);
});

test('a run is not stale for a credential that its report masks', () => {
  expect(staleIn(document, [{ ...report('a', 1, { mode: 'run' }), params: { region: MASK } }])).toEqual([]);
});

test.each(['orders', 'sales', 'income'])('a node renamed back and forth keeps its result as %s', (id) => {
  const renames = new Map(Object.entries({ orders: 'sales', sales: 'income', income: 'sales' }));
  const renamed = renameNode(document, 'orders', id);
  const results = latestResults([report('a', 1)], renamed, new Map(), { ...NOTHING_SINCE, renames });
  expect(Object.fromEntries(results)).toMatchObject({
    [id]: { stale: undefined, table: { runId: 'a', nodeId: 'orders' } },
    sums: { stale: undefined },
  });
});

test('moving a node leaves the results the same objects', () => {
  const reports = [report('a', 1)];
  const before = latestResults(reports, document, new Map());
  expect(latestResults(reports, withNode(0, { position: { x: 1, y: 2 } }), before)).toBe(before);
});

test('a node at work keeps the columns of its last table', () => {
  const running = report('b', 2, { status: 'running', node: { status: 'running', columns: undefined } });
  const result = latestResults([running, report('a', 1)], document, new Map()).get('orders');
  expect(result).toMatchObject({ runId: 'b', active: true, table: { runId: 'a', columns } });
});

test('reports that arrive out of order still end newest first, each in its latest state', () => {
  const arrivals = [
    report('b', 2),
    report('a', 1),
    report('b', 2, { status: 'queued', attempts: 0 }),
    report('b', 2, { status: 'running' }),
  ];
  expect(arrivals.reduce(withReport, []).map(({ id, status }) => `${id} ${status}`)).toEqual(['b done', 'a done']);
});

test('a preview that is cancelled late does not hide the one that took its place', () => {
  const cancelled = report('a', 1, { status: 'cancelled', endedAt: '2024-01-01T00:09:00.000Z' });
  expect(withReport([report('b', 2)], cancelled)[0].id).toBe('b');
});

test('only errors in what a preview reads stand in its way, while any stops a run', () => {
  const broken = withNode(1, { query: '' });
  const owners = (request) => blockersOf(broken, request).map(({ nodeId }) => nodeId);
  expect(owners({ mode: 'preview', preview: { target: 'orders' } })).toEqual([]);
  expect(owners({ mode: 'preview', preview: { target: 'sums' } })).toEqual(['sums']);
  expect(owners({ mode: 'run' })).toEqual(['sums']);
});

test('a resumed run comes first again', () => {
  const resumed = report('a', 1, { mode: 'run', status: 'running', attempts: 2 });
  expect(withReport([report('b', 2), report('a', 1, { status: 'failed' })], resumed)[0]).toBe(resumed);
});

test.each([
  [{}, 'Complete'],
  [{ cut: true }, 'First rows only'],
  [{ cut: true, incomplete: 'A request failed.' }, 'Incomplete'],
  [{ held: true }, 'Held back'],
  [{ held: true, cut: true }, 'First rows, held back'],
  [{ failedRows: 2 }, '2 failed'],
  [{ doubtfulRows: 1, failedRows: 2 }, '1 in doubt'],
])('a finished node with %j is called %s', (facts, label) => {
  expect(nodeVerdict({ status: 'done', ...facts }).label).toBe(label);
});

test('a share is not rounded to none or all', () => {
  expect([0, 1, 500, 999, 1000].map((part) => formatShare(part, 1000))).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
});
