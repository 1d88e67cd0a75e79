import path from 'node:path';
import { messageOf, PenstockError } from '@penstock/model';
import type { Context } from '../context.ts';
import { query } from '../database/database.ts';
import { anyOf, literal } from '../database/sql-text.ts';
import { type NamedValue, relationOf, valueOfColumn } from '../table/relation.ts';
import { loadTable, type Table } from '../table/table.ts';
import { omittedSql, textSql } from '../table/values.ts';

const NUL_IN_COLUMN = 'NUL in column ';

export function withoutNul({ sql, type }: NamedValue, place: number, replacement: string | undefined): string {
  const text = `${sql}::VARCHAR`;
  // In JSON, an escaped backslash is set aside first, so that \\u0000 is not taken for a NUL. No JSON holds a raw chr(1).
  const [searched, nul] = type === 'json' ? [`replace(${text}, '\\\\', chr(1))`, `'\\u0000'`] : [text, 'chr(0)'];
  let mended = `error('${NUL_IN_COLUMN}${place}')`;
  if (replacement !== undefined) {
    mended = `replace(${searched}, ${nul}, ${literal(type === 'json' ? JSON.stringify(replacement).slice(1, -1) : replacement)})`;
    if (type === 'json') mended = `replace(${mended}, chr(1), '\\\\')`;
  }
  return `CASE WHEN contains(${text}, ${nul}) THEN CASE WHEN contains(${searched}, ${nul}) THEN ${mended} ELSE ${text} END ELSE ${text} END`;
}

const ESCAPES = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** Looking for these characters is far quicker than replacing them, and few texts have any. */
function escapedText(value: NamedValue, place: number, replaceNul: string | undefined): string {
  const text = `${value.sql}::VARCHAR`;
  const has = ['\0', ...Object.keys(ESCAPES)].map((sign) => `contains(${text}, ${literal(sign)})`);
  const escaped = Object.entries(ESCAPES).reduce(
    (sql, [sign, spelled]) => `replace(${sql}, ${literal(sign)}, ${literal(spelled)})`,
    withoutNul(value, place, replaceNul),
  );
  return `CASE WHEN ${anyOf(has)} THEN ${escaped} ELSE ${text} END`;
}

function copyValue(value: NamedValue, place: number, replaceNul: string | undefined): string {
  switch (value.type) {
    case 'text':
    case 'json':
      return escapedText(value, place, replaceNul);
    case 'date':
      return `CASE WHEN ${value.sql} < DATE '0001-01-01' THEN replace(${textSql(value)}, '(BC)', 'BC') ELSE ${textSql(value)} END`;
    default:
      return textSql(value);
  }
}

export const statedSql = (value: NamedValue): string =>
  `CASE WHEN ${value.sql} IS NULL AND ${omittedSql(value, 'unstated') ?? 'false'} THEN '0' ELSE '1' END`;

/**
 * The rows for PostgreSQL's COPY … FROM in its text format, which it reads a third faster than CSV. The file is written
 * in place and holds no NUL, so it can be sent meanwhile.
 * `withStated` adds a last cell with a digit for each column: 0 where the row says nothing about it.
 */
export async function writeCopyText(
  table: Table,
  file: string,
  { replaceNul, withStated }: { replaceNul?: string; withStated?: boolean },
  context: Context,
): Promise<void> {
  const stored = await loadTable(table);
  const values = stored.columns.map((column, place) => copyValue(valueOfColumn(column), place, replaceNul));
  if (withStated) values.push(`concat(${stored.columns.map((column) => statedSql(valueOfColumn(column))).join(', ')})`);
  const { from, inOrder } = relationOf(stored, stored.columns);
  try {
    await query(
      `COPY (SELECT ${values.map((value, place) => `${value} AS c${place}`).join(', ') || 'NULL'} FROM ${from} ${inOrder})
        TO ${literal(path.resolve(file))} (FORMAT csv, HEADER false, COMPRESSION none, USE_TMP_FILE false,
        DELIMITER '\t', NEW_LINE '\n', NULLSTR '\\N', QUOTE '', ESCAPE '')`,
      context.signal,
    );
  } catch (error) {
    const place = new RegExp(`${NUL_IN_COLUMN}(\\d+)`).exec(messageOf(error))?.[1];
    if (place === undefined) throw error;
    throw new PenstockError(
      `The column "${stored.columns[Number(place)]?.name}" holds a NUL character, which PostgreSQL cannot store. ` +
        'Set `replaceNul` to the text to put in its place.',
      { field: 'replaceNul' },
    );
  }
}
