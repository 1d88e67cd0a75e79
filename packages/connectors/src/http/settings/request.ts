import {
  body,
  field,
  headerRow,
  LIMITS,
  type Method,
  methodField,
  queryEntry,
  rateLimit,
  seconds,
  statuses,
  text,
} from '@penstock/model';
import * as z from 'zod';

const request = { tab: 'request' } as const;
const reliability = { tab: 'reliability' } as const;
const rare = { tab: 'reliability', advanced: true } as const;

/** The settings that every node which makes HTTP requests shares. */
export function requestFields(defaults: { method: Method; concurrency: number }) {
  return {
    url: field(z.string().default(''), 'URL', 'An http or https URL; with a connection, a path under its base URL.', {
      ...request,
      widget: 'template',
      placeholder: 'https://api.example.com/orders',
    }),
    method: methodField(defaults.method, request),
    connection: field(text.optional(), 'Connection', 'Supplies the base URL and credentials, outside the model.', {
      ...request,
      widget: 'connection',
      connectionType: 'http',
    }),
    query: field(
      z.array(queryEntry).default([]),
      'Query',
      'Parameters appended to the URL, in order. An optional one is left out where it is null or empty.',
      {
        ...request,
        widget: 'pairs',
      },
    ),
    headers: field(z.array(headerRow).default([]), 'Headers', 'Sent in order and as spelled.', {
      tab: 'headers',
      widget: 'headers',
    }),
    body: field(body.optional(), 'Body', 'JSON, a form, multipart or text, with references.', {
      ...request,
      widget: 'body',
    }),
    check: field(text.optional(), 'Check', 'JSONata over {status, headers, text, body}. Anything but true fails.', {
      tab: 'response',
      widget: 'jsonata',
      placeholder: 'body.ok = true',
    }),
    emptyStatus: field(statuses.default([]), 'Empty statuses', 'Statuses that mean "no rows" on a first request.', {
      tab: 'response',
      advanced: true,
      placeholder: '404',
    }),
    onError: field(
      z.enum(['fail', 'continue']).default('fail'),
      'On error',
      '"continue" records a failed request and goes on; the run ends as incomplete.',
      reliability,
    ),
    retries: field(z.int().min(0).max(100).default(5), 'Retries', 'Further tries, with doubling waits.', reliability),
    timeoutSeconds: field(
      seconds.default(60),
      'Timeout',
      'Longest silence in seconds, before or during a reply.',
      reliability,
    ),
    concurrency: field(
      z.int().min(1).max(1000).default(defaults.concurrency),
      'Concurrency',
      'Requests in flight. Rows keep the order of the requests.',
      reliability,
    ),
    rateLimit: field(rateLimit.optional(), 'Rate limit', 'At most so many requests in so many seconds.', reliability),
    idempotencyKey: field(
      text.optional(),
      'Idempotency key header',
      'A header that the server uses to drop repeats. Makes every retry safe.',
      { ...reliability, placeholder: 'Idempotency-Key' },
    ),
    idempotent: field(
      z.boolean().optional(),
      'Idempotent',
      'Safe to send twice. By default true for GET, HEAD, OPTIONS, PUT and DELETE.',
      rare,
    ),
    readOnly: field(
      z.boolean().optional(),
      'Read-only',
      'Changes nothing, so previews may send it. By default true for GET, HEAD and OPTIONS; never on an exporter.',
      rare,
    ),
    retryIf: field(
      text.optional(),
      'Retry if',
      'JSONata over the reply. True asks for another try, whatever the status.',
      {
        ...rare,
        widget: 'jsonata',
        placeholder: 'body.state = "busy"',
      },
    ),
    maxResponseBytes: field(
      z.int().positive().default(LIMITS.responseBytes),
      'Largest reply',
      'In bytes, counted unpacked.',
      rare,
    ),
  };
}

/** Without `retries`, which has no default on a sensor. */
export type RequestSettings = Omit<z.output<z.ZodObject<ReturnType<typeof requestFields>>>, 'retries'>;

type Safety = Pick<RequestSettings, 'method' | 'readOnly' | 'idempotent' | 'idempotencyKey'> & { type: string };

export function isReadOnly(node: Safety): boolean {
  return node.type !== 'http-exporter' && (node.readOnly ?? ['GET', 'HEAD', 'OPTIONS'].includes(node.method));
}

export function isIdempotent(node: Safety): boolean {
  if (node.idempotencyKey !== undefined || (node.readOnly && isReadOnly(node))) return true;
  return node.idempotent ?? ['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE'].includes(node.method);
}

/** Whether a repeat is harmless even in a new run, which has new idempotency keys. */
export const isIdempotentAcrossRuns = (node: Safety): boolean => isIdempotent({ ...node, idempotencyKey: undefined });
