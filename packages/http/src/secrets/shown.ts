import {
  isNamed,
  MASK,
  maskText,
  maskUrl,
  type PlannedHeader,
  piecesOf,
  schemeOf,
  shorten,
  unspelled,
} from '@penstock/model';
import type { Hop } from '../hop.ts';
import { parametersOf, type Target, urlOf } from '../target.ts';
import type { Reply } from '../types.ts';
import { headOf } from '../wire/codings.ts';
import { isSecretConnectionHeader } from './connection.ts';
import type { Secrets } from './secrets.ts';

const EXCERPT_CHARACTERS = 300;
const EXCERPT_SOURCE_BYTES = 16 * 1024;
const SEARCHED_BODY_BYTES = 4096;

/** Makes a hop's credentials known, wherever their values came from, in case the server echoes them. */
export function noteCredentials({ headers, target, body }: Hop, secrets: Secrets): void {
  for (const { name, value } of [...headers, ...parametersOf(target.search)]) {
    if (secrets.isCredential(name, value)) secrets.addTemporary(value);
  }
  if (!body || !secrets.expectsTokens) return;
  const text = new TextDecoder().decode(body.bytes.subarray(0, SEARCHED_BODY_BYTES));
  for (const { credential, start, end, spelling } of piecesOf(text, { judge: secrets.isCredentialInBody })) {
    if (credential) secrets.addTemporary(unspelled(text.slice(start, end), spelling));
  }
}

export const shownUrl = (target: Target, secrets: Secrets): string =>
  secrets.redact(maskUrl(urlOf(target), secrets.isCredential));

/** The value of a request's or a reply's header. */
export function shownValue(name: string, value: string, secrets: Secrets): string {
  if (value !== '' && secrets.isCredential(name, value)) return schemeOf(value) + MASK;
  return maskText(secrets.redact(value), { inner: true, judge: secrets.isCredential });
}

export function shownHeader(header: PlannedHeader, secrets: Secrets): PlannedHeader {
  const { name, value, source } = header;
  // Of the added headers, only the one made of a URL's user and password holds a secret.
  if (value === '' || (source === 'added' && !isNamed(header, 'authorization'))) return header;
  const isSecret = source === 'connection' && isSecretConnectionHeader({ name, value });
  return { ...header, value: isSecret ? schemeOf(value) + MASK : shownValue(name, value, secrets) };
}

/** The start of a reply, on one line. It is masked before it is shortened, which could cut a secret in two. */
export function excerptOf({ bytes }: Reply, secrets: Secrets): string {
  const head = headOf(bytes, EXCERPT_SOURCE_BYTES).toString() + (bytes.size > EXCERPT_SOURCE_BYTES ? '…' : '');
  // Control characters would let a server write to the terminal.
  return shorten(
    secrets
      .redact(head)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    EXCERPT_CHARACTERS,
  );
}
