/** Lets no more than so many pieces of work go at once, in the order that they ask. */
export class Slots {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  get isBusy(): boolean {
    return this.free === 0;
  }

  async use<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }
}
