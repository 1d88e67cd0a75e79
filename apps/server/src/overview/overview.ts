import { randomBytes } from 'node:crypto';
import { stringifyJson } from '@penstock/model';
import type { ModelOverview, RouteReply } from '@penstock/model/api';
import type { BrokenModel, ModelStore, SavedModel } from '@penstock/workspace';
import pLimit from 'p-limit';
import { Entry, type Sources } from './entry.ts';

/** Few enough that their reports do not use up the process's file handles. */
const MODELS_AT_ONCE = 8;

interface Line {
  entry: Entry;
  told?: { model: ModelOverview; text: string; version: number };
}

/** The state of every model. It works only when it is asked, and then reads only what has changed. */
export class Overview {
  private readonly lines = new Map<string, Line>();
  /** Tells this server's cursors from those of another, or of an earlier start. */
  private readonly epoch = randomBytes(4).toString('hex');
  private version = 0;
  private lastRemoval = 0;
  private readonly inTurn = pLimit(1);
  private waiting: Promise<void> | undefined;
  private firstLoad: Promise<unknown> | undefined;

  constructor(
    private readonly models: Pick<ModelStore, 'listRecent'>,
    private readonly sources: Sources,
  ) {}

  async read({ since = '', quick = false }: { since?: string; quick?: boolean }): Promise<RouteReply<'getOverview'>> {
    if (!quick) await this.refreshInTurn();
    else await (this.inTurn.activeCount + this.inTurn.pendingCount > 0 ? this.firstLoad : this.warmUp());
    const [epoch, version] = since.split('-');
    const whole = !(epoch === this.epoch && Number(version) >= this.lastRemoval);
    const models = [...this.lines.values()].flatMap(({ told }) =>
      told && (whole || told.version > Number(version)) ? [told.model] : [],
    );
    return { cursor: `${this.epoch}-${this.version}`, whole, models };
  }

  /** Reads each model's last run. At the start, that goes on while a browser is still loading the page. */
  warmUp(): Promise<void> {
    const done = this.inTurn(() => this.refresh(true));
    this.firstLoad ??= done.catch(() => undefined);
    return done;
  }

  /** All who ask while one refresh is under way share the next. */
  private refreshInTurn(): Promise<void> {
    this.waiting ??= this.inTurn(() => {
      this.waiting = undefined;
      return this.refresh(false);
    });
    return this.waiting;
  }

  private async refresh(quick: boolean): Promise<void> {
    const models = await this.models.listRecent();
    const keys = new Set(models.map(({ key }) => key));
    for (const key of this.lines.keys())
      if (!keys.has(key) && this.lines.delete(key)) this.lastRemoval = ++this.version;
    const limit = pLimit(MODELS_AT_ONCE);
    await Promise.all(models.map((model) => limit(() => this.refreshLine(model, quick))));
  }

  private async refreshLine(stored: SavedModel | BrokenModel, quick: boolean): Promise<void> {
    const line = this.lines.get(stored.key) ?? { entry: new Entry(this.sources) };
    this.lines.set(stored.key, line);
    const model = await line.entry.refresh(stored, quick);
    if (!model) return;
    const text = stringifyJson(model);
    if (text !== line.told?.text) line.told = { model, text, version: ++this.version };
  }
}
