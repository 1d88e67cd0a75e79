import { PenstockError } from '../../errors.ts';
import { isJsonObject, type Json } from '../../json.ts';
import type { WindowSettings } from '../../nodes/window.ts';
import { referencesIn } from '../../references.ts';
import { notATime, parseIsoTime, parseTimeExpression } from '../syntax.ts';
import { type Duration, isCalendarUnit, lengthOf, parseDuration, UNIT_LENGTHS } from '../units.ts';
import { TimeFormat } from './format.ts';
import { strftime } from './strftime.ts';
import { add, instantOf, type Moment, momentOf } from './zone.ts';

/** From one instant up to another, which is not part of it. */
export interface TimeWindow {
  start: number;
  end: number;
}

/** The range of a `window` setting in one run, and the windows that tile it. */
export class WindowRange {
  /** Before rounding. */
  readonly start: number;
  readonly end: number;
  /** Its start moves with the run, as `today-7d` does. */
  readonly isRolling: boolean;
  private readonly origin: Moment;
  private readonly isEmpty: boolean;
  private readonly step: Duration | undefined;
  private readonly format: TimeFormat;

  /** `fill` puts the parameters into an edge. */
  constructor(
    private readonly settings: Omit<WindowSettings, 'inclusive'> & { inclusive?: boolean },
    now: number,
    fill: (template: string) => string = (text) => text,
  ) {
    const edge = (name: 'start' | 'end') => {
      const text = fill(settings[name] ?? 'now');
      const time = parseTimeExpression(text);
      if (!time) throw new PenstockError(`window.${name}: ${notATime(text)}`, { field: 'window' });
      const isRolling = 'anchor' in time || referencesIn(settings[name] ?? '').some(({ source }) => source === 'run');
      return { text, isRolling, moment: momentOf(time, now, settings.timezone) };
    };
    const [start, end] = [edge('start'), edge('end')];
    if (start.moment.instant > end.moment.instant) {
      throw new PenstockError(`window.start (${start.text}) lies after window.end (${end.text}). Change one of them.`, {
        field: 'window',
      });
    }
    this.format = new TimeFormat(settings);
    this.step = parseDuration(settings.step ?? '');
    this.origin = start.moment;
    this.start = start.moment.instant;
    this.isRolling = start.isRolling;
    this.isEmpty = this.start === end.moment.instant;
    this.end = this.format.ceil(end.moment.instant);
  }

  /** The windows in order. Those of a later `from` keep their edges, and the first is cut short. */
  *windows(from = this.start): Generator<TimeWindow> {
    if (this.isEmpty && from >= this.start) return;
    let start = this.format.floor(from);
    for (let n = this.indexNear(from); start < this.end; n++) {
      const end = Math.min(this.edge(n), this.end);
      if (end <= start) continue;
      yield { start, end };
      start = end;
    }
  }

  /** The last window, found without going through the others. */
  last(): TimeWindow | undefined {
    const from = this.step ? Math.min(this.edge(this.indexNear(this.end) - 1), this.end - 1) : this.start;
    return [...this.windows(Math.max(this.start, from))].at(-1);
  }

  /** Undefined where the format can spell nothing inside the window. */
  halves({ start, end }: TimeWindow): [TimeWindow, TimeWindow] | undefined {
    const middle = Math.max(this.format.floor(Math.floor((start + end) / 2)), this.format.next(start));
    if (middle >= end) return undefined;
    return [
      { start, end: middle },
      { start: middle, end },
    ];
  }

  /** Whether a value holds a time that is spelled as the window's start, which the window before may include too. */
  isOnStart(window: TimeWindow, value: Json): boolean {
    if (Array.isArray(value) || isJsonObject(value))
      return Object.values(value).some((each) => this.isOnStart(window, each));
    const iso = parseIsoTime(String(value));
    const instants = iso
      ? [
          (iso.offset === undefined ? instantOf(iso.wall, this.settings.timezone) : iso.wall - iso.offset) +
            Math.floor(Number(`0.${iso.fraction}`) * 1000),
        ]
      : [Number(value), Number(value) * 1000];
    const first = this.format.spell(window.start);
    return value === first || instants.some((at) => at >= window.start && at < this.format.next(window.start));
  }

  /** What `$window.start` and `$window.end` are. */
  spell({ start, end }: TimeWindow): Record<keyof TimeWindow, string | number> {
    const { format } = this;
    return { start: format.spell(start), end: this.settings.inclusive ? format.spellBefore(end) : format.spell(end) };
  }

  /** An instant for a person to read, no finer than the windows are. */
  label(instant: number): string {
    const isDaily = this.step ? isCalendarUnit(this.step.unit) : this.end - this.start > 7 * UNIT_LENGTHS.d;
    return strftime(instant, isDaily ? '%Y-%m-%d' : '%Y-%m-%d %H:%M', this.settings.timezone);
  }

  private edge(n: number): number {
    const { step, origin, settings } = this;
    if (!step) return this.end;
    return this.format.floor(add(origin, { ...step, count: step.count * n }, settings.timezone).instant);
  }

  /** Of an edge that lies at or shortly before this instant. */
  private indexNear(instant: number): number {
    return this.step ? Math.floor((instant - this.start) / lengthOf(this.step)) - 1 : 0;
  }
}
