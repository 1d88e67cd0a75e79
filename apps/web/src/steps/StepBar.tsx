import { describeStep } from '@penstock/connectors';
import { plural } from '@penstock/model';
import { Message } from '../messages/Message.tsx';
import { Button, Notice } from '../ui/index.ts';
import { closeStep, pickStep } from './actions.ts';
import { useStepResults } from './reports.ts';
import type { StepTable } from './useStepTable.ts';
import './steps.css';

/** A failure without the step's name before it, or the rows after it: both are in view. */
export const causeOf = (message: string): string =>
  message.replace(/^Step \d+ \(\w+\): /, '').replace(/( The first are:)?\n.*/s, '');

/** Says which rows the grid shows, where they are not the node's result. */
export function StepBar({ nodeId, ofStep: { place, which } }: { nodeId: string; ofStep: StepTable }) {
  const { drafts, report, current, failedAt } = useStepResults(nodeId);
  const step = `step ${place + 1}`;
  const hasFailed = failedAt === place;
  const button = (label: string, onClick: () => void) => (
    <Button size="small" onClick={onClick}>
      {label}
    </Button>
  );
  if (which === 'faults') {
    const count = current[place]?.faults;
    const isDropped = drafts[place]?.otherwise === 'drop' && !hasFailed;
    return (
      <div className="node-notices">
        <Notice
          tone={isDropped ? 'warning' : 'danger'}
          actions={isDropped && button('Show the other rows', () => pickStep({ nodeId, place }))}
        >
          {count === undefined ? 'These rows fail' : plural(count, 'row fails', 'rows fail')} the check in {step}
          {isDropped
            ? `, and ${count === 1 ? 'is' : 'are'} left out.`
            : ', so nothing below this node is sent or written.'}
        </Notice>
      </div>
    );
  }
  if (which === 'after' && place === drafts.length - 1) return null;
  return (
    <div className="node-notices step-bar">
      {which === 'after' ? (
        <Notice tone="accent" actions={button('Show the result', closeStep)}>
          <span className="truncate">
            After {step} of {drafts.length}: {describeStep(drafts[place])}
          </span>
        </Notice>
      ) : (
        <Notice tone={hasFailed ? 'warning' : 'accent'}>
          <span className="truncate">
            The rows that come to {step}, which {hasFailed ? 'failed: ' : 'is not finished.'}
            {hasFailed && <Message text={causeOf(report?.error?.message ?? '')} />}
          </span>
        </Notice>
      )}
    </div>
  );
}
