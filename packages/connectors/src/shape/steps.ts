import { hashJson } from '@penstock/model';
import type { StepDefinition } from './step.ts';
import { clean, fill, replace } from './steps/cells.ts';
import { check } from './steps/check.ts';
import { compute, drop, rename, select, split, type } from './steps/columns.ts';
import { expand, flatten } from './steps/nested.ts';
import { dedupe, filter, limit, sort } from './steps/rows.ts';
import { group, pivot, unpivot } from './steps/summaries.ts';
import { append, join } from './steps/tables.ts';

const LIST = [
  ...[filter, sort, dedupe, limit],
  ...[replace, clean, fill],
  ...[select, drop, rename, type, compute, split],
  ...[flatten, expand],
  ...[group, pivot, unpivot],
  ...[join, append, check],
];

type StepIn<Definition> = Definition extends StepDefinition<infer Each> ? Each : never;

/** A valid step, with its defaults filled in. */
export type Step = StepIn<(typeof LIST)[number]>;
export type StepKind = Step['step'];

/** Every kind of step, in the order of menus and docs. */
export const STEPS = LIST as (StepDefinition<Step> & { step: StepKind })[];

export function definitionOf({ step }: Pick<Step, 'step'>): StepDefinition<Step> {
  const definition = STEPS.find((each) => each.step === step);
  if (!definition) throw new Error(`There is no step "${step}".`);
  return definition;
}

/** What a report knows a step by. */
export const hashOfStep = (step: Step): string => hashJson(step).slice(0, 12);

export const isOn = ({ enabled }: { enabled?: boolean | undefined }): boolean => enabled !== false;

/** The step that a draft stands for, once it is complete. */
export function parseStep(draft: unknown): Step | undefined {
  const definition = STEPS.find(({ step }) => step === (draft as Partial<Step> | null)?.step);
  const step = definition?.schema.safeParse(draft).data as Step | undefined;
  let isSound = true;
  if (step) definition?.check?.(step, () => (isSound = false));
  return isSound ? step : undefined;
}

/** A step as a sentence. One that is not complete is called by its kind. */
export function describeStep(draft: unknown): string {
  const step = parseStep(draft);
  if (step) return definitionOf(step).words(step);
  return `${STEPS.find(({ step }) => step === (draft as Partial<Step> | null)?.step)?.title ?? 'Unknown step'}…`;
}

function namesIn(step: Step, map: StepDefinition<Step>['mapPipes']): string[] {
  const names = new Set<string>();
  map?.(step, (name) => {
    names.add(name);
    return name;
  });
  return [...names];
}

export const columnsRead = (step: Step): string[] => namesIn(step, definitionOf(step).mapColumns);
export const pipesRead = (step: Step): string[] => namesIn(step, definitionOf(step).mapPipes);
