import { field, text } from '@penstock/model';
import * as z from 'zod';
import { columnName, defineStep, listed, mapKeys, pipeField } from '../step.ts';

const keys = z
  .record(z.string(), columnName)
  .refine((on) => Object.keys(on).length > 0, 'must have at least one pair of columns');

export const join = defineStep({
  step: 'join',
  title: 'Join',
  description: 'Adds the columns of matching rows in another table.',
  fields: {
    pipe: pipeField('The pipe whose rows are looked up.'),
    on: field(keys, 'On', 'From a column here to its match there. Keys compare as text.'),
    keep: field(z.enum(['all', 'matched', 'unmatched']).default('all'), 'Keep', 'Which rows stay.'),
    many: field(z.boolean().optional(), 'A row for each match', 'Otherwise a second match is an error.'),
    prefix: field(text.optional(), 'Prefix', "Goes before a name that is taken. The pipe's name and _ by default."),
  },
  words({ pipe, on, keep }) {
    const pairs = listed(Object.entries(on).map(([own, its]) => (own === its ? own : `${own} = ${its}`)));
    if (keep === 'unmatched') return `Keep rows that ${pipe} lacks, by ${pairs}`;
    return `Join ${pipe} on ${pairs}${keep === 'matched' ? ', matches only' : ''}`;
  },
  mapColumns: (step, change) => ({ ...step, on: mapKeys(step.on, change) }),
  mapPipes(step, change) {
    // The columns keep their names.
    const [pipe, prefix] = [change(step.pipe), step.prefix ?? `${step.pipe}_`];
    return pipe === step.pipe ? step : { ...step, pipe, prefix: prefix === `${pipe}_` ? undefined : prefix };
  },
  inSql: ({ pipe, keep }) => (keep === 'unmatched' ? undefined : `The columns from ${pipe} are those that it has now.`),
  apply: (step, { rows, to }) => to.join(rows, step),
});

export const append = defineStep({
  step: 'append',
  title: 'Append',
  description: 'Adds the rows of another table, matching columns by name.',
  fields: { pipe: pipeField('The pipe whose rows are added.') },
  words: ({ pipe }) => `Add the rows of ${pipe}`,
  mapColumns: (step) => step,
  mapPipes: (step, change) => ({ ...step, pipe: change(step.pipe) }),
  apply: (step, { rows, to }) => to.append(rows, step),
});
