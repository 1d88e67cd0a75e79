import { type RunReport, stringifyJson } from '@penstock/model';
import type { Lease, RunStore } from '@penstock/workspace';

const BEAT_MS = 200;

interface Listeners {
  onReport?: ((report: RunReport) => void) | undefined;
  onCancel(): void;
  /** The lease is gone, or the report cannot be written. */
  onFailure(error: unknown): void;
}

/** While a run goes: keeps its lease, stores and tells its report, and listens for Cancel. */
export class Heartbeat {
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);
  private readonly started = performance.now();
  private work: Promise<void> = Promise.resolve();
  private busy = false;
  private stored = '';
  private told = '';

  constructor(
    private readonly store: RunStore,
    private readonly lease: Lease,
    private readonly report: RunReport,
    private readonly listeners: Listeners,
  ) {}

  /** Resolves once the report, as it is now, is on the disk. */
  save(): Promise<void> {
    const saved = this.work.then(async () => {
      const text = this.current();
      await this.lease.renew();
      if (text !== this.stored) await this.store.write(this.timed(), this.lease);
      this.stored = text;
    });
    this.work = saved.catch(() => undefined);
    return saved;
  }

  /** The report, with this attempt's time added to that of the earlier ones. */
  timed(): RunReport {
    const milliseconds = (this.report.milliseconds ?? 0) + Math.round(performance.now() - this.started);
    return { ...this.report, milliseconds };
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.work;
  }

  private current(): string {
    this.report.delivered = this.report.nodes.some(({ delivered }) => delivered);
    return stringifyJson(this.report);
  }

  private beat(): void {
    if (this.store.isCancelRequested(this.report.id)) this.listeners.onCancel();
    const text = this.current();
    if (text !== this.told) this.listeners.onReport?.(this.report);
    this.told = text;
    if (this.busy) return;
    this.busy = true;
    void this.save()
      .catch(this.listeners.onFailure)
      .finally(() => {
        this.busy = false;
      });
  }
}
