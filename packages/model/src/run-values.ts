import type { JsonObject } from './json.ts';
import type { Model } from './model.ts';
import type { ModelNode } from './nodes/definition.ts';
import { valueAt } from './paths.ts';
import { referencesIn } from './references.ts';
import { referencesOfNode } from './templates.ts';

/** What `$run` has, and how the editor explains each. */
export const RUN_ATTRIBUTES = {
  date: 'the day on which the run started, in UTC',
  started: 'the time at which the run started',
  id: 'the id of the run',
} as const;

export function runValues(id: string, startedAt: Date): JsonObject & Record<keyof typeof RUN_ATTRIBUTES, string> {
  const started = startedAt.toISOString();
  return { date: started.slice(0, 10), started, id };
}

/** Whether references to this name read a pipe of the node. A pipe comes before `$run`, `$window` and `$page`. */
export const isPipeOf = (source: string, node: ModelNode, { pipes, catalog }: Model): boolean =>
  !catalog.of(node).inputs.asTables &&
  pipes.some(({ to, kind, name }) => to === node.id && kind !== 'after' && name === source);

/** Whether what a node does depends on when its run started: by `$run`, or a window with `now` or `today`. */
export function nodeReadsClock(node: ModelNode, model: Model, params: JsonObject = model.params): boolean {
  const edges = node.window ? [node.window.start, node.window.end ?? 'now'] : [];
  const given = edges.flatMap(referencesIn).map(({ attribute }) => String(valueAt(params, attribute)));
  if ([...edges, ...given].some((text) => /^\s*(now|today)/.test(text))) return true;
  const matches = model.pipes.flatMap(({ to, match = {} }) => (to === node.id ? Object.values(match) : []));
  const read = [...referencesOfNode(node, model.catalog), ...matches.flatMap(referencesIn)];
  return read.some(({ source }) => source === 'run') && !isPipeOf('run', node, model);
}

export const readsClock = (model: Model, params?: JsonObject): boolean =>
  model.nodes.some((node) => nodeReadsClock(node, model, params));
