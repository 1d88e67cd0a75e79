import { rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, progressKey, type Schedule, scheduleSchema } from '@penstock/model';
import type { ScheduleState } from '@penstock/model/api';
import {
  type BrokenModel,
  listFolder,
  type ModelStore,
  readStored,
  type SavedModel,
  withLock,
  writeStored,
} from '@penstock/workspace';
import { Cron } from 'croner';
import { failureOf } from '../failure.ts';
import type { Log } from '../log.ts';
import type { Runs } from '../runs/runs.ts';

const VERSION = 1;
const SHOWN = 5;
const SKIPPED = 'It was skipped';
const NOT_VALID: Outlook = { problem: 'It is not valid, so it starts no runs.' };

interface Progress {
  version: typeof VERSION;
  cron: string;
  timezone: string;
  /** Every time up to this one has been dealt with. */
  since: string;
  problem?: string;
}

/** What the last tick found of a schedule that is switched on. */
export interface Outlook {
  environment?: string | undefined;
  next?: Date | undefined;
  /** Why it starts no runs, or started none at the time `at`. Waiting for an earlier run is no problem. */
  problem?: string | undefined;
  at?: Date;
}

export function activeSchedule({ document }: SavedModel): Schedule | undefined {
  const schedule = scheduleSchema.safeParse(document.schedule).data;
  return schedule?.enabled ? schedule : undefined;
}

/** None for a pattern or time zone that is not valid; validation reports those. */
function nextTimes({ cron, timezone }: Pick<Schedule, 'cron' | 'timezone'>, after: Date, count: number): Date[] {
  try {
    return new Cron(cron, { timezone }).nextRuns(count, after);
  } catch {
    return [];
  }
}

/** Starts the runs that are due. Its progress is on disk, so all the times that a stopped server missed give one run. */
export class Scheduler {
  private readonly dir: string;
  /** The revision of each model that has been looked over for faults. */
  private readonly inspected = new Map<string, string>();
  /** With what each was worked out from, since finding a next time is slow. */
  private readonly outlooks = new Map<string, { from: string; outlook: Outlook }>();

  /** When the next tick has something to do, as far as the last one could tell. */
  private dueAt = 0;

  constructor(
    workspace: string,
    private readonly models: ModelStore,
    private readonly runs: Pick<Runs, 'start' | 'list'>,
    private readonly log: Log,
  ) {
    this.dir = path.join(workspace, 'schedules');
  }

  isDue(now = new Date()): boolean {
    return this.dueAt <= now.getTime();
  }

  async tick(now = new Date()): Promise<void> {
    // A tick that fails is tried again.
    this.dueAt = 0;
    let dueAt = Number.POSITIVE_INFINITY;
    const kept = new Set<string>();
    const failures: string[] = [];
    for (const model of await this.models.list()) {
      this.inspect(model);
      const schedule = 'document' in model && activeSchedule(model);
      // A file that is broken for a while has not had its schedule switched off.
      if (schedule || 'problem' in model) kept.add(this.fileOf(model.key));
      if (!schedule) continue;
      await this.advance(model, schedule, now).catch((error) => failures.push(messageOf(error)));
      dueAt = Math.min(dueAt, this.outlooks.get(model.key)?.outlook.next?.getTime() ?? dueAt);
    }
    // A schedule that is switched on again must not catch up on the time that it was off.
    for (const name of await listFolder(this.dir)) {
      const file = path.join(this.dir, name);
      if (name.endsWith('.json') && !kept.has(file)) await rm(file, { force: true });
    }
    if (failures.length) throw new Error(`A schedule cannot run: ${failures.join(' ')}`);
    this.dueAt = dueAt;
  }

  async state(model: SavedModel): Promise<ScheduleState> {
    const schedule = activeSchedule(model);
    const runs = await this.runs.list(
      progressKey(model, scheduleSchema.safeParse(model.document.schedule).data?.environment),
    );
    return {
      next: schedule ? nextTimes(schedule, new Date(), SHOWN).map((time) => time.toISOString()) : [],
      problem: (await this.progress(model.key))?.problem,
      runs: runs.filter(({ trigger }) => trigger === 'schedule').slice(0, SHOWN),
    };
  }

  /** The same object until something in it changes. */
  outlook(model: SavedModel | BrokenModel): Outlook | undefined {
    if ('problem' in model || !model.document.schedule || model.document.schedule.enabled === false) return undefined;
    const schedule = activeSchedule(model);
    if (!schedule) return NOT_VALID;
    const known = this.outlooks.get(model.key)?.outlook;
    if (known) return known;
    const { cron, timezone, environment } = schedule;
    return this.noteOutlook(
      model.key,
      { version: VERSION, cron, timezone, since: new Date().toISOString() },
      environment,
    );
  }

  private noteOutlook(key: string, progress: Progress, environment: string | undefined): Outlook {
    const from = JSON.stringify([progress, environment]);
    const known = this.outlooks.get(key);
    if (known?.from === from) return known.outlook;
    const at = new Date(progress.since);
    const [next] = nextTimes(progress, at, 1);
    const problem = progress.problem?.startsWith(SKIPPED) ? undefined : progress.problem;
    const outlook = next ? { environment, next, problem, at } : { environment, ...NOT_VALID };
    this.outlooks.set(key, { from, outlook });
    return outlook;
  }

  /** A slip in an edit on disk must not stop a schedule in silence. */
  private inspect(model: SavedModel | BrokenModel): void {
    if (this.inspected.get(model.key) === model.revision) return;
    this.inspected.set(model.key, model.revision);
    const file = `${model.key}.json`;
    if ('problem' in model) {
      this.log.warn({ file }, 'A model cannot be opened, so any schedule in it is not running');
    } else if (model.document.schedule && model.document.schedule.enabled !== false) {
      const schedule = activeSchedule(model);
      if (!schedule || nextTimes(schedule, new Date(), 1).length === 0)
        this.log.warn({ file }, 'A schedule is not valid, so it is not running');
    }
  }

  private async advance(model: SavedModel, { cron, timezone, environment }: Schedule, now: Date): Promise<void> {
    const standing = async (): Promise<'new' | 'due' | 'waiting'> => {
      const progress = await this.progress(model.key);
      if (progress?.cron !== cron || progress.timezone !== timezone) return 'new';
      const { next } = this.noteOutlook(model.key, progress, environment);
      return next && next <= now ? 'due' : 'waiting';
    };
    if ((await standing()) === 'waiting') return;
    // Of two servers on one workspace, only the first finds it still due.
    await withLock(`${this.fileOf(model.key)}.lock`, async () => {
      const found = await standing();
      if (found === 'waiting') return;
      const problem = found === 'due' ? await this.start(model, environment) : undefined;
      const progress: Progress = { version: VERSION, cron, timezone, since: now.toISOString(), problem };
      await writeStored(this.fileOf(model.key), progress);
      this.noteOutlook(model.key, progress, environment);
    });
  }

  /** Gives the reason where no run starts. */
  private async start(model: SavedModel, environment: string | undefined): Promise<string | undefined> {
    try {
      await this.runs.start(model, { environment }, 'schedule');
      return undefined;
    } catch (error) {
      const { reason, message } = failureOf(error);
      this.log.warn({ model: model.identity, reason }, 'A scheduled run did not start');
      if (reason === 'would-double') return `${SKIPPED}. ${message}`;
      return reason === 'running' ? `${SKIPPED}, since the run before had not ended.` : message;
    }
  }

  private progress(key: string): Promise<Progress | undefined> {
    return readStored<Progress>(this.fileOf(key), VERSION);
  }

  private fileOf(key: string): string {
    return path.join(this.dir, `${key}.json`);
  }
}
