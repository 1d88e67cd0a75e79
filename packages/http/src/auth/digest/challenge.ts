/** What a server asks for in `WWW-Authenticate: Digest` (RFC 7616). Its texts are bytes, one to a character. */
export interface Challenge {
  realm: string;
  nonce: string;
  opaque: string | undefined;
  /** As the server spelled it. */
  algorithm: string | undefined;
  /** Node's name for its hash function. */
  hash: string;
  /** Undefined for a server from before there was a choice. */
  qop: 'auth' | 'auth-int' | undefined;
  userhash: boolean;
  /** The password was right, and only the nonce too old. */
  stale: boolean;
}

/** The strongest first. */
const HASHES = new Map([
  ['sha-512-256', 'sha512-256'],
  ['sha-256', 'sha256'],
  ['md5', 'md5'],
]);
const PARAMETER_OR_SCHEME = /([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;

/** The parameters of each challenge in a header, with its scheme under the empty name. */
export function parseChallenges(header: string): Map<string, string>[] {
  const challenges: Map<string, string>[] = [];
  for (const [, name = '', quoted, bare] of header.matchAll(PARAMETER_OR_SCHEME)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (value === undefined) challenges.push(new Map([['', name.toLowerCase()]]));
    else challenges.at(-1)?.set(name.toLowerCase(), value);
  }
  return challenges;
}

/** The strongest Digest challenge in a header that can be answered. */
export function digestChallenge(header = ''): Challenge | undefined {
  const offered = parseChallenges(header).filter((one) => one.get('') === 'digest');
  for (const [name, hash] of HASHES) {
    for (const one of offered) {
      const [algorithm, nonce] = [one.get('algorithm'), one.get('nonce')];
      const qops = one
        .get('qop')
        ?.toLowerCase()
        .split(/[\s,]+/);
      const qop = (['auth', 'auth-int'] as const).find((known) => qops?.includes(known));
      if ((algorithm ?? 'md5').toLowerCase().replace(/-sess$/, '') !== name || !nonce || (qops && !qop)) continue;
      const isSet = (flag: string): boolean => one.get(flag)?.toLowerCase() === 'true';
      const [realm = '', opaque] = [one.get('realm'), one.get('opaque')];
      return { realm, nonce, opaque, algorithm, hash, qop, userhash: isSet('userhash'), stale: isSet('stale') };
    }
  }
  return undefined;
}
