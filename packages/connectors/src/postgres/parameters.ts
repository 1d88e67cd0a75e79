import { unescape as percentDecode } from 'node:querystring';
import { badConnection, NAMES_A_PLACE, queryEntries } from '../database/server.ts';

const URL_PARTS =
  /^postgres(?:ql)?:\/\/(?:(?<user>[^/#:?]*)(?::(?<password>[^/#?]*))?@)?(?:\[(?<address>[^\]]+)\]|(?<host>[^/#:@,?]*))(?::(?<port>\d*))?(?:\/(?<dbname>[^#@?]*))?(?:\?(?<query>.*))?$/is;

/** Other clients' names for libpq's parameters, in lower case. */
const SYNONYMS = new Map([
  ['database', 'dbname'],
  ['schema', 'search_path'],
  ['currentschema', 'search_path'],
]);
const HEEDED = ['host', 'hostaddr', 'port', 'dbname', 'search_path', 'load_balance_hosts'];

/** All that a URL says, under libpq's names. As there, its query outranks its other parts. */
export function parametersOf(url: string): Map<string, string> {
  if (!/^postgres(ql)?:\/\//i.test(url))
    throw badConnection('This node needs a connection whose URL starts with postgres://.');
  const groups = URL_PARTS.exec(url)?.groups;
  const { query = '', address, ...parts } = groups ?? {};
  // An unescaped password would be taken for the host or database, and then be quoted in messages.
  if (!groups || /^[^=]*@/.test(query)) {
    throw badConnection(
      "The connection's URL is not of the form postgres://user:password@host:port/database. In a password, write / as %2F, ? as %3F and # as %23.",
    );
  }
  const parameters = new Map<string, string>();
  for (const [name, value] of Object.entries({ ...parts, host: address ?? parts.host }))
    if (value) parameters.set(name, percentDecode(value));
  for (const [written, value] of queryEntries(query)) {
    const name = SYNONYMS.get(written.toLowerCase()) ?? written.toLowerCase();
    if (value === '') continue;
    if (NAMES_A_PLACE.test(name) && !HEEDED.includes(name)) {
      throw badConnection(
        `Penstock does not know the connection's parameter "${written}", which may say where rows go. Remove it, and use host, port, dbname, user or options.`,
      );
    }
    parameters.set(name, value);
  }
  if (['host', 'hostaddr', 'port'].some((name) => parameters.get(name)?.includes(',')))
    throw badConnection('The connection names several hosts or ports. Give it one.');
  if (!/^\d*$/.test(parameters.get('port') ?? '')) throw badConnection("The connection's port is not a number.");
  return parameters;
}
