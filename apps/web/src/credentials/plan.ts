import type { CollectorDocument } from '@penstock/connectors';
import { catalog } from '@penstock/connectors';
import {
  environmentNames,
  isJsonObject,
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
import { shareCommonSettings, stopSharing, takersOf } from '../document/defaults.ts';
import { mapOverrides } from '../document/environments.ts';
import { changeNodes, resolvedNodes } from '../document/nodes.ts';
import { patched, unlessEmpty } from '../document/values.ts';
import { Connections, type Known } from './connections.ts';
import { paramsIn, shareSecret } from './environments.ts';

type HttpDraft = CollectorDocument;

const paramOf = ({ path }: ModelSlot): string => path.slice(path.indexOf('params') + 1).join('.');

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
function connected(
  node: HttpDraft,
  document: ModelDocument,
  connections: Connections,
): HttpDraft & { connection: string } {
  if (node.connection) return { ...node, connection: node.connection };
  const url = String(node.url ?? '').trim();
  const originIn = (environment?: string) => originOf(url, paramsIn(document, environment), node.id);
  const origin = originIn();
  if (environmentNames(document).some((name) => originIn(name) !== origin)) {
    throw new PenstockError(
      `The server of ${node.id} differs between the environments. Choose a connection for it first, and one for each environment.`,
    );
  }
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

function moveOutOfNode(node: HttpDraft, document: ModelDocument, connections: Connections): HttpDraft {
  const { params } = document;
  const placed = connected(node, document, connections);
  const slots = typedCredentials({ penstock: 1, params, nodes: [placed] }, catalog).flatMap((slot) =>
    slot.nodeId === undefined || slot.part === 'text' ? [] : { ...slot, path: slot.path.slice(2) },
  );
  if (slots.length === 0) return placed;
  const settings = connections.open(placed.connection);
  const { request, secrets } = moveToSecrets(placed, slots, settings.secrets);
  const added = Object.entries(secrets).filter(([secret]) => !Object.hasOwn(settings.secrets, secret));
  settings.secrets = secrets;
  for (const [secret, value] of added)
    shareSecret(document, connections, { connection: placed.connection, secret }, () => value);
  return request;
}

function withoutParam(params: JsonObject, [step = '', ...rest]: string[]): JsonObject {
  const inner = params[step];
  if (rest.length === 0) return patched(params, { [step]: undefined });
  return isJsonObject(inner) ? { ...params, [step]: withoutParam(inner, rest) } : params;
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
    const placed = connected(node as HttpDraft, document, connections);
    const attribute = keepSecret(connections.open(placed.connection).secrets, param, textOf(value));
    const valueIn = (environment: string) => textOf(valueAt(paramsIn(document, environment), param) ?? '');
    shareSecret(document, connections, { connection: placed.connection, secret: attribute }, valueIn);
    return rewriteNode(placed, catalog, (one) =>
      one.source === 'params' && one.attribute === param ? { source: 'secrets', attribute } : one,
    );
  });
  const without = (values: JsonObject) =>
    withoutParam(values, slot.path.slice(slot.path.indexOf('params') + 1).map(String));
  return patched(mapOverrides(moved, 'params', without), { params: unlessEmpty(without(params)) });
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
    takers.includes(node.id) ? moveOutOfNode(node as HttpDraft, document, connections) : node,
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
      node.id === nodeId ? moveOutOfNode(node as HttpDraft, before, connections) : node,
    );
  }
  for (const slot of slots) if (slot.path[0] === 'defaults') document = moveOutOfDefault(document, slot, connections);
  for (const slot of slots) if (slot.part === 'params') document = moveParam(document, slot, connections);
  return { document, connections: connections.changed };
}
