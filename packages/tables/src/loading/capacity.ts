import { extracted, matches, replaced } from '../database/sql-text.ts';
import { cellSql, isNumeric, jsonSql, textSql, unquoted, type Value } from '../table/values.ts';
import { JSON_NUMBER } from '../typing/cells.ts';
import { isJson } from '../typing/json-text.ts';
import { fitsDouble, fractionDigits, wholeDigits, withoutExponent } from '../typing/numbers.ts';

/** The values that a column of a database keeps unchanged. */
export type Capacity =
  /** One that `pads` fills a text up with spaces, and gives it back without any. */
  | { kind: 'text'; characters?: number; bytes?: number; pads?: boolean }
  | { kind: 'integer'; bits: number; unsigned?: boolean }
  /** Without limits, any number. */
  | { kind: 'decimal'; limits?: { whole: number; scale: number } }
  | { kind: 'float'; single?: boolean; finite?: boolean }
  /** An integer of 64 bits or a double, whichever holds it. */
  | { kind: 'number' }
  /**
   * Numbers as `number`, and all else as text. With `readsNumbers`, text that looks like a number becomes one. Without it,
   * a `json` column is sent as JSON, which tells 1 from "1".
   */
  | { kind: 'any'; readsNumbers?: boolean }
  | { kind: 'boolean' }
  | { kind: 'date' }
  | { kind: 'timestamp'; digits: number; hasZone: boolean }
  | { kind: 'json'; isParsed?: boolean; rounds?: boolean }
  | { kind: 'bytes'; bytes?: number; pads?: boolean }
  /** `keeps` gives DuckDB's SQL for whether a text arrives as it is. */
  | { kind: 'other'; keeps?(text: string): string };

export interface Loss {
  when: string;
  /** Follows the value in a message. */
  reason: string;
}

export interface Fit {
  /** What to send: numbers without idle zeros, booleans as 1 and 0, times in UTC with a Z, and bytes in hex. */
  text: string;
  /** Each way in which a value might arrive as another. */
  losses: Loss[];
}

/** Codes such as 007 and 12e3 are not meant as numbers. */
const PLAIN_NUMBER = '-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]\\d+)?';
const NUMBER_LIKE = '\\s*[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?\\s*';
const ISO_TIME = '\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?)?';
const NESTED_NUMBER = '(?:^|[:,[])\\s*(-?\\d[\\d.]{15,}(?:[eE][+-]?\\d+)?)';
const MICROSECOND_DIGITS = 6;

const rounded = (when: string): Loss => ({ when, reason: 'would be rounded' });
const tooLarge = (when: string): Loss => ({ when, reason: 'is out of its range' });
const cut = (size: string, most: number | undefined): Loss[] =>
  most === undefined ? [] : [{ when: `${size} > ${most}`, reason: 'would be cut' }];
const fitsNumber = (text: string): string =>
  `((${matches(text, '-?\\d+')} AND TRY_CAST(${text} AS BIGINT) IS NOT NULL) OR ${fitsDouble(text)})`;

/** The text that a value has in a column of another type. */
export const spelledAs = (value: Value, type: Value['type']): string => (type === 'json' ? jsonSql : textSql)(value);

/** The value as a number with neither an exponent nor idle zeros, where it is one. */
export function plainNumber(value: Value): string {
  const sent = cellSql(value);
  if (value.type === 'integer' || value.type === 'decimal') return sent;
  return replaced(replaced(withoutExponent(sent), '^(-?)0+(\\d)', '\\1\\2'), '\\.0*$|(\\.\\d*[1-9])0+$', '\\1');
}

function notNumber(value: Value): Loss[] {
  const reason = 'is not a plain number';
  if (value.type === 'float') return [{ when: `NOT isfinite(${value.sql})`, reason }];
  if (isNumeric(value.type)) return [];
  const isBare = value.type === 'json' ? matches(textSql(value), JSON_NUMBER) : 'false';
  return [{ when: `NOT (${isBare} OR ${matches(cellSql(value), PLAIN_NUMBER)})`, reason }];
}

type NumberCapacity = Extract<Capacity, { kind: 'integer' | 'decimal' | 'float' | 'number' }>;

function fitNumber(value: Value, capacity: NumberCapacity): Fit {
  const [sent, plain, losses] = [cellSql(value), plainNumber(value), notNumber(value)];
  const isInteger = value.type === 'integer';
  switch (capacity.kind) {
    case 'integer': {
      const { bits, unsigned } = capacity;
      if (isInteger && bits >= 64 && !unsigned) return { text: sent, losses };
      const least = unsigned ? 0n : -(2n ** BigInt(bits - 1));
      const within = `TRY_CAST(${plain} AS HUGEINT) BETWEEN ${least} AND ${least + 2n ** BigInt(bits) - 1n}`;
      return {
        text: plain,
        losses: [...losses, rounded(`contains(${plain}, '.')`), tooLarge(`NOT coalesce(${within}, false)`)],
      };
    }
    case 'decimal': {
      const { limits } = capacity;
      if (!limits) return { text: plain, losses };
      const isFiner = rounded(`${fractionDigits(plain)} > ${limits.scale}`);
      return { text: plain, losses: [...losses, isFiner, tooLarge(`${wholeDigits(plain)} > ${limits.whole}`)] };
    }
    case 'float': {
      const fitsSingle = `TRY_CAST(${sent} AS FLOAT)::VARCHAR::DOUBLE = TRY_CAST(${sent} AS DOUBLE)`;
      const changed = rounded(`NOT coalesce(${fitsDouble(sent)} AND ${capacity.single ? fitsSingle : 'true'}, false)`);
      if (value.type !== 'float') return { text: sent, losses: [...losses, changed] };
      const shortened = capacity.single ? [rounded(`isfinite(${value.sql}) AND ${changed.when}`)] : [];
      return { text: sent, losses: [...(capacity.finite ? losses : []), ...shortened] };
    }
    case 'number':
      if (isInteger || value.type === 'float') return { text: sent, losses };
      return { text: plain, losses: [...losses, rounded(`NOT ${fitsNumber(plain)}`)] };
  }
}

function fitTime(value: Value, capacity: Extract<Capacity, { kind: 'date' | 'timestamp' }>): Fit {
  const sent = cellSql(value);
  const instant = `TRY_CAST(${sent} AS TIMESTAMPTZ)`;
  const isTyped = value.type === 'date' || value.type === 'timestamp';
  const losses: Loss[] = [];
  if (!isTyped) {
    const reason = "is no ISO date or time (give it a type and format in the collector's columns)";
    losses.push({ when: `NOT ${matches(sent, ISO_TIME)} OR ${instant} IS NULL`, reason });
    if (capacity.kind === 'date' || !capacity.hasZone)
      losses.push({ when: `regexp_matches(${sent}, ':.*[+-][0:]*[1-9]')`, reason: 'would lose its offset' });
  }
  if (capacity.kind === 'date') {
    if (value.type === 'date') return { text: sent, losses };
    losses.push({ when: `regexp_matches(${sent}, '[T ][0:.]*[1-9]')`, reason: 'would lose its time of day' });
    return { text: `left(${sent}, 10)`, losses };
  }
  const digits = isTyped ? capacity.digits : Math.min(capacity.digits, MICROSECOND_DIGITS);
  if (!isTyped || value.nanoseconds || digits < MICROSECOND_DIGITS)
    losses.push(rounded(`${fractionDigits(sent)} > ${digits}`));
  return { text: value.type === 'timestamp' ? sent : textSql({ type: 'timestamp', sql: instant }), losses };
}

function halfPairs({ unchecked }: Value, when: string): Loss[] {
  return unchecked ? [{ when, reason: 'holds half of a surrogate pair, which is no character' }] : [];
}

function fitJson(value: Value, capacity: Extract<Capacity, { kind: 'json' }>, isInferred: boolean): Fit {
  const isDocument = `regexp_matches(${value.sql}, '^\\s*[\\[{]') AND ${isJson(value.sql)}`;
  const text =
    value.type === 'text' && !isInferred
      ? `CASE WHEN ${isDocument} THEN ${value.sql} ELSE ${jsonSql(value)} END`
      : jsonSql(value);
  const losses = capacity.isParsed ? halfPairs(value, `NOT json_valid(${text})`) : [];
  const numbers = `regexp_extract_all(${replaced(text, '"(?:[^"\\\\]|\\\\.)*"', '0')}, '${NESTED_NUMBER}', 1)`;
  if (capacity.rounds) losses.push(rounded(`len(list_filter(${numbers}, lambda n: NOT ${fitsNumber('n')})) > 0`));
  return { text, losses };
}

/** `isInferred` marks a column whose type Penstock chose: nobody asked for 1 to mean true there, or text to mean JSON. */
export function fitOf(value: Value, capacity: Capacity, isInferred: boolean): Fit {
  const sent = cellSql(value);
  const flag = { type: 'integer', sql: `(${value.sql})::BIGINT` } as const;
  switch (capacity.kind) {
    case 'integer':
    case 'decimal':
    case 'float':
    case 'number':
      return fitNumber(value.type === 'boolean' && !isInferred ? flag : value, capacity);
    case 'any': {
      if (isNumeric(value.type)) return fitNumber(value, { kind: 'number' });
      if (value.type === 'boolean') return fitNumber(flag, { kind: 'number' });
      const { losses } = fitOf(value, { kind: 'text' }, isInferred);
      if (value.type === 'json' && !capacity.readsNumbers) {
        const isLong = rounded(`${matches(jsonSql(value), JSON_NUMBER)} AND NOT ${fitsNumber(sent)}`);
        return { text: jsonSql(value), losses: [...losses, isLong] };
      }
      const isKept = `${matches(sent, '-?(0|[1-9]\\d*)(\\.\\d*[1-9])?')} AND ${fitsNumber(sent)}`;
      const when = `${matches(sent, NUMBER_LIKE)} AND NOT (${isKept})`;
      return { text: sent, losses: capacity.readsNumbers ? [...losses, { when, reason: 'would be changed' }] : losses };
    }
    case 'text': {
      const isBroken = `starts_with(${value.sql}, '"') AND try(${unquoted(value.sql)}) IS NULL`;
      const tooLong = [...cut(`length(${sent})`, capacity.characters), ...cut(`strlen(${sent})`, capacity.bytes)];
      const when = `ends_with(${sent}, ' ') AND length(${sent}) < ${capacity.characters}`;
      const trimmed = capacity.pads ? [{ when, reason: 'would lose its trailing spaces' }] : [];
      return { text: sent, losses: [...halfPairs(value, isBroken), ...tooLong, ...trimmed] };
    }
    case 'boolean': {
      if (value.type === 'boolean') return { text: `${flag.sql}::VARCHAR`, losses: [] };
      const when = `NOT ${matches(sent, isInferred ? 'true|false' : '(?i)true|false|t|f|1|0')}`;
      const text = `${matches(sent, '(?i)true|t|1')}::INTEGER::VARCHAR`;
      return { text, losses: [{ when, reason: 'is neither true nor false' }] };
    }
    case 'date':
    case 'timestamp':
      return fitTime(value, capacity);
    case 'json':
      return fitJson(value, capacity, isInferred);
    case 'bytes': {
      const text = value.bytes ? `hex(from_base64(${sent}))` : extracted(sent, '^\\\\x(.*)');
      const reason = 'is text, not bytes (from_base64(…) or encode(…) in the last sql node gives bytes)';
      const isText = value.bytes ? [] : [{ when: `NOT ${matches(sent, '(?i)\\\\x([0-9a-f]{2})*')}`, reason }];
      const size = `strlen(${text}) / 2`;
      const isShort = capacity.pads ? [{ when: `${size} < ${capacity.bytes}`, reason: 'would be padded' }] : [];
      return { text, losses: [...isText, ...cut(size, capacity.bytes), ...isShort] };
    }
    case 'other': {
      const when = capacity.keeps && `NOT coalesce(${capacity.keeps(sent)}, false)`;
      return { text: sent, losses: when ? [{ when, reason: 'would not arrive as it is' }] : [] };
    }
  }
}
