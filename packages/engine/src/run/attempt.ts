import path from 'node:path';
import { Secrets } from '@penstock/http';
import { type RunReport, type RunStatus, requireValidModel, settleParams } from '@penstock/model';
import {
  endReport,
  folderBytes,
  type Lease,
  LeaseLostError,
  MarkStore,
  marksOfRun,
  openVault,
  prune,
  RunStore,
  readSnapshot,
} from '@penstock/workspace';
import { openClient } from '../connections.ts';
import { Evaluator } from '../expressions/evaluator.ts';
import { reusablePreviews } from '../freshness/reuse.ts';
import { RunMarks } from '../incremental/run-marks.ts';
import { Brakes } from './brakes.ts';
import type { RunContext } from './context.ts';
import { describeFailure, runFlow } from './flow.ts';
import { Heartbeat } from './heartbeat.ts';
import { readKnownColumns, saveKnownColumns } from './known-columns.ts';
import { callFailureWebhook } from './webhook.ts';

export interface ExecuteOptions {
  /** Ends the run as cancelled; or as interrupted, to be taken up again, where its reason is `interrupt`. */
  signal?: AbortSignal;
  /** Told a few times a second, and of the final report. The object goes on changing: copy what you keep. */
  onReport?(report: RunReport): void;
  /** Awaited once all nodes have finished, before marks move: the place to hand rows on. If it throws, the run fails. */
  beforeEnd?(report: RunReport): Promise<void>;
  /** A holder that is silent this long may be taken over. */
  leaseSeconds?: number;
}

/** One process's turn at a run. */
export class Attempt {
  private readonly store: RunStore;
  private readonly brakes = new Brakes();
  private readonly secrets = new Secrets();
  private readonly evaluator = new Evaluator(this.brakes.abort);
  private readonly clients = new Map<string | undefined, ReturnType<RunContext['open']>>();
  private readonly heartbeat: Heartbeat;

  constructor(
    private readonly workspace: string,
    private readonly lease: Lease,
    private readonly report: RunReport,
    private readonly options: ExecuteOptions,
  ) {
    this.store = new RunStore(workspace);
    this.heartbeat = new Heartbeat(this.store, lease, report, {
      onReport: options.onReport,
      onCancel: () => this.brakes.apply('cancelled'),
      onFailure: (error) => this.fail(error),
    });
  }

  async run(): Promise<RunReport> {
    const { brakes, report, store, heartbeat } = this;
    const { signal } = this.options;
    const halt = (): void => brakes.apply(signal?.reason === 'interrupt' ? 'interrupted' : 'cancelled');
    if (signal?.aborted || store.isCancelRequested(report.id)) halt();
    signal?.addEventListener('abort', halt);
    try {
      this.options.onReport?.(report);
      const run = await this.work().catch((error: unknown) => this.fail(error));
      const ended = this.endedReport();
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
      brakes.release();
      await heartbeat.stop();
      await Promise.allSettled([
        this.evaluator.close(),
        ...[...this.clients.values()].map(async (opened) => (await opened).client.close()),
      ]);
    }
  }

  private fail(error: unknown): undefined {
    this.brakes.apply('failed', error);
    if (error instanceof LeaseLostError) this.brakes.slam();
  }

  private async work(): Promise<RunContext> {
    const { workspace, report, store, brakes, secrets } = this;
    const folder = store.folder(report.id);
    const vault = await openVault();
    const snapshot = await readSnapshot(folder, vault);
    const { model, warnings } = requireValidModel(snapshot.document);
    const params = settleParams(model.params, snapshot.params);
    secrets.addModel(model, params);
    const run: RunContext = {
      ...{
        id: report.id,
        mode: report.mode,
        model,
        params,
        folder,
        vault,
        secrets,
        lease: this.lease,
        evaluator: this.evaluator,
      },
      filesDir: path.resolve(workspace, snapshot.filesDir),
      marks: new RunMarks(model, params, snapshot.full ? [] : await marksOfRun(folder), new Date(report.startedAt)),
      resendBefore: snapshot.resendBefore,
      stop: brakes.stop,
      abort: brakes.abort,
      saveReport: () => this.heartbeat.save(),
      open: (name) => {
        const opened = this.clients.get(name) ?? openClient(workspace, name, secrets, snapshot.connections);
        this.clients.set(name, opened);
        return opened;
      },
    };
    const knownColumns = await readKnownColumns(path.dirname(folder));
    const reusable =
      snapshot.preview && !snapshot.preview.fresh ? await reusablePreviews(store, report.model) : undefined;
    const { marks, repeats } = await runFlow(run, report, {
      ...{ snapshot, warnings, knownColumns, reusable },
      keepsUnsettled: report.mode === 'run' && (await store.ids(report.model, 'runs'))[0] !== report.id,
      onFailure: (error) => this.fail(error),
    });
    report.repeats = repeats || undefined;
    if (!this.wasHalted()) await this.options.beforeEnd?.(report);
    if (report.mode !== 'run') return run;
    this.lease.check();
    await saveKnownColumns(path.dirname(folder), knownColumns, report.nodes);
    if (marks.length > 0 && !this.wasHalted()) await new MarkStore(workspace).save(report.model, marks);
    return run;
  }

  /** A cancel that came after the last node had finished changed nothing. */
  private wasHalted(): boolean {
    const { cause } = this.brakes;
    return (
      cause !== undefined &&
      (cause.halt === 'failed' || this.report.nodes.some(({ status }) => status !== 'done' && status !== 'skipped'))
    );
  }

  private endedReport(): RunReport {
    const { report } = this;
    const { cause } = this.brakes;
    const hasGaps = report.nodes.some(
      (node) => node.incomplete !== undefined || node.failedRows + node.doubtfulRows > 0,
    );
    const status: RunStatus = cause && this.wasHalted() ? cause.halt : hasGaps ? 'partial' : 'done';
    const isNobodys = status === 'failed' && !report.nodes.some(({ error }) => error);
    const error = isNobodys ? describeFailure(cause?.error, { secrets: this.secrets }).message : undefined;
    const delivered = report.nodes.some(({ delivered }) => delivered);
    return endReport({ ...this.heartbeat.timed(), error, delivered }, status);
  }

  private async keep(ended: RunReport): Promise<RunReport> {
    const { store, secrets } = this;
    // What cannot be pruned now is tried again after the next run.
    await prune(store, ended.model, ended.mode === 'run' ? 'runs' : 'previews').catch(() => undefined);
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
