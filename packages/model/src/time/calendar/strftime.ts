import { FORMAT_CODE } from '../syntax.ts';
import { UNIT_LENGTHS } from '../units.ts';
import { wallOf } from './zone.ts';

const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const SHORTHANDS: Record<string, string> = { c: '%Y-%m-%d %H:%M:%S', x: '%Y-%m-%d', X: '%H:%M:%S', T: '%H:%M:%S' };

const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

/** From 0. */
const dayOfYear = (date: Date): number =>
  Math.round((date.getTime() - new Date(date).setUTCMonth(0, 1)) / UNIT_LENGTHS.d);

/** DuckDB's codes, but for the offset. `finer` is the digit for the places below a millisecond. */
export function strftime(instant: number, format: string, zone = 'UTC', finer = '0'): string {
  const date = new Date(wallOf(instant, zone));
  const [weekday, hour, day] = [date.getUTCDay(), date.getUTCHours(), dayOfYear(date)];
  const sinceMonday = (weekday + 6) % 7;
  // An ISO week belongs to the year of its Thursday.
  const thursday = new Date(date.getTime() + (3 - sinceMonday) * UNIT_LENGTHS.d);
  const ahead = Math.round((date.getTime() - instant) / UNIT_LENGTHS.m);
  const offset = [`${ahead < 0 ? '-' : '+'}${pad(Math.floor(Math.abs(ahead) / 60))}`, pad(Math.abs(ahead) % 60)];
  const [dayName = '', monthName = ''] = [DAYS[weekday], MONTHS[date.getUTCMonth()]];
  const fraction = pad(date.getUTCMilliseconds(), 3);
  const values: Record<string, string> = {
    Y: pad(date.getUTCFullYear(), 4),
    y: pad(date.getUTCFullYear() % 100),
    G: pad(thursday.getUTCFullYear(), 4),
    m: pad(date.getUTCMonth() + 1),
    B: monthName,
    b: monthName.slice(0, 3),
    h: monthName.slice(0, 3),
    U: pad(Math.floor((day + 7 - weekday) / 7)),
    W: pad(Math.floor((day + 7 - sinceMonday) / 7)),
    V: pad(Math.floor(dayOfYear(thursday) / 7) + 1),
    d: pad(date.getUTCDate()),
    j: pad(day + 1, 3),
    A: dayName,
    a: dayName.slice(0, 3),
    u: String(sinceMonday + 1),
    w: String(weekday),
    H: pad(hour),
    I: pad(hour % 12 || 12),
    p: hour < 12 ? 'AM' : 'PM',
    M: pad(date.getUTCMinutes()),
    S: pad(date.getUTCSeconds()),
    g: fraction,
    f: fraction.padEnd(6, finer),
    n: fraction.padEnd(9, finer),
    z: offset.join(''),
    ':z': offset.join(':'),
    Z: zone,
    '%': '%',
  };
  const spell = (text: string): string =>
    text.replace(FORMAT_CODE, (written, code: string) => {
      if (code.startsWith('-')) return String(Number(values[code.slice(1)]));
      return values[code] ?? (SHORTHANDS[code] ? spell(SHORTHANDS[code]) : written);
    });
  return spell(format);
}
