import type { Column, ColumnType } from '@penstock/model';
import { matches } from '../database/sql-text.ts';
import { MOMENT_PATTERN } from '../sql/helpers.ts';
import { widened } from '../sql/sandbox.ts';
import type { NamedValue } from '../table/relation.ts';
import { cellSql, jsonSql, nullValue, typedSql, type Value } from '../table/values.ts';
import { NUMBER_PATTERN } from '../typing/numbers.ts';
import { settleJson } from '../typing/settle.ts';
import { allInOrder } from '../typing/shared-probe.ts';
import type { Frame } from './frame.ts';

/** A column that a step has written: every row has it, though a null may stand for a key that was absent. */
export const written = (name: string, { sql, type, nanoseconds, bytes }: Value): NamedValue => ({
  ...{ name, type, nanoseconds, bytes },
  sql,
  fromSql: true,
});

/** The value as the text that a cell shows. */
export const asText = (value: Value): string => (value.type === 'json' ? `json_text(${value.sql})` : cellSql(value));

/** The value as JSON text. */
export const asJson = (value: Value): string => (value.type === 'json' ? `json_source(${value.sql})` : jsonSql(value));

/** The value as text, where a number is spelled as in a column of numbers, so that 1.50 is 1.5. */
export function keyText(value: Value): string {
  if (value.type !== 'json') return asText(value);
  const json = asJson(value);
  return `CASE WHEN ${matches(json, '-?\\d+\\.\\d*0')} THEN rtrim(rtrim(${json}, '0'), '.') ELSE ${asText(value)} END`;
}

/** What tells values apart. In a mixed column 12, 12.0 and "12" are one. */
export const keyOf = (value: Value): string => (value.type === 'json' ? keyText(value) : value.sql);

/** What values are sorted by. Text that is all numbers or all times goes by what it stands for, and other text as in a dictionary. */
export async function orderOf(frame: Frame, value: Value): Promise<string[]> {
  if (value.type !== 'text' && value.type !== 'json') return [value.sql];
  const text = asText(value);
  const words = [`text_order(${keyOf(value)})`, keyOf(value)];
  const [areNumbers, areTimes] = await frame.probe(
    [` *${NUMBER_PATTERN} *`, MOMENT_PATTERN].map((pattern) => `bool_and(${matches(`nullif(${text}, '')`, pattern)})`),
  );
  if (areNumbers === 'true') return [`number_order(trim(${text}))`, ...words];
  if (areTimes === 'true') return [`time_order(${text})`, ...words];
  return value.type === 'json' ? [`number_order(${asJson(value)})`, ...words] : words;
}

/** A conversion that was proved over these rows. The query that is shown will meet others, and must not round them. */
export function proved({ query }: Frame, value: Value): Value {
  const [, text, type] = /^\((.*)\)::(BIGINT|DECIMAL\([\d, ]+\))$/s.exec(value.sql) ?? [];
  if (!type) return { ...value, sql: typedSql(value) };
  const sql = query.either(value.sql, `exact_number(${text}, NULL::${type})`);
  return { ...value, sql: value.type === 'decimal' ? widened(sql) : sql };
}

/** Gives columns of JSON the simpler type that all their values have. One without values takes the type of `like`. */
export async function settle(frame: Frame, names: string[], like: Column[] = []): Promise<void> {
  const { query, probe } = frame;
  const settled = async (column: NamedValue): Promise<Value> => {
    const value = await settleJson(column, probe);
    const isAllNull = await frame.isAllNull(column);
    const type: ColumnType = isAllNull ? (like.find(({ name }) => name === column.name)?.type ?? 'text') : value.type;
    if (type === 'json') return column;
    const { sql } = isAllNull ? nullValue(type) : proved(frame, value);
    if (type === 'text') return { type, sql: query.either(sql, asText(column)) };
    return { type, sql: isAllNull ? query.either(sql, column.sql) : sql };
  };
  const columns = frame.columns.filter(({ name, type }) => type === 'json' && names.includes(name));
  const values = await allInOrder(columns.map(settled));
  const changed = columns.flatMap((column, place): [string, NamedValue[]][] => {
    const { sql, type } = values[place] ?? column;
    return type === 'json' ? [] : [[column.name, [{ ...column, sql, type }]]];
  });
  frame.swap(new Map(changed));
}

export interface Sourced {
  frame: Frame;
  column: NamedValue;
  /** DuckDB's name for its type. */
  native: string;
}

export async function sourced(frame: Frame, columns: NamedValue[]): Promise<Sourced[]> {
  const types = columns.length > 0 ? await frame.typesOf(columns.map(({ sql }) => sql)) : [];
  return columns.map((column, place) => ({ frame, column, native: types[place]?.alias ?? String(types[place]) }));
}

/** How columns become one. Where their types differ they meet as JSON, which is then to be settled. */
export async function commonType(
  sides: Sourced[],
): Promise<{ like: Omit<Value, 'sql'>; isOpen: boolean; convert(side: Sourced): string }> {
  const areAlike = (some: Sourced[]) => some.every(({ native }) => native === some[0]?.native);
  const nulls = areAlike(sides) ? [] : await allInOrder(sides.map(({ frame, column }) => frame.isAllNull(column)));
  const filled = sides.filter((_, place) => !nulls[place]);
  const [first = sides[0]] = filled;
  if (!first || !areAlike(filled))
    return {
      like: { type: 'json' },
      isOpen: true,
      convert: ({ column }) => (column.type === 'json' ? column.sql : `(${jsonSql(column)})::JSON`),
    };
  return {
    like: { ...first.column, bytes: filled.every(({ column }) => column.bytes) && first.column.bytes },
    isOpen: false,
    convert: ({ column, native }) => (native === first.native ? column.sql : `${column.sql}::${first.native}`),
  };
}
