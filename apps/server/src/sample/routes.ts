import { formatBytes, isJsonObject, type Json, parseJson } from '@penstock/model';
import { CONTACT_ROUTES } from './contacts.ts';
import { refusal, type SampleReply, type SampleRequest, type SampleRoute } from './route.ts';
import { customers, greetings, orders, products } from './shop.ts';

const JOB_MS = 1500;
const INBOX_SIZE = 100;
const LONGEST_KEPT = 256 * 1024;

function whole(given: unknown, fallback: number, least = 0): number {
  const number = Number(given ?? fallback);
  return Number.isInteger(number) && number >= least ? number : fallback;
}

const pageSize = (given: unknown, fallback: number): number => Math.min(whole(given, fallback, 1), 100);
const cursorAt = (offset: number): string => Buffer.from(`at:${offset}`).toString('base64url');
const offsetOf = (cursor: unknown): number =>
  whole(
    Buffer.from(String(cursor ?? ''), 'base64url')
      .toString()
      .slice(3),
    0,
  );

function listOrders({ query }: SampleRequest): SampleReply {
  const [from, to] = [query.get('from') ?? '', query.get('to')];
  const found = orders.filter(({ placed_at }) => placed_at >= from && (!to || placed_at < to));
  const [page, size] = [whole(query.get('page'), 1, 1), pageSize(query.get('per_page'), 100)];
  const next = new URLSearchParams({ ...Object.fromEntries(query), page: String(page + 1) });
  const link = page * size < found.length && { Link: `</sample/orders?${next}>; rel="next"` };
  return {
    headers: { 'X-Total-Count': String(found.length), ...link },
    body: found.slice((page - 1) * size, page * size),
  };
}

function listProducts({ query }: SampleRequest): SampleReply {
  const [page, size] = [whole(query.get('page'), 1, 1), pageSize(query.get('per_page'), 20)];
  return {
    body: { page, per_page: size, total: products.length, products: products.slice((page - 1) * size, page * size) },
  };
}

function listCustomers({ query }: SampleRequest): SampleReply {
  const start = offsetOf(query.get('cursor'));
  const end = start + pageSize(query.get('limit'), 50);
  return { body: { data: customers.slice(start, end), next_cursor: end < customers.length ? cursorAt(end) : null } };
}

function listStock({ query }: SampleRequest): SampleReply {
  const [offset, limit] = [whole(query.get('offset'), 0), pageSize(query.get('limit'), 20)];
  const items = products.map(({ sku, in_stock }, index) => ({ sku, units: in_stock ? 5 + ((index * 37) % 90) : 0 }));
  return { body: { offset, limit, total: items.length, items: items.slice(offset, offset + limit) } };
}

function lookUpCustomers({ query }: SampleRequest): SampleReply {
  const ids = query.get('ids')?.split(',').map(Number) ?? [];
  if (ids.length === 0 || ids.length > 100) return refusal(400, 'Give 1 to 100 ids, with commas between.');
  return { body: { data: customers.filter(({ id }) => ids.includes(id)) } };
}

function greet({ headers }: SampleRequest): SampleReply {
  const found = greetings.find(({ language }) => headers['accept-language']?.startsWith(language));
  return { body: found ?? greetings[0] };
}

function answerGraphQl({ body }: SampleRequest): SampleReply {
  const asked = parseJson(body);
  const { query, variables } = isJsonObject(asked) ? asked : { query: '', variables: {} };
  if (!/\borders\b/.test(String(query))) return { body: { errors: [{ message: 'The sample knows only "orders".' }] } };
  const { first, after } = isJsonObject(variables) ? variables : { first: undefined, after: undefined };
  const start = offsetOf(after);
  const end = start + pageSize(first, 100);
  const nodes = orders.slice(start, end).map(({ id, placed_at, items }) => ({ id, placedAt: placed_at, items }));
  const pageInfo = { hasNextPage: end < orders.length, endCursor: cursorAt(end) };
  return { body: { data: { orders: { nodes, pageInfo } } } };
}

function ordersCsv(): SampleReply {
  const columns = ['id', 'placed_at', 'customer_id', 'status', 'total', 'coupon'] as const;
  const lines = [columns, ...orders.map((order) => columns.map((column) => order[column]))];
  return {
    headers: { 'Content-Type': 'text/csv; charset=utf-8' },
    body: lines.map((line) => `${line.join(',')}\r\n`).join(''),
  };
}

// A job's id is its start time, so that any process can tell its state.
const jobState = (id: string): string => (Date.now() - Number.parseInt(id, 36) >= JOB_MS ? 'done' : 'working');

const inbox: { received_at: string; rows: number; body: Json }[] = [];

function receive({ body: text, headers }: SampleRequest): SampleReply {
  const body = /[/+]json\b/.test(headers['content-type'] ?? '') ? parseJson(text) : text;
  const rows = Array.isArray(body) ? body.length : 1;
  inbox.push({
    received_at: new Date().toISOString(),
    rows,
    body: text.length > LONGEST_KEPT ? `${formatBytes(text.length)}, not kept` : body,
  });
  inbox.splice(0, inbox.length - INBOX_SIZE);
  return { status: 201, body: { accepted: rows } };
}

export const SAMPLE_ROUTES: SampleRoute[] = [
  { method: 'GET', path: '/', about: 'This list.', answer: () => ({ body: SAMPLE_ROUTES }) },
  {
    method: 'GET',
    path: '/orders',
    about: 'Orders, paged by Link header. Takes the dates from and to.',
    answer: listOrders,
  },
  { method: 'GET', path: '/orders.csv', about: 'All orders as CSV.', answer: ordersCsv },
  { method: 'GET', path: '/products', about: 'Products, paged by number from 1.', answer: listProducts },
  { method: 'GET', path: '/stock', about: 'Stock, paged by offset.', answer: listStock },
  { method: 'GET', path: '/customers', about: 'Customers, paged by cursor.', answer: listCustomers },
  { method: 'GET', path: '/customers/lookup', about: 'Up to 100 customers by their ids.', answer: lookUpCustomers },
  {
    method: 'GET',
    path: '/customers/{id}/orders',
    about: "One customer's orders.",
    answer: ({ id }) => ({ body: orders.filter(({ customer_id }) => String(customer_id) === id) }),
  },
  { method: 'GET', path: '/greeting', about: 'A greeting in the Accept-Language: en, de, fr or ja.', answer: greet },
  // Without the cookie, which on this origin is the editor's.
  {
    method: 'GET',
    path: '/headers',
    about: 'The headers of the request.',
    answer: ({ headers }) => ({ body: { ...headers, cookie: undefined } }),
  },
  {
    method: 'POST',
    path: '/graphql',
    about: 'Answers orders(first, after) with nodes and pageInfo.',
    answer: answerGraphQl,
  },
  {
    method: 'POST',
    path: '/jobs',
    about: 'Starts an export job.',
    answer: () => ({ status: 202, body: { id: Date.now().toString(36), state: 'working' } }),
  },
  {
    method: 'GET',
    path: '/jobs/{id}',
    about: 'The state of a job.',
    answer: ({ id }) => ({ body: { id, state: jobState(id) } }),
  },
  {
    method: 'GET',
    path: '/jobs/{id}/result',
    about: 'The CSV of a job that is done.',
    answer: ({ id }) => (jobState(id) === 'done' ? ordersCsv() : refusal(404, 'The job is not done yet.')),
  },
  { method: 'POST', path: '/inbox', about: 'Accepts a row or a list of rows.', answer: receive },
  {
    method: 'GET',
    path: '/inbox',
    about: `The last ${INBOX_SIZE} requests that the inbox got.`,
    confidential: true,
    answer: () => ({ body: inbox }),
  },
  ...CONTACT_ROUTES,
];
