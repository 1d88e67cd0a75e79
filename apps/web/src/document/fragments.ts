import { catalog } from '@penstock/connectors';
import {
  MODEL_VERSION,
  type ModelDocument,
  referencesIn,
  referencesOfField,
  resolveDefaults,
  templateFields,
  withoutInherited,
} from '@penstock/model';
import { ORIGIN, placed } from './layout.ts';
import { freeName } from './names.ts';
import { freePosition, moveNodes, type Point, resolvedNodes } from './nodes.ts';
import { followParam, renameNode } from './renaming.ts';
import { isSame } from './shape.ts';
import { patched, unlessEmpty, withHead } from './values.ts';

/** Some nodes as a model of their own, with the pipes between them and the parameters that they read. */
export function fragmentOf(document: ModelDocument, ids: readonly string[]): ModelDocument {
  const nodes = resolvedNodes(placed(document)).filter(({ id }) => ids.includes(id));
  const pipes = (document.pipes ?? []).filter(({ from, to }) => ids.includes(from) && ids.includes(to));
  const read = [
    ...nodes.flatMap((node) => templateFields(node, catalog)).flatMap(referencesOfField),
    ...pipes.flatMap(({ match }) => Object.values(match ?? {}).flatMap((text) => referencesIn(String(text)))),
  ].filter(({ source }) => source === 'params');
  const params = Object.entries(document.params ?? {}).filter(([name]) =>
    read.some(({ attribute }) => `${attribute}.`.startsWith(`${name}.`)),
  );
  return { penstock: MODEL_VERSION, params: Object.fromEntries(params), nodes, pipes };
}

interface Insertion {
  document: ModelDocument;
  /** The new id of each of the fragment's nodes. */
  ids: Map<string, string>;
  /** The new name of each parameter that the model has with another value. */
  params: Map<string, string>;
}

/** A fragment whose parameters keep their values beside the model's, under other names if need be. */
function withOwnParams(fragment: ModelDocument, { params: present = {} }: ModelDocument) {
  const own = fragment.params ?? {};
  const renames = new Map<string, string>();
  let document = fragment;
  for (const [name, value] of Object.entries(own)) {
    if (!Object.hasOwn(present, name) || isSame(present[name], value)) continue;
    // A name that an earlier paste gave to the same value is used again.
    const others = Object.keys(present).filter((other) => !isSame(present[other], value));
    const free = freeName(name, [...others, ...Object.keys(own), ...renames.values()]);
    renames.set(name, free);
    document = followParam(document, name, free);
  }
  const params = Object.fromEntries(Object.entries(own).map(([name, value]) => [renames.get(name) ?? name, value]));
  return { document: { ...document, params }, renames };
}

/** Adds a fragment under ids that are free, with its top left corner at `corner` or the first free place below. */
export function insertFragment(target: ModelDocument, fragment: ModelDocument, corner?: Point): Insertion {
  const document = placed(target);
  const { document: own, renames } = withOwnParams(resolveDefaults(fragment), document);
  let added = placed(own);
  const ids = new Map<string, string>();
  for (const { id } of fragment.nodes) {
    const others = [...document.nodes, ...added.nodes.filter((node) => node.id !== id)].map((node) => node.id);
    const free = freeName(id, others);
    ids.set(id, free);
    added = renameNode(added, id, free);
  }

  const places = added.nodes.map(({ position = ORIGIN }) => position);
  const [left, top] = [Math.min(...places.map(({ x }) => x)), Math.min(...places.map(({ y }) => y))];
  const shift = { x: (corner?.x ?? left) - left, y: (corner?.y ?? top) - top };
  const shifted = ({ x, y }: Point): Point => ({ x: Math.round(x + shift.x), y: Math.round(y + shift.y) });
  for (let push = 1; push > 0; shift.y += push) {
    push = Math.max(0, ...places.map(shifted).map((place) => freePosition(document, place).y - place.y));
  }
  added = moveNodes(added, new Map(added.nodes.map(({ id, position = ORIGIN }) => [id, shifted(position)])));

  const params = { ...document.params, ...added.params };
  const merged = patched(withHead(document, { params: unlessEmpty(params) ?? document.params }), {
    nodes: [...document.nodes, ...added.nodes.map((node) => withoutInherited(document, node))],
    pipes: [...(document.pipes ?? []), ...(added.pipes ?? [])],
  });
  return { document: merged, ids, params: renames };
}

/** Copies of nodes, fed by the same nodes as the originals. */
export function duplicate(document: ModelDocument, originals: readonly string[]): Insertion {
  const { document: copied, ids, params } = insertFragment(document, fragmentOf(document, originals));
  const feeding = (document.pipes ?? []).flatMap((pipe) => {
    const to = ids.get(pipe.to);
    return to === undefined || ids.has(pipe.from) ? [] : [{ ...pipe, to }];
  });
  return { document: { ...copied, pipes: [...(copied.pipes ?? []), ...feeding] }, ids, params };
}
