import type { NodeRuntime } from '@penstock/engine/runtime';
import { tableFromRows } from '@penstock/tables';
import type { TableNode } from './definition.ts';

export const table: NodeRuntime<TableNode> = {
  run: async ({ node, tableDir, io }) => ({
    table: await tableFromRows(tableDir, node.rows, io, node.columnNames),
    source: 'the model',
  }),
};
