import { setMaxListeners } from 'node:events';

export interface InOrderOptions<Item, Output> {
  concurrency: number;
  /** Halts the work that is going, as leaving the loop does. */
  signal: AbortSignal;
  produce(item: Item, halt: AbortSignal): AsyncIterable<Output>;
  /** About how much memory an output takes while it waits for its turn. */
  bytesOf(output: Output): number;
}

const BUFFERED_BYTES = 8 * 1024 * 1024;
const BYTES_PER_ENTRY = 2048;

interface Task<Output> {
  outputs: Output[];
  ended: boolean;
  failure?: { error: unknown };
}

/**
 * Works on several items at once and gives their outputs in the order of the items. Work that gets far ahead of a
 * slow item waits, so memory stays flat. It ends only once all its work has.
 */
export async function* inOrder<Item, Output>(
  items: AsyncIterable<Item>,
  options: InOrderOptions<Item, Output>,
): AsyncGenerator<Output> {
  const leaving = new AbortController();
  const halt = AbortSignal.any([options.signal, leaving.signal]);
  setMaxListeners(0, halt);
  const tasks: Task<Output>[] = [];
  const changes = new Changes();
  const weightOf = (output: Output): number => options.bytesOf(output) + BYTES_PER_ENTRY;
  let running = 0;
  let buffered = 0;
  let failed = false;
  let fed = false;

  async function work(task: Task<Output>, item: Item): Promise<void> {
    try {
      for await (const output of options.produce(item, halt)) {
        task.outputs.push(output);
        buffered += weightOf(output);
        changes.announce();
        while (buffered > BUFFERED_BYTES && task.outputs.length > 0 && !leaving.signal.aborted) await changes.next();
        if (leaving.signal.aborted) break;
      }
    } catch (error) {
      task.failure = { error };
      failed = true;
    }
    task.ended = true;
    running--;
    changes.announce();
  }

  async function feed(): Promise<void> {
    const isFull = (): boolean => running >= options.concurrency || buffered > BUFFERED_BYTES;
    try {
      for await (const item of items) {
        while (isFull() && !leaving.signal.aborted) await changes.next();
        halt.throwIfAborted();
        if (failed) break;
        const task: Task<Output> = { outputs: [], ended: false };
        tasks.push(task);
        running++;
        void work(task, item);
      }
    } catch (error) {
      tasks.push({ outputs: [], ended: true, failure: { error } });
    }
    fed = true;
    changes.announce();
  }

  void feed();
  try {
    while (!fed || tasks.length > 0) {
      const [head] = tasks;
      const output = head?.outputs.shift();
      if (output !== undefined) {
        buffered -= weightOf(output);
        changes.announce();
        yield output;
      } else if (head?.ended) {
        if (head.failure) throw head.failure.error;
        tasks.shift();
      } else {
        await changes.next();
      }
    }
  } finally {
    leaving.abort();
    changes.announce();
    while (!fed || running > 0) await changes.next();
  }
}

class Changes {
  private waiting: (() => void)[] = [];

  next(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  announce(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }
}
