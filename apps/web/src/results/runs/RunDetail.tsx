import { type RunReport, textOf } from '@penstock/model';
import { Message } from '../../messages/Message.tsx';
import { VerdictBadge } from '../../runs/VerdictBadge.tsx';
import { MODE_NAMES, runDuration, runVerdict, TRIGGER_NAMES } from '../../runs/words.ts';
import { Notice, Scroller } from '../../ui/index.ts';
import { NodeLines } from './NodeLines.tsx';
import { canContinue, RunActions } from './RunActions.tsx';
import { resumeLabel } from './resuming.tsx';

/** What happens next, where the buttons alone do not tell. */
function outlookOf(run: RunReport, isLast: boolean): string[] {
  if (!isLast || !canContinue(run, isLast)) return [];
  const syncs = run.nodes.filter(({ plan }) => plan);
  const label = resumeLabel(run);
  return [
    run.stall?.rereads &&
      label &&
      `This run is stuck, so “${label}” reads its sources again. New and corrected rows then go out, and delivered ones do not.`,
    syncs.some(({ failedRows }) => failedRows > 0) && 'A sync tries its failed rows again in every run.',
    syncs.some(({ doubtfulRows }) => doubtfulRows > 0) &&
      'A sync repeats an update or removal in doubt in its next run. A creation in doubt waits until you resend it, or dismiss this run.',
  ].filter((note) => typeof note === 'string');
}

export function RunDetail({ run, isLast }: { run: RunReport; isLast: boolean }) {
  const facts = [
    TRIGGER_NAMES[run.trigger],
    run.environment !== undefined && `in ${run.environment}`,
    run.only && `only ${run.only.join(', ')}`,
    runDuration(run),
    run.attempts > 1 && `resumed ${run.attempts === 2 ? 'once' : `${run.attempts - 1} times`}`,
    run.dismissed && 'dismissed',
    ...Object.entries(run.params).map(([name, value]) => `${name} = ${textOf(value)}`),
  ]
    .filter(Boolean)
    .join(' · ');
  const outlook = outlookOf(run, isLast);
  return (
    <div className="split-detail">
      <div className="pane-head run-head">
        <strong>{MODE_NAMES[run.mode]}</strong>
        <VerdictBadge verdict={runVerdict(run)} />
        <span className="muted small truncate grow" title={`${facts}\n${run.id}`}>
          {facts}
        </span>
        <div className="row run-actions">
          <RunActions run={run} isLast={isLast} />
        </div>
      </div>
      <Scroller label="Report">
        <div className="node-notices">
          {run.error && (
            <Notice tone="danger">
              <Message text={run.error} />
            </Notice>
          )}
          {run.repeats && run.unresolved && (
            <Notice tone="warning">
              A new run would send the delivered rows again, so none starts until this one is settled.
            </Notice>
          )}
          {outlook.length > 0 && <Notice>{outlook.join(' ')}</Notice>}
        </div>
        <table className="plain-table run-report">
          <thead>
            <tr>
              <th>Node</th>
              <th>Result</th>
              {['Rows', 'Requests', 'Retries', 'Received', 'Time'].map((title) => (
                <th key={title} className="number">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          {run.nodes.map((node) => (
            <NodeLines key={node.id} run={run} node={node} />
          ))}
        </table>
      </Scroller>
    </div>
  );
}
