import { percentDecoded } from './credentials/values.ts';
import { canonicalJson, isJsonObject, type Json, type JsonObject } from './json.ts';
import type { ModelDocument } from './model.ts';
import type { NodeDocument } from './nodes/definition.ts';
import type { FieldPath } from './nodes/hinted.ts';

/** Whatever has `defaults`. In a draft they may be of any shape. */
type Owner = { defaults?: unknown };

/** These tell nodes apart, so no default gives them. */
export const OWN_FIELDS = ['id', 'type', 'position'];

/** Where a value stands in the file: in the node, or in the defaults of its type. */
export interface Origin {
  from: 'node' | 'defaults';
  path: FieldPath;
}

export function defaultsOf({ defaults }: Owner, type: unknown): JsonObject {
  const isThere = isJsonObject(defaults) && typeof type === 'string' && Object.hasOwn(defaults, type);
  const found = isThere ? defaults[type] : undefined;
  return isJsonObject(found) ? found : {};
}

function defaultFor(owner: Owner, node: NodeDocument, name: string): Json | undefined {
  const defaults = defaultsOf(owner, node.type);
  return OWN_FIELDS.includes(name) || !Object.hasOwn(defaults, name) ? undefined : (defaults[name] ?? undefined);
}

function entryName(list: string, entry: unknown): string | undefined {
  if (!isJsonObject(entry) || typeof entry.name !== 'string') return undefined;
  return list === 'headers' ? entry.name.toLowerCase() : entry.name;
}

function namesInUrl(url: unknown): string[] {
  const query = typeof url === 'string' ? /^[^#?]*\?([^#]*)/.exec(url)?.[1] : undefined;
  return query?.split('&').map((parameter) => percentDecoded(parameter.split('=', 1)[0] ?? '')) ?? [];
}

/** The entries of a list that merges by name: the defaults that the node does not name, and then its own. */
function mergedEntries(owner: Owner, node: NodeDocument, name: string): (Origin & { value: Json })[] | undefined {
  const [shared, own = []] = [defaultFor(owner, node, name), node[name]];
  if ((name !== 'headers' && name !== 'query') || !Array.isArray(shared) || !Array.isArray(own)) return undefined;
  const named = new Set(own.map((entry) => entryName(name, entry)));
  if (name === 'query') for (const inUrl of namesInUrl(node.url)) named.add(inUrl);
  const unsets = (entry: Json): boolean =>
    isJsonObject(entry) &&
    entry.value === null &&
    shared.some((one) => entryName(name, one) === entryName(name, entry));
  const from = (source: Origin['from'], entries: Json[]) =>
    entries.map((value, index) => ({ from: source, path: [name, index], value }));
  return [
    ...from('defaults', shared).filter(({ value }) => !named.has(entryName(name, value))),
    ...from('node', own).filter(({ value }) => !unsets(value)),
  ];
}

// Equal inputs give the same object, which hashes and the editor's views are cached by.
const resolvedNodes = new WeakMap<NodeDocument, { defaults: JsonObject; resolved: NodeDocument }>();

/** The node as it runs. Its own field wins whole, null unsets one, and `headers` and `query` merge by name. */
export function resolveNode(owner: Owner, node: NodeDocument): NodeDocument {
  const defaults = defaultsOf(owner, isJsonObject(node) ? node.type : undefined);
  const names = Object.keys(defaults);
  if (names.length === 0) return node;
  const known = resolvedNodes.get(node);
  if (known?.defaults === defaults) return known.resolved;
  const settings = new Map(Object.entries(node));
  for (const name of names.filter((one) => defaultFor(owner, node, one) !== undefined)) {
    const merged = mergedEntries(owner, node, name)?.map(({ value }) => value);
    if (node[name] === null || merged?.length === 0) settings.delete(name);
    else settings.set(name, merged ?? node[name] ?? defaults[name]);
  }
  const resolved = Object.fromEntries(settings) as NodeDocument;
  resolvedNodes.set(node, { defaults, resolved });
  return resolved;
}

/** The same model with each default written into its nodes. */
export function resolveDefaults(document: ModelDocument): ModelDocument {
  if (document.defaults === undefined) return document;
  const { defaults: _defaults, ...rest } = document;
  return { ...rest, nodes: document.nodes.map((node) => resolveNode(document, node)) };
}

/** Where the value at a path of the resolved node is written. */
export function whereWritten(owner: Owner, node: NodeDocument, path: FieldPath): Origin {
  const [name, index, ...rest] = path;
  if (typeof name !== 'string') return { from: 'node', path };
  const entry = typeof index === 'number' ? mergedEntries(owner, node, name)?.[index] : undefined;
  if (entry) return { from: entry.from, path: [...entry.path, ...rest] };
  const isInherited = node[name] === undefined && defaultFor(owner, node, name) !== undefined;
  return { from: isInherited ? 'defaults' : 'node', path };
}

/**
 * How a node stands to the default for one field. Without a default it is the node's `own`; with one it is
 * `inherited`, `overridden`, `unset` by null, or a list that is `merged`.
 */
export function fieldSource(
  owner: Owner,
  node: NodeDocument,
  name: string,
): 'own' | 'inherited' | 'overridden' | 'unset' | 'merged' {
  if (defaultFor(owner, node, name) === undefined) return 'own';
  if (node[name] === undefined) return 'inherited';
  if (node[name] === null) return 'unset';
  return mergedEntries(owner, node, name) ? 'merged' : 'overridden';
}

function ownEntries(name: string, shared: Json[], wanted: Json[], url: unknown): Json[] {
  const called = (entries: Json[], like: Json): Json[] =>
    entries.filter((entry) => entryName(name, entry) === entryName(name, like));
  const inUrl = name === 'query' ? namesInUrl(url) : [];
  const isInUrl = (entry: Json): boolean => inUrl.includes(entryName(name, entry) ?? '');
  const differs = (entry: Json): boolean =>
    isInUrl(entry) || canonicalJson(called(shared, entry)) !== canonicalJson(called(wanted, entry));
  const dropped = shared.filter(isJsonObject).filter((entry) => !isInUrl(entry) && called(wanted, entry).length === 0);
  return [...wanted.filter(differs), ...dropped.map((entry) => ({ name: entry.name ?? '', value: null }))];
}

/** The reverse of `resolveNode`: the least that a node has to state, to run with these settings. */
export function withoutInherited(owner: Owner, resolved: NodeDocument): NodeDocument {
  const settings = new Map(Object.entries(resolved));
  for (const name of Object.keys(defaultsOf(owner, resolved.type))) {
    const [shared, wanted] = [defaultFor(owner, resolved, name), resolved[name]];
    if (shared === undefined) continue;
    const merges = (name === 'headers' || name === 'query') && Array.isArray(shared) && Array.isArray(wanted);
    const entries = merges ? ownEntries(name, shared, wanted, resolved.url) : undefined;
    if (entries ? entries.length === 0 : canonicalJson(shared) === canonicalJson(wanted)) settings.delete(name);
    else settings.set(name, entries ?? wanted ?? null);
  }
  return Object.fromEntries(settings) as NodeDocument;
}

/** The defaults of each type in the form of a node, for what reads or rewrites a node's settings. */
export const defaultNodes = ({ defaults }: Owner): NodeDocument[] =>
  Object.entries(isJsonObject(defaults) ? defaults : {}).flatMap(([type, settings]) =>
    isJsonObject(settings) ? [{ ...settings, id: '', type }] : [],
  );
