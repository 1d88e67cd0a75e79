import type { NodeDocument } from '@penstock/model';
import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { Check, Eye, Hourglass } from 'lucide-react';
import { memo } from 'react';
import { useIsOffline } from '../api/events.ts';
import { select } from '../document/store.ts';
import { Message } from '../messages/Message.tsx';
import { captionOf, firstErrorOf, noteOf, summaryOf } from '../nodes/captions.ts';
import { NodeIcon, titleOf } from '../nodes/looks.tsx';
import { useProblemStore } from '../problems/store.ts';
import { type NodeResult, preview, useNodeResult } from '../runs/store.ts';
import { Badge, Spinner, TONE_ICONS } from '../ui/index.ts';
import { plainMessage } from '../wording/reword.ts';
import { Countdown, NodeNote } from './NodeNote.tsx';

export type FlowNode = Node<{ node: NodeDocument; room: number }, 'card'>;

function Status({ result, isOffline }: { result: NodeResult; isOffline: boolean }) {
  const { text, tone, mark } = captionOf(result, isOffline);
  const { report, active } = result;
  const isRunning = active && !isOffline && report.status === 'running';
  const total = report.expectedRows ?? report.statedTotal;
  const Icon = tone === 'success' ? Check : tone === 'neutral' ? undefined : TONE_ICONS[tone];
  return (
    <span className="node-status" data-tone={tone}>
      {isRunning ? report.waiting ? <Hourglass aria-hidden /> : <Spinner /> : Icon && <Icon aria-hidden />}
      <span className="truncate">{text}</span>
      {mark && (
        <Badge title={result.stale} tone={result.stale ? 'warning' : 'neutral'}>
          {mark}
        </Badge>
      )}
      {isRunning && report.windows && <progress aria-label="Time done" value={report.windows.share} />}
      {isRunning && !report.windows && total !== undefined && (
        <progress aria-label="Rows done" value={report.rows} max={total} />
      )}
    </span>
  );
}

// Apart from the wrapper, whose props change on every frame of a drag.
const Card = memo(function Card({ node, room }: FlowNode['data']) {
  const result = useNodeResult(node.id);
  const error = useProblemStore(({ problems }) => firstErrorOf(node, problems));
  const current = result && !result.stale ? result.report : undefined;
  const failed = current?.error !== undefined;
  const note = noteOf(current, error);
  const noteText = note && plainMessage(note.text, node);
  const isOffline = useIsOffline();
  const waiting = result?.active && !isOffline ? result.report.waiting : undefined;
  const summary = summaryOf(node);
  return (
    <div className="node-card" data-failed={failed}>
      <Handle type="target" position={Position.Left} />
      <div className="node-head">
        <NodeIcon type={node.type} settings={node} />
        <div className="grow">
          <div className="node-title truncate" title={titleOf(node)}>
            {titleOf(node)}
          </div>
          <div className={`node-summary ${'steps' in node ? 'sentence' : 'truncate'}`} title={summary}>
            {summary}
          </div>
        </div>
      </div>
      <div className="node-foot" title={noteText}>
        {result ? (
          <Status result={result} isOffline={isOffline} />
        ) : (
          <span className="node-status muted">{error ? 'Needs setting up' : 'Not run yet'}</span>
        )}
        <button
          type="button"
          className="node-preview nodrag"
          tabIndex={-1}
          title="Preview"
          aria-label={`Preview ${node.id}`}
          onClick={() => {
            select({ nodes: [node.id] });
            void preview(node.id);
          }}
        >
          <Eye aria-hidden />
        </button>
      </div>
      {waiting && (
        <NodeNote nodeId={node.id} tone="accent" room={room}>
          <Countdown {...waiting} />
        </NodeNote>
      )}
      {note && !waiting && (
        <NodeNote nodeId={node.id} tone={note.tone} room={room} title={noteText} fixes={current?.fixes}>
          <Message text={note.text} nodeId={node.id} inert />
        </NodeNote>
      )}
      <Handle type="source" position={Position.Right} />
    </div>
  );
});

export const NodeCard = ({ data }: NodeProps<FlowNode>) => <Card {...data} />;
