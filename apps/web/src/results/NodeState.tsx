import { catalog } from '@penstock/connectors';
import { formatDuration, hasGaps, isActive, type NodeReport, plural, sendsRows } from '@penstock/model';
import { Ban, CircleAlert, CloudOff, Hourglass, ShieldCheck } from 'lucide-react';
import { useIsOffline } from '../api/events.ts';
import { Message } from '../messages/Message.tsx';
import { revealField } from '../navigation/navigation.ts';
import type { Shown } from '../runs/shown.ts';
import { EDITED } from '../runs/staleness.ts';
import { cancel, preview, showTab } from '../runs/store.ts';
import { describeWork, MODE_NAMES } from '../runs/words.ts';
import { Button, EmptyState, Notice } from '../ui/index.ts';
import { errorText } from '../wording/errors.ts';
import { plainMessage } from '../wording/reword.ts';
import { FixButtons } from './FixButtons.tsx';
import { LoadNotice } from './LoadNotice.tsx';

export function describeWait({ reason, until }: NonNullable<NodeReport['waiting']>): string {
  if (until === undefined) return reason;
  const left = Date.parse(until) - Date.now();
  return `Waiting until ${new Date(until).toLocaleTimeString()}${left > 60_000 ? `, in ${formatDuration(left)}` : ''}: ${reason}`;
}

/** A fix is for the settings that the node ran with. */
const fixesOf = ({ report, node, stale, isPast }: Shown) => (node && !stale && !isPast ? report.fixes : undefined);

const stoppedItself = ({ status, fingerprint }: NodeReport): boolean =>
  status === 'skipped' && fingerprint !== undefined;

/** Why a node has no rows to show: it is at work, failed, or never started. */
export function NodeWithoutTable({ shown }: { shown: Shown }) {
  const { id, run, report, node } = shown;
  const isOffline = useIsOffline();
  const fixes = <FixButtons nodeId={id} fixes={fixesOf(shown)} />;
  const mode = MODE_NAMES[run.mode].toLowerCase();
  if (report.error?.code === 'not-stored') {
    return (
      <EmptyState
        icon={CloudOff}
        title="These settings need a new request"
        actions={
          <Button variant="primary" onClick={() => preview(id)}>
            Fetch the rows
          </Button>
        }
      />
    );
  }
  if (report.error) {
    const { field, code } = report.error;
    const message = errorText(report.error);
    const lacksRows = code === 'rows-not-found';
    const actions = (
      <>
        {fixes}
        {report.requests > 0 && catalog.find(report)?.requests && (
          <Button onClick={() => showTab('requests', { requestPart: lacksRows ? 'tree' : 'request' })}>
            {lacksRows ? 'Pick the rows in the reply' : 'See the request'}
          </Button>
        )}
        {field && node && (
          <Button onClick={() => revealField({ nodeId: node.id, path: field.split('.') })}>Go to the setting</Button>
        )}
      </>
    );
    return (
      <EmptyState icon={CircleAlert} title={`${report.id} failed`} actions={actions}>
        <span className="failure-text" data-quotes-code={message.includes('\n')}>
          <Message text={message} nodeId={id} />
        </span>
      </EmptyState>
    );
  }
  if (isActive(run) && (report.status === 'running' || report.status === 'pending')) {
    if (isOffline) return <EmptyState icon={CloudOff} title={`It is not known what became of ${report.id}`} />;
    const isRunning = report.status === 'running';
    return (
      <EmptyState
        busy={isRunning}
        icon={Hourglass}
        title={isRunning ? `${report.id} is at work` : `${report.id} has not started yet`}
        actions={<Button onClick={() => cancel(run.id)}>Stop the {mode}</Button>}
      >
        {report.waiting ? describeWait(report.waiting) : isRunning && describeWork(report)}
      </EmptyState>
    );
  }
  // A node above it that was itself held back, or gave up, has the reason and the fix.
  const culprit =
    run.nodes.find(({ error }) => error) ?? (report.fingerprint ? undefined : run.nodes.find(stoppedItself));
  const actions = (
    <>
      {fixes}
      {culprit && <Button onClick={() => showTab('rows', { shownNode: culprit.id })}>Show {culprit.id}</Button>}
    </>
  );
  return (
    <EmptyState icon={Ban} title={`${report.id} gave no rows in this ${mode}`} actions={actions}>
      {culprit?.error ? (
        <>
          {culprit.id} failed: <Message text={errorText(culprit.error)} nodeId={culprit.id} />
        </>
      ) : (
        <Message
          text={
            (report.skipped && `It was skipped, as ${report.skipped}.`) ?? run.error ?? `The ${mode} was ${run.status}.`
          }
          nodeId={id}
        />
      )}
    </EmptyState>
  );
}

/** What shows that every row came. */
export function Proof({ shown: { id, report, node, stale } }: { shown: Shown }) {
  if (!report.proof || report.incomplete || report.cut || stale) return null;
  return (
    <span className="proof muted small" title={plainMessage(report.proof, node)}>
      <ShieldCheck role="img" aria-label="Proof" />
      <span className="truncate">
        <Message text={report.proof} nodeId={id} />
      </span>
    </span>
  );
}

/** What a reader must know before trusting the rows below, folded to the first note so that they keep their room. */
export function NodeNotices({ shown }: { shown: Shown }) {
  const { id, run, report, stale } = shown;
  const isOffline = useIsOffline();
  const unsent = sendsRows(catalog.find(report)) ? report.failedRows + report.doubtfulRows : 0;
  const withheld = report.withheldRows ?? 0;
  const [first, ...more] = [
    report.incomplete && `This table is incomplete: ${report.incomplete}`,
    unsent > 0 &&
      `${plural(unsent, 'row')} failed or ${unsent === 1 ? 'is' : 'are'} in doubt. The column _error says why.`,
    withheld > 0 &&
      `${plural(withheld, 'row has', 'rows have')} changed since delivery, and will go only with --resend.`,
    ...report.warnings,
  ].filter((note) => typeof note === 'string');
  const fixes = fixesOf(shown) && <FixButtons nodeId={id} fixes={fixesOf(shown)} size="small" />;
  const actions = (
    <>
      {!report.load && fixes}
      {run.mode === 'run' && hasGaps(report) && (
        <Button size="small" onClick={() => showTab('runs', { pickedRun: run.id })}>
          Open the run
        </Button>
      )}
    </>
  );
  return (
    <>
      <LoadNotice report={report} fixes={fixes} />
      <div className="node-notices">
        {stale && stale !== EDITED && <Notice tone="warning">These rows are stale. {stale}</Notice>}
        {report.waiting && isActive(run) && !isOffline && <Notice>{describeWait(report.waiting)}</Notice>}
        {first && (
          <Notice tone="warning" actions={actions}>
            <Message text={first} nodeId={id} />
            {more.length > 0 && (
              <details>
                <summary className="muted">{plural(more.length, 'more note')}</summary>
                {more.map((note) => (
                  <p key={note}>
                    <Message text={note} nodeId={id} />
                  </p>
                ))}
              </details>
            )}
          </Notice>
        )}
      </div>
    </>
  );
}
