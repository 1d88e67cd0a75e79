import { catalog } from '@penstock/connectors';
import { formatCount, formatDuration, isActive, plural, type RequestRecord } from '@penstock/model';
import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import { ArrowLeftRight, RotateCw } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useState } from 'react';
import { api } from '../../api/client.ts';
import { apiQuery } from '../../api/queries.ts';
import { Loaded } from '../../messages/Loaded.tsx';
import type { Shown } from '../../runs/shown.ts';
import { useResults } from '../../runs/store.ts';
import { Badge, Button, EmptyState, Notice, toast, toastError } from '../../ui/index.ts';
import { NodeWithoutTable } from '../NodeState.tsx';
import { rowAfterKey, useBlockOffsets, useVirtualList } from '../useVirtualList.ts';
import { RequestDetail, StatusBadge } from './RequestDetail.tsx';
import { shortTarget } from './target.ts';
import './requests.css';

const BLOCK = 100;
const SEARCH_BLOCK = 2000;
const ENTRY_HEIGHT = 28;
const LIVE_MILLISECONDS = 1000;

function requestsQuery({ run, report }: Shown, query: { offset: number } | { row: number }) {
  const params = { run: run.id, node: report.id };
  return {
    ...apiQuery('listRequests', { params, query: { ...query, limit: BLOCK } }, `${run.attempts} ${report.status}`),
    refetchInterval: isActive(run) && report.status === 'running' ? LIVE_MILLISECONDS : (false as const),
  };
}

/** The place of the first failed request after this one, going round at the end. */
async function nextFailed({ run, report }: Shown, after: number, total: number): Promise<number> {
  const params = { run: run.id, node: report.id };
  for (let seen = 0; seen < total; ) {
    const query = { offset: (after + 1 + seen) % total, limit: SEARCH_BLOCK };
    const { requests } = await api('listRequests', { params, query });
    const failed = requests.find(({ error }) => error);
    if (failed) return failed.number - 1;
    seen += requests.length || total;
  }
  toast('No request failed as a whole. The column _error says which rows did.');
  return after;
}

export function RequestsTab({ shown }: { shown: Shown }) {
  const { id, type } = shown.report;
  if (catalog.find({ type })?.requests) return <Requests key={`${shown.run.id} ${id}`} shown={shown} />;
  return (
    <EmptyState icon={ArrowLeftRight} title={`${id} makes no HTTP requests`}>
      Pick an HTTP collector, sensor or exporter to see what it sent and what came back.
    </EmptyState>
  );
}

function Requests({ shown }: { shown: Shown }) {
  const first = useQuery({ ...requestsQuery(shown, { offset: 0 }), placeholderData: keepPreviousData });
  const row = useResults(({ soughtRow }) => soughtRow);
  const sought = useQuery({ ...requestsQuery(shown, { row: row ?? 0 }), enabled: row !== undefined });
  if (sought.isLoading) return <EmptyState busy title="Finding the request…" />;
  return (
    <Loaded query={first} what="the requests">
      {({ total, requests }) => {
        if (total > 0) {
          const request = row === undefined ? undefined : sought.data?.requests[0];
          // A failure is what one comes to see, and it is the last request of a node that stopped.
          const failed = requests.findIndex(({ error }) => error);
          const start = request ? request.number - 1 : failed >= 0 ? failed : shown.report.error ? total - 1 : 0;
          return <RequestList key={row} {...{ shown, total, start }} firstBlock={requests} />;
        }
        if (shown.report.status !== 'done') return <NodeWithoutTable shown={shown} />;
        return (
          <EmptyState icon={ArrowLeftRight} title="No requests">
            No row came in to make one for.
          </EmptyState>
        );
      }}
    </Loaded>
  );
}

interface RequestListProps {
  shown: Shown;
  total: number;
  start: number;
  firstBlock: RequestRecord[];
}

function RequestList({ shown, total, start, firstBlock }: RequestListProps) {
  const id = useId();
  const [picked, setPicked] = useState(start);
  const list = useVirtualList(total, ENTRY_HEIGHT);
  const offsets = [...new Set([...useBlockOffsets(list.rows, total, BLOCK), picked - (picked % BLOCK)])].filter(
    Boolean,
  );
  const blocks = useQueries({ queries: offsets.map((offset) => requestsQuery(shown, { offset })) });
  const requestAt = (at: number) =>
    (at < BLOCK ? firstBlock : blocks[offsets.indexOf(at - (at % BLOCK))]?.data?.requests)?.[at % BLOCK];
  const request = requestAt(picked);

  const hasFailures = shown.report.failedRows + shown.report.doubtfulRows > 0;

  const isMeasured = list.windowHeight > 0;
  // The list follows the pick, and is otherwise free to scroll.
  useEffect(() => {
    if (isMeasured) list.reveal(picked);
  }, [picked, isMeasured]);

  const onKeyDown = (event: KeyboardEvent) => {
    const to = { Home: 0, End: total }[event.key] ?? rowAfterKey(event.key, picked, list.pageRows);
    if (to === undefined) return;
    event.preventDefault();
    setPicked(Math.max(0, Math.min(total - 1, to)));
  };

  return (
    <div className="split">
      <div
        ref={list.scroller}
        className="split-list"
        role="listbox"
        aria-label={`Requests of ${shown.report.id}`}
        aria-activedescendant={list.rows.includes(picked) ? id + picked : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: list.height }}>
          <div className="list-window" style={{ height: list.windowHeight }}>
            <div style={{ translate: `0 ${-list.shift}px` }}>
              {list.rows.map((at) => (
                // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys
                <div
                  key={at}
                  id={id + at}
                  className="split-entry"
                  role="option"
                  aria-selected={at === picked}
                  aria-posinset={at + 1}
                  aria-setsize={total}
                  onClick={() => setPicked(at)}
                >
                  <span className="muted request-number">{formatCount(at + 1)}</span>
                  <Entry request={requestAt(at)} other={firstBlock[at === 0 ? 1 : 0]} />
                </div>
              ))}
            </div>
          </div>
        </div>
      </div>
      <div className="split-detail">
        {hasFailures && total > 1 && (
          <div className="node-notices">
            <Notice
              tone="warning"
              actions={
                <Button size="small" onClick={() => nextFailed(shown, picked, total).then(setPicked, toastError)}>
                  Next failed
                </Button>
              }
            >
              Some of these requests failed.
            </Notice>
          </div>
        )}
        {request ? <RequestDetail shown={shown} request={request} /> : <EmptyState busy title="Loading the request…" />}
      </div>
    </div>
  );
}

function Entry({ request, other }: Record<'request' | 'other', RequestRecord | undefined>) {
  if (!request) return null;
  const { method, url, retries, held, milliseconds } = request;
  return (
    <>
      <StatusBadge request={request} />
      <span className="muted">{method}</span>
      <span className="grow truncate request-target" title={url}>
        <bdi>{shortTarget(url, other?.url)}</bdi>
      </span>
      {retries.length > 0 && (
        <Badge tone="warning" role="img" aria-label={plural(retries.length, 'retry', 'retries')}>
          <RotateCw aria-hidden />
          {retries.length}
        </Badge>
      )}
      {!held && <span className="muted">{formatDuration(milliseconds)}</span>}
    </>
  );
}
