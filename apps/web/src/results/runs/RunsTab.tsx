import type { RunReport } from '@penstock/model';
import { Bookmark, CircleAlert, History } from 'lucide-react';
import { useState } from 'react';
import { anyNodeHas } from '../../document/nodes.ts';
import { useDocument } from '../../document/store.ts';
import { Loaded } from '../../messages/Loaded.tsx';
import { useResults } from '../../runs/store.ts';
import { useRuns } from '../../runs/useRuns.ts';
import { VerdictBadge } from '../../runs/VerdictBadge.tsx';
import { MODE_NAMES, runVerdict, TRIGGER_NAMES } from '../../runs/words.ts';
import { Button, EmptyState, Scroller, When } from '../../ui/index.ts';
import { MarksList } from './MarksList.tsx';
import { RunDetail } from './RunDetail.tsx';

const RUNS_A_STEP = 50;
const MARKS = 'marks';

export function RunsTab() {
  return (
    <Loaded query={useRuns()} what="the runs">
      {(runs) => <Runs runs={runs} />}
    </Loaded>
  );
}

const pick = (pickedRun: string) => useResults.setState({ pickedRun });

function Runs({ runs }: { runs: RunReport[] }) {
  const pickedId = useResults(({ pickedRun }) => pickedRun);
  const isIncremental = useDocument(({ document }) => anyNodeHas(document, 'incremental'));
  const [listed, setListed] = useState(RUNS_A_STEP);
  const picked = runs.find(({ id }) => id === pickedId) ?? runs[0];
  const showsMarks = pickedId === MARKS && isIncremental;
  if (!picked) {
    return (
      <EmptyState icon={History} title="No runs yet">
        Each run shows here with its report and its rows, whether it was started here, by a schedule, through the API or
        on the command line.
      </EmptyState>
    );
  }
  return (
    <div className="split">
      <ul className="split-list" aria-label="Runs">
        {isIncremental && (
          <li>
            <button type="button" className="split-entry" aria-current={showsMarks} onClick={() => pick(MARKS)}>
              <Bookmark aria-hidden /> Incremental marks
            </button>
          </li>
        )}
        {runs
          .filter((run, at) => at < listed || run.unresolved)
          .map((run) => (
            <li key={run.id}>
              <button
                type="button"
                className="split-entry"
                aria-current={!showsMarks && run === picked}
                onClick={() => pick(run.id)}
              >
                <span className="grow truncate">
                  <When at={run.startedAt} />{' '}
                  <span className="muted">
                    {run.mode === 'run' ? TRIGGER_NAMES[run.trigger] : MODE_NAMES[run.mode]}
                  </span>
                </span>
                {run.unresolved && <CircleAlert className="unresolved" aria-label="Unresolved" />}
                <VerdictBadge verdict={runVerdict(run)} />
              </button>
            </li>
          ))}
        {runs.length > listed && (
          <li>
            <Button variant="ghost" size="small" onClick={() => setListed(listed + RUNS_A_STEP)}>
              Show older runs
            </Button>
          </li>
        )}
      </ul>
      {showsMarks ? (
        <Scroller label="Incremental marks">
          <MarksList />
        </Scroller>
      ) : (
        <RunDetail run={picked} isLast={picked === runs.find(({ mode }) => mode === 'run')} />
      )}
    </div>
  );
}
