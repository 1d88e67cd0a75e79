import { field, plural } from '@penstock/model';
import * as z from 'zod';
import { checkCondition, compiled, condition, conditionWords } from '../conditions.ts';
import { columnField, columnName, defineStep, listed, mapColumn, someOf } from '../step.ts';

export const filter = defineStep({
  step: 'filter',
  title: 'Filter',
  description: 'Keeps the rows that meet conditions.',
  fields: {
    where: field(someOf(condition, 'condition'), 'Conditions', 'What a row must meet.'),
    match: field(z.enum(['all', 'any']).default('all'), 'Match', 'Whether a row must meet all conditions, or any.'),
  },
  words: ({ where, match }) => `Keep rows where ${where.map(conditionWords).join(match === 'any' ? ' or ' : ' and ')}`,
  mapColumns: (step, change) => ({ ...step, where: step.where.map((each) => mapColumn(each, change)) }),
  check({ where }, report) {
    for (const [place, each] of where.entries()) checkCondition(each, ['where', place], report);
  },
  apply: ({ where, match }, applying) =>
    applying.to.filter(applying.rows, { where: where.map((each) => compiled(each, applying)), match }),
});

export const dedupe = defineStep({
  step: 'dedupe',
  title: 'Remove duplicates',
  description: 'Keeps one row for each key.',
  fields: {
    key: field(z.array(columnName).optional(), 'Key', 'The columns that make two rows the same. All by default.'),
    keep: field(z.enum(['first', 'last']).default('first'), 'Keep', 'Which of the rows stays.'),
  },
  words: ({ key, keep }) => (key?.length ? `Keep the ${keep} row for each ${listed(key)}` : 'Remove duplicate rows'),
  mapColumns: (step, change) => (step.key ? { ...step, key: step.key.map(change) } : step),
  compares: ({ key }) => (key?.length ? [key] : []),
  aggregates: ({ key }) => Boolean(key?.length),
  apply: (step, { rows, to }) => to.dedupe(rows, step),
});

const order = z.strictObject({
  column: columnField('The column to sort by.'),
  descending: field(z.boolean().optional(), 'Descending', 'Largest first.'),
});

export const sort = defineStep({
  step: 'sort',
  title: 'Sort',
  description: 'Orders the rows. Those that tie keep their order, and nulls come last.',
  fields: { by: field(someOf(order, 'column'), 'By', 'The first column decides first.') },
  words: ({ by }) =>
    `Sort by ${by.map(({ column, descending }) => column + (descending ? ' descending' : '')).join(', then ')}`,
  mapColumns: (step, change) => ({ ...step, by: step.by.map((each) => mapColumn(each, change)) }),
  apply: (step, { rows, to }) => to.sort(rows, step),
});

export const limit = defineStep({
  step: 'limit',
  title: 'Keep first rows',
  description: 'Keeps a number of rows from the top.',
  fields: { rows: field(z.int().min(0), 'Rows', 'How many to keep.') },
  words: ({ rows }) => `Keep the first ${rows === 1 ? 'row' : plural(rows, 'row')}`,
  mapColumns: (step) => step,
  compares: () => [[]],
  apply: (step, { rows, to }) => to.limit(rows, step),
});
