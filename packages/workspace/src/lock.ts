import { randomBytes } from 'node:crypto';
import { mkdir, rename, rm, rmdir, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '@penstock/model';
import { draftPathFor, listFolder, unlessMissing } from './atomic.ts';
import { isDead, processSpace } from './processes.ts';

const HEARTBEAT_MS = 2000;
/** A holder that is frozen, or died on another machine, loses the lock after this silence. */
const SILENCE_MS = 15_000;
const TAKEN = ['ENOTEMPTY', 'EEXIST', ...(process.platform === 'win32' ? ['EPERM'] : [])];

const lastInLine = new Map<string, Promise<unknown>>();

interface LockOptions {
  /** Ends the wait for another process. */
  signal?: AbortSignal | undefined;
  /** Where the lock is made ready, for a caller who clears up after a kill. */
  draft?: string;
}

/**
 * Runs `work` while no other caller, in any process, holds `file`. It is not re-entrant.
 *
 * The lock is a folder with one entry, named for its holder. Clearing a dead holder removes that very name, so two
 * processes that do so at once cannot remove each other's lock.
 */
export function withLock<T>(file: string, work: () => Promise<T>, options: LockOptions = {}): Promise<T> {
  const result = (lastInLine.get(file) ?? Promise.resolve()).then(() => hold(file, work, options));
  const leave = (): void => {
    if (lastInLine.get(file) === done) lastInLine.delete(file);
  };
  const done = result.then(leave, leave);
  lastInLine.set(file, done);
  return result;
}

async function hold<T>(file: string, work: () => Promise<T>, options: LockOptions): Promise<T> {
  const holder = `${processSpace()}-${process.pid}-${randomBytes(6).toString('hex')}`;
  await acquire(file, holder, options);
  const heartbeat = setInterval(() => {
    utimes(path.join(file, holder), new Date(), new Date()).catch(() => clearInterval(heartbeat));
  }, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    await release(file, holder);
  }
}

async function acquire(
  file: string,
  holder: string,
  { signal, draft = draftPathFor(file) }: LockOptions,
): Promise<void> {
  await mkdir(draft, { recursive: true });
  try {
    await writeFile(path.join(draft, holder), '');
    const firstSeen = new Map<string, number>();
    for (let tries = 1; !(await moveInto(draft, file)); tries++) {
      signal?.throwIfAborted();
      await clearAbandoned(file, firstSeen);
      await sleep(Math.random() * Math.min(2 * tries, 50));
    }
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    throw error;
  }
}

async function moveInto(draft: string, file: string): Promise<boolean> {
  try {
    await rename(draft, file);
    return true;
  } catch (error) {
    if (TAKEN.includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}

/** Silence is timed on this process's own clock, as machines may disagree about the time. */
async function clearAbandoned(file: string, firstSeen: Map<string, number>): Promise<void> {
  const [holder] = await listFolder(file);
  if (holder === undefined) return removeIfEmpty(file);
  const beat = `${holder} ${(await unlessMissing(stat(path.join(file, holder))))?.mtimeMs}`;
  const since = firstSeen.get(beat) ?? performance.now();
  firstSeen.set(beat, since);
  const [space, pid] = holder.split('-');
  if (isDead(space, Number(pid)) || performance.now() - since > SILENCE_MS) await release(file, holder);
}

async function release(file: string, holder: string): Promise<void> {
  await rm(path.join(file, holder), { force: true });
  await removeIfEmpty(file);
}

// Fails, harmlessly, when the next holder is already in.
const removeIfEmpty = (folder: string): Promise<void> => rmdir(folder).catch(() => undefined);
