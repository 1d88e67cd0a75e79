import { catalog } from '@penstock/connectors';
import {
  canonicalJson,
  defaultsOf,
  fieldSource,
  hasSetting,
  type ModelDocument,
  type NodeDocument,
  OWN_FIELDS,
  resolveNode,
  withoutInherited,
} from '@penstock/model';
import { specOf } from '../schema/spec.ts';
import { mapNodes, resolvedNodes } from './nodes.ts';
import { isSame } from './shape.ts';
import { patched, unlessEmpty, withHead } from './values.ts';

/** These say which node it is and what it reads or writes, so two that agree do so by chance. */
const PERSONAL = [...OWN_FIELDS, 'label', 'description', 'url', 'table', 'rows', 'columnNames', 'steps'];

export function canBeShared(type: string, name: string): boolean {
  const definition = catalog.of({ type });
  const isSql = (setting: string) => specOf(definition.schema).properties?.[setting]?.widget === 'sql';
  // A database's file holds many tables, while any other file is one node's.
  if (name === 'path') return hasSetting(definition, 'table') || isSql('query');
  return !PERSONAL.includes(name) && !isSql(name);
}

/** Changes the defaults of a type, and with them every node that takes them. An undefined one is removed. */
export function updateDefaults(document: ModelDocument, type: string, changes: object): ModelDocument {
  const settings = unlessEmpty(patched(defaultsOf(document, type), changes));
  return withHead(document, { defaults: unlessEmpty(patched(document.defaults ?? {}, { [type]: settings })) });
}

/** Sets or removes a default, while the nodes for which `keeps` holds go on as they were. */
function withDefault(
  document: ModelDocument,
  { type, name, value }: { type: string; name: string; value: unknown },
  keeps: (node: NodeDocument) => boolean,
): ModelDocument {
  const changed = updateDefaults(document, type, { [name]: value });
  return mapNodes(changed, (node) =>
    node.type === type && keeps(node)
      ? patched(node, { [name]: withoutInherited(changed, resolveNode(document, node))[name] })
      : node,
  );
}

/** Makes a node's setting the default of its type. Nodes without one of their own take it, and the others keep theirs. */
export function makeDefault(document: ModelDocument, source: NodeDocument, name: string): ModelDocument {
  const { type, [name]: value } = source;
  const states = (node: NodeDocument) => isSame(resolveNode(document, node)[name], value);
  return withDefault(document, { type, name, value }, states);
}

/** Writes a default into the nodes that take it. */
export const stopSharing = (document: ModelDocument, type: string, name: string): ModelDocument =>
  withDefault(document, { type, name, value: undefined }, () => true);

/** Changes settings as they are written, so that an undefined one goes back to the default. */
export const stateSettings = (document: ModelDocument, ids: readonly string[], settings: object): ModelDocument =>
  mapNodes(document, (node) => (ids.includes(node.id) ? patched(node, settings) : node));

/** The nodes that take a default, in whole or in part. */
export const takersOf = (document: ModelDocument, type: string, name: string): NodeDocument[] =>
  document.nodes.filter(
    (node) => node.type === type && ['inherited', 'merged'].includes(fieldSource(document, node, name)),
  );

/** What is worth a default: a value that most nodes have, and that saves more lines than the nodes without it need. */
function commonValue(values: unknown[], name: string): unknown {
  const count = (holds: (value: unknown) => boolean) => values.filter(holds).length;
  const pays = (holders: number, lacking: number) => holders * 2 > values.length && holders > 1 + lacking;
  if ((name === 'headers' || name === 'query') && values.some(Array.isArray)) {
    const entries = new Map(values.flat().map((entry) => [canonicalJson(entry), entry]));
    const common = [...entries.values()].filter((entry) => {
      const holders = count((list) => Array.isArray(list) && list.some((other) => isSame(other, entry)));
      return pays(holders, values.length - holders);
    });
    return common.length > 0 ? common : undefined;
  }
  const lacking = count((value) => value === undefined);
  return values.find(
    (value) =>
      value !== undefined &&
      pays(
        count((other) => isSame(other, value)),
        lacking,
      ),
  );
}

/** Moves what the nodes of a type have in common into its defaults. Every node runs exactly as before. */
export function shareCommonSettings(document: ModelDocument, types = document.nodes.map(({ type }) => type)) {
  let shared = document;
  for (const type of new Set(types)) {
    const nodes = resolvedNodes(document).filter((node) => node.type === type);
    const valuesIn = (model: ModelDocument, name: string) =>
      resolvedNodes(model).flatMap((node) => (node.type === type ? [node[name]] : []));
    for (const name of new Set(nodes.flatMap(Object.keys))) {
      if (!canBeShared(type, name) || Object.hasOwn(defaultsOf(document, type), name)) continue;
      const values = valuesIn(document, name);
      const value = commonValue(values, name);
      if (value === undefined) continue;
      const tried = withDefault(shared, { type, name, value }, () => true);
      // A merged list may come out in another order.
      if (valuesIn(tried, name).every((now, at) => isSame(now, values[at]))) shared = tried;
    }
  }
  return shared;
}
