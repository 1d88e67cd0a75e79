import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import type { BasicAuth } from '@penstock/http/definition';
import { type Connection, codeOf, quoteList } from '@penstock/model';
import type { ClientConfig } from 'pg';
import { badConnection } from '../database/server.ts';
import { parametersOf } from './parameters.ts';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const CONNECT_SECONDS = 30;
const TIME_LIMITS = ['statement_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout', 'query_timeout'];
const READ_ONLY = "current_setting('transaction_read_only')::boolean";
/** By `target_session_attrs`. With one host, a preference leaves no choice. */
const SERVER_TESTS = new Map([
  ['any', undefined],
  ['prefer-standby', undefined],
  ['read-write', `NOT ${READ_ONLY}`],
  ['read-only', READ_ONLY],
  ['primary', 'NOT pg_is_in_recovery()'],
  ['standby', 'pg_is_in_recovery()'],
]);

type Parameters = Map<string, string>;

export interface ServerSettings {
  config: ClientConfig;
  /** TLS is used where the server offers it, and done without otherwise. */
  tlsOptional: boolean;
  /** SQL that must be true of the server. */
  serverTest: string | undefined;
  searchPath: string | undefined;
}

/** Reads a connection as libpq would, since that is what a URL copied from psql or a provider means. */
export function serverSettings(connection: Connection): ServerSettings {
  const parameters = parametersOf(connection.url.trim());
  const auth = connection.auth as BasicAuth | undefined;
  const mode = sslMode(connection, parameters);
  const wanted = parameters.get('target_session_attrs') ?? 'any';
  if (!SERVER_TESTS.has(wanted))
    throw badConnection(`The connection's target_session_attrs is none of ${quoteList([...SERVER_TESTS.keys()])}.`);
  const passedOn = [...TIME_LIMITS, 'application_name', 'sslnegotiation'].filter((name) => parameters.has(name));
  const config: ClientConfig = {
    ...Object.fromEntries(passedOn.map((name) => [name, parameters.get(name)])),
    host: parameters.get('hostaddr') ?? parameters.get('host'),
    port: Number(parameters.get('port')) || undefined,
    database: parameters.get('dbname'),
    user: auth?.username ?? parameters.get('user'),
    password: auth?.password ?? parameters.get('password'),
    options: parameters.get('options'),
    ssl: mode !== 'disable' && tlsOptions(mode, connection, parameters),
    fallback_application_name: parameters.get('fallback_application_name') ?? 'Penstock',
    keepAlive: true,
    keepAliveInitialDelayMillis: 60_000,
    connectionTimeoutMillis: 1000 * (Number(parameters.get('connect_timeout')) || CONNECT_SECONDS),
  };
  return {
    config,
    tlsOptional: mode === 'allow' || mode === 'prefer',
    serverTest: SERVER_TESTS.get(wanted),
    searchPath: parameters.get('search_path'),
  };
}

function sslMode({ ca, cert }: Connection, parameters: Parameters): string {
  const verified = ca || parameters.has('sslrootcert') || ['true', '1'].includes(parameters.get('ssl') ?? '');
  const implied = verified ? 'verify-full' : cert ? 'require' : process.env.PGSSLMODE || 'prefer';
  const mode = parameters.get('sslmode') ?? implied;
  if (mode === 'no-verify') return 'require';
  if (SSL_MODES.includes(mode)) return mode;
  throw badConnection(`The connection's sslmode "${mode}" is none of ${quoteList(SSL_MODES)}.`);
}

function tlsOptions(mode: string, connection: Connection, parameters: Parameters): ConnectionOptions {
  const fileOf = (parameter: string): string | undefined => {
    const file = parameters.get(parameter);
    try {
      return file && file !== 'system' ? readFileSync(file, 'utf8') : undefined;
    } catch (error) {
      throw badConnection(`The connection's ${parameter} "${file}" cannot be read (${codeOf(error)}).`);
    }
  };
  const ca = connection.ca ?? fileOf('sslrootcert');
  return {
    ca,
    cert: connection.cert ?? fileOf('sslcert'),
    key: connection.key ?? fileOf('sslkey'),
    passphrase: parameters.get('sslpassword'),
    ...(parameters.has('hostaddr') && { servername: parameters.get('host') }),
    rejectUnauthorized: mode.startsWith('verify') || ca !== undefined,
    // Anyone can get a certificate from a public authority, so only a private one stands in for the host's name.
    ...(mode !== 'verify-full' && ca !== undefined && { checkServerIdentity: () => undefined }),
  };
}
