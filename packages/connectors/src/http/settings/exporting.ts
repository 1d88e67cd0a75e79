import { body, field, headerRow, methodField, pair, text } from '@penstock/model';
import * as z from 'zod';

const request = { tab: 'request' } as const;

function syncRequest(usual: 'PATCH' | 'DELETE') {
  return z.strictObject({
    method: methodField(usual),
    url: field(
      z.string().optional(),
      'URL',
      "$remote.id reads the reply that created the row. By default the node's.",
      {
        widget: 'template',
        placeholder: '/contacts/$remote.id',
      },
    ),
    query: field(z.array(pair).default([]), 'Query', 'Parameters appended to the URL, in order.', { widget: 'pairs' }),
    headers: field(z.array(headerRow).default([]), 'Headers', "Beside the node's, or in place of those of one name.", {
      widget: 'headers',
    }),
    body: field(body.optional(), 'Body', usual === 'DELETE' ? 'None by default.' : 'By default as for a new row.', {
      widget: 'body',
    }),
  });
}

const sync = z.strictObject({
  update: field(
    z
      .union([syncRequest('PATCH'), z.literal(false)], 'must be a request such as {"url": "/a/$remote.id"}, or false')
      .optional(),
    'Update',
    "The request for a changed row. With false (Never) such rows are left; without it they get the node's own, which must be idempotent.",
  ),
  remove: field(
    syncRequest('DELETE').optional(),
    'Remove',
    'The request for a row that is gone. Without it, they stay.',
  ),
  recreate: field(
    z.boolean().default(false),
    'Create again',
    'Creates a row anew if its update is answered with 404 or 410. Check the URL of the update first.',
  ),
  maxRemoved: field(
    z.number().min(0).max(1).default(0.5),
    'Most removed',
    'A run that would remove a larger share of the known keys fails before it sends anything.',
  ),
});

/** How an HTTP exporter makes requests of rows, and reads what became of each. */
export const exportingFields = {
  maxLength: field(z.int().min(1).default(1), 'Rows per request', '1 sends an object; more sends an array.', request),
  format: field(
    z.enum(['json', 'jsonl', 'csv', 'form']).default('json'),
    'Format',
    'How rows become the body.',
    request,
  ),
  wrap: field(text.optional(), 'Wrap', 'Nests the row or array under this dotted path.', {
    ...request,
    placeholder: 'data.records',
  }),
  omitNulls: field(z.boolean().default(false), 'Omit nulls', 'Leaves out columns whose value is null.', request),
  expression: field(text.optional(), 'Expression', 'JSONata from the row or array to the body.', {
    ...request,
    advanced: true,
    widget: 'jsonata',
  }),
  upload: field(
    z
      .strictObject({
        field: field(text, 'Form field', 'The name of the part that holds the file.', { placeholder: 'file' }),
        filename: field(text, 'File name', 'The name that the server is told.', { placeholder: 'rows.csv' }),
      })
      .optional(),
    'Upload',
    'Sends each batch as a file in a multipart form.',
    { ...request, advanced: true },
  ),
  replyPath: field(
    text.optional(),
    'Reply path',
    'Where the reply lists one result for each row. * if it is that list.',
    {
      tab: 'response',
      placeholder: 'results',
    },
  ),
  rowError: field(
    text.optional(),
    'Row error',
    "JSONata over the reply, with $row and $index. Its result, if any, is that row's error.",
    { tab: 'response', widget: 'jsonata', placeholder: 'body.results[$index].error' },
  ),
  key: field(z.array(text).default([]), 'Key', 'The columns that identify a row. Sync needs them.', { tab: 'sync' }),
  sync: field(sync.optional(), 'Sync', 'Creates new rows, updates changed ones and removes those that are gone.', {
    tab: 'sync',
  }),
};

export type Sync = z.output<typeof sync>;
export type SyncRequest = NonNullable<Sync['remove']>;

export const syncRequestsOf = ({ sync }: { sync?: Sync | undefined }): ['update' | 'remove', SyncRequest][] =>
  (['update', 'remove'] as const).flatMap((name) => (sync?.[name] ? [[name, sync[name]]] : []));
