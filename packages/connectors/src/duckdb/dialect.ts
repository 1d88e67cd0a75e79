import { type ColumnType, messageOf, PenstockError, shorten } from '@penstock/model';
import { type Capacity, identifier, literal, spelledAs } from '@penstock/tables';
import type { Dialect, TargetColumn } from '../database/driver.ts';
import { CLOCK_TIME, ISO_TIME, MAIL_TIME, NUMBER_TEXT } from '../database/times.ts';

const DIGITS = 38;
const STORED_AS: Record<ColumnType, string> = {
  text: 'VARCHAR',
  integer: 'BIGINT',
  decimal: 'DECIMAL',
  float: 'DOUBLE',
  boolean: 'BOOLEAN',
  date: 'DATE',
  timestamp: 'TIMESTAMP WITH TIME ZONE',
  json: 'JSON',
};
const INTEGER_BITS: Record<string, number> = { TINYINT: 8, SMALLINT: 16, INTEGER: 32, BIGINT: 64, HUGEINT: 128 };
const CAPACITIES: Record<string, Capacity> = {
  VARCHAR: { kind: 'text' },
  DOUBLE: { kind: 'float' },
  FLOAT: { kind: 'float', single: true },
  BOOLEAN: { kind: 'boolean' },
  DATE: { kind: 'date' },
  'TIMESTAMP WITH TIME ZONE': { kind: 'timestamp', digits: 6, hasZone: true },
  TIMESTAMP: { kind: 'timestamp', digits: 6, hasZone: false },
  TIMESTAMP_S: { kind: 'timestamp', digits: 0, hasZone: false },
  TIMESTAMP_MS: { kind: 'timestamp', digits: 3, hasZone: false },
  TIMESTAMP_NS: { kind: 'timestamp', digits: 9, hasZone: false },
  JSON: { kind: 'json', isParsed: true },
  BLOB: { kind: 'bytes' },
};

const isNested = (declared: string): boolean => /^(STRUCT|MAP)\(|\]$/.test(declared);

/** Any other type must give back what it was given. A struct may add its missing keys, and a fraction its zeros. */
function keeps(declared: string, text: string): string {
  if (!isNested(declared)) return `lower(TRY_CAST(${text} AS ${declared})::VARCHAR) = lower(${text})`;
  const plain = (json: string) => `regexp_replace(${json}::VARCHAR, '(\\d)\\.0+([,\\]}])', '\\1\\2', 'g')`;
  const back = `to_json(TRY_CAST(TRY_CAST(${text} AS JSON) AS ${declared}))`;
  return `(${back}::VARCHAR = ${text} OR (NOT regexp_matches(${text}, '\\.\\d{16}') AND try(json_contains(${plain(back)}, ${plain(text)}))))`;
}

function capacityOf(declared: string): Capacity {
  const bits = INTEGER_BITS[declared.replace(/^U/, '')];
  if (bits) return { kind: 'integer', bits: declared === 'UHUGEINT' ? 127 : bits, unsigned: declared.startsWith('U') };
  const [, width, scale] = /^DECIMAL\((\d+),(\d+)\)$/.exec(declared) ?? [];
  if (width) return { kind: 'decimal', limits: { whole: Number(width) - Number(scale), scale: Number(scale) } };
  return CAPACITIES[declared] ?? { kind: 'other', keeps: (text) => keeps(declared, text) };
}

// Later loads look for this text, so it must never change.
export const inferredComment = (declared: string): string =>
  `Penstock inferred ${declared}, and widens it if later rows need that.`;

export function storedColumn(name: string, declared: string, comment: unknown): TargetColumn {
  const type = (Object.keys(STORED_AS) as ColumnType[]).find((each) => STORED_AS[each] === declared.split('(')[0]);
  const inferred = comment === inferredComment(declared) ? type : undefined;
  return { name, declared, capacity: capacityOf(declared), inferred };
}

export function cast(text: string, { declared, capacity }: TargetColumn): string {
  if (capacity.kind === 'bytes') return `from_hex(${text})`;
  if (capacity.kind === 'text') return `CAST(${text} AS VARCHAR)`;
  return `CAST(${isNested(declared) ? `CAST(${text} AS JSON)` : text} AS ${declared})`;
}

function timeOf(text: string): string {
  const respelled = (pattern: string, parts: string) =>
    `WHEN regexp_matches(${text}, '(?i)${pattern}') THEN try_strptime(regexp_replace(regexp_replace(${text}, '(?i)${pattern}', '${parts}'), '(?i)GMT|UTC', '+0000'), ['%d %b %Y %H:%M:%S %z', '%d %b %Y %H:%M %z'])`;
  const iso = `regexp_replace(regexp_replace(upper(${text}), ' ([Z+-])', '\\1'), '^(.{16})([^:]|$)', '\\1:00\\2')`;
  return `CASE WHEN regexp_matches(${text}, '(?i)${ISO_TIME}') THEN TRY_CAST(${iso} AS TIMESTAMPTZ)
    ${respelled(MAIL_TIME, '\\1 \\2 \\3')} ${respelled(CLOCK_TIME, '\\2 \\1 \\5 \\3 \\4')} END`;
}

export const dialect: Dialect = {
  title: 'DuckDB',
  names: { bytes: 1000, forbidden: /\0/ },
  ownTable: (name) => `_penstock.${name}`,
  decimals: { digits: DIGITS, scale: DIGITS - 1 },
  column(name, type, scale) {
    const declared = type === 'decimal' ? `DECIMAL(${DIGITS},${scale})` : STORED_AS[type];
    return { name, declared, capacity: capacityOf(declared), inferred: type };
  },
  converted: (from, to) =>
    from
      ? cast(spelledAs({ sql: identifier(to.name), type: from.inferred ?? 'text' }, to.inferred ?? 'text'), to)
      : `CAST(NULL AS ${to.declared})`,
  literal,
  differs(a, b, { capacity }) {
    const by = (form: (sql: string) => string) => `${form(a)} IS DISTINCT FROM ${form(b)}`;
    if (capacity.kind === 'text') return by((sql) => `encode(${sql})`);
    if (capacity.kind !== 'json') return by(String);
    // The order of keys is no change. json_normalize rounds to doubles, so longer numbers are compared as written.
    const long = (sql: string) =>
      `regexp_extract_all(${sql}::VARCHAR, '[0-9.]{16,}(e[-+]?[0-9]+)?|[0-9.]+e[-+]?[0-9]{3,}', 0, 'i')`;
    return `(CASE WHEN ${by(String)} THEN ${by((sql) => `json_normalize(${sql})`)} OR ${by(long)} ELSE false END)`;
  },
  sameOrNull: (a, b) => `${a} IS NOT DISTINCT FROM ${b}`,
  text: (sql, { capacity }) => (capacity.kind === 'json' ? `(${sql} ->> '$')` : sql),
  ordered: (text, as) =>
    as === 'time'
      ? timeOf(text)
      : `CASE WHEN regexp_matches(${text}, '${NUMBER_TEXT}') THEN TRY_CAST(${text} AS DECIMAL(38, 12)) END`,
  wordsOf(error) {
    const words = error instanceof PenstockError ? undefined : /^[A-Z][\w ]* Error: (.*)/.exec(messageOf(error))?.[1];
    return words && `${shorten(words, 400).replace(/\.$/, '')}.`;
  },
};
