import { isJsonObject } from '../json.ts';
import type { ModelDocument } from '../model.ts';
import type { Catalog } from '../nodes/catalog.ts';
import { versionProblem } from './validate.ts';

const isName = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** Whether a value can be drawn and edited, valid or not: its nodes have ids and types, and its pipes have ends. */
export function canBeDrawn(value: unknown, catalog: Catalog): value is ModelDocument {
  if (versionProblem(value) || !isJsonObject(value)) return false;
  const { nodes, pipes = [], params = {}, name = '' } = value;
  if (!Array.isArray(nodes) || !Array.isArray(pipes) || !isJsonObject(params) || typeof name !== 'string') return false;
  const ids = nodes.flatMap((node) => (isJsonObject(node) && catalog.find(node) && isName(node.id) ? [node.id] : []));
  const isPipe = (pipe: unknown) =>
    isJsonObject(pipe) && isName(pipe.from) && isName(pipe.to) && typeof (pipe.name ?? '') === 'string';
  return new Set(ids).size === nodes.length && pipes.every(isPipe);
}
