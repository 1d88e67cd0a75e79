import { isActive, type RunReport } from '@penstock/model';
import { Check, Send, Square, StepForward } from 'lucide-react';
import { api } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { hasSyncDoubts, hasWorkLeft, openRows } from '../../runs/open-rows.ts';
import { blocksNewRun } from '../../runs/repeats.ts';
import { cancel, receive } from '../../runs/store.ts';
import { ask, Button, toastError } from '../../ui/index.ts';
import { resume, resumeLabel } from './resuming.tsx';

async function dismiss(run: RunReport, isLast: boolean): Promise<void> {
  const effects = [
    blocksNewRun(run)
      ? 'It can then no longer be resumed. The next run starts afresh, and sends the rows that this one delivered again.'
      : run.unresolved &&
        'The rows that it did not deliver are given up, and the run is deleted in time like any other.',
    isLast &&
      hasSyncDoubts(run) &&
      'A row whose creation is in doubt then counts as made. No run creates it again, even if the server does not have it, and it has no $remote to be updated or removed by. Check on the server first. Updates in doubt are still tried again, and so are failed rows that come in again.',
  ];
  const message = effects.filter(Boolean).join(' ');
  if (!(await ask({ title: 'Dismiss this run?', message, action: 'Dismiss', danger: true }))) return;
  const params = { run: run.id };
  await api('dismissRun', { params });
  receive(await api('getRun', { params }));
  await refresh('listRuns');
}

/** An old run is resumed only while it holds rows that no later run took over. */
export const canContinue = (run: RunReport, isLast: boolean): boolean =>
  run.mode === 'run' && !isActive(run) && run.status !== 'done' && !run.dismissed && (isLast || run.unresolved);

/** What can still be done about a run. */
export function RunActions({ run, isLast }: { run: RunReport; isLast: boolean }) {
  if (isActive(run)) {
    return (
      <Button size="small" icon={Square} onClick={() => cancel(run.id)}>
        Stop
      </Button>
    );
  }
  if (!canContinue(run, isLast)) return null;
  const { doubtful, withheld } = openRows(run);
  const label = resumeLabel(run);
  return (
    <>
      {label && (
        <Button
          size="small"
          variant="primary"
          icon={hasWorkLeft(run) ? StepForward : Send}
          title={doubtful + withheld > 0 ? 'Leaves out the rows that might arrive twice' : undefined}
          onClick={() => resume(run, { isLast })}
        >
          {label}
        </Button>
      )}
      {doubtful + withheld > 0 && (
        <Button size="small" icon={Send} onClick={() => resume(run, { isLast, resend: true })}>
          {doubtful > 0 ? 'Resend rows in doubt' : 'Resend changed rows'}
        </Button>
      )}
      {(run.unresolved || hasSyncDoubts(run)) && (
        <Button size="small" icon={Check} onClick={() => dismiss(run, isLast).catch(toastError)}>
          Dismiss
        </Button>
      )}
    </>
  );
}
