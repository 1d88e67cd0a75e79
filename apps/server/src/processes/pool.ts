import { type ChildProcess, fork } from 'node:child_process';
import { PenstockError } from '@penstock/model';
import pLimit from 'p-limit';
import { Refusal } from '../failure.ts';
import { RUNNER_FILE } from '../installation.ts';
import { decode, encode, type ToParent } from './messages.ts';
import type { Order, Result, TaskName } from './tasks.ts';

const MOST_IDLE = 2;
/** A task that outlasts this has a spare child started, so that the next one need not wait for a cold start. */
const SPARE_AFTER_MS = 1000;
/** How long a task has to stop by itself before its process is killed: a little more than a run waits for replies. */
const GRACE_MS = { cancel: 600, interrupt: 5500 };

/** Each task takes a process, so those beyond these numbers wait their turn. Runs have the server's own limit. */
const AT_ONCE: Record<Exclude<TaskName, 'run'>, number> = {
  rows: 1,
  download: 2,
  record: 2,
  test: 2,
  detect: 4,
  proposeSync: 4,
};

export class ChildDiedError extends PenstockError {}

/** Warm child processes, so that no task can freeze or crash the process that asks for it. */
export class Pool {
  private readonly children = new Set<ChildProcess>();
  private idle: ChildProcess[] = [];
  private readonly turns = new Map(Object.entries(AT_ONCE).map(([task, most]) => [task, pLimit(most)]));
  private closed = false;

  constructor() {
    this.keepSpare();
  }

  /** An abort with the reason "interrupt" leaves a run to be resumed; any other cancels it. */
  perform<Name extends TaskName>(task: Name, order: Order<Name>, signal: AbortSignal): Promise<Result<Name>> {
    const work = () => this.inChild(task, order, signal);
    const inTurn = this.turns.get(task);
    return inTurn ? inTurn(() => (signal.aborted ? Promise.reject(signal.reason) : work())) : work();
  }

  close(): void {
    this.closed = true;
    for (const child of this.children) child.kill('SIGKILL');
  }

  private async inChild<Name extends TaskName>(
    task: Name,
    order: Order<Name>,
    signal: AbortSignal,
  ): Promise<Result<Name>> {
    if (this.closed) throw new Refusal('unavailable', 'The server is stopping.');
    const child = this.idle.pop() ?? this.start();
    const timers = [setTimeout(() => this.keepSpare(), SPARE_AFTER_MS)];
    const abort = (): void => {
      const reason = signal.reason === 'interrupt' ? 'interrupt' : 'cancel';
      child.send(encode({ abort: reason }));
      timers.push(setTimeout(() => child.kill('SIGKILL'), GRACE_MS[reason]));
    };
    child.send(encode({ task, order }));
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort);
    try {
      const answer = await answerOf(child);
      if ('result' in answer) return answer.result as Result<Name>;
      throw new Refusal(answer.failure.reason, answer.failure.message, answer.failure);
    } finally {
      signal.removeEventListener('abort', abort);
      timers.forEach(clearTimeout);
      this.release(child);
    }
  }

  private start(): ChildProcess {
    // Its own output is dropped: a crash may print values that the log must not hold.
    const child = fork(RUNNER_FILE, { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    const forget = (): void => {
      this.children.delete(child);
      this.idle = this.idle.filter((other) => other !== child);
    };
    this.children.add(child);
    return child.on('exit', forget).on('error', forget);
  }

  private keepSpare(): void {
    if (!this.closed && this.idle.length === 0) this.idle.push(this.start());
  }

  private release(child: ChildProcess): void {
    if (this.children.has(child) && !child.killed && this.idle.length < MOST_IDLE) this.idle.push(child);
    else child.kill('SIGKILL');
    this.keepSpare();
  }
}

function answerOf(child: ChildProcess): Promise<ToParent> {
  return new Promise((resolve, reject) => {
    const answered = (text: unknown): void => {
      child.off('exit', died).off('error', died);
      resolve(decode<ToParent>(text));
    };
    const died = (): void => {
      const how = child.signalCode ?? `exit code ${child.exitCode}`;
      reject(new ChildDiedError(`Its process ended suddenly (${how}). The machine may have run out of memory.`));
    };
    child.once('message', answered).once('exit', died).once('error', died);
  });
}
