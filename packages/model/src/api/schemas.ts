import * as z from 'zod';
import type { ConnectionDocument } from '../connection.ts';
import { errorSchema } from '../errors.ts';
import { isJsonObject } from '../json.ts';
import type { ModelDocument } from '../model.ts';
import { jsonObject, jsonValue } from '../nodes/fields.ts';
import { incrementalField } from '../nodes/incremental.ts';
import { columnType } from '../nodes/reading.ts';
import { columnSchema, runReportSchema } from '../report.ts';

export const count = z.int().min(0);
const instant = z.string().describe('An ISO 8601 instant.');

/** Checked in place, and only for being an object: a draft that is not valid yet must pass. */
export const modelDocument = z
  .custom<ModelDocument>(isJsonObject, 'must be a model')
  .meta({ type: 'object', description: 'A model, as in its file. `penstock schema` prints its JSON Schema.' });

export const connectionDocument = z
  .custom<ConnectionDocument>(isJsonObject, 'must be a connection')
  .meta({ type: 'object', description: 'A connection. Secrets come masked; one sent back masked keeps its value.' });

const problemSchema = z.object({
  severity: z.enum(['error', 'warning']),
  nodeId: z.string().optional(),
  nodeIds: z.array(z.string()).optional(),
  pipeIndex: count.optional(),
  path: z.array(z.union([z.string(), z.number()])),
  place: z.string(),
  message: z.string(),
  code: z.enum(['required', 'unfilled']).optional(),
});

/** The body of every reply outside 2xx. */
export const failureSchema = errorSchema.extend({
  reason: z.enum([
    'invalid',
    'unauthorized',
    'forbidden',
    'not-found',
    'conflict',
    'running',
    'would-double',
    'too-large',
    'failed',
    'unavailable',
    'internal',
  ]),
  problems: z.array(problemSchema).optional().describe('Every problem of an invalid model.'),
});

export const modelSummarySchema = z.object({
  key: z.string().describe('Names the model in this API: its file in models/, less ".json".'),
  name: z.string(),
  description: z.string().optional(),
  updatedAt: instant,
  scheduled: z.boolean(),
  problem: z.string().optional().describe('Why the file cannot be opened.'),
});

export const revision = z.string().describe("Changes whenever the model's file does.");
export const storedModelSchema = z.object({ key: z.string(), revision, document: modelDocument });

const auditChangeSchema = z.object({
  kind: z.enum(['added', 'removed', 'changed']),
  nodeId: z.string().optional().describe('The node that it is in; for a pipe, the node that the pipe enters.'),
  pipe: z.string().optional().describe('The pipe that it is in, as "from → to".'),
  field: z.string().describe('Such as "url", "paging.param" or "header Accept". Empty for a whole node or pipe.'),
  before: jsonValue.optional(),
  after: jsonValue.optional(),
});

export const auditEntrySchema = z.object({
  id: z.int(),
  at: instant,
  who: z.string(),
  action: z.enum(['created', 'edited', 'edited-on-disk', 'restored']),
  changes: z.array(auditChangeSchema).describe('Credentials are masked, and very long values shortened.'),
});

export const markSchema = z.object({
  key: z.string(),
  nodeId: z.string(),
  scope: z.string().describe('The masked first request, or the parameters, that it belongs to.'),
  value: jsonValue,
  updatedAt: instant,
});

export const runRequestSchema = z.strictObject({
  mode: runReportSchema.shape.mode.default('run'),
  params: jsonObject.optional().describe('Values for parameters that the model declares.'),
  environment: z.string().optional().describe("One of the model's environments. With runId, that run's own."),
  only: z.array(z.string()).min(1).optional().describe('Runs just these nodes and what feeds them.'),
  document: modelDocument.optional().describe('Runs this in place of the saved model.'),
  preview: z
    .strictObject({
      target: z.string().optional().describe('Only this node and those that feed it.'),
      limit: z.int().positive().optional().describe('The most rows of each source. Without it, a first few.'),
      stored: z
        .boolean()
        .optional()
        .describe('Fetches nothing. A table ends as cut where the replies of earlier previews do.'),
      fresh: z.boolean().optional().describe('Reuses nothing of earlier previews.'),
    })
    .optional(),
  resume: z.boolean().optional().describe('Continues the last run, unless that ended clean.'),
  runId: z.string().optional().describe('Continues this run.'),
  resend: z.boolean().optional().describe('With resume or runId, also sends the rows that failed or are in doubt.'),
  restart: z.boolean().optional().describe('Starts a new run, though it sends delivered rows again.'),
  full: z.boolean().optional().describe('Ignores incremental marks.'),
});

export const viewSchema = z.strictObject({
  sort: z.array(z.strictObject({ column: z.string(), descending: z.boolean().optional() })).optional(),
  search: z.string().optional(),
  filters: z
    .array(
      z.strictObject({
        column: z.string(),
        op: z.enum(['equals', 'not-equals', 'contains', 'at-least', 'at-most', 'is-null', 'not-null']),
        value: z.string().optional(),
      }),
    )
    .optional(),
});

export const rowWindowSchema = z.object({
  columns: z.array(columnSchema),
  rowCount: count.describe('Rows in the table.'),
  total: count.describe('Rows that the view keeps.'),
  indexes: z.array(count).describe("Each row's place in the table, from 0."),
  rows: z.array(jsonObject).describe('Numbers keep all their digits.'),
});

export const columnProfileSchema = z.object({
  name: z.string(),
  nulls: count,
  histogram: z.array(z.object({ from: z.string(), to: z.string(), count })).optional(),
  top: z.array(z.object({ value: z.string(), count })).optional(),
  suggestedType: z.enum(['date', 'timestamp']).optional().describe('For text that is all dates.'),
  shape: z.enum(['object', 'list']).optional(),
  keys: z.array(z.object({ name: z.string(), type: columnType })).optional(),
});

export const replyTextSchema = z.object({
  text: z.string().describe('Decoded by its charset. Empty for a binary reply.'),
  contentType: z.string().optional(),
  size: count.describe('Of the whole reply, in bytes.'),
  cut: z.boolean().describe('The text is only its start.'),
  binary: z.boolean(),
});

export const fileEntrySchema = z.object({ path: z.string(), size: count, updatedAt: instant });

export const connectionEntrySchema = z.object({
  name: z.string(),
  source: z.enum(['saved', 'environment', 'airflow', 'built-in']).describe('Only a saved one can be changed here.'),
  settings: connectionDocument.optional(),
  problem: z.string().optional().describe('Why it cannot be read.'),
});

const finding = z.object({ setting: z.string(), text: z.string(), evidence: z.string(), certain: z.boolean() });

export const detectionSchema = z.object({
  document: modelDocument,
  findings: z.array(finding),
  savedConnection: z.string().optional(),
  requests: count,
});

export const syncProposalSchema = z.object({
  key: z.array(z.string()).describe('Empty where no column is both unique and named like a key.'),
  uniqueColumns: z.array(z.string()).describe('Those in which each sampled row has a value of its own.'),
  sampledRows: count,
  lists: z.array(z.array(z.string())).describe('The path to each list, which would become a child table.'),
  incremental: incrementalField.describe('Only with a parameter that the server was seen to heed.'),
  changes: finding.describe('How later runs find what has changed, and what shows that it works.'),
  requests: count,
});

export const scheduleStateSchema = z.object({
  next: z.array(instant).describe('Empty while the schedule is off.'),
  problem: z.string().optional().describe('Why the last time that was due started no run.'),
  runs: z.array(runReportSchema).describe('The latest that the schedule started.'),
});

export const serverEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('report'), report: runReportSchema }),
  z.object({ type: z.literal('model'), revision: revision.optional().describe('Missing once the file is gone.') }),
]);

export type SyncProposal = z.output<typeof syncProposalSchema>;
export type Failure = z.output<typeof failureSchema>;
export type ModelSummary = z.output<typeof modelSummarySchema>;
export type StoredModel = z.output<typeof storedModelSchema>;
export type AuditEntry = z.output<typeof auditEntrySchema>;
export type AuditChange = z.output<typeof auditChangeSchema>;
export type Mark = z.output<typeof markSchema>;
export type RunRequest = z.input<typeof runRequestSchema>;
export type View = z.output<typeof viewSchema>;
export type RowWindow = z.output<typeof rowWindowSchema>;
export type ColumnProfile = z.output<typeof columnProfileSchema>;
export type ReplyText = z.output<typeof replyTextSchema>;
export type FileEntry = z.output<typeof fileEntrySchema>;
export type ConnectionEntry = z.output<typeof connectionEntrySchema>;
export type Detection = z.output<typeof detectionSchema>;
export type ScheduleState = z.output<typeof scheduleStateSchema>;
export type ServerEvent = z.output<typeof serverEventSchema>;
