import { identifier } from '../database/sql-text.ts';
import { spellableNames } from '../table/names.ts';
import { relationOf, valueOfColumn } from '../table/relation.ts';
import type { StoredColumn, StoredTable } from '../table/table.ts';
import { probeOf } from '../typing/plan.ts';
import type { MixedColumns } from './exact/queries.ts';
import { fold } from './syntax.ts';

/** Most columns of JSON show a nested value this early, and need no full scan. */
const FIRST_ROWS = 1000;

/** The columns of JSON that hold nothing nested, and so strings beside numbers or booleans. */
export async function findMixed(
  tables: Iterable<StoredTable>,
  signal: AbortSignal | undefined,
): Promise<Set<StoredColumn>> {
  const mixed = new Set<StoredColumn>();
  for (const table of tables) {
    const columns = table.columns.filter(({ type, allStrings }) => type === 'json' && !allStrings);
    const withoutNested = async (among: StoredColumn[], rows: { to?: number }) => {
      const tests = among.map((column) => `bool_or(left(${valueOfColumn(column).sql}::VARCHAR, 1) IN ('{', '['))`);
      const answers = among.length > 0 ? await probeOf(relationOf(table, among, rows).from, signal)(tests) : [];
      return among.filter((_, place) => answers[place] !== 'true');
    };
    for (const column of await withoutNested(await withoutNested(columns, { to: FIRST_ROWS }), {})) mixed.add(column);
  }
  return mixed;
}

/** The mixed columns by name, and for each name a view of all its values. */
export function mixedByName(tables: Map<string, StoredTable>, mixed: Set<StoredColumn>) {
  const sources = new Map<string, string[]>();
  for (const [table, { columns }] of tables) {
    const names = spellableNames(columns.map(({ name }) => name));
    for (const [place, column] of columns.entries()) {
      const name = names[place] ?? '';
      const values = `SELECT ${identifier(name)}::VARCHAR FROM memory.main.${identifier(table)}`;
      if (mixed.has(column)) sources.set(fold(name), [...(sources.get(fold(name)) ?? []), values]);
    }
  }
  const columns: MixedColumns = new Map();
  const views = new Map<string, string>();
  for (const [name, selects] of sources) {
    const view = `(values of ${name})`;
    views.set(view, selects.join(' UNION ALL '));
    columns.set(name, (sql) => {
      const quoted = `('"' || ${sql}::VARCHAR || '"')`;
      return `CASE WHEN ${quoted} IN (FROM ${identifier(view)}) THEN ${quoted}::JSON ELSE ${sql} END`;
    });
  }
  return { columns, views };
}
