import type { ColumnType } from '@penstock/model';
import type { Capacity } from '@penstock/tables';
import { DatabaseError, escapeIdentifier, escapeLiteral } from 'pg';
import type { Dialect } from '../database/driver.ts';
import { NUMBER_TEXT, TIME_TEXT } from '../database/times.ts';
import { serverWords } from './errors.ts';
import { holdsNumbers, holdsText, type PostgresColumn, type StoredType } from './fit.ts';

const STORED_AS: Record<ColumnType, { declared: string; base: string }> = {
  text: { declared: 'text', base: 'text' },
  integer: { declared: 'bigint', base: 'int8' },
  decimal: { declared: 'numeric', base: 'numeric' },
  float: { declared: 'double precision', base: 'float8' },
  boolean: { declared: 'boolean', base: 'bool' },
  date: { declared: 'date', base: 'date' },
  timestamp: { declared: 'timestamptz', base: 'timestamptz' },
  json: { declared: 'jsonb', base: 'jsonb' },
};
/** Types whose equal values are the same. Others may lack equality, or ignore case or the like. */
const COMPARED_AS_THEY_ARE = ['int2', 'int4', 'int8', 'numeric', 'bool', 'date', 'timestamp', 'timestamptz', 'uuid'];

// Later loads look for this text, so it must never change.
export const inferredComment = ({ base }: StoredType): string =>
  `Penstock inferred ${base}, and widens it if later rows need that.`;

/** Only the kind counts here, since the server judges the values. */
function capacityOf(type: StoredType): Capacity {
  if (holdsText(type)) return { kind: 'text' };
  if (holdsNumbers(type)) return { kind: 'decimal' };
  return !type.isArray && type.base.startsWith('json') ? { kind: 'json' } : { kind: 'other' };
}

export type DescribedColumn = Omit<PostgresColumn, 'capacity' | 'inferred'> & { comment: string | null };

export function storedColumn({ comment, ...column }: DescribedColumn): PostgresColumn {
  const isInferred = comment === inferredComment(column) && column.modifier === -1 && !column.isArray;
  const type = (Object.keys(STORED_AS) as ColumnType[]).find((each) => STORED_AS[each].base === column.base);
  return { ...column, capacity: capacityOf(column), inferred: isInferred ? type : undefined };
}

export const dialect: Dialect<PostgresColumn> = {
  title: 'PostgreSQL',
  names: { bytes: 63, forbidden: /\0/, hiddenColumns: ['tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid'] },
  // Not "penstock": a schema named like a user comes first on that user's search path, and would catch their tables.
  ownTable: (name) => `_penstock.${name}`,
  column(name, type) {
    const stored = { ...STORED_AS[type], modifier: -1, isArray: false };
    return { name, ...stored, capacity: capacityOf(stored), inferred: type };
  },
  converted(from, { name, base, declared }) {
    if (!from) return `NULL::${declared}`;
    // The values go through their JSON, which spells each exactly.
    const value = escapeIdentifier(name);
    return base === 'jsonb' ? `to_jsonb(${value})` : `(to_json(${value}) #>> '{}')::${declared}`;
  },
  literal: escapeLiteral,
  differs: (a, b, { base }) =>
    COMPARED_AS_THEY_ARE.includes(base)
      ? `${a} IS DISTINCT FROM ${b}`
      : `${a}::text COLLATE "C" IS DISTINCT FROM (${b})::text`,
  // Arrays take two nulls as equal and, unlike IS NOT DISTINCT FROM, can still be joined by hashing.
  sameOrNull: (a, b) => `ARRAY[${a}] = ARRAY[${b}]`,
  text: (sql, { capacity }) => `(${capacity.kind === 'json' ? `(${sql} #>> '{}')` : `${sql}::text`} COLLATE "C")`,
  ordered: (text, as) =>
    as === 'number'
      ? `CASE WHEN ${text} ~ '${NUMBER_TEXT}' THEN ${text}::numeric END`
      : `CASE WHEN ${text} ~* '${TIME_TEXT}' THEN ${text}::timestamptz END`,
  insert: (table, columns) => `INSERT INTO ${table} (${columns}) OVERRIDING SYSTEM VALUE`,
  wordsOf: (error) => (error instanceof DatabaseError ? serverWords(error) : undefined),
};
