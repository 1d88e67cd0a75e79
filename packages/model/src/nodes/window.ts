import * as z from 'zod';
import { timeFormatField, timeZoneField } from '../time/fields.ts';
import { parseDuration } from '../time/units.ts';
import { field, text } from './fields.ts';

const step = z
  .string()
  .refine(
    (value) => parseDuration(value)?.count,
    'must be a whole number above 0 and one of s, m, h, d, w, mo and y, such as 7d',
  );

const settings = z.strictObject({
  start: field(text, 'From', 'A date, a time, a parameter, or now or today with an offset.', {
    widget: 'template',
    placeholder: '2024-01-01 or today-7d',
  }),
  end: field(text.optional(), 'Up to', 'Written like the start, and not included. By default the start of the run.', {
    widget: 'template',
    placeholder: 'now',
  }),
  step: field(step.optional(), 'Step', 'The length of a window, such as 6h, 1d, 2w or 1mo. By default there is one.', {
    placeholder: '1mo',
  }),
  format: timeFormatField('How the edges are sent.', '2024-03-01T08:00:00.000Z'),
  timezone: timeZoneField('For dates, steps and the format.'),
  inclusive: field(
    z.boolean().default(false),
    'Server includes the end',
    '$window.end is then the last value inside the window, so that no row comes twice.',
  ),
});

export const windowField = field(
  settings.optional(),
  'Time windows',
  'Makes the request once for each window of time, with $window.start and $window.end.',
  { tab: 'paging' },
);

export type WindowSettings = z.output<typeof settings>;
