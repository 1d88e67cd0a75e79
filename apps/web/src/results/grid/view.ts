import type { Column, ColumnType } from '@penstock/model';
import type { View } from '@penstock/model/api';

export type Filter = NonNullable<View['filters']>[number];

export const FILTER_WORDS: Record<Filter['op'], string> = {
  contains: 'contains',
  equals: 'is',
  'not-equals': 'is not',
  'at-least': 'is at least',
  'at-most': 'is at most',
  'is-null': 'is null',
  'not-null': 'is not null',
};

/** The comparisons that suit a type, the likeliest first. */
export function filtersFor(type: ColumnType): [Filter['op'], ...Filter['op'][]] {
  const nulls = ['is-null', 'not-null'] as const;
  if (type === 'json') return ['contains', ...nulls];
  if (type === 'boolean') return ['equals', ...nulls];
  if (type === 'text') return ['contains', 'equals', 'not-equals', 'at-least', 'at-most', ...nulls];
  return ['equals', 'not-equals', 'at-least', 'at-most', ...nulls];
}

export const needsValue = (op: Filter['op']): boolean => op !== 'is-null' && op !== 'not-null';

export const describeFilter = ({ column, op, value }: Filter): string =>
  `${column} ${FILTER_WORDS[op]}${needsValue(op) ? ` ${value || '""'}` : ''}`;

/** A filter takes the place of one that compares the same column in the same way. */
export function withFilters(view: View, ...added: Filter[]): View {
  const isReplaced = (old: Filter) => added.some(({ column, op }) => column === old.column && op === old.op);
  return { ...view, filters: [...(view.filters ?? []).filter((old) => !isReplaced(old)), ...added] };
}

export function sortOf(view: View, column: string): 'ascending' | 'descending' | undefined {
  const sort = view.sort?.find((key) => key.column === column);
  return sort && (sort.descending ? 'descending' : 'ascending');
}

export function withSort(view: View, column: string, order: ReturnType<typeof sortOf>): View {
  return { ...view, sort: order && [{ column, descending: order === 'descending' }] };
}

/** The view without what a newer table has no column for, and without empty parts. */
export function viewOver(columns: Column[], { sort, filters, search }: View): View {
  const kept = <Part extends { column: string }>(parts: Part[] = []) => {
    const known = parts.filter(({ column }) => columns.some(({ name }) => name === column));
    return known.length > 0 ? known : undefined;
  };
  return { sort: kept(sort), filters: kept(filters), search: search?.trim() || undefined };
}
