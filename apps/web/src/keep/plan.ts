import { catalog, DEFAULT_DATABASE } from '@penstock/connectors';
import { hasSetting, type ModelDocument, type NodeDocument } from '@penstock/model';
import type { SyncProposal } from '@penstock/model/api';
import { ORIGIN, placed } from '../document/layout.ts';
import { addNode, findNode, freePosition, newNode, resolvedNodes, rightOf, updateNode } from '../document/nodes.ts';
import { connect, enteringPipes } from '../document/pipes.ts';
import { patched } from '../document/values.ts';

/** What the user may change of a proposal. */
export interface SyncChoices {
  type: string;
  /** Of a database that is a file, without its extension. */
  file: string;
  table: string;
  key: string[];
  hasChildTables: boolean;
}

/** Whether a node reads all of a source by itself, so that a sync can be proposed for it. */
export function canKeep(document: ModelDocument, id: string | undefined): boolean {
  const node = resolvedNodes(document).find((other) => other.id === id);
  const definition = catalog.find(node);
  if (!node || !definition?.requests || !hasSetting(definition, 'incremental')) return false;
  const isWhole = ['incremental', 'window', 'limit'].every((name) => node[name] === undefined);
  return isWhole && enteringPipes(document, node.id).length === 0;
}

export function firstChoices({ nodes }: ModelDocument, node: NodeDocument, { key, lists }: SyncProposal): SyncChoices {
  const site = String(node.connection ?? URL.parse(String(node.url))?.hostname ?? '').replace(/^(www|api)\./, '');
  // The number that made its id free says nothing about its rows.
  const plain = node.id.replace(/_\d+$/, '');
  const table = nodes.some((other) => other.table === plain) ? node.id : plain;
  const file = /[a-z]/i.test(site) ? site.replace(/[^\w-]+/g, '-') : table;
  return { type: DEFAULT_DATABASE, file, table, key, hasChildTables: lists.length > 0 };
}

/** Such as `.sqlite`, or undefined for a database on a server. */
export const extensionOf = (type: string): string | undefined =>
  /\.\w+$/.exec(String(catalog.of({ type }).starter.path))?.[0];

/** Adds the exporter, and has the source ask for changes. Without a key, each run replaces the table. */
export function withSync(before: ModelDocument, sourceId: string, proposal: SyncProposal, choices: SyncChoices) {
  const { type, file, table, key, hasChildTables } = choices;
  const document = placed(before);
  const [extension, isMerged] = [extensionOf(type), key.length > 0];
  const exporter = patched(newNode(document, type), {
    path: extension && file.trim() + extension,
    table: table.trim(),
    mode: isMerged ? 'merge' : 'replace',
    key: isMerged ? key : undefined,
    nested: isMerged && hasChildTables ? 'tables' : undefined,
    position: freePosition(document, rightOf(findNode(document, sourceId)?.position ?? ORIGIN)),
  });
  const source = isMerged ? { key, incremental: proposal.incremental } : {};
  return {
    exporterId: exporter.id,
    document: connect(addNode(updateNode(document, sourceId, source), exporter), sourceId, exporter.id),
  };
}
