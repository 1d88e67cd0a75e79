import { HttpClient, type Secrets } from '@penstock/http';
import {
  type Catalog,
  type Connection,
  type ConnectionDocument,
  hintedFields,
  type ModelNode,
  PenstockError,
} from '@penstock/model';
import { ConnectionStore, checkConnection } from '@penstock/workspace';
import type { RunContext } from './run/context.ts';

/**
 * A client for the named connection, or for requests without one. `given` are a run's own connections. The
 * connection's secrets are added to `secrets`, whatever its type.
 */
export async function openClient(
  catalog: Catalog,
  workspace: string,
  name: string | undefined,
  secrets: Secrets,
  given: Record<string, ConnectionDocument> = {},
): Promise<{ client: HttpClient; connection?: Connection }> {
  if (name === undefined) return { client: new HttpClient({ secrets }) };
  const store = new ConnectionStore(workspace, catalog);
  const settings = Object.hasOwn(given, name)
    ? checkConnection(given[name], `Connection "${name}"`, catalog)
    : await store.get(name);
  const definition = catalog.connectionOf(settings);
  return {
    client: new HttpClient({ connection: { name, settings, definition, state: store.state(name) }, secrets }),
    connection: settings,
  };
}

export function requireType(
  catalog: Catalog,
  name: string | undefined,
  connection: Connection | undefined,
  type: string | undefined,
): void {
  const problem = name && connection && catalog.wrongConnection(name, connection, type);
  if (problem) throw new PenstockError(problem, { field: 'connection' });
}

/** The node's connection, if it has one. One of another type than the node takes is refused. */
export async function connectionOfNode(
  { model, open }: Pick<RunContext, 'model' | 'open'>,
  node: ModelNode,
): Promise<Connection | undefined> {
  if (!node.connection) return undefined;
  const { connection } = await open(node.connection);
  const field = hintedFields(model.catalog.of(node).schema, node).find(({ hints }) => hints.widget === 'connection');
  requireType(model.catalog, node.connection, connection, field?.hints.connectionType);
  return connection;
}
