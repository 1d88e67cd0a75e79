import { plural, type RecordingSummary, type TestResult } from '@penstock/model';
import { useQuery } from '@tanstack/react-query';
import { Check, CircleAlert, CircleCheck, CircleDot, TestTubeDiagonal } from 'lucide-react';
import { useDocument } from '../../document/store.ts';
import { Loaded } from '../../messages/Loaded.tsx';
import { Message } from '../../messages/Message.tsx';
import { recordingQuery, runTest, saveAsTest, useTest } from '../../runs/testing.ts';
import { Badge, Button, EmptyState, type Tone } from '../../ui/index.ts';
import { errorText } from '../../wording/errors.ts';
import { Differences } from './Differences.tsx';
import './test.css';

const VERDICTS: Record<TestResult['status'], [string, Tone]> = {
  passed: ['Passed', 'success'],
  different: ['Different', 'warning'],
  failed: ['Failed', 'danger'],
  updated: ['Accepted', 'success'],
};

/** The last test's result, while the model is as it was then. */
export function TestBadge() {
  const { outcome } = useTest();
  const isCurrent = useDocument(({ document }) => document === outcome?.document);
  if (outcome?.kind !== 'tested' || !isCurrent) return null;
  const [label, tone] = VERDICTS[outcome.result.status];
  return <Badge tone={tone}>{label}</Badge>;
}

function Body({ recording }: { recording: RecordingSummary | undefined }) {
  const { work, outcome } = useTest();
  const record = (
    <Button variant={recording ? 'default' : 'primary'} icon={CircleDot} onClick={saveAsTest}>
      Save as a test
    </Button>
  );
  if (work) {
    const title = work.kind === 'recording' ? 'Reading every source, to record it…' : 'Running against the recording…';
    return <EmptyState busy title={title} actions={<Button onClick={work.stop}>Stop</Button>} />;
  }
  if (outcome?.kind === 'error' || outcome?.kind === 'not-recorded') {
    const culprit = outcome.kind === 'error' ? undefined : outcome.report.nodes.find(({ error }) => error);
    const cause =
      outcome.kind === 'error'
        ? outcome.message
        : (outcome.report.error ?? `The dry run was ${outcome.report.status}.`);
    return (
      <EmptyState
        icon={CircleAlert}
        title={outcome.kind === 'error' ? 'That did not work' : 'Nothing was recorded'}
        actions={!recording && record}
      >
        {culprit && `${culprit.id} failed: `}
        <Message text={culprit?.error ? errorText(culprit.error) : cause} nodeId={culprit?.id} />
      </EmptyState>
    );
  }
  if (!recording) {
    return (
      <EmptyState icon={TestTubeDiagonal} title="Test this model with no network" actions={record}>
        Record what the sources give today. A test then runs the model against that, and shows each cell that an edit
        changes.
      </EmptyState>
    );
  }
  if (outcome?.kind !== 'tested') {
    return (
      <EmptyState
        icon={outcome ? CircleCheck : TestTubeDiagonal}
        title={outcome ? 'Saved as a test' : 'This model has a test'}
      >
        It needs no network and no connection. Run it here after an edit, or in CI with <code>penstock test</code>.
      </EmptyState>
    );
  }
  const { status, nodes } = outcome.result;
  if (status === 'updated') return <EmptyState icon={CircleCheck} title="The new results are now the expected ones" />;
  if (status !== 'passed') return <Differences nodes={nodes.filter(({ error, total }) => error || total > 0)} />;
  const untested = nodes.flatMap(({ id, skipped }) => (skipped ? id : []));
  return (
    <EmptyState icon={CircleCheck} title="All is as recorded">
      {plural(recording.nodes - untested.length, 'node')} gave the same rows, and would send and write the same.
      {untested.length > 0 && ` Skipped, and so not tested: ${untested.join(', ')}.`}
    </EmptyState>
  );
}

function Head({ recording: { folder, environment, nodes, rows } }: { recording: RecordingSummary }) {
  const { work, outcome } = useTest();
  const isStale = useDocument(({ document }) => outcome?.kind === 'tested' && document !== outcome.document);
  const facts = [
    environment !== undefined && `Recorded in ${environment}`,
    plural(nodes, 'node'),
    plural(rows, 'row'),
    folder,
  ];
  return (
    <div className="pane-head">
      <span className="muted small truncate grow">{facts.filter(Boolean).join(' · ')}</span>
      {isStale && <Badge tone="warning">Edited since</Badge>}
      {outcome?.kind === 'tested' && outcome.result.status === 'different' && !isStale && (
        <Button
          size="small"
          icon={Check}
          title="Expects these results from now on"
          onClick={() => runTest({ update: true })}
        >
          Accept the changes
        </Button>
      )}
      <Button size="small" icon={CircleDot} disabled={work !== undefined} onClick={saveAsTest}>
        Record again
      </Button>
      <Button
        size="small"
        variant="primary"
        icon={TestTubeDiagonal}
        busy={work?.kind === 'testing'}
        onClick={() => work || runTest()}
      >
        Run test
      </Button>
    </div>
  );
}

export function TestTab() {
  const model = useDocument(({ key }) => key) ?? '';
  return (
    <Loaded query={useQuery(recordingQuery(model))} what="the test">
      {({ recording }) => (
        <>
          {recording && <Head recording={recording} />}
          <Body recording={recording} />
        </>
      )}
    </Loaded>
  );
}
