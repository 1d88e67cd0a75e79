import { type JsonObject, MASK, plural, type RunReport, textOf } from '@penstock/model';
import { Fragment } from 'react';
import { currentDocument } from '../../document/store.ts';
import { hasWorkLeft, openRows } from '../../runs/open-rows.ts';
import { jobsOfResume } from '../../runs/repeats.ts';
import { currentModel } from '../../runs/starting.ts';
import { start } from '../../runs/store.ts';
import { ask } from '../../ui/index.ts';

/** Those that the model still has. */
const paramsOf = ({ params }: RunReport) =>
  Object.entries(params).filter(([name]) => Object.hasOwn(currentDocument().params ?? {}, name));

/** The values that a run had, whatever the defaults have become. A secret is not among them: the run has kept it. */
export const shownParams = (run: RunReport): JsonObject =>
  Object.fromEntries(paramsOf(run).filter(([, value]) => value !== MASK));

/** What the button that continues a run is called. Nothing, where all that is left needs a resend. */
export function resumeLabel(run: RunReport): string | undefined {
  if (hasWorkLeft(run)) return 'Resume';
  return openRows(run).refused > 0 ? 'Resend failed rows' : undefined;
}

export function ResumedParams({ run }: { run: RunReport }) {
  const params = paramsOf(run);
  if (params.length === 0) return null;
  return (
    <div className="resumed-params">
      <p>The run goes on with the values that it started with:</p>
      <dl>
        {params.map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{textOf(value) ? <code>{textOf(value)}</code> : <span className="muted">empty</span>}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}

function resendQuestion(run: RunReport) {
  const { refused, doubtful, withheld } = openRows(run);
  const subjects = [
    doubtful > 0 && `${plural(doubtful, 'row')} in doubt`,
    withheld > 0 && plural(withheld, 'changed row'),
  ];
  const risks = [
    doubtful > 0 &&
      'The server may have taken a row in doubt already, and would then have it twice. Check there first.',
    withheld > 0 && 'A changed row may be one that was delivered before, so the server may end up with both versions.',
    hasWorkLeft(run) ? 'The rest of the run goes on too.' : refused > 0 && 'The failed rows are sent too.',
  ];
  return { title: `Resend ${subjects.filter(Boolean).join(' and ')}?`, risk: risks.filter(Boolean).join(' ') };
}

interface Resuming {
  /** No run has followed it. */
  isLast: boolean;
  /** Also sends the rows that are in doubt, or have changed since they were delivered. */
  resend?: boolean;
  /** The dialog that this is called from has shown them. */
  knowsParams?: boolean;
}

/** Continues a run, after telling what that risks and which parameters it takes. */
export async function resume(run: RunReport, { isLast, resend, knowsParams }: Resuming): Promise<void> {
  const model = currentModel();
  const jobs = isLast && run.stall?.rereads && model ? jobsOfResume(model, run) : [];
  const again =
    jobs.length > 0 &&
    `This run is stuck, so it ${resend ? 'may read' : 'reads'} its sources again. That repeats the request of ${jobs.join(' and ')}, which may start a job on the server a second time.`;
  const resending = resend ? resendQuestion(run) : undefined;
  const action = resend ? 'Resend' : (resumeLabel(run) ?? 'Resume');
  const hasParams = paramsOf(run).length > 0;
  const question = {
    title: resending?.title ?? (again ? 'Start the job again?' : hasWorkLeft(run) ? 'Resume this run?' : `${action}?`),
    message: [resending?.risk, again].filter(Boolean).join(' '),
    details: hasParams && <ResumedParams run={run} />,
    action,
    danger: Boolean(resend || again),
  };
  if ((question.danger || (hasParams && !knowsParams)) && !(await ask(question))) return;
  await start({ runId: run.id, resend, params: shownParams(run) });
}
