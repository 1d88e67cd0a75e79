import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { catalog } from '@penstock/connectors';
import { callWebhookOfDeadRun, withDoubtsOfDeadRun } from '@penstock/engine';
import { isActive, messageOf, type RunReport } from '@penstock/model';
import { RunStore } from '@penstock/workspace';
import type { Log } from '../log.ts';
import { ChildDiedError, type Pool } from '../processes/pool.ts';

const CANCEL_CHECK_MS = 100;

/** Sees runs through in child processes, and ends those whose process cannot. The server and each worker have one. */
export class Supervisor {
  private readonly store: RunStore;
  private readonly going = new Map<AbortController, RunReport>();
  private readonly events = new EventEmitter();
  private draining = false;

  constructor(
    private readonly workspace: string,
    private readonly pool: Pool,
    private readonly log: Log,
    private readonly leaseSeconds?: number,
  ) {
    this.store = new RunStore(workspace);
  }

  /** Resolves once the run has ended, was interrupted or is in another process's hands. It never rejects. */
  async execute(report: RunReport): Promise<void> {
    if (this.draining) return;
    const { workspace, leaseSeconds } = this;
    const log = this.log.child({ run: report.id, model: report.model, mode: report.mode, trigger: report.trigger });
    const level = report.mode === 'preview' ? 'debug' : 'info';
    const stop = new AbortController();
    const watch = setInterval(() => this.store.isCancelRequested(report.id) && stop.abort('cancel'), CANCEL_CHECK_MS);
    this.going.set(stop, report);
    try {
      log[level]('Run started');
      await this.pool
        .perform('run', { workspace, runId: report.id, leaseSeconds }, stop.signal)
        .catch((error) => this.settle(report.id, error, stop.signal));
      log[level]({ status: (await this.store.read(report.id))?.status }, 'Run left this process');
    } catch (error) {
      log.error(`The run's end could not be stored: ${messageOf(error)}`);
    } finally {
      clearInterval(watch);
      this.going.delete(stop);
      if (this.going.size === 0) this.events.emit('idle');
    }
  }

  has(runId: string): boolean {
    return [...this.going.values()].some(({ id }) => id === runId);
  }

  /** Stops a run if it is here, by killing its process where it must. */
  stop(runId: string, reason: 'cancel' | 'interrupt'): void {
    for (const [stop, { id }] of this.going) if (id === runId) stop.abort(reason);
  }

  /** Starts nothing more, gives runs that long to end, and then interrupts them so that they can be resumed. */
  async drain(seconds: number, hurry: AbortSignal): Promise<void> {
    this.draining = true;
    if (this.going.size === 0) return;
    const idle = once(this.events, 'idle');
    for (const [stop, { mode }] of this.going) if (mode !== 'run') stop.abort('cancel');
    const patience = sleep(seconds * 1000, undefined, { signal: hurry, ref: false }).catch(() => undefined);
    await Promise.race([idle, patience]);
    for (const stop of this.going.keys()) stop.abort('interrupt');
    await idle;
  }

  private async settle(runId: string, error: unknown, signal: AbortSignal): Promise<void> {
    if (signal.reason === 'interrupt') return;
    const report = await this.store.read(runId);
    // A run that is going has a live holder, which is another process.
    if (!report || report.status === 'running') return;
    if (!isActive(report) && report.status !== 'interrupted') return;
    const amend = (stored: RunReport) => withDoubtsOfDeadRun(this.workspace, stored);
    if (signal.aborted) return this.store.settle(runId, 'cancelled', undefined, amend);
    const advice = error instanceof ChildDiedError ? ' Resume goes on from where it stopped.' : '';
    await this.store.settle(runId, 'failed', messageOf(error) + advice, amend);
    const failed = await this.store.read(runId);
    if (failed?.status === 'failed') await callWebhookOfDeadRun(catalog, this.workspace, failed);
  }
}
