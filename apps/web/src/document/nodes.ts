import { catalog } from '@penstock/connectors';
import type { ModelDocument, NodeDocument } from '@penstock/model';
import { defaultsOf, resolveNode, withoutInherited } from '@penstock/model';
import { freeName } from './names.ts';
import { patched } from './values.ts';

export interface Point {
  x: number;
  y: number;
}

export const NODE_SIZE = { width: 192, height: 76 };
export const NODE_GAP = { x: 72, y: 52 };

/** A node as it runs, with the settings that it takes from the model's defaults. */
export function findNode(document: ModelDocument, id: string | undefined): NodeDocument | undefined {
  const node = document.nodes.find((other) => other.id === id);
  return node && resolveNode(document, node);
}

export const resolvedNodes = (document: ModelDocument): NodeDocument[] =>
  document.nodes.map((node) => resolveNode(document, node));

/** Whether any node runs with this setting. */
export const anyNodeHas = (document: ModelDocument, name: string): boolean =>
  resolvedNodes(document).some((node) => name in node);

export const freeNodeId = (document: ModelDocument, wanted: string): string =>
  freeName(
    wanted,
    document.nodes.map(({ id }) => id),
  );

export function newNode(document: ModelDocument, type: string, starter = catalog.of({ type }).starter): NodeDocument {
  const own = Object.entries(starter).filter(([name]) => !Object.hasOwn(defaultsOf(document, type), name));
  return { ...Object.fromEntries(own), type, id: freeNodeId(document, starter.id) };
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

/** Changes nodes as they are written. */
export function mapNodes(document: ModelDocument, change: (node: NodeDocument) => NodeDocument): ModelDocument {
  return { ...document, nodes: document.nodes.map(change) };
}

/** Changes nodes as they run. Of the settings that change, each node then states those that no default gives it. */
export function changeNodes(document: ModelDocument, change: (node: NodeDocument) => NodeDocument): ModelDocument {
  return mapNodes(document, (node) => {
    const before = resolveNode(document, node);
    const after = change(before);
    if (after === before) return node;
    const stated = withoutInherited(document, after);
    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
    return patched(node, Object.fromEntries(changed.map((name) => [name, stated[name]])));
  });
}

/** Changes settings of a node. An undefined one is unset. */
export function updateNode(document: ModelDocument, id: string, settings: object): ModelDocument {
  return changeNodes(document, (node) => (node.id === id ? patched(node, settings) : node));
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
