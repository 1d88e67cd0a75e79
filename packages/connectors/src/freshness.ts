import { connectionVersion } from '@penstock/engine/runtime';
import type { Source } from '@penstock/model';
import { ConnectionStore, openVault } from '@penstock/workspace';
import { versionOfFile } from './file/versions.ts';

/** Those that are no longer as they were read. One that is gone, or cannot be read, has changed. */
export async function changedSources(workspace: string, filesDir: string, sources: Source[]): Promise<Source[]> {
  const versionNow = async ({ kind, name }: Source): Promise<string | undefined> =>
    kind === 'file'
      ? versionOfFile(filesDir, name)
      : connectionVersion(await new ConnectionStore(workspace).get(name), await openVault());
  const versions = await Promise.all(sources.map((source) => versionNow(source).catch(() => undefined)));
  return sources.filter(({ version }, index) => version !== versions[index]);
}
