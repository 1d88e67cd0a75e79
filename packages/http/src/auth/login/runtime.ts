import {
  type Body,
  type Connection,
  isJsonObject,
  JSON_ACCEPT,
  type Json,
  PenstockError,
  quoted,
  quoteList,
  shorten,
  textOf,
  valueAt,
} from '@penstock/model';
import { encodeBody } from '../../body.ts';
import { joinUrl } from '../../target.ts';
import type { AuthContext, Authenticator } from '../authenticator.ts';
import { Cookies } from '../cookies.ts';
import { type Credentials, enabledHeaders, withHeaders, withSecrets } from '../credentials.ts';
import { type Issued, type Issuer, jsonOf, renewalTime, type TokenRequest } from '../grant.ts';
import { Session } from '../session.ts';
import type { LoginAuth } from './definition.ts';

/** Where a login that is refused with a 200 tells why. */
const REASON_PATHS = ['error.message', 'error_description', 'error', 'errors.0.message'];

export const login = (auth: LoginAuth, context: AuthContext): Authenticator =>
  new Session(new LoginIssuer(auth, context), context);

class LoginIssuer implements Issuer {
  readonly cacheKey = ['login'];
  readonly rotates = false;
  readonly usedSecrets: Record<string, string>;

  constructor(
    readonly auth: LoginAuth,
    readonly context: AuthContext,
  ) {
    this.usedSecrets = context.connection.settings.secrets;
  }

  async issue(tokenRequest: TokenRequest): Promise<Issued> {
    const { request, tokenPath } = this.auth;
    const values = this.usedSecrets;
    const cookies = await Cookies.load(undefined, this.context.secrets);
    const url = joinUrl(this.context.base, withSecrets(request.url, values, encodeURIComponent));
    const headers = enabledHeaders(request.headers, values);
    const body = request.body && (await encodeBody(bodyWithSecrets(request.body, values), headers));
    const accept = { name: 'Accept', value: JSON_ACCEPT };
    const hasAccept = headers.some(({ name }) => /^accept$/i.test(name));

    const askedAt = Date.now();
    const channel = tokenRequest.channel(this.#keepingCookies(cookies));
    const { reply } = await channel.send(
      { method: request.method, url, headers: hasAccept ? headers : [...headers, accept], body },
      // A form's login answers with its cookies and a redirect to a page that is of no interest.
      {
        signal: tokenRequest.signal,
        accepts: (status) => [302, 303].includes(status) && !tokenPath && cookies.changed,
      },
    );
    if (tokenPath === undefined) {
      const life = cookies.shortestLife < Infinity ? cookies.shortestLife : undefined;
      if (cookies.changed) return { cookies: cookies.serialise(), renewAt: renewalTime(undefined, life, askedAt) };
      throw new PenstockError('The login set no cookie. If its reply holds a token, say where with tokenPath.');
    }
    const answer = jsonOf(reply) ?? null;
    const token = valueAt(answer, tokenPath);
    if (!token || isJsonObject(token) || Array.isArray(token)) {
      const found = isJsonObject(answer) ? `its keys are ${quoteList(Object.keys(answer))}` : 'it is not a JSON object';
      const reason = REASON_PATHS.map((path) => valueAt(answer, path)).find((text) => text && typeof text === 'string');
      const said = reason ? `, and it says ${quoted(shorten(this.context.secrets.redact(textOf(reason))))}` : '';
      throw new PenstockError(`The reply to its login has no token at the tokenPath "${tokenPath}"; ${found}${said}.`);
    }
    const expiresIn = ['expires_in', 'expiresIn']
      .map((key) => valueAt(answer, tokenPath.replace(/[^.]*$/, key)))
      .find(Boolean);
    return {
      token: textOf(token),
      cookies: cookies.serialise(),
      renewAt: renewalTime(textOf(token), expiresIn, askedAt),
    };
  }

  /** Keeps the cookies of each hop of the login, and gives it the connection's headers on the connection's origin. */
  #keepingCookies(cookies: Cookies): Credentials {
    const { headers, secrets } = this.context.connection.settings;
    const shared = enabledHeaders(headers, secrets).filter(({ name }) => !/^content-/i.test(name));
    return {
      describe: (hop) => hop,
      wrap: (next) => async (hop, call) => {
        if (hop.crossOrigin) return next(hop, call);
        const own = hop.target.origin === this.context.base.origin ? shared : [];
        const answer = await next(withHeaders(hop, [...own, ...cookies.headersFor(hop.target)]), call);
        cookies.keep(hop.target, answer.cookies, true);
        return answer;
      },
    };
  }
}

function bodyWithSecrets(body: Body, secrets: Connection['secrets']): Body {
  const fill = (value: Json): Json => {
    if (typeof value === 'string') return withSecrets(value, secrets);
    if (Array.isArray(value)) return value.map(fill);
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item)]))
      : value;
  };
  return fill(body as Json) as Body;
}
