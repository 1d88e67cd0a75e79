import { type Incremental, type JsonObject, UNIT_LENGTHS } from '@penstock/model';
import { TimeFormat } from '@penstock/model/calendar';
import { ageAtChange, type ChangeField, timeOf } from './columns.ts';

const { m: MINUTE, h: HOUR, d: DAY } = UNIT_LENGTHS;

export const ISO = '%Y-%m-%dT%H:%M:%SZ';
const LOCAL = '%Y-%m-%dT%H:%M:%S';
export const DATE = '%Y-%m-%d';
const FORMATS = [ISO, 'epoch', 'epoch-ms', LOCAL, '%Y-%m-%d %H:%M:%S', DATE];
const OWN_FORMAT = { offset: ISO, utc: ISO, local: LOCAL, epoch: 'epoch', 'epoch-ms': 'epoch-ms' };

/** More than any zone and any rounding to a day can shift a time. */
export const ANY_SHIFT = 2 * DAY;
const [WESTMOST, EASTMOST] = [-12, 14];

/** The first page with these parameters added, or undefined where the server refuses them. */
export type ListRows = (parameters: Record<string, string | number>) => Promise<JsonObject[] | undefined>;

/** A row of the first page, which a parameter must keep or leave out by the time at which it changed. */
export interface Witness {
  id: string;
  time: number;
  /** A parameter that filters by creation would miss it by at least this much. */
  age: number;
}

export interface ProvedSince {
  incremental: Incremental;
  /** How closely the server's reading of a time is known: to the minute, to the hour, or only to the day. */
  precision: 'exact' | 'zone' | 'day';
  witness: Witness;
}

export const formatsFor = ({ spelling }: ChangeField): string[] => [...new Set([OWN_FORMAT[spelling], ...FORMATS])];

/**
 * Proves a parameter by one row: asked from just before its change, the server must give it, and from just after, it
 * must not. A server that reads the time in another zone, or filters by another time, fails one of the two.
 */
export class SinceCheck {
  private readonly witnesses: Witness[];

  constructor(
    private readonly list: ListRows,
    rows: JsonObject[],
    private readonly field: ChangeField,
    private readonly idOf: (row: JsonObject) => string,
  ) {
    // The newest rows stay on the first page in any order, and one that was edited late tells the most.
    const rank = ({ age }: Witness): number => Math.min(age, ANY_SHIFT + DAY);
    this.witnesses = rows
      .map((row) => ({ id: idOf(row), time: timeOf(row[field.name]) ?? 0, age: ageAtChange(row, field) }))
      .sort((a, b) => rank(b) - rank(a) || b.time - a.time);
  }

  /** Whether some row can show that a parameter goes by changes, and not by creation. */
  get hasEditedRow(): boolean {
    return (this.witnesses[0]?.age ?? 0) > 2 * MINUTE;
  }

  /** `isNamedForChanges`: its name says what it filters by, so that the rows need not show it. */
  async prove(param: string, isNamedForChanges: boolean): Promise<ProvedSince | undefined> {
    const [witness] = this.witnesses;
    if (!witness) return undefined;
    const proved = (precision: ProvedSince['precision'], lookback: number, settings: Partial<Incremental>) => ({
      incremental: { field: this.field.name, param, ...settings, lookback: lookback / 1000 },
      precision,
      witness,
    });
    const mayShift = isNamedForChanges || witness.age > ANY_SHIFT + DAY / 2;
    for (const format of formatsFor(this.field)) {
      // The lookback catches rows that are committed late, and for a clock without an offset its change to summer time.
      const isExact = format !== DATE && (await this.brackets(param, format, witness, -MINUTE, MINUTE));
      // One that gives only a day from its time on would miss all later edits.
      if (isExact && !(await this.gives(param, format, witness, -ANY_SHIFT))) return undefined;
      if (isExact)
        return proved('exact', this.field.spelling === 'local' || format.endsWith('%S') ? 2 * HOUR : HOUR, { format });
      if (!mayShift || !(await this.brackets(param, format, witness, -ANY_SHIFT, ANY_SHIFT))) continue;
      const zoned = await this.zoneOf(param, format, witness);
      return zoned ? proved('zone', 2 * HOUR, zoned) : proved('day', ANY_SHIFT, { format });
    }
    return undefined;
  }

  /** The whole hours by which the server's clock is ahead. Rounded down, a mark is sent early and never late. */
  private async zoneOf(param: string, format: string, witness: Witness) {
    // A zone would also apply to a field without an offset.
    if (!format.includes('%H') || this.field.spelling === 'local' || this.field.spelling === 'utc') return undefined;
    // A server that cuts times to days looks like a zone for one row, but not for one at another time of day.
    const other = this.witnesses.find(
      ({ time }) => Math.abs((Math.abs(time - witness.time) % DAY) - DAY / 2) < 8 * HOUR,
    );
    if (!other) return undefined;
    let [low, high] = [WESTMOST - 1, EASTMOST + 2];
    while (high - low > 1) {
      const hours = Math.floor((low + high) / 2);
      if (await this.gives(param, format, witness, hours * HOUR - MINUTE)) low = hours;
      else high = hours;
    }
    if (low < WESTMOST || low > EASTMOST) return undefined;
    // A Z that the server ignores today would shift the mark on the day that it starts to heed it.
    for (const wall of format === ISO ? [LOCAL, ISO] : [format]) {
      if (await this.brackets(param, wall, other, (low - 1) * HOUR - MINUTE, (low + 2) * HOUR))
        return { format: wall, timezone: low === 0 ? 'UTC' : `Etc/GMT${low > 0 ? '-' : '+'}${Math.abs(low)}` };
    }
    return undefined;
  }

  private async brackets(param: string, format: string, witness: Witness, before: number, after: number) {
    if ((await this.gives(param, format, witness, after)) !== false) return false;
    return (await this.gives(param, format, witness, before)) === true;
  }

  /** Whether the row comes when asked from so long after its change. Undefined for a refusal. */
  private async gives(param: string, format: string, { id, time }: Witness, shift: number) {
    const rows = await this.list({ [param]: new TimeFormat({ format }).spell(time + shift) });
    return rows?.some((row) => this.idOf(row) === id);
  }
}
