import { formatCount, isActive } from '@penstock/model';
import { CircleAlert, MousePointerClick, RefreshCw, Square, Table2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useDocument } from '../document/store.ts';
import { type Shown, useShown } from '../runs/shown.ts';
import { cancel, preview, showTab, useResults } from '../runs/store.ts';
import { useRuns } from '../runs/useRuns.ts';
import { VerdictBadge } from '../runs/VerdictBadge.tsx';
import { describeWork, MODE_NAMES, nodeVerdict } from '../runs/words.ts';
import { Findings } from '../start/Findings.tsx';
import { Badge, Button, EmptyState, IconButton, Keys, Select, Tabs, When } from '../ui/index.ts';
import { plainMessage } from '../wording/reword.ts';
import { PlanNotice } from './PlanNotice.tsx';
import { RequestsTab } from './requests/RequestsTab.tsx';
import { RowsTab } from './rows/RowsTab.tsx';
import { RunsTab } from './runs/RunsTab.tsx';
import { TestBadge, TestTab } from './test/TestTab.tsx';
import './results.css';

interface ResultsPanelProps {
  problems: ReactNode;
  problemCount: number;
  /** Whether any of them stops a run. */
  hasErrors?: boolean;
  /** Shown at the end of the tab bar. */
  aside?: ReactNode;
}

export function ResultsPanel({ problems, problemCount, hasErrors = true, aside }: ResultsPanelProps) {
  const tab = useResults((state) => state.tab);
  const needsAttention = useRuns().data?.some(({ unresolved }) => unresolved);
  const { nodeId, shown } = useShown();
  const nothing = <NoResult nodeId={nodeId} />;
  const requests = shown?.report.requests ?? 0;
  return (
    <Tabs
      label="Results"
      value={tab}
      onValue={showTab}
      tabs={[
        {
          id: 'rows',
          label: 'Rows',
          content: (
            <div className="split">
              <div className="split-detail">{shown ? <RowsTab shown={shown} /> : nothing}</div>
              <Findings nodeId={nodeId} />
            </div>
          ),
        },
        {
          id: 'requests',
          label: 'Requests',
          badge: requests > 0 && <Badge>{formatCount(requests)}</Badge>,
          content: shown ? (
            <>
              <PlanNotice report={shown.report} />
              <RequestsTab shown={shown} />
            </>
          ) : (
            nothing
          ),
        },
        {
          id: 'problems',
          label: 'Problems',
          badge: problemCount > 0 && <Badge tone={hasErrors ? 'danger' : 'warning'}>{problemCount}</Badge>,
          content: problems,
        },
        {
          id: 'runs',
          label: 'Runs',
          badge: needsAttention && <CircleAlert className="unresolved" aria-label="unresolved" />,
          content: <RunsTab />,
        },
        { id: 'test', label: 'Test', badge: <TestBadge />, content: <TestTab /> },
      ]}
      aside={
        <div className="results-aside row grow">
          {(tab === 'rows' || tab === 'requests') && (
            <>
              {shown && <Summary shown={shown} />}
              <NodePicker nodeId={nodeId} />
            </>
          )}
          {aside}
        </div>
      }
    />
  );
}

function Summary({ shown: { id, run, report, node, stale, isPast } }: { shown: Shown }) {
  return (
    <>
      <span
        className="muted small truncate"
        data-testid="result-summary"
        title={[describeWork(report), report.pagingEnd && plainMessage(report.pagingEnd, node)]
          .filter(Boolean)
          .join('\n')}
      >
        {MODE_NAMES[run.mode]}
        {isPast && (
          <>
            {', '}
            <When at={run.startedAt} />
          </>
        )}
        {report.status !== 'pending' && ` · ${describeWork(report)}`}
      </span>
      <span role="status" className="row">
        {stale ? (
          <Badge tone="warning" title={stale}>
            Stale
          </Badge>
        ) : (
          <VerdictBadge verdict={nodeVerdict(report)} />
        )}
      </span>
      {isPast ? (
        <Button size="small" icon={X} onClick={() => useResults.setState({ pastRun: undefined })}>
          Back to the latest
        </Button>
      ) : run.mode === 'preview' && isActive(run) ? (
        <IconButton size="small" icon={Square} label="Stop this preview" onClick={() => cancel(run.id)} />
      ) : stale ? (
        <Button size="small" icon={RefreshCw} onClick={() => preview(id)}>
          Update
        </Button>
      ) : (
        <IconButton
          size="small"
          icon={RefreshCw}
          label="Fetch again, reusing nothing"
          onClick={() => preview(id, { fresh: true })}
        />
      )}
    </>
  );
}

function NodePicker({ nodeId }: { nodeId: string | undefined }) {
  const pastRun = useResults((state) => state.pastRun);
  const ids = useDocument(useShallow(({ document }) => (pastRun ?? document).nodes.map(({ id }) => id)));
  if (nodeId === undefined) return null;
  return (
    <Select
      className="node-picker"
      aria-label="Node shown"
      value={nodeId}
      options={[...new Set(ids)].map((id) => ({ value: id, label: id }))}
      onValue={(shownNode) => useResults.setState({ shownNode, soughtRow: undefined })}
    />
  );
}

function NoResult({ nodeId }: { nodeId: string | undefined }) {
  const isStarting = useResults(({ starting }) => starting !== undefined);
  const hasNodes = useDocument(({ document }) => document.nodes.length > 0);
  if (isStarting) return <EmptyState busy title="Starting…" />;
  if (!hasNodes) {
    return (
      <EmptyState icon={Table2} title="Rows show here">
        Paste a URL or add a node, and preview it.
      </EmptyState>
    );
  }
  const action = (
    <Button variant="primary" onClick={() => preview(nodeId)}>
      {nodeId === undefined ? 'Show rows of all nodes' : `Show rows of ${nodeId}`}
    </Button>
  );
  return (
    <EmptyState icon={nodeId === undefined ? MousePointerClick : Table2} title="Nothing previewed yet" actions={action}>
      A preview reads the first rows, and sends and writes nothing. <Keys shortcut="Ctrl+Enter" /> previews the selected
      node.
    </EmptyState>
  );
}
