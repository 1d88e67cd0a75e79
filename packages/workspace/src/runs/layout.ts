import { createHash } from 'node:crypto';
import path from 'node:path';

// runs/<model key>/            the model's lease and runs
//   r000012-<random>/          a run, numbered; a preview or dry run is p<time>-<random>
//     nodes/<node key>/        the node's table, journal, replies and request log

const hashOf = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length);

export const modelKey = (model: string): string => hashOf(model, 16);
export const modelFolder = (workspace: string, model: string): string => path.join(workspace, 'runs', modelKey(model));

const RUN_ID = /^([0-9a-f]{16})-([rp]\d+-[0-9a-f]+)$/;

export const isRunId = (text: string): boolean => RUN_ID.test(text);
/** Counts a model's runs from 1. It is 0 for a preview or dry run. */
export const runNumberOf = (runId: string): number => Number(/-r(\d+)-/.exec(runId)?.[1] ?? 0);
export const runIdIn = (key: string, name: string): string => `${key}-${name}`;
export const runIdOf = (folder: string): string => runIdIn(path.basename(path.dirname(folder)), path.basename(folder));

/** Text that is no run id gives a folder that never exists, so no id can lead out of the workspace. */
export function runFolder(workspace: string, runId: string): string {
  const [, key = 'none', name = 'none'] = RUN_ID.exec(runId) ?? [];
  return path.join(workspace, 'runs', key, name);
}

/** Runs of one model share a lease. A preview has its own, so that it blocks nothing. */
export const leaseFolder = (run: string): string => (path.basename(run).startsWith('r') ? path.dirname(run) : run);

export function nodeFolder(run: string, nodeId: string): string {
  return path.join(run, 'nodes', `${nodeId.replace(/[^\w-]/g, '_').slice(0, 40)}-${hashOf(nodeId, 8)}`);
}

export const tableFolder = (node: string): string => path.join(node, 'table');

export const stepsFolder = (node: string): string => path.join(node, 'steps');

/** The rows as they are after one of a node's steps, or those that fail its check. */
export const stepTableFolder = (node: string, step: number, which: 'rows' | 'faults'): string =>
  path.join(stepsFolder(node), `${step}-${which}`);
