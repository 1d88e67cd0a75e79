import * as z from 'zod';
import { field } from '../nodes/fields.ts';
import { formatProblem, isTimeZone } from './syntax.ts';

const timeFormat = z.string().superRefine((format, context) => {
  const message = formatProblem(format);
  if (message) context.addIssue({ code: 'custom', message });
});

const timeZone = z.string().refine(isTimeZone, 'must be the name of a time zone, such as UTC or Europe/Berlin');

export const timeFormatField = (description: string, placeholder: string) =>
  field(timeFormat.optional(), 'Time format', description, { widget: 'time-format', placeholder });

export const timeZoneField = (description: string) =>
  field(timeZone.optional(), 'Time zone', description, { widget: 'time-zone', placeholder: 'UTC' });
