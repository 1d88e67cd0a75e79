import path from 'node:path';
import { tableFromRows } from '@penstock/tables';
import type { Built, NodeContext, NodeRunner } from '../run/context.ts';

export const runTable: NodeRunner<'table'> = async ({ node, tableDir, io }) => ({
  table: await tableFromRows(tableDir, node.rows, io, node.columnNames),
  source: 'the model',
});

/** Stands in for the push pipe of an exporter that has none, and so makes its request once. */
export async function tableOfOneRow({ io }: NodeContext): Promise<Built> {
  return {
    table: await tableFromRows(path.join(io.scratchDir, 'once'), [{}], io),
    token: 'once',
  };
}
