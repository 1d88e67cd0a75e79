import { definitionOf, STEPS, type StepKind } from '@penstock/connectors';
import { type ReactElement, useState } from 'react';
import { STEP_ICONS } from '../nodes/stepIcons.ts';
import { Popover } from '../ui/index.ts';
import { addSteps } from './actions.ts';

const GROUPS: [heading: string, first: StepKind][] = [
  ['Rows', 'filter'],
  ['Values', 'replace'],
  ['Columns', 'select'],
  ['Nested values', 'flatten'],
  ['Summaries', 'group'],
  ['Tables and rules', 'join'],
];

const startOf = (group: number): number => {
  const place = STEPS.findIndex(({ step }) => step === GROUPS[group]?.[1]);
  return place < 0 ? STEPS.length : place;
};

interface AddStepProps {
  nodeId: string;
  place: number;
  trigger: ReactElement;
  open: boolean;
  onOpenChange(open: boolean): void;
}

/** Every kind of step, to choose one for a place in the list. */
export function AddStep({ nodeId, place, ...popover }: AddStepProps) {
  const [pointed, setPointed] = useState<StepKind>('filter');
  return (
    <Popover label="Kinds of step" {...popover}>
      <div className="step-kinds">
        {GROUPS.map(([heading], group) => (
          <section key={heading}>
            <h3 className="muted small">{heading}</h3>
            {STEPS.slice(startOf(group), startOf(group + 1)).map(({ step, title }) => {
              const Icon = STEP_ICONS[step];
              const choose = () => {
                popover.onOpenChange(false);
                addSteps(nodeId, [{ step }], { place, focus: [] });
              };
              return (
                <button
                  key={step}
                  type="button"
                  className="menu-item"
                  onClick={choose}
                  onFocus={() => setPointed(step)}
                  onPointerEnter={() => setPointed(step)}
                >
                  <Icon aria-hidden />
                  {title}
                </button>
              );
            })}
          </section>
        ))}
      </div>
      <p className="step-kinds-help muted small">{definitionOf({ step: pointed }).description}</p>
    </Popover>
  );
}
