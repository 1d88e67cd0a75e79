import { InvalidError, isJsonObject, type Json, type Model, upstreamOf, type Write, writeOf } from '@penstock/model';

export const PREVIEW_ROWS = 200;

/** The target and all that feeds it, so that a half-made node elsewhere does not stand in a preview's way. */
export function previewedPart(document: unknown, target: string | undefined): unknown {
  if (!isJsonObject(document) || !Array.isArray(document.nodes)) return document;
  const { schedule: _schedule, onFailure: _onFailure, ...rest } = document;
  if (target === undefined) return rest;
  const textAt = (item: Json, key: string): string => (isJsonObject(item) ? String(item[key]) : '');
  if (!document.nodes.some((node) => textAt(node, 'id') === target))
    throw new InvalidError(`There is no node "${target}" to preview.`);
  const pipes = Array.isArray(document.pipes) ? document.pipes : [];
  const needed = upstreamOf(
    target,
    pipes.map((pipe) => ({ from: textAt(pipe, 'from'), to: textAt(pipe, 'to') })),
  ).add(target);
  return {
    ...rest,
    nodes: document.nodes.filter((node) => needed.has(textAt(node, 'id'))),
    pipes: pipes.filter((pipe) => needed.has(textAt(pipe, 'to'))),
  };
}

/** Nodes that a preview reads whole: a lookup in a cut table would miss rows, and a sync could not tell its plan. */
export function uncutNodes(model: Model): Set<string> {
  const { nodes, pipes } = model;
  const carrying = pipes.filter(({ kind }) => kind !== 'after');
  const sources = carrying.filter(({ kind }) => kind === 'lookup').map(({ from }) => from);
  const compares = (write: Write | undefined) => write?.effect === 'sync' || write?.removesMissing;
  const syncs = nodes.filter((node) => compares(writeOf(node, model))).map(({ id }) => id);
  return new Set([...sources, ...syncs].flatMap((id) => [id, ...upstreamOf(id, carrying)]));
}
