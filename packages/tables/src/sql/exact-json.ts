import { literal, replaced } from '../database/sql-text.ts';
import { relationOf, valueOfColumn } from '../table/relation.ts';
import type { StoredTable } from '../table/table.ts';
import { fitsDouble } from '../typing/numbers.ts';
import { probeOf } from '../typing/plan.ts';
import { replaceInCode } from './code.ts';
import { helperMacros } from './helpers.ts';

// DuckDB's JSON functions read each fraction as a double, but do not touch a number that is too large for one.
// So each fraction gets a huge exponent for the while: its own is made longer, or has digits in place of its minus,
// or one is added. No real value holds these digits.
const [LONGER, MINUS, ADDED] = ['908172635445362718091', '908172635445362718092', 'e908172635445362718093'];
const NUMBER_END = '\\s*[,}\\]]|$';
const lengthened = replaced('doc::VARCHAR', `(\\d[eE]\\+?\\d+)(${NUMBER_END})`, `\\1${LONGER}\\2`);
const positive = replaced(lengthened, `(\\d[eE])-(\\d+)(${NUMBER_END})`, `\\1${MINUS}\\2\\3`);
const guarded = `${replaced(positive, `(\\d\\.\\d+)(${NUMBER_END})`, `\\1${ADDED}\\2`)}::JSON`;
const restored = (result: string): string =>
  `cast_to_type(replace(replace(replace(${result}::VARCHAR, '${ADDED}', ''), '${MINUS}', '-'), '${LONGER}', ''), ${result})`;

/** `->` cannot be redefined, so the query is given this operator in its place. */
const ARROW = '->>>';

export const STAND_INS = [
  `CREATE MACRO "${ARROW}"(doc, path) AS ${restored(`system.main.json_extract(${guarded}, path)`)}`,
  ...['"->>"', 'json_extract', 'json_extract_string', 'json_extract_path', 'json_extract_path_text', 'json_value'].map(
    (name) => `CREATE MACRO ${name}(doc, path) AS ${restored(`system.main.${name}(${guarded}, path)`)}`,
  ),
  ...['json_each', 'json_tree'].map((name) => {
    const select = `SELECT * REPLACE (${restored('value')} AS value, ${restored('atom')} AS atom) FROM system.main.${name}`;
    return `CREATE MACRO ${name}(doc, at_path := '$') AS TABLE ${select}(${guarded}, at_path)`;
  }),
];

/** What DuckDB says of `column.key` and `column['key']` while the stand-ins are there. */
export const NEEDS_ARROW = 'json_extract is not a scalar function';

const LONG_NUMBER = '(?:^|[:,[])\\s*-?(\\d[\\d.]{15,}(?:[eE][+-]?\\d+)?|\\d[\\d.]*[eE]-\\d{3,})';

/** An aggregate: whether some JSON holds a fraction that a double would round. */
export function anyLongFraction(json: string): string {
  const numbers = `regexp_extract_all(${json}::VARCHAR, ${literal(LONG_NUMBER)}, 1)`;
  return `bool_or(len(list_filter(${numbers}, lambda n: regexp_matches(n, '[.eE]') AND NOT ${fitsDouble('n')})) > 0)`;
}

export const withExactArrows = (query: string): string => replaceInCode(query, /->(?!>)/, `${ARROW} `);

async function holdsLongFractions(
  table: StoredTable,
  query: string,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const isNamed = (name: string) => query.toLowerCase().includes(name.toLowerCase().replaceAll('"', '""'));
  const columns = table.columns.filter(({ type, name }) => type === 'json' && isNamed(name));
  if (columns.length === 0) return false;
  const tests = columns.map((column) => anyLongFraction(valueOfColumn(column).sql));
  return (await probeOf(relationOf(table, columns).from, signal)(tests)).includes('true');
}

/** The query, and the macros that keep nested numbers exact. The stand-ins are slower, so they come only where a number needs them. */
export async function withExactJson(
  tables: Iterable<StoredTable>,
  query: string,
  signal?: AbortSignal,
): Promise<{ query: string; macros: string[] }> {
  for (const table of tables) {
    if (!(await holdsLongFractions(table, query, signal))) continue;
    return { query: withExactArrows(query), macros: [...helperMacros(query), ...STAND_INS] };
  }
  return { query, macros: helperMacros(query) };
}
