import type { StepDraft, StepKind } from '@penstock/connectors';
import type { ModelDocument } from '@penstock/model';
import type { ComponentType } from 'react';
import { edit } from '../../document/store.ts';
import { patched } from '../../document/values.ts';
import { withStep } from '../actions.ts';
import { CheckForm } from './CheckForm.tsx';
import { ComputeForm } from './ComputeForm.tsx';
import { CleanForm, FillForm, ReplaceForm } from './cells.tsx';
import { ColumnsForm, NestedForm, RenameForm, SelectForm, SplitForm, TypeForm } from './columns.tsx';
import { type FormProps, type OpenStep, OpenStepContext } from './context.ts';
import { DedupeForm, FilterForm, LimitForm, SortForm } from './rows.tsx';
import { GroupForm, PivotForm, UnpivotForm } from './summaries.tsx';
import { AppendForm, JoinForm } from './tables.tsx';
import './forms.css';

const FORMS: { [Kind in StepKind]: (props: FormProps<Kind>) => ReturnType<typeof FilterForm> } = {
  filter: FilterForm,
  sort: SortForm,
  dedupe: DedupeForm,
  limit: LimitForm,
  select: SelectForm,
  drop: ColumnsForm,
  rename: RenameForm,
  type: TypeForm,
  compute: ComputeForm,
  split: SplitForm,
  replace: ReplaceForm,
  clean: CleanForm,
  fill: FillForm,
  flatten: NestedForm,
  expand: NestedForm,
  group: GroupForm,
  pivot: PivotForm,
  unpivot: UnpivotForm,
  join: JoinForm,
  append: AppendForm,
  check: CheckForm,
};

export function StepForm({ draft, ...open }: Omit<OpenStep, 'table' | 'columns'> & { draft: StepDraft }) {
  const { nodeId, place, results } = open;
  // Behind a step that has no rows to give, the last columns that are known are the best guess.
  const table = Array.from({ length: place + 1 }, (_, before) => results.tableBefore(before)).findLast(Boolean);
  const set = (changes: object, changed?: ModelDocument) =>
    edit((document) => withStep(changed ?? document, nodeId, place, patched(draft, changes)));
  if (!Object.hasOwn(FORMS, draft.step)) return null;
  const Form = FORMS[draft.step] as ComponentType<{ step: object; set: typeof set }>;
  return (
    <OpenStepContext value={{ ...open, table, columns: table?.columns ?? [] }}>
      <Form step={draft} set={set} />
    </OpenStepContext>
  );
}
