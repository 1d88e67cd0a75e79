import type { JsonObject } from '@penstock/model';
import { TimeFormat } from '@penstock/model/calendar';
import { identityOf } from '../identity.ts';
import { type ChangeField, timeOf } from './columns.ts';
import { ANY_SHIFT, DATE, formatsFor, ISO, type ListRows, type ProvedSince, SinceCheck } from './since-check.ts';

const NAMED_FOR_CHANGES = [
  ...['updated_since', 'updated_after', 'modified_since', 'modified_after', 'updated_at_min', 'changed_since'],
  ...['updatedSince', 'updatedAfter', 'modifiedSince', 'modifiedAfter', 'updatedMin', 'lastModifiedSince'],
];
/** These may as well go by the time of creation, which would miss every edit. */
const VAGUE = ['since', 'after', 'from', 'start_time'];
/** A server that refuses unknown parameters has to be asked for each. */
const MOST_ASKED_ALONE = 12;

function namesFor({ name }: ChangeField): string[] {
  const stem = name.replace(/_?(at|on|date|time|gmt|utc)$/i, '');
  const own = /[a-z][A-Z]/.test(name) ? [`${stem}Since`, `${stem}After`] : [`${stem}_since`, `${stem}_after`];
  const operators = ['_min', '_gte', '__gte', '[gte]', '_after', '_from'].map((operator) => name + operator);
  return [...new Set([...own, ...NAMED_FOR_CHANGES, ...operators])];
}

/** Finds the parameter by which a server gives only the rows that changed since a time. */
export class SinceSearch {
  private readonly check: SinceCheck;
  private readonly names: string[];
  private readonly idOf: (row: JsonObject) => string;
  /** After every row of the first page, so that a parameter which works leaves them all out. */
  private readonly late: number;

  constructor(
    private readonly list: ListRows,
    private readonly rows: JsonObject[],
    private readonly field: ChangeField,
    /** The parameter that pages. */
    taken: string | undefined,
  ) {
    this.idOf = identityOf(rows);
    this.check = new SinceCheck(list, rows, field, this.idOf);
    this.late = rows.reduce((latest, row) => Math.max(latest, timeOf(row[field.name]) ?? 0), 0) + ANY_SHIFT;
    const names = namesFor(field).toSpliced(4, 0, ...(this.check.hasEditedRow ? VAGUE : []));
    this.names = names.filter((name) => name !== taken);
  }

  async run(): Promise<ProvedSince | undefined> {
    const [own = ISO] = formatsFor(this.field);
    // In milliseconds, a time is late for a server that reads seconds too.
    for (const format of own.startsWith('epoch') ? ['epoch-ms', ISO, DATE] : [own, 'epoch-ms', DATE]) {
      const effect = await this.effectOf(this.names, format);
      if (effect === 'none') continue;
      const isStrict = effect === 'refused' && (await this.effectOf(['penstock_probe'], format)) === 'refused';
      return isStrict ? this.oneByOne(own) : this.among(this.names, format);
    }
    return undefined;
  }

  /** Halves a group that has an effect until one name is left. */
  private async among(names: string[], format: string): Promise<ProvedSince | undefined> {
    const [first] = names;
    if (first !== undefined && names.length === 1) return this.check.prove(first, !VAGUE.includes(first));
    const [early, late] = [names.slice(0, names.length >> 1), names.slice(names.length >> 1)];
    if ((await this.effectOf(early, format)) === 'none') return this.among(late, format);
    const found = await this.among(early, format);
    return found ?? ((await this.effectOf(late, format)) === 'none' ? undefined : this.among(late, format));
  }

  private async oneByOne(format: string): Promise<ProvedSince | undefined> {
    for (const name of this.names.slice(0, MOST_ASKED_ALONE)) {
      const found = (await this.effectOf([name], format)) === 'filters' && (await this.among([name], format));
      if (found) return found;
    }
    return undefined;
  }

  private async effectOf(names: string[], format: string): Promise<'none' | 'filters' | 'refused'> {
    const value = new TimeFormat({ format }).spell(this.late);
    const rows = await this.list(Object.fromEntries(names.map((name) => [name, value])));
    if (!rows) return 'refused';
    const before = new Set(this.rows.map(this.idOf));
    return rows.some((row) => before.has(this.idOf(row))) ? 'none' : 'filters';
  }
}
