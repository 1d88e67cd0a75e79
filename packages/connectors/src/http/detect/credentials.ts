import { unescape as percentDecode } from 'node:querystring';
import {
  type Auth,
  type ConnectionDocument,
  type Header,
  isMovable,
  isNamed,
  isTyped,
  moveToSecrets,
  PATH,
  type RequestParts,
  type Slot,
  slotsOfRequest,
  USERINFO,
} from '@penstock/model';
import { collectorFrom, type PastedRequest, type PlainRequest } from '../../importers/curl.ts';
import type { CollectorDocument } from '../settings/nodes.ts';
import { type Parameter, parametersOf, withoutParameter } from './parameters.ts';

type Collector = CollectorDocument;

export interface Separated {
  /** Without what the connection adds by itself. The values of `secrets` are still in it. */
  request: PlainRequest;
  connection: ConnectionDocument | undefined;
  /** Where the credentials were, such as "header Authorization". */
  places: string[];
  /** The query parameters that held one. */
  parameters: Parameter[];
  /** No other connection can stand in for a credential there. */
  inBody: boolean;
}

const credentialsOf = (request: RequestParts): Slot[] =>
  slotsOfRequest(request).filter((slot) => slot.credential && isMovable(slot) && isTyped({ ...slot, part: 'body' }));

/** As a template, since no pasted text is a reference. */
const credentialsIn = (request: PlainRequest): Slot[] => credentialsOf(collectorFrom(request, 'pasted'));

/** Moves everything secret in a pasted request into a connection to its origin. */
export function separateCredentials(pasted: PlainRequest & Pick<PastedRequest, 'proxy'>): Separated {
  const { origin, username, password } = new URL(pasted.url);
  const hasUser = username !== '' || password !== '';
  const found = credentialsIn(pasted);
  const inPart = (part: string): Slot[] => found.filter(({ path, name }) => path[0] === part && name !== USERINFO);
  let headers: Header[] = pasted.headers.filter((_, index) => inPart('headers').some(({ path }) => path[1] === index));
  const parameters = parametersOf(pasted).filter(
    (parameter) => parameter.in === 'query' && inPart('url').some(({ name }) => name === parameter.param),
  );
  const inBody = inPart('body').length > 0;
  const places = [
    ...(hasUser ? ['the user and password'] : []),
    ...headers.map(({ name }) => `header ${name}`),
    ...inPart('url').map(({ name }) => (name === PATH ? 'the path' : `query parameter ${name}`)),
    ...inPart('body').map(({ name }) => `${name || 'a token'} in the body`),
    ...(pasted.proxy ? ['the proxy'] : []),
  ];
  let request: PlainRequest = {
    method: pasted.method,
    url: pasted.url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1'),
    headers: pasted.headers.filter((header) => !headers.includes(header)),
    body: pasted.body,
  };
  if (places.length === 0) return { request, connection: undefined, places, parameters, inBody };

  const authorization = headers.find((header) => isNamed(header, 'authorization'));
  const bearer = /^Bearer (\S+)$/.exec(authorization?.value ?? '')?.[1];
  const user = { username: percentDecode(username), password: percentDecode(password) };
  const [key] = parameters;
  let auth: Auth | undefined;
  // A key in the query takes the one place for auth, since only there is it added to next-page links too.
  if (key) {
    auth = { type: 'api-key', in: 'query', name: key.param, value: String(key.value) };
    request = withoutParameter(request, key);
    const basic = Buffer.from(`${user.username}:${user.password}`).toString('base64');
    if (hasUser && !authorization) headers.push({ name: 'Authorization', value: `Basic ${basic}` });
  } else if (bearer) {
    auth = { type: 'bearer', token: bearer };
    headers = headers.filter((header) => header !== authorization);
  } else if (hasUser && !authorization) {
    auth = { type: 'basic', ...user };
  }
  const rest = collectorFrom(request, 'pasted');
  const connection = {
    url: origin,
    ...(auth && { auth }),
    headers,
    secrets: moveToSecrets(rest, credentialsOf(rest)).secrets,
    ...(pasted.proxy && { proxy: pasted.proxy.includes('://') ? pasted.proxy : `http://${pasted.proxy}` }),
  };
  return { request, connection, places, parameters, inBody };
}

/** The node with references in the place of the secrets that `separateCredentials` took from its request. */
export const withSecretReferences = (node: Collector, secrets: Record<string, string> = {}): Collector => {
  const isHeld = (slot: Slot): boolean =>
    Object.keys(moveToSecrets(node, [slot], secrets).secrets).length === Object.keys(secrets).length;
  return moveToSecrets(node, credentialsOf(node).filter(isHeld), secrets).request;
};
