import { plural, type RunReport } from '@penstock/model';
import { Message } from '../../messages/Message.tsx';
import { hasWorkLeft, openRows } from '../../runs/open-rows.ts';
import type { Repeating } from '../../runs/repeats.ts';
import { blocksNewRun, type Repeat } from '../../runs/repeats.ts';
import { proceed } from '../../runs/starting.ts';
import { showTab, useResults } from '../../runs/store.ts';
import { gaveUp } from '../../runs/words.ts';
import { Button, Dialog } from '../../ui/index.ts';
import { ResumedParams, resume, resumeLabel } from './resuming.tsx';

const close = () => useResults.setState({ repeating: undefined });

const REPEATS: Record<Repeat['of'], string> = {
  rows: 'has already delivered rows. A new run sends them again, so they may arrive twice.',
  job: 'has already made its request. A new run makes it again, which may start a job on the server a second time.',
  'all rows': 'gets every row from the start, so those that earlier runs delivered arrive twice.',
  updates: 'updates every key that it knows, changed or not. It creates none of them again.',
};

function titleOf({ request, last }: Repeating, isOpen: boolean): string {
  if (isOpen) return last.status === 'partial' ? 'The last run ended incomplete' : 'The last run stopped half way';
  return request.full ? 'Run in full?' : 'Start the job again?';
}

/** What can be done in place of a new run. */
function wayOn(last: RunReport): string {
  const { refused, doubtful, withheld } = openRows(last);
  const waits = doubtful + withheld > 0;
  return [
    hasWorkLeft(last)
      ? 'Resume goes on where it stopped, and repeats nothing that got through.'
      : refused > 0 && `You can resend only the ${plural(refused, 'row')} that failed.`,
    doubtful > 0 && `It has ${plural(doubtful, 'row')} in doubt, which the server may have taken.`,
    withheld > 0 && `It has held back ${plural(withheld, 'changed row')}.`,
    waits && 'Such rows wait until you resend them from its report.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Asks before a new run does again what an earlier one did. */
export function RepeatDialog(repeating: Repeating) {
  const { request, last, repeats } = repeating;
  const isOpen = last.status !== 'done' && last.delivered && !last.dismissed;
  const label = isOpen ? resumeLabel(last) : undefined;
  const sensor = last.nodes.find(gaveUp);
  const leave = (then: () => unknown) => () => {
    close();
    then();
  };
  return (
    <Dialog
      title={titleOf(repeating, isOpen)}
      description={sensor && `${sensor.id} gave up waiting, so the last job may still be going on.`}
      onClose={close}
      footer={
        <>
          {isOpen && <Button onClick={leave(() => showTab('runs', { pickedRun: last.id }))}>Show the run</Button>}
          <span className="grow" />
          {!isOpen && <Button onClick={close}>Cancel</Button>}
          <Button
            variant={label ? 'default' : 'danger'}
            onClick={() => proceed({ ...request, ...(blocksNewRun(last) && { restart: true }) })}
          >
            {request.full ? 'Run in full' : isOpen ? 'Start over' : 'Run again'}
          </Button>
          {label && (
            <Button
              variant="primary"
              autoFocus
              onClick={leave(() => resume(last, { isLast: true, knowsParams: true }))}
            >
              {label}
            </Button>
          )}
        </>
      }
    >
      {repeats.map(({ nodeId, of }) => (
        <p key={nodeId} className="repeat">
          <strong>{nodeId}</strong> {REPEATS[of]}{' '}
          {of === 'job' && !isOpen && (
            <span className="muted">
              <Message text="If it only reads, set readOnly, and Run no longer asks." nodeId={nodeId} inert />
            </span>
          )}
        </p>
      ))}
      {isOpen && <p>{wayOn(last)}</p>}
      {label && <ResumedParams run={last} />}
    </Dialog>
  );
}
