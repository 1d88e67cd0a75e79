import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { field, statuses, text } from './fields.ts';

const rare = { advanced: true } as const;

const endings = {
  hasMorePath: field(text.optional(), 'Has-more path', 'Paging ends where the value here is false.'),
  totalPath: field(text.optional(), 'Total path', 'Where the reply states how many rows there are in all.'),
  totalHeader: field(text.optional(), 'Total header', 'The header that states how many rows there are in all.', rare),
  endStatus: field(statuses.default([]), 'End statuses', 'Statuses that end paging, after a page with rows.', rare),
  maxPages: field(z.int().positive().default(LIMITS.pages), 'Most pages', 'Passing this is an error.', rare),
};

const parameter = {
  param: field(text, 'Parameter', 'The parameter to set on the next request.'),
  in: field(
    z.enum(['query', 'body']).default('query'),
    'Sent in',
    'In the body, the parameter is a dotted path into its JSON.',
  ),
};

const start = field(z.int().min(0).default(0), 'Start', 'Its value on the first request.');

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
    z.strictObject({ type: z.literal('link').default('link'), ...endings }),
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
  }),
  pagingType('page', 'Page number', 'Counts pages until one has no rows.', { ...parameter, start }),
  pagingType('offset', 'Offset', 'Counts rows until a page has none.', { ...parameter, start }),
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
};

export type Paging = z.output<typeof paging>;
export type PagingDocument = z.input<typeof paging>;
