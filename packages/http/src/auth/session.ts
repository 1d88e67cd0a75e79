import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashJson, PenstockError } from '@penstock/model';
import { abortable } from '../abort.ts';
import { openChannel } from '../channel.ts';
import { Fault, RequestFailure } from '../failure.ts';
import type { Call, Hop, Renewal } from '../hop.ts';
import type { Policy, SharedText } from '../types.ts';
import { IN_MEMORY_BYTES } from '../wire/spool.ts';
import type { AuthContext, Authenticator, Authorization } from './authenticator.ts';
import { Cookies } from './cookies.ts';
import { type Grant, type Issued, type Issuer, readGrant, type TokenRequest, writeGrant } from './grant.ts';
import { tokenHeader } from './token.ts';

/** How long closing waits for a renewal under way, whose reply may hold the only copy of a rotated token. */
const CLOSING_GRACE_MS = 5000;
/** Not every server answers a stale grant with 401, so one that states no life is not kept for ever. */
const ASSUMED_LIFE_MS = 30 * 60_000;
const MOST_RENEWALS = 5;

export type RetryPolicy = Pick<Policy, 'timeoutSeconds' | 'retries'>;

/** A grant in use. */
interface ActiveGrant {
  grant: Grant;
  cookies: Cookies | undefined;
  hasWorked: boolean;
}

/**
 * A 401 is answered with one renewal. A request that was merely handed another's new token, and found it used up,
 * has not had its renewal yet.
 */
function mayRenew({ renewals }: Call, { hasWorked }: ActiveGrant): boolean {
  return renewals.length === 0 || (hasWorked && !renewals.includes('own') && renewals.length < MOST_RENEWALS);
}

const isDue = ({ renewAt = Infinity }: Grant): boolean => renewAt <= Date.now();

/** Keeps one grant for all requests, and through the shared state for all processes. */
export class Session implements Authenticator {
  readonly #store: SharedText;
  readonly #settings: string;
  readonly #closing = new AbortController();
  #active: ActiveGrant | undefined;
  #renewal: Promise<ActiveGrant> | undefined;
  #rejectedId: string | undefined;
  /** Wrong credentials are not tried again for each row, which could lock the account. */
  #refusal: Fault | undefined;

  constructor(
    readonly issuer: Issuer,
    readonly context: AuthContext,
  ) {
    const { settings, state } = context.connection;
    this.#store = state.grant(hashJson(issuer.cacheKey));
    this.#settings = hashJson([settings.url, settings.auth, issuer.usedSecrets ?? null]);
  }

  async authorize({ target }: Hop, call: Call): Promise<Authorization> {
    const active = await this.#current(call);
    const { grant, cookies } = active;
    const token = grant.token === undefined ? [] : [tokenHeader(grant.token, this.issuer.auth)];
    return {
      headers: [...token, ...(cookies?.headersFor(target) ?? [])],
      onAccepted(reply) {
        active.hasWorked = true;
        cookies?.keep(target, reply.cookies);
      },
      onUnauthorized: () => {
        if (mayRenew(call, active)) call.renew = () => this.#reject(active);
      },
    };
  }

  async #current({ policy, options }: Call): Promise<ActiveGrant> {
    if (this.#active && !isDue(this.#active.grant)) return this.#active;
    if (this.#refusal) throw this.#refusal;
    this.#renewal ??= this.#renew(policy).finally(() => {
      this.#renewal = undefined;
    });
    const renewal = this.#renewal;
    // An abort leaves the renewal running, so it needs a handler even when nobody waits.
    renewal.catch(() => undefined);
    return abortable(options.signal, (resolve, reject) => void renewal.then(resolve, reject));
  }

  /** The server answered 401 to this grant. Requests that were under way with it do not each renew it. */
  #reject(active: ActiveGrant): Renewal {
    if (this.#active !== active) return 'shared';
    this.#rejectedId = active.grant.id;
    this.#active = undefined;
    return 'own';
  }

  /** Gets a grant in another way than the issuer's, and stores it in place of any other. */
  async replace(issue: Issuer['issue'], retryPolicy: RetryPolicy): Promise<void> {
    await this.#store.lock(() => this.#issue(issue, undefined, retryPolicy));
  }

  async close(): Promise<void> {
    const renewal = this.#renewal?.catch(() => undefined);
    if (renewal && this.issuer.rotates) await Promise.race([renewal, sleep(CLOSING_GRACE_MS, null, { ref: false })]);
    this.#closing.abort(new PenstockError('The run ended before a token came.'));
    const { grant, cookies } = this.#active ?? {};
    if (!grant || !cookies?.changed) return;
    await this.#store.lock(async () => {
      if ((await this.#read())?.id === grant.id)
        await writeGrant(this.#store, { ...grant, cookies: cookies.serialise() });
    });
  }

  #isUsable(grant: Grant): boolean {
    return grant.settings === this.#settings && grant.id !== this.#rejectedId && !isDue(grant);
  }

  /** A grant that cannot be opened, as after a change of key, is simply replaced, unless it alone gives access. */
  #read(): Promise<Grant | undefined> {
    return readGrant(this.#store).catch((error) => (this.issuer.rotates ? Promise.reject(error) : undefined));
  }

  async #renew(retryPolicy: RetryPolicy): Promise<ActiveGrant> {
    const { secrets } = this.context;
    try {
      const grant = await this.#store.lock(async () => {
        const stored = await this.#read();
        if (stored?.refreshToken) secrets.add(stored.refreshToken);
        if (stored && this.#isUsable(stored)) return stored;
        return this.#issue((tokenRequest) => this.issuer.issue(tokenRequest), stored?.refreshToken, retryPolicy);
      });
      for (const secret of [grant.token, grant.refreshToken]) if (secret) secrets.add(secret);
      const cookies = grant.cookies ? await Cookies.load(grant.cookies, secrets) : undefined;
      this.#active = { grant, cookies, hasWorked: false };
      return this.#active;
    } catch (error) {
      if (!(error instanceof PenstockError)) throw error;
      const transient = error instanceof RequestFailure && error.retryable;
      const message = `was not sent, as connection "${this.context.connection.name}" could not sign in. ${error.message}`;
      const code = error.code === 'needs-grant' ? error.code : undefined;
      const fault = new Fault(message, { transient, spent: true, code, field: 'connection' });
      if (!transient) this.#refusal = fault;
      throw fault;
    }
  }

  /** The grant is on the disk before anything uses it: by then the refresh token before it may be void. */
  async #issue(issue: Issuer['issue'], refreshToken: string | undefined, retryPolicy: RetryPolicy): Promise<Grant> {
    const save = async (issued: Issued): Promise<Grant> => {
      const renewable = !this.issuer.rotates || issued.refreshToken !== undefined;
      const renewAt = issued.renewAt ?? (renewable ? Date.now() + ASSUMED_LIFE_MS : undefined);
      const grant = { ...issued, renewAt, id: randomUUID(), settings: this.#settings };
      await writeGrant(this.#store, grant);
      return grant;
    };
    const { timeoutSeconds, retries } = retryPolicy;
    const policy = { timeoutSeconds, retries, idempotent: true, maxResponseBytes: IN_MEMORY_BYTES, spoolDir: '' };
    const tokenRequest: TokenRequest = {
      channel: (credentials) => openChannel({ ...this.context, credentials }, policy),
      signal: this.#closing.signal,
      refreshToken,
      saveRefreshToken: async (rotated) => void (await save({ refreshToken: rotated, renewAt: 0 })),
    };
    return save(await issue(tokenRequest));
  }
}
