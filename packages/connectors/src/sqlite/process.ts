import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { PenstockError } from '@penstock/model';
import { whileBusy } from '../database/busy.ts';
import type { Opening } from '../database/driver.ts';
import type { Answer, Calls } from './sqlite-worker.ts';
import workerFile from './sqlite-worker.ts?worker-file';

export class SqliteError extends Error {}

export type Call = <Name extends keyof Calls>(
  name: Name,
  argument: Parameters<Calls[Name]>[0],
) => Promise<ReturnType<Calls[Name]>>;

/** Opens the file in a process of its own, works, and closes it, which rolls back what was not committed. */
export async function withProcess<Result>(
  file: string,
  opening: Opening,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const { signal } = opening;
  const worker = fork(workerFile, [file], {
    // Its rows are garbage as soon as they are bound, so a larger young heap would only take room.
    execArgv: ['--max-semi-space-size=4'],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const ended = once(worker, 'exit');
  const lost = ended.then(([code, killer]) =>
    Promise.reject(new PenstockError(`SQLite's process ended (${killer ?? code}).`)),
  );
  lost.catch(() => {});
  const ask = async (name: keyof Calls, argument: unknown, stop?: AbortSignal): Promise<unknown> => {
    stop?.throwIfAborted();
    // A failure to send shows as the end of the process.
    worker.send({ name, argument }, () => {});
    const [answer] = (await Promise.race([once(worker, 'message', { signal: stop }), lost])) as [Answer];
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
    // After a kill, the next connection rolls back.
    if (!signal?.aborted) await ask('close', undefined).catch(() => {});
    worker.kill('SIGKILL');
    await ended.catch(() => {});
  }
}
