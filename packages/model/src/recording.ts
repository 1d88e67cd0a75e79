import * as z from 'zod';
import { jsonObject, jsonValue } from './nodes/fields.ts';
import { columnSchema } from './report.ts';

export const RECORDING_VERSION = 1;

const count = z.int().min(0);
const texts = z.record(z.string(), z.string());

/** No form depends on the line ends of the file that holds it, which git may convert. */
const bodySchema = z.union([
  z.strictObject({ lines: z.array(z.string()) }),
  z.strictObject({ base64: z.array(z.string()) }),
  z.strictObject({ json: jsonValue }),
]);

const requestSchema = z.object({
  method: z.string(),
  url: z.string(),
  headers: texts.optional(),
  body: bodySchema.optional(),
});

const exchangeSchema = z.object({
  request: requestSchema,
  /** Why it failed for good. */
  error: z.string().optional(),
  reply: z
    .object({ status: z.int(), redirectedTo: z.string().optional(), headers: texts, body: bodySchema.optional() })
    .optional(),
});

const tableFields = { columns: z.array(columnSchema).optional(), rows: z.array(jsonObject).optional() };

/** The files of a recording: its head, what one source gave, and what one node should give. */
export const recordingSchemas = {
  head: z.object({
    version: z.literal(RECORDING_VERSION),
    note: z.string(),
    environment: z.string().optional(),
    params: jsonObject.optional(),
    time: z.iso.datetime().optional(),
    connections: z
      .record(z.string(), z.object({ url: z.string(), contentType: z.string().optional(), secrets: texts.optional() }))
      .optional(),
  }),
  source: z.object({
    node: z.string(),
    exchanges: z.array(exchangeSchema).optional(),
    /** Of a source that is kept as its table: a hash of its settings and of the rows that entered it. */
    question: z.string().optional(),
    ...tableFields,
  }),
  expected: z.object({
    node: z.string(),
    status: z.enum(['done', 'incomplete', 'skipped']),
    write: z.object({ target: z.string(), effect: z.string(), key: z.array(z.string()).optional() }).optional(),
    /** Of a writer: what its rows and requests do not show, such as its database, or how it would update a row. */
    settings: jsonObject.optional(),
    requests: z.array(requestSchema).optional(),
    ...tableFields,
  }),
};

export const recordingSummarySchema = z.object({
  folder: z.string(),
  environment: z.string().optional(),
  time: z.string().optional().describe('The instant that a test runs at, if the model reads the clock.'),
  nodes: count,
  rows: count.describe('Of all nodes together.'),
  warnings: z.array(z.string()).optional().describe('Only when it has just been made.'),
});

const differenceSchema = z.object({
  part: z
    .enum(['node', 'columns', 'rows', 'requests', 'write'])
    .describe('node: whether it is there and ran. requests and write: what an exporter would send or write.'),
  kind: z.enum(['changed', 'added', 'removed']),
  row: count.optional().describe('The row or request, from 0: in the recording if it was removed, else in the result.'),
  column: z.string().optional().describe('Of a request: method, url, or a path under headers or body.'),
  expected: jsonValue.optional(),
  actual: jsonValue.optional(),
});

export const testResultSchema = z.object({
  status: z
    .enum(['passed', 'different', 'failed', 'updated'])
    .describe('failed: a node failed, or asked for what was not recorded. Such a result is never accepted.'),
  nodes: z.array(
    z.object({
      id: z.string(),
      error: z.string().optional(),
      skipped: z.string().optional().describe('Why it did not run, so that the test says nothing of it.'),
      total: count.describe('How many differences it has.'),
      differences: z.array(differenceSchema).describe('The first 200.'),
    }),
  ),
});

export type RecordedBody = z.output<typeof bodySchema>;
export type RecordedRequest = z.output<typeof requestSchema>;
export type RecordedExchange = z.output<typeof exchangeSchema>;
export type RecordingHead = z.output<typeof recordingSchemas.head>;
export type RecordedSource = z.output<typeof recordingSchemas.source>;
export type ExpectedNode = z.output<typeof recordingSchemas.expected>;
export type RecordingSummary = z.output<typeof recordingSummarySchema>;
export type Difference = z.output<typeof differenceSchema>;
export type TestResult = z.output<typeof testResultSchema>;
