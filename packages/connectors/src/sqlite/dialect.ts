import type { ColumnType } from '@penstock/model';
import { type Capacity, identifier } from '@penstock/tables';
import type { Dialect, TargetColumn } from '../database/driver.ts';
import { collationOf, definitionOf } from '../database/names.ts';
import { SqliteError } from './process.ts';

/** A decimal has no type, since a numeric one would round a long number even when it is given as text. */
const STORED_AS: Record<ColumnType, { declared: string; capacity: Capacity }> = {
  text: { declared: 'TEXT', capacity: { kind: 'text' } },
  integer: { declared: 'INTEGER', capacity: { kind: 'integer', bits: 64 } },
  decimal: { declared: '', capacity: { kind: 'decimal' } },
  float: { declared: 'REAL', capacity: { kind: 'float', finite: true } },
  boolean: { declared: 'BOOLEAN', capacity: { kind: 'boolean' } },
  date: { declared: 'DATE', capacity: { kind: 'date' } },
  timestamp: { declared: 'TIMESTAMP', capacity: { kind: 'timestamp', digits: 9, hasZone: true } },
  json: { declared: 'JSON TEXT', capacity: { kind: 'json' } },
};

/** SQLite keeps a table's statement with its comments. Later loads look for this one, so it must never change. */
export const markedDefinition = (column: TargetColumn): string =>
  column.inferred
    ? `${identifier(column.name)} /* Penstock inferred ${column.inferred} */ ${column.declared}`.trimEnd()
    : definitionOf(column);

/** By SQLite's rules of affinity, in their order. */
function capacityOf(declared: string): Capacity {
  if (/INT/i.test(declared)) return { kind: 'number' };
  if (/CHAR|CLOB|TEXT/i.test(declared)) return { kind: 'text' };
  if (/BLOB/i.test(declared)) return { kind: 'bytes' };
  if (declared === '') return { kind: 'any' };
  if (/REAL|FLOA|DOUB/i.test(declared)) return { kind: 'float', finite: true };
  if (/BOOL/i.test(declared)) return { kind: 'boolean' };
  return /NUM|DEC/i.test(declared) ? { kind: 'number' } : { kind: 'any', readsNumbers: true };
}

export const isStrict = (statement: string): boolean => /^CREATE TABLE.*\bSTRICT\b[^)]*$/is.test(statement);

/** What SQLite reports for a column that takes any value. */
const typeForAnything = (statement: string): string =>
  isStrict(statement) ? 'ANY' : /^CREATE VIEW/i.test(statement) ? 'BLOB' : '';

/** A STRICT table knows few types, and cannot have a column widened, so its new ones are not marked. */
export function strictDefinition(column: TargetColumn): string {
  const types: Record<string, string> = { INTEGER: 'INTEGER', BOOLEAN: 'INTEGER', REAL: 'REAL', '': 'ANY' };
  return definitionOf({ ...column, declared: types[column.declared] ?? 'TEXT' });
}

/** `statement` is the table's CREATE TABLE. */
export function storedColumn(name: string, type: string, statement: string): TargetColumn {
  const inferred = (Object.keys(STORED_AS) as ColumnType[])
    .map((each) => dialect.column(name, each, 0))
    .find((column) => column.declared === type && statement.includes(markedDefinition(column)));
  if (inferred) return inferred;
  const plain = type === typeForAnything(statement) ? '' : type;
  const collation = collationOf(name, statement);
  return { name, declared: collation ? `${plain} COLLATE ${collation}` : plain, capacity: capacityOf(plain) };
}

function spelled(value: string, { inferred: from }: TargetColumn, { inferred: to }: TargetColumn): string {
  if (to === 'decimal') return value;
  if (to === 'timestamp') return `${value} || 'T00:00:00.000Z'`;
  if (from === 'boolean') return `iif(${value}, 'true', 'false')`;
  return to === 'json' && (from === 'date' || from === 'timestamp')
    ? `json_quote(${value})`
    : `penstock_text(${value})`;
}

export const dialect: Dialect = {
  title: 'SQLite',
  syntax: 'sqlite',
  names: { bytes: 1000, forbidden: /\0/ },
  ownTable: (name) => `_penstock_${name}`,
  column: (name, type) => ({ name, ...STORED_AS[type], inferred: type }),
  converted(from, to) {
    const name = identifier(to.name);
    return from ? `iif(${name} IS NULL, NULL, ${spelled(name, from, to)})` : 'NULL';
  },
  literal: (text) => `'${text.replaceAll("'", "''")}'`,
  differs(a, b, { capacity }) {
    const asText = `${a} COLLATE BINARY IS NOT ${b}`;
    return capacity.kind === 'json' ? `(${asText} AND penstock_json(${a}) IS NOT penstock_json(${b}))` : asText;
  },
  sameOrNull: (a, b) => `${a} IS ${b}`,
  text: (sql, { capacity }) =>
    capacity.kind === 'json' ? `iif(${sql} LIKE '"%', ${sql} ->> '$', ${sql})` : `penstock_text(${sql})`,
  ordered: (text, as) => `penstock_${as}(${text})`,
  wordsOf: (error) => (error instanceof SqliteError ? `${error.message}.` : undefined),
};
