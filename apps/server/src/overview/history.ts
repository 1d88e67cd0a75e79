import { isActive, messageOf } from '@penstock/model';
import type { Runs } from '../runs/runs.ts';
import { factsOf, openRuns, type RunFacts } from './facts.ts';

/**
 * The runs of one model in one environment, read again only where they have changed. It asks the files and does not
 * watch them, since a shared disk tells nobody what another machine wrote.
 */
export class History {
  /** Newest first. The same list until something in it changes. */
  runs: RunFacts[] = [];
  /** Why the last run's report cannot be read. */
  problem: string | undefined;
  private readonly known = new Map<string, { version: string | undefined; run: RunFacts }>();
  private listed: { version: string | undefined } | undefined;
  private ids: string[] = [];

  constructor(
    private readonly source: Pick<Runs, 'store' | 'find'>,
    private readonly progressKey: string,
  ) {}

  /** With `quick`, runs before the last are left for the next time. */
  async refresh(quick: boolean): Promise<void> {
    const { store } = this.source;
    const version = await store.modelStamp(this.progressKey);
    const hasMoved = !this.listed || this.listed.version !== version;
    if (hasMoved) this.ids = version === undefined ? [] : await store.ids(this.progressKey, 'runs');
    const due = hasMoved ? this.ids.slice(0, quick ? 1 : undefined) : this.unsettled();
    this.problem = undefined;
    const changes = await Promise.all(due.map((id) => this.read(id)));
    if (hasMoved && !quick) this.listed = { version };
    if (!hasMoved && !changes.includes(true)) return;
    for (const id of this.known.keys()) if (!this.ids.includes(id)) this.known.delete(id);
    this.runs = this.ids.flatMap((id) => this.known.get(id)?.run ?? []);
  }

  /** Those that can change without a new lease: by going on, by being dismissed, or by getting their first report. */
  private unsettled(): string[] {
    const open = [...this.runs.filter(({ endedAt }) => !endedAt), ...openRuns(this.runs)].map(
      ({ summary }) => summary.id,
    );
    return [...new Set([...open, ...this.ids.slice(0, 1).filter((id) => !this.known.has(id))])];
  }

  /** Says whether it read the report. */
  private async read(id: string): Promise<boolean> {
    const before = this.known.get(id);
    const version = await this.source.store.reportStamp(id);
    // Whether a run still goes on depends on its process, which no file's version shows.
    if (before && before.version === version && !isActive(before.run.summary)) return false;
    const isLast = id === this.ids[0];
    const report = await this.source.find(id).catch((error) => {
      if (isLast) this.problem = messageOf(error);
    });
    if (report) this.known.set(id, { version, run: factsOf(report) });
    else this.known.delete(id);
    return true;
  }
}
