import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { resolveNode } from './defaults.ts';
import { pipeName, runOrder } from './graph.ts';
import { canonicalJson, type JsonObject } from './json.ts';
import type { ModelDocument } from './model.ts';
import type { Catalog } from './nodes/catalog.ts';
import type { NodeDocument } from './nodes/definition.ts';
import { valueAt } from './paths.ts';
import { referencesIn } from './references.ts';
import { referencesOfField, templateFields } from './templates.ts';

export const hashJson = (value: unknown): string => bytesToHex(sha256(utf8ToBytes(canonicalJson(value)))).slice(0, 32);

/** Settings that say how a node is drawn, or how patiently it asks, and not which rows it gives. */
const INCIDENTAL = new Set([
  ...['label', 'description', 'position'],
  ...['retries', 'timeoutSeconds', 'concurrency', 'rateLimit', 'maxResponseBytes', 'onError'],
]);

const settingsHashes = new WeakMap<NodeDocument, string>();

/** Changes with any of the node's own settings that decide its rows. */
export function settingsHash(node: NodeDocument): string {
  const hash =
    settingsHashes.get(node) ??
    hashJson(Object.fromEntries(Object.entries(node).filter(([name]) => !INCIDENTAL.has(name))));
  settingsHashes.set(node, hash);
  return hash;
}

/**
 * For each node, a text that changes whenever its rows may: with its settings, the parameters that it reads, or
 * anything upstream. A result is stale once its node's fingerprint is another.
 */
export function fingerprints(
  document: ModelDocument,
  catalog: Catalog,
  params: JsonObject = document.params ?? {},
): Map<string, string> {
  const nodes = new Map(document.nodes.map((node) => [node.id, resolveNode(document, node)]));
  const pipes = (document.pipes ?? []).filter(({ from, kind }) => nodes.has(from) && kind !== 'after');
  const found = new Map<string, string>();
  for (const id of runOrder([...nodes.keys()], pipes)) {
    const node = nodes.get(id);
    if (!node) continue;
    const entering = pipes.filter(({ to }) => to === id);
    const references = [
      ...templateFields(node, catalog).flatMap(referencesOfField),
      ...entering.flatMap(({ match }) => Object.values(match ?? {}).flatMap((text) => referencesIn(String(text)))),
    ];
    const read = references
      .filter(({ source }) => source === 'params')
      .map(({ attribute }) => valueAt(params, attribute));
    const inputs = entering.map((pipe) => [
      found.get(pipe.from),
      pipe.kind ?? 'push',
      pipeName(pipe, catalog.find(node)),
      pipe.match,
    ]);
    found.set(id, hashJson([settingsHash(node), read, inputs]));
  }
  return found;
}
