import { catalog } from '@penstock/connectors';
import { type NodeDocument, resolveNode, shorten } from '@penstock/model';
import { type Edge, type EdgeChangeset, MarkerType, type NodeChangeset } from '@xyflow/react';
import { useCallback, useMemo, useRef, useState } from 'react';
import { ORIGIN, placed } from '../document/layout.ts';
import { moveNodes, NODE_SIZE, type Point } from '../document/nodes.ts';
import { type PlacedPipe, settledPipes } from '../document/pipes.ts';
import { edit, select, useDocument } from '../document/store.ts';
import { titleOf } from '../nodes/looks.tsx';
import { roomsBelow } from '../nodes/placing.ts';
import { useProblemStore } from '../problems/store.ts';
import type { FlowNode } from './NodeCard.tsx';

/** Redrawing more nodes than this, and their pipes, takes longer than a frame, so only their outlines move. */
const MOST_DRAGGED = 40;
const STILL = new Map<string, Point>();
const ARROW = { type: MarkerType.Arrow, width: 16, height: 16, strokeWidth: 1.4, color: 'context-stroke' };

function flowNode(node: NodeDocument, room: number, position: Point, selected: boolean): FlowNode {
  const ariaLabel = `${catalog.of(node).title} ${titleOf(node)}`;
  return {
    id: node.id,
    type: 'card',
    data: { node, room },
    position,
    selected,
    ariaLabel,
    ...NODE_SIZE,
    measured: NODE_SIZE,
  };
}

function flowEdge({ index, from, to, kind, name }: PlacedPipe, selected: boolean, faulty: boolean): Edge {
  return {
    id: String(index),
    source: from,
    target: to,
    selected,
    className: `pipe-${kind}${faulty ? ' pipe-faulty' : ''}`,
    label: kind === 'after' ? kind : shorten(name, 12),
    labelBgPadding: [5, 2],
    labelBgBorderRadius: 8,
    markerEnd: ARROW,
    ariaLabel: `${kind} pipe from ${from} to ${to}`,
  };
}

function toggled<Item>(items: Item[], changes: [Item, boolean][]): Item[] {
  const result = new Set(items);
  for (const [item, selected] of changes) selected ? result.add(item) : result.delete(item);
  return [...result];
}

/** The document as React Flow's nodes and edges. A drag stays here until it ends, and is then one edit. */
export function useFlow() {
  const document = useDocument((state) => state.document);
  const selection = useDocument((state) => state.selection);
  const problems = useProblemStore((state) => state.problems);
  const [moved, setMoved] = useState(STILL);
  const [dragged, outlined] = moved.size > MOST_DRAGGED ? [STILL, moved] : [moved, STILL];
  const drawn = useMemo(() => placed(document).nodes, [document]);
  const rooms = useMemo(() => roomsBelow(drawn), [drawn]);

  // React Flow skips a node that is the same object as before.
  const known = useRef(new Map<string, FlowNode>());
  const nodes = useMemo(() => {
    const selected = new Set(selection.nodes);
    const all = drawn.map(({ id, position = ORIGIN }, index) => {
      const [node, place, before] = [
        resolveNode(document, document.nodes[index] as NodeDocument),
        dragged.get(id) ?? position,
        known.current.get(id),
      ];
      const room = rooms[index] ?? 0;
      const isSame = before?.data.node === node && before.position.x === place.x && before.position.y === place.y;
      return isSame && before.data.room === room && before.selected === selected.has(id)
        ? before
        : flowNode(node, room, place, selected.has(id));
    });
    known.current = new Map(all.map((node) => [node.id, node]));
    return all;
  }, [document, drawn, rooms, dragged, selection]);

  const knownEdges = useRef(new Map<string, Edge>());
  const edges = useMemo(() => {
    const ids = new Set(document.nodes.map(({ id }) => id));
    const faulty = new Set(problems.map(({ pipeIndex }) => pipeIndex));
    const entries = settledPipes(document)
      .filter(({ from, to }) => ids.has(from) && ids.has(to))
      .map((pipe) => {
        const edge = flowEdge(pipe, selection.pipes.includes(pipe.index), faulty.has(pipe.index));
        const look = JSON.stringify(edge);
        return [look, knownEdges.current.get(look) ?? edge] as const;
      });
    knownEdges.current = new Map(entries);
    return [...knownEdges.current.values()];
  }, [document, problems, selection]);

  const onNodesChange = useCallback((changes: NodeChangeset<FlowNode>) => {
    const moves = changes.getByType('position');
    const positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
    if (moves.some(({ dragging }) => dragging)) setMoved(positions);
    else if (moves.length > 0) {
      edit((current) => moveNodes(placed(current), positions));
      setMoved(STILL);
    }
    const picks = changes.getByType('select');
    const { nodes, pipes } = useDocument.getState().selection;
    if (picks.length > 0)
      select({
        pipes,
        nodes: toggled(
          nodes,
          picks.map(({ id, selected }) => [id, selected]),
        ),
      });
  }, []);

  const onEdgesChange = useCallback((changes: EdgeChangeset<Edge>) => {
    const picks = changes.getByType('select');
    const { nodes, pipes } = useDocument.getState().selection;
    if (picks.length > 0)
      select({
        nodes,
        pipes: toggled(
          pipes,
          picks.map(({ id, selected }) => [Number(id), selected]),
        ),
      });
  }, []);

  return { nodes, edges, onNodesChange, onEdgesChange, outlined };
}
