import { describeError, downstreamOf, isDestination, type RunReport } from '@penstock/model';
import { LeaseLostError } from '@penstock/workspace';
import { connectionOfNode } from '../connections.ts';
import { Destinations, NodeError } from '../delivery/destinations.ts';
import type { RunContext } from './context.ts';

/** What a run has before it knows its destinations. */
export type Started = Omit<RunContext, 'destinations' | 'marks'>;

/** Whether the other branches go on after a node has failed with this error. */
export const goesOnAfter = (error: unknown, { model }: Pick<RunContext, 'model'>): boolean =>
  model.onNodeError === 'continue' && !(error instanceof LeaseLostError) && describeError(error).code !== 'disk-full';

/** Does a step that comes before any node starts. Where the model goes on after a failure, it does so without that node. */
async function withoutFailing<T>(run: Started, report: RunReport, step: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof NodeError) || run.stop.aborted || !goesOnAfter(error.cause, run)) throw error;
      const failed = { status: 'failed', error: describeError(error.cause, (text) => run.secrets.redact(text)) };
      Object.assign(report.nodes.find(({ id }) => id === error.nodeId) ?? {}, failed);
      for (const id of [error.nodeId, ...downstreamOf(error.nodeId, run.model.pipes)]) run.leftOut.add(id);
      skipUnneeded(run, report);
    }
  }
}

/** Rows that only a node which cannot start would take are not fetched. */
function skipUnneeded({ model, leftOut, snapshot }: Started, report: RunReport): void {
  const ids = new Set(report.nodes.map(({ id }) => id));
  for (const nodeReport of report.nodes.toReversed()) {
    const node = model.nodes.find(({ id }) => id === nodeReport.id);
    if (!node || leftOut.has(node.id) || isDestination(node, model) || snapshot.only?.includes(node.id)) continue;
    const takers = model.pipes.filter(({ from, to }) => from === node.id && ids.has(to));
    if (takers.length === 0 || !takers.every(({ to }) => leftOut.has(to))) continue;
    leftOut.add(node.id);
    Object.assign(nodeReport, { status: 'skipped', skipped: 'no node that takes its rows can run' });
  }
}

/** A missing connection or a broken query shows before any node has sent anything. */
export async function checkAhead(run: Started, report: RunReport): Promise<void> {
  for (const node of run.model.nodes) {
    await withoutFailing(run, report, async () => {
      if (run.leftOut.has(node.id)) return;
      try {
        await connectionOfNode(run, node);
        await run.runtimeOf(node).check?.(node);
      } catch (error) {
        throw new NodeError(node.id, error);
      }
    });
  }
}

export function findDestinations(run: Started, report: RunReport): Promise<Destinations> {
  const showWait = (nodeId: string, reason: string | undefined): void => {
    const node = report.nodes.find(({ id }) => id === nodeId);
    if (node && reason !== undefined) Object.assign(node, { status: 'running', waiting: { reason } });
    else if (node?.waiting) Object.assign(node, { status: 'pending', waiting: undefined });
  };
  return withoutFailing(run, report, () => Destinations.find(run, showWait));
}
