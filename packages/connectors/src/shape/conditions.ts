import {
  type FieldPath,
  field,
  isReference,
  type Json,
  jsonValue,
  parseTemplate,
  type Report,
  shorten,
  textOf,
} from '@penstock/model';
import type { Condition as Compiled } from '@penstock/tables';
import * as z from 'zod';
import { type Applying, columnField, listed } from './step.ts';

/** Each test, as it reads after a column's name. */
export const TESTS = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
  in: 'is one of',
  contains: 'contains',
  'starts-with': 'starts with',
  empty: 'is empty',
  'not-empty': 'is not empty',
} as const;

export type Test = keyof typeof TESTS;

export const takesValue = (is: Test): boolean => is !== 'empty' && is !== 'not-empty';

export const conditionFields = {
  column: columnField('The column to test.'),
  is: field(z.enum(Object.keys(TESTS) as Test[]), 'Test', 'How the column is compared.'),
  value: field(jsonValue.optional(), 'Value', 'What it is compared with, a list for in. It may be $params.x.', {
    widget: 'template',
  }),
};

export const condition = z.strictObject(conditionFields);

export interface Condition {
  column: string;
  is?: Test | undefined;
  value?: Json | undefined;
}

export function valueWords(value: Json): string {
  if (typeof value !== 'string') return shorten(textOf(value), 40);
  const parts = parseTemplate(value);
  return parts.some(isReference) ? value : `“${shorten(parts.join(''), 40)}”`;
}

export function conditionWords({ column, is = '=', value = null }: Condition): string {
  if (!takesValue(is)) return `${column} ${TESTS[is]}`;
  const values = is === 'in' && Array.isArray(value) ? value : [value];
  return `${column} ${TESTS[is]} ${listed(values.map(valueWords), 'or') || 'nothing'}`;
}

export function checkCondition({ is = '=', value }: Condition, path: FieldPath, report: Report): void {
  if (takesValue(is) && value === undefined) report([...path, 'value'], 'This is required.');
  if (is !== 'in' && Array.isArray(value)) report([...path, 'value'], 'Only "in" takes a list.');
}

export function compiled({ column, is = '=', value = null }: Condition, { operand }: Applying): Compiled {
  if (is !== 'in') return { column, is, operands: [operand(value)] };
  const given = (Array.isArray(value) ? value : [value]).map(operand);
  // A parameter may be the whole list.
  const operands = given.flatMap((each) =>
    Array.isArray(each.value) ? each.value.map((item) => ({ value: item })) : each,
  );
  return { column, is, operands };
}
