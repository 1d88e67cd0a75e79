import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { type Locating, type NodeRuntime, type Place, paramsOnly } from '@penstock/engine/runtime';
import { referencesOfNode } from '@penstock/model';
import { unlessMissing } from '@penstock/workspace';
import { runFileCollector } from './collector.ts';
import type { FileCollector, FileExporter } from './definition.ts';
import { runFileExporter } from './exporter.ts';
import { fillPath, resolveInside } from './paths.ts';

async function locate(node: FileExporter, run: Locating): Promise<Place> {
  const file = resolveInside(run.filesDir, fillPath(node.path, paramsOnly(run)));
  // A workspace may be moved or mounted elsewhere, and with it the files that lie in or beside it.
  const relative = path.relative(await realpath(run.workspace), file);
  const address = `file ${relative.split(path.sep)[1] === '..' ? file : relative}`;
  const keepsRows = node.mode === 'append' || node.mode === 'merge';
  if (!keepsRows || referencesOfNode(node, run.model.catalog).some(({ source }) => source !== 'params'))
    return { address };
  return { address, isMissing: !(await unlessMissing(stat(file)))?.size };
}

export const collector: NodeRuntime<FileCollector> = { run: runFileCollector };

export const exporter: NodeRuntime<FileExporter> = { run: runFileExporter, locate };
