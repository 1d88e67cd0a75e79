import { createHash, randomBytes } from 'node:crypto';
import {
  type Header,
  isJsonObject,
  type JsonObject,
  PenstockError,
  quoted,
  quoteList,
  shorten,
  textOf,
} from '@penstock/model';
import { encodeBody } from '../../body.ts';
import { RequestFailure } from '../../failure.ts';
import type { Secrets } from '../../secrets/secrets.ts';
import { parseTarget, urlOf } from '../../target.ts';
import type { Reply, RequestBody } from '../../types.ts';
import { basicCredentials } from '../../wire/dial.ts';
import type { Credentials } from '../credentials.ts';
import { type Issued, type Issuer, jsonOf, renewalTime, type TokenRequest } from '../grant.ts';
import { signAssertion } from './assertion.ts';
import type { OAuth } from './definition.ts';

type Fields = Record<string, string | undefined>;

/** What must be remembered between sending someone to the consent page and their return. */
export interface PendingConsent {
  state: string;
  verifier: string;
  redirectUri: string;
}

const JWT_GRANT = 'urn:ietf:params:oauth:grant-type:jwt-bearer';
const JWT_CLIENT = 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer';
const ASK_FOR_CONSENT = `Give consent with "Grant access" on the editor's Connections page.`;

const filled = (fields: Fields): [string, string][] =>
  Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));

const formOf = (fields: Fields): Promise<RequestBody> =>
  encodeBody({ form: filled(fields).map(([name, value]) => ({ name, value })) }, []);

const withParams = (fields: Fields, params: Fields = {}): Fields => ({
  ...params,
  ...Object.fromEntries(filled(fields)),
});

/** The `error` that the token URL answered with, whatever its status (RFC 6749, section 5.2). */
function oauthErrorOf(error: PenstockError): unknown {
  const answer = error instanceof RequestFailure ? error.reply && jsonOf(error.reply) : error.cause;
  return isJsonObject(answer) ? answer.error : undefined;
}

export class OAuthIssuer implements Issuer {
  readonly cacheKey: unknown[];
  readonly rotates: boolean;

  constructor(
    readonly auth: OAuth,
    readonly secrets: Secrets,
  ) {
    this.cacheKey = [auth.tokenUrl, auth.clientId, auth.refreshToken, auth.authorizeUrl !== undefined];
    this.rotates = auth.refreshToken !== undefined || auth.authorizeUrl !== undefined;
  }

  async issue(tokenRequest: TokenRequest): Promise<Issued> {
    const { scope, privateKey, authorizeUrl, clientAuth, params } = this.auth;
    const refreshToken = tokenRequest.refreshToken ?? this.auth.refreshToken;
    if (refreshToken !== undefined) return this.#refresh(refreshToken, tokenRequest);
    if (authorizeUrl !== undefined)
      throw new PenstockError(`It has no consent yet, or that has run out. ${ASK_FOR_CONSENT}`, {
        code: 'needs-grant',
      });
    const isServiceAccount = privateKey !== undefined && clientAuth !== 'private_key_jwt';
    // Some providers have a name of their own for this grant, which params can give.
    const grant = params?.grant_type ?? (isServiceAccount ? JWT_GRANT : 'client_credentials');
    return this.#ask({ grant_type: grant, scope }, tokenRequest);
  }

  startConsent(redirectUri: string): { url: string; pending: PendingConsent } {
    const { authorizeUrl, clientId, scope } = this.auth;
    if (!authorizeUrl) throw new PenstockError('Consent needs an authorizeUrl.', { field: 'authorizeUrl' });
    const [state, verifier] = [randomBytes(24).toString('base64url'), randomBytes(32).toString('base64url')];
    const url = new URL(urlOf(parseTarget(authorizeUrl, 'authorizeUrl')));
    const query = {
      response_type: 'code',
      client_id: clientId,
      redirect_uri: redirectUri,
      scope,
      state,
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
    };
    for (const [name, value] of filled(query)) url.searchParams.set(name, value);
    return { url: url.href, pending: { state, verifier, redirectUri } };
  }

  redeem({ verifier, redirectUri }: PendingConsent, code: string, tokenRequest: TokenRequest): Promise<Issued> {
    for (const secret of [code, verifier]) this.secrets.add(secret);
    return this.#ask(
      { grant_type: 'authorization_code', code, redirect_uri: redirectUri, code_verifier: verifier },
      tokenRequest,
    );
  }

  async #refresh(refreshToken: string, tokenRequest: TokenRequest): Promise<Issued> {
    const { scope, authorizeUrl } = this.auth;
    // Consent may have granted less than was asked for, and asking for more is refused.
    const fields = {
      grant_type: 'refresh_token',
      refresh_token: refreshToken,
      scope: authorizeUrl ? undefined : scope,
    };
    try {
      const issued = await this.#ask(fields, tokenRequest);
      return { ...issued, refreshToken: issued.refreshToken ?? refreshToken };
    } catch (error) {
      if (!(error instanceof PenstockError) || oauthErrorOf(error) !== 'invalid_grant') throw error;
      const remedy = authorizeUrl ? ASK_FOR_CONSENT : 'Give the connection a new refreshToken.';
      throw new PenstockError(`${error.message} The refresh token is no longer valid. ${remedy}`, {
        code: 'needs-grant',
      });
    }
  }

  /** Puts a new JWT into each try, since a server that has seen one refuses it a second time. */
  #signing(fields: Fields): Credentials | undefined {
    const { clientId, subject, scope, privateKey } = this.auth;
    const provesClient = fields.client_assertion_type === JWT_CLIENT;
    if (privateKey === undefined || !(provesClient || fields.grant_type === JWT_GRANT)) return undefined;
    const claims = provesClient ? { sub: clientId } : { sub: subject, scope: scope || undefined };
    return {
      describe: (hop) => hop,
      wrap: (next) => async (hop, call) => {
        if (!hop.body) return next(hop, call);
        const jwt = await signAssertion(this.auth, claims);
        this.secrets.addTemporary(jwt);
        const body = await formOf({ ...fields, [provesClient ? 'client_assertion' : 'assertion']: jwt });
        return next({ ...hop, body }, call);
      },
    };
  }

  async #ask(fields: Fields, tokenRequest: TokenRequest): Promise<Issued> {
    const { reply, askedAt } = await this.#postAsClient(withParams(fields, this.auth.params), tokenRequest);
    const parsed = jsonOf(reply);
    const answer: JsonObject = isJsonObject(parsed) ? parsed : {};
    const { access_token: token, refresh_token: rotated, expires_in: expiresIn } = answer;
    const refreshToken = this.rotates && typeof rotated === 'string' && rotated !== '' ? rotated : undefined;
    if (typeof token === 'string' && token !== '') {
      return { token, refreshToken, renewAt: renewalTime(token, expiresIn, askedAt) };
    }
    if (refreshToken) await tokenRequest.saveRefreshToken(refreshToken);
    const said = [answer.error, answer.error_description].flatMap((part) => (part ? [textOf(part)] : [])).join(': ');
    const found = said
      ? `it says ${quoted(shorten(this.secrets.redact(said)))}`
      : `its keys are ${quoteList(Object.keys(answer))}`;
    throw new PenstockError(
      `The reply of its tokenUrl has no access_token; ${parsed === undefined ? 'it is not JSON' : found}.`,
      { cause: { error: answer.error } },
    );
  }

  async #postAsClient(fields: Fields, tokenRequest: TokenRequest): Promise<{ reply: Reply; askedAt: number }> {
    const { clientId, clientSecret, clientAuth } = this.auth;
    if (clientAuth === 'private_key_jwt') {
      return this.#post({ ...fields, client_id: clientId, client_assertion_type: JWT_CLIENT }, [], tokenRequest);
    }
    if (!clientSecret && fields.grant_type === JWT_GRANT) return this.#post(fields, [], tokenRequest);
    if (!clientSecret || clientAuth === 'body') {
      return this.#post({ ...fields, client_id: clientId, client_secret: clientSecret }, [], tokenRequest);
    }
    const as = (userinfo: string): Header[] => [{ name: 'Authorization', value: basicCredentials(userinfo) }];
    const [plain, encoded] = [
      `${clientId}:${clientSecret}`,
      [clientId, clientSecret].map(encodeURIComponent).join(':'),
    ];
    try {
      return await this.#post(fields, as(encoded), tokenRequest);
    } catch (error) {
      // The standard has both percent-encoded, but many servers compare them as they come.
      const refused = error instanceof RequestFailure && [400, 401].includes(error.reply?.status ?? 0);
      if (!refused || plain === encoded || oauthErrorOf(error) === 'invalid_grant') throw error;
      return this.#post(fields, as(plain), tokenRequest);
    }
  }

  async #post(
    fields: Fields,
    headers: Header[],
    tokenRequest: TokenRequest,
  ): Promise<{ reply: Reply; askedAt: number }> {
    const body = await formOf(fields);
    const accept = { name: 'Accept', value: 'application/json' };
    let askedAt = 0;
    const beforeSend = (): void => {
      askedAt = Date.now();
    };
    const request = { method: 'POST', url: this.auth.tokenUrl, headers: [accept, ...headers], body };
    const { reply } = await tokenRequest
      .channel(this.#signing(fields))
      .send(request, { signal: tokenRequest.signal, beforeSend });
    return { reply, askedAt };
  }
}
