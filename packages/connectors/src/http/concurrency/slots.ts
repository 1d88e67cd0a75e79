/** Lets no more than so many pieces of work go at once, in the order that they ask. */
export class Slots {
  private readonly waiting: (() => void)[] = [];

  private free: number;

  constructor(private readonly size: number) {
    this.free = size;
  }

  get isIdle(): boolean {
    return this.free === this.size;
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
