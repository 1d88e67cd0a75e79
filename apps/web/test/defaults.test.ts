import { resolveDefaults } from '@penstock/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planMove } from '../src/credentials/plan.ts';
import { makeDefault, shareCommonSettings, stopSharing } from '../src/document/defaults.ts';
import { addEnvironment, removeEnvironment, renameEnvironment } from '../src/document/environments.ts';
import { fragmentOf, insertFragment } from '../src/document/fragments.ts';
import { tidy } from '../src/document/layout.ts';
import { findNode, updateNode } from '../src/document/nodes.ts';
import { followParam } from '../src/document/renaming.ts';

const type = 'http-collector';
const modelOf = (settings: object[], head = {}) => ({
  penstock: 1,
  ...head,
  nodes: settings.map((own, at) => ({ id: `n${at}`, type, url: `/${at}`, ...own })),
});
const stated = ({ nodes }) => nodes.map(({ id, type, url, position, ...own }) => own);
const sharing = (shared: object, ...settings: object[]) => modelOf(settings, { defaults: { [type]: shared } });

test('an edit states only what differs from the default, and leaves the rest as it is written', () => {
  const model = sharing({ rootPath: 'data', retries: 2 }, { retries: 2 });
  const edited = (changes) => stated(updateNode(model, 'n0', changes));
  expect(edited({ rootPath: 'items' })).toEqual([{ retries: 2, rootPath: 'items' }]);
  expect(edited({ rootPath: 'data' })).toEqual([{ retries: 2 }]);
  expect(edited({ rootPath: undefined })).toEqual([{ retries: 2, rootPath: null }]);
});

test('a new default reaches the nodes without a value, and the others keep theirs', () => {
  const model = modelOf([{ retries: 1 }, { retries: 1 }, { retries: 7 }, {}]);
  const shared = makeDefault(model, findNode(model, 'n0'), 'retries');
  expect(Object.keys(shared)).toEqual(['penstock', 'defaults', 'nodes']);
  expect(stated(shared)).toEqual([{}, {}, { retries: 7 }, {}]);
  expect(stopSharing(shared, type, 'retries')).toEqual(modelOf([1, 1, 7, 1].map((retries) => ({ retries }))));
});

test('what most nodes have is shared, and a node without it says so', () => {
  const [accept, own] = ['Accept', 'X-Own'].map((name) => ({ name, value: 'a' }));
  const usual = { rootPath: 'data', headers: [accept] };
  const shared = shareCommonSettings(modelOf([usual, usual, usual, { headers: [accept, own], limit: 5 }]));
  expect(shared.defaults).toEqual({ [type]: usual });
  expect(stated(shared)).toEqual([{}, {}, {}, { rootPath: null, headers: [own], limit: 5 }]);
});

test('finding what is shared never changes how a node runs', () => {
  const entries = fc.array(fc.record({ name: fc.constantFrom('a', 'A', 'b'), value: fc.constantFrom('1', '2') }), {
    maxLength: 2,
  });
  const settings = fc.record(
    { headers: entries, query: entries, retries: fc.constantFrom(1, 2), url: fc.constant('/x?a=1') },
    { requiredKeys: [], noNullPrototype: true },
  );
  const models = fc
    .tuple(settings, fc.array(settings, { maxLength: 3 }))
    .map(([usual, others]) => modelOf([usual, usual, usual, ...others]));
  fc.assert(
    fc.property(models, (model) => void expect(resolveDefaults(shareCommonSettings(model))).toEqual(model)),
    { seed: 1 },
  );
});

test('a node pasted into a model with other defaults runs as it did', () => {
  const copied = fragmentOf(sharing({ rootPath: 'data', retries: 2 }, {}), ['n0']);
  const { document } = insertFragment(sharing({ retries: 2, connection: 'other' }), copied);
  expect(stated(document)).toEqual([{ rootPath: 'data', connection: null }]);
});

test('many separate branches are laid out in columns, none over another', () => {
  const model = modelOf(Array(40).fill({}));
  const pipes = model.nodes.slice(20).map(({ id }, at) => ({ from: `n${at}`, to: id }));
  const places = tidy({ ...model, pipes }).nodes.map(({ position }) => position);
  expect(Math.max(...places.map(({ y }) => y))).toBeLessThan(1000);
  expect(
    places.filter((a) => places.some((b) => a !== b && Math.abs(a.x - b.x) < 192 && Math.abs(a.y - b.y) < 76)),
  ).toEqual([]);
});

test('renames reach the environments and the schedule, and no schedule moves to another environment unasked', () => {
  const environments = { dev: {}, prod: { params: { table: 'b', db: { host: 'h' } } } };
  const model = modelOf([], { environments, schedule: { cron: '0 6 * * *', environment: 'prod' } });
  expect(followParam(followParam(model, 'table', 'into'), 'db.host', 'db.at').environments.prod.params).toEqual({
    into: 'b',
    db: { at: 'h' },
  });
  expect(renameEnvironment(model, 'prod', 'live')).toMatchObject({
    environments: { live: environments.prod },
    schedule: { environment: 'live' },
  });
  expect(removeEnvironment(model, 'prod').schedule).toEqual({ cron: '0 6 * * *', enabled: false });
});

const known = ['api', 'live'].map((name) => ({ name, source: 'saved', settings: { url: `https://${name}.test` } }));
const secretsOf = ({ connections }) =>
  Object.fromEntries([...connections].map(([name, { secrets }]) => [name, Object.values(secrets)]));

test("a default's credential moves into the connection of every environment, and the default stays one", () => {
  const model = sharing({ connection: 'api', headers: [{ name: 'X-Api-Key', value: 'k3y-of-all-1234' }] }, {}, {});
  const plan = planMove({ ...model, environments: { prod: { connections: { api: 'live' } } } }, undefined, known);
  expect(plan.document.defaults[type].headers).toEqual([
    { name: 'X-Api-Key', value: expect.stringContaining('$secrets.') },
  ]);
  expect(stated(plan.document)).toEqual([{}, {}]);
  expect(secretsOf(plan)).toEqual({ api: ['k3y-of-all-1234'], live: ['k3y-of-all-1234'] });
});

test("a parameter's credential moves with each environment's own value, or not at all", () => {
  const node = { connection: 'api', headers: [{ name: 'X-Api-Key', value: '$params.apiKey' }] };
  const inProd = (prod) =>
    modelOf([node], {
      params: { apiKey: 'dev-k3y-1234' },
      environments: { prod: { params: { apiKey: 'prod-k3y-5678' }, ...prod } },
    });
  const plan = planMove(inProd({ connections: { api: 'live' } }), 'n0', known);
  expect(secretsOf(plan)).toEqual({ api: ['dev-k3y-1234'], live: ['prod-k3y-5678'] });
  expect(JSON.stringify(plan.document)).not.toContain('k3y');
  expect(() => planMove(inProd({}), 'n0', known)).toThrow('Give prod a connection of its own');
});

test('an environment that has run keeps its progress through renames, and shares it with no new one', () => {
  const live = renameEnvironment(modelOf([], { environments: { prod: {} } }), 'prod', 'live', true);
  expect(addEnvironment(live, 'prod').environments).toEqual({
    live: { progress: 'prod' },
    prod: { progress: 'prod_2' },
  });
  expect(renameEnvironment(live, 'live', 'prod', true).environments).toEqual({ prod: {} });
});
