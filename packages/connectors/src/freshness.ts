import { connectionVersion, openClient } from '@penstock/engine/runtime';
import { Secrets } from '@penstock/http';
import { canonicalJson, type Source } from '@penstock/model';
import { ConnectionStore, openVault } from '@penstock/workspace';
import { catalog } from './catalog.ts';
import { openStore } from './file/stores/stores.ts';
import { versionOfFile } from './file/versions.ts';

/** The editor asks every few seconds, and a store may charge for each request. */
const REMOTE_CHECK_MS = 30_000;
const REMOTE_WAIT_MS = 2000;
const remoteChecks = new Map<string, Promise<boolean>>();

/** A store that cannot be reached says nothing about its files. */
function hasRemoteChanged(workspace: string, source: Source, check: () => Promise<boolean>): Promise<boolean> {
  const key = canonicalJson([workspace, source]);
  const known = remoteChecks.get(key);
  if (known) return known;
  const answer = check().catch(() => false);
  remoteChecks.set(key, answer);
  setTimeout(() => remoteChecks.delete(key), REMOTE_CHECK_MS).unref();
  return answer;
}

/** Those that are no longer as they were read. A local one that is gone, or cannot be read, has changed. */
export async function changedSources(workspace: string, filesDir: string, sources: Source[]): Promise<Source[]> {
  const clients = new Map<string | undefined, ReturnType<typeof openClient>>();
  const open = (name: string | undefined) => {
    const client = clients.get(name) ?? openClient(catalog, workspace, name, new Secrets());
    clients.set(name, client);
    return client;
  };
  const context = { workspace, filesDir, open, stop: AbortSignal.timeout(REMOTE_WAIT_MS) };

  async function differs({ kind, name, version, connection }: Source): Promise<boolean> {
    if (kind === 'file') return version !== (await versionOfFile(await openStore(connection, context, catalog), name));
    return version !== connectionVersion(await new ConnectionStore(workspace, catalog).get(name), await openVault());
  }

  const changed = await Promise.all(
    sources.map((source) =>
      source.connection === undefined
        ? differs(source).catch(() => true)
        : hasRemoteChanged(workspace, source, () => differs(source)),
    ),
  );
  await Promise.allSettled([...clients.values()].map(async (opened) => (await opened).client.close()));
  return sources.filter((_, index) => changed[index]);
}
