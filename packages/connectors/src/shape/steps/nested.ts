import { columnField, defineStep, mapColumn, sameName } from '../step.ts';

export const flatten = defineStep({
  step: 'flatten',
  title: 'Flatten',
  description: 'Gives each key of a nested object a column.',
  fields: { column: columnField('The column of objects.') },
  words: ({ column }) => `Flatten ${column} into columns`,
  mapColumns: mapColumn,
  nameAfter: (step, column) => (sameName(step.column, column) ? undefined : column),
  inSql: ({ column }) => `The keys of ${column} are those of these rows. New keys will be left out.`,
  apply: (step, { rows, to }) => to.flatten(rows, step),
});

export const expand = defineStep({
  step: 'expand',
  title: 'Expand to rows',
  description: 'Gives each item of a list a row.',
  fields: { column: columnField('The column of lists.') },
  words: ({ column }) => `Expand ${column} to a row for each item`,
  mapColumns: mapColumn,
  gives: ({ column }) => [column],
  apply: (step, { rows, to }) => to.expand(rows, step),
});
