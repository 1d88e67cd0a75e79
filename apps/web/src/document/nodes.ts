import { catalog } from '@penstock/connectors';
import type { ModelDocument, NodeDocument } from '@penstock/model';
import { freeName } from './names.ts';
import { patched } from './values.ts';

export interface Point {
  x: number;
  y: number;
}

export const NODE_SIZE = { width: 192, height: 76 };
export const NODE_GAP = { x: 72, y: 52 };

export const findNode = (document: ModelDocument, id: string | undefined): NodeDocument | undefined =>
  document.nodes.find((node) => node.id === id);

export const freeNodeId = (document: ModelDocument, wanted: string): string =>
  freeName(
    wanted,
    document.nodes.map(({ id }) => id),
  );

export function newNode(document: ModelDocument, type: string): NodeDocument {
  const { starter } = catalog.of({ type });
  return { ...starter, type, id: freeNodeId(document, starter.id) };
}

/** `wanted`, or the first place below it where a node covers no other. */
export function freePosition(document: ModelDocument, wanted: Point): Point {
  const place = { x: Math.round(wanted.x), y: Math.round(wanted.y) };
  const covers = ({ position }: NodeDocument) =>
    position && Math.abs(position.x - place.x) < NODE_SIZE.width && Math.abs(position.y - place.y) < NODE_SIZE.height;
  while (document.nodes.some(covers)) place.y += NODE_SIZE.height + NODE_GAP.y;
  return place;
}

export const rightOf = ({ x, y }: Point): Point => ({ x: x + NODE_SIZE.width + NODE_GAP.x, y });

export const addNode = (document: ModelDocument, node: NodeDocument): ModelDocument => ({
  ...document,
  nodes: [...document.nodes, node],
});

export function mapNodes(document: ModelDocument, change: (node: NodeDocument) => NodeDocument): ModelDocument {
  return { ...document, nodes: document.nodes.map(change) };
}

/** Changes settings of a node. An undefined one goes back to its default. */
export function updateNode(document: ModelDocument, id: string, settings: object): ModelDocument {
  return mapNodes(document, (node) => (node.id === id ? patched(node, settings) : node));
}

export function moveNodes(document: ModelDocument, positions: ReadonlyMap<string, Point>): ModelDocument {
  return mapNodes(document, (node) => {
    const to = positions.get(node.id);
    return to ? { ...node, position: { x: Math.round(to.x), y: Math.round(to.y) } } : node;
  });
}

/** Removes pipes, and nodes with all their pipes. */
export function remove(document: ModelDocument, { nodes, pipes }: { nodes: string[]; pipes: number[] }): ModelDocument {
  const gone = new Set(nodes);
  return patched(document, {
    nodes: document.nodes.filter(({ id }) => !gone.has(id)),
    pipes: document.pipes?.filter(({ from, to }, index) => !pipes.includes(index) && !gone.has(from) && !gone.has(to)),
  });
}
