import { type Connection, checkHttpUrl } from '../connection.ts';
import { isJsonObject } from '../json.ts';
import type { Catalog } from '../nodes/catalog.ts';
import type { Report } from './problem.ts';
import { checkShape } from './shape.ts';

/** Reads a connection as the type that its URL names, and reports each fault. */
export function parseConnection(document: unknown, catalog: Catalog, report: Report): Connection | undefined {
  if (!isJsonObject(document)) return void report([], 'This must be a URL, or an object with a url.');
  const definition = catalog.findConnection(document.url);
  if (!definition) {
    const starts = catalog.connections.flatMap(({ schemes }) => schemes.map((scheme) => `${scheme}://`));
    return void report(['url'], `This must be a URL that starts with one of ${starts.join(', ')}.`);
  }
  // Every type is stored with a list of headers, which is empty where it has no use for one.
  const isIdle = (name: string, value: unknown): boolean =>
    definition.ignored?.includes(name) || (name === 'headers' && Array.isArray(value) && value.length === 0);
  const given = Object.fromEntries(Object.entries(document).filter(([name, value]) => !isIdle(name, value)));
  const settings = checkShape(definition.schema, { ...given, url: String(document.url).trim() }, report);
  if (!settings) return undefined;
  const connection = { ...settings, headers: settings.headers ?? [], secrets: settings.secrets ?? {} } as Connection;
  const { proxy, cert, key } = connection;
  definition.check?.(connection, report);
  checkHttpUrl(proxy && (proxy.includes('://') ? proxy : `http://${proxy}`), ['proxy'], report);
  if (key !== undefined && cert === undefined) report(['cert'], 'A client key needs its certificate.');
  return connection;
}
