/** A signal that follows `halt` only while the request is not on the wire, where dropping it would leave a doubt. */
export class GracefulAbort {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private onTheWire = false;

  constructor(
    private readonly halt: AbortSignal,
    private readonly abort: AbortSignal,
  ) {
    for (const signal of [halt, abort]) signal.addEventListener('abort', this.review);
  }

  setOnTheWire(onTheWire: boolean): void {
    this.onTheWire = onTheWire;
    this.review();
  }

  end(): void {
    for (const signal of [this.halt, this.abort]) signal.removeEventListener('abort', this.review);
  }

  private readonly review = (): void => {
    if (this.abort.aborted) this.controller.abort(this.abort.reason);
    else if (this.halt.aborted && !this.onTheWire) this.controller.abort(this.halt.reason);
  };
}
