import { PenstockError } from '@penstock/model';
import { joinedBy, literal, matches } from '../database/sql-text.ts';
import { columnNamed, ROW, relationOf, valueOfColumn } from '../table/relation.ts';
import type { StoredTable } from '../table/table.ts';
import { cellSql, isNumeric, type Value } from '../table/values.ts';
import { contains, typedNumber } from './matching.ts';

export interface View {
  sort?: { column: string; descending?: boolean }[];
  search?: string;
  filters?: {
    column: string;
    op: 'equals' | 'not-equals' | 'contains' | 'at-least' | 'at-most' | 'is-null' | 'not-null';
    value?: string;
  }[];
}

type Filter = NonNullable<View['filters']>[number];

const COMPARISONS = { equals: '=', 'not-equals': 'IS DISTINCT FROM', 'at-least': '>=', 'at-most': '<=' };

/** Letters that are no other letter with an accent, and what a dictionary files them under. */
const FILED_UNDER = { ø: 'o', ł: 'l', đ: 'd', ð: 'd', ı: 'i', æ: 'ae', œ: 'oe', ß: 'ss' };

/** Text without its case and accents. An ICU collation would take several times as long on a large table. */
export function alphabetical(text: string): string {
  const plain = Object.entries(FILED_UNDER).reduce(
    (sql, [letter, filed]) => `replace(${sql}, '${letter}', '${filed}')`,
    `lower(strip_accents(${text}))`,
  );
  return `CASE WHEN strlen(${text}) = length(${text}) THEN lower(${text}) ELSE ${plain} END`;
}

function condition(value: Value, { op, column, value: text = '' }: Filter): string {
  if (op === 'is-null' || op === 'not-null') return `${value.sql} IS ${op === 'is-null' ? '' : 'NOT '}NULL`;
  if (op === 'contains') return contains(value, text);
  const compare = (left: string, right: string) => `${left} ${COMPARISONS[op]} ${right}`;
  const isRange = op === 'at-least' || op === 'at-most';
  const number = typedNumber(text);
  if (isNumeric(value.type)) {
    if (number) return compare(value.sql, number);
    if (isRange || !/^-?(nan|inf(inity)?)$/i.test(text))
      throw new PenstockError(`"${column}" holds numbers, and "${text}" is not one. Write it as 1234.5 or 1,234.5.`);
  }
  const spelled = cellSql(value);
  if (value.type === 'json' && number && isRange) return compare(`TRY_CAST(${spelled} AS DOUBLE)`, number);
  if (value.type === 'text' && isRange) return compare(alphabetical(spelled), alphabetical(literal(text)));
  if (value.type === 'timestamp' || value.type === 'date') {
    // A day, or a minute, stands for all the moments in it.
    const start = text.trim().replace(' ', 'T').replace(/Z$/, '');
    return compare(`left(${spelled}, ${start.length})`, literal(start));
  }
  return compare(spelled, literal(value.type === 'boolean' ? text.trim().toLowerCase() : text));
}

function sortKeys(value: Value): string[] {
  const text = `${value.sql}::VARCHAR`;
  if (value.type !== 'json') return value.type === 'text' ? [alphabetical(value.sql), value.sql] : [value.sql];
  return [
    `CASE WHEN ${matches(text, '-?\\d.*')} THEN TRY_CAST(${text} AS DOUBLE) END`,
    alphabetical(cellSql(value)),
    text,
  ];
}

export interface SortKey {
  sql: string;
  descending?: boolean;
}

/** Rows that tie keep the table's order. */
export const orderBy = (keys: SortKey[]): string =>
  `ORDER BY ${[...keys.map(({ sql, descending }) => `${sql} ${descending ? 'DESC' : 'ASC'} NULLS LAST`), ROW].join(', ')}`;

/** The rows that a view shows, and their order. With `withAll`, every column can be selected from them. */
export function viewSql(table: StoredTable, { sort = [], search, filters = [] }: View, withAll = false) {
  const valueNamed = (name: string) => valueOfColumn(columnNamed(table, name));
  const conditions = filters.map((filter) => condition(valueNamed(filter.column), filter));
  if (search) {
    const places = table.columns.map((column) => contains(valueOfColumn(column), search));
    conditions.push(joinedBy('OR', places));
  }
  const keys = sort.flatMap(({ column, descending }) =>
    sortKeys(valueNamed(column)).map((sql) => ({ sql, descending })),
  );
  const used =
    search || withAll ? table.columns : [...sort, ...filters].map(({ column }) => columnNamed(table, column));
  const { from, inOrder } = relationOf(table, used);
  return {
    from: conditions.length > 0 ? `${from} WHERE ${conditions.join(' AND ')}` : from,
    isFiltered: conditions.length > 0,
    keys,
    order: keys.length > 0 ? orderBy(keys) : inOrder,
  };
}
