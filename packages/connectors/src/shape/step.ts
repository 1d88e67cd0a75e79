import { field, type Json, type Report, text } from '@penstock/model';
import type { Frame, Operand, Operations } from '@penstock/tables';
import * as z from 'zod';

type Change = (name: string) => string;

/** What a step is handed when it runs. Only types come from the Node side, so that steps load in the browser too. */
export interface Applying {
  rows: Frame;
  to: Operations;
  /** A value with its references filled in. */
  operand(value: Json): Operand;
  /** An expression with $1, $2… for its references, and their values. */
  bound(expression: string): { query: string; values: Json[] };
}

/** All that is known about a kind of step. */
export interface StepDefinition<Step> {
  step: string;
  title: string;
  description: string;
  schema: z.ZodObject;
  /** The step as a sentence. */
  words(step: Step): string;
  /** The step with other names for the columns that it reads. It is also how those are found. */
  mapColumns(step: Step, change: Change): Step;
  /** The same for the pipes that it reads. */
  mapPipes?(step: Step, change: Change): Step;
  /** The columns that it makes or rewrites, as far as its settings name them. */
  gives?(step: Step): string[];
  /** What a column is called after it, or undefined if the step takes it away. By default all stay. */
  nameAfter?(step: Step, column: string): string | undefined;
  /** Whether one of its rows may depend on several that come in. */
  aggregates?(step: Step): boolean;
  /** The keys within which it weighs a row against others. An empty one stands for all rows. */
  compares?(step: Step): string[][];
  /** What the schema cannot say. */
  check?(step: Step, report: Report): void;
  /** How a query that was made of it behaves otherwise. */
  inSql?(step: Step): string | undefined;
  apply(step: Step, applying: Applying): Promise<void>;
}

const common = {
  enabled: field(z.boolean().optional(), 'On', 'False switches the step off.'),
};

type StepOf<Name extends string, Fields extends z.ZodRawShape> = {
  step: Name;
  enabled?: boolean | undefined;
} & z.output<z.ZodObject<Fields>>;

export function defineStep<const Name extends string, Fields extends z.ZodRawShape>({
  fields,
  ...definition
}: Omit<StepDefinition<NoInfer<StepOf<Name, Fields>>>, 'step' | 'schema'> & {
  step: Name;
  fields: Fields;
}): StepDefinition<StepOf<Name, Fields>> & { step: Name } {
  const schema = z.strictObject({ step: z.literal(definition.step), ...fields, ...common });
  return { ...definition, schema: field(schema, definition.title, definition.description) };
}

export const someOf = <Item extends z.ZodType>(item: Item, what: string) =>
  z.array(item).refine((items) => items.length > 0, `must have at least one ${what}`);

/** A column may be called anything, even nothing. */
export const columnName = z.string();
export const columnField = (description: string, title = 'Column') => field(columnName, title, description);
export const columnsField = (description: string) => field(someOf(columnName, 'column'), 'Columns', description);
export const pipeField = (description: string) => field(text, 'Table', description);

export const sameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();
export const isAmong = (names: string[], name: string): boolean => names.some((each) => sameName(each, name));

export const mapKeys = <Value>(record: Record<string, Value>, change: Change): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [change(key), value]));

export const mapColumn = <Step extends { column: string }>(step: Step, change: Change): Step => ({
  ...step,
  column: change(step.column),
});

export const mapColumnList = <Step extends { columns: string[] }>(step: Step, change: Change): Step => ({
  ...step,
  columns: step.columns.map(change),
});

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(items: string[], word = 'and', most = 4): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}` : (shown[0] ?? '');
}
