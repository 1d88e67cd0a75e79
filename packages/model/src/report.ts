import * as z from 'zod';
import { errorSchema } from './errors.ts';
import { textOf } from './json.ts';
import { tableLoadSchema } from './loads.ts';
import { jsonValue } from './nodes/fields.ts';
import { columnType } from './nodes/reading.ts';
import { formatCount, plural } from './words.ts';

export const REPORT_VERSION = 1;

const count = z.int().min(0);
const instant = z.string().describe('An ISO 8601 instant.');

export const columnSchema = z.object({ name: z.string(), type: columnType });

/** An edit of a node's settings that a front end can offer as one click. */
export const fixSchema = z.object({
  label: z.string().describe('What it does, as a button would say it.'),
  node: z.string().optional().describe('The node to edit, if it is another.'),
  set: z.record(z.string(), jsonValue).describe('The new value of each setting, by its dotted path. Null unsets one.'),
});

/** Something outside the model that a node's rows depend on, as it was when the node read it. */
export const sourceSchema = z.object({
  kind: z.enum(['connection', 'file']),
  name: z.string(),
  version: z.string(),
  /** Of a file that is not in the files folder. */
  connection: z.string().optional(),
});

/** What became of the rows in one of a node's steps. */
export const stepReportSchema = z.object({
  hash: z.string().optional().describe('Of its settings.'),
  rows: count.optional().describe('After the step. Present where a preview has kept those rows.'),
  columns: z.array(columnSchema).optional(),
  missing: z.array(z.string()).optional().describe('Columns that it reads, and no row has.'),
  matches: z
    .object({ matched: count, unmatched: count, twice: count.describe('Matched more than once.') })
    .optional()
    .describe('Of a join: how many rows found a match.'),
  faults: count.optional().describe('Of a check: how many rows fail it.'),
  faultColumns: z.array(columnSchema).optional().describe('Of the table that keeps the first of those.'),
});

export type StepReport = z.output<typeof stepReportSchema>;

/** What a sync does, or would do, with the rows. */
export const planSchema = z.object({
  created: count,
  updated: count,
  removed: count,
  unchanged: count,
  waiting: count.describe('Creations in doubt.'),
  changes: z
    .array(
      z.object({ key: z.string(), cells: z.array(z.object({ column: z.string(), from: z.string(), to: z.string() })) }),
    )
    .describe('In a preview or dry run, the first rows to update, with their changed cells as JSON text.'),
});

export const nodeReportSchema = z.object({
  id: z.string(),
  type: z.string(),
  status: z.enum(['pending', 'running', 'done', 'failed', 'skipped', 'cancelled']),
  rows: count,
  columns: z.array(columnSchema).optional().describe('Present once the node has a table.'),
  requests: count,
  retries: count,
  pages: count,
  bytes: count.describe('Received, unpacked.'),
  milliseconds: z.number(),
  pagingEnd: z.string().optional().describe('Why paging ended, in words.'),
  statedTotal: count.optional().describe('How many rows the server said there are.'),
  proof: z.string().optional().describe('What shows that every row came, in words.'),
  windows: z
    .object({
      done: count,
      reached: z.string().describe('The date or time up to which they have been read, in their zone.'),
      end: z.string(),
      share: z.number().describe('Of the range, from 0 to 1.'),
    })
    .optional()
    .describe('How far a collector has come through its time windows.'),
  expectedRows: count.optional().describe('How many rows an exporter has to send.'),
  failedRows: count.describe("Rows that an exporter had refused, or a collector's failed requests."),
  doubtfulRows: count.describe('Rows whose request may or may not have taken effect.'),
  doubts: z
    .object({
      rows: z
        .array(z.tuple([count, count]))
        .describe('The first stretches: where each starts, from 0, and its length.'),
      input: z.object({ node: z.string(), rows: count }).optional().describe('Whose rows it was given, and how many.'),
    })
    .optional()
    .describe("Which of an exporter's rows are in doubt."),
  withheldRows: count.optional().describe('Rows that have changed since they were delivered, and wait to be resent.'),
  plan: planSchema.optional(),
  load: z.array(tableLoadSchema).optional().describe('What a database exporter did, or would do: its table first.'),
  mark: z
    .object({ value: jsonValue, oldRows: count.describe('Rows that came, and were left out as delivered or too old.') })
    .optional()
    .describe('Where an incremental source went on from.'),
  delivered: z.boolean().optional().describe('It sent rows that a new run would double.'),
  incomplete: z.string().optional().describe('Why the table may lack rows.'),
  dropped: z.string().optional().describe('Which check left rows out of this table, or one that it derives from.'),
  steps: z.array(stepReportSchema).optional().describe('Of a node with steps: those that it has begun.'),
  sql: z.string().optional().describe('In a preview, its steps as one query.'),
  metColumns: z
    .record(z.string(), z.array(columnSchema))
    .optional()
    .describe('The columns that its steps met, by where. The next run may lack them.'),
  needsGrant: z.boolean().optional().describe('It went past requests that failed with the code needs-grant.'),
  cut: z.boolean().optional().describe("A preview's row limit cut this table, or one that it derives from."),
  held: z.boolean().optional().describe('A preview or dry run held its requests or writes back.'),
  reused: z.boolean().optional().describe('Taken from an earlier preview.'),
  skipped: z.string().optional().describe('Why it did not run.'),
  waiting: z.object({ reason: z.string(), until: instant.optional() }).optional(),
  file: z.string().optional().describe('The file that it wrote, relative to the files folder.'),
  fileCount: z.number().optional().describe('How many files it wrote, if more than one. `file` is the last.'),
  fingerprint: z.string().optional().describe('Of the settings that it ran with.'),
  fetchedAt: instant.optional().describe('When the oldest of the rows behind its table were fetched.'),
  sources: z.array(sourceSchema).optional().describe('Its connection, or the first files that it read.'),
  warnings: z.array(z.string()),
  fixes: z.array(fixSchema).optional().describe('Remedies for its error, gap or skip, the likeliest first.'),
  error: errorSchema.optional(),
});

export const runReportSchema = z.object({
  version: z.literal(REPORT_VERSION),
  id: z.string(),
  model: z.string().describe("The model's id, or else its file's path; in an environment, then # and its name."),
  environment: z.string().optional(),
  modelName: z.string(),
  mode: z.enum(['run', 'dry-run', 'preview']),
  trigger: z.enum(['command', 'editor', 'schedule', 'api']),
  status: z
    .enum(['queued', 'running', 'done', 'partial', 'failed', 'cancelled', 'interrupted'])
    .describe(
      'partial: done, but a branch failed, a table is incomplete, a check left rows out, or rows failed or are in doubt.',
    ),
  params: z.record(z.string(), jsonValue),
  only: z.array(z.string()).optional().describe('It ran just these nodes and what feeds them, and lists no others.'),
  startedAt: instant,
  endedAt: instant.optional(),
  milliseconds: count.optional().describe('How long its attempts worked, without the pauses between them.'),
  attempts: count.describe('How often it was started or resumed.'),
  delivered: z.boolean().describe('It sent rows that a new run would double.'),
  repeats: z.boolean().optional().describe('Its marks cannot tell which rows got through, so it must be resumed.'),
  superseded: z.boolean().optional().describe('It was resumed after a later run, to settle its open rows.'),
  stall: z
    .object({ signature: z.string(), count, rereads: z.boolean().describe('The next resume reads the sources again.') })
    .optional()
    .describe('How often in a row it has ended on the same failure.'),
  unresolved: z.boolean().describe('It is kept until it is resumed, resent or dismissed.'),
  dismissed: z.boolean().optional(),
  storedBytes: count.optional().describe('What its tables and replies take on disk.'),
  error: z.string().optional().describe('A failure that belongs to no node.'),
  nodes: z.array(nodeReportSchema),
});

const plannedHeaderSchema = z.object({
  name: z.string(),
  value: z.string(),
  source: z.enum(['modeller', 'connection', 'added', 'ignored']),
  reason: z.string().optional(),
});

/** One request of a node, with its secrets masked. */
export const requestRecordSchema = z.object({
  number: count.describe('From 1, in the order of the rows.'),
  method: z.string(),
  url: z.string(),
  headers: z.array(plannedHeaderSchema),
  body: z.string().optional().describe('The start of the body.'),
  bodyBytes: count.optional(),
  held: z.boolean().optional().describe('A preview or dry run did not send it.'),
  startedAt: instant,
  milliseconds: z.number(),
  retries: z.array(z.string()).describe('Why each earlier try was repeated.'),
  status: z.int().optional(),
  replyHeaders: z.record(z.string(), z.string()).optional(),
  replyBytes: count.optional(),
  error: z.string().optional(),
  firstRow: count.describe("Where its rows start in the node's table, from 0."),
  rowCount: count,
});

export type Column = z.output<typeof columnSchema>;
export type Fix = z.output<typeof fixSchema>;
export type Source = z.output<typeof sourceSchema>;
export type Plan = z.output<typeof planSchema>;
export type NodeReport = z.output<typeof nodeReportSchema>;
export type RunReport = z.output<typeof runReportSchema>;
export type RunMode = RunReport['mode'];
export type RunStatus = RunReport['status'];
export type RequestRecord = z.output<typeof requestRecordSchema>;

/** How long a run worked. Reports of older versions have only its start and end. */
export const workingTime = ({ milliseconds, startedAt, endedAt = startedAt }: RunReport): number =>
  milliseconds ?? Date.parse(endedAt) - Date.parse(startedAt);

export const isActive = ({ status }: Pick<RunReport, 'status'>): boolean => status === 'queued' || status === 'running';

/** The rows that a receiver refused. A collector counts its failed requests in the same place, and has no rows to send. */
export const refusedRows = ({ expectedRows, failedRows }: NodeReport): number =>
  expectedRows === undefined ? 0 : failedRows;

/** Whether a node that has ended lacks rows, or has some that did not get through. */
export const hasGaps = ({ incomplete, failedRows, doubtfulRows, withheldRows = 0 }: NodeReport): boolean =>
  incomplete !== undefined || failedRows + doubtfulRows + withheldRows > 0;

/** Why a row that a node's table lacks may still be at the source, and so must not be removed anywhere. */
export const whyRowsMayLack = ({ incomplete, dropped }: NodeReport): string | undefined => incomplete ?? dropped;

/** A sensor that started, and whose time ran out softly. Its run counts as done, though what follows did not run. */
export const gaveUpWaiting = ({ status, fingerprint, held }: NodeReport, definition?: { waits?: boolean }): boolean =>
  definition?.waits === true && status === 'skipped' && fingerprint !== undefined && !held;

/** Such as "12 new, 3 changed, 1 to remove, 9,984 unchanged". */
export function describePlan({ created, updated, removed, unchanged, waiting }: Plan): string {
  const counts = { new: created, changed: updated, 'to remove': removed, unchanged, 'in doubt': waiting };
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${formatCount(count)} ${what}` : []));
  return parts.join(', ') || 'no rows';
}

/** Such as "at 2024-03-01 of 2024-06-01 (40%)". */
export const describeWindows = ({ reached, end, share }: NonNullable<NodeReport['windows']>): string =>
  `at ${reached} of ${end} (${Math.floor(share * 100)}%)`;

/** Why an incremental source has no rows. */
export function describeMark({ value, oldRows }: NonNullable<NodeReport['mark']>): string {
  const old = oldRows > 0 ? ` ${plural(oldRows, 'row')} came, and had been delivered before or lay below it.` : '';
  return `Nothing is new since the mark${value === null ? '' : `, ${textOf(value)}`}.${old}`;
}
