import { identifier, literal, replaced } from '../../database/sql-text.ts';
import { cellSql, textSql } from '../../table/values.ts';
import { DECIMAL_DIGITS, fitsDouble, fractionDigits, withoutExponent } from '../../typing/numbers.ts';
import { fold } from '../syntax.ts';
import { type Exact, type SqlType, typeOfNumber, UNKNOWN } from './types.ts';

/** From the SQL of a value to that of the value in another type. */
export type Conversion = (sql: string) => string;
type Conversions = (Conversion | undefined)[];

/**
 * Why values meet: to be tested for equality, to be ordered, to become one column, or to become one whose type DuckDB
 * takes from the first alone.
 */
export type Use = 'equal' | 'order' | 'merge' | 'follow';

const DOUBLE_DIGITS = 15;
/** The fewest and the most places at which text is read to be compared with a number. */
const TEXT_PLACES = { least: 6, most: 18 };

export const decimalType = (scale: number): string => `DECIMAL(${DECIMAL_DIGITS}, ${scale})`;
const toDecimal = (scale: number) => (sql: string) => `CAST(${sql} AS ${decimalType(scale)})`;
const refusal = (value: string, why: string): string => `error('The number ' || ${value} || ${literal(` ${why}`)})`;
const isExact = (type: SqlType): type is Exact => type.kind === 'exact';
const isNumber = ({ kind }: SqlType): boolean => kind === 'exact' || kind === 'float';
const most = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0);

/** A string in JSON without its quotes, and any other value as it is spelled. */
export const jsonAsText: Conversion = (sql) => cellSql({ type: 'json', sql });

const numberAsText = (type: SqlType): Conversion => {
  const spelledAs = !isExact(type) ? 'float' : type.isInteger ? 'integer' : 'decimal';
  return (sql) => textSql({ type: spelledAs, sql });
};

/** 7.50 in JSON is the number 7.5, while "7.50" is a string. */
const jsonAsNumberText: Conversion = (sql) =>
  `CASE WHEN regexp_matches(${sql}, '^-?\\d+\\.\\d*0$') THEN ${replaced(`${sql}::VARCHAR`, '\\.?0*$')} ELSE ${jsonAsText(sql)} END`;

const textAsJson: Conversion = (sql) =>
  `CASE WHEN regexp_matches(${sql}, '^\\s*[[{]') AND json_valid(${sql}) THEN ${sql}::JSON ELSE to_json(${sql}) END`;

function toDouble(otherwise: Conversion): Conversion {
  return (sql) => {
    const text = `${sql}::VARCHAR`;
    const isExactly = `CASE WHEN strlen(${text}) <= ${DOUBLE_DIGITS} THEN true ELSE ${fitsDouble(text)} END`;
    return `CASE WHEN ${sql} IS NULL OR ${isExactly} THEN ${text}::DOUBLE ELSE ${otherwise(text)} END`;
  };
}

const toDoubleOrFail = toDouble((text) =>
  refusal(text, 'would be rounded to go with floats, as / and avg give. Cast the floats to DECIMAL, or it to DOUBLE.'),
);
/** A number that no double spells is equal to none. */
const toDoubleOrNan = toDouble(() => `'NaN'::DOUBLE`);

/** Cuts a decimal to fewer places, where that changes nothing. */
export function toFewerPlaces(scale: number, why: string): Conversion {
  return (sql) =>
    `CASE WHEN round(${sql}, ${scale}) <> ${sql} THEN ${refusal(sql, why)} ELSE ${toDecimal(scale)(`round(${sql}, ${scale})`)} END`;
}

/** Rounding the text at `scale` changes a comparison only if it then has as few `places` as the other side. */
function textAsNumber(scale: number, places: number): Conversion {
  return (sql) => {
    const number = toDecimal(scale)(sql);
    const isRounded = `${fractionDigits(withoutExponent(sql))} > ${scale} AND round(${number}, ${places}) = ${number}`;
    return `CASE WHEN NOT regexp_matches(${sql}, '\\.\\d{${scale}}\\d|[eE]-') THEN ${number}
      WHEN ${isRounded} THEN ${refusal(sql, 'has too many places to be compared. Cast it to DOUBLE or a DECIMAL.')} ELSE ${number} END`;
  };
}

function ofNumbers(given: SqlType[], use: Use): Conversions {
  // DuckDB would round '19.54' to the type of the number beside it.
  const types = given.map((type) => (type.kind === 'text' && type.literal && typeOfNumber(type.literal)) || type);
  const isQuoted = (place: number) => types[place] !== given[place];
  if (types.some(({ kind }) => kind === 'float')) {
    return types.map((type, place) => {
      if (type.kind === 'float') return isQuoted(place) ? (sql) => `CAST(${sql} AS DOUBLE)` : undefined;
      if (!isExact(type) || use === 'order') return undefined;
      if (type.whole + type.scale <= DOUBLE_DIGITS && (use !== 'follow' || place > 0)) return undefined;
      return use === 'equal' ? toDoubleOrNan : toDoubleOrFail;
    });
  }
  const exact = types.filter(isExact);
  const [places, whole] = [most(exact.map(({ scale }) => scale)), most(exact.map((type) => type.whole))];
  const readsText = (use === 'equal' || use === 'order') && types.some((type) => type.kind === 'text' && !type.literal);
  const textPlaces = Math.min(TEXT_PLACES.most, Math.max(TEXT_PLACES.least, DECIMAL_DIGITS - whole));
  const scale = Math.min(DECIMAL_DIGITS, readsText ? Math.max(places, textPlaces) : places);
  const allIntegers = !readsText && exact.every(({ isInteger }) => isInteger);
  return types.map((type, place) => {
    if (type.kind === 'text') return readsText ? textAsNumber(scale, places) : undefined;
    if (!isExact(type) || allIntegers) return undefined;
    const isTooNarrow = use === 'follow' && place === 0 && (type.scale < scale || type.whole + scale < DECIMAL_DIGITS);
    // Where digits and places together pass 38, DuckDB gives up places.
    const wouldPrevail = type.scale < scale && type.whole + scale > DECIMAL_DIGITS;
    return isTooNarrow || wouldPrevail || (isQuoted(place) && !type.isInteger) ? toDecimal(scale) : undefined;
  });
}

const after = (first: Conversion, second: Conversion | undefined): Conversion =>
  second ? (sql) => bound(first(sql), second, 'text') : first;

/** Works a value out once, however often the conversion names it. */
export const bound = (sql: string, conversion: Conversion, name: string): string =>
  `list_transform([${sql}], lambda "(${name})": ${conversion(`"(${name})"`)})[1]`;

function isJsonText(text: string | undefined): boolean {
  try {
    JSON.parse(text ?? '');
    return true;
  } catch {
    return false;
  }
}

function withJson(types: SqlType[], use: Use): Conversions {
  const isAskedFor = types.every((type) => type.kind !== 'json' || type.isAskedFor);
  const meansJson = (type: SqlType) => isAskedFor && type.kind === 'text' && isJsonText(type.literal);
  if (use === 'merge' || use === 'follow') {
    return types.map((type) => {
      if (isExact(type)) return (sql) => `(${numberAsText(type)(sql)})::JSON`;
      return type.kind === 'text' && !meansJson(type) ? textAsJson : undefined;
    });
  }
  if (types.some(({ kind }) => kind === 'other' || kind === 'list' || kind === 'struct')) return [];
  const hasNumbers = types.some(isNumber);
  if (!hasNumbers && isAskedFor && types.every((type) => type.kind !== 'text' || meansJson(type))) return [];
  if (hasNumbers && use === 'order') {
    const asText = types.map((type): SqlType => (type.kind === 'json' ? { kind: 'text' } : type));
    const conversions = ofNumbers(asText, use);
    const toFloat: Conversion | undefined = types.some(isExact) ? undefined : (sql) => `${sql}::DOUBLE`;
    return types.map(({ kind }, place) =>
      kind === 'json' ? after(jsonAsText, conversions[place] ?? toFloat) : conversions[place],
    );
  }
  return types.map((type) => {
    if (type.kind === 'json') return hasNumbers ? jsonAsNumberText : jsonAsText;
    if (type.kind === 'boolean') return (sql) => `${sql}::VARCHAR`;
    return isNumber(type) ? numberAsText(type) : undefined;
  });
}

export const eachItem = (conversion: Conversion | undefined, depth = 0): Conversion | undefined =>
  conversion && ((sql) => `list_transform(${sql}, lambda "(item ${depth})": ${conversion(`"(item ${depth})"`)})`);

function ofStructs(types: SqlType[], use: Use, depth: number): Conversions {
  const fields = types.map((type) => (type.kind === 'struct' ? type.fields : []));
  const changes = types.map((): [string, Conversion][] => []);
  for (const name of new Set(fields.flat().map((field) => fold(field.name)))) {
    const met = fields.map((each) => each.find((field) => fold(field.name) === name));
    const conversions = conversionsOf(
      met.map((field) => field?.type ?? { kind: 'null' }),
      use,
      depth + 1,
    );
    for (const [place, field] of met.entries()) {
      const conversion = conversions[place];
      if (field && conversion) changes[place]?.push([field.name, conversion]);
    }
  }
  return changes.map((each) => {
    if (each.length === 0) return undefined;
    return (sql) => {
      const updates = each.map(
        ([name, to]) => `${identifier(name)} := ${to(`struct_extract(${sql}, ${literal(name)})`)}`,
      );
      return `CASE WHEN ${sql} IS NOT NULL THEN struct_update(${sql}, ${updates.join(', ')}) END`;
    };
  });
}

/** What each of the values that meet needs, so that DuckDB's own conversion of them then changes none. */
export function conversionsOf(types: SqlType[], use: Use, depth = 0): Conversions {
  const has = (kind: SqlType['kind']) => types.some((type) => type.kind === kind);
  if (has('json')) return withJson(types, use);
  if (has('struct')) return ofStructs(types, use, depth);
  if (has('list')) {
    const items = types.map((type) => (type.kind === 'list' ? type.item : type.kind === 'null' ? type : UNKNOWN));
    return conversionsOf(items, use, depth + 1).map((conversion) => eachItem(conversion, depth));
  }
  return types.some(isNumber) && !has('other') ? ofNumbers(types, use) : [];
}
