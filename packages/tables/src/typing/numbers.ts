import { extracted, replaced } from '../database/sql-text.ts';
import * as T from '../staging/tally.ts';
import type { Value } from '../table/values.ts';
import { hasOpenFractions } from './marks.ts';
import type { Probe } from './source.ts';

export const NUMBER_PATTERN = '[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?';
export const DECIMAL_DIGITS = 38;
/** DuckDB is much faster with decimals that fit 64 bits. */
const FAST_DECIMAL_DIGITS = 18;
const LARGEST_SHIFT = 400;

/** The number without an exponent. DuckDB's own casts overflow on some that would fit. */
export function withoutExponent(text: string): string {
  const whole = extracted(text, '^[+-]?(\\d*)');
  const digits = replaced(text, '^[+-]|\\.|[eE].*');
  const exponent = `greatest(-${LARGEST_SHIFT}, least(${LARGEST_SHIFT}, TRY_CAST(${extracted(text, '[eE](.*)')} AS DOUBLE)))::INTEGER`;
  const point = `(length(${whole}) + ${exponent})`;
  const padded = `(repeat('0', -${point}) || ${digits} || repeat('0', ${point} - length(${digits})))`;
  const split = `greatest(${point}, 0)`;
  return `CASE WHEN contains(lower(${text}), 'e')
    THEN ${extracted(text, '^(-?)')} || '0' || left(${padded}, ${split}) || '.' || substr(${padded}, ${split} + 1) || '0'
    ELSE ${text} END`;
}

export const wholeDigits = (plain: string): string => `length(${extracted(plain, '^[+-]?0*(\\d*)')})`;
export const fractionDigits = (plain: string): string => `length(rtrim(${extracted(plain, '\\.(\\d*)')}, '0'))`;

/** True where the nearest double is spelled with the same digits. */
export function fitsDouble(text: string): string {
  const digits = (number: string) => `trim(${replaced(number, '[eE].*|[-+.]')}, '0')`;
  const double = `TRY_CAST(${text} AS DOUBLE)`;
  return `(isfinite(${double}) AND ${digits(`${double}::VARCHAR`)} = ${digits(text)})`;
}

/** The narrowest decimal that holds such numbers, if there is one. */
export function decimalOf(plain: string, whole: number, scale: number): Value | undefined {
  // Without room for a whole digit, DuckDB spells 0.5 as .5.
  const digits = Math.max(1, whole) + scale;
  if (digits > DECIMAL_DIGITS) return undefined;
  const width = digits <= FAST_DECIMAL_DIGITS ? FAST_DECIMAL_DIGITS : DECIMAL_DIGITS;
  return { type: 'decimal', sql: `(${plain})::DECIMAL(${width}, ${scale})` };
}

/** The first type that holds each of the numbers exactly: integer, decimal, float, or else their JSON text. */
export async function numberOf(text: string, tally: T.Tally, probe: Probe): Promise<Value> {
  const float: Value = { type: 'float', sql: `(${text})::DOUBLE` };
  const allFitDouble = async () =>
    !tally.has(T.MAYBE_BEYOND_DOUBLE) || (await probe([`bool_and(${fitsDouble(text)})`]))[0] === 'true';
  if (tally.has(T.FLOAT) && (await allFitDouble())) return float;
  if (!tally.has(T.FRACTION | T.BEYOND_64_BITS) && !hasOpenFractions(tally.marks))
    return { type: 'integer', sql: `(${text})::BIGINT` };
  const decimal = decimalOf(tally.has(T.EXPONENT) ? withoutExponent(text) : text, tally.whole, tally.scale);
  if (decimal) return decimal;
  // Long whole numbers are ids more often than amounts, and a double would be spelled with an exponent.
  return !tally.has(T.BEYOND_64_BITS) && (await allFitDouble()) ? float : { type: 'json', sql: text };
}
