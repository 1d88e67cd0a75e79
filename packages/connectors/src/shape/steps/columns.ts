import { columnSetting, field, shorten, text } from '@penstock/model';
import * as z from 'zod';
import { AGGREGATES } from '../../sql/lineage.ts';
import { valueWords } from '../conditions.ts';
import { mapNames } from '../expression.ts';
import {
  columnField,
  columnsField,
  defineStep,
  isAmong,
  listed,
  mapColumn,
  mapColumnList,
  mapKeys,
  sameName,
  someOf,
} from '../step.ts';

export const select = defineStep({
  step: 'select',
  title: 'Choose columns',
  description: 'Keeps some columns, in the order given.',
  fields: { columns: columnsField('The columns to keep.') },
  words: ({ columns }) => `Keep only ${listed(columns)}`,
  mapColumns: mapColumnList,
  nameAfter: ({ columns }, column) => (isAmong(columns, column) ? column : undefined),
  apply: (step, { rows, to }) => to.select(rows, step),
});

export const drop = defineStep({
  step: 'drop',
  title: 'Remove columns',
  description: 'Keeps all columns but some.',
  fields: { columns: columnsField('The columns to remove.') },
  words: ({ columns }) => `Remove ${listed(columns)}`,
  mapColumns: mapColumnList,
  nameAfter: ({ columns }, column) => (isAmong(columns, column) ? undefined : column),
  apply: (step, { rows, to }) => to.drop(rows, step),
});

export const rename = defineStep({
  step: 'rename',
  title: 'Rename columns',
  description: 'Gives columns other names, in their places.',
  fields: { columns: field(z.record(z.string(), text), 'Columns', 'From the old name to the new.') },
  words: ({ columns }) => `Rename ${listed(Object.entries(columns).map(([old, name]) => `${old} to ${name}`))}`,
  mapColumns: (step, change) => ({ ...step, columns: mapKeys(step.columns, change) }),
  gives: ({ columns }) => Object.values(columns),
  nameAfter: ({ columns }, column) => Object.entries(columns).find(([old]) => sameName(old, column))?.[1] ?? column,
  apply: (step, { rows, to }) => to.rename(rows, step),
});

export const type = defineStep({
  step: 'type',
  title: 'Change type',
  description: 'Gives columns another type. A value that does not fit is an error.',
  fields: {
    columns: field(z.record(z.string(), columnSetting), 'Columns', 'From a column to its type, as in a collector.'),
  },
  words: ({ columns }) =>
    `Read ${listed(Object.entries(columns).map(([name, to]) => `${name} as ${typeof to === 'string' ? to : to.type}`))}`,
  mapColumns: (step, change) => ({ ...step, columns: mapKeys(step.columns, change) }),
  gives: ({ columns }) => Object.keys(columns),
  apply: (step, { rows, to }) => to.type(rows, step),
});

export const compute = defineStep({
  step: 'compute',
  title: 'Compute a column',
  description: 'Adds a column, or replaces one, with what a formula gives.',
  fields: {
    column: field(text, 'Name', 'A new column, or one to replace.'),
    expression: field(text, 'Formula', 'A DuckDB expression over the columns.', { widget: 'sql' }),
  },
  words: ({ column, expression }) => `Set ${column} to ${shorten(expression.replace(/\s+/g, ' ').trim(), 80)}`,
  mapColumns: (step, change) => ({ ...step, expression: mapNames(step.expression, change) }),
  gives: ({ column }) => [column],
  aggregates: ({ expression }) => AGGREGATES.test(expression),
  apply({ column, expression: source }, { rows, to, bound }) {
    const { query, values } = bound(source);
    return to.compute(rows, { column, expression: query, values, source });
  },
});

export const split = defineStep({
  step: 'split',
  title: 'Split a column',
  description: 'Cuts text into several columns. The last takes the rest.',
  fields: {
    column: columnField('The text to split.'),
    by: field(text, 'At', 'What stands between the parts.'),
    into: field(someOf(text, 'name'), 'Into', 'The names of the new columns.'),
  },
  words: ({ column, by, into }) => `Split ${column} at ${by === ' ' ? 'spaces' : valueWords(by)} into ${listed(into)}`,
  mapColumns: mapColumn,
  gives: ({ into }) => into,
  nameAfter: (step, column) => (sameName(step.column, column) ? undefined : column),
  apply: (step, { rows, to }) => to.split(rows, step),
});
