import { formatBytes, formatCount, formatDuration, MASK, type RequestRecord } from '@penstock/model';
import { SquareTerminal } from 'lucide-react';
import { Message } from '../../messages/Message.tsx';
import type { Shown } from '../../runs/shown.ts';
import { useResults } from '../../runs/store.ts';
import { Badge, Button, copyText, Notice, Scroller, Segments, When } from '../../ui/index.ts';
import { curlOf, hasWholeBody } from './curl.ts';
import { HeaderTable } from './HeaderTable.tsx';
import { ReplyPane } from './ReplyPane.tsx';

export function StatusBadge({ request: { held, status, error } }: { request: RequestRecord }) {
  if (held) return <Badge>not sent</Badge>;
  const tone = error || status === undefined ? 'danger' : status < 300 ? 'success' : 'warning';
  return <Badge tone={tone}>{status ?? 'failed'}</Badge>;
}

function describeRowRange({ firstRow, rowCount }: RequestRecord): string {
  if (rowCount === 0) return 'no rows';
  const first = formatCount(firstRow + 1);
  return rowCount === 1 ? `row ${first}` : `rows ${first}–${formatCount(firstRow + rowCount)}`;
}

function copyAsCurl(request: RequestRecord): void {
  const command = curlOf(request);
  const notes = [
    'Copied as curl.',
    command.includes(MASK) && 'Secrets are masked: fill them in before running it.',
    !hasWholeBody(request) && 'The body is too long to be kept, so the command reads it from a file named body.',
  ];
  void copyText(command, notes.filter(Boolean).join(' '));
}

const PARTS = [
  { value: 'request', label: 'Request' },
  { value: 'tree', label: 'Reply' },
  { value: 'raw', label: 'Raw' },
  { value: 'headers', label: 'Reply headers' },
] as const;

export function RequestDetail({ shown, request }: { shown: Shown; request: RequestRecord }) {
  const part = useResults(({ requestPart }) => requestPart);
  const facts = [describeRowRange(request), request.replyBytes !== undefined && formatBytes(request.replyBytes)];
  return (
    <section className="split-detail exchange" aria-label={`Request ${request.number}`}>
      <div className="pane-head">
        <Segments
          label="Part"
          options={PARTS}
          value={part}
          onValue={(requestPart) => useResults.setState({ requestPart })}
        />
        <span className="muted small truncate grow">{facts.filter(Boolean).join(' · ')}</span>
        <Button size="small" variant="ghost" icon={SquareTerminal} onClick={() => copyAsCurl(request)}>
          Copy as curl
        </Button>
      </div>
      {part === 'request' ? (
        <Sent request={request} nodeId={shown.id} />
      ) : (
        <ReplyPane shown={shown} request={request} part={part} />
      )}
    </section>
  );
}

function Sent({ request, nodeId }: { request: RequestRecord; nodeId: string }) {
  const { method, url, headers, body, bodyBytes, held, retries, error } = request;
  return (
    <Scroller label={held ? 'What would be sent' : 'What was sent'}>
      <div className="node-notices">
        {held && <Notice>Not sent. A run would send this.</Notice>}
        {error && (
          <Notice tone="danger">
            <Message text={error} nodeId={nodeId} />
          </Notice>
        )}
        {retries.length > 0 && (
          <Notice tone="warning">
            {retries
              .map((reason, at) => `Try ${at + 1} was repeated: ${reason}`)
              .map((line) => (
                <p key={line}>
                  <Message text={line} nodeId={nodeId} />
                </p>
              ))}
          </Notice>
        )}
      </div>
      <p className="raw-text mono request-line">
        {!held && (
          <span className="muted request-time">
            <When at={request.startedAt} /> · {formatDuration(request.milliseconds)}
          </span>
        )}
        <strong>{method}</strong> {url}
      </p>
      {body && (
        <div className="request-body">
          <pre className="raw-text">{body}</pre>
          {!hasWholeBody(request) && (
            <p className="exchange-note muted small">This is only the start of its {formatBytes(bodyBytes ?? 0)}.</p>
          )}
        </div>
      )}
      <HeaderTable headers={headers} />
    </Scroller>
  );
}
