import { catalog } from '@penstock/connectors';
import { formatBytes, hasSetting, isJsonObject, type RequestRecord } from '@penstock/model';
import type { ReplyText } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { apiQuery } from '../../api/queries.ts';
import { updateNode } from '../../document/nodes.ts';
import { edit } from '../../document/store.ts';
import { Loaded } from '../../messages/Loaded.tsx';
import { Message } from '../../messages/Message.tsx';
import type { Shown } from '../../runs/shown.ts';
import { preview, showTab } from '../../runs/store.ts';
import { Badge, EmptyState, Scroller, toast } from '../../ui/index.ts';
import { JsonTree } from '../tree/JsonTree.tsx';
import { childrenOf, type TreeLine } from '../tree/lines.ts';
import { HeaderTable } from './HeaderTable.tsx';
import { documentOf, type ReplyDocument, rootPathOf } from './replies.ts';

const LONGEST_RAW = 200_000;

interface ReplyPaneProps {
  shown: Shown;
  request: RequestRecord;
  part: 'tree' | 'raw' | 'headers';
}

export function ReplyPane({ shown, request, part }: ReplyPaneProps) {
  const { status, replyHeaders = {}, replyBytes } = request;
  const params = { run: shown.run.id, node: shown.report.id, request: String(request.number) };
  const hasBody = status !== undefined && replyBytes !== 0;
  const reply = useQuery({
    ...apiQuery('getReply', { params }, request.startedAt),
    enabled: hasBody,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 10_000,
  });
  if (request.held)
    return <EmptyState title="Not sent">A run would send this request. A preview or dry run only shows it.</EmptyState>;
  if (status === undefined)
    return (
      <EmptyState title="No reply came">
        <Message text={request.error ?? ''} nodeId={shown.report.id} />
      </EmptyState>
    );
  if (part === 'headers') {
    const headers = Object.entries(replyHeaders).map(([name, value]) => ({ name, value }));
    return (
      <Scroller label="Reply headers">
        <HeaderTable headers={headers} />
      </Scroller>
    );
  }
  if (!hasBody) return <EmptyState title="The reply has no body" />;
  return (
    <Loaded query={reply} what="the reply">
      {(text) => <ReplyBody key={request.number} shown={shown} reply={text} raw={part === 'raw'} />}
    </Loaded>
  );
}

function ReplyBody({ shown, reply, raw }: { shown: Shown; reply: ReplyText; raw: boolean }) {
  const document = useMemo(() => documentOf(reply), [reply]);
  if (reply.binary) return <EmptyState title="The reply is not text">It has {formatBytes(reply.size)}.</EmptyState>;
  const showsTree = document && !raw;
  const isCut = reply.cut || (!showsTree && reply.text.length > LONGEST_RAW);
  return (
    <>
      {showsTree ? (
        <ReplyTree shown={shown} document={document} />
      ) : (
        <Scroller label="Raw reply">
          <pre className="raw-text">{reply.text.slice(0, LONGEST_RAW)}</pre>
        </Scroller>
      )}
      {isCut && <p className="exchange-note muted small">This is only the start of its {formatBytes(reply.size)}.</p>}
    </>
  );
}

function ReplyTree({ shown: { node, report }, document: { kind, value } }: { shown: Shown; document: ReplyDocument }) {
  const reader = hasSetting(catalog.find(node), 'rootPath') ? node : undefined;
  const actionOf = (line: TreeLine) => {
    if (!reader || !Array.isArray(line.value)) return undefined;
    const rootPath = rootPathOf(line.path, kind);
    if (rootPath === (String(reader.rootPath ?? '').replace(/\?$/, '') || undefined) && !report.error) {
      return { hint: <Badge tone="success">the rows</Badge> };
    }
    return {
      hint: <Badge tone="accent">Use as rows</Badge>,
      act() {
        edit((document) => updateNode(document, reader.id, { rootPath }));
        toast(rootPath ? `The rows now come from ${rootPath}.` : 'The rows now come from the whole reply.');
        showTab('rows');
        void preview(reader.id);
      },
    };
  };
  const children = childrenOf(value);
  const hasOwnLine = !isJsonObject(value) || children.length === 0 || children.length > 100;
  return (
    <JsonTree
      label="Reply as a tree"
      roots={hasOwnLine ? [[[], value]] : children.map(([key, child]) => [[key], child])}
      // Objects open by themselves on the way to the lists, which are what one looks for.
      startsOpen={(path, child) =>
        path.length === 0 ||
        (path.length < 4 &&
          isJsonObject(child) &&
          path.every((step) => typeof step === 'string') &&
          childrenOf(child).length <= 30)
      }
      actionOf={actionOf}
    />
  );
}
