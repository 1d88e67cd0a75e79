import { link, mkdir, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { NodeReport } from '@penstock/model';
import { openTable, type Table } from '@penstock/tables';
import { type InheritedMark, readStored, syncFolder, tableFolder, writeStored } from '@penstock/workspace';
import type { Collected } from '../incremental/select.ts';
import type { Gaps } from './context.ts';

/** What a finished node leaves beside its table, so that a resumed run or a later preview need not run it again. */
export interface NodeResult {
  version: 2;
  /** The cache key: a hash of the node's settings and the tables that entered it. */
  stamp: string;
  /** The table's hash, which stands for it in the cache keys of the nodes below. */
  token: string;
  /** False where requests failed or rows remain to be sent, which a resume tries again. */
  settled: boolean;
  report: NodeReport;
  /** Of the file or table that it wrote. */
  address?: string | undefined;
  marks?: Collected | undefined;
  /** Only in a result of version 1: where its marks go after a complete run. */
  inherited?: { moved: InheritedMark }[] | undefined;
  gaps?: Gaps | undefined;
}

const fileIn = (folder: string): string => path.join(folder, 'result.json');

export async function findResult(
  folder: string,
  holds: (result: NodeResult) => boolean,
): Promise<{ result: NodeResult; table: Table } | undefined> {
  const result = await readStored<NodeResult>(fileIn(folder), 2, 'result');
  const table = result && holds(result) ? await openTable(tableFolder(folder)) : undefined;
  return result && table && { result, table };
}

/** The result goes first, so that it never describes another table than its own. */
export async function clearResult(folder: string): Promise<void> {
  await rm(fileIn(folder), { force: true });
  await rm(tableFolder(folder), { recursive: true, force: true });
}

/** Moves a table from where it was built into the node's folder. */
export async function keepResult(folder: string, built: Table, result: NodeResult): Promise<Table> {
  const dir = tableFolder(folder);
  await rename(built.dir, dir);
  await syncFolder(dir);
  await writeStored(fileIn(folder), result);
  return { ...built, dir };
}

/** Gives a preview another's node, by hard links: the table, and the requests and replies behind it. */
export async function linkFolder(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    await (entry.isDirectory() ? linkFolder(source, target) : link(source, target));
  }
}
