import { createHash, createPrivateKey, randomBytes, randomUUID } from 'node:crypto';
import {
  type Auth,
  type Header,
  isJsonObject,
  type JsonObject,
  PenstockError,
  quoted,
  quoteList,
  shorten,
  textOf,
} from '@penstock/model';
import { encodeBody } from '../body.ts';
import { RequestFailure } from '../failure.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { parseTarget, urlOf } from '../target.ts';
import type { Reply } from '../types.ts';
import { basic } from '../wire/dial.ts';
import { asPem } from '../wire/network.ts';
import { type Errand, type Issued, type Issuer, jsonOf, renewalTime } from './grant.ts';

export type OAuth = Extract<Auth, { type: 'oauth2' }>;
type Fields = Record<string, string | undefined>;

/** What must be remembered between sending someone to the consent page and their return. */
export interface PendingConsent {
  state: string;
  verifier: string;
  redirectUri: string;
}

const ASSERTION_LIFE = '10 minutes';
const ASK_FOR_CONSENT = "Give consent on the editor's Connections page.";

const filled = (fields: Fields): [string, string][] =>
  Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));

export class OAuthIssuer implements Issuer {
  readonly lineage: unknown[];
  readonly rotates: boolean;
  readonly sends = 'token';

  constructor(
    readonly auth: OAuth,
    readonly secrets: Secrets,
  ) {
    this.lineage = [auth.tokenUrl, auth.clientId, auth.refreshToken, auth.authorizeUrl !== undefined];
    this.rotates = auth.refreshToken !== undefined || auth.authorizeUrl !== undefined;
  }

  async issue(errand: Errand): Promise<Issued> {
    const { scope, privateKey, authorizeUrl } = this.auth;
    const refreshToken = errand.refreshToken ?? this.auth.refreshToken;
    if (refreshToken !== undefined) return this.#refresh(refreshToken, errand);
    if (authorizeUrl !== undefined)
      throw new PenstockError(`It has no consent yet, or that has run out. ${ASK_FOR_CONSENT}`);
    if (privateKey === undefined) return this.#ask({ grant_type: 'client_credentials', scope }, errand);
    const assertion = await this.#signAssertion(privateKey);
    return this.#ask({ grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion, scope }, errand);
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

  redeem({ verifier, redirectUri }: PendingConsent, code: string, errand: Errand): Promise<Issued> {
    for (const secret of [code, verifier]) this.secrets.add(secret);
    return this.#ask(
      { grant_type: 'authorization_code', code, redirect_uri: redirectUri, code_verifier: verifier },
      errand,
    );
  }

  async #refresh(refreshToken: string, errand: Errand): Promise<Issued> {
    const { scope, authorizeUrl } = this.auth;
    // Consent may have granted less than was asked for, and asking for more is refused.
    const fields = {
      grant_type: 'refresh_token',
      refresh_token: refreshToken,
      scope: authorizeUrl ? undefined : scope,
    };
    try {
      const issued = await this.#ask(fields, errand);
      return { ...issued, refreshToken: issued.refreshToken ?? refreshToken };
    } catch (error) {
      if (!(error instanceof PenstockError) || !error.message.includes('invalid_grant')) throw error;
      const remedy = authorizeUrl ? ASK_FOR_CONSENT : 'Give the connection a new refreshToken.';
      throw new PenstockError(`${error.message} The refresh token is no longer valid. ${remedy}`);
    }
  }

  async #signAssertion(privateKey: string): Promise<string> {
    const { clientId, subject, tokenUrl, scope } = this.auth;
    const { SignJWT } = await import('jose/jwt/sign');
    const claims = { iss: clientId, sub: subject, aud: tokenUrl, scope: scope || undefined, jti: randomUUID() };
    const jwt = new SignJWT(claims).setProtectedHeader({ alg: 'RS256', typ: 'JWT' });
    try {
      const assertion = await jwt
        .setIssuedAt()
        .setExpirationTime(ASSERTION_LIFE)
        .sign(createPrivateKey(asPem(privateKey)));
      this.secrets.add(assertion);
      return assertion;
    } catch {
      throw new PenstockError('Its privateKey must be an RSA key of 2,048 bits or more, as PEM without a passphrase.');
    }
  }

  async #ask(fields: Fields, errand: Errand): Promise<Issued> {
    const { reply, askedAt } = await this.#postAsClient(fields, errand);
    const parsed = jsonOf(reply);
    const answer: JsonObject = isJsonObject(parsed) ? parsed : {};
    const { access_token: token, refresh_token: rotated, expires_in: expiresIn } = answer;
    const refreshToken = this.rotates && typeof rotated === 'string' && rotated !== '' ? rotated : undefined;
    if (typeof token === 'string' && token !== '') {
      return { token, refreshToken, renewAt: renewalTime(token, expiresIn, askedAt) };
    }
    if (refreshToken) await errand.rescue(refreshToken);
    const said = [answer.error, answer.error_description].flatMap((part) => (part ? [textOf(part)] : [])).join(': ');
    const found = said
      ? `it says ${quoted(shorten(this.secrets.redact(said)))}`
      : `its keys are ${quoteList(Object.keys(answer))}`;
    throw new PenstockError(
      `The reply of its tokenUrl has no access_token; ${parsed === undefined ? 'it is not JSON' : found}.`,
    );
  }

  async #postAsClient(fields: Fields, errand: Errand): Promise<{ reply: Reply; askedAt: number }> {
    const { clientId, clientSecret, clientAuth } = this.auth;
    if (!clientSecret && fields.assertion) return this.#post(fields, [], errand);
    if (!clientSecret || clientAuth === 'body') {
      return this.#post({ ...fields, client_id: clientId, client_secret: clientSecret }, [], errand);
    }
    const as = (userinfo: string): Header[] => [{ name: 'Authorization', value: basic(userinfo) }];
    const [plain, encoded] = [
      `${clientId}:${clientSecret}`,
      [clientId, clientSecret].map(encodeURIComponent).join(':'),
    ];
    try {
      return await this.#post(fields, as(encoded), errand);
    } catch (error) {
      // The standard has both percent-encoded, but many servers compare them as they come.
      const refused = error instanceof RequestFailure && [400, 401].includes(error.reply?.status ?? 0);
      if (!refused || plain === encoded || error.message.includes('invalid_grant')) throw error;
      return this.#post(fields, as(plain), errand);
    }
  }

  async #post(fields: Fields, headers: Header[], errand: Errand): Promise<{ reply: Reply; askedAt: number }> {
    const body = await encodeBody({ form: filled(fields).map(([name, value]) => ({ name, value })) }, []);
    const accept = { name: 'Accept', value: 'application/json' };
    let askedAt = 0;
    const beforeSend = (): void => {
      askedAt = Date.now();
    };
    const request = { method: 'POST', url: this.auth.tokenUrl, headers: [accept, ...headers], body };
    const { reply } = await errand.channel().send(request, { signal: errand.signal, beforeSend });
    return { reply, askedAt };
  }
}
