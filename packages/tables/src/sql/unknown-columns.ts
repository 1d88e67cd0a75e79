import type { DuckDBConnection } from '@duckdb/node-api';
import { messageOf } from '@penstock/model';
import { spellableNames } from '../table/names.ts';
import type { StoredTable } from '../table/table.ts';
import { emptyView } from './sandbox.ts';

export const MISSING_COLUMN =
  /^Binder Error: (?:.* column named|Referenced column|Column) "(.+?)"(?:$| not found| was not found| does not exist| referenced that| in \w+ list)/;
const NEEDS_SAME_COLUMNS = /^Binder Error: (?:Set operations|No columns found to join on)/;

/** The names of the tables that have no rows, and no columns from an earlier run either. */
export const withUnknownColumns = (tables: Map<string, StoredTable>): string[] =>
  [...tables].filter(([, table]) => table.rowCount === 0 && table.columns.length === 0).map(([name]) => name);

/**
 * Gives each such table the columns that the query asks of it, so that a join or union keeps the other tables' rows.
 * A guess stays only if it gets `bind` past its error; a misspelt column of another table is thus still an error.
 */
export async function supplyColumns(
  connection: DuckDBConnection,
  tables: Map<string, StoredTable>,
  bind: () => Promise<unknown>,
): Promise<Map<string, string[]>> {
  const supplied = new Map(withUnknownColumns(tables).map((name): [string, string[]] => [name, []]));
  if (supplied.size === 0) return supplied;
  const shapes = [...tables.values()].map(({ columns }) => spellableNames(columns.map(({ name }) => name)));
  const tried = new Set<string>();
  const problemOf = () =>
    bind().then(
      () => undefined,
      (error) => messageOf(error),
    );
  const define = (name: string, columns: string[]) => connection.run(emptyView(name, columns));

  async function getsPast(problem: string): Promise<boolean> {
    const missing = MISSING_COLUMN.exec(problem.split('\n')[0] ?? '')?.[1];
    const guessesFor = (columns: string[]) => {
      if (missing !== undefined) return columns.includes(missing) ? [] : [[...columns, missing]];
      return NEEDS_SAME_COLUMNS.test(problem) ? shapes.filter((shape) => shape.length > 0) : [];
    };
    // A union of several such tables binds only once all of them are alike.
    const groups = [
      ...[...supplied.keys()].map((name) => [name]),
      ...(missing === undefined ? [[...supplied.keys()]] : []),
    ];
    for (const names of groups) {
      for (const guess of guessesFor(supplied.get(names[0] ?? '') ?? [])) {
        const key = JSON.stringify([problem, names, guess]);
        if (tried.has(key)) continue;
        tried.add(key);
        for (const name of names) await define(name, guess);
        const isPast = placeOf((await problemOf()) ?? '') !== placeOf(problem);
        for (const name of names) {
          if (isPast) supplied.set(name, guess);
          else await define(name, supplied.get(name) ?? []);
        }
        if (isPast) return true;
      }
    }
    return false;
  }

  for (let problem = await problemOf(); problem && (await getsPast(problem)); ) problem = await problemOf();
  return supplied;
}

/** An error without its suggestions, which change with every column. */
const placeOf = (problem: string): string => problem.replace(/\n.*?(?=\nLINE \d|$)/s, '');
