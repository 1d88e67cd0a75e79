import type { Stats } from 'node:fs';
import { digest } from '@penstock/engine/runtime';
import type { NodeReport } from '@penstock/model';
import { findFiles, type Glob, globOf, statusOf } from './globs.ts';
import { resolveInside } from './paths.ts';

/** A report is written several times a second, so it cannot list every file of a large job. */
const MOST_FILES = 100;

const fileVersion = ({ size, mtimeMs }: Stats): string => `${size}-${mtimeMs}`;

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

export async function versionOfFile(filesDir: string, name: string): Promise<string | undefined> {
  const status = await statusOf(resolveInside(filesDir, name));
  if (status) return fileVersion(status);
  const glob = globOf(name);
  return glob && digest(await findFiles(filesDir, glob));
}
