import {
  compareNumbers,
  ExactNumber,
  type Json,
  NUMBER_LITERAL,
  numberFrom,
  PenstockError,
  parseIsoTime,
  shorten,
  stringifyJson,
} from '@penstock/model';

/** Where a value of the incremental field stands among the others. */
export interface Position {
  kind: 'number' | 'time' | 'text';
  /** A number literal; for a time, seconds since the year 0, so that it is never negative. */
  order: string;
  value: Json;
}

/** How a source's values are put in order, moved and sent. */
export interface Scale {
  /** The value stands for two instants, as in the hour that the clocks repeat. */
  isAmbiguous?(value: Json): boolean;
  positionOf(value: Json): Position;
  lessLookback(position: Position): Position;
  /** A row dated in the future must not carry the mark past rows that are yet to be written. */
  notAfter(position: Position, start: Date, example?: Position): Position;
  sent(value: Json): Json;
}

/** Takes values as they are, and a time without an offset as UTC. */
export const plainScale = (lookback: number | undefined): Scale => ({
  positionOf,
  lessLookback: (position) => lessLookback(position, lookback),
  notAfter,
  sent: (value) => value,
});

export const positionOrNone = (value: Json | undefined, scale: Scale): Position | undefined =>
  value === null || value === undefined || value === 'infinity' || value === '-infinity'
    ? undefined
    : scale.positionOf(value);

const MAIL_TIME = /^(\w{3},? )?(\d{1,2} \w{3} \d{4} [\d:]+ (GMT|UTC|[+-]\d{4})|\w{3} \d\d [\d:]+ [+-]\d{4} \d{4})$/;
// Such as a ULID. Anything else, a local date above all, would sort wrongly as text.
const SORTABLE_TEXT = /^(?!\d{1,2}-\w{1,3}-\d{2,4}$)[\w-]+$/;
const YEAR_ZERO_SECONDS = 62_167_219_200;

export function timePosition(value: Json, milliseconds: number, fraction = ''): Position {
  return { kind: 'time', order: `${Math.floor(milliseconds / 1000) + YEAR_ZERO_SECONDS}.${fraction}0`, value };
}

/** Of a time, without what is finer. */
export function millisecondsOf({ order }: Position): number {
  const [seconds, fraction = ''] = order.split('.');
  return (Number(seconds) - YEAR_ZERO_SECONDS) * 1000 + Number(fraction.slice(0, 3).padEnd(3, '0'));
}

export function positionOf(value: Json): Position {
  if (typeof value === 'number' || value instanceof ExactNumber) return { kind: 'number', order: String(value), value };
  if (typeof value === 'string') {
    if (NUMBER_LITERAL.test(value)) return { kind: 'number', order: value, value };
    if (/^\d+$/.test(value)) return { kind: 'number', order: value.replace(/^0+(?=\d)/, ''), value };
    const iso = parseIsoTime(value);
    const milliseconds = iso ? iso.wall - (iso.offset ?? 0) : MAIL_TIME.test(value) ? Date.parse(value) : Number.NaN;
    if (!Number.isNaN(milliseconds)) return timePosition(value, milliseconds, iso?.fraction);
    if (SORTABLE_TEXT.test(value)) return { kind: 'text', order: value, value };
  }
  throw new PenstockError(
    `The incremental field has the value ${shorten(stringifyJson(value), 80)}, which cannot be put in order. Use a number or an ISO timestamp, or give the column a type in columns.`,
    { field: 'incremental' },
  );
}

export function compare(a: Position, b: Position): number {
  if (a.kind !== b.kind) {
    throw new PenstockError(
      `The incremental field mixes ${stringifyJson(a.value)} with ${stringifyJson(b.value)}, which cannot be compared. Make incremental.start the same kind of value as the field, or start over with --full.`,
      { field: 'incremental' },
    );
  }
  if (a.kind === 'text' && a.order.length !== b.order.length) {
    throw new PenstockError(
      `The incremental field has "${a.order}" and "${b.order}", whose order as text may not be that of their age. Use a number, a timestamp or ids of one length.`,
      { field: 'incremental' },
    );
  }
  return a.kind === 'text' ? Number(a.order > b.order) - Number(a.order < b.order) : compareNumbers(a.order, b.order);
}

/** A time spelled like `model`: a bare day stays a day, and an offset stays, since a source may compare it as text. */
export function timeLike(model: Json, milliseconds: number): string {
  const like = parseIsoTime(String(model));
  const iso = new Date(milliseconds + (like?.offset ?? 0)).toISOString();
  if (like && !like.hasClock) return iso.slice(0, 10);
  const zone = like?.offset ? /[+-][\d:]+$/.exec(String(model))?.[0] : like && like.offset === undefined ? '' : 'Z';
  return `${iso.slice(0, 10)}${like?.separator ?? 'T'}${iso.slice(11, like?.fraction ? 23 : 19)}${zone}`;
}

/** A time as the number that `example` is: digits such as 20240301, or seconds or their thousandths since 1970. */
function numberLike({ order, value }: Position, time: Date): Position {
  const [digits = ''] = order.split('.');
  const isSpelledOut = /^(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(\d{4}|\d{6})?$/.test(digits);
  const units = 1000n ** BigInt(Math.max(0, Math.floor((digits.length - 9) / 3)));
  const literal = isSpelledOut
    ? time.toISOString().replace(/\D/g, '').slice(0, digits.length)
    : String((BigInt(time.getTime()) * units) / 1000n);
  return positionOf(typeof value === 'string' ? literal : numberFrom(literal));
}

/** Where numbers stand for times, `example` is one that tells their unit. */
function notAfter(position: Position, start: Date, example?: Position): Position {
  const isNumber = position.kind === 'number' && example?.kind === 'number';
  if (position.kind !== 'time' && !isNumber) return position;
  const cap = isNumber ? numberLike(example, start) : positionOf(timeLike(position.value, start.getTime()));
  return compare(position, cap) > 0 ? cap : position;
}

function lessLookback(position: Position, lookback = 0): Position {
  if (lookback === 0) return position;
  if (position.kind === 'time') {
    return positionOf(timeLike(position.value, Math.floor(millisecondsOf(position) - lookback * 1000)));
  }
  if (position.kind === 'text') {
    throw new PenstockError(
      `A lookback cannot be taken off the text ${stringifyJson(position.value)}. Remove incremental.lookback.`,
      {
        field: 'incremental',
      },
    );
  }
  const literal = subtract(position.order, String(lookback));
  return positionOf(typeof position.value === 'string' ? literal : numberFrom(literal));
}

function subtract(a: string, b: string): string {
  if (/e/i.test(a + b)) return String(Number(a) - Number(b));
  const scale = Math.max(...[a, b].map((literal) => literal.split('.')[1]?.length ?? 0));
  const unitsOf = (literal: string): bigint => {
    const [whole, fraction = ''] = literal.split('.');
    return BigInt(whole + fraction.padEnd(scale, '0'));
  };
  const difference = unitsOf(a) - unitsOf(b);
  const digits = String(difference < 0n ? -difference : difference).padStart(scale + 1, '0');
  const point = digits.length - scale;
  return `${difference < 0n ? '-' : ''}${digits.slice(0, point)}${scale ? `.${digits.slice(point)}` : ''}`;
}
