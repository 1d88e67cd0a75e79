import type { Condition, StepDraft } from '@penstock/connectors';
import type { Column } from '@penstock/model';
import type { View } from '@penstock/model/api';
import { literally, typedValue } from './values.ts';

type Filter = NonNullable<View['filters']>[number];

const TESTS = { equals: '=', 'not-equals': '!=', contains: 'contains', 'at-least': '>=', 'at-most': '<=' } as const;
const LAST_MOMENT = '0000-12-31T23:59:59.999999Z';
const FIRST_MOMENT = '0000-01-01T00:00:00Z';

/** The step that keeps the rows which a filter of the grid shows. */
function stepOfFilter({ column, op, value = '' }: Filter, type: Column['type'] | undefined): StepDraft {
  const where = (condition: Omit<Condition, 'column'>): StepDraft => ({
    step: 'filter',
    where: [{ column, ...condition }],
  });
  const isNull = op === 'is-null';
  if (isNull || op === 'not-null')
    return type === 'text' || type === 'json'
      ? where({ is: isNull ? '=' : '!=', value: null })
      : where({ is: isNull ? 'empty' : 'not-empty' });
  if (type !== 'date' && type !== 'timestamp')
    return where({ is: TESTS[op], value: literally(op === 'contains' ? value : typedValue(value, type)) });
  // In the grid a month or a day stands for all the moments in it.
  const start = value.trim().replace(' ', 'T').replace(/Z$/, '');
  const [year, month] = start.split('-').map(Number);
  const lastDay = start.length === 7 ? `${start}-${new Date(Date.UTC(year ?? 0, month ?? 0, 0)).getUTCDate()}` : start;
  const filled = (text: string, rest: string) =>
    (text + rest.slice(Math.min(text.length, rest.length - 1))).slice(0, type === 'date' ? 10 : undefined);
  const [first, last] = [
    start.length > 10 ? filled(start, FIRST_MOMENT) : filled(start, FIRST_MOMENT).slice(0, 10),
    filled(lastDay, LAST_MOMENT),
  ];
  if (op === 'at-least' || op === 'at-most') return where({ is: TESTS[op], value: op === 'at-least' ? first : last });
  if (op === 'contains' || first === last) return where({ is: TESTS[op], value: start });
  if (op === 'equals') return where({ is: 'starts-with', value: start });
  return {
    step: 'filter',
    match: 'any',
    where: [
      { column, is: '<', value: first },
      { column, is: '>', value: last },
      { column, is: 'empty' },
    ],
  };
}

export function stepsOfView({ filters = [], sort }: View, columns: Column[]): StepDraft[] {
  const steps = filters.map((filter) => stepOfFilter(filter, columns.find(({ name }) => name === filter.column)?.type));
  const plain = steps.filter(({ match }) => !match).flatMap(({ where }) => where);
  return [
    ...(plain.length > 0 ? [{ step: 'filter' as const, where: plain }] : []),
    ...steps.filter(({ match }) => match),
    ...(sort
      ? [
          {
            step: 'sort' as const,
            by: sort.map(({ column, descending }) => ({ column, ...(descending && { descending }) })),
          },
        ]
      : []),
  ];
}
