import { isJsonObject, type Json, parseJson } from '@penstock/model';
import * as z from 'zod';
import { parseStored } from '../stored.ts';
import type { Channel, Reply, SharedText } from '../types.ts';
import { headOf } from '../wire/codings.ts';
import type { Credentials } from './credentials.ts';
import type { TokenSettings } from './token.ts';

const GRANT_VERSION = 1;
const LONGEST_MARGIN_MS = 60_000;

const grantSchema = z.object({
  id: z.string(),
  /** A hash of the settings that it was issued for. */
  settings: z.string(),
  token: z.string().optional(),
  /** Shortly before it expires, in milliseconds since 1970. */
  renewAt: z.number().optional(),
  refreshToken: z.string().optional(),
  /** A serialised cookie jar. */
  cookies: z.string().optional(),
});

/** What a token URL or a login gave. */
export type Grant = z.output<typeof grantSchema>;
export type Issued = Omit<Grant, 'id' | 'settings'>;

export const readGrant = async (store: SharedText): Promise<Grant | undefined> =>
  parseStored(await store.read(), GRANT_VERSION, grantSchema, "The connection's token");

export const writeGrant = (store: SharedText, grant: Grant): Promise<void> =>
  store.write(JSON.stringify({ version: GRANT_VERSION, ...grant }));

/** What an issuer may use to get a grant. */
export interface TokenRequest {
  channel(credentials?: Credentials): Channel;
  signal: AbortSignal;
  /** The latest refresh token, where an earlier grant rotated it. */
  refreshToken: string | undefined;
  /** Stores a rotated refresh token that came without a usable access token. */
  saveRefreshToken(refreshToken: string): Promise<void>;
}

/** A way to get grants. */
export interface Issuer {
  /** How its token is sent. */
  auth: TokenSettings;
  /** The connection's secrets, where a grant depends on them. */
  usedSecrets?: Record<string, string>;
  /** Tells chains of refresh tokens apart. It stays the same through edits that leave the chain valid. */
  cacheKey: unknown[];
  /** Whether losing the stored grant would lose access. */
  rotates: boolean;
  issue(tokenRequest: TokenRequest): Promise<Issued>;
}

export function jsonOf({ bytes }: Reply): Json | undefined {
  try {
    return parseJson(new TextDecoder().decode(headOf(bytes, bytes.size)));
  } catch {
    return undefined;
  }
}

/** When to renew a token that was asked for at `askedAt`: by its stated life in seconds, or else by its own claims. */
export function renewalTime(
  token: string | undefined,
  expiresIn: Json | undefined,
  askedAt: number,
): number | undefined {
  const life = Number(expiresIn) > 0 ? Number(expiresIn) * 1000 : lifeOfJwt(token, askedAt);
  return life === undefined ? undefined : askedAt + life - Math.min(LONGEST_MARGIN_MS, life / 4);
}

function lifeOfJwt(token: string | undefined, now: number): number | undefined {
  try {
    const claims = parseJson(Buffer.from(token?.split('.')[1] ?? '', 'base64url').toString());
    const life = isJsonObject(claims) ? Number(claims.exp) * 1000 - now : 0;
    return life > 0 ? life : undefined;
  } catch {
    return undefined;
  }
}
