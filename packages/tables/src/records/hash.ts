import { literal, matches, replaced } from '../database/sql-text.ts';
import { columnNamed, type NamedValue, valueOfColumn } from '../table/relation.ts';
import type { StoredTable } from '../table/table.ts';
import { cellSql, textSql } from '../table/values.ts';

// Hashes are stored. A change to what they cover makes every delivered row look changed.

/** As a UUID it takes 16 bytes, and Parquet keeps it whole. */
export const hashSql = (text: string): string => `md5(${text})::UUID`;

const delimited = (text: string): string => `strlen(${text}) || ':' || ${text}`;

/** Text spelled as it would be in a column of its own type, which one odd value elsewhere can take from it. */
function asIfTyped(text: string): string {
  const instant = textSql({ type: 'timestamp', sql: `try_cast(${text} AS TIMESTAMPTZ)` });
  const number = replaced(`replace(${text}, ',', '.')`, '\\.0*$|(\\.\\d*[1-9])0+$', '\\1');
  return `CASE WHEN strlen(${text}) > 40 THEN ${text}
    WHEN ${matches(text, '-?\\d+[.,]\\d+')} THEN ${number}
    WHEN ${matches(text, '(?i)true|false')} THEN lower(${text})
    WHEN ${matches(text, '\\d{4}-\\d\\d-\\d\\d[T ][\\d:]+(\\.\\d{1,6})?(Z|[+-][\\d:]+)?')} THEN coalesce(${instant}, ${text})
    ELSE ${text} END`;
}

function comparable(value: NamedValue, exact: boolean): string {
  const cell = cellSql(value);
  const scalar = exact || (value.type !== 'text' && value.type !== 'json') ? cell : asIfTyped(cell);
  if (value.type !== 'json') return scalar;
  const text = textSql(value);
  // Normalising puts keys in order but rounds long numbers, so their digits count beside it.
  const digits = `coalesce(array_to_string(list_sort(regexp_extract_all(${text}, '[\\d.]{16,}')), ' '), '')`;
  return `CASE WHEN left(${text}, 1) IN ('{', '[') THEN coalesce(try(json_normalize(${text})::VARCHAR) || ${digits}, ${text})
    ELSE ${scalar} END`;
}

/**
 * A text that stands for a row's content, whatever the order of its columns and whichever are null. Unless `exact`,
 * the columns' types do not count either, since they depend on the rows that came with it.
 */
export function contentSql(table: StoredTable, { exact = false, ignored = [] as string[] } = {}): string {
  const values = table.columns.filter(({ name }) => !ignored.includes(name)).map(valueOfColumn);
  const cells = values
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((value) => {
      // Quicker than ||, which would make a text for each step.
      const unlessNull = (text: string) => `CASE WHEN ${value.sql} IS NOT NULL THEN ${text} END`;
      return [unlessNull(literal(JSON.stringify(value.name))), comparable(value, exact), unlessNull('chr(30)')];
    });
  return cells.length > 0 ? `concat(${cells.join(', ')})` : `''`;
}

const joinedKey = (cells: string[]): string => cells.map(delimited).join(' || ') || 'NULL::VARCHAR';

/** The values of the key columns as one text, which is null where any of them is. */
export const keySql = (table: StoredTable, key: string[]): string =>
  joinedKey(key.toSorted().map((name) => cellSql(valueOfColumn(columnNamed(table, name)))));

/** The same of a row that is kept as JSON text. */
export function keyOfJsonSql(row: string, key: string[]): string {
  const pointer = (name: string): string => literal(`/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`);
  return joinedKey(key.toSorted().map((name) => `json_extract_string(${row}, ${pointer(name)})`));
}

/** Such a key for people to read. */
export function spelledKey(key: string): string {
  const cells: string[] = [];
  for (let rest = Buffer.from(key); rest.length > 0; ) {
    const start = rest.indexOf(':') + 1;
    const end = start + Number(rest.subarray(0, start - 1).toString());
    cells.push(rest.subarray(start, end).toString());
    rest = rest.subarray(end);
  }
  return cells.join(' ');
}
