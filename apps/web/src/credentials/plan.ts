import type { CollectorDocument } from '@penstock/connectors';
import { catalog } from '@penstock/connectors';
import {
  type ConnectionDocument,
  connectionVariable,
  isMovable,
  isReference,
  type JsonObject,
  keepSecret,
  knownParams,
  type ModelDocument,
  type ModelSlot,
  moveToSecrets,
  type NodeDocument,
  PenstockError,
  parseTemplate,
  percentDecoded,
  referencesIn,
  referencesOfField,
  rewriteNode,
  templateFields,
  textOf,
  typedCredentials,
  valueAt,
} from '@penstock/model';
import type { ConnectionEntry } from '@penstock/model/api';
import { shareCommonSettings, stopSharing, takersOf } from '../document/defaults.ts';
import { changeNodes, resolvedNodes } from '../document/nodes.ts';
import { patched } from '../document/values.ts';

type HttpDraft = CollectorDocument;
export type Known = Pick<ConnectionEntry, 'name' | 'source'> & { settings?: ConnectionDocument | undefined };

const paramOf = ({ path }: ModelSlot): string => path.slice(1).join('.');

const paramsReadBy = (node: NodeDocument): string[] =>
  templateFields(node, catalog)
    .flatMap(referencesOfField)
    .flatMap(({ source, attribute }) => (source === 'params' ? attribute : []));

/** What can be moved out of a node and the parameters that it reads; without a node, out of the model's own settings. */
export function movableCredentials(document: ModelDocument, nodeId: string | undefined): ModelSlot[] {
  const readers = resolvedNodes(document).filter(
    (node) => (nodeId ?? node.id) === node.id && catalog.find(node)?.requests,
  );
  const read = new Set(readers.flatMap(paramsReadBy));
  return typedCredentials(document, catalog).filter((slot) => {
    if (slot.part === 'params') return read.has(paramOf(slot));
    return slot.nodeId === nodeId && slot.part !== 'text' && isMovable(slot);
  });
}

/** The connections as they will be once the credentials are in them. */
class Connections {
  readonly changed = new Map<string, ConnectionDocument>();

  constructor(private readonly known: readonly Known[]) {}

  /** A copy to add secrets to. It keeps its masks, for which the server puts back what it has. */
  open(name: string): ConnectionDocument & { secrets: Record<string, string> } {
    const entry = this.known.find((other) => other.name === name);
    const settings = this.changed.get(name) ?? entry?.settings;
    if (!settings)
      throw new PenstockError(`There is no connection "${name}" to move them to. Add it, or choose another.`);
    if (entry && entry.source !== 'saved') {
      throw new PenstockError(
        `Connection "${name}" is set outside the editor. Add the credential to its secrets there, and write $secrets.name here.`,
      );
    }
    const copy = { ...settings, secrets: { ...settings.secrets } };
    this.changed.set(name, copy);
    return copy;
  }

  add(settings: ConnectionDocument): string {
    const host =
      new URL(settings.url).hostname
        .replace(/[^a-z\d]+/g, '-')
        .replace(/^-|-$/g, '')
        .slice(0, 56) || 'api';
    const taken = new Set([...this.known.map(({ name }) => name), ...this.changed.keys()].map(connectionVariable));
    let name = host;
    for (let number = 2; taken.has(connectionVariable(name)); number++) name = `${host}-${number}`;
    this.changed.set(name, settings);
    return name;
  }

  /** One that holds secrets alone adds nothing to a request, so nodes can share it. */
  toOrigin(origin: string): string {
    const isBare = ({ url, secrets, headers = [], ...rest }: ConnectionDocument): boolean =>
      url === origin && headers.length === 0 && Object.keys(rest).length === 0;
    const saved = this.known.flatMap(({ name, source, settings }) =>
      source === 'saved' && settings ? [[name, settings] as const] : [],
    );
    return [...this.changed, ...saved].find(([, settings]) => isBare(settings))?.[0] ?? this.add({ url: origin });
  }
}

function originOf(url: string, params: JsonObject, owner: string): string {
  const known = knownParams(params);
  const filled = parseTemplate(url.trim()).map((part) => (isReference(part) ? (known(part) ?? '<') : part));
  const start = /^https?:\/\/[^/?#]+/i.exec(filled.join(''))?.[0].replace(/\/\/.*@/, '//') ?? '';
  if (URL.canParse(start)) return new URL(start).origin;
  throw new PenstockError(
    `A connection is to one server, and the URL of ${owner} names none. Complete it, or choose a connection.`,
  );
}

/** The node on a connection to its server, which takes a user and password in the URL as its own. */
function connected(node: HttpDraft, params: JsonObject, connections: Connections): HttpDraft & { connection: string } {
  if (node.connection) return { ...node, connection: node.connection };
  const url = String(node.url ?? '').trim();
  const origin = originOf(url, params, node.id);
  const [start = '', userinfo] = /^https?:\/\/(?:([^/?#]*)@)?[^/?#]*/i.exec(url) ?? [];
  if (start === '' || referencesIn(start).length > 0) return { ...node, connection: connections.toOrigin(origin) };
  const [username = '', ...password] = parseTemplate(userinfo ?? '')
    .join('')
    .split(':')
    .map(percentDecoded);
  const connection = userinfo
    ? connections.add({ url: origin, auth: { type: 'basic', username, password: password.join(':') } })
    : connections.toOrigin(origin);
  const path = url.slice(start.length);
  return { ...node, connection, url: path.startsWith('//') ? origin + path : path || '/' };
}

function moveOutOfNode(node: HttpDraft, params: JsonObject, connections: Connections): HttpDraft {
  const placed = connected(node, params, connections);
  const slots = typedCredentials({ penstock: 1, params, nodes: [placed] }, catalog).flatMap((slot) =>
    slot.nodeId === undefined || slot.part === 'text' ? [] : { ...slot, path: slot.path.slice(2) },
  );
  if (slots.length === 0) return placed;
  const settings = connections.open(placed.connection);
  const { request, secrets } = moveToSecrets(placed, slots, settings.secrets);
  settings.secrets = secrets;
  return request;
}

function withoutParam(params: JsonObject, [step = '', ...rest]: string[]): JsonObject {
  return patched(params, { [step]: rest.length > 0 ? withoutParam(params[step] as JsonObject, rest) : undefined });
}

/** Every node that read the parameter reads a secret of its own connection in its place. */
function moveParam(document: ModelDocument, slot: ModelSlot, connections: Connections): ModelDocument {
  const params = document.params ?? {};
  const param = paramOf(slot);
  const value = valueAt(params, param);
  if (value === undefined) return document;
  const moved = changeNodes(document, (node) => {
    const read = paramsReadBy(node).filter((name) => `${param}.`.startsWith(`${name}.`));
    if (read.length === 0) return node;
    if (!catalog.find(node)?.requests || read.some((name) => name !== param)) {
      throw new PenstockError(`${node.id} reads parameter ${param} where a connection's secret cannot stand.`);
    }
    const placed = connected(node as HttpDraft, params, connections);
    const attribute = keepSecret(connections.open(placed.connection).secrets, param, textOf(value));
    return rewriteNode(placed, catalog, (one) =>
      one.source === 'params' && one.attribute === param ? { source: 'secrets', attribute } : one,
    );
  });
  const kept = withoutParam(params, slot.path.slice(1).map(String));
  return patched(moved, { params: Object.keys(kept).length > 0 ? kept : undefined });
}

/** A webhook takes no references, so all of its URL becomes a connection. */
function moveWebhook(document: ModelDocument, connections: Connections): ModelDocument {
  const { url = '', connection } = document.onFailure ?? {};
  if (connection)
    throw new PenstockError(`Put the webhook's whole URL in connection "${connection}", and clear it here.`);
  originOf(url, {}, 'the failure webhook');
  return { ...document, onFailure: { connection: connections.add({ url: url.trim() }) } };
}

/** A default's credential leaves each node that takes it, and what the nodes then have in common is shared again. */
function moveOutOfDefault(document: ModelDocument, { path }: ModelSlot, connections: Connections): ModelDocument {
  const [, type = '', name = ''] = path.map(String);
  const takers = takersOf(document, type, name).map(({ id }) => id);
  const moved = changeNodes(stopSharing(document, type, name), (node) =>
    takers.includes(node.id) ? moveOutOfNode(node as HttpDraft, document.params ?? {}, connections) : node,
  );
  return shareCommonSettings(moved, [type]);
}

/** The model without what `movableCredentials` lists, sending the same requests, and the connections to save for it. */
export function planMove(before: ModelDocument, nodeId: string | undefined, known: readonly Known[]) {
  const connections = new Connections(known);
  const slots = movableCredentials(before, nodeId);
  let document = before;
  if (slots.some(({ path }) => path[0] === 'onFailure')) document = moveWebhook(document, connections);
  if (slots.some((slot) => slot.nodeId !== undefined)) {
    document = changeNodes(document, (node) =>
      node.id === nodeId ? moveOutOfNode(node as HttpDraft, before.params ?? {}, connections) : node,
    );
  }
  for (const slot of slots) if (slot.path[0] === 'defaults') document = moveOutOfDefault(document, slot, connections);
  for (const slot of slots) if (slot.part === 'params') document = moveParam(document, slot, connections);
  return { document, connections: connections.changed };
}
