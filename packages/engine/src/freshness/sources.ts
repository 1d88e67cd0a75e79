import { type Connection, canonicalJson, type ModelNode, type NodeReport } from '@penstock/model';
import type { Vault } from '@penstock/workspace';
import { connectionOfNode } from '../connections.ts';
import type { RunContext } from '../run/context.ts';

/** Credentials count, since another key may see other rows. The hash is keyed, so that none can be guessed from it. */
export const connectionVersion = ({ rateLimit: _pace, ...settings }: Connection, vault: Vault): string =>
  vault.keyedHash(canonicalJson(settings));

/** What a node's report says before it starts: how old its rows will be, and which connection they come through. */
export async function originOf(
  run: RunContext,
  node: ModelNode,
  report: NodeReport,
  inputs: (NodeReport | undefined)[],
): Promise<Pick<NodeReport, 'fetchedAt' | 'sources'>> {
  const fetches = run.model.catalog.of(node).reads !== undefined;
  // A resumed node goes on from the replies of an earlier attempt.
  const own = fetches ? (report.fetchedAt ?? new Date().toISOString()) : undefined;
  const [fetchedAt] = [own, ...inputs.map((input) => input?.fetchedAt)].sort();
  const name = node.connection;
  const connection = await connectionOfNode(run, node);
  if (!name || !connection) return { fetchedAt };
  return { fetchedAt, sources: [{ kind: 'connection', name, version: connectionVersion(connection, run.vault) }] };
}
