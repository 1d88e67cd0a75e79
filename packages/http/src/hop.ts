import {
  type Header,
  headerNameProblem,
  headerValueProblem,
  ignoredReason,
  isNamed,
  PenstockError,
  type PlannedHeader,
  planHeaders,
} from '@penstock/model';
import { withBoundary } from './body.ts';
import type { Secrets } from './secrets/secrets.ts';
import { parseTarget, type Target } from './target.ts';
import type { HttpRequest, Policy, Reply, RequestBody, SendOptions, Trace } from './types.ts';
import { basicCredentials } from './wire/dial.ts';

/** One request on the way to a reply: the first, or one that a redirect asked for. */
export interface Hop {
  method: string;
  target: Target;
  headers: readonly (Header | PlannedHeader)[];
  body: RequestBody | undefined;
  idempotent: boolean;
  /** It, or a hop before it, left the origin that the modeller named. */
  crossOrigin: boolean;
  /** The server that pointed here. */
  from: Target | undefined;
  /** As a Cookie header has them: those that earlier redirects on its origin have set. */
  cookies?: string | undefined;
}

/** Whether a request had a token renewed, found that another had, or was asked to prove itself, as Digest asks. */
export type Renewal = 'own' | 'shared' | 'challenge';

/** One `send`, through all its tries and hops. */
export interface Call {
  readonly policy: Policy;
  readonly options: SendOptions;
  readonly secrets: Secrets;
  readonly trace: Trace;
  readonly first: Hop;
  /** Where a try begins: the first hop, or the one that fetches the result of a request that has taken effect. */
  start: Hop;
  /** The last hop that was tried. */
  current: Hop;
  /** It is not idempotent, and a redirect has said that it is done. */
  tookEffect: boolean;
  /** One of its tries so far may have taken effect. */
  mayHaveActed: boolean;
  /** Set by a reply of 401 that new credentials may get past. The next try then costs no retry. */
  renew?: () => Renewal;
  /** Those since the last ordinary retry. */
  renewals: Renewal[];
  /** Tells the rate limits that the hop has been written. */
  onSent?: () => void;
}

export interface HopReply extends Reply {
  cookies: string[];
}

/** The seam that each policy wraps. */
export type Send = (hop: Hop, call: Call) => Promise<HopReply>;

export const onlyAccept = (headers: Hop['headers']): Hop['headers'] =>
  headers.filter((header) => isNamed(header, 'accept'));

export function firstHop(request: HttpRequest, idempotent: boolean): Hop {
  const { method, body } = request;
  const target = parseTarget(request.url);
  const first = request.firstUrl === undefined ? undefined : parseTarget(request.firstUrl);
  const from = request.from === undefined ? first : parseTarget(request.from);
  const crossOrigin = first !== undefined && first.origin !== target.origin;
  if (crossOrigin && body) {
    throw new PenstockError(
      `The next page is on another origin, ${target.origin}, and Penstock does not send the request's body there. If that is the server's real address, use it in the URL.`,
      { field: 'url' },
    );
  }
  const headers = crossOrigin
    ? onlyAccept(request.headers)
    : withUserinfo(request.headers, first?.userinfo ?? target.userinfo);
  return { method, target, headers, body, idempotent, crossOrigin, from };
}

function withUserinfo(headers: Header[], userinfo: string | undefined): Hop['headers'] {
  if (userinfo === undefined || headers.some((header) => isNamed(header, 'authorization'))) return headers;
  return [...headers, { name: 'Authorization', value: basicCredentials(userinfo), source: 'added' }];
}

/** A redirect's cookies are newer than any others of the same name. */
function withCookies(headers: Hop['headers'], cookies: string): Hop['headers'] {
  const own = headers.filter((header) => isNamed(header, 'cookie'));
  const pairs = [...own.map(({ value }) => value), cookies].flatMap((text) => text.split(/;\s*/)).filter(Boolean);
  const value = [...new Map(pairs.map((pair) => [pair.split('=', 1)[0], pair])).values()].join('; ');
  return [...headers.filter((header) => !own.includes(header)), { name: 'Cookie', value, source: 'added' }];
}

/** Every header of a hop, the added ones too. Throws for one that HTTP cannot carry. */
export function planHop({ method, target, headers, body, cookies }: Hop): PlannedHeader[] {
  for (const header of headers) {
    const problem = ignoredReason(header) ? undefined : (headerNameProblem(header.name) ?? headerValueProblem(header));
    if (problem) throw new PenstockError(problem, { field: 'headers' });
  }
  const given = (cookies ? withCookies(headers, cookies) : headers).map((header) => withBoundary(header, body));
  const outline = body && { size: body.bytes.length, contentType: body.contentType };
  return planHeaders(given, { method, host: target.host, body: outline });
}
