import { defaultNodes } from '../defaults.ts';
import { environmentNames } from '../environments.ts';
import { isJsonObject, type JsonObject } from '../json.ts';
import type { Model, ModelDocument } from '../model.ts';
import type { Catalog } from '../nodes/catalog.ts';
import type { NodeDocument } from '../nodes/definition.ts';
import type { FieldPath } from '../nodes/hinted.ts';
import { isReference, parseTemplate, referencesIn } from '../references.ts';
import { expressionsOf } from '../templates.ts';
import { knownParams, MASK, UNFILLED } from './rule.ts';
import { type RequestParts, replaceSlots, type Slot, slotsAt, slotsOfJson, slotsOfRequest } from './slots.ts';
import { type Piece, piecesOf, USERINFO } from './text.ts';
import { PATH } from './url.ts';

/** A slot of a model. Its `path` starts at the model. */
export interface ModelSlot extends Slot {
  /** Undefined in a default, in a parameter and in the failure webhook. */
  nodeId: string | undefined;
  /** The setting of its request that it is in; `params`; or `text`, for a description or expression. */
  part: keyof RequestParts | 'params' | 'text';
  /** Such as "header Authorization". */
  place: string;
}

type AnyModel = Model | ModelDocument;

/** Each place that holds a node's settings: the defaults of a type, and the nodes themselves. */
const settingsOf = (model: AnyModel): { at: FieldPath; nodeId: string | undefined; node: NodeDocument }[] => [
  ...defaultNodes(model).map((node) => ({ at: ['defaults', node.type], nodeId: undefined, node })),
  ...model.nodes.map((node, index) => ({ at: ['nodes', index], nodeId: node?.id, node })),
];

/** A node that makes requests is one, and so is each request of its sync. */
function requestsOf(model: AnyModel, catalog: Catalog): { at: FieldPath; nodeId?: string; request: RequestParts }[] {
  const { onFailure } = model;
  const ofNodes = settingsOf(model).flatMap(({ at, nodeId, node }) => {
    const definition = catalog.find(node);
    // One of an unknown type is taken for a request, so that a misspelt type shows no credential.
    if (!isJsonObject(node) || (definition && !definition.requests)) return [];
    const { sync } = node as JsonObject;
    const more = Object.entries(isJsonObject(sync) ? sync : {}).flatMap(([name, request]) =>
      isJsonObject(request) ? [{ at: [...at, 'sync', name], nodeId, request }] : [],
    );
    return [{ at, nodeId, request: node as RequestParts }, ...more];
  });
  return isJsonObject(onFailure) ? [...ofNodes, { at: ['onFailure'], request: onFailure }] : ofNodes;
}

function placeOf({ path: [part, index], name, whole }: Slot, request: RequestParts): string {
  if (part === 'body') return name ? `${name} in the body` : 'a token in the body';
  if (part === 'url') return name === USERINFO || name === PATH ? `the ${name} in the URL` : `query parameter ${name}`;
  const rows = (part === 'headers' ? request.headers : request.query) as JsonObject[];
  const row = `${part === 'headers' ? 'header' : 'query parameter'} ${String(rows[Number(index)]?.name ?? '')}`;
  return whole ? row : `${name || 'a token'} in ${row}`;
}

const STRING_LITERAL = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

/** Only a literal can be one. In `"/a?token=" & body.next & "&n=1"`, what stands between two quotes is code. */
function credentialsOfExpression(source: string): Piece[] {
  const literals = [...source.matchAll(STRING_LITERAL)];
  return credentialsOfText(source).filter(
    ({ start, end, number }) =>
      number || literals.some(({ 0: text, index }) => index < start && end < index + text.length),
  );
}

const credentialsOfText = (text: string): Piece[] =>
  piecesOf(text, { inner: true }).filter(({ credential }) => credential);

/** Texts that are no part of a request, into which people still paste a curl command or a token. */
function slotsOfTexts(model: AnyModel, catalog: Catalog): ModelSlot[] {
  const within = (path: FieldPath, text: string, pieces: Piece[], field: string, nodeId?: string): ModelSlot[] =>
    slotsAt(path, text, pieces).map((slot) => ({
      ...slot,
      nodeId,
      part: 'text',
      place: `${slot.name || 'a token'} in the ${field}`,
    }));
  const described = (owner: unknown, at: FieldPath, nodeId?: string): ModelSlot[] => {
    const text = isJsonObject(owner) ? owner.description : undefined;
    if (typeof text !== 'string') return [];
    return within([...at, 'description'], text, credentialsOfText(text), 'description', nodeId);
  };
  const eachDescribed = (owners: unknown, at: FieldPath, nodeId?: string): ModelSlot[] =>
    (Array.isArray(owners) ? owners : []).flatMap((owner, index) => described(owner, [...at, index], nodeId));
  const ofNodes = settingsOf(model).flatMap(({ at, nodeId, node }) => [
    ...described(node, at, nodeId),
    ...expressionsOf(node, catalog).flatMap(([path, source]) =>
      within([...at, ...path], source, credentialsOfExpression(source), 'expression', nodeId),
    ),
  ]);
  return [
    ...described(model, []),
    ...ofNodes,
    ...requestsOf(model, catalog).flatMap(({ at, nodeId, request }) =>
      eachDescribed(request.headers, [...at, 'headers'], nodeId),
    ),
    ...eachDescribed(model.pipes, ['pipes']),
  ];
}

/** Every value of a model's requests and parameters. `given` are the parameters of a run, in place of their defaults. */
export function slotsOfModel(model: AnyModel, catalog: Catalog, given: JsonObject = {}): ModelSlot[] {
  const params = { ...(isJsonObject(model.params) ? model.params : {}), ...given };
  const known = knownParams(params);
  const ofRequests = requestsOf(model, catalog).flatMap(({ at, nodeId, request }) =>
    slotsOfRequest(request, known).map((slot) => ({
      ...slot,
      path: [...at, ...slot.path],
      nodeId,
      part: slot.path[0] as keyof RequestParts,
      place: placeOf(slot, request),
    })),
  );
  const filling = new Set(
    ofRequests
      .flatMap(({ credential, value }) => (credential ? referencesIn(value) : []))
      .flatMap(({ source, attribute }) => (source === 'params' ? attribute : [])),
  );
  const slotsOfParams = (values: unknown, at: FieldPath, where = ''): ModelSlot[] =>
    Object.entries(isJsonObject(values) ? values : {}).flatMap(([name, value]) =>
      slotsOfJson(['params', name], name, value).map((slot): ModelSlot => {
        const path = slot.path.slice(1).join('.');
        const credential = slot.credential || filling.has(path) || filling.has(name);
        const place = `${slot.whole ? '' : `${slot.name || 'a token'} in `}parameter ${path}${where}`;
        return { ...slot, path: [...at, ...slot.path], credential, nodeId: undefined, part: 'params', place };
      }),
    );
  const ofParams = [
    ...slotsOfParams(params, []),
    ...environmentNames(model).flatMap((name) =>
      slotsOfParams(model.environments?.[name]?.params, ['environments', name], ` of environment ${name}`),
    ),
  ];
  return [...ofRequests, ...ofParams, ...slotsOfTexts(model, catalog)];
}

/** Whether a slot holds typed text beside its references. `Bearer $secrets.token` holds none. */
export function isTyped({ value, part }: Pick<ModelSlot, 'value' | 'part'>): boolean {
  if (value.includes(UNFILLED)) return false;
  const parts = part === 'params' ? [value] : parseTemplate(value);
  const typed = parts.filter((one) => !isReference(one)).join(' ');
  if (!parts.some(isReference)) return !/^\s*((Bearer|Basic)\s*)?$/i.test(typed);
  return /[\p{L}\p{N}]/u.test(typed.replace(/^\s*[A-Za-z-]+\s|[\w.-]+=/g, ''));
}

/** The credentials that stand in the model itself. */
export const typedCredentials = (model: AnyModel, catalog: Catalog): ModelSlot[] =>
  slotsOfModel(model, catalog).filter((slot) => slot.credential && isTyped(slot));

/** The parameter that a slot is in, whether that is the model's own or an environment's. */
export const paramNameAt = (path: FieldPath): string => String(path[path[0] === 'environments' ? 3 : 1]);

/** The parameters that are or hold a credential: by their own name or value, or by what they fill. */
export const secretParams = (model: Model, given?: JsonObject): Set<string> =>
  new Set(
    slotsOfModel(model, model.catalog, given).flatMap(({ part, credential, path }) =>
      part === 'params' && credential ? paramNameAt(path) : [],
    ),
  );

export const maskCredentials = (document: ModelDocument, catalog: Catalog): ModelDocument =>
  replaceSlots(document, typedCredentials(document, catalog), () => MASK);
