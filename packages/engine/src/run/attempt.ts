import path from 'node:path';
import { Secrets } from '@penstock/http';
import { hasGaps, type RunReport, type RunStatus, requireValidModel, settleParams } from '@penstock/model';
import {
  endReport,
  folderBytes,
  type Lease,
  LeaseLostError,
  openVault,
  prune,
  RunStore,
  readSnapshot,
  runNumberOf,
} from '@penstock/workspace';
import { openClient } from '../connections.ts';
import { type Connectors, loadRuntimes } from '../connectors.ts';
import { commitDeliveries, type Flowed, reopenDeliveries } from '../delivery/commit.ts';
import { NodeError } from '../delivery/destinations.ts';
import { pruneDestinations } from '../delivery/prune.ts';
import { reusablePreviews } from '../freshness/reuse.ts';
import { MarksEvaluator } from '../incremental/evaluator.ts';
import { RunMarks } from '../incremental/run-marks.ts';
import { blockedNodes, hasFinishedBranch, leadsTo, selectedNodes } from './branches.ts';
import { Cancellation } from './cancellation.ts';
import type { RunContext } from './context.ts';
import { describeFailure, runFlow } from './flow.ts';
import { Heartbeat } from './heartbeat.ts';
import { type KnownColumns, readKnownColumns, saveKnownColumns } from './known-columns.ts';
import { checkAhead, findDestinations, goesOnAfter, type Started } from './ready.ts';
import { stallOf } from './resuming.ts';
import { callFailureWebhook } from './webhook.ts';

export interface ExecuteOptions {
  /** Ends the run as cancelled; or as interrupted, to be taken up again, where its reason is `interrupt`. */
  signal?: AbortSignal;
  /** Told a few times a second, and of the final report. The object goes on changing: copy what you keep. */
  onReport?(report: RunReport): void;
  /** Awaited once all nodes have finished, before marks move: the place to hand rows on. If it throws, the run fails. */
  beforeEnd?(report: RunReport): Promise<void>;
  /** Opens only the run's own connections. Any other is taken as absent. */
  isOffline?: boolean;
  /** A holder that is silent this long may be taken over. */
  leaseSeconds?: number;
}

const retriesOf = ({ nodes }: RunReport): number => nodes.reduce((sum, { retries }) => sum + retries, 0);

/** One process's turn at a run. */
export class Attempt {
  private readonly store: RunStore;
  private readonly cancellation = new Cancellation();
  private readonly secrets = new Secrets();
  private readonly evaluator = new MarksEvaluator(
    this.cancellation.abortSignal,
    (id) => this.marks?.valueFor(id) ?? null,
  );
  private readonly clients = new Map<string | undefined, ReturnType<RunContext['open']>>();
  private readonly heartbeat: Heartbeat;
  private readonly retriesBefore: number;
  private marks: RunMarks | undefined;
  /** The nodes whose rows a new run would not send again, since their marks have moved. */
  private closed: string[] = [];

  constructor(
    private readonly connectors: Connectors,
    private readonly workspace: string,
    private readonly lease: Lease,
    private readonly report: RunReport,
    private readonly options: ExecuteOptions,
  ) {
    this.store = new RunStore(workspace);
    this.retriesBefore = retriesOf(report);
    this.heartbeat = new Heartbeat(this.store, lease, report, {
      onReport: options.onReport,
      onCancel: () => this.cancellation.stop('cancelled'),
      onFailure: (error) => this.fail(error),
    });
  }

  async run(): Promise<RunReport> {
    const { cancellation, report, store, heartbeat } = this;
    const { signal } = this.options;
    const halt = (): void => cancellation.stop(signal?.reason === 'interrupt' ? 'interrupted' : 'cancelled');
    if (signal?.aborted || store.isCancelRequested(report.id)) halt();
    signal?.addEventListener('abort', halt);
    try {
      this.options.onReport?.(report);
      const run = await this.start().catch((error: unknown) => this.fail(error));
      if (run) await this.work(run).catch((error: unknown) => this.fail(error));
      const ended = this.endedReport(run);
      if (run && report.mode === 'run' && (ended.status === 'failed' || ended.status === 'partial')) {
        this.lease.check();
        await callFailureWebhook(run, ended).catch((error: unknown) => {
          ended.error =
            `${ended.error ?? ''} The failure webhook could not be called: ${describeFailure(error, run).message}`.trim();
        });
      }
      await heartbeat.stop();
      return await this.keep(ended);
    } finally {
      signal?.removeEventListener('abort', halt);
      cancellation.release();
      await heartbeat.stop();
      await Promise.allSettled([
        this.evaluator.close(),
        ...[...this.clients.values()].map(async (opened) => (await opened).client.close()),
      ]);
    }
  }

  private fail(error: unknown): undefined {
    if (error instanceof NodeError) {
      const node = this.report.nodes.find(({ id }) => id === error.nodeId);
      const failed = { status: 'failed', error: describeFailure(error.cause, { secrets: this.secrets }) };
      if (node && !this.cancellation.stopSignal.aborted) Object.assign(node, failed);
    }
    this.cancellation.stop('failed', error);
    if (error instanceof LeaseLostError) this.cancellation.abort();
  }

  private async start(): Promise<Started> {
    const { workspace, report, store, cancellation, secrets } = this;
    const folder = store.folder(report.id);
    const vault = await openVault();
    const snapshot = await readSnapshot(folder, vault);
    const { model, warnings } = requireValidModel(snapshot.document, this.connectors.catalog);
    for (const { nodeId, message } of warnings) report.nodes.find(({ id }) => id === nodeId)?.warnings.push(message);
    const params = settleParams(model.params, snapshot.params);
    secrets.addModel(model, params);
    const { id, mode } = report;
    const selected = selectedNodes(model, snapshot.only);
    return {
      ...{ id, mode, workspace, snapshot, model, params, folder, vault, secrets },
      runtimeOf: await loadRuntimes(this.connectors, model),
      leftOut: new Set(model.nodes.flatMap((node) => (selected.has(node.id) ? [] : node.id))),
      number: runNumberOf(id),
      startedAt: new Date(report.startedAt),
      isLast: mode !== 'run' || (await store.ids(report.model, 'runs'))[0] === id,
      identity: report.model,
      lease: this.lease,
      evaluator: this.evaluator,
      filesDir: path.resolve(workspace, snapshot.filesDir),
      // The lease before this one is that of whoever prepared the attempt.
      resends: snapshot.resendBefore > 0 && snapshot.resendBefore === this.lease.number - 1,
      stop: cancellation.stopSignal,
      abort: cancellation.abortSignal,
      saveReport: () => this.heartbeat.save(),
      open: (wanted) => {
        const name = this.options.isOffline && !Object.hasOwn(snapshot.connections, wanted ?? '') ? undefined : wanted;
        const opened =
          this.clients.get(name) ?? openClient(model.catalog, workspace, name, secrets, snapshot.connections);
        this.clients.set(name, opened);
        return opened;
      },
    };
  }

  private async work(started: Started): Promise<void> {
    const { workspace, report, store } = this;
    const { snapshot, folder } = started;
    if (report.mode !== 'preview') await checkAhead(started, report);
    if (report.mode === 'run' && started.isLast && report.attempts > 1) await reopenDeliveries(workspace, started);
    const destinations = await findDestinations(started, report);
    this.marks = await RunMarks.load(started, destinations);
    const run: RunContext = { ...started, destinations, marks: this.marks };
    const knownColumns = await readKnownColumns(path.dirname(folder));
    const reusable =
      snapshot.preview && !snapshot.preview.fresh ? await reusablePreviews(store, report.model) : undefined;
    const flowed = await runFlow(run, report, {
      ...{ knownColumns, reusable },
      onFailure: (error) => goesOnAfter(error, run) || this.fail(error),
    });
    if (!this.wasHalted()) await this.options.beforeEnd?.(report);
    if (report.mode === 'run') await this.commit(run, flowed, knownColumns);
    for (const [node, loss] of flowed.losses) node.incomplete ??= loss;
  }

  private async commit(run: RunContext, flowed: Flowed, knownColumns: KnownColumns): Promise<void> {
    const { report } = this;
    this.lease.check();
    await saveKnownColumns(path.dirname(run.folder), knownColumns, report.nodes);
    const { closed, open } = await commitDeliveries(run, flowed, this.wasHalted());
    this.closed = closed;
    const blocked = blockedNodes(report, run.model);
    const isOpen = (id: string): boolean =>
      open.includes(id) || (!closed.includes(id) && leadsTo(id, blocked, run.model));
    report.repeats = report.nodes.some(({ id, delivered }) => delivered && isOpen(id)) || undefined;
  }

  /** A cancel that came after the last node had finished changed nothing. */
  private wasHalted(): boolean {
    const { cause } = this.cancellation;
    return (
      cause !== undefined &&
      (cause.halt === 'failed' || this.report.nodes.some(({ status }) => status !== 'done' && status !== 'skipped'))
    );
  }

  private outcome(run: Started | undefined): RunStatus {
    const { report } = this;
    const { cause } = this.cancellation;
    if (cause && this.wasHalted()) return cause.halt;
    if (report.nodes.some(({ status }) => status === 'failed'))
      return run && hasFinishedBranch(report, run.model) ? 'partial' : 'failed';
    return report.nodes.some((node) => hasGaps(node) || node.dropped) ? 'partial' : 'done';
  }

  private endedReport(run: Started | undefined): RunReport {
    const { report } = this;
    const { cause } = this.cancellation;
    const status = this.outcome(run);
    const isNobodys = status === 'failed' && !report.nodes.some(({ error }) => error);
    const error = isNobodys ? describeFailure(cause?.error, { secrets: this.secrets }).message : undefined;
    const delivered = report.nodes.some(({ id, delivered }) => delivered && !this.closed.includes(id));
    const ended = endReport({ ...this.heartbeat.timed(), error, delivered }, status);
    return { ...ended, stall: stallOf(ended, retriesOf(report) > this.retriesBefore) };
  }

  private async keep(ended: RunReport): Promise<RunReport> {
    const { store, secrets } = this;
    // What cannot be pruned now is tried again after the next run.
    await prune(store, ended.model, ended.mode === 'run' ? 'runs' : 'previews').catch(() => undefined);
    if (ended.mode === 'run')
      await pruneDestinations(this.workspace, store, ended.model, this.lease).catch(() => undefined);
    try {
      await store.write({ ...ended, storedBytes: await folderBytes(store.folder(ended.id)) }, this.lease);
      return ended;
    } catch (error) {
      if (error instanceof LeaseLostError) throw error;
      // On disk the run stays open, so it shows as interrupted and can be resumed.
      return { ...ended, status: 'failed', error: describeFailure(error, { secrets }).message };
    }
  }
}
