import {
  type Connection,
  type FieldPath,
  formatPath,
  InvalidError,
  isJsonObject,
  isSecretOfConnectionUrl,
  type Json,
  looksLikeToken,
  MASK,
} from '@penstock/model';

const URL_FIELD = /^(url|proxy|auth\.(tokenUrl|authorizeUrl|request\.url))$/;
/** Text in any other field is masked, so a field added to connections later is safe until it is listed here. */
const OPEN_FIELD =
  /^(ca|cert|auth\.(type|in|name|username|clientId|clientAuth|scope|subject|keyId|assertionAudience|header|prefix|accessKeyId|region|service|tokenPath|request\.method)|(auth\.request\.)?headers\[\d+\]\.(name|description)|auth\.request\.body\.(form|multipart)\[\d+\]\.(name|filename))$/;

/** Offers each secret in a URL to `replace`, with a name for its place. */
function replaceInUrl(url: string, replace: (place: string, secret: string) => string): string {
  // An HTTP URL has been proved to parse. A database's password often has a slash or a question mark left unencoded.
  const userinfoPattern = /^https?:/i.test(url) ? /^(\w+:\/\/)([^/?#]*)@/ : /^((?:\w+:\/\/)?)(.*)@/;
  return url
    .replace(userinfoPattern, (_, scheme: string, userinfo: string) => `${scheme}${replace('@', userinfo)}@`)
    .replace(/(?<=[?&])([^=&#]*)=([^&#]*)/g, (whole, name: string, value: string) =>
      isSecretOfConnectionUrl(name, value) || value === MASK ? `${name}=${replace(name, value)}` : whole,
    )
    .replace(/(?<=^https?:\/\/[^/]*)\/[^?#]*/i, (path) =>
      path
        .split('/')
        .map((segment, index) =>
          looksLikeToken(segment) || segment === MASK ? replace(`/${index}`, segment) : segment,
        )
        .join('/'),
    );
}

export const maskedUrl = (url: string): string => replaceInUrl(url, () => MASK);

function mask(value: Json, path: FieldPath): Json {
  if (Array.isArray(value)) return value.map((item, index) => mask(item, [...path, index]));
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mask(item, [...path, key])]));
  const field = formatPath(path);
  if (typeof value === 'string' && URL_FIELD.test(field)) return maskedUrl(value);
  const isOpen = OPEN_FIELD.test(field) || field.startsWith('rateLimit') || typeof value === 'boolean';
  return isOpen || value === '' || value === null || value === undefined ? value : MASK;
}

/** A connection as it may be shown. */
export const maskConnection = (connection: Connection): Connection => mask(connection as Json, []) as Connection;

/** Puts the stored secrets back wherever an edited, masked connection still has the mask. */
export function unmask(edited: unknown, stored: unknown, path: FieldPath = []): unknown {
  if (Array.isArray(edited)) {
    const rows = Array.isArray(stored) ? stored : [];
    return edited.map((row, index) => unmask(row, counterpart(edited, index, rows), [...path, index]));
  }
  if (isJsonObject(edited)) {
    const storedAt = (key: string): unknown =>
      isJsonObject(stored) && Object.hasOwn(stored, key) ? stored[key] : undefined;
    return Object.fromEntries(
      Object.entries(edited).map(([key, item]) => [key, unmask(item, storedAt(key), [...path, key])]),
    );
  }
  if (typeof edited !== 'string' || !edited.includes(MASK)) return edited;
  if (edited === MASK && stored !== undefined) return stored;
  const field = formatPath(path);
  const restored = URL_FIELD.test(field) && typeof stored === 'string' ? unmaskUrl(edited, stored) : edited;
  if (!restored.includes(MASK)) return restored;
  throw new InvalidError(`The value of ${field} holds the mask in place of a secret. Type the whole value again.`, {
    field,
  });
}

function unmaskUrl(edited: string, stored: string): string {
  const secrets = new Map<string, string>();
  replaceInUrl(stored, (place, secret) => {
    secrets.set(place, secret);
    return secret;
  });
  return replaceInUrl(edited, (place, text) => (text === MASK ? (secrets.get(place) ?? text) : text));
}

const nameOf = (row: unknown): unknown => (isJsonObject(row) ? row.name : undefined);

/** Rows are matched by name, as they may have been moved; a row renamed in its place keeps its value. */
function counterpart(edited: unknown[], index: number, stored: unknown[]): unknown {
  const name = nameOf(edited[index]);
  if (name === undefined) return stored[index];
  const occurrence = edited.slice(0, index).filter((row) => nameOf(row) === name).length;
  const wasRenamed = edited.length === stored.length && !edited.some((row) => nameOf(row) === nameOf(stored[index]));
  return stored.filter((row) => nameOf(row) === name)[occurrence] ?? (wasRenamed ? stored[index] : undefined);
}
