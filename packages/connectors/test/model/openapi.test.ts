import { InvalidError, requireValidModel } from '@penstock/model';
import { describe, expect, it } from 'vitest';
import { openApiOperations } from '../../src/importers/openapi.ts';
import { catalog } from '../../src/index.ts';

const SHOP = `
openapi: 3.1.0
info: { title: Shop }
servers: [{ url: 'https://{region}.shop.test/v1/', variables: { region: { default: eu } } }]
security: [{ key: [] }]
paths:
  /stores/{store-id}/orders:
    parameters: [{ $ref: '#/components/parameters/Store' }]
    get:
      operationId: listOrders
      parameters:
        - { name: status, in: query, required: true, schema: { enum: [open, paid] } }
        - { name: api_key, in: query, required: true }
        - { name: X-Tenant, in: header, required: true, example: north }
        - { name: cursor, in: query, schema: { type: string } }
      responses:
        200:
          content:
            application/xml: {}
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Paged'
                  - properties: { orders: { type: array, items: { $ref: '#/components/schemas/Order' } } }
    post:
      requestBody:
        content:
          application/json:
            schema: { properties: { orders: { type: array, maxItems: 25, items: { $ref: '#/components/schemas/Order' } } } }
  /orders/{id}.json:
    get:
      responses: { 200: { content: { application/json: { schema: { $ref: '#/components/schemas/Order' } } } } }
    delete: {}
  /$metadata.xml:
    get: { responses: { 200: { $ref: 'https://elsewhere.test/other.yaml#/Reply' } } }
  /loop:
    get: { responses: { 200: { $ref: '#/components/schemas/Loop' } } }
  /orders/search:
    post: {}
components:
  parameters:
    Store: { name: store-id, in: path, required: true, schema: { type: integer, default: 7 } }
  schemas:
    Loop: { $ref: '#/components/schemas/Loop' }
    Paged:
      allOf: [{ $ref: '#/components/schemas/Paged' }]
      properties:
        errors: { type: array, items: { properties: { message: { type: string } } } }
        meta: { type: object, properties: { next_cursor: { type: [string, 'null'] }, total: { type: integer } } }
    Order:
      properties: { id: { type: integer }, parts: { type: array, items: { $ref: '#/components/schemas/Order' } } }
`;

const swagger = (get) =>
  JSON.stringify({ swagger: '2.0', host: 'pets.test', basePath: '/api', schemes: ['http'], paths: { '/pets': get } });

describe('an OpenAPI file', () => {
  const { title, operations, notes } = openApiOperations(SHOP);
  const find = (method, path) => operations.find((other) => other.method === method && other.path === path);

  it('offers each operation as a valid node', () => {
    expect(title).toBe('Shop');
    expect(operations).toHaveLength(7);
    for (const { node, params } of operations) requireValidModel({ penstock: 1, params, nodes: [node] }, catalog);
  });

  it('gives a collector its parameters, rows and paging, and no credential', () => {
    const { node, params, notes } = find('GET', '/stores/{store-id}/orders');
    expect(params).toEqual({ baseUrl: 'https://eu.shop.test/v1', store_id: 7, status: 'open', X_Tenant: 'north' });
    expect(node).toMatchObject({
      id: 'listOrders',
      url: '$params.baseUrl/stores/$params.store_id/orders',
      query: [{ name: 'status', value: '$params.status' }],
      headers: [
        { name: 'Accept', value: 'application/json' },
        { name: 'X-Tenant', value: '$params.X_Tenant' },
      ],
      rootPath: 'orders',
      paging: { type: 'cursor', param: 'cursor', path: 'meta.next_cursor', totalPath: 'meta.total' },
    });
    expect(notes.join()).toContain('connection');
  });

  it('reads a single record as one row', () => {
    expect(find('GET', '/orders/{id}.json').node.rootPath).toBeUndefined();
  });

  it('tells writes from searches, and batches a list', () => {
    expect(find('POST', '/stores/{store-id}/orders').node).toMatchObject({
      type: 'http-exporter',
      wrap: 'orders',
      maxLength: 25,
    });
    expect(find('POST', '/orders/search').node.type).toBe('http-collector');
  });

  it('names the references that it did not follow', () => {
    expect(notes.join()).toContain('elsewhere.test');
  });

  it('reads Swagger 2', () => {
    const get = {
      parameters: [{ name: 'page', in: 'query', required: true, type: 'integer', default: 1 }],
      responses: { 200: { schema: { type: 'array', items: {} } } },
    };
    const post = { parameters: [{ name: 'name', in: 'formData', type: 'string' }] };
    const [list, create] = openApiOperations(`\ufeff${swagger({ get, post })}`).operations;
    expect(list.params).toEqual({ baseUrl: 'http://pets.test/api' });
    expect(list.node.paging).toEqual({ type: 'page', param: 'page', start: 1 });
    expect(create.node.format).toBe('form');
  });

  it.each([
    ['{"a": 1}', /not an OpenAPI/],
    ['{"openapi": ', /cannot be read/],
    ['openapi: 3.0.0\npaths: {}', /no operation/],
  ])('refuses %s', (text, message) => {
    expect(() => openApiOperations(text)).toThrow(InvalidError);
    expect(() => openApiOperations(text)).toThrow(message);
  });
});

describe('paging in an OpenAPI file', () => {
  const asJson = (properties) => ({ content: { 'application/json': { schema: { properties } } } });
  const data = { type: 'array', items: { properties: { id: { type: 'string' } } } };
  const text = { type: 'string' };
  const imported = (path, method, operation, envelope = {}) => {
    const responses = { 200: asJson({ data, ...envelope }) };
    const file = { openapi: '3.1.0', paths: { [path]: { [method]: { ...operation, responses } } } };
    const [{ node, params, notes }] = openApiOperations(JSON.stringify(file)).operations;
    requireValidModel({ penstock: 1, params, nodes: [node] }, catalog);
    return { paging: node.paging, notes: notes.join(' ') };
  };
  const listing = (parameters, envelope) =>
    imported('/things', 'get', { parameters: parameters.map((one) => ({ in: 'query', ...one })) }, envelope);

  it.each([
    ['a page typed as a string', [{ name: 'page', schema: { ...text, default: '1' } }], { type: 'page', start: 1 }],
    ['a page with only an example', [{ name: 'page', example: 1 }], { type: 'page', start: 1 }],
    ['a page with named examples', [{ name: 'page', examples: { a: { value: '1' } } }], { type: 'page', start: 1 }],
    ['a page described as from 0', [{ name: 'page', example: 1, description: 'Zero-based.' }], { start: 0 }],
    ['an offset typed as a string', [{ name: 'offset', schema: text }], { type: 'offset', start: 0 }],
    ['first beside max', [{ name: 'first', type: 'integer' }, { name: 'max' }], { type: 'offset', param: 'first' }],
    ['after, described as an id', [{ name: 'after', description: 'An object ID.' }], { type: 'field', field: 'id' }],
  ])('is found for %s', (_, parameters, expected) => {
    expect(listing(parameters).paging).toMatchObject(expected);
  });

  it('sends last_id as after', () => {
    const { paging } = listing([{ name: 'after', schema: text }], { last_id: text, has_more: { type: 'boolean' } });
    expect(paging).toEqual({ type: 'cursor', param: 'after', path: 'last_id', hasMorePath: 'has_more' });
  });

  it.each([
    [{ after: text }, { next_link: text, after: text }, { type: 'cursor', param: 'after', in: 'body' }],
    [{ paging: { properties: { offset: { type: 'integer' } } } }, {}, { param: 'paging.offset', in: 'body' }],
  ])('goes into the body of a POST search: %j', (properties, envelope, expected) => {
    const { paging } = imported('/things/search', 'post', { requestBody: asJson(properties) }, envelope);
    expect(paging).toMatchObject(expected);
  });

  it.each([
    [{ name: 'start', schema: { ...text, format: 'date' } }],
    [{ name: 'page', schema: text, description: 'A cursor.' }],
    [{ name: 'first', schema: { type: 'integer' } }],
  ])('is said to be missing where %j is all', (parameter) => {
    expect(listing([parameter])).toEqual({ paging: undefined, notes: expect.stringContaining('No paging was found') });
  });
});
