import { field } from '@penstock/model';
import * as z from 'zod';
import { checkCondition, compiled, conditionFields, conditionWords } from '../conditions.ts';
import { columnField, columnName, defineStep, listed, pipeField, someOf } from '../step.ts';

const lookup = z.strictObject({ pipe: pipeField('The pipe that has the values.'), column: columnField('Its column.') });

const rule = z
  .strictObject({
    ...conditionFields,
    unique: field(someOf(columnName, 'column'), 'Unique', 'No two rows may share these columns.'),
    in: field(lookup, 'In', "The column's value must be in another table."),
  })
  .partial();

export type Rule = z.output<typeof rule>;

export function ruleWords({ column = '', ...rule }: Rule): string {
  if (rule.unique) return `${listed(rule.unique)} ${rule.unique.length > 1 ? 'are unique together' : 'is unique'}`;
  return rule.in ? `${column} is in ${rule.in.pipe}.${rule.in.column}` : conditionWords({ ...rule, column });
}

export const check = defineStep({
  step: 'check',
  title: 'Check',
  description: 'Stops the run, or leaves rows out, where they break a rule.',
  fields: {
    rules: field(
      someOf(rule, 'rule'),
      'Rules',
      'Each is a condition, {"unique": [columns]}, or {"column", "in": {"pipe", "column"}}.',
    ),
    otherwise: field(
      z.enum(['fail', 'drop']).default('fail'),
      'Otherwise',
      'Whether rows at fault stop the run, or are left out.',
    ),
  },
  words: ({ rules, otherwise }) =>
    `${otherwise === 'drop' ? 'Leave rows out unless' : 'Check that'} ${rules.map(ruleWords).join(', and ')}`,
  mapColumns: (step, change) => ({
    ...step,
    rules: step.rules.map((each) => ({
      ...each,
      ...(each.unique && { unique: each.unique.map(change) }),
      ...(each.column !== undefined && { column: change(each.column) }),
    })),
  }),
  mapPipes: (step, change) => ({
    ...step,
    rules: step.rules.map((each) => (each.in ? { ...each, in: { ...each.in, pipe: change(each.in.pipe) } } : each)),
  }),
  compares: ({ rules }) => rules.flatMap(({ unique }) => (unique ? [unique] : [])),
  aggregates: ({ rules, otherwise }) => otherwise === 'drop' && rules.some(({ unique }) => unique),
  check({ rules }, report) {
    for (const [place, { column, ...rule }] of rules.entries()) {
      const path = ['rules', place];
      if ([rule.is, rule.unique, rule.in].filter(Boolean).length !== 1)
        report(path, 'A rule has one of is, unique and in.');
      else if (column === undefined && !rule.unique) report([...path, 'column'], 'This is required.');
      else if (column !== undefined && rule.unique) report([...path, 'column'], 'List the column under unique.');
      else if (column !== undefined && rule.is) checkCondition({ ...rule, column }, path, report);
    }
  },
  inSql: ({ otherwise }) =>
    otherwise === 'drop'
      ? 'The check becomes a filter. Rows at fault are left out unannounced, and a sync may then remove them.'
      : 'A failed check still stops the run, but no longer shows the rows at fault.',
  apply({ rules, otherwise }, applying) {
    const each = rules.map((rule) => {
      const { column = '', unique } = rule;
      const words = ruleWords(rule);
      if (unique) return { words, unique };
      return rule.in ? { words, column, in: rule.in } : { words, ...compiled({ ...rule, column }, applying) };
    });
    return applying.to.check(applying.rows, { rules: each, otherwise });
  },
});
