import { validateModel } from '@penstock/model';
import { expect, test } from 'vitest';
import { catalog } from '../../src/catalog.ts';
import { openApiOperations } from '../../src/importers/openapi.ts';
import { modelOfOperations } from '../../src/importers/openapi-model.ts';

function listOf(...columns: string[]) {
  const schema = { type: 'array', items: { properties: Object.fromEntries(columns.map((name) => [name, {}])) } };
  return { get: { responses: { 200: { content: { 'application/json': { schema } } } } } };
}

function imported(paths: object, choices = {}) {
  const description = { openapi: '3.0.0', servers: [{ url: 'https://a.test/api/v1' }], paths };
  const model = modelOfOperations(openApiOperations(JSON.stringify(description)).operations, choices);
  expect(validateModel(model, catalog).problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  return model;
}

const through = (url: string) => ({ connection: { name: 'api', url } });

test.each([
  ['/orders/{orderId}/items', ['id'], [], '/orders/$in.id/items', { order_id: 'id' }],
  ['/orders/{orderId}/items', ['id', 'order_id'], [], '/orders/$in.order_id/items', { order_id: 'order_id' }],
  ['/orders/{id}/items', ['id'], ['order_id'], '/orders/$in.id/items', { parent_order_id: 'id' }],
  ['/orders/{order_number}/items', ['id', 'number'], [], '/orders/$in.number/items', { order_number: 'number' }],
  ['/orders/{orderId}/items', [], [], '/orders/$in.id/items', { order_id: 'id' }],
  ['/orders/{region}/items', ['id'], [], '/orders/$params.region/items', undefined],
])('%s under a list of %j', (path, parent, own, url, carry) => {
  const { nodes, pipes } = imported(
    { '/orders': listOf(...parent), [path]: listOf(...own) },
    through('https://a.test/api/v1'),
  );
  expect([nodes[1].url, nodes[1].carry]).toEqual([url, carry]);
  expect(pipes).toHaveLength(carry ? 1 : 0);
});

test("a grandchild reads its grandparent's key from what its parent carries", () => {
  const paths = {
    '/teams': listOf('id'),
    '/teams/{id}/boards': listOf('id'),
    '/teams/{team}/boards/{boardId}/cards': listOf('id'),
  };
  const { nodes, params } = imported(paths);
  expect(nodes[2]).toMatchObject({
    url: '$params.baseUrl/teams/$in.team_id/boards/$in.id/cards',
    carry: { team_id: 'team_id', board_id: 'id' },
  });
  expect(params).toEqual({ baseUrl: 'https://a.test/api/v1' });
});

test('an operation that sends is never fed by a list', () => {
  const text = JSON.stringify({ openapi: '3.0.0', paths: { '/orders': listOf('id'), '/orders/{id}': { delete: {} } } });
  expect(modelOfOperations(openApiOperations(text).operations).pipes).toEqual([]);
});

test.each([
  ['https://a.test', '/api/v1/orders'],
  ['http://localhost:1/api/', '/v1/orders'],
  ['https://staging.test/other', '/orders'],
])('under the connection %s the URL is %s', (url, expected) => {
  expect(imported({ '/orders': listOf('id') }, through(url))).toMatchObject({ params: {}, nodes: [{ url: expected }] });
});

test('each collector gets a table of its own', () => {
  const paths = ['/v2/lineItems', '/v2/line-items', '/v2/lineItems/{id}'].map((path) => [path, listOf('id')]);
  const database = { type: 'postgres-exporter', connection: 'warehouse', mode: 'replace' };
  const { nodes } = imported(Object.fromEntries(paths), { database });
  expect(nodes.flatMap(({ table }) => table ?? [])).toEqual(['line_items', 'line_items_2', 'line_items_detail']);
});
