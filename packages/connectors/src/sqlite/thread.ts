import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { whileBusy } from '../database/busy.ts';
import type { Opening } from '../database/driver.ts';
import type { Answer, Calls } from './sqlite-worker.ts';
import workerFile from './sqlite-worker.ts?worker-file';

export class SqliteError extends Error {}

export type Call = <Name extends keyof Calls>(
  name: Name,
  argument: Parameters<Calls[Name]>[0],
) => Promise<ReturnType<Calls[Name]>>;

/** Opens the file in a thread, works, and closes it, which rolls back what was not committed. */
export async function withThread<Result>(
  file: string,
  opening: Opening,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const { signal } = opening;
  const worker = new Worker(workerFile, { workerData: file });
  const ask = async (name: keyof Calls, argument: unknown, stop?: AbortSignal): Promise<unknown> => {
    stop?.throwIfAborted();
    worker.postMessage({ name, argument });
    const [answer] = (await once(worker, 'message', { signal: stop })) as [Answer];
    if ('result' in answer) return answer.result;
    const { message, code } = answer.failure;
    // The library gives only some of SQLite's errors a code. Those of the file system all have one.
    throw code?.match(/^E[A-Z]+$/) ? Object.assign(new Error(message), { code }) : new SqliteError(message);
  };
  const holderOf = (error: unknown): string | undefined =>
    error instanceof SqliteError && error.message.includes('database is locked')
      ? `"${path.basename(file)}", held by another node or program`
      : undefined;
  const call = ((name, argument) => whileBusy(opening, holderOf, () => ask(name, argument, signal))) as Call;
  try {
    return await work(call);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    // A statement cannot be interrupted, so an abort does not wait for it. The thread ends after it.
    if (!signal?.aborted) await ask('close', undefined).catch(() => {});
    worker.unref();
    void worker.terminate();
  }
}
