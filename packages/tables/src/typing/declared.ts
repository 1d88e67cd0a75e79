import { type ColumnType, PenstockError, shorten } from '@penstock/model';
import { matches, replaced } from '../database/sql-text.ts';
import type { Value } from '../table/values.ts';
import * as dates from './dates.ts';
import { isJson, onOneLine } from './json-text.ts';
import { COUNT_OF_DAYS, isPlainIso, readMoments } from './moments.ts';
import {
  DECIMAL_DIGITS,
  decimalOf,
  fitsDouble,
  fractionDigits,
  NUMBER_PATTERN,
  wholeDigits,
  withoutExponent,
} from './numbers.ts';
import type { Probe, SourceColumn } from './source.ts';

export interface Declaration {
  type: ColumnType;
  format?: string;
  /** The setting that asked for the type. */
  field: 'columns' | 'timeField';
}

/** `unitsPerSecond` is set for times that were read from numbers: 1 or 1000. */
export type Converted = Value & { unitsPerSecond?: number };

const TRUE = `('true', 't', 'yes', 'y', '1')`;
const FALSE = `('false', 'f', 'no', 'n', '0')`;

/** Gives a column the type that the modeller asked for, having proved that every value fits it. */
export class Conversion {
  /** Null where there is nothing but space. */
  private text: string;

  constructor(
    private readonly column: SourceColumn,
    private readonly declared: Declaration,
    private readonly probe: Probe,
  ) {
    this.text = filled(column.text);
  }

  async value(): Promise<Converted> {
    const { type } = this.declared;
    if (type === 'json') return this.json();
    const own = this.declared.format ? undefined : await this.column.infer(this.probe);
    if (own?.type === type) return own;
    if (this.column.json?.unchecked) {
      const { sql } = this.column.json;
      const [value] = await this.probe([`min(${sql}) FILTER (NOT json_valid(${sql}))`]);
      throw this.misfit(value ?? '', 'It holds half of a surrogate pair, which only the type json can keep.');
    }
    if (type === 'text') return { type, sql: this.column.text };
    // Trimming is slow, and would be done at each use of the text.
    const { text } = this.column;
    const [isPadded] = await this.probe([
      `bool_or(${text} = '' OR starts_with(${text}, ' ') OR ends_with(${text}, ' '))`,
    ]);
    if (isPadded === 'false') this.text = text;
    if (type === 'date' || type === 'timestamp') return this.moment(type);
    if (type !== 'boolean') return this.number(type);
    const word = `lower(${this.text})`;
    const sql = `CASE WHEN ${word} IN ${TRUE} THEN true WHEN ${word} IN ${FALSE} THEN false END`;
    await this.prove(`${sql} IS NOT NULL`);
    return { type, sql };
  }

  private async json(): Promise<Value> {
    if (this.column.json) return this.column.json;
    await this.prove(isJson(this.text));
    return { type: 'json', sql: `nullif(${onOneLine(this.text)}, 'null')` };
  }

  private async number(type: 'integer' | 'decimal' | 'float'): Promise<Value> {
    const text = this.numberText();
    const marks =
      'For numbers with thousands marks, a decimal comma or a sign, give an example as its `format`, such as "1.234,5 €".';
    await this.prove(matches(text, NUMBER_PATTERN), [], (value) =>
      /\d[,.' ]\d|[\p{Sc}%０-９]/u.test(value) ? marks : '',
    );
    if (type === 'float') {
      await this.prove(fitsDouble(text), [], () => 'A float would round it; try decimal.');
      return { type, sql: `(${text})::DOUBLE` };
    }
    const plain = withoutExponent(text);
    if (type === 'integer') {
      await this.prove(
        `${fractionDigits(plain)} = 0 AND TRY_CAST(${plain} AS BIGINT) IS NOT NULL`,
        [],
        () => 'Try decimal.',
      );
      return { type, sql: `(${plain})::BIGINT` };
    }
    const [whole, scale] = [wholeDigits(plain), fractionDigits(plain)];
    const [mostWhole = 0, mostScale = 0, longest = ''] = await this.probe([
      `max(${whole})`,
      `max(${scale})`,
      `arg_max(${this.text}, ${whole} + ${scale})`,
    ]);
    const decimal = decimalOf(plain, Number(mostWhole), Number(mostScale));
    if (decimal) return decimal;
    throw this.misfit(longest, `The column needs more than ${DECIMAL_DIGITS} digits; try json or text.`);
  }

  /** A number's `format` is an example, whose last mark is the decimal one, and whose signs a value may have. */
  private numberText(): string {
    const { format } = this.declared;
    if (!format) return this.column.numberText ?? this.text;
    const [, before = '', digits = format, after = ''] = /^([^\d#]*)(.*[\d#])([^\d#]*)$/.exec(format) ?? [];
    const [decimal, group] = /,[\d#]*$/.test(digits) && !/^[\d#],[\d#]{3}$/.test(digits) ? [',', '.'] : ['.', ','];
    const space = `[ \\x{a0}\\x{202f}]*`;
    let text = `translate(${this.text}, '０１２３４５６７８９．，－', '0123456789.,-')`;
    if (before.trim()) text = replaced(text, `^([+-]?)\\Q${before.trim()}\\E${space}`, '\\1');
    if (after.trim()) text = replaced(text, `${space}\\Q${after.trim()}\\E$`);
    const mark = `[${group}' \\x{a0}\\x{202f}]`;
    const wellGrouped = matches(text, `[+-]?(\\d+|\\d{1,3}(${mark}\\d{3})+)([${decimal}]\\d+)?([eE][+-]?\\d+)?`);
    const bare = `replace(${replaced(text, mark)}, ',', '.')`;
    return `CASE WHEN ${wellGrouped} THEN ${bare} ELSE '?' || ${this.text} END`;
  }

  private async moment(type: 'date' | 'timestamp'): Promise<Converted> {
    const iso = this.declared.format ? undefined : await this.allIso(type);
    if (iso) return iso;
    const { moment, unitsPerSecond } = await readMoments(
      this.column.name,
      this.text,
      { ...this.declared, type },
      this.probe,
    );
    const hint = (value: string) =>
      /^\d{5}(\.\d+)?$/.test(value)
        ? COUNT_OF_DAYS
        : 'Give its spelling as `format` under `columns`, such as "%d/%m/%Y %H:%M".';
    const [nanoseconds, hasTime] = await this.prove(
      `${moment} IS NOT NULL`,
      [dates.needsNanoseconds(moment), `min(${this.text}) FILTER (${moment} % ${dates.NANOSECONDS_A_DAY} <> 0)`],
      hint,
    );
    if (type === 'date') {
      if (hasTime !== undefined) throw this.misfit(hasTime, 'Its time of day would be lost; try timestamp.');
      return { type, sql: `(DATE '1970-01-01' + (${moment} // ${dates.NANOSECONDS_A_DAY})::INTEGER)` };
    }
    if (nanoseconds === 'true') {
      const why = 'Other values have nanoseconds, which can be kept only for the years 1678 to 2261.';
      await this.prove(`TRY_CAST(${moment} AS BIGINT) IS NOT NULL`, [], () => why);
    }
    return { ...dates.timestampOf(moment, nanoseconds === 'true'), unitsPerSecond };
  }

  /** The usual case, at a fraction of the cost. */
  private async allIso(type: 'date' | 'timestamp'): Promise<Value | undefined> {
    const { text } = this;
    const isValid = `${isPlainIso(text, type)} AND TRY_CAST(${text} AS TIMESTAMP) IS NOT NULL`;
    if ((await this.probe([`count(${text}) = count(*) FILTER (${isValid})`]))[0] !== 'true') return undefined;
    return { type, sql: type === 'date' ? `(${text})::DATE` : `make_timestamptz(${dates.isoMicroseconds(text)})` };
  }

  /** Throws unless `fits` holds for every value, and works out the further aggregates on the way. */
  private async prove(
    fits: string,
    further: string[] = [],
    hint?: (value: string) => string,
  ): Promise<(string | undefined)[]> {
    const [value, ...rest] = await this.probe([`min(${this.text}) FILTER (NOT coalesce(${fits}, false))`, ...further]);
    if (value !== undefined) throw this.misfit(value, hint?.(value));
    return rest;
  }

  private misfit(value: string, hint = ''): PenstockError {
    const { type, field } = this.declared;
    const message = `The value "${shorten(value)}" in the column "${this.column.name}" does not fit the type ${type}, which \`${field}\` asks for.`;
    return new PenstockError(`${message} ${hint}`.trim(), { field });
  }
}

const filled = (text: string): string => `nullif(trim(${text}), '')`;
