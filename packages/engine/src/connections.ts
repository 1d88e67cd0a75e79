import { HttpClient, type Secrets } from '@penstock/http';
import type { Connection, ConnectionDocument } from '@penstock/model';
import { ConnectionStore, checkConnection } from '@penstock/workspace';

/**
 * A client for the named connection, or for requests without one. `given` are a run's own connections. The
 * connection's secrets are added to `secrets`, also when it is one to PostgreSQL.
 */
export async function openClient(
  workspace: string,
  name: string | undefined,
  secrets: Secrets,
  given: Record<string, ConnectionDocument> = {},
): Promise<{ client: HttpClient; connection?: Connection }> {
  if (name === undefined) return { client: new HttpClient({ secrets }) };
  const store = new ConnectionStore(workspace);
  const settings = Object.hasOwn(given, name)
    ? checkConnection(given[name], `Connection "${name}"`)
    : await store.get(name);
  return {
    client: new HttpClient({ connection: { name, settings, state: store.state(name) }, secrets }),
    connection: settings,
  };
}
