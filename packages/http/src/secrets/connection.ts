import { unescape as percentDecode } from 'node:querystring';
import {
  type Body,
  type Connection,
  type ConnectionDefinition,
  type Header,
  type HintedField,
  hintedFields,
  isCredential,
  isJsonObject,
  isSecretOfConnectionUrl,
  type Json,
  looksLikeToken,
  piecesOf,
  suspicionOf,
  textOf,
  unspelled,
} from '@penstock/model';
import { parametersOf } from '../target.ts';
import type { Secrets } from './secrets.ts';

/** A connection's headers are taken for secrets, but for those that plainly only describe the request. */
export const isSecretConnectionHeader = ({ name, value }: Header): boolean =>
  isCredential(name, value) ||
  !/^(accept|content-|user-agent$|cache-control$|connection$|prefer$|x-requested-with$)|version$/i.test(name);

const NAMES_WHO_OR_HOW = /user(_?name)?$|e?mail$|^login$|^name$|type$|^scope$|^remember|^method$|^action$/i;

/** Makes everything secret in a connection of any type known to `secrets`. */
export function addConnectionSecrets(secrets: Secrets, { schema }: ConnectionDefinition, connection: Connection): void {
  for (const field of hintedFields(schema, connection)) {
    if (field.hints.widget === 'url') addUrlSecrets(secrets, String(field.value));
    else for (const secret of secretsIn(field)) secrets.add(secret);
  }
}

function secretsIn({ value, hints }: HintedField): string[] {
  if (hints.widget === 'parameters')
    return Object.entries(value as Record<string, string>).flatMap(([name, text]) =>
      isSecretOfConnectionUrl(name, text) ? text : [],
    );
  if (!hints.secret) return [];
  if (hints.widget === 'headers') return (value as Header[]).filter(isSecretConnectionHeader).map((row) => row.value);
  if (hints.widget === 'body') return bodySecrets(value as Body);
  return (isJsonObject(value) ? Object.values(value) : [value as Json]).map(textOf);
}

function addUrlSecrets(secrets: Secrets, url: string): void {
  const userinfo = /^(?:[\w+]+:\/\/)?([^/?#]*)@/.exec(url)?.[1];
  if (userinfo) secrets.addUserinfo(percentDecode(userinfo));
  for (const { name, value } of parametersOf(/\?[^#]*/.exec(url)?.[0] ?? '')) {
    if (isSecretOfConnectionUrl(name, value)) secrets.add(value);
    // Airflow packs the other parameters into this one, as JSON.
    if (name === '__extra__') for (const secret of textSecrets(value)) secrets.add(secret);
  }
  for (const segment of /^https?:\/\/[^/]*([^?#]*)/i.exec(url)?.[1]?.split('/') ?? [])
    if (looksLikeToken(segment)) secrets.add(segment);
}

function bodySecrets(body: Body): string[] {
  if ('json' in body) return leafSecrets('', body.json);
  if ('text' in body) return [body.text, ...textSecrets(body.text)];
  return ('form' in body ? body.form : body.multipart).flatMap(({ name, value }) => leafSecrets(name, value));
}

const textSecrets = (text: string): string[] =>
  piecesOf(text).flatMap(({ name, credential, start, end, spelling }) =>
    credential || suspicionOf(name) !== 'no' ? unspelled(text.slice(start, end), spelling) : [],
  );

function leafSecrets(name: string, value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => leafSecrets(name, item));
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, item]) => leafSecrets(key, item));
  return NAMES_WHO_OR_HOW.test(name) ? [] : [textOf(value)];
}
