import { describeProblem, isLogin, requireValidModel, validateModel } from '@penstock/model';
import { expect, test } from 'vitest';
import { catalog } from '../../src/index.ts';

const url = 'https://example.com';
const get = (settings) => ({ id: 'get', type: 'http-collector', url, ...settings });
const marked = (id = 'get') => get({ id, incremental: { field: 't' } });
const send = (settings) => ({ id: 'out', type: 'http-exporter', url, ...settings });
const save = (settings) => ({ id: 'out', type: 'file-exporter', path: 'a.csv', ...settings });
const load = (settings) => ({
  id: 'out',
  type: 'postgres-exporter',
  connection: 'db',
  table: 't',
  mode: 'append',
  ...settings,
});
const update = { url: `${url}/$remote.id` };

/** The first node feeds all the others. */
const fanOut = (...nodes) => ({
  penstock: 1,
  nodes,
  pipes: nodes.slice(1).map(({ id }) => ({ from: nodes[0].id, to: id })),
});
const problemsOf = (document) => validateModel(document, catalog).problems.map(describeProblem);

test.for([
  [/mode: The input is incremental/, marked(), save()],
  [/key: A merge needs a key/, get(), save({ mode: 'merge' })],
  [/partial: Only a merge/, get(), load({ partial: true })],
  [/path: "out" writes this file too/, get(), save(), save({ id: 'again', path: './b/../a.csv' })],
  [/table: "out" writes this table too/, get(), load(), load({ id: 'again', table: 'T', mode: 'replace' })],
  [/key: A sync needs a key/, get(), send({ sync: { update } })],
  [/update: .*not idempotent/, get(), send({ key: ['id'], sync: {} })],
  [/replyPath: \$remote is each row's own/, get(), send({ key: ['id'], maxLength: 9, sync: { update } })],
  [/url: .*pipe "remote"/, get(), send(update)],
  [/check: .*Set incremental.start/, { ...marked(), check: '$marks.get > 0' }],
])('%s', ([problem, ...nodes]) => {
  expect(problemsOf(fanOut(...nodes))).toEqual([expect.stringMatching(problem)]);
});

test('SQL may put two incremental sources together, but not join them', () => {
  const reading = (query) => ({
    penstock: 1,
    nodes: [marked('a'), marked('b'), { id: 'both', type: 'sql', query }],
    pipes: ['a', 'b'].map((from) => ({ from, to: 'both' })),
  });
  expect(problemsOf(reading('FROM a JOIN b USING (id)'))).toEqual([expect.stringMatching(/both incremental/)]);
  expect(problemsOf(reading('FROM a UNION ALL FROM b'))).toEqual([]);
});

test('a cron pattern with seconds is refused', () => {
  expect(problemsOf({ ...fanOut(get()), schedule: { cron: '0 12 * * ? *' } })).toEqual([
    expect.stringMatching(/has five/),
  ]);
});

test('a login is a node whose values fill only credentials', () => {
  const headers = [{ name: 'Authorization', value: 'Bearer $in.ticket' }];
  const logsIn = (settings) => {
    const document = fanOut(get({ method: 'POST' }), get({ id: 'data', headers, ...settings }));
    return isLogin('get', requireValidModel(document, catalog).model);
  };
  expect([logsIn(), logsIn({ url: `${url}/$in.job` })]).toEqual([true, false]);
});
