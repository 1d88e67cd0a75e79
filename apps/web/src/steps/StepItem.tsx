import { describeStep, isOn, moveStep, parseStep } from '@penstock/connectors';
import { formatCount, plural } from '@penstock/model';
import { ArrowDown, ArrowUp, CircleHelp, Ellipsis, Eye, EyeOff, Plus, Trash2 } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { patched } from '../document/values.ts';
import { stepIcon } from '../nodes/stepIcons.ts';
import type { Input } from '../references/inputs.ts';
import { useResults } from '../runs/store.ts';
import { Boundary, IconButton, Menu } from '../ui/index.ts';
import { changeStep, closeStep, pickStep, setSteps } from './actions.ts';
import { StepForm } from './forms/StepForm.tsx';
import { columnMade, type StepResults } from './reports.ts';
import { StepNotes } from './StepNotes.tsx';
import { usePicked } from './store.ts';

const DRAG_TYPE = 'application/x-penstock-step';

interface StepItemProps {
  nodeId: string;
  place: number;
  results: StepResults;
  inputs: Input[];
  onInsert(): void;
  /** Lies on the line above the step. */
  children: ReactNode;
}

const focusStep = (place: number) =>
  requestAnimationFrame(() => document.querySelectorAll<HTMLElement>('.step-words')[place]?.focus());

export function StepItem({ nodeId, place, results, inputs, onInsert, children }: StepItemProps) {
  const { drafts, current } = results;
  const draft = drafts[place] ?? { step: 'filter' };
  const picked = usePicked(nodeId);
  const isOpen = picked?.place === place;
  const [isDropTarget, setDropTarget] = useState(false);
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) item.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  // The grid goes to the column that the step has made.
  const made = isOpen ? columnMade(results, place, picked.faults) : undefined;
  useEffect(() => {
    if (made !== undefined) useResults.setState({ soughtColumn: made });
  }, [made]);
  const Icon = stepIcon(draft.step) ?? CircleHelp;
  const rows = current[place]?.rows;
  const name = `step ${place + 1}`;

  const move = (from: number, to: number) => {
    if (to < 0 || to >= drafts.length || from === to) return;
    setSteps(nodeId, moveStep(drafts, from, to));
    if (picked) pickStep({ nodeId, place: to });
    focusStep(to);
  };
  const remove = () => {
    changeStep(nodeId, place, undefined);
    if (picked && picked.place > place) pickStep({ nodeId, place: picked.place - 1 });
    else if (isOpen) closeStep();
    focusStep(Math.min(place, drafts.length - 2));
  };
  const toggle = () => changeStep(nodeId, place, patched(draft, { enabled: isOn(draft) ? false : undefined }));
  const onKeyDown = (event: KeyboardEvent) => {
    const to = place + Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
    if (event.key === 'Delete' || event.key === 'Backspace') remove();
    else if (to === place) return;
    else if (event.altKey) move(place, to);
    else if (drafts[to]) {
      pickStep({ nodeId, place: to });
      focusStep(to);
    }
    event.preventDefault();
    event.stopPropagation();
  };
  const onDragOver = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    setDropTarget(true);
  };
  const onDrop = ({ dataTransfer }: DragEvent) => {
    setDropTarget(false);
    if (dataTransfer.types.includes(DRAG_TYPE)) move(Number(dataTransfer.getData(DRAG_TYPE)), place);
  };

  return (
    <li
      ref={item}
      className="step"
      data-open={isOpen}
      data-off={!isOn(draft)}
      data-drop={isDropTarget}
      {...{ onDragOver, onDrop }}
      onDragLeave={() => setDropTarget(false)}
    >
      {children}
      <div className="step-line">
        <button
          type="button"
          className="step-words"
          aria-expanded={isOpen}
          draggable
          onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAG_TYPE, String(place))}
          onClick={() => (isOpen ? closeStep() : pickStep({ nodeId, place }))}
          onKeyDown={onKeyDown}
        >
          <span className="step-icon" data-number={place + 1}>
            <Icon aria-hidden />
          </span>
          <span className="step-sentence grow">{describeStep(draft)}</span>
          <span className="step-count" title={rows === undefined ? undefined : `${plural(rows, 'row')} after ${name}`}>
            {!isOn(draft) ? 'off' : !parseStep(draft) ? 'not finished' : rows !== undefined && formatCount(rows)}
          </span>
        </button>
        <Menu
          align="end"
          trigger={<IconButton size="small" icon={Ellipsis} label={`Actions of ${name}`} />}
          items={[
            { label: isOn(draft) ? 'Switch off' : 'Switch on', icon: isOn(draft) ? EyeOff : Eye, onSelect: toggle },
            { label: 'Insert a step before', icon: Plus, onSelect: onInsert },
            {
              label: 'Move up',
              icon: ArrowUp,
              shortcut: 'Alt+↑',
              disabled: place === 0,
              onSelect: () => move(place, place - 1),
            },
            {
              label: 'Move down',
              icon: ArrowDown,
              shortcut: 'Alt+↓',
              disabled: place === drafts.length - 1,
              onSelect: () => move(place, place + 1),
            },
            'separator',
            { label: 'Delete', icon: Trash2, shortcut: 'Delete', danger: true, onSelect: remove },
          ]}
        />
      </div>
      {isOpen && (
        <div className="step-form" data-field={`steps[${place}]`}>
          <Boundary key={draft.step}>
            <StepForm {...{ nodeId, place, draft, inputs, results }} />
          </Boundary>
        </div>
      )}
      <StepNotes {...{ nodeId, place, draft, results }} />
    </li>
  );
}
