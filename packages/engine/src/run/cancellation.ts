import { setMaxListeners } from 'node:events';

type Halt = 'cancelled' | 'interrupted' | 'failed';

/** How long a request that may take effect is still heard out. Cancel must take hold within a second. */
const GRACE_MS: Record<Halt, number | undefined> = { cancelled: 400, interrupted: 5000, failed: undefined };

/** Ends a run in two steps: first nothing new starts, then what is under way is dropped. */
export class Cancellation {
  private readonly stopper = new AbortController();
  private readonly aborter = new AbortController();
  private readonly timers = new Map<Halt, NodeJS.Timeout>();
  readonly stopSignal = this.stopper.signal;
  readonly abortSignal = this.aborter.signal;
  /** The first reason to stop, and the error behind it. */
  cause: { halt: Halt; error?: unknown } | undefined;

  constructor() {
    setMaxListeners(0, this.stopSignal, this.abortSignal);
  }

  stop(halt: Halt, error?: unknown): void {
    this.cause ??= { halt, error };
    this.stopper.abort();
    const grace = GRACE_MS[halt];
    if (grace !== undefined && !this.timers.has(halt))
      this.timers.set(
        halt,
        setTimeout(() => this.abort(), grace),
      );
  }

  abort(): void {
    this.stopper.abort();
    this.aborter.abort(this.stopSignal.reason);
  }

  release(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
