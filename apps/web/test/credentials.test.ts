import { MASK } from '@penstock/model';
import { expect, test } from 'vitest';
import { planMove } from '../src/credentials/plan.ts';

const collector = (id, url, more) => ({ id, type: 'http-collector', url, ...more });
const plan = (model, nodeId, known = []) => {
  const { document, connections } = planMove({ penstock: 1, nodes: [], ...model }, nodeId, known);
  return { ...document, connections: Object.fromEntries(connections) };
};

test('a parameter moves to the connection of each node that reads it, and no stored secret is written over', () => {
  const nodes = [
    collector('a', '/?t=$params.token', { connection: 'crm' }),
    collector('b', '$params.base/?t=$params.token'),
  ];
  const crm = { url: 'https://crm.test', auth: { type: 'bearer', token: MASK }, secrets: { token: MASK } };
  const known = [{ name: 'crm', source: 'saved', settings: crm }];
  expect(plan({ params: { token: 's', base: 'https://b.test/v1' }, nodes }, 'a', known)).toEqual({
    penstock: 1,
    params: { base: 'https://b.test/v1' },
    nodes: [
      collector('a', '/?t=$secrets.token_2', { connection: 'crm' }),
      collector('b', '$params.base/?t=$secrets.token', { connection: 'b-test' }),
    ],
    connections: {
      crm: { ...crm, secrets: { token: MASK, token_2: 's' } },
      'b-test': { url: 'https://b.test', secrets: { token: 's' } },
    },
  });
});

test('a connection with credentials of its own is not lent to another node', () => {
  const settings = { url: 'https://a.test', auth: { type: 'bearer', token: MASK } };
  const known = [{ name: 'a-test', source: 'saved', settings }];
  expect(plan({ nodes: [collector('a', 'https://a.test/?key=s')] }, 'a', known).nodes[0].connection).toBe('a-test-2');
});

test("a webhook's URL becomes a connection", () => {
  const url = 'https://a.test/hook?token=s';
  expect(plan({ onFailure: { url } })).toMatchObject({
    onFailure: { connection: 'a-test' },
    connections: { 'a-test': { url } },
  });
});

test('what cannot be moved says why', () => {
  const fixed = [{ name: 'crm', source: 'environment', settings: { url: 'https://crm.test' } }];
  expect(() => plan({ nodes: [collector('a', '/?key=s', { connection: 'crm' })] }, 'a', fixed)).toThrow(
    'outside the editor',
  );
  expect(() => plan({ nodes: [collector('a', '$in.url?key=s')] }, 'a')).toThrow('names none');
  const nodes = [
    collector('a', 'https://a.test/?t=$params.token'),
    { id: 'q', type: 'sql', query: 'SELECT $params.token' },
  ];
  expect(() => plan({ params: { token: 's' }, nodes }, 'a')).toThrow('q reads parameter token');
});
