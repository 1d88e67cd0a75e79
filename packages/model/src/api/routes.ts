import * as z from 'zod';
import { recordingSummarySchema, testResultSchema } from '../recording.ts';
import { requestRecordSchema, runReportSchema, sourceSchema } from '../report.ts';
import { overviewRoutes } from './overview.ts';
import type { Route } from './route.ts';
import {
  auditEntrySchema,
  columnProfileSchema,
  connectionDocument,
  connectionEntrySchema,
  count,
  detectionSchema,
  fileEntrySchema,
  markSchema,
  modelDocument,
  modelSummarySchema,
  replyTextSchema,
  revision,
  rowWindowSchema,
  runRequestSchema,
  scheduleStateSchema,
  storedModelSchema,
  syncProposalSchema,
  viewSchema,
} from './schemas.ts';

const window = { offset: count.default(0), limit: count.max(10_000).default(100) };
const environment = z.string().optional().describe("One of the model's environments. Each has its own runs and marks.");
const ofStep = {
  step: count.optional().describe('In a preview, the rows as they are after this step of the node, from 0.'),
  faults: z.boolean().optional().describe('In their place, the first 1,000 rows that fail the check of that step.'),
};
const filePath = z.string().min(1).describe('Relative to the files folder.');

const serverRoutes = {
  health: {
    method: 'GET',
    path: '/api/health',
    summary: 'Whether the server is up, and its queue if it has one.',
    open: true,
    reply: z.object({ version: z.string(), queue: z.enum(['none', 'up', 'down']) }),
  },
  openApi: {
    method: 'GET',
    path: '/api/openapi.json',
    summary: 'This API as an OpenAPI document.',
    reply: z.looseObject({}),
  },
  detect: {
    method: 'POST',
    path: '/api/detect',
    summary: 'Probes a URL or curl command, and gives a model that collects all of its rows.',
    body: z.strictObject({ input: z.string().min(1), connection: z.string().optional() }),
    reply: detectionSchema,
  },
  proposeSync: {
    method: 'POST',
    path: '/api/sync-proposal',
    summary: 'Probes the one HTTP collector of a model for its key, its lists and a parameter that asks for changes.',
    body: z.strictObject({ document: modelDocument }),
    reply: syncProposalSchema,
  },
} as const;

const modelRoutes = {
  listModels: {
    method: 'GET',
    path: '/api/models',
    summary: 'The saved models, last changed first.',
    reply: z.array(modelSummarySchema),
  },
  createModel: {
    method: 'POST',
    path: '/api/models',
    summary: 'Saves a new model, with its schedule off. The notes say what was changed in it.',
    body: z.strictObject({ document: modelDocument }),
    reply: storedModelSchema.extend({ notes: z.array(z.string()) }),
  },
  getModel: {
    method: 'GET',
    path: '/api/models/{model}',
    summary: 'One model and its revision.',
    reply: storedModelSchema,
  },
  saveModel: {
    method: 'PUT',
    path: '/api/models/{model}',
    summary: 'Saves a model, valid or not. Refused with "conflict" unless the revision is still that of its file.',
    body: z.strictObject({
      document: modelDocument,
      revision,
      separate: z.boolean().optional().describe('The audit never merges this edit into the one before it.'),
    }),
    reply: z.object({ revision }),
  },
  deleteModel: { method: 'DELETE', path: '/api/models/{model}', summary: 'Deletes a model.' },
  listExamples: {
    method: 'GET',
    path: '/api/examples',
    summary: 'The example models that come with Penstock.',
    reply: z.array(z.object({ key: z.string(), document: modelDocument })),
  },
  listAudit: {
    method: 'GET',
    path: '/api/models/{model}/audit',
    summary: 'Who changed what and when, newest first.',
    query: z.strictObject({ node: z.string().optional().describe('Only the changes to this node.') }),
    reply: z.array(auditEntrySchema),
  },
  restoreModel: {
    method: 'POST',
    path: '/api/models/{model}/audit/{entry}/restore',
    summary: 'Saves the model, or one node of it, as it was just before or after an audit entry.',
    body: z.strictObject({ revision, to: z.enum(['before', 'after']).default('after'), node: z.string().optional() }),
    reply: storedModelSchema,
  },
  getSchedule: {
    method: 'GET',
    path: '/api/models/{model}/schedule',
    summary: "The next times and last results of a model's schedule.",
    reply: scheduleStateSchema,
  },
  listMarks: {
    method: 'GET',
    path: '/api/models/{model}/marks',
    summary: "A model's incremental marks.",
    query: z.strictObject({ environment }),
    reply: z.array(markSchema),
  },
  resetMarks: {
    method: 'DELETE',
    path: '/api/models/{model}/marks',
    summary: 'Resets one mark, or without a key all of them.',
    query: z.strictObject({ key: z.string().optional(), environment }),
  },
  followModel: {
    method: 'GET',
    path: '/api/models/{model}/events',
    summary: "Streams a model's revision and the reports of its runs and previews, whoever started them.",
    query: z.strictObject({ environment }),
    reply: 'events',
  },
} as const;

const runRoutes = {
  startRun: {
    method: 'POST',
    path: '/api/models/{model}/runs',
    summary: 'Starts or resumes a run, dry run or preview, and answers at once.',
    body: runRequestSchema,
    reply: runReportSchema,
  },
  listRuns: {
    method: 'GET',
    path: '/api/models/{model}/runs',
    summary: "A model's runs, newest first.",
    query: z.strictObject({ environment }),
    reply: z.array(runReportSchema),
  },
  listPreviews: {
    method: 'GET',
    path: '/api/models/{model}/previews',
    summary: "A model's latest previews, newest first.",
    query: z.strictObject({ environment }),
    reply: z.array(runReportSchema),
  },
  getRun: {
    method: 'GET',
    path: '/api/runs/{run}',
    summary: "A run's report.",
    query: z.strictObject({
      wait: z.number().min(0).max(3600).default(0).describe('Seconds to wait for the run to end.'),
    }),
    reply: runReportSchema,
  },
  followRun: {
    method: 'GET',
    path: '/api/runs/{run}/events',
    summary: "Streams a run's report as it changes, until the run ends.",
    reply: 'events',
  },
  cancelRun: { method: 'POST', path: '/api/runs/{run}/cancel', summary: 'Cancels a run.' },
  dismissRun: {
    method: 'POST',
    path: '/api/runs/{run}/dismiss',
    summary: 'Gives up the failed or doubtful rows of a run.',
  },
  listChanges: {
    method: 'POST',
    path: '/api/changes',
    summary: 'Which of the files and connections in a report have changed since its nodes read them.',
    body: z.strictObject({ sources: z.array(sourceSchema) }),
    reply: z.array(sourceSchema),
  },
  getRows: {
    method: 'GET',
    path: '/api/runs/{run}/nodes/{node}/rows',
    summary: "A window of a node's rows.",
    query: viewSchema.extend({ ...window, ...ofStep }),
    reply: rowWindowSchema,
  },
  profileColumn: {
    method: 'GET',
    path: '/api/runs/{run}/nodes/{node}/profile',
    summary: 'The nulls and the spread of one column.',
    query: z.strictObject({
      column: z.string(),
      top: count.max(1000).optional().describe('Lists this many of the commonest values, whatever their type.'),
      ...ofStep,
    }),
    reply: columnProfileSchema,
  },
  downloadRows: {
    method: 'GET',
    path: '/api/runs/{run}/nodes/{node}/download',
    summary: "All of a node's rows, as a file.",
    query: viewSchema.extend({
      format: z.enum(['csv', 'json', 'jsonl', 'parquet', 'xlsx']).default('json'),
      escapeFormulas: z.boolean().default(true).describe("CSV: puts ' before text that a spreadsheet would run."),
    }),
    reply: 'bytes',
  },
  listRequests: {
    method: 'GET',
    path: '/api/runs/{run}/nodes/{node}/requests',
    summary: "A node's requests, with secrets masked.",
    query: z.strictObject({ ...window, row: count.optional().describe('Only the request of this row, from 0.') }),
    reply: z.object({ total: count, requests: z.array(requestRecordSchema) }),
  },
  getReply: {
    method: 'GET',
    path: '/api/runs/{run}/nodes/{node}/requests/{request}/reply',
    summary: 'The reply to the request of that number, up to 2 MiB.',
    reply: replyTextSchema,
  },
} as const;

const recording = recordingSummarySchema.optional();

const recordingRoutes = {
  getRecording: {
    method: 'GET',
    path: '/api/models/{model}/recording',
    summary: "What a model's recording holds, if it has one.",
    reply: z.object({ recording }),
  },
  saveRecording: {
    method: 'POST',
    path: '/api/models/{model}/recording',
    summary:
      'Makes a dry run and saves it as the test. If a node fails, the reply has no recording and the old one stays.',
    body: runRequestSchema.pick({ document: true, environment: true, params: true }),
    reply: z.object({ recording, report: runReportSchema }),
  },
  runTest: {
    method: 'POST',
    path: '/api/models/{model}/test',
    summary: 'Runs a model against its recording, and gives the differences cell by cell.',
    body: runRequestSchema
      .pick({ document: true })
      .extend({ update: z.boolean().optional().describe('Accepts the new results.') }),
    reply: testResultSchema,
  },
} as const;

const fileRoutes = {
  listFiles: {
    method: 'GET',
    path: '/api/files',
    summary: 'What lies in the files folder.',
    reply: z.array(fileEntrySchema),
  },
  uploadFile: {
    method: 'PUT',
    path: '/api/file',
    summary: 'Stores a file, whole or not at all. Refused with "conflict" if it exists, unless it is to be replaced.',
    query: z.strictObject({ path: filePath, replace: z.boolean().default(false) }),
    body: 'bytes',
    reply: fileEntrySchema,
  },
  downloadFile: {
    method: 'GET',
    path: '/api/file',
    summary: 'Downloads a file.',
    query: z.strictObject({ path: filePath }),
    reply: 'bytes',
  },
} as const;

const connectionRoutes = {
  listConnections: {
    method: 'GET',
    path: '/api/connections',
    summary: 'All connections, with their secrets masked.',
    reply: z.array(connectionEntrySchema),
  },
  saveConnection: {
    method: 'PUT',
    path: '/api/connections/{connection}',
    summary: 'Adds or changes a connection.',
    body: z.strictObject({ settings: connectionDocument }),
    reply: connectionEntrySchema,
  },
  deleteConnection: { method: 'DELETE', path: '/api/connections/{connection}', summary: 'Deletes a saved connection.' },
  testConnection: {
    method: 'POST',
    path: '/api/connections/{connection}/test',
    summary: 'Tries a connection.',
    reply: z.object({ ok: z.boolean(), message: z.string() }),
  },
  listTables: {
    method: 'POST',
    path: '/api/tables',
    summary: 'Lists the tables of the database that an exporter of this type would reach.',
    body: z.object({ type: z.string(), connection: z.string().optional(), path: z.string().optional() }),
    reply: z.array(z.string()),
  },
  startConsent: {
    method: 'POST',
    path: '/api/connections/{connection}/consent',
    summary: 'Gives the URL at which a person grants access. The provider must know the redirect URI.',
    reply: z.object({ url: z.string(), redirectUri: z.string() }),
  },
} as const;

/** Every route. The server's router, the editor's client and the OpenAPI document are all made from this table. */
export const ROUTES = {
  ...serverRoutes,
  ...modelRoutes,
  ...overviewRoutes,
  ...runRoutes,
  ...recordingRoutes,
  ...fileRoutes,
  ...connectionRoutes,
} satisfies Record<string, Route>;
