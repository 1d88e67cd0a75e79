import * as z from 'zod';
import { timeFormatField, timeZoneField } from '../time/fields.ts';
import { field, scalar, text } from './fields.ts';

const incremental = z.strictObject({
  field: field(text, 'Field', 'The column whose highest value is kept as the mark.'),
  param: field(text.optional(), 'Parameter', 'The query parameter that sends the mark.'),
  start: field(scalar.optional(), 'Start', 'The value to use until a run has saved a mark.'),
  lookback: field(
    z.number().min(0).optional(),
    'Lookback',
    'Taken off the mark, to catch late rows. Seconds for timestamps.',
  ),
  format: timeFormatField('How the mark is sent.', 'As the field has it'),
  timezone: timeZoneField('The zone of the format, and of times that have no offset.'),
});

const paged = incremental.extend({
  newestFirst: field(
    // A default in the parsed node would change the hashes of stored runs.
    z.boolean().optional().meta({ default: false }),
    'Newest first',
    'The list starts with its newest rows, so paging stops at the mark.',
  ),
});

const fieldOf = <Schema extends z.ZodType>(schema: Schema) =>
  field(schema.optional(), 'Incremental', 'Collects only what is new since the last run.', { tab: 'paging' });

export const incrementalField = fieldOf(incremental);
export const pagedIncrementalField = fieldOf(paged);

export type Incremental = z.output<typeof paged>;

/** Whether a source's mark is a time, however its field spells it. */
export const isTimed = ({
  incremental,
  window,
}: {
  incremental?: Incremental | undefined;
  window?: unknown;
}): boolean => incremental !== undefined && (incremental.format ?? incremental.timezone ?? window) !== undefined;
