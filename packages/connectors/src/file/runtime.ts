import { type Locating, type NodeRuntime, type Place, paramsOnly } from '@penstock/engine/runtime';
import { referencesOfNode } from '@penstock/model';
import { runFileCollector } from './collector.ts';
import type { FileCollector, FileExporter } from './definition.ts';
import { runFileExporter } from './exporter.ts';
import { fillPath } from './paths.ts';
import { openStore } from './stores/stores.ts';

async function locate(node: FileExporter, run: Locating): Promise<Place> {
  const store = await openStore(node.connection, run, run.model.catalog);
  const name = fillPath(node.path, paramsOnly(run));
  const address = await store.address(name);
  if (node.mode !== 'append' && node.mode !== 'merge') return { address };
  if (referencesOfNode(node, run.model.catalog).every(({ source }) => source === 'params'))
    return { address, isMissing: (await store.status(name))?.isEmpty ?? true };
  return {
    address,
    async hasAnyOf(files) {
      for (const file of files) if (await store.status(file)) return true;
      return false;
    },
  };
}

export const collector: NodeRuntime<FileCollector> = { run: runFileCollector };

export const exporter: NodeRuntime<FileExporter> = { run: runFileExporter, locate };
