import type { Step, StepKind } from '@penstock/connectors';
import type { Column, ModelDocument } from '@penstock/model';
import { useQuery } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { apiQuery } from '../../api/queries.ts';
import type { Input } from '../../references/inputs.ts';
import type { Sample } from '../guesses.ts';
import type { KeptTable, StepResults } from '../reports.ts';

export type Draft<Kind extends StepKind> = Partial<Extract<Step, { step: Kind }>>;

export interface FormProps<Kind extends StepKind> {
  step: Draft<Kind>;
  /** An undefined setting is unset. `document` is the model to make the change in, where that has changed too. */
  set(changes: { [Name in keyof Draft<Kind>]?: unknown }, document?: ModelDocument): void;
}

/** The step whose form is open. */
export interface OpenStep {
  nodeId: string;
  place: number;
  inputs: Input[];
  results: StepResults;
  /** The rows that come to it, once they have been previewed. */
  table: KeptTable | undefined;
  columns: Column[];
}

export const OpenStepContext = createContext<OpenStep | undefined>(undefined);

export function useOpenStep(): OpenStep {
  const step = useContext(OpenStepContext);
  if (!step) throw new Error('No step is open.');
  return step;
}

export const useColumnType = (column: string | undefined) =>
  useOpenStep().columns.find(({ name }) => name === column)?.type;

const MOST_VALUES = 200;
/** A profile holds only so much of a long value. */
const SHORTENED_AT = 200;
const KEPT = { staleTime: Number.POSITIVE_INFINITY, retry: false };
const paramsOf = (table: KeptTable | undefined) => ({ run: table?.runId ?? '', node: table?.nodeId ?? '' });

/** The commonest values of a column that comes to the step. */
export function useValues(column = ''): { value: string; count: number }[] {
  const { table, columns } = useOpenStep();
  const { data } = useQuery({
    ...apiQuery('profileColumn', { params: paramsOf(table), query: { column, top: MOST_VALUES, ...table?.part } }),
    ...KEPT,
    enabled: columns.some(({ name }) => name === column),
    // Each edit makes a new preview, whose rows before the step are the same.
    placeholderData: (last) => (last?.name === column ? last : undefined),
  });
  return data?.top?.filter(({ value }) => value.length < SHORTENED_AT) ?? [];
}

export function useSample(table: KeptTable | undefined, limit: number): Sample | undefined {
  const { data } = useQuery({
    ...apiQuery('getRows', { params: paramsOf(table), query: { limit, ...table?.part } }),
    ...KEPT,
    enabled: table !== undefined,
    placeholderData: (last) => (table ? last : undefined),
  });
  return data && { ...data, isWhole: data.rows.length === data.rowCount };
}
