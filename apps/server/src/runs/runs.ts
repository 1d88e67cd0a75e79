import { EventEmitter } from 'node:events';
import { catalog } from '@penstock/connectors';
import { prepareRun } from '@penstock/engine';
import { progressKey, type RunReport } from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';
import { RunStore, type SavedModel } from '@penstock/workspace';
import pLimit, { type LimitFunction } from 'p-limit';
import { Refusal } from '../failure.ts';
import type { RunQueue } from '../queue/queue.ts';
import type { Supervisor } from './supervisor.ts';

interface RunsOptions {
  workspace: string;
  filesDir: string;
  supervisor: Supervisor;
  concurrency: number;
  queue: RunQueue | undefined;
}

/** Starts runs, here or through the queue, and tells their state. */
export class Runs {
  readonly store: RunStore;
  /** Emits "change" with the report of a run that this server has just started, changed or seen end. */
  readonly events = new EventEmitter<{ change: [RunReport] }>().setMaxListeners(0);
  private readonly runSlots: LimitFunction;
  // Previews have slots of their own, so that designing never waits behind long runs.
  private readonly previewSlots = pLimit(4);
  private stopping = false;

  constructor(private readonly options: RunsOptions) {
    this.store = new RunStore(options.workspace);
    this.runSlots = pLimit(options.concurrency);
  }

  async start(model: SavedModel, request: RunRequest, trigger: RunReport['trigger']): Promise<RunReport> {
    if (this.stopping) throw new Refusal('unavailable', 'The server is stopping. Try again once it is back.');
    const { workspace, filesDir, supervisor } = this.options;
    const { mode = 'run', document = model.document } = request;
    const queue = mode === 'run' ? this.options.queue : undefined;
    if (queue && (await this.list(progressKey(model, request.environment))).some(({ status }) => status === 'queued')) {
      throw new Refusal('running', 'A run of this model is already waiting for a worker. Let it end, or cancel it.');
    }
    const { identity } = model;
    const detached = queue !== undefined;
    const report = await prepareRun(catalog, {
      ...request,
      workspace,
      filesDir,
      document,
      identity,
      mode,
      trigger,
      detached,
    });
    if (queue) {
      await queue.add(report.id).catch(async (error) => {
        await this.store.requestCancel(report.id);
        throw error;
      });
    } else {
      const slots = mode === 'run' ? this.runSlots : this.previewSlots;
      void slots(() => supervisor.execute(report)).then(() => this.events.emit('change', report));
    }
    this.events.emit('change', report);
    return report;
  }

  refuseNew(): void {
    this.stopping = true;
  }

  async find(runId: string): Promise<RunReport | undefined> {
    const report = await this.store.read(runId);
    return report && this.asSeenHere(report);
  }

  async read(runId: string): Promise<RunReport> {
    const report = await this.find(runId);
    if (!report) throw new Refusal('not-found', `There is no run ${runId}. Old runs and previews are pruned.`);
    return report;
  }

  async list(identity: string): Promise<RunReport[]> {
    return Promise.all((await this.store.list(identity)).map((report) => this.asSeenHere(report)));
  }

  async cancel(runId: string): Promise<void> {
    const report = await this.read(runId);
    this.options.supervisor.stop(runId, 'cancel');
    await this.store.requestCancel(runId);
    // Between two workers nobody is there to see the request.
    if (report.status === 'queued' && (await this.store.read(runId))?.status === 'interrupted') {
      await this.store.settle(runId, 'cancelled');
    }
    await this.options.queue?.tickets.withdraw(runId);
    this.events.emit('change', report);
  }

  async dismiss(runId: string): Promise<void> {
    const report = await this.read(runId);
    await this.store.dismiss(runId);
    this.events.emit('change', report);
  }

  /** A run whose process is gone has not ended while its supervisor is at it, or it waits for the next worker. */
  private async asSeenHere(report: RunReport): Promise<RunReport> {
    if (report.status !== 'interrupted') return report;
    const { supervisor, queue } = this.options;
    const open = { ...report, endedAt: undefined, unresolved: false };
    if (supervisor.has(report.id)) return { ...open, status: 'running' };
    if (await queue?.tickets.has(report.id)) return { ...open, status: 'queued' };
    // Either may have let go of it since the report was read.
    return (await this.store.read(report.id)) ?? report;
  }
}
