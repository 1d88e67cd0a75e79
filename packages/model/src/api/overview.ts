import * as z from 'zod';
import { errorSchema } from '../errors.ts';
import { runReportSchema } from '../report.ts';
import type { Route } from './route.ts';
import { count, modelSummarySchema } from './schemas.ts';

/** How many runs of each environment the overview tells of. */
export const RECENT_RUNS = 20;

const runSummarySchema = runReportSchema.pick({ id: true, status: true, startedAt: true }).extend({
  milliseconds: count.optional().describe('How long it worked. Missing until it has ended.'),
  rows: count.describe('What its destinations took, or if it has none, what its sources gave.'),
  gaveUp: z.boolean().optional().describe('A sensor gave up waiting.'),
});

const issueSchema = z.object({
  kind: z
    .enum(['unreadable', 'damaged-run', 'grant', 'failed', 'schedule', 'open-rows', 'interrupted', 'incomplete'])
    .describe('From the gravest to the least grave.'),
  run: z.string().optional(),
  node: z.string().optional(),
  connection: z.string().optional().describe('The one to grant again.'),
  rows: count.optional().describe('How many were refused, withheld or in doubt.'),
  error: errorSchema.optional(),
});

const environmentOverviewSchema = z.object({
  name: z.string().optional().describe('Missing for runs in no environment.'),
  runs: z.array(runSummarySchema).describe('The latest, newest first.'),
  next: z.string().optional().describe('When its schedule next starts a run, as an ISO 8601 instant.'),
  issues: z.array(issueSchema).describe('What needs someone.'),
});

const modelOverviewSchema = modelSummarySchema.pick({ key: true, name: true, description: true }).extend({
  environments: z.array(environmentOverviewSchema).min(1).describe('Those that have runs or the schedule.'),
});

export const overviewRoutes = {
  getOverview: {
    method: 'GET',
    path: '/api/overview',
    summary: 'Every model with its latest runs, its next scheduled time and what needs someone.',
    query: z.strictObject({
      since: z.string().optional().describe("An earlier reply's cursor, to get only the models that have changed."),
      quick: z.boolean().optional().describe('Does not wait for runs before the last to be read.'),
    }),
    reply: z.object({
      cursor: z.string(),
      whole: z.boolean().describe('These are all the models, and not only the changed ones.'),
      models: z.array(modelOverviewSchema),
    }),
  },
} as const satisfies Record<string, Route>;

export const ISSUE_KINDS = issueSchema.shape.kind.options;

export type RunSummary = z.output<typeof runSummarySchema>;
export type Issue = z.output<typeof issueSchema>;
export type EnvironmentOverview = z.output<typeof environmentOverviewSchema>;
export type ModelOverview = z.output<typeof modelOverviewSchema>;
