import * as z from 'zod';
import { field, scalar, text } from './fields.ts';

const incremental = z.strictObject({
  field: field(text, 'Field', 'The column whose highest value is kept as the mark.'),
  param: field(text.optional(), 'Parameter', 'The query parameter that sends the mark.'),
  start: field(scalar.optional(), 'Start', 'Stands in until there is a mark.'),
  lookback: field(
    z.number().min(0).optional(),
    'Lookback',
    'Taken off the mark, to catch late rows. Seconds for timestamps.',
  ),
});

export const incrementalField = field(
  incremental.optional(),
  'Incremental',
  'Collects only what is new since the last run.',
  {
    tab: 'paging',
  },
);

export type Incremental = z.output<typeof incremental>;
