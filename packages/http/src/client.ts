import { PenstockError } from '@penstock/model';
import type { Authenticator, NamedConnection } from './auth/authenticator.ts';
import { type Credentials, credentialsOf } from './auth/credentials.ts';
import { OAuthIssuer, type PendingConsent } from './auth/oauth2/issuer.ts';
import { authenticatorOf } from './auth/runtimes.ts';
import { type RetryPolicy, Session } from './auth/session.ts';
import { openChannel } from './channel.ts';
import { httpConnection } from './definition.ts';
import { RateLimiter } from './policies/rate-limit.ts';
import { addConnectionSecrets } from './secrets/connection.ts';
import type { Secrets } from './secrets/secrets.ts';
import { joinUrl, parseTarget, type Target } from './target.ts';
import type { Channel, Policy } from './types.ts';
import { Network } from './wire/network.ts';

// A code is good for one use, so it is not tried twice.
const CONSENT_RETRY_POLICY: RetryPolicy = { timeoutSeconds: 30, retries: 0 };

/** The sockets, token and rate limit of one connection, or of requests without one, for the length of a run. */
export class HttpClient {
  readonly #connection: NamedConnection | undefined;
  readonly #parts: { network: Network; secrets: Secrets };
  readonly #base: Target | undefined;
  readonly #authenticator: Authenticator | undefined;
  readonly #credentials: Credentials | undefined;
  readonly #limiters: RateLimiter[] = [];

  constructor({ connection, secrets }: { connection?: NamedConnection; secrets: Secrets }) {
    this.#connection = connection;
    this.#parts = { network: new Network(connection?.settings), secrets };
    if (!connection) return;
    const { settings, state, definition = httpConnection } = connection;
    const { auth, rateLimit } = settings;
    addConnectionSecrets(secrets, definition, settings);
    if (!definition.baseUrl) return;
    this.#base = parseTarget(definition.baseUrl(settings), 'connection');
    this.#authenticator = auth && authenticatorOf(auth, { ...this.#parts, connection, base: this.#base });
    this.#credentials = credentialsOf(settings, this.#base, this.#authenticator);
    if (rateLimit) this.#limiters.push(new RateLimiter(rateLimit, state.window));
  }

  /** Joins a path to the connection's base URL, and refuses a URL on another origin. */
  resolveUrl(url: string): string {
    if (!this.#connection) return url;
    const { name } = this.#connection;
    if (!this.#base) {
      throw new PenstockError(`Connection "${name}" is not to an HTTP server. Choose one with an http or https URL.`, {
        field: 'connection',
      });
    }
    const joined = joinUrl(this.#base, url);
    const { origin } = parseTarget(joined);
    if (origin === this.#base.origin) return joined;
    throw new PenstockError(
      `The URL is on ${origin}, but connection "${name}" is for ${this.#base.origin}, and its credentials go nowhere else. Use a path, or another connection.`,
      { field: 'url' },
    );
  }

  channel(policy: Policy): Channel {
    const limiters = [...(policy.rateLimit ? [new RateLimiter(policy.rateLimit)] : []), ...this.#limiters];
    return openChannel({ ...this.#parts, credentials: this.#credentials, limiters }, policy);
  }

  /** The page to send someone to, and what to hand to `finishConsent` when they come back with its `state`. */
  startConsent(redirectUri: string): { url: string; pending: PendingConsent } {
    return this.#oauth().issuer.startConsent(redirectUri);
  }

  async finishConsent(pending: PendingConsent, code: string): Promise<void> {
    const { session, issuer } = this.#oauth();
    await session.replace((tokenRequest) => issuer.redeem(pending, code, tokenRequest), CONSENT_RETRY_POLICY);
  }

  async close(): Promise<void> {
    try {
      await this.#authenticator?.close?.();
    } finally {
      this.#parts.network.close();
      for (const limiter of this.#limiters) await limiter.flush();
    }
  }

  #oauth(): { session: Session; issuer: OAuthIssuer } {
    const session = this.#authenticator;
    if (session instanceof Session && session.issuer instanceof OAuthIssuer) return { session, issuer: session.issuer };
    throw new PenstockError('Only an OAuth 2 connection with an authorizeUrl asks for consent.', { field: 'auth' });
  }
}
