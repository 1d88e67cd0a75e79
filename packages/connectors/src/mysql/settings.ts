import { unescape as percentDecode } from 'node:querystring';
import type { BasicAuth } from '@penstock/http/definition';
import { type Connection, quoteList } from '@penstock/model';
import type { ConnectionOptions } from 'mysql2';
import { badConnection, NAMES_A_PLACE, queryEntries } from '../database/server.ts';

const CONNECT_SECONDS = 30;
/** By MySQL's names, with those of PostgreSQL and of other clients. */
const SSL_MODES = {
  DISABLED: /^(disabled?|false|0)$/i,
  PREFERRED: /^prefer(red)?$/i,
  REQUIRED: /^required?$/i,
  VERIFY_CA: /^verify.ca$/i,
  VERIFY_IDENTITY: /^(verify.(identity|full)|true|1)$/i,
};

export interface Settings {
  options: ConnectionOptions & { host: string; port: number };
  /** TLS is used where the server offers it, and done without otherwise. */
  tlsOptional: boolean;
}

export function settingsOf(connection: Connection): Settings {
  const { url: text, ca, cert, key } = connection;
  const auth = connection.auth as BasicAuth | undefined;
  const url = URL.parse(text.trim());
  // An unescaped password would be taken for the host or database, and then be quoted in messages.
  if (!url?.hostname || /^[^=]*@/.test(url.pathname + url.search) || url.hash) {
    throw badConnection(
      "The connection's URL is not of the form mysql://user:password@host:port/database. In a password, write / as %2F, ? as %3F and # as %23.",
    );
  }
  const parameters = new Map<string, string>();
  for (const [written, value] of queryEntries(url.search)) {
    if (NAMES_A_PLACE.test(written.toLowerCase()) || /^ssl.?(ca|cert|key)/i.test(written)) {
      throw badConnection(
        `Penstock does not know the connection's parameter "${written}". Remove it. The URL itself names the server and database, and the connection's ca, cert and key take certificates.`,
      );
    }
    parameters.set(written.toLowerCase().replace(/[-_]/g, ''), value);
  }
  const implied = ca ? 'VERIFY_IDENTITY' : cert ? 'REQUIRED' : 'PREFERRED';
  const wanted = parameters.get('sslmode') ?? parameters.get('ssl') ?? implied;
  const [mode] = Object.entries(SSL_MODES).find(([, spellings]) => spellings.test(wanted)) ?? [];
  if (!mode)
    throw badConnection(`The connection's ssl-mode "${wanted}" is none of ${quoteList(Object.keys(SSL_MODES))}.`);
  const ssl = {
    ...{ ca, cert, key },
    rejectUnauthorized: mode.startsWith('VERIFY') || ca !== undefined,
    // Anyone can get a certificate from a public authority, so only a private one stands in for the host's name.
    verifyIdentity: mode === 'VERIFY_IDENTITY' || (mode === 'VERIFY_CA' && ca === undefined),
  };
  const options = {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port) || 3306,
    database: percentDecode(url.pathname.slice(1)) || undefined,
    user: auth?.username ?? parameters.get('user') ?? percentDecode(url.username),
    password: auth?.password ?? parameters.get('password') ?? percentDecode(url.password),
    ssl: mode === 'DISABLED' ? undefined : ssl,
    connectTimeout: 1000 * (Number(parameters.get('connecttimeout')) || CONNECT_SECONDS),
    charset: 'UTF8MB4_GENERAL_CI',
    flags: ['-LOCAL_FILES', '-IGNORE_SPACE'],
    // By default the library rounds long numbers, also in JSON, and drops microseconds.
    ...{ supportBigNumbers: true, bigNumberStrings: true, dateStrings: true, jsonStrings: true, rowsAsArray: true },
  };
  return { options, tlsOptional: mode === 'PREFERRED' };
}
