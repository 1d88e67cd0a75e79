import { isEpoch, isWallFormat, unitOfFormat } from '../syntax.ts';
import { isCalendarUnit, type TimeUnit, UNIT_LENGTHS } from '../units.ts';
import { strftime } from './strftime.ts';
import { addToWall, instantOf, repeatAt, roundDown, wallOf } from './zone.ts';

export interface FormatSettings {
  format?: string | undefined;
  timezone?: string | undefined;
}

/** How a server wants its times, and which instants can be told to it. */
export class TimeFormat {
  readonly unit: TimeUnit;
  private readonly format: string | undefined;
  private readonly zone: string;

  constructor({ format, timezone = 'UTC' }: FormatSettings) {
    this.format = format;
    this.unit = unitOfFormat(format) ?? 'ms';
    this.zone = format === undefined || isEpoch(format) ? 'UTC' : timezone;
  }

  spell(instant: number, finer?: string): string | number {
    const { format } = this;
    if (format === undefined) return new Date(instant).toISOString();
    if (isEpoch(format)) return Math.floor(instant / UNIT_LENGTHS[this.unit]);
    return strftime(instant, format, this.zone, finer);
  }

  /** The last value that it can spell before this instant. */
  spellBefore(instant: number): string | number {
    return this.spell(this.floor(instant - 1), '9');
  }

  /** The instant that a server reads from `spell(instant)`. */
  floor(instant: number): number {
    const wall = wallOf(instant, this.zone);
    const start = this.startOfUnit(wall);
    const keepsOffset = !isCalendarUnit(this.unit) && !isWallFormat(this.format);
    return keepsOffset ? instant - (wall - start) : instantOf(start, this.zone);
  }

  /** The first instant from this one on that it can spell. */
  ceil(instant: number): number {
    return this.floor(instant) === instant ? instant : this.next(instant);
  }

  /** The first instant after this one that it can spell. */
  next(instant: number): number {
    const { unit, zone } = this;
    if (isCalendarUnit(unit))
      return instantOf(addToWall(this.startOfUnit(wallOf(instant, zone)), { count: 1, unit }), zone);
    // Without an offset, a format has no value for the hour that the clocks repeat, so the next may be far.
    let [low, high] = [instant, instant + UNIT_LENGTHS[unit]];
    while (this.floor(high) <= instant) high += Math.max(UNIT_LENGTHS[unit], repeatAt(high, zone));
    while (high - low > 1 && this.floor(high - 1) > instant) {
      const middle = Math.floor((low + high) / 2);
      if (this.floor(middle) > instant) high = middle;
      else low = middle;
    }
    return high;
  }

  private startOfUnit(wall: number): number {
    const { unit } = this;
    if (unit !== 'w' && unit !== 'mo' && unit !== 'y') return roundDown(wall, UNIT_LENGTHS[unit]);
    const day = new Date(roundDown(wall, UNIT_LENGTHS.d));
    if (unit !== 'w') return day.setUTCMonth(unit === 'y' ? 0 : day.getUTCMonth(), 1);
    const firstDay = this.format?.includes('%U') ? 0 : 1;
    return day.getTime() - ((day.getUTCDay() + 7 - firstDay) % 7) * UNIT_LENGTHS.d;
  }
}
