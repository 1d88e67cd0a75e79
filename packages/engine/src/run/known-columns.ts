import path from 'node:path';
import { type Column, canonicalJson, type NodeReport } from '@penstock/model';
import { readStored, writeStored } from '@penstock/workspace';
import type { NodeContext } from './context.ts';

interface ColumnsFile {
  version: 1;
  nodes: [id: string, columns: Column[]][];
}

/** Each node's columns when it last had rows. A table without rows keeps them, so what follows it still works. */
export type KnownColumns = Map<string, Column[]>;

const fileIn = (modelFolder: string): string => path.join(modelFolder, 'columns.json');

export async function readKnownColumns(modelFolder: string): Promise<KnownColumns> {
  return new Map((await readStored<ColumnsFile>(fileIn(modelFolder), 1))?.nodes);
}

/** Leads the keys of what a node met on the way to its table. */
const within = (id: string): string => `${id}\0`;

/** What the node's report last gave as `metColumns`. */
export async function columnsMetBefore({ node, run }: NodeContext): Promise<Map<string, Column[]>> {
  const lead = within(node.id);
  const known = [...(await readKnownColumns(path.dirname(run.folder)))];
  return new Map(known.flatMap(([key, columns]) => (key.startsWith(lead) ? [[key.slice(lead.length), columns]] : [])));
}

export async function saveKnownColumns(modelFolder: string, known: KnownColumns, nodes: NodeReport[]): Promise<void> {
  const changed = nodes
    .flatMap(({ id, columns = [], metColumns = {} }): ColumnsFile['nodes'] => [
      [id, columns],
      ...Object.entries(metColumns).map(([place, met]): [string, Column[]] => [within(id) + place, met]),
    ])
    .filter(([key, columns]) => columns.length > 0 && canonicalJson(columns) !== canonicalJson(known.get(key)));
  if (changed.length > 0)
    await writeStored<ColumnsFile>(fileIn(modelFolder), { version: 1, nodes: [...new Map([...known, ...changed])] });
}
