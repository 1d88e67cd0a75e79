import { type ColumnType, codeOf } from '@penstock/model';
import { type Capacity, literal as duckdbLiteral, identifier } from '@penstock/tables';
import { escape as literal } from 'mysql2';
import type { Dialect, TargetColumn } from '../database/driver.ts';
import { CLOCK_TIME, ISO_TIME, MAIL_TIME, NUMBER_TEXT } from '../database/times.ts';
import { wordsOf } from './client.ts';
import { spellings } from './spellings.ts';

/** JSON is text, since MySQL's own type rounds long numbers. */
const STORED_AS: Record<ColumnType, string> = {
  text: 'longtext',
  integer: 'bigint',
  decimal: 'decimal',
  float: 'double',
  boolean: 'tinyint(1)',
  date: 'date',
  timestamp: 'datetime(6)',
  json: 'longtext',
};
const INTEGER_BITS: Record<string, number> = { tinyint: 8, smallint: 16, mediumint: 24, int: 32, bigint: 64 };
const LARGE_BYTES: Record<string, number> = { tiny: 255, '': 65_535, medium: 16_777_215 };
const GEOMETRY = /^((multi)?(point|linestring|polygon)|geom\w+)$/;

const spelledAs = (pattern: string): Capacity => ({
  kind: 'other',
  keeps: (text) => `regexp_full_match(${text}, ${duckdbLiteral(pattern)})`,
});

/** `type` is as in information_schema, such as decimal(10,2) unsigned. */
export function capacityOf(type: string): Capacity {
  const [, base = '', inside = ''] = /^(\w+)(?:\((.*)\))?/s.exec(type) ?? [];
  const [size = 0, scale] = inside.split(',').map(Number);
  const bits = INTEGER_BITS[base];
  if (bits) return { kind: 'integer', bits, unsigned: type.includes('unsigned') };
  const [, large, stuff] = /^(tiny|medium|long|)(text|blob)$/.exec(base) ?? [];
  if (large !== undefined) return { kind: stuff === 'text' ? 'text' : 'bytes', bytes: LARGE_BYTES[large] };
  if (GEOMETRY.test(base)) return { kind: 'bytes' };
  switch (base) {
    case 'decimal':
    case 'float':
    case 'double': {
      if (scale === undefined) return { kind: 'float', single: base === 'float', finite: true };
      const digits = Math.min(size, { decimal: size, float: 6, double: 15 }[base]);
      return { kind: 'decimal', limits: { whole: digits - scale, scale } };
    }
    case 'char':
    case 'varchar':
      return { kind: 'text', characters: size, pads: base === 'char' };
    case 'binary':
    case 'varbinary':
      return { kind: 'bytes', bytes: size, pads: base === 'binary' };
    case 'bit':
      return { kind: 'integer', bits: size, unsigned: true };
    case 'date':
      return { kind: 'date' };
    case 'datetime':
    case 'timestamp':
      return { kind: 'timestamp', digits: size, hasZone: base === 'timestamp' };
    case 'json':
      return { kind: 'json', isParsed: true, rounds: true };
    case 'time':
      return spelledAs(`-?\\d{1,3}:\\d\\d(:\\d\\d(\\.\\d{0,${size}}0*)?)?`);
    case 'year':
      return spelledAs('\\d{4}');
    case 'enum':
    case 'set': {
      // A number would pick a member by its place.
      const members = [...inside.matchAll(/'((?:[^']|'')*)'/g)].map(([, name = '']) => name.replaceAll("''", "'"));
      const member = `(${members.map((name) => `\\Q${name}\\E`).join('|')})`;
      return spelledAs(base === 'enum' ? member : `(${member}(,${member})*)?`);
    }
    default:
      return { kind: 'other' };
  }
}

function timeOf(text: string): string {
  const is = (pattern: string) => `${text} REGEXP '(?i)${pattern}'`;
  const part = (pattern: string, of = text) => `nullif(regexp_substr(${of}, '(?i)${pattern}'), '')`;
  const day = `CASE WHEN ${is(ISO_TIME)} THEN CAST(left(${text}, 10) AS date)
    WHEN ${is(MAIL_TIME)} THEN str_to_date(${part('[0-9]{1,2} [a-z]{3} [0-9]{4}')}, '%d %b %Y')
    WHEN ${is(CLOCK_TIME)} THEN str_to_date(concat(${part('[a-z]{3} [0-9]{2} ')}, right(${text}, 4)), '%b %d %Y') END`;
  const clock = `CAST(coalesce(${part('[0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]{1,6})?)?')}, '00:00') AS time(6))`;
  const zone = `CAST(rpad(replace(coalesce(${part('[+-][0-9:]+', `substr(${text}, 11)`)}, '+'), ':', ''), 5, '0') AS signed)`;
  return `(timestamp(${day}, ${clock}) - INTERVAL (${zone} DIV 100 * 60 + ${zone} MOD 100) MINUTE)`;
}

const isText = ({ capacity }: TargetColumn): boolean => capacity.kind === 'text' || capacity.kind === 'json';

/** Every other collation takes "a" and "a " as equal, or more. */
export function dialectFor(isMariaDb: boolean): Dialect {
  const exact = `COLLATE ${isMariaDb ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin'}`;
  const exactly = (sql: string): string => `(CONVERT(${sql} USING utf8mb4) ${exact})`;
  return {
    title: 'MySQL',
    syntax: 'mysql',
    blursText: true,
    refusesEmptyInsert: true,
    names: { bytes: 64, forbidden: /[\0\u{10000}-\u{10FFFF}]|\s$/u },
    ownTable: (name) => `_penstock_${name}`,
    decimals: { digits: 65, scale: 30 },
    column(name, type, scale) {
      const stored = type === 'decimal' ? `decimal(65,${scale})` : STORED_AS[type];
      const capacity = type === 'json' || type === 'boolean' ? { kind: type } : capacityOf(stored);
      return {
        name,
        declared: stored === 'longtext' ? `${stored} ${exact}` : stored,
        capacity: capacity.kind === 'timestamp' ? { ...capacity, hasZone: true } : capacity,
        inferred: type,
      };
    },
    converted(from, to) {
      if (!from?.inferred) return 'NULL';
      const name = identifier(to.name);
      if (!isText(to)) return name;
      return `if(${name} IS NULL, NULL, ${exactly(spellings(exactly(name), from.inferred, to.inferred)?.[0] ?? name)})`;
    },
    literal: (text) => literal(text),
    instant: (iso) => iso.replace('T', ' ').replace('Z', ''),
    differs: (a, b, column) => (isText(column) ? `NOT (${exactly(a)} <=> ${exactly(b)})` : `NOT (${a} <=> ${b})`),
    sameOrNull: (a, b) => `${a} <=> ${b}`,
    text: (sql, { capacity }) => exactly(capacity.kind === 'json' ? `json_unquote(${sql})` : sql),
    ordered: (text, as) =>
      as === 'time'
        ? timeOf(text)
        : `CASE WHEN ${text} REGEXP '${NUMBER_TEXT}' THEN CAST(${text} AS decimal(65,20)) END`,
    // The server sorts a long text by its start alone.
    grouped: (sql, column) => (column.inferred && isText(column) ? `sha2(${sql}, 256)` : sql),
    update: (table, staged, changes) =>
      `UPDATE ${table} AS kept, ${staged} AS staged SET ${changes.map(([name, value]) => `kept.${name} = ${value}`).join(', ')}`,
    delete: (table) => `DELETE kept FROM ${table} AS kept`,
    wordsOf,
    isDenied: (error) => /ACCESS_DENIED/.test(codeOf(error) ?? ''),
  };
}
