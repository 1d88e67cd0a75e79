import type { ColumnType } from '@penstock/model';
import { literal, replaced } from '../database/sql-text.ts';
import { absentSql } from '../staging/presence.ts';
import type { Storage } from './table.ts';

/** Where to find whether a row had a column: the SQL of a mask, and the column's place in it. */
export interface Presence {
  mask: string;
  place: number;
}

/** An SQL expression of one of the column types. */
export interface Value extends Storage {
  sql: string;
  type: ColumnType;
  /** Undefined where every row has the column. */
  presence?: Presence;
}

/** The nulls that a row leaves out: all; keys that it never had; or those and the nulls that come out of SQL. */
export type Omitted = 'nulls' | 'absent' | 'unstated';

/** SQL for whether a null of this value is left out. Undefined if it never is. */
export function omittedSql({ presence, fromSql }: Value, omitted: Omitted | undefined): string | undefined {
  if (omitted === 'nulls' || (omitted === 'unstated' && fromSql)) return 'true';
  return omitted && presence && absentSql(presence.mask, presence.place);
}

export const SQL_TYPES: Record<ColumnType, string> = {
  text: 'VARCHAR',
  integer: 'BIGINT',
  decimal: 'DECIMAL(18, 2)',
  float: 'DOUBLE',
  boolean: 'BOOLEAN',
  date: 'DATE',
  timestamp: 'TIMESTAMPTZ',
  json: 'JSON',
};

export const nullValue = (type: ColumnType): Value => ({ type, sql: `NULL::${SQL_TYPES[type]}` });

export const isNumeric = (type: ColumnType): boolean => type === 'integer' || type === 'decimal' || type === 'float';

/** The value as Parquet and SQL should see it: JSON under its own type. */
export const typedSql = ({ sql, type, unchecked }: Value): string =>
  type === 'json' && !unchecked ? `(${sql})::JSON` : sql;

export const isFiniteSql = ({ sql, nanoseconds }: Value): string =>
  `isfinite(${nanoseconds ? `(${sql})::TIMESTAMP_NS::TIMESTAMP` : sql})`;

function timestampText(value: Value): string {
  const { sql, nanoseconds } = value;
  // DuckDB's own %n garbles the text after it.
  const below = `((epoch_ns(${sql}) % 1000 + 1000) % 1000)`;
  const microseconds = nanoseconds ? `(epoch_ns(${sql}) - ${below}) // 1000` : `epoch_us(${sql})`;
  const spelled = `strftime(make_timestamp(${microseconds}), '%Y-%m-%dT%H:%M:%S.%fZ')`;
  const short = `replace(${spelled}, '000Z', 'Z')`;
  const trimmed = nanoseconds
    ? `CASE WHEN ${below} = 0 THEN ${short} ELSE replace(${spelled}, 'Z', lpad(${below}::VARCHAR, 3, '0') || 'Z') END`
    : short;
  return `CASE WHEN ${isFiniteSql(value)} THEN ${trimmed} ELSE ${sql}::VARCHAR END`;
}

/** The value spelled out: text as it is, JSON as JSON, numbers without idle zeros. Null stays null. */
export function textSql(value: Value): string {
  const text = `(${value.sql})::VARCHAR`;
  switch (value.type) {
    case 'text':
      return value.sql;
    case 'decimal':
      return `CASE WHEN ends_with(${text}, '0') THEN ${replaced(text, '\\.0*$|(\\.\\d*[1-9])0+$', '\\1')} ELSE ${text} END`;
    case 'float':
      return `CASE WHEN isnan(${value.sql}) THEN 'NaN' WHEN isinf(${value.sql}) THEN replace(${text}, 'inf', 'Infinity')
        WHEN ends_with(${text}, '.0') THEN (${text})[:-3] ELSE ${text} END`;
    case 'timestamp':
      return timestampText(value);
    default:
      return text;
  }
}

/** The value as JSON text. Nested values are spliced in as they are: DuckDB's JSON would round their fractions. */
export function jsonSql(value: Value): string {
  const text = textSql(value);
  switch (value.type) {
    case 'text':
      return `to_json(${text})::VARCHAR`;
    case 'date':
    case 'timestamp':
      return `('"' || ${text} || '"')`;
    case 'float':
      return `CASE WHEN isfinite(${value.sql}) THEN ${text} ELSE '"' || ${text} || '"' END`;
    default:
      return text;
  }
}

/** The text inside a JSON string. */
export const unquoted = (json: string, mayHaveEscapes = true): string => {
  const inner = `substring(${json}, 2, length(${json}) - 2)`;
  return mayHaveEscapes
    ? `CASE WHEN contains(${json}, '\\') THEN json_extract_string(${json}, '$') ELSE ${inner} END`
    : inner;
};

/** As `textSql`, but a string in a JSON column loses its quotes, as it would in a cell. */
export function cellSql(value: Value): string {
  const text = textSql(value);
  if (value.type !== 'json') return text;
  return `CASE WHEN starts_with(${text}, '"') THEN coalesce(try(${unquoted(text)}), ${text}) ELSE ${text} END`;
}

/** One JSON object with a member for each value. */
export function objectSql(values: (Value & { name: string })[], omitted?: Omitted): string {
  if (values.length === 0) return `'{}'`;
  const key = (name: string) => `${JSON.stringify(name)}:`;
  if (values.some((value) => omittedSql(value, omitted))) {
    const members = values.map((value) => {
      const isOmitted = omittedSql(value, omitted) ?? 'false';
      return `${literal(key(value.name))} || coalesce(${jsonSql(value)}, CASE WHEN NOT ${isOmitted} THEN 'null' END)`;
    });
    return `concat('{', concat_ws(',', ${members.join(', ')}), '}')`;
  }
  const members = values.map(
    (value, index) => `${literal((index ? ',' : '{') + key(value.name))}, coalesce(${jsonSql(value)}, 'null')`,
  );
  return `concat(${members.join(', ')}, '}')`;
}
