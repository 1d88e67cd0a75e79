import { escapeTemplate, field, type Json, jsonValue } from '@penstock/model';
import * as z from 'zod';
import { valueWords } from '../conditions.ts';
import { columnField, columnsField, defineStep, listed, mapColumn, mapColumnList } from '../step.ts';

const literally = (value: Json): string => valueWords(typeof value === 'string' ? escapeTemplate(value) : value);

export const replace = defineStep({
  step: 'replace',
  title: 'Replace values',
  description: 'Puts other values in the place of some.',
  fields: {
    column: columnField('The column to change.'),
    values: field(z.record(z.string(), jsonValue), 'Values', 'From the old value, whole, to the new.'),
  },
  words: ({ column, values }) =>
    `In ${column}, replace ${listed(Object.entries(values).map(([old, value]) => `${literally(old)} with ${literally(value)}`)) || 'nothing'}`,
  mapColumns: mapColumn,
  gives: ({ column }) => [column],
  apply: (step, { rows, to }) => to.replace(rows, step),
});

export const clean = defineStep({
  step: 'clean',
  title: 'Clean text',
  description: 'Trims the spaces around text, and may set its case.',
  fields: {
    columns: columnsField('The columns to clean.'),
    case: field(z.enum(['lower', 'upper']).optional(), 'Case', 'It stays as it is by default.'),
  },
  words: (step) => `Trim ${listed(step.columns)}${step.case ? `, in ${step.case} case` : ''}`,
  mapColumns: mapColumnList,
  gives: ({ columns }) => columns,
  apply: (step, { rows, to }) => to.clean(rows, step),
});

export const fill = defineStep({
  step: 'fill',
  title: 'Fill gaps',
  description: 'Puts a value, or the one above, where a column is null.',
  fields: {
    column: columnField('The column to fill.'),
    value: field(jsonValue.optional(), 'Value', 'What takes the place of a null. It may be $params.x.', {
      widget: 'template',
    }),
    down: field(z.boolean().optional(), 'From above', 'Takes the nearest value above.'),
  },
  words: ({ column, value = null, down }) =>
    `Fill gaps in ${column} ${down ? 'from above' : `with ${valueWords(value)}`}`,
  mapColumns: mapColumn,
  gives: ({ column }) => [column],
  compares: ({ down }) => (down ? [[]] : []),
  aggregates: ({ down }) => down === true,
  check({ value, down }, report) {
    if ((value === undefined) !== (down === true)) report(['value'], 'Give either a value, or "down": true.');
  },
  apply: ({ column, value = null, down }, { rows, to, operand }) =>
    down ? to.fillDown(rows, { column }) : to.fill(rows, { column, operand: operand(value) }),
});
