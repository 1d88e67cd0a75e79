import { unescape as percentDecode } from 'node:querystring';
import {
  type Catalog,
  type Connection,
  InvalidError,
  isJsonObject,
  type Json,
  type JsonObject,
  textOf,
} from '@penstock/model';
import { checkConnection, parseSecretJson } from './parse.ts';

interface Fields {
  type: string;
  host: string;
  port: string;
  schema: string;
  login: string;
  password: string;
  extra: JsonObject;
}

/** Extras that set up Airflow's HTTP library. All others are headers. */
const NOT_HEADERS =
  /^(timeout|verify|verify_ssl|cert|proxy|proxies|stream|allow_redirects|max_redirects|trust_env|check_response)$/;
const URI =
  /^(?<type>[\w+-]+):\/\/(?<protocol>https?:\/\/)?(?:(?<login>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<host>\[[^\]]*\]|[^:/?]*)(?::(?<port>\d*))?(?:\/(?<schema>[^?]*))?(?:\?(?<query>.*))?$/s;

/** Reads the value of an AIRFLOW_CONN_ variable, a URI or JSON, as Airflow's HTTP and database hooks do. */
export function connectionFromAirflow(text: string, variable: string, catalog: Catalog): Connection {
  const trimmed = text.trim();
  const databases = catalog.connections.filter(({ baseUrl }) => !baseUrl);
  const databaseOf = (url: string) => databases.find((one) => one === catalog.findConnection(url));
  if (databaseOf(trimmed)) return checkConnection(trimmed, variable, catalog);
  const fields = trimmed.startsWith('{') ? fieldsOfJson(trimmed, variable) : fieldsOfUri(trimmed, variable);
  const [scheme] = databaseOf(`${fields.type}://`)?.schemes ?? [];
  if (scheme) return checkConnection(databaseUrl(scheme, fields), variable, catalog);
  if (!/^(https?|generic|)$/.test(fields.type)) {
    const known = ['http', ...databases.map(({ type }) => type)].join(', ');
    throw new InvalidError(
      `${variable} is of type "${fields.type}". Penstock reads these of Airflow's types: ${known}.`,
    );
  }
  const { login, password, extra } = fields;
  const url = httpUrl(fields);
  const proxies = extra.proxies ?? extra.proxy;
  const headers = Object.entries(extra).filter(([name]) => !NOT_HEADERS.test(name));
  const document = {
    url,
    auth: login ? { type: 'basic', username: login, password } : undefined,
    headers: headers.map(([name, value]) => ({ name, value: textOf(value) })),
    proxy: (isJsonObject(proxies) ? proxies[url.split(':')[0] ?? ''] : proxies) ?? undefined,
  };
  return checkConnection(document, variable, catalog);
}

function objectOf(value: Json | undefined, variable: string): JsonObject {
  const parsed = typeof value === 'string' && value !== '' ? parseSecretJson(value, variable) : value;
  return isJsonObject(parsed) ? parsed : {};
}

function fieldsOfJson(text: string, variable: string): Fields {
  const json = objectOf(text, variable);
  const field = (name: string): string => textOf(json[name] ?? '');
  return {
    type: field('conn_type').toLowerCase(),
    host: field('host'),
    port: field('port'),
    schema: field('schema'),
    login: field('login'),
    password: field('password'),
    extra: objectOf(json.extra, variable),
  };
}

function fieldsOfUri(text: string, variable: string): Fields {
  const parts = URI.exec(text)?.groups;
  if (!parts) throw new InvalidError(`${variable} is not an Airflow URI. Percent-encode its login and password.`);
  const field = (name: string): string => percentDecode(parts[name] ?? '');
  const query = Object.fromEntries(new URLSearchParams(parts.query));
  return {
    type: field('type').toLowerCase(),
    host: field('protocol') + field('host'),
    port: field('port'),
    schema: field('schema'),
    login: field('login'),
    password: field('password'),
    extra: '__extra__' in query ? objectOf(query.__extra__, variable) : query,
  };
}

/** Airflow keeps the scheme in the host or in the "schema". A schema that is no scheme can only be meant as a path. */
function httpUrl({ type, host, port, schema }: Fields): string {
  const named = /^https?(?=\/?$)/i.exec(schema)?.[0];
  const [, scheme, authority = '', path = ''] = /^(?:(https?):\/\/)?([^/]*)(.*)$/is.exec(host) ?? [];
  const withPort = port && !/:\d+$/.test(authority) ? `${authority}:${port}` : authority;
  const rest = named || !schema ? path : `${path.replace(/\/$/, '')}/${schema}`;
  return `${scheme ?? named ?? (type === 'https' ? type : 'http')}://${withPort}${rest}`;
}

function databaseUrl(scheme: string, { host, port, schema, login, password, extra }: Fields): string {
  const user = login ? `${[login, ...(password ? [password] : [])].map(encodeURIComponent).join(':')}@` : '';
  const query = Object.entries(extra).map((entry) => entry.map((part) => encodeURIComponent(textOf(part))).join('='));
  return `${scheme}://${user}${host}${port && `:${port}`}/${encodeURIComponent(schema)}${query.length ? `?${query.join('&')}` : ''}`;
}
