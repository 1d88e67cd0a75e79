import {
  canonicalJson,
  MASK,
  type ModelNode,
  nodesAbove,
  PenstockError,
  type RunReport,
  referencesOfNode,
  valueAt,
  writeOf,
} from '@penstock/model';
import { type DestinationState, MarkStore, RunStore, wouldDouble } from '@penstock/workspace';
import type { RunContext } from '../run/context.ts';
import type { Destination } from './destinations.ts';

// Environments keep their progress apart, so one that starts on another's destination knows nothing of its rows.

type Run = Pick<RunContext, 'workspace' | 'identity' | 'snapshot' | 'model' | 'params' | 'mode' | 'isLast'>;

/** What another environment of the model remembers of a destination. */
export interface Sibling {
  /** What its progress is kept under; empty for runs without an environment. */
  name: string;
  state: DestinationState;
  last: RunReport;
}

/** Whether it would take rows twice, and this environment has no record by which to tell. */
export function startsBlind({ node, state, sources }: Destination, isKnown: boolean, run: Run): boolean {
  if (!node || run.mode !== 'run' || !run.isLast || run.snapshot.full || run.snapshot.restart) return false;
  const effect = writeOf(node, run.model)?.effect;
  if (effect === 'sync') return !state.keepsInStep;
  return effect === 'append' && (sources.length > 0 ? state.seen.length === 0 : !isKnown);
}

/** Those of environments that have since been renamed or removed too, which only their runs tell of. */
export async function siblingsOf({ workspace, identity, snapshot: { modelIdentity } }: Run): Promise<Sibling[]> {
  const siblings: Sibling[] = [];
  if (modelIdentity === undefined) return siblings;
  for (const last of await new RunStore(workspace).lastOfEach()) {
    const { model: key, environment } = last;
    const isKin = key === modelIdentity || (environment !== undefined && key.startsWith(`${modelIdentity}#`));
    if (!isKin || key === identity) continue;
    const { destinations } = await new MarkStore(workspace).read(key);
    siblings.push(...destinations.map((state) => ({ name: key.slice(modelIdentity.length + 1), state, last })));
  }
  return siblings;
}

/** Whether it keeps the place in step, or has stopped part way there, with rows that may be the node's. */
export function holdsRows({ state, last }: Sibling, { node, sources }: Destination, run: Run): boolean {
  const report = last.nodes.find(({ id }) => id === state.nodeId);
  const hasStopped =
    sources.length > 0
      ? state.seen.length === 0 && last.status !== 'done' && !last.dismissed && (report?.rows ?? 0) > 0
      : wouldDouble(last) && report?.delivered === true;
  return node !== undefined && (state.keepsInStep === true || hasStopped) && !readsOtherRows(node, last, run);
}

function readsOtherRows(node: ModelNode, last: RunReport, { model, params }: Run): boolean {
  return nodesAbove(node.id, model)
    .flatMap((above) => referencesOfNode(above, model.catalog))
    .some(({ source, attribute }) => {
      const before = source === 'params' ? valueAt(last.params, attribute) : undefined;
      if (before === undefined || before === MASK) return false;
      return canonicalJson(before) !== canonicalJson(valueAt(params, attribute) ?? null);
    });
}

export function deliveredBy({ name }: Sibling, { state }: Destination, run: Pick<Run, 'identity' | 'snapshot'>) {
  const who = name === '' ? 'without an environment' : `in "${name}"`;
  const goOn =
    run.identity === run.snapshot.modelIdentity
      ? 'run in that environment'
      : `add "progress": ${JSON.stringify(name)} to this environment`;
  return new PenstockError(
    `Runs ${who} have already delivered rows to where "${state.nodeId}" sends, and this run would send them again. To go on from there, ${goOn}. Or give it a destination of its own, or send everything again with --restart.`,
    { code: 'would-double' },
  );
}
