import {
  explain,
  fingerprints,
  type ModelNode,
  type NodeReport,
  PenstockError,
  type Problem,
  type RunReport,
} from '@penstock/model';
import { LeaseLostError, type Snapshot } from '@penstock/workspace';
import type { Reusable } from '../freshness/reuse.ts';
import { originOf } from '../freshness/sources.ts';
import { type Settled, settleMarks } from '../incremental/settle.ts';
import { queryProblem } from '../nodes/sql-syntax.ts';
import type { Input, RunContext } from './context.ts';
import type { KnownColumns } from './known-columns.ts';
import { type Finished, runNode } from './node-run.ts';
import { uncutNodes } from './preview.ts';

export interface FlowOptions {
  snapshot: Snapshot;
  warnings: Problem[];
  knownColumns: KnownColumns;
  reusable: Reusable | undefined;
  keepsUnsettled: boolean;
  /** Stops the other nodes. */
  onFailure(error: unknown): void;
}

/** A failure in words, with no secret and no stack. */
export function describeFailure(error: unknown, run: Pick<RunContext, 'secrets'>): NonNullable<NodeReport['error']> {
  return {
    message: run.secrets.redact(explain(error)),
    field: error instanceof PenstockError ? error.field : undefined,
  };
}

/** Starts each node once all that feed it have finished, and gives the marks to save. */
export async function runFlow(run: RunContext, report: RunReport, options: FlowOptions): Promise<Settled> {
  const { model } = run;
  const { preview, document } = options.snapshot;
  const reports = new Map(report.nodes.map((node) => [node.id, node]));
  const prints = fingerprints(document, run.params);
  const uncut = uncutNodes(model);
  const finishing = new Map<string, Promise<Finished | undefined>>();
  for (const { nodeId, message } of options.warnings) reports.get(nodeId ?? '')?.warnings.push(message);

  const fail = (nodeReport: NodeReport, error: unknown): undefined => {
    const stopped = run.stop.aborted && (!(error instanceof PenstockError) || error === run.stop.reason);
    if (stopped && !(error instanceof LeaseLostError)) {
      nodeReport.status = 'cancelled';
    } else {
      Object.assign(nodeReport, { status: 'failed', error: describeFailure(error, run) });
      if (error instanceof PenstockError) nodeReport.fixes = error.fixes;
      options.onFailure(error);
    }
  };

  async function take(nodeReport: NodeReport): Promise<Finished | undefined> {
    const node = model.nodes.find(({ id }) => id === nodeReport.id);
    const entering: Input[] = [];
    for (const pipe of model.pipes.filter(({ to }) => to === nodeReport.id)) {
      const finished = await finishing.get(pipe.from);
      const source = reports.get(pipe.from);
      const reason = source && reasonToSkip(source, finished, pipe.kind);
      if (reason) Object.assign(nodeReport, { status: 'skipped', skipped: reason });
      if (reason || !finished) return undefined;
      entering.push({ pipe, ...finished });
      if (pipe.kind === 'after') continue;
      if (source?.cut) nodeReport.cut = true;
      if (source?.incomplete)
        nodeReport.incomplete = source.incomplete.startsWith('in "')
          ? source.incomplete
          : `in "${pipe.from}", ${source.incomplete}`;
    }
    if (!node || run.stop.aborted) return undefined;
    Object.assign(nodeReport, { status: 'running', fingerprint: prints.get(node.id) });
    const inputs = entering.filter(({ pipe }) => pipe.kind !== 'after').map(({ pipe }) => reports.get(pipe.from));
    Object.assign(nodeReport, await originOf(run, node, nodeReport, inputs));
    const isCut = preview && preview.limit < Number.MAX_SAFE_INTEGER && !uncut.has(node.id);
    const finished = await runNode(run, {
      ...{ node, entering, report: nodeReport, keepsUnsettled: options.keepsUnsettled },
      rowLimit: isCut ? preview.limit : Number.POSITIVE_INFINITY,
      knownColumns: options.knownColumns.get(node.id),
      earlierPreview: node.id === preview?.target ? undefined : options.reusable?.(nodeReport),
    });
    nodeReport.status = finished ? 'done' : 'skipped';
    return finished;
  }

  for (const node of run.mode === 'run' ? model.nodes : []) {
    const nodeReport = reports.get(node.id);
    if (nodeReport) await checkAhead(run, node).catch((error: unknown) => fail(nodeReport, error));
  }
  for (const nodeReport of report.nodes.filter(({ status }) => status === 'pending')) {
    finishing.set(
      nodeReport.id,
      take(nodeReport).catch((error: unknown) => fail(nodeReport, error)),
    );
  }
  const finished = new Map<string, Finished | undefined>();
  for (const [id, result] of finishing) finished.set(id, await result);
  return settleMarks({ model, reports, finished });
}

/** A missing connection or a broken query shows before any node has sent anything. */
async function checkAhead(run: RunContext, node: ModelNode): Promise<void> {
  if ('connection' in node && node.connection) await run.open(node.connection);
  const problem = await queryProblem(node);
  if (problem) throw new PenstockError(problem, { field: 'query' });
}

function reasonToSkip(
  source: NodeReport,
  finished: Finished | undefined,
  kind: Input['pipe']['kind'],
): string | undefined {
  if (source.status === 'failed') return `"${source.id}" failed`;
  if (source.status === 'skipped') return `it depends on "${source.id}", which did not run to a table`;
  // A writer that was held back still gives its input, but has no answers to give and nothing to come after.
  if (finished && source.held && (kind === 'after' || source.type === 'http-exporter'))
    return `it depends on "${source.id}", which was held back`;
  return undefined;
}
