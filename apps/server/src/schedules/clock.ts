import { type FSWatcher, watch } from 'node:fs';
import type { Log } from '../log.ts';
import { repeat } from '../repeat.ts';
import type { Scheduler } from './scheduler.ts';

/** The time is read this often, since a long timer would miss a change of the clock or a machine's sleep. */
const GLANCE_MS = 500;
/** For the edits that no watcher is told of, as on a network disk or behind a link. */
const LONGEST_PAUSE_MS = 30_000;

/** Ticks when a schedule is due or a model has changed. A tick reads every model, so an idle server makes few. */
export function runSchedules(scheduler: Scheduler, modelsDir: string, log: Log): () => Promise<void> {
  let watcher: FSWatcher | undefined;
  let hasChanged = true;
  let tickedAt = 0;
  const noteChange = (): void => {
    hasChanged = true;
  };
  /** Anew each time, since the folder may have been replaced. */
  const watchModels = (): void => {
    watcher?.close();
    try {
      watcher = watch(modelsDir, { persistent: false }, noteChange).on('error', noteChange);
    } catch {
      // Without a watcher, each glance is a tick.
      noteChange();
    }
  };
  const glance = async (): Promise<void> => {
    if (!hasChanged && !scheduler.isDue() && performance.now() - tickedAt < LONGEST_PAUSE_MS) return;
    [hasChanged, tickedAt] = [false, performance.now()];
    watchModels();
    await scheduler.tick();
  };
  const stop = repeat(glance, GLANCE_MS, log);
  return () => stop().finally(() => watcher?.close());
}
