import { type Fix, formatDuration, type NodeReport } from '@penstock/model';
import { type ReactNode, useEffect, useState } from 'react';
import { FixButtons } from '../results/FixButtons.tsx';
import type { Tone } from '../ui/index.ts';

/** In pixels, as canvas.css has them. The frame is the note's margin and padding. */
const HEIGHT = { frame: 14, line: 16, fix: 22 };

interface NodeNoteProps {
  nodeId: string;
  tone: Tone;
  /** The free height under the node, which the note keeps to. */
  room: number;
  title?: string;
  fixes?: Fix[] | undefined;
  children: ReactNode;
}

/** Words under a node's card, with its fixes. The results have all that finds no room here. */
export function NodeNote({ nodeId, tone, room, title, fixes = [], children }: NodeNoteProps) {
  // All or none, as one of several would look like the only way on.
  const offered = room >= HEIGHT.frame + HEIGHT.line + fixes.length * HEIGHT.fix ? fixes : [];
  const lines = Math.floor((room - HEIGHT.frame - offered.length * HEIGHT.fix) / HEIGHT.line);
  if (lines < 1) return null;
  return (
    <div className="node-note" data-tone={tone} style={{ '--lines': lines } as object}>
      <p title={title}>{children}</p>
      {offered.length > 0 && (
        <div className="node-fix nodrag">
          <FixButtons nodeId={nodeId} fixes={offered} size="small" />
        </div>
      )}
    </div>
  );
}

export function Countdown({ reason, until }: NonNullable<NodeReport['waiting']>) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = until === undefined ? 0 : Math.ceil((Date.parse(until) - now) / 1000);
  return `${reason}${seconds > 0 ? ` (${formatDuration(seconds * 1000)} left)` : ''}`;
}
