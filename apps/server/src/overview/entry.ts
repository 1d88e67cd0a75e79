import { catalog } from '@penstock/connectors';
import { canBeDrawn, describeProblem, environmentNames, progressKey, validateModel } from '@penstock/model';
import { type EnvironmentOverview, type Issue, type ModelOverview, RECENT_RUNS } from '@penstock/model/api';
import type { BrokenModel, ConnectionStore, SavedModel } from '@penstock/workspace';
import { summaryOf } from '../handlers/models.ts';
import type { Runs } from '../runs/runs.ts';
import type { Outlook, Scheduler } from '../schedules/scheduler.ts';
import { openRuns, type RunFacts } from './facts.ts';
import { History } from './history.ts';

export interface Sources {
  runs: Pick<Runs, 'store' | 'find'>;
  scheduler: Pick<Scheduler, 'outlook'>;
  connections: Pick<ConnectionStore, 'changedAt'>;
}

const GRANTED = 'Its connection has been changed or granted since, so run it again.';

/** One model's part of the overview. */
export class Entry {
  private histories = new Map<string, History>();
  private madeFrom: unknown[] = [];

  constructor(private readonly sources: Sources) {}

  /** Gives nothing if all that it is made from is as it was the last time. */
  async refresh(model: SavedModel | BrokenModel, quick: boolean): Promise<ModelOverview | undefined> {
    const histories = 'problem' in model ? [] : await this.refreshHistories(model, quick);
    const outlook = this.sources.scheduler.outlook(model);
    const open = await Promise.all(histories.map(({ history }) => this.issuesOf(history)));
    const madeFrom = [
      model,
      outlook,
      ...histories.map(({ history }) => history.runs),
      ...open.flat().map(({ kind }) => kind),
    ];
    if (madeFrom.length === this.madeFrom.length && madeFrom.every((part, at) => part === this.madeFrom[at])) return;
    this.madeFrom = madeFrom;

    const { key, name, description } = summaryOf(model);
    const isKnown = histories.some(({ name }) => name === outlook?.environment);
    const used = histories.flatMap(({ name, history }, at): EnvironmentOverview[] => {
      const own = name === (isKnown ? outlook?.environment : undefined) ? outlook : undefined;
      const issues = [...(open[at] ?? []), ...scheduleIssues(own, model, history.runs)];
      const runs = history.runs.slice(0, RECENT_RUNS).map(({ summary }) => summary);
      return own || runs.length + issues.length > 0 ? [{ name, runs, next: own?.next?.toISOString(), issues }] : [];
    });
    const [first = { runs: [], issues: [] }, ...others] = used;
    const environments = [{ ...first, issues: [...fileIssues(model), ...first.issues] }, ...others];
    return { key, name, description, environments };
  }

  private async refreshHistories({ identity, document }: SavedModel, quick: boolean) {
    // Environments that share their progress get one line: the schedule's, or else the last one's.
    const all = [undefined, ...environmentNames(document)];
    const scheduled = document.schedule ? all.filter((name) => name === document.schedule?.environment) : [];
    const names = new Map([...all, ...scheduled].map((name) => [progressKey({ identity, document }, name), name]));
    const histories = [...names].map(([key, name]) => {
      return { name, key, history: this.histories.get(key) ?? new History(this.sources.runs, key) };
    });
    this.histories = new Map(histories.map(({ key, history }) => [key, history]));
    await Promise.all(histories.map(({ history }) => history.refresh(quick)));
    return histories;
  }

  private async issuesOf({ runs, problem }: History): Promise<Issue[]> {
    const issues: Issue[] = problem === undefined ? [] : [{ kind: 'damaged-run', error: { message: problem } }];
    for (const { issue, refusedConnection: connection, endedAt = '' } of openRuns(runs)) {
      if (!issue) continue;
      if (connection && (await this.sources.connections.changedAt(connection)) <= Date.parse(endedAt))
        issues.push({ kind: 'grant', run: issue.run, connection });
      else
        issues.push(
          connection && issue.error?.code === 'needs-grant' ? { ...issue, error: { message: GRANTED } } : issue,
        );
    }
    return issues;
  }
}

function fileIssues(model: SavedModel | BrokenModel): Issue[] {
  if ('problem' in model) return [{ kind: 'unreadable', error: { message: model.problem } }];
  if (canBeDrawn(model.document, catalog)) return [];
  const problem = validateModel(model.document, catalog).problems.find(({ severity }) => severity === 'error');
  return [{ kind: 'unreadable', error: problem && { message: describeProblem(problem) } }];
}

/** A time that started no run stops mattering once the model has been edited or run. */
function scheduleIssues(outlook: Outlook | undefined, { updatedAt }: { updatedAt: Date }, [last]: RunFacts[]): Issue[] {
  if (!outlook?.problem) return [];
  const { problem, at } = outlook;
  const isPast = at !== undefined && (updatedAt > at || (last && new Date(last.summary.startedAt) > at));
  return isPast ? [] : [{ kind: 'schedule', error: { message: problem } }];
}
