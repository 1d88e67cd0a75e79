import { openClient } from '@penstock/engine/runtime';
import { type HttpClient, Secrets } from '@penstock/http';
import { describeError, PenstockError } from '@penstock/model';
import { catalog } from './catalog.ts';
import { connectors } from './runtimes.ts';

const WAIT_MILLISECONDS = 10_000;

/** The tables that a node could write, as its `table` would name them. Nothing is made or changed. */
export async function listTables(
  { workspace, filesDir }: { workspace: string; filesDir: string },
  node: { type: string; connection?: string | undefined; path?: string | undefined },
): Promise<string[]> {
  const runtime = Object.hasOwn(connectors.runtimes, node.type) ? await connectors.runtimes[node.type]?.() : undefined;
  const secrets = new Secrets();
  let client: HttpClient | undefined;
  const open = async (name: string | undefined) => {
    const opened = await openClient(catalog, workspace, name, secrets);
    client = opened.client;
    return opened;
  };
  try {
    return (await runtime?.tables?.(node, { open, filesDir, stop: AbortSignal.timeout(WAIT_MILLISECONDS) })) ?? [];
  } catch (error) {
    const { message, ...details } = describeError(error, (text) => secrets.redact(text));
    throw new PenstockError(message, details);
  } finally {
    await client?.close();
  }
}
