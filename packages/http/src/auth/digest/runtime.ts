import { createHash, randomBytes } from 'node:crypto';
import { LIMITS } from '@penstock/model';
import type { Call, Hop } from '../../hop.ts';
import type { Authenticator, Authorization } from '../authenticator.ts';
import { type Challenge, digestChallenge, parseChallenges } from './challenge.ts';
import type { DigestAuth } from './definition.ts';

/** One for each hop of a chain of redirects, and a few for stale nonces. */
const MOST_CHALLENGES = LIMITS.redirects + 3;
/** No fewer than the requests that can be in flight. */
const COUNTED_NONCES = 1000;

export const digest = (auth: DigestAuth): Authenticator => new Digest(auth);

class Digest implements Authenticator {
  /** The last one that worked, which saves later requests a round trip. */
  #shared: Challenge | undefined;
  /** A request answers the challenge that it got itself, as others may use up a shared nonce first. */
  readonly #own = new WeakMap<Call, Challenge>();
  readonly #counts = new Map<string, number>();

  constructor(readonly auth: DigestAuth) {}

  authorize(hop: Hop, call: Call): Authorization {
    const own = this.#own.get(call);
    this.#own.delete(call);
    const challenge = own ?? this.#shared;
    const value = challenge && respond(this.auth, challenge, hop, this.#count(challenge.nonce), call);
    return {
      headers: value ? [{ name: 'Authorization', value }] : [],
      onAccepted: ({ headers }) => {
        const next = parseChallenges(`Digest ${headers['authentication-info'] ?? ''}`)[0]?.get('nextnonce');
        if (challenge) this.#shared = { ...challenge, nonce: next ?? challenge.nonce };
      },
      onUnauthorized: ({ headers }) => {
        const asked = digestChallenge(headers['www-authenticate']);
        if (!asked || (own && !asked.stale) || call.renewals.length >= MOST_CHALLENGES) return;
        call.renew = () => {
          this.#own.set(call, asked);
          // The redirects that led here have been answered, and need not be asked for again.
          call.start = call.current;
          return 'challenge';
        };
      },
    };
  }

  #count(nonce: string): number {
    const count = (this.#counts.get(nonce) ?? 0) + 1;
    this.#counts.delete(nonce);
    this.#counts.set(nonce, count);
    const [oldest = ''] = this.#counts.keys();
    if (this.#counts.size > COUNTED_NONCES) this.#counts.delete(oldest);
    return count;
  }
}

const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

function respond(auth: DigestAuth, challenge: Challenge, hop: Hop, count: number, { secrets }: Call): string {
  const { realm, nonce, opaque, algorithm, qop, userhash } = challenge;
  const hashOf = (bytes: Uint8Array): string => createHash(challenge.hash).update(bytes).digest('hex');
  const hash = (...parts: string[]): string => hashOf(Buffer.from(parts.join(':'), 'latin1'));
  const user = asBytes(auth.username);
  const uri = hop.target.pathname + hop.target.search;
  const [nc, cnonce] = [count.toString(16).padStart(8, '0'), randomBytes(16).toString('hex')];
  const isSession = /-sess$/i.test(algorithm ?? '');

  const secret = hash(user, realm, asBytes(auth.password));
  const request = hash(hop.method, uri, ...(qop === 'auth-int' ? [hashOf(hop.body?.bytes ?? new Uint8Array())] : []));
  const response = hash(
    isSession ? hash(secret, nonce, cnonce) : secret,
    nonce,
    ...(qop ? [nc, cnonce, qop] : []),
    request,
  );
  secrets.addTemporary(response);
  const parameters = {
    username: quote(userhash ? hash(user, realm) : user),
    realm: quote(realm),
    nonce: quote(nonce),
    uri: quote(uri),
    response: quote(response),
    algorithm,
    opaque: opaque === undefined ? undefined : quote(opaque),
    qop,
    nc: qop && nc,
    cnonce: qop || isSession ? quote(cnonce) : undefined,
    userhash: userhash ? 'true' : undefined,
  };
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return `Digest ${given.map((pair) => pair.join('=')).join(', ')}`;
}
