import { Graph, layout } from '@dagrejs/dagre';
import { type ModelDocument, type NodeDocument, type PipeDocument, runOrder, upstreamOf } from '@penstock/model';
import { findNode, freePosition, moveNodes, NODE_GAP, NODE_SIZE, type Point, rightOf } from './nodes.ts';

export const ORIGIN: Point = { x: 0, y: 0 };

type Positions = Map<string, Point>;

const STEP = { x: NODE_SIZE.width + NODE_GAP.x, y: NODE_SIZE.height + NODE_GAP.y };
/** With more separate branches than this, one column of them could not be read when it is fitted to the window. */
const MOST_STACKED = 6;
const CANVAS_ASPECT = 1.8;

function layered(ids: string[], pipes: PipeDocument[]): Positions {
  // Dagre keeps nodes in plain objects, where an id such as "constructor" would go astray.
  const keys = new Map(ids.map((id, index) => [id, `n${index}`]));
  const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: NODE_GAP.x, nodesep: NODE_GAP.y });
  for (const key of keys.values()) graph.setNode(key, { ...NODE_SIZE });
  for (const pipe of pipes) {
    const [from, to] = [keys.get(pipe.from), keys.get(pipe.to)];
    if (from && to) graph.setEdge(from, to, {});
  }
  layout(graph);
  const cornerOf = ({ x, y }: Point): Point => ({ x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 });
  return new Map([...keys].map(([id, key]) => [id, cornerOf(graph.node(key))]));
}

/** The groups of nodes that no pipe joins. */
function branchesOf(ids: string[], pipes: PipeDocument[]): string[][] {
  const bothWays = pipes.flatMap(({ from, to }) => [
    { from, to },
    { from: to, to: from },
  ]);
  const left = new Set(ids);
  return ids.flatMap((id) =>
    left.has(id) ? [[id, ...upstreamOf(id, bothWays)].filter((other) => left.delete(other))] : [],
  );
}

function inColumns(branches: Positions[]): Positions {
  const extent = (branch: Positions, axis: keyof Point) =>
    Math.max(...[...branch.values()].map((place) => place[axis])) + STEP[axis];
  const area = branches.reduce((sum, branch) => sum + extent(branch, 'x') * extent(branch, 'y'), 0);
  const height = Math.sqrt(area / CANVAS_ASPECT);
  const positions: Positions = new Map();
  let [left, top, width] = [0, 0, 0];
  for (const branch of branches) {
    if (top >= height) [left, top, width] = [left + width + NODE_GAP.x / 2, 0, 0];
    for (const [id, { x, y }] of branch) positions.set(id, { x: left + x, y: top + y });
    top += extent(branch, 'y');
    width = Math.max(width, extent(branch, 'x'));
  }
  return positions;
}

// A model without positions is laid out again on every keystroke, so the last answer is kept.
let last: { shape: string; positions: Positions } | undefined;

function tidyPositions({ nodes, pipes = [] }: ModelDocument): Positions {
  const ids = nodes.map(({ id }) => id);
  const shape = JSON.stringify([ids, pipes.map(({ from, to }) => [from, to])]);
  if (last?.shape === shape) return last.positions;
  const branches = branchesOf(ids, pipes);
  const positions =
    branches.length > MOST_STACKED ? inColumns(branches.map((branch) => layered(branch, pipes))) : layered(ids, pipes);
  last = { shape, positions };
  return positions;
}

/** Lays all nodes out from left to right, in the order in which rows flow. */
export const tidy = (document: ModelDocument): ModelDocument => moveNodes(document, tidyPositions(document));

const isPlaced = ({ position }: NodeDocument): boolean => Number.isFinite(position?.x) && Number.isFinite(position?.y);

/** The model with a position for every node. Those that have one keep it. */
export function placed(document: ModelDocument): ModelDocument {
  const waiting = new Set(document.nodes.filter((node) => !isPlaced(node)).map(({ id }) => id));
  if (waiting.size === 0) return document;
  const pipes = document.pipes ?? [];
  const tidied = tidyPositions(document);
  if (waiting.size === document.nodes.length) return moveNodes(document, tidied);
  let result = document;
  for (const id of new Set([...runOrder([...tidied.keys()], pipes), ...waiting])) {
    if (!waiting.has(id)) continue;
    const source = findNode(result, pipes.find(({ to }) => to === id)?.from);
    const wanted = source?.position && isPlaced(source) ? rightOf(source.position) : tidied.get(id);
    result = moveNodes(result, new Map([[id, freePosition(result, wanted ?? ORIGIN)]]));
  }
  return result;
}
