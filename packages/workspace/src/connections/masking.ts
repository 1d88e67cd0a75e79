import {
  type Connection,
  type ConnectionDefinition,
  type FieldPath,
  formatPath,
  type HintedField,
  hintedFields,
  InvalidError,
  isJsonObject,
  isSecretOfConnectionUrl,
  type Json,
  type JsonObject,
  looksLikeToken,
  MASK,
  type Pair,
  replacedAt,
} from '@penstock/model';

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

function maskAll(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(maskAll);
  if (isJsonObject(value)) return mapValues(value, maskAll);
  return typeof value === 'boolean' || value === '' || value === null ? value : MASK;
}

const mapValues = (object: JsonObject, map: (value: Json, name: string) => unknown): object =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));

const maskRows = (rows: unknown): unknown => (rows as Pair[]).map((row) => ({ ...row, value: maskAll(row.value) }));

function maskField({ value, hints }: HintedField): unknown {
  if (hints.widget === 'url') return replaceInUrl(String(value), () => MASK);
  if (hints.widget === 'parameters')
    return mapValues(value as JsonObject, (text, name) => (isSecretOfConnectionUrl(name, String(text)) ? MASK : text));
  if (!hints.secret) return value;
  if (hints.widget === 'headers') return maskRows(value);
  if (hints.widget !== 'body') return maskAll(value);
  return mapValues(value as JsonObject, (inner, kind) =>
    kind === 'form' || kind === 'multipart' ? maskRows(inner) : maskAll(inner),
  );
}

/** A connection as it may be shown. */
export function maskConnection({ schema }: ConnectionDefinition, connection: Connection): Connection {
  let masked = connection;
  for (const field of hintedFields(schema, connection)) masked = replacedAt(masked, field.path, maskField(field));
  return masked;
}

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
  const restored = typeof stored === 'string' ? unmaskUrl(edited, stored) : edited;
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
