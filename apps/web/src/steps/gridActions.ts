import { definitionOf, type StepDraft } from '@penstock/connectors';
import { type Column, type FieldPath, isJsonObject, type Json } from '@penstock/model';
import type { ColumnProfile, View } from '@penstock/model/api';
import { CalendarClock, Funnel, FunnelX, ListPlus, type LucideIcon } from 'lucide-react';
import { freeName } from '../document/names.ts';
import { STEP_ICONS } from '../nodes/stepIcons.ts';
import type { Shown } from '../runs/shown.ts';
import { addSteps } from './actions.ts';
import { likelySeparator } from './guesses.ts';
import type { KeptTable } from './reports.ts';
import { stepsOfView } from './stepsOfView.ts';
import type { StepTable } from './useStepTable.ts';
import { literally } from './values.ts';

export interface StepAction {
  label: string;
  detail?: string;
  icon: LucideIcon;
  onSelect(): void;
}

/** The steps that can be made by pointing at the grid. */
export interface GridActions {
  /** The one that a column's values invite, if any. */
  offerFor(column: Column, profile: ColumnProfile): StepAction | undefined;
  ofColumn(column: Column, profile: ColumnProfile | undefined): StepAction[];
  ofCell(column: Column, value: Json): StepAction[];
  /** While the grid is filtered or sorted. */
  keepView: StepAction | undefined;
  /** All that apply to the grid's active cell, worded to stand alone. */
  commands(column: Column | undefined, profile: ColumnProfile | undefined, value: Json | undefined): StepAction[];
}

interface Grid {
  table: KeptTable;
  ofStep: StepTable | undefined;
  view: View;
  /** The view has become steps. */
  onKept(): void;
}

export function gridActionsFor(
  { id, node, report, isPast }: Shown,
  { table, ofStep, view, onKept }: Grid,
): GridActions | undefined {
  // What follows an exporter cannot be previewed, since a preview sends nothing.
  if (!node || isPast || report.held || ofStep?.which === 'faults') return undefined;
  const place = ofStep && ofStep.place + Number(ofStep.which === 'after');
  const action = (label: string, step: StepDraft, focus?: FieldPath, icon = STEP_ICONS[step.step]): StepAction => ({
    ...{ label, icon, detail: definitionOf(step).description },
    onSelect: () => addSteps(id, [step], { place, focus }),
  });
  const free = (wanted: string) =>
    freeName(
      wanted,
      table.columns.map(({ name }) => name),
    );
  const flatten = (column: string) => action('Flatten', { step: 'flatten', column });
  const expand = (column: string) => action('Expand to rows', { step: 'expand', column });

  const ofColumn: GridActions['ofColumn'] = ({ name, type }, profile) => {
    const by = likelySeparator(profile?.top?.map(({ value }) => value) ?? []);
    const isText = type === 'text' || (type === 'json' && !profile?.shape);
    return [
      ...(type === 'json' ? [flatten(name), expand(name)] : []),
      action('Rename', { step: 'rename', columns: { [name]: name } }, ['columns', 'to']),
      action('Remove', { step: 'drop', columns: [name] }),
      action('Change type', { step: 'type', columns: { [name]: profile?.suggestedType ?? type } }, ['columns', 'to']),
      action('Split', { step: 'split', column: name, by, into: [free(`${name}_1`), free(`${name}_2`)] }, ['by']),
      action('Replace values', { step: 'replace', column: name, values: {} }, ['values']),
      action('Fill gaps', { step: 'fill', column: name }, ['value']),
      ...(isText ? [action('Clean text', { step: 'clean', columns: [name] })] : []),
      action('Remove duplicates', { step: 'dedupe', key: [name] }),
      action(
        'Group by',
        { step: 'group', by: [name], values: [{ name: name === 'count' ? 'rows' : 'count', of: 'count' }] },
        ['values'],
      ),
    ];
  };
  const ofCell: GridActions['ofCell'] = ({ name: column }, value) => {
    if (Array.isArray(value) || isJsonObject(value)) return [];
    const keeping = (is: '=' | '!='): StepDraft => {
      const isEmpty = value === null || value === '';
      return {
        step: 'filter',
        where: [isEmpty ? { column, is: is === '=' ? 'empty' : 'not-empty' } : { column, is, value: literally(value) }],
      };
    };
    return [
      action('Keep only this', keeping('='), undefined, Funnel),
      action('Leave this out', keeping('!='), undefined, FunnelX),
    ];
  };
  const keepView = (view.filters || view.sort) && {
    label: 'Keep as a step',
    detail: 'Filters and sorts the rows in every run as they are here.',
    icon: ListPlus,
    onSelect() {
      onKept();
      addSteps(id, stepsOfView(view, table.columns), { place });
    },
  };
  return {
    ...{ ofColumn, ofCell, keepView },
    offerFor({ name }, { suggestedType, shape, keys }) {
      if (suggestedType)
        return action(
          `Read as ${suggestedType}`,
          { step: 'type', columns: { [name]: suggestedType } },
          undefined,
          CalendarClock,
        );
      if (shape === 'list') return expand(name);
      return shape === 'object' && keys?.length ? flatten(name) : undefined;
    },
    commands(column, profile, value) {
      const own = column ? [...ofColumn(column, profile), ...(value === undefined ? [] : ofCell(column, value))] : [];
      return [
        ...(keepView ? [keepView] : []),
        ...own.map((each) => ({ ...each, label: `${each.label}: ${column?.name}` })),
      ];
    },
  };
}
