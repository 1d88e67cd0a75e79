import { NUMBER_TEXT, TIME_TEXT } from '../database/times.ts';

const NUMBER = new RegExp(NUMBER_TEXT);
const TIME = new RegExp(TIME_TEXT, 'i');
const WIDTH = 60;
const BEFORE_ALL_TIMES = 10 ** 12;

/** A text that sorts as the number does. */
export function numberRank(text: unknown): string | null {
  if (typeof text !== 'string' || !NUMBER.test(text)) return null;
  const [whole = '', fraction = ''] = text.split('.');
  const scaled = BigInt(whole + fraction.padEnd(WIDTH, '0').slice(0, WIDTH));
  return String(2n * 10n ** BigInt(2 * WIDTH) + scaled);
}

/** A text that sorts as the time does. One without an offset is in UTC. */
export function timeRank(text: unknown): string | null {
  if (typeof text !== 'string' || !TIME.test(text)) return null;
  const [, day, time = '00:00', fraction = '', zone = ''] =
    /^(\d{4}-..-..)(?:.([\d:]+)(?:\.(\d+))? ?(?:([+-].+)|.*))?$/.exec(text) ?? [];
  const milliseconds = Date.parse(day ? `${day}T${time}${zone.length === 3 ? `${zone}:00` : zone || 'Z'}` : text);
  if (Number.isNaN(milliseconds)) return null;
  return `${2 * BEFORE_ALL_TIMES + milliseconds / 1000}${fraction.replace(/0+$/, '')}`;
}
