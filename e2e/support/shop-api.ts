import { type Handler, jsonAnswer } from '@penstock/testkit';

const LISTS = `customers orders products invoices payments refunds shipments suppliers warehouses coupons reviews
  categories employees stores tickets returns subscriptions`.split(/\s+/);
const CHILDREN = [
  ['orders', 'orderId', 'items'],
  ['customers', 'customerId', 'addresses'],
  ['tickets', 'ticketId', 'comments'],
];

const text = { type: 'string' };
const page = {
  properties: {
    data: { type: 'array', items: { properties: { id: { type: 'integer' }, name: text, region: text } } },
    next_cursor: text,
  },
};

function listing(summary: string, ...inPath: string[]) {
  const parameters = [
    ...inPath.map((name) => ({ name, in: 'path', required: true })),
    { name: 'cursor', in: 'query', schema: text },
    { name: 'Shop-Version', in: 'header', required: true, example: '2' },
  ];
  const responses = { 200: { content: { 'application/json': { schema: page } } } };
  return { get: { operationId: summary, parameters, responses } };
}

/** An API of twenty lists, three of them under another's rows, and a few operations that are no lists. */
export const SHOP_DESCRIPTION = JSON.stringify({
  openapi: '3.0.3',
  info: { title: 'Shop', version: '2' },
  servers: [{ url: 'https://shop.example.com/v2' }],
  security: [{ token: [] }],
  paths: {
    ...Object.fromEntries(LISTS.map((name) => [`/${name}`, listing(name)])),
    ...Object.fromEntries(CHILDREN.map(([list, id, name]) => [`/${list}/{${id}}/${name}`, listing(name, id)])),
    '/orders/{orderId}': { get: { summary: 'One order' }, delete: { summary: 'Cancel an order' } },
  },
});

/** Each list has `size` rows, two to a page. */
export const shopApi =
  (token: string, size: number): Handler =>
  ({ path, query, headers }) => {
    if (headers.authorization !== `Bearer ${token}` || headers['shop-version'] !== '2') return { status: 401 };
    const from = Number(query.cursor ?? 0);
    const ids = [from + 1, from + 2].filter((id) => id <= size);
    const data = ids.map((id) => ({ id, name: `${path.split('/').at(-1)} ${id}`, region: id % 2 ? 'north' : 'south' }));
    return jsonAnswer({ data, next_cursor: from + 2 < size ? String(from + 2) : null });
  };
