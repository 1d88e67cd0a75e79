import {
  describeError,
  fingerprints,
  type Model,
  type ModelNode,
  type NodeReport,
  PenstockError,
  type RunReport,
  sendsRows,
} from '@penstock/model';
import { LeaseLostError } from '@penstock/workspace';
import type { Flowed } from '../delivery/commit.ts';
import type { Destination } from '../delivery/destinations.ts';
import { Narrowing } from '../delivery/narrowing.ts';
import type { Reusable } from '../freshness/reuse.ts';
import { originOf } from '../freshness/sources.ts';
import type { Input, RunContext } from './context.ts';
import type { KnownColumns } from './known-columns.ts';
import { type Finished, runNode } from './node-run.ts';
import { isNewerThanRun } from './older-runs.ts';
import { uncutNodes } from './preview.ts';
import { pendingNode } from './reports.ts';

export interface FlowOptions {
  knownColumns: KnownColumns;
  reusable: Reusable | undefined;
  /** Decides whether the other nodes stop. */
  onFailure(error: unknown): void;
}

/** A failure in words, with no secret and no stack. */
export function describeFailure(error: unknown, run: Pick<RunContext, 'secrets'>): NonNullable<NodeReport['error']> {
  return describeError(error, (text) => run.secrets.redact(text));
}

/** Starts each node once all that feed it have finished. */
export async function runFlow(run: RunContext, report: RunReport, options: FlowOptions): Promise<Flowed> {
  const { model } = run;
  const { preview, document, upgraded, readSince } = run.snapshot;
  const reports = new Map(report.nodes.map((node) => [node.id, node]));
  const settingsHashes = fingerprints(document, model.catalog, run.params);
  const uncut = uncutNodes(model);
  const finishing = new Map<string, Promise<Finished | undefined>>();

  const narrowed = new Set<Destination>();
  const losses = new Map<NodeReport, string>();
  const formerHashes = upgraded && readSince === 0 ? fingerprints(upgraded, model.catalog, run.params) : undefined;

  const taskOf = (node: ModelNode) => ({
    node,
    rowLimit:
      preview && preview.limit < Number.MAX_SAFE_INTEGER && !uncut.has(node.id)
        ? preview.limit
        : Number.POSITIVE_INFINITY,
    knownColumns: options.knownColumns.get(node.id),
  });

  const narrowing = new Narrowing(run, {
    finished: (id) => finishing.get(id),
    async repeat(node, entering, repeatedAs) {
      const own: NodeReport = { ...pendingNode(node), fingerprint: settingsHashes.get(node.id) };
      const finished = await runNode(run, {
        ...taskOf(node),
        entering,
        report: own,
        repeatedAs,
        earlierPreview: undefined,
      });
      if (!finished)
        throw new PenstockError(`"${node.id}" gave no table for the rows that this node lacks: ${own.skipped}.`);
      return {
        table: finished.table,
        hash: finished.hash,
        incomplete: own.incomplete,
        warnings: sendsRows(model.catalog.of(node)) ? own.warnings : [],
      };
    },
  });

  /** A destination gets only what it lacks. */
  async function inputsFor(nodeReport: NodeReport, entering: Input[]): Promise<Input[]> {
    const destination = run.destinations.of(nodeReport.id);
    if (!destination?.sources.length) return entering;
    const views = await narrowing.inputs(entering, destination);
    if (views.some(({ hash }, index) => hash !== entering[index]?.hash)) narrowed.add(destination);
    for (const { incomplete, lost, warnings = [] } of views) {
      if (lost) losses.set(nodeReport, lost);
      if (lost) nodeReport.warnings.push(`The table is incomplete: ${lost}.`);
      nodeReport.incomplete ??= incomplete;
      nodeReport.warnings.push(...warnings);
    }
    return views;
  }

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
    let isAsUpgraded =
      formerHashes !== undefined && formerHashes.get(nodeReport.id) === settingsHashes.get(nodeReport.id);
    for (const pipe of model.pipes.filter(({ to }) => to === nodeReport.id)) {
      const finished = await finishing.get(pipe.from);
      const source = reports.get(pipe.from);
      const reason = source && reasonToSkip(source, finished, pipe.kind, model);
      if (reason) Object.assign(nodeReport, { status: 'skipped', skipped: reason });
      if (reason || !finished) return undefined;
      entering.push({ pipe, table: finished.table, hash: finished.hash });
      isAsUpgraded &&= finished.inherited !== undefined;
      if (pipe.kind === 'after') continue;
      if (source?.cut) nodeReport.cut = true;
      if (source?.dropped) nodeReport.dropped = source.dropped;
      if (source?.incomplete)
        nodeReport.incomplete = source.incomplete.startsWith('in "')
          ? source.incomplete
          : `in "${pipe.from}", ${source.incomplete}`;
    }
    if (!node || run.stop.aborted) return undefined;
    if (await isNewerThanRun(node.id, run, narrowing)) {
      Object.assign(nodeReport, {
        status: 'skipped',
        skipped: 'it is newer than this run, and a new run sends it all rows',
      });
      return undefined;
    }
    Object.assign(nodeReport, { status: 'running', fingerprint: settingsHashes.get(node.id) });
    const inputs = entering.filter(({ pipe }) => pipe.kind !== 'after').map(({ pipe }) => reports.get(pipe.from));
    Object.assign(nodeReport, await originOf(run, node, nodeReport, inputs));
    const finished = await runNode(run, {
      ...{ ...taskOf(node), report: nodeReport, isAsUpgraded },
      entering: await inputsFor(nodeReport, entering),
      earlierPreview: node.id === preview?.target ? undefined : options.reusable?.result(nodeReport),
      earlierReplies: options.reusable?.replies(nodeReport, preview?.stored),
    });
    nodeReport.status = finished ? 'done' : 'skipped';
    return finished;
  }

  for (const nodeReport of report.nodes.filter(({ status }) => status === 'pending')) {
    finishing.set(
      nodeReport.id,
      take(nodeReport).catch((error: unknown) => fail(nodeReport, error)),
    );
  }
  const finished = new Map<string, Finished | undefined>();
  for (const [id, result] of finishing) finished.set(id, await result);
  return { reports, finished, narrowed, losses };
}

function reasonToSkip(
  source: NodeReport,
  finished: Finished | undefined,
  kind: Input['pipe']['kind'],
  { catalog }: Model,
): string | undefined {
  if (source.status === 'failed') return `"${source.id}" failed`;
  if (source.status === 'skipped') return `it depends on "${source.id}", which did not run to a table`;
  // A writer that was held back still gives its input, but has no answers to give and nothing to come after.
  if (finished && source.held && (kind === 'after' || sendsRows(catalog.of(source))))
    return `it depends on "${source.id}", which was held back`;
  return undefined;
}
