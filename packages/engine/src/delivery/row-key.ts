import { type ModelNode, nodesAbove, referencesOfField, rowPipes, templateFields } from '@penstock/model';
import type { Table } from '@penstock/tables';
import { keyAmong } from '../paging/keys.ts';
import type { NodeContext } from '../run/context.ts';

const statedKey = (node: ModelNode): string[] | undefined => ('key' in node ? node.key : undefined);

/** The columns that identify a row of the node's table: as it or a collector above says, by its URL, or by their name. */
export function keyOf({ node, driving, run: { model } }: NodeContext, { columns }: Table): string[] {
  const names = columns.map(({ name }) => name);
  const collectors = [node, ...nodesAbove(node.id, model, rowPipes(model))].filter(
    ({ type }) => type === 'http-collector',
  );
  const method = node.type === 'http-exporter' ? node.method : undefined;
  const inUrl = templateFields(node)
    .filter(({ path: [part] }) => part === 'url' || part === 'query')
    .flatMap(referencesOfField)
    .flatMap(({ source, attribute }) => (source === driving?.pipe.name ? attribute : []));
  // Rows that are put at one URL are versions of one record.
  const keys = [
    statedKey(node)?.length ? statedKey(node) : undefined,
    method === 'PUT' && inUrl.length > 0 ? inUrl : undefined,
  ];
  const stated = [...keys, ...collectors.map(statedKey)].find((key) => key?.every((name) => names.includes(name)));
  if (stated) return [...new Set(stated)];
  const guesses = [keyAmong(names, undefined), ['_id'], method === 'PATCH' ? inUrl : []];
  return [...new Set(guesses.find((key) => key.length > 0 && key.every((name) => names.includes(name))))];
}
