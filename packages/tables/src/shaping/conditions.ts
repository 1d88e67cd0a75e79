import { DuckDBDecimalType } from '@duckdb/node-api';
import { ExactNumber, type Json, PenstockError, shorten, textOf } from '@penstock/model';
import { joinedBy, matches } from '../database/sql-text.ts';
import { folded } from '../grid/matching.ts';
import { MOMENT_PATTERN } from '../sql/helpers.ts';
import type { NamedValue } from '../table/relation.ts';
import { isNumeric } from '../table/values.ts';
import { DECIMAL_DIGITS, NUMBER_PATTERN } from '../typing/numbers.ts';
import type { Frame } from './frame.ts';
import { asJson, asText, keyText } from './types.ts';

export type Comparison = '=' | '!=' | '<' | '<=' | '>' | '>=';

/** A value that a step was given, and the reference that it came from, if any. */
export interface Operand {
  value: Json;
  reference?: string | undefined;
}

export interface Condition {
  column: string;
  is: Comparison | 'in' | 'contains' | 'starts-with' | 'empty' | 'not-empty';
  /** Several only for `in`. */
  operands: Operand[];
}

const NUMBER = new RegExp(`^${NUMBER_PATTERN}$`);
const DAY = /^\d{4}-\d\d-\d\d$/;
const MOMENT = new RegExp(`^${MOMENT_PATTERN}$`);
/** Digits with a sign of money or percent, or with marks between them. */
const AMOUNT = "[-+( ]*([A-Z]{0,2}\\p{Sc}|[A-Z]{3} )?[-+ ]*\\d[\\d.,'’\\pZ]*(\\p{Sc}|%|\\pZ[A-Z]{3})?[) ]*";
const YEAR_FIRST = '\\d{4}-\\d\\d.*';
const BIGINT_DIGITS = 19;

export const isNumber = (value: Json): boolean => typeof value === 'number' || value instanceof ExactNumber;

export const boundText = ({ query }: Frame, { value, reference }: Operand): string =>
  query.bind(textOf(value), 'VARCHAR', reference && `${reference}::VARCHAR`);

/** A type in which both the column and the number are exact. With `asStored`, only the column's own will do. */
async function numberType(frame: Frame, column: NamedValue, text: string, asStored: boolean) {
  if (column.type === 'float') return String(Number(text)) === text ? 'DOUBLE' : undefined;
  const [, whole, fraction = ''] = /^-?0*(\d+)(?:\.(\d*?)0*)?$/.exec(text) ?? [];
  if (whole === undefined) return undefined;
  if (column.type === 'integer' && /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text))
    return 'BIGINT';
  const [own] = column.type === 'decimal' ? await frame.typesOf([column.sql]) : [];
  const { width, scale } = own instanceof DuckDBDecimalType ? own : { width: BIGINT_DIGITS, scale: 0 };
  const places = Math.max(scale, fraction.length);
  const digits = Math.max(width - scale, whole.length) + places;
  const fits = asStored ? own !== undefined && digits === width : digits <= DECIMAL_DIGITS;
  return fits ? `DECIMAL(${digits}, ${places})` : undefined;
}

async function timeType({ query }: Frame, column: NamedValue, text: string, asStored: boolean) {
  if (!MOMENT.test(text) || (asStored && column.type === 'date' && !DAY.test(text))) return undefined;
  const isFine = /\.\d{6}\d*[1-9]/.test(text);
  if (isFine && asStored && !column.nanoseconds) return undefined;
  const moment = column.nanoseconds || isFine ? 'TIMESTAMPTZ_NS' : 'TIMESTAMPTZ';
  const type = column.type === 'date' && DAY.test(text) ? 'DATE' : moment;
  const [[isValid] = []] = await query.rows(`SELECT TRY_CAST(${query.bind(text)} AS ${type}) IS NOT NULL`);
  return isValid === 'true' ? type : undefined;
}

/** The operand in a type that goes with the column's, if it has one without loss. */
export async function typedLike(frame: Frame, column: NamedValue, operand: Operand, asStored = false) {
  const { query } = frame;
  const { reference } = operand;
  const text = textOf(operand.value);
  if (column.type === 'text') return boundText(frame, operand);
  if (column.type === 'json') return undefined;
  if (column.type === 'boolean')
    return /^(true|false)$/i.test(text) ? query.bind(text, 'BOOLEAN', reference ?? text) : undefined;
  if (isNumeric(column.type)) {
    const type = await numberType(frame, column, text, asStored);
    return type && query.bind(text, type, reference ?? text);
  }
  const type = await timeType(frame, column, text, asStored);
  // DuckDB reads a zone only after seconds.
  const spelled = text.replace(/^(.{10}.\d\d:\d\d)(?=[Z+-])/, '$1:00');
  return type && query.bind(spelled, type, reference && `${reference}::${type}`);
}

/** Null where the cell is, and where it cannot be compared with the operand. */
export async function compare(frame: Frame, column: NamedValue, is: Exclude<Comparison, '!='>, operand: Operand) {
  const { value } = operand;
  if (value === null) return is === '=' ? `${column.sql} IS NULL` : 'NULL';
  const [cell, given] = [asText(column), boundText(frame, operand)];
  const byNumber = (text = cell) => `number_order(${text}) ${is} number_order(${given})`;
  if (column.type === 'text' || column.type === 'json') {
    if (is === '=') {
      if (column.type === 'text') return `${cell} = ${given}`;
      return `(${cell} = ${given} OR ${isNumber(value) ? byNumber(asJson(column)) : `${keyText(column)} = ${given}`})`;
    }
    const bySize = byNumber(`trim(${cell})`);
    if (isNumber(value)) return bySize;
    const byWords = `[text_order(${cell}), ${cell}] ${is} [text_order(${given}), ${given}] AND ${cell} IS NOT NULL`;
    if (MOMENT.test(textOf(value)))
      return `coalesce(time_order(${cell}) ${is} time_order(${given}), ${matches(cell, YEAR_FIRST)} AND ${byWords})`;
    return NUMBER.test(textOf(value)) ? `coalesce(${bySize}, ${byWords})` : byWords;
  }
  const typed = await typedLike(frame, column, operand);
  if (typed) return `${column.sql} ${is} ${typed}`;
  if (isNumeric(column.type) && NUMBER.test(textOf(value))) return byNumber();
  if (is === '=') return `${cell} = ${given}`;
  const example = isNumeric(column.type)
    ? 'a number such as 1234.5'
    : column.type === 'boolean'
      ? 'true or false'
      : 'a time such as 2024-03-01 or 2024-03-01T08:30:00Z';
  throw new PenstockError(`"${column.name}" cannot be compared with "${shorten(textOf(value))}". Give ${example}.`);
}

/** A filter would drop "$1,200.50" or "25/04/2024" as no number or time, or misjudge it, though it plainly is one. */
export async function checkComparable(frame: Frame, { column: name, is, operands: [operand] }: Condition) {
  const column = await frame.needOne(name);
  if (!/^[<>]/.test(is) || !operand || (column.type !== 'text' && column.type !== 'json')) return;
  const [cell, isTime] = [asText(column), MOMENT.test(textOf(operand.value))];
  if (!isTime && !isNumber(operand.value)) return;
  const isUnread = isTime
    ? `${matches(cell, '[^\\[{]*\\d.*')} AND NOT ${matches(cell, YEAR_FIRST)}`
    : `${matches(cell, AMOUNT)} AND NOT ${matches(`trim(${cell})`, NUMBER_PATTERN)}`;
  const [example] = await frame.probe([`min(${cell}) FILTER (${isUnread})`]);
  if (example === undefined) return;
  throw new PenstockError(
    `The value "${shorten(example)}" in the column "${column.name}" cannot be compared with a ${isTime ? 'time' : 'number'} as it is written. Change the column's type to ${isTime ? 'date or timestamp' : 'decimal'}, or leave such rows out, in a step before.`,
  );
}

async function isAmong(frame: Frame, column: NamedValue, operands: Operand[]): Promise<string> {
  const listed: string[] = [];
  const tests: string[] = [];
  for (const operand of operands) {
    const typed =
      operand.value !== null && column.type !== 'decimal' && (await typedLike(frame, column, operand, true));
    if (typed) listed.push(typed);
    else tests.push(await compare(frame, column, '=', operand));
  }
  // IN with a long list becomes a join, which need not keep the order of rows.
  return joinedBy('OR', listed.length > 0 ? [`list_contains([${listed.join(', ')}], ${column.sql})`, ...tests] : tests);
}

/** SQL that is true for the rows that meet the condition. For the others it is false or null. */
export async function conditionSql(frame: Frame, { column: name, is, operands }: Condition): Promise<string> {
  const column = await frame.needOne(name);
  const [operand = { value: null }] = operands;
  const mayBeBlank = column.type === 'text' || column.type === 'json';
  switch (is) {
    case 'empty':
      return mayBeBlank ? `coalesce(${asText(column)}, '') = ''` : `${column.sql} IS NULL`;
    case 'not-empty':
      return mayBeBlank ? `${asText(column)} <> ''` : `${column.sql} IS NOT NULL`;
    case 'contains':
    case 'starts-with': {
      if (operand.value === null) return 'NULL';
      const fold = (text: string) => folded(text, operand.reference ? undefined : textOf(operand.value));
      return `${is.replace('-', '_')}(${fold(asText(column))}, ${fold(boundText(frame, operand))})`;
    }
    case 'in':
      return isAmong(frame, column, operands);
    case '!=':
      return `(${await compare(frame, column, '=', operand)}) IS NOT TRUE`;
    default:
      return compare(frame, column, is, operand);
  }
}
