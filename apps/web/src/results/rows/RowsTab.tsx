import { catalog } from '@penstock/connectors';
import { formatCount, isActive, messageOf, plural } from '@penstock/model';
import { CircleAlert, SearchX, Table2, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { reasonOf } from '../../api/client.ts';
import { Message } from '../../messages/Message.tsx';
import { previewAllRows, type Shown } from '../../runs/shown.ts';
import { preview, showTab, useResults } from '../../runs/store.ts';
import { gridActionsFor } from '../../steps/gridActions.ts';
import { type KeptTable, useStepResults } from '../../steps/reports.ts';
import { StepBar } from '../../steps/StepBar.tsx';
import { type StepTable, useStepTable } from '../../steps/useStepTable.ts';
import { Button, EmptyState, SearchBox, When } from '../../ui/index.ts';
import { Grid } from '../grid/Grid.tsx';
import { gridMemoryOf } from '../grid/memory.ts';
import { type GridSource, useFirstBlock, usePreloaded } from '../grid/table.ts';
import { describeFilter, viewOver } from '../grid/view.ts';
import { NodeNotices, NodeWithoutTable, Proof } from '../NodeState.tsx';
import { PlanNotice } from '../PlanNotice.tsx';
import { useSettled } from '../useVirtualList.ts';
import { DownloadMenu } from './DownloadMenu.tsx';
import { NoRows } from './NoRows.tsx';

const TYPING_MILLISECONDS = 150;
const BLOCK_ROWS = 100;
const IDLE_MILLISECONDS = 700;
const PRELOADED_STEPS = 30;

export function RowsTab({ shown }: { shown: Shown }) {
  const { table, run, report } = shown;
  const ofStep = useStepTable(shown);
  if (ofStep) return <Rows key={shown.id} shown={shown} table={ofStep.table} ofStep={ofStep} />;
  // The last table stays while the next is made, so that the pane does not flicker; but never in place of a failure.
  const isUnderWay = isActive(run) && (report.status === 'pending' || report.status === 'running');
  if (!table || (table.runId !== run.id && !isUnderWay)) return <NodeWithoutTable shown={shown} />;
  return <Rows key={shown.id} shown={shown} table={table} />;
}

function Rows({ shown, table, ofStep }: { shown: Shown; table: KeptTable; ofStep?: StepTable }) {
  const { report } = shown;
  const memory = gridMemoryOf(shown.id);
  const [chosen, setChosen] = useState(memory.view);
  const [search, setSearch] = useState(memory.search);
  useEffect(() => {
    Object.assign(memory, { view: chosen, search });
  }, [memory, chosen, search]);
  const [mostRows, setMostRows] = useState(BLOCK_ROWS);
  const soughtColumn = useResults((state) => state.soughtColumn);
  const view = viewOver(table.columns, { ...chosen, search: useSettled(search, TYPING_MILLISECONDS) });
  const isOld = ofStep ? ofStep.isOld : table.runId !== shown.run.id;
  const actions = gridActionsFor(shown, { table, ofStep, view, onKept: () => setChosen({}) });
  const source: GridSource = {
    run: table.runId,
    node: table.nodeId,
    nodeNow: shown.id,
    part: table.part,
    columns: table.columns,
    mostRows,
    view,
    onView: setChosen,
    actions,
  };
  const { data: first, error, isPlaceholderData, refetch } = useFirstBlock(source);
  const results = useStepResults(shown.id);
  const isIdle = useSettled(results.runId, IDLE_MILLISECONDS) === results.runId && !shown.isPast;
  usePreloaded(
    (isIdle ? results.current.slice(0, PRELOADED_STEPS) : [])
      .flatMap((_, place) => results.tableAfter(place) ?? [])
      .map(({ runId, nodeId, part, columns }) => ({
        ...source,
        run: runId,
        node: nodeId,
        part,
        columns,
        view: viewOver(columns, view),
      })),
  );
  // Rows so large that the server refuses a block of them are asked for a few at a time.
  if (reasonOf(error) === 'too-large' && mostRows > 1) setMostRows(Math.ceil(mostRows / 10));
  const isFiltered = view.search !== undefined || view.filters !== undefined;
  const clear = (
    <Button
      onClick={() => {
        setChosen({ sort: view.sort });
        setSearch('');
      }}
    >
      Show all rows
    </Button>
  );
  const hasRequests = catalog.find(report)?.requests !== undefined && !isOld;

  return (
    <>
      <div className="pane-head">
        <SearchBox label="Search the rows" value={search} busy={isPlaceholderData} onValue={setSearch} />
        <div className="row grow filter-chips">
          {view.filters?.map((filter) => (
            <button
              key={describeFilter(filter)}
              type="button"
              className="filter-chip"
              aria-label={`Remove the filter: ${describeFilter(filter)}`}
              onClick={() => setChosen({ ...view, filters: view.filters?.filter((other) => other !== filter) })}
            >
              <span className="truncate">{describeFilter(filter)}</span>
              <X aria-hidden />
            </button>
          ))}
          {actions?.keepView && (
            <Button
              size="small"
              icon={actions.keepView.icon}
              title={actions.keepView.detail}
              onClick={actions.keepView.onSelect}
            >
              {actions.keepView.label}
            </Button>
          )}
          <span role="status" className="muted small truncate">
            {isFiltered &&
              first &&
              !isPlaceholderData &&
              `${formatCount(first.total)} of ${plural(first.rowCount, 'row')} match`}
          </span>
          {!isFiltered && !isOld && <Proof shown={shown} />}
        </div>
        {report.fetchedAt && !isOld && (
          <span className="muted small fetched-at">
            Fetched <When at={report.fetchedAt} />
          </span>
        )}
        {report.cut && !isOld && (
          <Button
            size="small"
            title="This preview stopped early. Reads on to the end, and still sends and writes nothing."
            onClick={() => previewAllRows(shown)}
          >
            Get all rows
          </Button>
        )}
        <DownloadMenu shown={shown} view={view} disabled={isOld || ofStep !== undefined} />
      </div>
      <PlanNotice report={report} />
      {ofStep ? <StepBar nodeId={shown.id} ofStep={ofStep} /> : <NodeNotices shown={shown} />}
      {error && reasonOf(error) === 'not-found' ? (
        <EmptyState
          icon={Table2}
          title="These rows are no longer kept"
          actions={shown.node && <Button onClick={() => preview(shown.id)}>Get them anew</Button>}
        >
          Old results are deleted to save space.
        </EmptyState>
      ) : error ? (
        <EmptyState
          icon={CircleAlert}
          title="Could not load the rows"
          actions={
            isFiltered && reasonOf(error) !== 'offline' ? clear : <Button onClick={() => refetch()}>Try again</Button>
          }
        >
          <Message text={messageOf(error)} />
        </EmptyState>
      ) : !first ? (
        <EmptyState busy title="Loading the rows…" />
      ) : (
        <div className="rows-body" data-outdated={isOld} data-empty={first.total === 0}>
          {first.columns.length > 0 && (
            <Grid
              source={source}
              first={first}
              memory={memory}
              soughtColumn={soughtColumn}
              onRequest={hasRequests ? (soughtRow) => showTab('requests', { soughtRow }) : undefined}
            />
          )}
          {first.total === 0 && first.rowCount > 0 && (
            <EmptyState icon={SearchX} title="No row matches" actions={clear} />
          )}
          {first.rowCount === 0 && <NoRows shown={shown} hasRequests={hasRequests} />}
        </div>
      )}
    </>
  );
}
