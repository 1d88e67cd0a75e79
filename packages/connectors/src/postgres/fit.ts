import type { ColumnType } from '@penstock/model';
import type { TargetColumn } from '../database/driver.ts';
import type { InputColumn } from '../database/input.ts';

/** A column's type with its domains taken off. For an array, that of its elements. */
export interface StoredType {
  /** As in pg_type, such as int8 or varchar. */
  base: string;
  /** The length or precision as the server encodes it, or -1 for none. */
  modifier: number;
  isArray: boolean;
}

export type PostgresColumn = TargetColumn & StoredType;

/** SQL that takes a value, staged as text, into a column. It is evaluated in UTC. */
export interface Conversion {
  value: string;
  /** Each way in which the value might arrive as another. A cast that fails needs no entry. */
  losses: Loss[];
}

interface Loss {
  when: string;
  /** Follows the value in a message. */
  reason: string;
}

/** The server adds this to a length or a scale, in a type's modifier. */
export const MODIFIER_OFFSET = 4;

const INTEGERS = ['int2', 'int4', 'int8'];
const NUMBERS = [...INTEGERS, 'numeric', 'float4', 'float8', 'money'];

const PLAIN_NUMBER = '^(-?(0|[1-9][0-9]*)?([.][0-9]+)?([eE][+-][0-9]+)?|NaN|-?Infinity)$';
const PLAIN_DATE = '^ *[0-9]{4}|infinity|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec).*[0-9]{4}';
const PLAIN_TIME = '^[0-9]{1,2}:[0-9:.]+ ?([ap]m|z|[+-]00(:?00)?)?$';
const BELOW_MICROSECONDS = ':[0-9]{2}[.][0-9]{6}[0-9]*[1-9]';

const HEX_BYTES = '^[\\\\]x([0-9a-f]{2})*$';
const MOST_DIMENSIONS = 6;

export const holdsText = ({ base, isArray }: StoredType): boolean =>
  !isArray && ['text', 'varchar', 'bpchar', 'citext', 'name'].includes(base);

export const holdsNumbers = ({ base, isArray }: StoredType): boolean => !isArray && NUMBERS.includes(base);

/** Whether COPY either stores every value of the type unchanged or fails, so that nothing needs checking. */
export function holdsExactly({ base, modifier, isArray }: StoredType, type: ColumnType): boolean {
  if (isArray || modifier !== -1) return false;
  const exact: Record<ColumnType, string[]> = {
    text: [],
    integer: [...INTEGERS, 'numeric'],
    decimal: ['numeric'],
    float: ['float8', 'numeric'],
    boolean: ['bool'],
    date: ['date', 'timestamp'],
    timestamp: ['timestamptz'],
    json: ['json', 'jsonb'],
  };
  return exact[type].includes(base) || (type !== 'json' && (base === 'text' || base === 'varchar'));
}

/** `inferred` marks a column whose type Penstock chose: nobody asked for 1 to mean true there, or text to mean JSON. */
export function conversionOf(
  staged: string,
  input: InputColumn,
  column: PostgresColumn,
  inferred: boolean,
): Conversion {
  const { type } = input;
  const { declared, base, isArray } = column;
  const isJson = base === 'json' || base === 'jsonb';
  if (!isArray && base === 'bytea' && input.bytes)
    return { value: `decode(${staged}, 'base64')::${declared}`, losses: [] };
  if (!isArray && isJson) {
    return { value: `(${jsonText(staged, type, inferred)})::${declared}`, losses: [] };
  }
  const text = type === 'json' ? `(${staged}::json #>> '{}')` : staged;
  if (!isArray) {
    const value = `${text}${INTEGERS.includes(base) || base === 'money' ? '::numeric' : ''}::${declared}`;
    return { value, losses: lossesOf(text, value, type, column, inferred) };
  }
  // In an array of JSON, an inner list is an element.
  const nested = isJson ? '' : `WHEN ${text} ~ '^ *[[] *[[]' THEN ${arrayText(`${text}::json`)}::text[]`;
  const texts = `(CASE ${nested} WHEN ${text} ~ '^ *[[]' THEN ARRAY(SELECT json_array_elements_text(${text}::json)) ELSE ${text}::text[] END)`;
  const value = `${texts}::${declared}`;
  const losses = lossesOf('sent', 'kept', 'text', column, inferred).map(({ when, reason }) => ({
    when: `EXISTS (SELECT FROM unnest(${texts}, ${value}) element (sent, kept) WHERE ${when})`,
    reason,
  }));
  return { value, losses };
}

/** Lists within lists, as PostgreSQL spells an array. */
function arrayText(json: string, depth = 1): string {
  const item = `item${depth}`;
  const inner = depth < MOST_DIMENSIONS ? `WHEN 'array' THEN ${arrayText(item, depth + 1)}` : '';
  const escaped = `replace(replace(${item} #>> '{}', chr(92), chr(92) || chr(92)), '"', chr(92) || '"')`;
  const element = `CASE json_typeof(${item}) WHEN 'null' THEN 'NULL' ${inner} ELSE '"' || ${escaped} || '"' END`;
  return `(SELECT '{' || coalesce(string_agg(${element}, ',' ORDER BY place), '') || '}'
    FROM json_array_elements(${json}) WITH ORDINALITY items (${item}, place))`;
}

function jsonText(staged: string, type: ColumnType, inferred: boolean): string {
  const quoted = `to_json(${staged})::text`;
  if (type === 'date' || type === 'timestamp') return quoted;
  if (type !== 'text') return staged;
  return inferred ? quoted : `CASE WHEN ${staged} ~ '^[[:space:]]*[[{]' THEN ${staged} ELSE ${quoted} END`;
}

function lossesOf(sent: string, kept: string, type: ColumnType, column: StoredType, inferred: boolean): Loss[] {
  const { base, modifier } = column;
  const isText = type === 'text' || type === 'json';
  const rounded = (when: string): Loss => ({ when, reason: 'would be rounded' });
  const finerThanKept = rounded(`${kept} <> ${sent}::${base} OR ${sent} ~ '${BELOW_MICROSECONDS}'`);
  const unclearDate: Loss = {
    when: `${sent} !~* '${PLAIN_DATE}'`,
    reason: "could be read as more than one date (give it a type and format in the collector's columns)",
  };
  const offsetDropped: Loss = {
    when: `${sent}::timestamptz <> ${sent}::timestamp::timestamptz`,
    reason: 'would lose its offset',
  };
  if (NUMBERS.includes(base)) {
    // A float's own cast to numeric keeps fewer digits than its text.
    const changed = rounded(`${kept}${base.startsWith('float') ? '::text' : ''}::numeric <> ${sent}::numeric`);
    return isText ? [{ when: `${sent} !~ '${PLAIN_NUMBER}'`, reason: 'is not a plain number' }, changed] : [changed];
  }
  switch (base) {
    case 'bytea':
      return [
        {
          when: `${sent} !~* '${HEX_BYTES}'`,
          reason: 'is text, not bytes (from_base64(…) or encode(…) in the last sql node gives bytes)',
        },
      ];
    case 'bool':
      return inferred ? [{ when: `${kept}::text <> ${sent}`, reason: 'is neither true nor false' }] : [];
    case 'bpchar':
      return modifier < 0
        ? []
        : [{ when: `char_length(${sent}) > ${modifier - MODIFIER_OFFSET}`, reason: 'would be cut' }];
    case 'varchar':
    case 'name':
    case 'char':
    case 'bit':
    case 'varbit':
      return [{ when: `${kept}::text <> ${sent}`, reason: 'would be cut or padded' }];
    case 'date': {
      const when = `${kept} <> ${sent}::timestamp OR ${sent} ~ '${BELOW_MICROSECONDS}'`;
      return [unclearDate, { when, reason: 'would lose its time of day' }, offsetDropped];
    }
    case 'timestamp':
      return [unclearDate, offsetDropped, finerThanKept];
    case 'timestamptz':
      return [unclearDate, finerThanKept];
    case 'time':
      return [{ when: `${sent} !~* '${PLAIN_TIME}'`, reason: 'would lose its date or offset' }, finerThanKept];
    case 'timetz':
      return [{ when: `${sent} !~ '^[0-9]{1,2}:'`, reason: 'would lose its date' }, finerThanKept];
    case 'interval':
      return [finerThanKept];
    default:
      return [];
  }
}
