import { lookup } from 'node:dns/promises';
import { allowedAddresses } from '@penstock/http';
import { codeOf, isJsonObject, type Json, PenstockError, parseJson, textOf } from '@penstock/model';

// What the databases that are servers share.

/** A parameter whose name sounds like this may send rows to another place. */
export const NAMES_A_PLACE =
  /host|^port|^db|database|schema|^service|sock(et)?(_?path|_?dir)?$|role|search|replication/;

export const badConnection = (message: string): PenstockError => new PenstockError(message, { field: 'connection' });

/** Airflow puts all parameters into this one, as JSON, if any is not a string. */
function extraEntries(json: string): [string, string][] {
  let extra: Json | undefined;
  try {
    extra = parseJson(json || '{}');
  } catch {
    // The parser's own message would quote the text, which may hold a password.
  }
  if (!isJsonObject(extra)) throw badConnection("The connection's __extra__ is not a JSON object.");
  return Object.entries(extra).flatMap(([name, value]) => (value === null ? [] : [[name, textOf(value)]]));
}

/** The parameters of a URL's query. Later ones outrank earlier ones. */
export function queryEntries(query: string): [string, string][] {
  const given = new URLSearchParams(query);
  return [...extraEntries(given.get('__extra__') ?? ''), ...given];
}

export async function checkAddress(host: string): Promise<void> {
  const allowed = host.startsWith('/') || allowedAddresses(await lookup(host, { all: true }), false);
  if (typeof allowed === 'string') throw new PenstockError(`${allowed}.`);
}

/** Why no server answered, if the network tells. */
export function networkReason(error: unknown): string | undefined {
  const code = codeOf(error);
  if (code === 'ECONNREFUSED')
    return 'the connection was refused. Check the host and port, and that the server is running.';
  return code === 'ENOTFOUND' || code === 'EAI_AGAIN' ? 'the host was not found. Check its name.' : undefined;
}
