import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { collector, exporter, numbered, table, test } from './rig.ts';

/** Serves `rows` from `since` on, takes POSTs, and refuses whatever `refuses` says. */
async function shop(rig) {
  const state = { rows: numbered(1, 2), refuses: () => false, got: {}, asked: [] };
  const server = await rig.serve((received) => {
    const request = { ...received, json: received.text && JSON.parse(received.text) };
    if (state.refuses(request)) return { status: 400 };
    if (request.method === 'GET') {
      state.asked.push(request.target);
      return jsonAnswer(state.rows.filter(({ n }) => n >= Number(request.query.since ?? 0)));
    }
    state.got[request.path] = [...(state.got[request.path] ?? []), request.json.n];
    return jsonAnswer({ id: request.json.n });
  });
  return Object.assign(state, { url: server.url });
}

const incremental = { field: 'n', param: 'since', start: 0 };
const pipes = (...pairs) => pairs.map((pair) => ({ from: pair.split('>')[0], to: pair.split('>')[1] }));
const branches = ({ url }, source = {}) => ({
  penstock: 1,
  onNodeError: 'continue',
  nodes: ['a', 'b'].flatMap((id) => [
    collector(`${url}/${id}`, { id, ...source }),
    exporter(`${url}/to_${id}`, { id: `to_${id}` }),
  ]),
  pipes: pipes('a>to_a', 'b>to_b'),
});

test('the branch that finished keeps its mark, the failed one catches up, and the webhook hears of it', async ({
  rig,
}) => {
  const api = await shop(rig);
  const document = { ...branches(api, { incremental }), onFailure: { url: `${api.url}/hook` } };
  api.refuses = ({ target, json }) => target === '/to_a' && json.n === 2;
  const first = await rig.run(document);
  expect([first.status, first.report.unresolved, api.got['/hook'].length]).toEqual(['partial', false, 1]);
  Object.assign(api, { refuses: () => false, rows: numbered(1, 3) });
  expect((await rig.run(document, { trigger: 'schedule' })).status).toBe('done');
  expect([api.got['/to_a'], api.got['/to_b']]).toEqual([
    [1, 2, 3],
    [1, 2, 3],
  ]);
  expect(api.asked.filter((target) => target.startsWith('/b'))).toEqual(['/b?since=0', '/b?since=2']);
});

test('a branch that failed after sending rows must be resumed, which sends no row twice', async ({ rig }) => {
  const api = await shop(rig);
  api.refuses = ({ target, json }) => target === '/to_a' && json.n === 2;
  expect((await rig.run(branches(api))).status).toBe('partial');
  api.refuses = () => false;
  await expect(rig.run(branches(api))).rejects.toThrow(/--resume/);
  await expect(rig.run(branches(api), { only: ['to_b'], restart: true })).rejects.toThrow(/"to_a".*without --only/);
  await expect(rig.run(branches(api), { only: ['to_b'], resume: true })).rejects.toThrow(/without --only/);
  expect((await rig.run(branches(api), { resume: true })).status).toBe('done');
  expect(api.got).toEqual({ '/to_a': [1, 2], '/to_b': [1, 2] });
});

test('a node that cannot start stops only its branch, and with no branch left the run fails', async ({ rig }) => {
  const api = await shop(rig);
  const document = branches(api);
  Object.assign(document.nodes[1], { connection: 'missing', url: '/x' });
  const { status, nodeOf } = await rig.run(document);
  expect([status, nodeOf('a').status, nodeOf('to_a').status, api.asked]).toEqual([
    'partial',
    'skipped',
    'failed',
    ['/b'],
  ]);
  expect((await rig.run(document, { only: ['to_b'] })).report.nodes.map(({ id }) => id)).toEqual(['b', 'to_b']);
  api.refuses = () => true;
  expect((await rig.run(document)).status).toBe('failed');
});

test('settling an older run leaves its failed branch to the later run that caught up', async ({ rig }) => {
  const api = await shop(rig);
  const document = branches(api, { incremental });
  document.nodes[3].onError = 'continue';
  api.refuses = ({ target, json }) => target.startsWith('/a') || (target === '/to_b' && json.n === 1);
  const { report } = await rig.run(document);
  api.refuses = () => false;
  await rig.run(document);
  expect((await rig.run(document, { runId: report.id })).status).toBe('done');
  expect(api.got).toEqual({ '/to_a': [1, 2], '/to_b': [2, 1] });
});

test('only never gives a node the progress of one that it left out at the same address', async ({ rig }) => {
  const api = await shop(rig);
  const [source, one, two] = [
    collector(api.url, { incremental }),
    ...['one', 'two'].map((id) => exporter(`${api.url}/in`, { id })),
  ];
  await rig.run({ penstock: 1, nodes: [source, one], pipes: pipes('get>one') });
  const document = { penstock: 1, nodes: [source, one, two], pipes: pipes('get>one', 'get>two') };
  await rig.run(document, { only: ['two'] });
  expect(api.got['/in']).toEqual([1, 2, 1, 2]);
  await rig.run(document);
  expect(api.got['/in']).toHaveLength(4);
});

test('an exporter that only left out still gets the replies of the one above it', async ({ rig }) => {
  const api = await shop(rig);
  const below = exporter(`${api.url}/below`, { id: 'below', body: { json: { n: '${in._response.id}' } } });
  const nodes = [collector(api.url, { incremental }), exporter(`${api.url}/above`), below];
  const document = { penstock: 1, nodes, pipes: pipes('get>send', 'send>below') };
  await rig.run(document, { only: ['send'] });
  await rig.run(document);
  expect(api.got).toEqual({ '/above': [1, 2], '/below': [1, 2] });
});

test('a mark stays where it is until the node that reads it has run too', async ({ rig }) => {
  const api = await shop(rig);
  const document = branches(api);
  document.nodes[0].incremental = incremental;
  document.nodes[2].url += '?since=$marks.a';
  await rig.run(document, { only: ['to_a'] });
  expect((await rig.run(document, { only: ['to_b'] })).error).toMatch(/mark of "a".*"to_a"/);
  await rig.run(document);
  expect(api.got).toEqual({ '/to_a': [1, 2], '/to_b': [1, 2] });
  await expect(rig.run({ penstock: 1, nodes: [table('t', [])] }, { only: ['x'] })).rejects.toThrow(/no node "x"/);
});
