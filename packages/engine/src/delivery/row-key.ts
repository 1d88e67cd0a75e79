import { nodesAbove, plainName, rowPipes } from '@penstock/model';
import type { Table } from '@penstock/tables';
import type { NodeContext } from '../run/context.ts';

const USUAL_KEYS = ['id', 'uuid', 'guid', 'key', 'sku'];

/** The columns that identify a row: those stated, or else the first that has a usual name. */
export function keyAmong(columns: readonly string[], stated: readonly string[] | undefined): readonly string[] {
  if (stated) return stated;
  for (const usual of USUAL_KEYS) {
    const found = columns.includes(usual) ? usual : columns.find((column) => plainName(column) === usual);
    if (found !== undefined) return [found];
  }
  return [];
}

/** The columns that identify a row of the node's table: as it or a source above says, by its requests, or by their name. */
export function keyOf(context: NodeContext, { columns }: Table): string[] {
  const { node, run } = context;
  const { model } = run;
  const names = columns.map(({ name }) => name);
  const sources = [node, ...nodesAbove(node.id, model, rowPipes(model))].filter(
    (each) => model.catalog.of(each).role === 'source',
  );
  const { certain, likely = [] } = run.runtimeOf(node).keys?.(context) ?? {};
  const own = [node.key, certain].filter((key) => key?.length);
  const stated = [...own, ...sources.map(({ key }) => key)].find((key) => key?.every((name) => names.includes(name)));
  if (stated) return [...new Set(stated)];
  const guesses = [keyAmong(names, undefined), ['_id'], likely];
  return [...new Set(guesses.find((key) => key.length > 0 && key.every((name) => names.includes(name))))];
}
