import { type Connection, type Header, isNamed, MASK, type PlannedHeader, suspicionOf } from '@penstock/model';
import type { Hop, Send } from '../hop.ts';
import { missingFrom, parametersOf, type Target, withParameters } from '../target.ts';
import { basicCredentials } from '../wire/dial.ts';
import type { Authenticator } from './authenticator.ts';
import { authSchemeOf } from './schemes.ts';

/** What a connection adds to the hops on its own origin. */
export interface Credentials {
  wrap(next: Send): Send;
  /** The hop as it will be sent, with a placeholder for any token. */
  describe(hop: Hop): Hop;
}

/** Fills in `$secrets.name`. All else stays as it is, since a password may well hold a dollar sign. */
export function withSecrets(text: string, secrets: Connection['secrets'], encode = (value: string) => value): string {
  return text.replace(/\$secrets\.([\p{L}\p{N}_]+)|\$\{secrets\.([^{}]+)\}/gu, (whole, bare, braced) => {
    const name: string = bare ?? braced;
    return Object.hasOwn(secrets, name) ? encode(secrets[name] ?? '') : whole;
  });
}

export const enabledHeaders = (rows: Connection['headers'], secrets: Connection['secrets']): Header[] =>
  rows.filter(({ enabled }) => enabled).map(({ name, value }) => ({ name, value: withSecrets(value, secrets) }));

/** Adds the connection's headers to a hop, but for those that it has itself. */
export function withHeaders(hop: Hop, headers: readonly Header[]): Hop {
  const added = headers
    .filter(({ name }) => !hop.headers.some((own) => isNamed(own, name)))
    .map((header): PlannedHeader => ({ ...header, source: 'connection' }));
  return { ...hop, headers: [...hop.headers, ...added] };
}

/** `auth` beats the connection's plain headers of the same name, except that cookies add up. */
function merged(plain: readonly Header[], auth: readonly Header[]): Header[] {
  const cookies = [...plain, ...auth].filter((header) => isNamed(header, 'cookie'));
  const kept = [...plain.filter(({ name }) => !auth.some((header) => isNamed(header, name))), ...auth];
  if (cookies.length < 2) return kept;
  const cookie = { name: 'Cookie', value: cookies.map(({ value }) => value).join('; ') };
  return [...kept.filter((header) => !isNamed(header, 'cookie')), cookie];
}

/** The headers that the connection has beside its auth. None of them stands in for an Authorization that is held back. */
function plainHeaders({ headers, secrets }: Connection, { userinfo }: Target, ofAuth: readonly Header[]): Header[] {
  const isAuthorization = (header: Header): boolean => isNamed(header, 'authorization');
  const ofUrl = userinfo === undefined ? [] : [{ name: 'Authorization', value: basicCredentials(userinfo) }];
  const plain = merged(enabledHeaders(headers, secrets), ofUrl);
  return ofAuth.some(isAuthorization) ? plain.filter((header) => !isAuthorization(header)) : plain;
}

export function credentialsOf(connection: Connection, base: Target, auth: Authenticator = {}): Credentials {
  const described =
    auth.headers ?? (connection.auth && authSchemeOf(connection.auth)?.describe(connection.auth, 'placeholder')) ?? [];
  const plain = plainHeaders(connection, base, described);
  const inherited = parametersOf(base.search).filter(({ name }) => suspicionOf(name) !== 'no');
  const { parameter: key } = auth;
  const isSameOrigin = (hop: Hop): boolean => !hop.crossOrigin && hop.target.origin === base.origin;

  function addAuth(hop: Hop, headers: readonly Header[], parameter = key): Hop {
    const missing = missingFrom(hop.target.search, parameter ? [...inherited, parameter] : inherited);
    return { ...withHeaders(hop, merged(plain, headers)), target: withParameters(hop.target, missing) };
  }

  /** A server that copies the query into a redirect would take the key to another origin. */
  function stripAuth(hop: Hop): Hop {
    const present = parametersOf(hop.target.search);
    const kept = present.filter(({ name, value }) => name !== key?.name || value !== key.value);
    return kept.length === present.length
      ? hop
      : { ...hop, target: withParameters({ ...hop.target, search: '' }, kept) };
  }

  const maskedKey = key && { ...key, raw: `${key.name}=${MASK}` };
  return {
    describe: (hop) => (isSameOrigin(hop) ? addAuth(hop, described, maskedKey) : stripAuth(hop)),
    wrap: (next) => async (hop, call) => {
      if (!isSameOrigin(hop)) return next(stripAuth(hop), call);
      if (!auth.authorize) return next(addAuth(hop, described), call);
      const { headers, target = hop.target, onAccepted, onUnauthorized } = await auth.authorize(addAuth(hop, []), call);
      const reply = await next(addAuth({ ...hop, target }, headers), call);
      const replaced = headers.length > 0 && headers.every(({ name }) => hop.headers.some((own) => isNamed(own, name)));
      if (reply.status !== 401) onAccepted?.(reply);
      else if (!replaced) onUnauthorized?.(reply);
      return reply;
    },
  };
}
