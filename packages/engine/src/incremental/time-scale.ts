import {
  type Incremental,
  type Json,
  numberFrom,
  PenstockError,
  parseIsoTime,
  shorten,
  stringifyJson,
  UNIT_LENGTHS,
} from '@penstock/model';
import { instantOf, repeatAt, TimeFormat, wallOf } from '@penstock/model/calendar';
import { millisecondsOf, type Position, positionOf, type Scale, timeLike, timePosition } from './position.ts';

const DIGITS = /^((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:([0-2]\d)([0-5]\d)([0-5]\d)?)?$/;
/** Clocks change only at a multiple of this. */
const QUARTER = 15 * UNIT_LENGTHS.m;

/** The values of a field that stand for times, however they are spelled: for a `format`, a `timezone` or a window. */
export class TimeScale implements Scale {
  private readonly format: TimeFormat | undefined;
  private readonly zone: string | undefined;
  private readonly offsets = new Map<number, number>();

  constructor(private readonly settings: Incremental) {
    this.format = settings.format === undefined ? undefined : new TimeFormat(settings);
    this.zone = settings.timezone;
  }

  positionOf(value: Json): Position {
    const text = String(value);
    const iso = parseIsoTime(asIso(text) ?? text);
    if (iso) return timePosition(value, iso.wall - (iso.offset ?? this.offsetAt(iso.wall)), iso.fraction);
    const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
    if (whole !== undefined) {
      const point = whole.length - placesIn(whole);
      return timePosition(value, Number(whole.slice(0, point)) * 1000, whole.slice(point) + fraction);
    }
    const position = positionOf(value);
    if (position.kind === 'time') return position;
    throw new PenstockError(
      `The incremental field has the value ${shorten(stringifyJson(value), 80)}, which is no time, and a format, time zone or window needs one. Set incremental.field to a column of times.`,
      { field: 'incremental' },
    );
  }

  lessLookback(position: Position): Position {
    const time = millisecondsOf(position) - (this.settings.lookback ?? 0) * 1000;
    // In the hour that the clocks repeat, a later row may show an earlier time.
    const from = time - repeatAt(time, this.zone);
    return from === millisecondsOf(position) ? position : this.like(position.value, from);
  }

  isAmbiguous(value: Json): boolean {
    const iso = parseIsoTime(asIso(String(value)) ?? String(value));
    return !!iso && iso.offset === undefined && repeatAt(millisecondsOf(this.positionOf(value)), this.zone) > 0;
  }

  notAfter(position: Position, start: Date): Position {
    return millisecondsOf(position) > start.getTime() ? this.like(position.value, start.getTime()) : position;
  }

  sent(value: Json): Json {
    return value === null || !this.format ? value : this.format.spell(millisecondsOf(this.positionOf(value)));
  }

  /** An instant, spelled as the field spells its values. */
  private like(model: Json, instant: number): Position {
    const text = String(model);
    const typed = (digits: string): Json => (typeof model === 'string' ? digits : numberFrom(digits));
    const wall = wallOf(instant, this.zone);
    if (asIso(text))
      return this.positionOf(typed(new Date(wall).toISOString().replace(/\D/g, '').slice(0, text.length)));
    const [whole] = /^\d+(?=\.|$)/.exec(text) ?? [];
    if (whole === undefined) {
      const iso = parseIsoTime(text);
      return this.positionOf(timeLike(model, iso && iso.offset === undefined ? wall : instant));
    }
    const units = (BigInt(Math.max(0, Math.floor(instant))) * 10n ** BigInt(placesIn(whole))) / 1000n;
    return this.positionOf(typed(String(units)));
  }

  private offsetAt(wall: number): number {
    if (this.zone === undefined) return 0;
    const quarter = Math.floor(wall / QUARTER) * QUARTER;
    const offset = this.offsets.get(quarter) ?? quarter - instantOf(quarter, this.zone);
    this.offsets.set(quarter, offset);
    return offset;
  }
}

/** Of digits such as 20240301 or 20240301083000. */
function asIso(text: string): string | undefined {
  const [, year, month, day, hour = '00', minute = '00', second = '00'] = DIGITS.exec(text) ?? [];
  return year && `${year}-${month}-${day}T${hour}:${minute}:${second}`;
}

/** How many digits of an epoch are finer than a second: 0, or 3, 6 or 9. */
const placesIn = (digits: string): number => 3 * Math.max(0, Math.floor((digits.length - 9) / 3));
