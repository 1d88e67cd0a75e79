import { defaultNodes, resolveNode, withoutInherited } from './defaults.ts';
import { pipeName } from './graph.ts';
import { canonicalJson, type JsonObject } from './json.ts';
import type { ModelDocument, PipeDocument } from './model.ts';
import type { Catalog } from './nodes/catalog.ts';
import type { NodeDocument } from './nodes/definition.ts';
import { replacedAt } from './paths.ts';
import { mapReferences, type Reference } from './references.ts';
import { templateFields } from './templates.ts';

type Change = (reference: Reference) => Reference;

export function rewriteNode(node: NodeDocument, catalog: Catalog, change: Change): NodeDocument {
  return templateFields(node, catalog).reduce((rewritten, { path, text, sql }) => {
    const changed = mapReferences(text, change, sql);
    return changed === text ? rewritten : replacedAt(rewritten, path, changed);
  }, node);
}

function rewriteMatch(pipe: PipeDocument, change: Change): PipeDocument {
  if (!pipe.match) return pipe;
  const conditions = Object.entries(pipe.match).map(([column, text]) => [column, mapReferences(String(text), change)]);
  return { ...pipe, match: Object.fromEntries(conditions) };
}

/** A default that has to read otherwise for this node alone becomes its own setting. */
function rewriteAlone(document: ModelDocument, node: NodeDocument, catalog: Catalog, change: Change): NodeDocument {
  const own = rewriteNode(node, catalog, change);
  const wanted = rewriteNode(resolveNode(document, node), catalog, change);
  return canonicalJson(resolveNode(document, own)) === canonicalJson(wanted) ? own : withoutInherited(document, wanted);
}

function rewriteDefaults(document: ModelDocument, catalog: Catalog, change: Change): ModelDocument {
  return defaultNodes(document).reduce((rewritten, node) => {
    const changed = rewriteNode(node, catalog, change);
    const { id: _id, type, ...settings } = changed;
    return changed === node ? rewritten : replacedAt(rewritten, ['defaults', type], settings as JsonObject);
  }, document);
}

/** Rewrites the references of one node and the pipes that enter it, or of all. */
export function rewriteReferences(
  document: ModelDocument,
  catalog: Catalog,
  change: Change,
  only?: string,
): ModelDocument {
  const concerns = (id: string) => only === undefined || id === only;
  const nodes = document.nodes.map((node) => {
    if (only === undefined) return rewriteNode(node, catalog, change);
    return node.id === only ? rewriteAlone(document, node, catalog, change) : node;
  });
  const pipes = document.pipes?.map((pipe) => (concerns(pipe.to) ? rewriteMatch(pipe, change) : pipe));
  const head = only === undefined ? rewriteDefaults(document, catalog, change) : document;
  return { ...head, nodes, ...(pipes && { pipes }) };
}

/** Gives a node another id, in its pipes and in $marks too. Each pipe keeps its name, so no query has to change. */
export function withNodeId(document: ModelDocument, catalog: Catalog, id: string, wanted: string): ModelDocument {
  const swap = (other: string) => (other === id ? wanted : other);
  const types = new Map(document.nodes.map((node) => [node.id, catalog.find(node)]));
  const nodes = document.nodes.map((node) => (node.id === id ? { ...node, id: wanted } : node));
  const pipes = document.pipes?.map((pipe) => {
    if (pipe.from !== id) return pipe.to === id ? { ...pipe, to: wanted } : pipe;
    const { name: _, ...unnamed } = { ...pipe, from: wanted };
    const name = pipeName(pipe, types.get(pipe.to));
    return pipe.kind === 'after' || name === pipeName(unnamed, types.get(pipe.to)) ? unnamed : { ...unnamed, name };
  });
  return rewriteReferences({ ...document, nodes, ...(pipes && { pipes }) }, catalog, (read) =>
    read.source === 'marks' ? { ...read, attribute: swap(read.attribute) } : read,
  );
}

/** The share of their settings that two nodes have in common. */
function likeness(one: NodeDocument, other: NodeDocument): number {
  if (one.type !== other.type) return 0;
  const [left, right] = [new Map(Object.entries(one)), new Map(Object.entries(other))];
  const names = [...new Set([...left.keys(), ...right.keys()])].filter((name) => name !== 'id' && name !== 'position');
  return names.filter((name) => canonicalJson(left.get(name)) === canonicalJson(right.get(name))).length / names.length;
}

const standTogether = (one: NodeDocument, other: NodeDocument): boolean =>
  one.position !== undefined && canonicalJson(one.position) === canonicalJson(other.position);

/** From former id to new id, the nodes that were renamed between two versions, perhaps with an edit beside it. */
export function renamedNodes(before: readonly NodeDocument[], after: readonly NodeDocument[]): Map<string, string> {
  const [oldIds, newIds] = [new Set(before.map(({ id }) => id)), new Set(after.map(({ id }) => id))];
  const added = new Set(after.filter(({ id }) => !oldIds.has(id)));
  const renames = new Map<string, string>();
  for (const [index, old] of before.entries()) {
    if (newIds.has(old.id)) continue;
    const isInItsPlace = (node: NodeDocument) =>
      node === after[index] && node.type === old.type && (likeness(old, node) >= 0.5 || standTogether(old, node));
    const found = [...added].find((node) => isInItsPlace(node) || likeness(old, node) === 1);
    if (found && added.delete(found)) renames.set(old.id, found.id);
  }
  return renames;
}
