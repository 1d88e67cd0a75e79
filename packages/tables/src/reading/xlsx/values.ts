import type { Cell } from '../grid.ts';

/** How a number format shows a number of days: on the calendar, on the clock, or as elapsed time. */
export type Dial = 'calendar' | 'clock' | 'elapsed';

const DAY_MS = 86_400_000;
const DOUBLE_DIGITS = 17;
const LAST_DAY = 2_958_465;
const isBetween = (id: number, from: number, to: number): boolean => id >= from && id <= to;

export function dialOf(id: number, code: string | undefined): Dial | undefined {
  if (code === undefined) {
    if (id === 46) return 'elapsed';
    if (isBetween(id, 18, 21) || isBetween(id, 45, 47)) return 'clock';
    return isBetween(id, 14, 22) || isBetween(id, 27, 36) || isBetween(id, 50, 58) ? 'calendar' : undefined;
  }
  const unquoted = code.replace(/"[^"]*"|[\\_*]./g, '');
  if (/\[(h+|m+|s+)\]/i.test(unquoted)) return 'elapsed';
  const letters = unquoted.replace(/\[[^\]]*\]/g, '');
  if (/[yd]/i.test(letters)) return 'calendar';
  if (/[hs]/i.test(letters)) return 'clock';
  return /m/i.test(letters) ? 'calendar' : undefined;
}

/** Excel stores the 19.9 that was typed as 19.899999999999999. Other programs store more digits, and mean them. */
function numberText(stored: string): string {
  if (/^-?[1-9]\d*$/.test(stored)) return stored;
  const isLong = /^-?(0|[1-9]\d*)\.\d+$/.test(stored) && stored.replace(/^[-0.]+|\./g, '').length > DOUBLE_DIGITS;
  return isLong || !Number.isFinite(Number(stored)) ? stored : String(Number(stored));
}

/** Of a number format that pads with zeros, such as 00000, 000.0 or 000-00-0000, those zeros. */
export function paddingOf(code = ''): string | undefined {
  const bare = code.replace(/;.*|\[[^\]]*\]|_.|["\\]/g, '');
  return /^(00+(\.0+)?|0+(-0+)+)$/.test(bare) ? bare : undefined;
}

/** The number as text, if its format shows it with leading zeros or dashes. No digit is rounded away. */
export function paddedCell(stored: string, padding: string): Cell | undefined {
  const [, sign, whole = '', fraction = ''] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(numberText(stored)) ?? [];
  const [mask = '', places = ''] = padding.split('.');
  const zeros = mask.replaceAll('-', '').length;
  if (sign === undefined || (mask.includes('-') ? sign || fraction : whole.length >= zeros)) return undefined;
  const digits = [...whole.padStart(zeros, '0')];
  const shown = digits.splice(0, digits.length - zeros).join('') + mask.replace(/0/g, () => digits.shift() ?? '');
  const decimals = fraction.padEnd(places.length, '0');
  return { kind: 'text', text: sign + shown + (decimals && `.${decimals}`) };
}

export function isoCell(iso: string): Cell {
  const moment = new Date(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso).toJSON();
  if (!moment) return { text: iso };
  return moment.endsWith('T00:00:00.000Z')
    ? { text: moment.slice(0, 10), kind: 'date' }
    : { text: moment, kind: 'timestamp' };
}

export function numberCell(stored: string, dial: Dial | undefined, countsFrom1904: boolean): Cell {
  const days = Number(stored);
  if (!dial || !(days >= 0 && days <= LAST_DAY + 1)) return { text: numberText(stored) };
  const milliseconds = Math.round(days * DAY_MS);
  if (dial === 'elapsed' || milliseconds < DAY_MS) {
    const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0');
    return {
      text:
        hours +
        new Date(milliseconds)
          .toISOString()
          .slice(13)
          .replace(/(\.000)?Z$/, ''),
    };
  }
  // Excel counts a 29 February 1900, which never was.
  const dayZero = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  return isoCell(new Date(dayZero + milliseconds).toISOString());
}

/** Characters that XML cannot hold are written as _x000D_. */
export const unescapeText = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
