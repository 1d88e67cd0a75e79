import { type Draft, identityOf } from '../requests/draft.ts';

/** Requests made before their turn. One that turns out not to be needed is dropped, with any error that it met. */
export class Prefetcher<Result> {
  private readonly started = new Map<string, { result: Promise<Result>; controller: AbortController }>();

  constructor(
    private readonly fetch: (request: Draft, signal: AbortSignal) => Promise<Result>,
    private readonly halt: AbortSignal,
  ) {}

  /** The result of `due`, with the `guesses` under way behind it. */
  take(due: Draft, guesses: Draft[]): Promise<Result> {
    if (guesses.length === 0 && this.started.size === 0) return this.fetch(due, this.halt);
    const dueIdentity = identityOf(due);
    // A guess that missed makes those behind it wrong too.
    if (!this.started.has(dueIdentity)) this.dropAll();
    for (const request of [due, ...guesses]) this.start(request);
    const { result } = this.started.get(dueIdentity) ?? { result: this.fetch(due, this.halt) };
    return result.finally(() => this.started.delete(dueIdentity));
  }

  start(request: Draft): void {
    const identity = identityOf(request);
    if (this.started.has(identity)) return;
    if (this.started.size === 0) this.halt.addEventListener('abort', this.dropAll);
    const controller = new AbortController();
    if (this.halt.aborted) controller.abort(this.halt.reason);
    const result = this.fetch(request, controller.signal);
    result.catch(() => undefined);
    this.started.set(identity, { result, controller });
  }

  async close(): Promise<void> {
    const results = [...this.started.values()].map(({ result }) => result);
    this.dropAll();
    await Promise.allSettled(results);
  }

  private readonly dropAll = (): void => {
    this.halt.removeEventListener('abort', this.dropAll);
    for (const { controller } of this.started.values()) controller.abort(this.halt.reason);
    this.started.clear();
  };
}
