import { type ModelNode, nodesAbove, rowPipes } from '@penstock/model';
import type { Table } from '@penstock/tables';
import { keyAmong } from '../paging/keys.ts';
import type { NodeContext } from '../run/context.ts';

const statedKey = (node: ModelNode): string[] | undefined => ('key' in node ? node.key : undefined);

/** The columns that identify a row of the node's table: as it or a collector above says, or else by their name. */
export function keyOf({ node, run: { model } }: NodeContext, { columns }: Table): string[] {
  const names = columns.map(({ name }) => name);
  const collectors = [node, ...nodesAbove(node.id, model, rowPipes(model))].filter(
    ({ type }) => type === 'http-collector',
  );
  const stated = [...(statedKey(node)?.length ? [node] : []), ...collectors]
    .map(statedKey)
    .find((key) => key?.every((name) => names.includes(name)));
  const key = stated ?? keyAmong(names, undefined);
  return stated || key.length > 0 ? [...key] : names.filter((name) => name === '_id');
}
