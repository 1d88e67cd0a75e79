import { createPrivateKey, type KeyObject, randomUUID } from 'node:crypto';
import { PenstockError } from '@penstock/model';
import { asPem } from '../../wire/network.ts';
import type { OAuth } from './definition.ts';

const LIFE = '10 minutes';
/** By the key's curve, or else its type. */
const ALGORITHMS: Record<string, string> = {
  rsa: 'RS256',
  prime256v1: 'ES256',
  secp384r1: 'ES384',
  secp521r1: 'ES512',
  ed25519: 'EdDSA',
};

const algorithmOf = (key: KeyObject): string =>
  ALGORITHMS[key.asymmetricKeyDetails?.namedCurve ?? key.asymmetricKeyType ?? ''] ?? 'RS256';

/** A JWT from the client to the token URL (RFC 7523), good for one request. */
export async function signAssertion(auth: OAuth, claims: { sub: string | undefined; scope?: string }): Promise<string> {
  const { clientId, tokenUrl, assertionAudience = tokenUrl, privateKey = '', keyId } = auth;
  const { SignJWT } = await import('jose/jwt/sign');
  try {
    const key = createPrivateKey(asPem(privateKey));
    return await new SignJWT({ iss: clientId, aud: assertionAudience, jti: randomUUID(), ...claims })
      .setProtectedHeader({ alg: algorithmOf(key), typ: 'JWT', kid: keyId })
      .setIssuedAt()
      .setExpirationTime(LIFE)
      .sign(key);
  } catch {
    throw new PenstockError(
      'Its privateKey must be an RSA key of 2,048 bits or more, or an EC or Ed25519 key, as PEM without a passphrase.',
    );
  }
}
