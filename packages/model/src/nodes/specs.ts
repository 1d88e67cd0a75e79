import * as z from 'zod';
import { exportingFields } from './exporting.ts';
import { commonFields, field, jsonObject, seconds, text } from './fields.ts';
import { incremental } from './incremental.ts';
import { pagingFields } from './paging.ts';
import { readingFields } from './reading.ts';
import { requestFields } from './request.ts';

export type NodeRole = 'source' | 'transform' | 'destination';

/** One declaration per node type. Validation, forms, the JSON Schema and the node reference all derive from it. */
function spec<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  about: { title: string; role: NodeRole; summary: string },
  shape: Shape,
) {
  const schema = z.strictObject({ type: z.literal(type), ...commonFields, ...shape });
  return { type, ...about, schema: field(schema, about.title, about.summary) };
}

const request = { tab: 'request' } as const;

const incrementalField = field(incremental.optional(), 'Incremental', 'Collects only what is new since the last run.', {
  tab: 'paging',
});
const partialField = field(
  z.boolean().default(false),
  'Partial rows',
  'In a merge, keys that a row never had keep their stored values.',
  { advanced: true },
);
const database = field(text, 'Connection', 'A connection whose URL starts with postgres://.', { widget: 'connection' });
const filePath = field(text, 'Path', 'Relative to the files folder.', {
  widget: 'template',
  placeholder: 'orders.csv',
});

export const NODE_SPECS = {
  'http-collector': spec(
    'http-collector',
    { title: 'HTTP Collector', role: 'source', summary: 'Collects the rows of an API or file URL, page by page.' },
    {
      ...requestFields({ method: 'GET', concurrency: 4 }),
      ...readingFields,
      ...pagingFields,
      incremental: incrementalField,
    },
  ),
  'http-sensor': spec(
    'http-sensor',
    { title: 'HTTP Sensor', role: 'source', summary: 'Asks again and again until a check holds.' },
    {
      ...requestFields({ method: 'GET', concurrency: 4 }),
      ...readingFields,
      check: field(
        text.optional(),
        'Ready when',
        'JSONata over {status, headers, text, body}. Without it, any 2xx will do.',
        {
          ...request,
          widget: 'jsonata',
          placeholder: 'body.state = "done"',
        },
      ),
      retries: field(
        z.int().min(0).max(100).optional(),
        'Retries',
        'How often in a row a failed request is made again. By default until the sensor gives up.',
        { tab: 'reliability' },
      ),
      pokeIntervalSeconds: field(seconds.default(60), 'Interval', 'Seconds between two requests.', request),
      waitSeconds: field(seconds.default(3600), 'Give up after', 'Seconds to wait in all.', request),
      backoff: field(z.boolean().default(false), 'Back off', 'Doubles the interval each time.', request),
      softFail: field(
        z.boolean().default(false),
        'Soft fail',
        'On giving up, skips what follows instead of failing.',
        request,
      ),
    },
  ),
  table: spec(
    'table',
    { title: 'Table', role: 'source', summary: 'Rows typed into the model.' },
    {
      columnNames: field(
        z.array(text).optional(),
        'Column names',
        'Columns that come first, in this order, whether or not a row has them.',
        { widget: 'hidden' },
      ),
      rows: field(z.array(jsonObject), 'Rows', 'One object a row.', { widget: 'rows' }),
    },
  ),
  'file-collector': spec(
    'file-collector',
    { title: 'File Collector', role: 'source', summary: 'Reads CSV, JSON, XML, Parquet, xlsx or HTML files.' },
    {
      path: field(text, 'Path', 'Relative to the files folder. A glob such as in/*.csv reads all that match.', {
        widget: 'template',
        placeholder: 'orders.csv',
      }),
      ...readingFields,
    },
  ),
  'postgres-collector': spec(
    'postgres-collector',
    {
      title: 'PostgreSQL Collector',
      role: 'source',
      summary: 'Reads the rows of a query, in a read-only transaction.',
    },
    {
      connection: database,
      query: field(text, 'Query', 'One SELECT. References are bound, not pasted.', { widget: 'sql' }),
      incremental: incrementalField,
    },
  ),
  sql: spec(
    'sql',
    { title: 'SQL', role: 'transform', summary: 'Joins, filters and reshapes tables with one SELECT.' },
    { query: field(text, 'Query', 'One DuckDB SELECT. Each entering pipe is a table of its name.', { widget: 'sql' }) },
  ),
  'http-exporter': spec(
    'http-exporter',
    { title: 'HTTP Exporter', role: 'destination', summary: 'Sends rows to an API, one by one or in batches.' },
    {
      ...requestFields({ method: 'POST', concurrency: 1 }),
      ...exportingFields,
    },
  ),
  'file-exporter': spec(
    'file-exporter',
    { title: 'File Exporter', role: 'destination', summary: 'Writes a file, whole or not at all.' },
    {
      path: filePath,
      format: field(
        z.enum(['csv', 'json', 'jsonl', 'parquet', 'xlsx']).optional(),
        'Format',
        'By default from the extension.',
      ),
      mode: field(
        z.enum(['replace', 'append', 'merge']).optional(),
        'Mode',
        'Replaces the file, adds the rows, or updates by key. Replace by default, but an incremental input must say.',
      ),
      key: field(z.array(text).default([]), 'Key', 'The columns to merge by.'),
      partial: partialField,
      escapeFormulas: field(
        z.boolean().default(true),
        'Escape formulas',
        "CSV: puts ' before text that a spreadsheet would run.",
      ),
    },
  ),
  'postgres-exporter': spec(
    'postgres-exporter',
    { title: 'PostgreSQL Exporter', role: 'destination', summary: 'Loads a table by COPY, in one transaction.' },
    {
      connection: database,
      table: field(text, 'Table', 'A table or schema.table, made if it is missing.', { placeholder: 'raw.orders' }),
      mode: field(
        z.enum(['append', 'replace', 'merge']),
        'Mode',
        'Adds the rows, replaces the old ones, or updates by key.',
      ),
      key: field(
        z.array(text).default([]),
        'Key',
        'The columns to merge by. With replace, only these keys are replaced.',
      ),
      partial: partialField,
      allowEmpty: field(z.boolean().default(false), 'Allow empty', 'Lets replace empty the table when no rows come.'),
      replaceNul: field(
        z.union([z.boolean(), z.string()]).default(false),
        'Replace NUL',
        'PostgreSQL cannot store NUL characters. True writes U+FFFD in their place, and a text writes that text.',
        { advanced: true },
      ),
    },
  ),
};

export type NodeType = keyof typeof NODE_SPECS;
export const NODE_TYPES = Object.keys(NODE_SPECS) as NodeType[];
export const isNodeType = (type: unknown): type is NodeType =>
  typeof type === 'string' && Object.hasOwn(NODE_SPECS, type);

/** A node with its defaults filled in, as the engine runs it. */
export type ModelNode<Type extends NodeType = NodeType> = z.output<(typeof NODE_SPECS)[Type]['schema']>;
/** A node as it is written in a model file. */
export type NodeDocument<Type extends NodeType = NodeType> = z.input<(typeof NODE_SPECS)[Type]['schema']>;

export type HttpNode = ModelNode<'http-collector' | 'http-sensor' | 'http-exporter'>;
export const isHttpNode = (node: ModelNode): node is HttpNode => node.type.startsWith('http-');
