import { field, text } from '@penstock/model';
import * as z from 'zod';
import { columnField, columnName, columnsField, defineStep, isAmong, listed, mapColumnList } from '../step.ts';

/** Each measure, as it reads before a column's name. */
export const MEASURES = {
  count: 'count of',
  distinct: 'distinct count of',
  sum: 'sum of',
  min: 'least',
  max: 'greatest',
  mean: 'mean of',
  first: 'first',
  list: 'list of',
} as const;

const measure = z.strictObject({
  name: field(text, 'Name', 'The new column.'),
  of: field(
    z.enum(Object.keys(MEASURES) as (keyof typeof MEASURES)[]),
    'Measure',
    'What is worked out for each group.',
  ),
  column: field(columnName.optional(), 'Column', 'Without one, count counts rows.'),
});

export const group = defineStep({
  step: 'group',
  title: 'Group',
  description: 'Gives one row for each group, with counts, sums and the like.',
  fields: {
    by: field(z.array(columnName).default([]), 'By', 'The columns that rows of a group share. None gives one row.'),
    values: field(z.array(measure).default([]), 'Values', 'What to work out for each group.'),
  },
  words({ by, values }) {
    const measures = listed(values.map(({ of, column }) => `${MEASURES[of]} ${column ?? 'rows'}`));
    const sentence = `${measures || 'one row'} ${by.length > 0 ? `for each ${listed(by)}` : 'over all rows'}`;
    return sentence.charAt(0).toUpperCase() + sentence.slice(1);
  },
  mapColumns: (step, change) => ({
    ...step,
    by: step.by.map(change),
    values: step.values.map((each) => (each.column === undefined ? each : { ...each, column: change(each.column) })),
  }),
  gives: ({ values }) => values.map(({ name }) => name),
  nameAfter: ({ by }, column) => (isAmong(by, column) ? column : undefined),
  aggregates: () => true,
  check({ by, values }, report) {
    if (by.length + values.length === 0) report(['by'], 'Choose a column to group by, or a value to work out.');
    for (const [place, { of, column }] of values.entries())
      if (of !== 'count' && column === undefined) report(['values', place, 'column'], 'This is required.');
  },
  apply: (step, { rows, to }) => to.group(rows, step),
});

export const pivot = defineStep({
  step: 'pivot',
  title: 'Pivot',
  description: 'Makes a column of each value of another.',
  fields: {
    names: columnField('The column whose values become columns.', 'Names from'),
    values: columnField('The column that fills them.', 'Values from'),
  },
  words: ({ names, values }) => `Give each ${names} a column of ${values}`,
  mapColumns: (step, change) => ({ ...step, names: change(step.names), values: change(step.values) }),
  nameAfter: ({ names, values }, column) => (isAmong([names, values], column) ? undefined : column),
  aggregates: () => true,
  inSql: ({ names }) => `The columns are the values of ${names} in these rows. A new one will be an error.`,
  apply: (step, { rows, to }) => to.pivot(rows, step),
});

export const unpivot = defineStep({
  step: 'unpivot',
  title: 'Unpivot',
  description: 'Turns columns into rows of a name and a value.',
  fields: {
    columns: columnsField('The columns that become rows.'),
    names: field(text.default('name'), 'Names to', 'The new column for their names.'),
    values: field(text.default('value'), 'Values to', 'The new column for their values.'),
  },
  words: ({ columns, names, values }) => `Turn ${listed(columns)} into rows of ${names} and ${values}`,
  mapColumns: mapColumnList,
  gives: ({ names, values }) => [names, values],
  nameAfter: ({ columns }, column) => (isAmong(columns, column) ? undefined : column),
  apply: (step, { rows, to }) => to.unpivot(rows, step),
});
