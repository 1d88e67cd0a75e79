import { type Duration, parseDuration, type TimeUnit, UNIT_LENGTHS } from './units.ts';

// How times are written in a model. Validation needs only this; the arithmetic is in calendar/, loaded when needed.

/** An ISO date or time, taken apart. */
export interface IsoTime {
  /** What its clock shows, in whole seconds, as the milliseconds of that time in UTC. */
  wall: number;
  /** The digits after the seconds. */
  fraction: string;
  /** Milliseconds ahead of UTC, if it says. */
  offset: number | undefined;
  hasClock: boolean;
  separator: string;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:([T ])(\d\d:\d\d(?::\d\d)?)(?:[.,](\d+))?\s?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;

export function parseIsoTime(text: string): IsoTime | undefined {
  const [, day, separator = 'T', clock, fraction = '', zone] = ISO_TIME.exec(text) ?? [];
  const wall = day ? Date.parse(`${day}T${clock ?? '00:00'}Z`) : Number.NaN;
  if (Number.isNaN(wall)) return undefined;
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):?(\d\d)?/.exec(zone ?? '') ?? [];
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * UNIT_LENGTHS.m;
  return { wall, fraction, offset: zone ? offset : undefined, hasClock: clock !== undefined, separator };
}

/** The start or end of a range: a fixed time, or one that moves with the run. */
export type TimeExpression = { fixed: IsoTime } | { anchor: 'now' | 'today'; shift: Duration | undefined };

export function parseTimeExpression(written: string): TimeExpression | undefined {
  const text = written.trim();
  const [, anchor, sign, amount] = /^(now|today)(?:\s*([+-])\s*(.+))?$/.exec(text) ?? [];
  if (anchor === 'now' || anchor === 'today') {
    if (amount === undefined) return { anchor, shift: undefined };
    const shift = parseDuration(amount);
    return shift && { anchor, shift: { ...shift, count: sign === '-' ? -shift.count : shift.count } };
  }
  const fixed = parseIsoTime(text);
  // Date reads 30 February as a day in March.
  const day = text.slice(0, 10);
  return fixed && day >= '0001' && new Date(day).toISOString().startsWith(day) ? { fixed } : undefined;
}

export const notATime = (text: string): string =>
  `"${text}" is not a time. Write a date such as 2024-03-01, a time such as 2024-03-01T08:00:00Z, or now or today with an offset, as in today-7d.`;

/** The strftime codes, by the unit that each spells. */
const CODES: Record<TimeUnit | 'none', string> = {
  ms: 'f g n',
  s: 'S -S c X T',
  m: 'M -M',
  h: 'H -H I -I',
  d: 'd -d j -j x a A u w',
  w: 'U V W',
  mo: 'm -m b B h',
  y: 'Y y -y G',
  none: 'p z :z Z %',
};

export const FORMAT_CODE = /%([-:]?.?)/gs;

const codesIn = (format: string): string[] => [...format.matchAll(FORMAT_CODE)].map(([, code = '']) => code);
const isCodeOf = (codes: string, code: string): boolean => codes.split(' ').includes(code);

export const isEpoch = (format: string | undefined): boolean => format === 'epoch' || format === 'epoch-ms';

/** The finest unit that a format spells. Without one, times are written as timestamps are. */
export function unitOfFormat(format: string | undefined): TimeUnit | undefined {
  if (format === undefined || isEpoch(format)) return format === 'epoch' ? 's' : 'ms';
  const codes = codesIn(format);
  return (Object.keys(UNIT_LENGTHS) as TimeUnit[]).find((unit) => codes.some((code) => isCodeOf(CODES[unit], code)));
}

/** Whether a format gives only what a clock shows, which is the same twice on the night that clocks go back. */
export const isWallFormat = (format: string | undefined): boolean =>
  format !== undefined && !isEpoch(format) && !codesIn(format).some((code) => code.endsWith('z'));

export function formatProblem(format: string): string | undefined {
  const unknown = codesIn(format).find((code) => !Object.values(CODES).some((codes) => isCodeOf(codes, code)));
  const remedy = 'such as %Y-%m-%d or %Y-%m-%dT%H:%M:%SZ, or else epoch or epoch-ms';
  if (unknown !== undefined) return `has the unknown code %${unknown}. Use strftime codes, ${remedy}`;
  return unitOfFormat(format) ? undefined : `must be strftime codes, ${remedy}`;
}

export function isTimeZone(name: string): boolean {
  try {
    return name === 'UTC' || (/^[a-z]/i.test(name) && Boolean(new Intl.DateTimeFormat('en-US', { timeZone: name })));
  } catch {
    return false;
  }
}
