import type { PipeDocument } from './model.ts';
import type { NodeDefinition } from './nodes/definition.ts';

interface Edge {
  from: string;
  to: string;
}

/** What references call a pipe. `target` defines the node that it enters. */
export function pipeName(pipe: Pick<PipeDocument, 'from' | 'name'>, target: NodeDefinition | undefined): string {
  return pipe.name ?? (target?.inputs.asTables ? pipe.from : 'in');
}

function neighbours(edges: readonly Edge[], of: keyof Edge): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const edge of edges) {
    const list = found.get(edge[of]) ?? [];
    list.push(of === 'from' ? edge.to : edge.from);
    found.set(edge[of], list);
  }
  return found;
}

/** Each node that can be reached from `start`. */
function reach(start: string, next: Map<string, string[]>): Set<string> {
  const reached = new Set<string>();
  const queue = [start];
  for (const id of queue) {
    for (const neighbour of next.get(id) ?? []) {
      if (reached.has(neighbour)) continue;
      reached.add(neighbour);
      queue.push(neighbour);
    }
  }
  return reached;
}

export const upstreamOf = (id: string, edges: readonly Edge[]): Set<string> => reach(id, neighbours(edges, 'to'));

export const downstreamOf = (id: string, edges: readonly Edge[]): Set<string> => reach(id, neighbours(edges, 'from'));

/** The ids with each after all that feed it. Nodes on or below a cycle are left out. */
export function runOrder(ids: readonly string[], edges: readonly Edge[]): string[] {
  const targets = neighbours(edges, 'from');
  const waiting = new Map([...neighbours(edges, 'to')].map(([id, sources]) => [id, sources.length]));
  const order = ids.filter((id) => !waiting.has(id));
  for (const id of order) {
    for (const target of targets.get(id) ?? []) {
      const left = (waiting.get(target) ?? 0) - 1;
      waiting.set(target, left);
      if (left === 0) order.push(target);
    }
  }
  return order;
}

/** The ids round one cycle, the first again at the end; or undefined where there is none. */
export function findCycle(edges: readonly Edge[]): string[] | undefined {
  const ids = [...new Set(edges.flatMap(({ from, to }) => [from, to]))];
  const ordered = new Set(runOrder(ids, edges));
  const sources = neighbours(edges, 'to');
  // A node that was left out has a source that was left out too, so walking upstream must come round.
  const walked = new Set<string>();
  let id = ids.find((candidate) => !ordered.has(candidate));
  while (id !== undefined && !walked.has(id)) {
    walked.add(id);
    id = sources.get(id)?.find((source) => !ordered.has(source));
  }
  if (id === undefined) return undefined;
  const path = [...walked];
  return [id, ...path.slice(path.indexOf(id)).reverse()];
}
