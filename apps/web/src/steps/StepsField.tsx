import { parseStep } from '@penstock/connectors';
import { canonicalJson, plural } from '@penstock/model';
import { Plus, SquareFunction, Table2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useProblems } from '../form/context.ts';
import { ProblemLines } from '../form/Field.tsx';
import { useNavigation } from '../navigation/navigation.ts';
import type { Input } from '../references/inputs.ts';
import { Button } from '../ui/index.ts';
import { AddStep } from './AddStep.tsx';
import { pickStep } from './actions.ts';
import { previewSteps } from './previewing.ts';
import { useStepResults } from './reports.ts';
import { SqlDialog } from './SqlDialog.tsx';
import { StepItem } from './StepItem.tsx';
import { useSteps } from './store.ts';
import './steps.css';

const TYPING_MILLISECONDS = 200;

/** A node's steps in words, with the rows that each leaves. The one that is picked shows its form. */
export function StepsField({ nodeId, inputs }: { nodeId: string; inputs: Input[] }) {
  const results = useStepResults(nodeId);
  const { drafts, input, report } = results;
  const [adding, setAdding] = useState<number>();
  const showsSql = useSteps(({ showsSqlOf }) => showsSqlOf === nodeId);
  const problems = useProblems(['steps'], true);

  // Whatever edits the steps or their inputs, an undo too, their rows follow. Selecting the node fetches nothing.
  const settings = canonicalJson([drafts, inputs.map(({ pipe }) => [pipe.from, pipe.name, pipe.kind])]);
  const seen = useRef(settings);
  useEffect(() => {
    if (seen.current !== settings) previewSteps(nodeId, TYPING_MILLISECONDS);
    seen.current = settings;
  }, [nodeId, settings]);

  // A step must be open for its field to be shown. A new node opens on the step that it begins with.
  const field = useNavigation((state) => state.field);
  useEffect(() => {
    const isNew = field?.length === 0 && drafts.length === 1 && !report;
    const unfinished = field?.length === 0 ? drafts.findIndex((draft) => !parseStep(draft)) : -1;
    const place = field?.[0] === 'steps' ? Number(field[1] ?? -1) : isNew ? 0 : unfinished;
    if (place >= 0 && useSteps.getState().picked?.place !== place) pickStep({ nodeId, place });
  }, [field]);

  const addingAt = (place: number) => ({
    nodeId,
    place,
    open: adding === place,
    onOpenChange: (open: boolean) => setAdding(open ? place : undefined),
  });
  return (
    <div className="steps" data-field="steps">
      <span className="field-label">Steps</span>
      {input && (
        <div className="step-source muted">
          <Table2 aria-hidden />
          <span className="grow truncate">
            {report?.cut ? 'The first rows' : 'The rows'} of {input.from}
          </span>
          {input.rows !== undefined && <span className="step-count">{plural(input.rows, 'row')}</span>}
        </div>
      )}
      <ol aria-label="Steps">
        {drafts.map((_, place) => (
          <StepItem
            key={place}
            {...{ nodeId, place, results, inputs }}
            onInsert={() => requestAnimationFrame(() => setAdding(place))}
          >
            <AddStep
              {...addingAt(place)}
              trigger={
                <button
                  type="button"
                  className="step-insert"
                  tabIndex={-1}
                  aria-label={`Insert a step before step ${place + 1}`}
                >
                  <Plus aria-hidden />
                </button>
              }
            />
          </StepItem>
        ))}
      </ol>
      <ProblemLines problems={problems} />
      <div className="row">
        <AddStep {...addingAt(drafts.length)} trigger={<Button icon={Plus}>Add a step</Button>} />
        <span className="grow" />
        <Button
          variant="ghost"
          icon={SquareFunction}
          disabled={drafts.length === 0}
          onClick={() => useSteps.setState({ showsSqlOf: nodeId })}
        >
          Show SQL
        </Button>
      </div>
      <p className="field-help">
        You can also add steps from the rows below: click a column's name, or right-click a cell.
      </p>
      {showsSql && <SqlDialog nodeId={nodeId} onClose={() => useSteps.setState({ showsSqlOf: undefined })} />}
    </div>
  );
}
