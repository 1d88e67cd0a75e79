import { field, LIMITS, statuses, text } from '@penstock/model';
import * as z from 'zod';

const rare = { advanced: true } as const;

const endings = {
  hasMorePath: field(text.optional(), 'Has-more path', 'Paging ends where the value here is false.'),
  totalPath: field(text.optional(), 'Total path', 'Where the reply states how many rows there are in all.'),
  totalHeader: field(text.optional(), 'Total header', 'The header that states how many rows there are in all.', rare),
  endStatus: field(statuses.default([]), 'End statuses', 'Statuses that end paging, after a page with rows.', rare),
  maxPages: field(
    z.int().positive().default(LIMITS.pages),
    'Most pages',
    'A list with more pages than this is an error.',
    rare,
  ),
  ignore: field(
    z.array(text).optional(),
    'Ignored signs',
    'Paths and header names that only look like signs of more rows.',
    rare,
  ),
};

const parameter = {
  param: field(text.optional(), 'Parameter', 'The parameter to set on the next request. Not for paging by template.'),
  in: field(
    z.enum(['query', 'body', 'form', 'header', 'template']).default('query'),
    'Sent in',
    'In the body, the parameter is a dotted path into its JSON. A template is the request itself, with $page.value in it.',
  ),
};

const start = (help: string) => field(z.int().min(0).optional(), 'Start', `Its value on the first request. ${help}`);

/** For a source whose paging is unknown, and which may be cutting its list without a word. */
const guards = {
  guard: field(
    z.boolean().optional(),
    'Doubt a full page',
    'Fails if the only reply has exactly a usual page size, such as 100 rows, since it may be cut off.',
    rare,
  ),
  pageSize: field(
    z.int().positive().optional(),
    'Page size',
    'How many rows the request asks for. Fails if the only reply has exactly that many.',
    rare,
  ),
};

function pagingType<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  title: string,
  help: string,
  shape: Shape,
) {
  return field(z.strictObject({ type: z.literal(type), ...shape, ...endings }), title, help);
}

export const paging = z.discriminatedUnion('type', [
  field(
    z.strictObject({ type: z.literal('link').default('link'), ...endings, ...guards }),
    'Link header',
    'Follows the rel="next" of the Link header.',
  ),
  pagingType('next-url', 'Next URL', 'Follows a URL in the reply.', {
    path: field(text, 'URL path', 'Where the reply holds the next URL.'),
  }),
  pagingType('cursor', 'Cursor', 'Sends back a value from the reply.', {
    ...parameter,
    path: field(text.optional(), 'Cursor path', 'Where the reply holds the cursor.'),
    header: field(text.optional(), 'Cursor header', 'Or the header that holds it.'),
    scroll: field(
      z.boolean().optional(),
      'Scroll',
      'The server moves the cursor, so it may repeat. After a lost reply, paging starts over.',
      rare,
    ),
  }),
  pagingType('page', 'Page number', 'Counts pages until one has no rows.', {
    ...parameter,
    start: start('Without it 0, and 1 if page 0 is empty.'),
  }),
  pagingType('offset', 'Offset', 'Counts rows until a page has none.', {
    ...parameter,
    start: start('Without it, 0.'),
  }),
  pagingType('field', "Last row's field", 'Sends a value of the last row until a page has no rows.', {
    ...parameter,
    field: field(text, 'Field', 'The column of the last row to send.'),
  }),
  pagingType('expression', 'Expression', 'Builds the next request with JSONata.', {
    next: field(text, 'Next request', 'JSONata that gives {url, query, headers, body}, or nothing at the end.', {
      widget: 'jsonata',
    }),
  }),
  pagingType('none', 'None', 'Reads the first page only.', {}),
]);

/** How a collector gets all of its rows. */
export const pagingFields = {
  paging: field(paging.optional(), 'Paging', 'How to ask for the next page. Link headers are followed by default.', {
    tab: 'paging',
  }),
  limit: field(z.int().min(0).optional(), 'Row limit', 'Keeps the first so many rows and stops fetching.', {
    tab: 'paging',
  }),
  key: field(
    z.array(text).optional(),
    'Key',
    'The columns that identify a row, which show when rows move between pages. By default id, uuid, guid, key or sku.',
    { tab: 'paging', advanced: true },
  ),
};

export type Paging = z.output<typeof paging>;
export type PagingDocument = z.input<typeof paging>;

/** Whether `$page.value` stands in the request for the page number, offset or cursor. */
export const pagesByTemplate = (settings: Paging | undefined): boolean =>
  settings !== undefined && 'in' in settings && settings.in === 'template';
