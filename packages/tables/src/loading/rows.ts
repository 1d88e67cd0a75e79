import { shorten } from '@penstock/model';
import { queryOne, streamTexts } from '../database/database.ts';
import { matches } from '../database/sql-text.ts';
import { columnNamed, type NamedValue, ROW, relationOf, valueOfColumn } from '../table/relation.ts';
import { loadTable, type StoredTable, type Table } from '../table/table.ts';
import { cellSql } from '../table/values.ts';
import { fractionDigits, wholeDigits } from '../typing/numbers.ts';
import { probeOf } from '../typing/plan.ts';
import { sharedProbe } from '../typing/shared-probe.ts';
import type { Probe } from '../typing/source.ts';
import { statedSql, withoutNul } from '../writing/postgres.ts';
import { type Capacity, fitOf, plainNumber } from './capacity.ts';

/** A column of a table, and what it is to go into. */
export interface Slot {
  name: string;
  capacity: Capacity;
  isInferred: boolean;
}

/** DuckDB's SQL for rows of texts. */
export interface Cells {
  texts: string[];
  /** What follows FROM, for the rows from this place on. */
  from(first: number): string;
}

const ISO_DAY = '\\d{4}-\\d\\d-\\d\\d';
const ISO_INSTANT = `${ISO_DAY}[T ][\\d:]{8}(\\.\\d{1,6})?(Z|[+-]\\d\\d:?\\d\\d)`;

const shown = (text: string): string => `"${shorten(text, 80)}"`;

/** A table on its way into a database. Questions that are asked together take one scan over all its rows. */
export class LoadedRows {
  private readonly probe: Probe;
  private readonly from: string;

  private constructor(
    private readonly table: StoredTable,
    private readonly replaceNul: string | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.from = relationOf(table, table.columns).from;
    this.probe = sharedProbe(probeOf(this.from, signal));
  }

  static async open(table: Table, replaceNul: string | undefined, signal?: AbortSignal): Promise<LoadedRows> {
    return new LoadedRows(await loadTable(table), replaceNul, signal);
  }

  private value(name: string): NamedValue {
    const value = valueOfColumn(columnNamed(this.table, name));
    const mayHoldNul = this.replaceNul !== undefined && (value.type === 'text' || value.type === 'json');
    return mayHoldNul ? { ...value, sql: withoutNul(value, 0, this.replaceNul) } : value;
  }

  /** A sentence about the first value that would not arrive as it is. */
  async misfit({ name, capacity, isInferred }: Slot): Promise<string | undefined> {
    const value = this.value(name);
    const { losses } = fitOf(value, capacity, isInferred);
    if (losses.length === 0) return undefined;
    const cases = losses.map(({ when }, index) => `WHEN ${when} THEN '${index}' || left(${cellSql(value)}, 200)`);
    const [found] = await this.probe([
      `arg_min(CASE WHEN ${value.sql} IS NULL THEN NULL ${cases.join(' ')} END, ${ROW})`,
    ]);
    return found && `the value ${shown(found.slice(1))} ${losses[Number(found[0])]?.reason}.`;
  }

  /** Two texts, such as "3.1" and "3.10", that are one number. */
  async twinNumbers(name: string): Promise<string[] | undefined> {
    const value = this.value(name);
    const [least, most] = [`min(${value.sql})`, `max(${value.sql})`];
    const sql = `SELECT ${least}, ${most} FROM ${this.from} GROUP BY ${plainNumber(value)} HAVING ${least} <> ${most} LIMIT 1`;
    const twins = await queryOne(sql, this.signal);
    return twins.length > 0 ? twins.map(String) : undefined;
  }

  async hasNulls(name: string): Promise<boolean> {
    return (await this.probe([`count(*) - count(${this.value(name).sql})`]))[0] !== '0';
  }

  async isAllNull(name: string): Promise<boolean> {
    return (await this.probe([`count(${this.value(name).sql})`]))[0] === '0';
  }

  /** The type of a text column whose values are all ISO dates, or all ISO times that say their offset. */
  async timeType(name: string): Promise<'date' | 'timestamp' | undefined> {
    const { sql } = this.value(name);
    const allAre = (pattern: string) =>
      `bool_and(${matches(sql, pattern)} AND TRY_CAST(${sql} AS TIMESTAMPTZ) IS NOT NULL) FILTER (${sql} IS NOT NULL)`;
    const [dates, times] = await this.probe([allAre(ISO_DAY), allAre(ISO_INSTANT)]);
    return dates === 'true' ? 'date' : times === 'true' ? 'timestamp' : undefined;
  }

  /** The most digits that its numbers have before and after the point. */
  async digits(name: string): Promise<{ whole: number; scale: number }> {
    const plain = plainNumber(this.value(name));
    const [whole = 0, scale = 0] = await this.probe([`max(${wholeDigits(plain)})`, `max(${fractionDigits(plain)})`]);
    return { whole: Number(whole), scale: Number(scale) };
  }

  /**
   * The values as their slots take them. `withStated` adds a digit for each: 0 where the row says nothing about it.
   * `numbered` adds the row's place, from 1.
   */
  cells(slots: Slot[], { withStated = false, numbered = false } = {}): Cells {
    const texts = slots.map(({ name, capacity, isInferred }) => fitOf(this.value(name), capacity, isInferred).text);
    if (withStated) texts.push(`concat(${slots.map(({ name }) => statedSql(this.value(name))).join(', ')})`);
    if (numbered) texts.push(`(${ROW} + 1)::VARCHAR`);
    const from = (first: number): string => {
      const { from, inOrder } = relationOf(this.table, this.table.columns, { from: first });
      return `${from} ${inOrder}`;
    };
    return { texts, from };
  }
}

/** One text for each row, in chunks. `spell` gives its SQL from that of the cells, each of which is worked out once. */
export function spelledRows(
  { texts, from }: Cells,
  spell: (cells: string[]) => string,
  signal?: AbortSignal,
): AsyncGenerator<string[]> {
  const cells = texts.map((text, place) => `(${text})::VARCHAR AS c${place}`).join(', ');
  const row = spell(texts.map((_, place) => `c${place}`));
  return streamTexts((given) => `SELECT ${row} FROM (SELECT ${cells} FROM ${from(given)})`, signal);
}
