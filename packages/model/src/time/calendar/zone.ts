import { CalendarDateTime, fromAbsolute } from '@internationalized/date';
import type { IsoTime, TimeExpression } from '../syntax.ts';
import { type Duration, isCalendarUnit, lengthOf, UNIT_LENGTHS } from '../units.ts';

// An instant is milliseconds since 1970. A wall time is what a zone's clocks show, as the instant at which UTC's do.

const FIELDS: Partial<Record<Duration['unit'], string>> = { d: 'days', w: 'weeks', mo: 'months', y: 'years' };

function dateTimeOf(wall: number): CalendarDateTime {
  const { year, month, day, hour, minute, second, millisecond } = fromAbsolute(wall, 'UTC');
  return new CalendarDateTime(year, month, day, hour, minute, second, millisecond);
}

export const wallOf = (instant: number, zone = 'UTC'): number => instant + fromAbsolute(instant, zone).offset;

/** A wall time that comes twice is the first, and one that the clocks skip is moved on by the gap. */
export const instantOf = (wall: number, zone = 'UTC'): number => dateTimeOf(wall).toDate(zone).getTime();

/** For how long the clocks repeat themselves around this instant: 0, but for one night of the year. */
export function repeatAt(instant: number, zone = 'UTC'): number {
  const dateTime = dateTimeOf(wallOf(instant, zone));
  return dateTime.toDate(zone, 'later').getTime() - dateTime.toDate(zone, 'earlier').getTime();
}

/** A day that a month lacks is its last. */
export const addToWall = (wall: number, duration: Duration): number =>
  isCalendarUnit(duration.unit)
    ? dateTimeOf(wall)
        .add({ [FIELDS[duration.unit] ?? 'days']: duration.count })
        .toDate('UTC')
        .getTime()
    : wall + lengthOf(duration);

/** An instant, with the wall time that was meant. They disagree on a day whose midnight the clocks skip. */
export interface Moment {
  instant: number;
  wall: number;
}

const atWall = (wall: number, zone?: string): Moment => ({ wall, instant: instantOf(wall, zone) });
const atInstant = (instant: number, zone?: string): Moment => ({ instant, wall: wallOf(instant, zone) });

export function add(from: Moment, duration: Duration, zone?: string): Moment {
  if (duration.count === 0) return from;
  return isCalendarUnit(duration.unit)
    ? atWall(addToWall(from.wall, duration), zone)
    : atInstant(from.instant + lengthOf(duration), zone);
}

export const roundDown = (value: number, length: number): number => Math.floor(value / length) * length;

function momentOfIso({ wall, fraction, offset }: IsoTime, zone?: string): Moment {
  const exact = wall + Number(fraction.slice(0, 3).padEnd(3, '0'));
  return offset === undefined ? atWall(exact, zone) : atInstant(exact - offset, zone);
}

export function momentOf(time: TimeExpression, now: number, zone?: string): Moment {
  if ('fixed' in time) return momentOfIso(time.fixed, zone);
  const anchor =
    time.anchor === 'now' ? atInstant(now, zone) : atWall(roundDown(wallOf(now, zone), UNIT_LENGTHS.d), zone);
  return time.shift ? add(anchor, time.shift, zone) : anchor;
}
