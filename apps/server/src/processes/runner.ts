// The program of a child process. It does one task at a time, and waits warm between them.
import { Worker } from 'node:worker_threads';
import { preload } from '@penstock/connectors/node';
import { warmUp } from '@penstock/tables';
import { failureOf } from '../failure.ts';
import { decode, encode, type ToChild, type ToParent } from './messages.ts';
import { TASKS } from './tasks.ts';
import watchParent from './watch-parent.ts?worker-file';

let current = new AbortController();

async function perform(message: Extract<ToChild, { task: string }>): Promise<ToParent> {
  current = new AbortController();
  try {
    return { result: (await TASKS[message.task](message.order as never, current.signal)) ?? null };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

process.on('message', async (text) => {
  const message = decode<ToChild>(text);
  if ('abort' in message) current.abort(message.abort);
  else process.send?.(encode(await perform(message)));
});

// Ctrl-C and service managers signal the whole group, but it is for the parent to say when a run stops.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
new Worker(watchParent, { workerData: process.ppid }).unref();

warmUp();
void preload();
