import { type Connection, type Header, isNamed, MASK, type PlannedHeader, suspicionOf } from '@penstock/model';
import type { Call, Hop, Send } from '../hop.ts';
import { missingFrom, type Parameter, parametersOf, type Target, withParameters } from '../target.ts';
import { basic } from '../wire/dial.ts';
import type { Access, Session } from './session.ts';

const MOST_RENEWALS = 5;

/** What a connection adds to the hops on its own origin. */
export interface Credentials {
  wrap(next: Send): Send;
  /** The hop as it will be sent, with a stand-in for any token. */
  outline(hop: Hop): Hop;
}

export const bearer = (token: string): Header => ({
  name: 'Authorization',
  value: `Bearer ${token.trim().replace(/^bearer\s+/i, '')}`,
});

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

function fixedAuth({ auth }: Connection, base: Target): { headers: Header[]; parameters: Parameter[] } {
  const userinfo = auth?.type === 'basic' ? `${auth.username}:${auth.password}` : base.userinfo;
  const headers = userinfo === undefined ? [] : [{ name: 'Authorization', value: basic(userinfo) }];
  const parameters = parametersOf(base.search).filter(({ name }) => suspicionOf(name) !== 'no');
  if (auth?.type === 'bearer') return { headers: [bearer(auth.token)], parameters };
  if (auth?.type !== 'api-key') return { headers, parameters };
  const key = { name: auth.name, value: auth.value.trim() };
  if (auth.in === 'header') return { headers: merged(headers, [key]), parameters };
  const raw = `${encodeURIComponent(key.name)}=${encodeURIComponent(key.value)}`;
  return { headers, parameters: [...parameters, { ...key, raw }] };
}

/**
 * A 401 is answered with one renewal. A request that was merely handed another's new token, and found it used up,
 * has not had its renewal yet.
 */
function mayRenew({ renewals }: Call, access: Access): boolean {
  return renewals.length === 0 || (access.hasWorked && !renewals.includes('own') && renewals.length < MOST_RENEWALS);
}

export function credentialsOf(connection: Connection, base: Target, session: Session | undefined): Credentials {
  const fixed = fixedAuth(connection, base);
  const headers = merged(enabledHeaders(connection.headers, connection.secrets), fixed.headers);
  const key =
    connection.auth?.type === 'api-key' && connection.auth.in === 'query' ? fixed.parameters.at(-1) : undefined;
  const isHome = (hop: Hop): boolean => !hop.abroad && hop.target.origin === base.origin;

  function dress(hop: Hop, granted: readonly Header[], parameters = fixed.parameters): Hop {
    const missing = missingFrom(hop.target.search, parameters);
    return { ...withHeaders(hop, merged(headers, granted)), target: withParameters(hop.target, missing) };
  }

  /** A server that copies the query into a redirect would take the key abroad with it. */
  function undress(hop: Hop): Hop {
    const present = parametersOf(hop.target.search);
    const kept = present.filter(({ name, value }) => name !== key?.name || value !== key.value);
    return kept.length === present.length
      ? hop
      : { ...hop, target: withParameters({ ...hop.target, search: '' }, kept) };
  }

  const maskedParameters = fixed.parameters.map((one) => (one === key ? { ...one, raw: `${one.name}=${MASK}` } : one));
  return {
    outline: (hop) => (isHome(hop) ? dress(hop, session?.standIns ?? [], maskedParameters) : undress(hop)),
    wrap: (next) => async (hop, call) => {
      if (!isHome(hop)) return next(undress(hop), call);
      if (!session) return next(dress(hop, []), call);
      const access = await session.access(call);
      const granted = access.headersFor(hop.target);
      const answer = await next(dress(hop, granted), call);
      const overridden =
        granted.length > 0 && granted.every(({ name }) => hop.headers.some((own) => isNamed(own, name)));
      if (answer.status !== 401) access.accepted(hop.target, answer.cookies);
      else if (!overridden && mayRenew(call, access)) call.renew = () => session.reject(access);
      return answer;
    },
  };
}
