import path from 'node:path';
import { PenstockError } from '@penstock/model';
import { keepRows, type Table, tableFromRows } from '@penstock/tables';
import type { Built, Input, NodeContext } from './context.ts';

/** The push pipe of a node that validation lets run only with one. */
export function drivingInput({ driving }: NodeContext): Input {
  if (!driving) throw new PenstockError('No rows come in. Add a push pipe.');
  return driving;
}

/** Stands in for the push pipe of an exporter that has none, and so makes its request once. */
export async function tableOfOneRow({ io }: NodeContext): Promise<Built> {
  return {
    table: await tableFromRows(path.join(io.scratchDir, 'once'), [{}], io),
    hash: 'once',
  };
}

export async function keepFlagged({ tableDir }: NodeContext, table: Table, flags: Uint8Array): Promise<Table> {
  if (!flags.includes(0)) return table;
  const indexes = function* (): Generator<number> {
    for (const [index, flag] of flags.entries()) if (flag) yield index;
  };
  return keepRows(table, tableDir, indexes());
}
