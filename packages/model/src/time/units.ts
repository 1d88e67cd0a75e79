/** The units of steps and formats, finest first, each with its mean length in milliseconds. */
export const UNIT_LENGTHS = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
  mo: 2_629_746_000,
  y: 31_556_952_000,
} as const;

export type TimeUnit = keyof typeof UNIT_LENGTHS;

export const UNIT_NAMES: Record<TimeUnit, string> = {
  ms: 'millisecond',
  s: 'second',
  m: 'minute',
  h: 'hour',
  d: 'day',
  w: 'week',
  mo: 'month',
  y: 'year',
};

export interface Duration {
  count: number;
  unit: TimeUnit;
}

export const lengthOf = ({ count, unit }: Duration): number => count * UNIT_LENGTHS[unit];

/** Days and longer follow the calendar, so their length varies. */
export const isCalendarUnit = (unit: TimeUnit): boolean => UNIT_LENGTHS[unit] >= UNIT_LENGTHS.d;

const LONGEST = 1000 * UNIT_LENGTHS.y;

/** Such as `7d` or `1mo`. */
export function parseDuration(text: string): Duration | undefined {
  const [, count, unit] = /^(\d+)\s*(s|mo|m|h|d|w|y)$/.exec(text) ?? [];
  const duration = unit ? { count: Number(count), unit: unit as TimeUnit } : undefined;
  return duration && lengthOf(duration) <= LONGEST ? duration : undefined;
}
