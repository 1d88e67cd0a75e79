import type { ModelStore } from '@penstock/workspace';
import type { Access } from './http/access.ts';
import type { Log } from './log.ts';
import type { Overview } from './overview/overview.ts';
import type { Pool } from './processes/pool.ts';
import type { RunQueue } from './queue/queue.ts';
import type { Runs } from './runs/runs.ts';
import type { Scheduler } from './schedules/scheduler.ts';

/** What the handlers of one server work with. */
export interface Context {
  workspace: string;
  filesDir: string;
  /** The connection "sample" is the server's own, and not the user's. */
  providesSample: boolean;
  access: Access;
  log: Log;
  models: ModelStore;
  overview: Overview;
  pool: Pool;
  /** For windows of rows, which must not wait for a process to start while runs take the others. */
  rowPool: Pool;
  queue: RunQueue | undefined;
  runs: Runs;
  scheduler: Scheduler;
}
