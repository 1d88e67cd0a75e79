import { describeProblem, findCycle, runOrder, validateModel } from '@penstock/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalog } from '../../src/index.ts';

const get = (settings = {}) => ({ id: 'get', type: 'http-collector', url: 'https://example.com', ...settings });
const send = (settings = {}) => ({ id: 'send', type: 'http-exporter', url: 'https://example.com', ...settings });
const rows = (id = 'rows') => ({ id, type: 'table', rows: [] });
const load = (settings) => ({ id: 'load', type: 'postgres-exporter', connection: 'db', table: 't', ...settings });
const pipe = (from, to, settings = {}) => ({ from, to, ...settings });
const problemsOf = (nodes, pipes = [], rest = {}) =>
  validateModel({ penstock: 1, nodes, pipes, ...rest }, catalog).problems.map(describeProblem);

test('a valid model gets its defaults and pipe names', () => {
  const { model } = validateModel(
    {
      penstock: 1,
      nodes: [rows(), get(), { id: 'q', type: 'sql', query: 'FROM get' }],
      pipes: [pipe('rows', 'get'), pipe('get', 'q')],
    },
    catalog,
  );
  expect(model.nodes[1]).toMatchObject({ method: 'GET', retries: 5, concurrency: 4, timeoutSeconds: 60 });
  expect(model.pipes.map(({ name }) => name)).toEqual(['in', 'get']);
});

test('every problem of a node comes at once', () => {
  expect(problemsOf([get({ rootpath: 'a', retries: -1, url: 'https://example.com/$up.id', check: 'a = (' })])).toEqual([
    expect.stringMatching(/^node "get", retries: .*at least 0/),
    expect.stringMatching(/rootpath: .*Did you mean "rootPath"/),
    expect.stringMatching(/url: .*pipe "up".*\$\$/),
    expect.stringMatching(/check: .*JSONata/),
  ]);
});

test.each([
  ['twin ids', [rows('a'), rows('a')], [], /Two nodes have the id "a"/],
  ['an unknown type', [{ id: 'a', type: 'ftp' }], [], /not "ftp"/],
  ['another scheme', [get({ url: 'ftp://example.com' })], [], /must start with http/],
  ['a pipe to nowhere', [rows()], [pipe('rows', 'gone')], /no node "gone"/],
  ['a cycle', [get(), send()], [pipe('get', 'send'), pipe('send', 'get')], /cycle: get → send → get/],
  [
    'two push pipes',
    [rows('a'), rows('b'), get()],
    [pipe('a', 'get'), pipe('b', 'get', { name: 'b' })],
    /already has a push pipe/,
  ],
  [
    'twin pipe names',
    [rows('a'), rows('b'), get()],
    [pipe('a', 'get'), pipe('b', 'get', { kind: 'lookup' })],
    /Two pipes named "in"/,
  ],
  ['a reserved name', [rows(), get()], [pipe('rows', 'get', { name: 'params' })], /reserved/],
  [
    'a match without a driving row',
    [rows(), get()],
    [pipe('rows', 'get', { kind: 'lookup', match: { a: '$up.a' } })],
    /lacks/,
  ],
  ['an undeclared parameter', [get({ query: [{ name: 'a', value: '$params.a' }] })], [], /does not declare/],
  ['a secret without a connection', [get({ headers: [{ name: 'A', value: '$secrets.a' }] })], [], /has none/],
  ['a mark without incremental', [get({ url: 'https://example.com/$marks.get' })], [], /incremental set/],
  ['a cursor from nowhere', [get({ paging: { type: 'cursor', param: 'c' } })], [], /one of path and header/],
  ['carry without a push pipe', [get({ carry: { a: 'a' } })], [], /no driving row/],
  ['a text body for a batch', [send({ body: { text: 'a' }, maxLength: 2 })], [], /holds one row/],
  ['incremental with a limit', [get({ limit: 1, incremental: { field: 'a' } })], [], /cannot go with limit/],
  [
    'incremental into a replace',
    [get({ incremental: { field: 'a' } }), load({ mode: 'replace' })],
    [pipe('get', 'load')],
    /replace the whole table/,
  ],
  [
    'two writers of one file',
    [rows(), ...['a', 'b'].map((id) => ({ id, type: 'file-exporter', path: 'x.csv' }))],
    [pipe('rows', 'a'), pipe('rows', 'b')],
    /writes this file too/,
  ],
  ['a merge without a key', [rows(), load({ mode: 'merge' })], [pipe('rows', 'load')], /needs a key/],
])('%s is invalid', (_what, nodes, pipes, message) => {
  expect(problemsOf(nodes, pipes)).toEqual([expect.stringMatching(message)]);
});

test('a newer version and a bad schedule are named', () => {
  expect(problemsOf([], [], { penstock: 2 })).toEqual([expect.stringMatching(/version 2.*Upgrade/)]);
  expect(problemsOf([], [], { schedule: { cron: 'daily', timezone: 'Mars/Base' } })).toHaveLength(2);
});

test('an ignored header is a warning, and its value is not checked', () => {
  const { model, problems } = validateModel(
    {
      penstock: 1,
      nodes: [get({ headers: [{ name: 'Host', value: '$no.pipe\n' }] })],
    },
    catalog,
  );
  expect([model !== undefined, problems.map(({ severity }) => severity)]).toEqual([true, ['warning']]);
});

test('no value in any field makes validation throw', () => {
  const field = fc.constantFrom(
    'id',
    'type',
    'url',
    'headers',
    'query',
    'body',
    'paging',
    'columns',
    'carry',
    'incremental',
  );
  fc.assert(
    fc.property(field, fc.jsonValue(), fc.jsonValue(), (name, value, stray) => {
      expect(
        validateModel({ penstock: 1, nodes: [get({ [name]: value }), stray], pipes: [stray] }, catalog).problems,
      ).not.toEqual([]);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a graph has either an order for all its nodes or a cycle', () => {
  const id = fc.constantFrom(...'abcdef');
  fc.assert(
    fc.property(fc.array(fc.record({ from: id, to: id }), { maxLength: 8 }), (edges) => {
      const order = runOrder([...'abcdef'], edges);
      const cycle = findCycle(edges);
      if (!cycle) return order.length === 6 && edges.every(({ from, to }) => order.indexOf(from) < order.indexOf(to));
      return (
        order.length < 6 &&
        cycle.slice(1).every((to, index) => edges.some((edge) => edge.from === cycle[index] && edge.to === to))
      );
    }),
    { seed: 5, numRuns: 300 },
  );
});
