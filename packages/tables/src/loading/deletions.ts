import { type Context, scratchFile } from '../context.ts';
import { matches } from '../database/sql-text.ts';
import { relationOf, valueOfColumn } from '../table/relation.ts';
import { loadTable, type Table } from '../table/table.ts';
import { cellSql } from '../table/values.ts';
import { writeTable } from '../table/write.ts';
import { HELPER } from './nesting.ts';

/** 1 for a row that deletes its key, and otherwise 0. */
export const DELETES = `${HELPER}deletes`;

/** How MySQL, Go, .NET and epochs spell a time that was never set. */
const ZERO_TIME = '(0000-00-00|0001-01-01|1970-01-01)([T ]00:00(:00(\\.0+)?)? ?(Z|UTC|\\+00(:?00)?)?)?';
const NOTHING = `(?i)|false|f|no|n|null|-?0+(\\.0*)?|\\[\\s*\\]|\\{\\s*\\}|${ZERO_TIME}`;

/** Adds DELETES, from what the column holds. There it becomes null, so that a deletion asks for no new or wider column. */
export async function markDeletions(table: Table, column: string, context: Context): Promise<Table> {
  const source = await loadTable(table);
  const values = source.columns.map(valueOfColumn).flatMap((value) => {
    if (value.name !== column) return [value];
    const deletes = `coalesce(NOT ${matches(cellSql(value), NOTHING)}, false)`;
    const rest = { ...value, sql: `CASE WHEN NOT ${deletes} THEN ${value.sql} END` };
    return [rest, { name: DELETES, type: 'integer' as const, sql: `${deletes}::BIGINT` }];
  });
  const { from, inOrder } = relationOf(source, source.columns);
  return writeTable(scratchFile(context), { values, from: `${from} ${inOrder}` }, context.signal);
}
