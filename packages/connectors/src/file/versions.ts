import { hashParts, type NodeContext } from '@penstock/engine/runtime';
import { type Glob, globOf } from './globs.ts';
import type { FileStore } from './stores/store.ts';

/** A report is written several times a second, so it cannot list every file of a large job. */
const MOST_FILES = 100;

export function noteFile({ node: { connection }, report }: NodeContext, name: string, version: string): void {
  report.sources ??= [];
  if (report.sources.length < MOST_FILES)
    report.sources.push({ kind: 'file', name, version, ...(connection && { connection }) });
}

/** A glob's version is the list of its matches. Its folder's time would also change with files that it does not read. */
export function noteMatches(context: NodeContext, { base, pattern }: Glob, files: string[]): void {
  if (globOf(base + pattern)?.base === base) noteFile(context, base + pattern, hashParts(files));
}

export async function versionOfFile(store: FileStore, name: string): Promise<string | undefined> {
  const glob = globOf(name);
  const matches = glob && (await store.find(name, glob));
  return matches && matches[0] !== name ? hashParts(matches) : (await store.status(name))?.version;
}
