import type { NodeRole } from '@penstock/model';
import { Link, PanelLeftClose, PanelLeftOpen } from 'lucide-react';
import { usePreferences } from '../navigation/preferences.ts';
import { add, NODE_DRAG_TYPE } from '../nodes/actions.ts';
import { NODE_KINDS } from '../nodes/kinds.ts';
import { NodeIcon } from '../nodes/looks.tsx';
import { openStartDialog } from '../start/start.ts';
import { IconButton, Tooltip } from '../ui/index.ts';
import './palette.css';

const GROUPS: [NodeRole, string][] = [
  ['source', 'Sources'],
  ['transform', 'Transform'],
  ['destination', 'Destinations'],
];

const HEADING_HEIGHT = 24;

/** The headings stay in view while the list scrolls, and each leads to its nodes. */
function scrollToGroup(heading: HTMLElement, place: number): void {
  const first = heading.closest('section')?.querySelector<HTMLElement>('.palette-item');
  const top = place === 0 ? 0 : (first?.offsetTop ?? 0) - (place + 1) * HEADING_HEIGHT;
  heading.closest('.palette-items')?.scrollTo({ top });
}

const Tip = ({ title, summary }: { title: string; summary: string }) => (
  <>
    <strong>{title}</strong>
    <br />
    {summary}
  </>
);

export function Palette() {
  const folded = usePreferences(({ paletteFolded }) => paletteFolded);
  return (
    <nav className="palette" aria-label="Palette" data-folded={folded}>
      <div className="palette-items">
        <Tooltip
          side="right"
          text={<Tip title="From a URL…" summary="Paste a URL or curl command, and get a working collector." />}
        >
          <button type="button" className="palette-item" onClick={() => openStartDialog()}>
            <span className="node-icon">
              <Link aria-hidden />
            </span>
            <span className="palette-text">From a URL…</span>
          </button>
        </Tooltip>
        {GROUPS.map(([role, heading], place) => (
          <section key={role}>
            <h2
              className="palette-text"
              style={{ bottom: (GROUPS.length - 1 - place) * HEADING_HEIGHT, top: place * HEADING_HEIGHT }}
            >
              <button type="button" tabIndex={-1} onClick={(event) => scrollToGroup(event.currentTarget, place)}>
                {heading}
              </button>
            </h2>
            {NODE_KINDS.filter((spec) => spec.role === role).map((kind) => (
              <Tooltip key={kind.title} side="right" text={<Tip title={kind.title} summary={kind.description} />}>
                <button
                  type="button"
                  className="palette-item"
                  draggable
                  onDragStart={(event) => event.dataTransfer.setData(NODE_DRAG_TYPE, kind.title)}
                  onClick={() => add(kind)}
                >
                  <NodeIcon type={kind.type} settings={kind.starter} />
                  <span className="palette-text">{kind.title}</span>
                </button>
              </Tooltip>
            ))}
          </section>
        ))}
      </div>
      <IconButton
        icon={folded ? PanelLeftOpen : PanelLeftClose}
        label={folded ? 'Widen the palette' : 'Narrow the palette'}
        onClick={() => usePreferences.setState({ paletteFolded: !folded })}
      />
    </nav>
  );
}
