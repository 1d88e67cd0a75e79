import type { Stats } from 'node:fs';
import {
  type Connection,
  canonicalJson,
  type ModelNode,
  NODE_SPECS,
  type NodeReport,
  type Source,
} from '@penstock/model';
import { ConnectionStore, openVault, type Vault } from '@penstock/workspace';
import { findFiles, type Glob, globOf, statusOf } from '../nodes/file-globs.ts';
import { resolveInside } from '../nodes/file-paths.ts';
import { digest } from '../requests/draft.ts';
import type { RunContext } from '../run/context.ts';

/** A report is written several times a second, so it cannot list every file of a large job. */
const MOST_FILES = 100;

const fileVersion = ({ size, mtimeMs }: Stats): string => `${size}-${mtimeMs}`;

/** Credentials count, since another key may see other rows. The digest is keyed, so that none can be guessed from it. */
const connectionVersion = ({ rateLimit: _pace, ...settings }: Connection, vault: Vault): string =>
  vault.digest(canonicalJson(settings));

/** What a node's report says before it starts: how old its rows will be, and which connection they come through. */
export async function originOf(
  run: RunContext,
  node: ModelNode,
  report: NodeReport,
  inputs: (NodeReport | undefined)[],
): Promise<Pick<NodeReport, 'fetchedAt' | 'sources'>> {
  const fetches = NODE_SPECS[node.type].role === 'source' && node.type !== 'table';
  // A resumed node goes on from the replies of an earlier attempt.
  const own = fetches ? (report.fetchedAt ?? new Date().toISOString()) : undefined;
  const [fetchedAt] = [own, ...inputs.map((input) => input?.fetchedAt)].sort();
  const name = 'connection' in node ? node.connection : undefined;
  const connection = name && (await run.open(name)).connection;
  if (!connection) return { fetchedAt };
  return { fetchedAt, sources: [{ kind: 'connection', name, version: connectionVersion(connection, run.vault) }] };
}

function noteFile(report: NodeReport, name: string, version: string): void {
  report.sources ??= [];
  if (report.sources.length < MOST_FILES) report.sources.push({ kind: 'file', name, version });
}

export const noteFileRead = (report: NodeReport, name: string, status: Stats): void =>
  noteFile(report, name, fileVersion(status));

/** A glob's version is the list of its matches. Its folder's time would also change with files that it does not read. */
export function noteMatches(report: NodeReport, { base, pattern }: Glob, files: string[]): void {
  if (globOf(base + pattern)?.base === base) noteFile(report, base + pattern, digest(files));
}

async function versionOfFile(filesDir: string, name: string): Promise<string | undefined> {
  const status = await statusOf(resolveInside(filesDir, name));
  if (status) return fileVersion(status);
  const glob = globOf(name);
  return glob && digest(await findFiles(filesDir, glob));
}

/** Those that are no longer as they were read. One that is gone, or cannot be read, has changed. */
export async function changedSources(workspace: string, filesDir: string, sources: Source[]): Promise<Source[]> {
  const versionNow = async ({ kind, name }: Source): Promise<string | undefined> =>
    kind === 'file'
      ? versionOfFile(filesDir, name)
      : connectionVersion(await new ConnectionStore(workspace).get(name), await openVault());
  const versions = await Promise.all(sources.map((source) => versionNow(source).catch(() => undefined)));
  return sources.filter(({ version }, index) => version !== versions[index]);
}
