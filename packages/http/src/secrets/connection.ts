import { unescape as percentDecode } from 'node:querystring';
import {
  type Auth,
  type Body,
  type Connection,
  type Header,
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

/** Makes everything secret in a connection known to `secrets`. It may be one to PostgreSQL. */
export function addConnectionSecrets(secrets: Secrets, connection: Connection): void {
  const { auth } = connection;
  const urls = [connection.url, connection.proxy];
  if (auth?.type === 'basic') secrets.addUserinfo(`${auth.username}:${auth.password}`);
  if (auth?.type === 'oauth2') urls.push(auth.tokenUrl);
  if (auth?.type === 'login') urls.push(auth.request.url);
  for (const url of urls) if (url) addUrlSecrets(secrets, url);
  const values = [connection.key, ...Object.values(connection.secrets), ...headerSecrets(connection.headers)];
  for (const value of [...values, ...authSecrets(auth)]) if (value) secrets.add(value);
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

const headerSecrets = (headers: readonly Header[]): string[] =>
  headers.filter(isSecretConnectionHeader).map(({ value }) => value);

function authSecrets(auth: Auth | undefined): (string | undefined)[] {
  switch (auth?.type) {
    case 'bearer':
      return [auth.token];
    case 'api-key':
      return [auth.value];
    case 'oauth2':
      return [auth.clientSecret, auth.refreshToken, auth.privateKey];
    case 'digest':
      return [auth.password];
    case 'aws':
      return [auth.secretAccessKey, auth.sessionToken];
    case 'login':
      return [...headerSecrets(auth.request.headers), ...bodySecrets(auth.request.body)];
    default:
      return [];
  }
}

function bodySecrets(body: Body | undefined): string[] {
  if (!body) return [];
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
