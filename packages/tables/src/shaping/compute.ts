import { DuckDBTypeId } from '@duckdb/node-api';
import { type Json, messageOf, PenstockError, quoteList } from '@penstock/model';
import { identifier } from '../database/sql-text.ts';
import { replaceInCode } from '../sql/code.ts';
import { withExactConversions } from '../sql/exact/rewrite.ts';
import { anyLongFraction, STAND_INS, withExactArrows } from '../sql/exact-json.ts';
import { bind } from '../sql/parameters.ts';
import { overEmptyCopies, wouldRound } from '../sql/prepare.ts';
import { sqlSyntaxProblem } from '../sql/run.ts';
import { Syntax } from '../sql/syntax.ts';
import { MISSING_COLUMN } from '../sql/unknown-columns.ts';
import type { NamedValue } from '../table/relation.ts';
import { nullValue, typedSql } from '../table/values.ts';
import { nativeValue } from '../typing/native.ts';
import type { Frame } from './frame.ts';
import { settle, written } from './types.ts';

export interface Computed {
  column: string;
  /** With $1, $2… for `values`. */
  expression: string;
  values?: Json[];
  /** The expression as it was written, with its references. */
  source?: string;
}

const VALUE = identifier('(value)');
const SEES_OTHER_ROWS = /\b(over|select|from|in)\b/i;
const NEEDS_NO_CAST = [DuckDBTypeId.BIGINT, DuckDBTypeId.VARCHAR];

const closed = (expression: string): string => `(${expression}${expression.includes('--') ? '\n' : ''})`;

/** Why the text is not one expression, if it is not. It is only parsed. */
export async function expressionProblem(expression: string): Promise<string | undefined> {
  if (expression.includes('\0')) return 'The formula holds a NUL character. Write it as chr(0).';
  let [depth, isOne] = [0, true];
  replaceInCode(expression, /[()[\]{};,]/, (mark) => {
    depth += Number('([{'.includes(mark)) - Number(')]}'.includes(mark));
    isOne &&= depth >= 0 && mark !== ';' && (mark !== ',' || depth > 0);
    return mark;
  });
  if (depth !== 0) return 'The brackets of the formula do not pair up.';
  if (!isOne) return 'The formula must be one expression, such as price * quantity.';
  const problem = await sqlSyntaxProblem(`SELECT ${closed(expression)}`);
  const [, near] = /at or near "(.*)"/.exec(problem ?? '') ?? [];
  if (near === undefined)
    return problem?.replace(/^The query failed\. Parser Error:/, 'The formula cannot be read:').split('\n')[0];
  return near === ')' ? 'The formula is not finished.' : `The formula cannot be read at "${near}".`;
}

function withValues({ query }: Frame, expression: string, values: Json[]): string {
  return replaceInCode(expression, /\$\d+/, (parameter) => {
    const { value, type } = bind(values[Number(parameter.slice(1)) - 1] ?? null);
    return value === null ? 'NULL' : `(${query.bind(String(value), String(type))})`;
  });
}

const mentioned = ({ columns }: Frame, expression: string): NamedValue[] =>
  columns.filter(({ sql }) => expression.toLowerCase().includes(sql.slice(1, -1).toLowerCase()));

/** The commonest mistakes, in words that need no SQL. */
function reworded(frame: Frame, expression: string, line: string): PenstockError | undefined {
  if (line.includes('GROUP BY clause'))
    return new PenstockError(
      'A formula gives a value for each row, and this one sums rows up. Use a Group step, or add OVER () as in sum(price) OVER () to have the total in each row.',
    );
  const names = mentioned(frame, expression).flatMap(({ name, type }) =>
    type === 'text' || type === 'json' ? name : [],
  );
  const [, call, types = ''] = /argument types '(.*?)\((.*)\)'/.exec(line) ?? [];
  if (names.length === 0 || !/\b(VARCHAR|JSON)\b/.test(types)) return undefined;
  return new PenstockError(
    `The formula uses ${call} on text or mixed values (${quoteList(names)}). Change the type to a number or a date in a step before.${call === '+' ? ' To join texts, write ||.' : ''}`,
  );
}

/** Readies the columns that the expression reads, and gives those that are to have no type. False where it cannot be bound, and no row needs it. */
async function bindColumns(frame: Frame, expression: string, bound: string): Promise<NamedValue[] | false> {
  let untyped: NamedValue[] = [];
  for (;;) {
    try {
      await frame.query.run(frame.statement(`FROM (SELECT *, ${bound} FROM ${sourceOf(frame, untyped)}) LIMIT 0`));
      return untyped;
    } catch (error) {
      const [line = ''] = messageOf(error).split('\n');
      if (!line.startsWith('Binder Error')) throw error;
      const missing = MISSING_COLUMN.exec(line)?.[1];
      if (missing !== undefined && !frame.find(missing)) {
        await frame.need([missing]);
        continue;
      }
      // A column without values is text only for want of knowing better.
      const blank: NamedValue[] = [];
      for (const column of mentioned(frame, expression)) if (await frame.isAllNull(column)) blank.push(column);
      if (blank.length > untyped.length) untyped = blank;
      else if (untyped.length > 0 && (await frame.isEmpty())) return false;
      else throw reworded(frame, expression, line) ?? error;
    }
  }
}

const sourceOf = ({ from }: Frame, untyped: NamedValue[]): string =>
  untyped.length > 0
    ? `(SELECT * REPLACE (${untyped.map(({ sql }) => `NULL AS ${sql}`).join(', ')}) FROM ${from})`
    : from;

/** Nested fractions that a double would round need the slower stand-ins for DuckDB's JSON functions. */
async function withExactJson(frame: Frame, expression: string): Promise<string> {
  const tests = mentioned(frame, expression).flatMap(({ type, sql }) => (type === 'json' ? anyLongFraction(sql) : []));
  if (tests.length === 0 || !(await frame.probe(tests)).includes('true')) return expression;
  await frame.query.run(STAND_INS.map((macro) => macro.replace('MACRO', 'OR REPLACE MACRO')).join(';'));
  return withExactArrows(expression);
}

/** The expression with a conversion wherever DuckDB's own would change a value, as an `sql` node makes it. */
async function exactly(frame: Frame, expression: string, untyped: NamedValue[], values: Json[]): Promise<string> {
  const { query } = frame;
  const syntax = new Syntax(query.connection);
  const copy = identifier(query.freshName('no rows'));
  await query.run(`CREATE TEMP TABLE ${copy} AS ${frame.statement(`FROM ${frame.from} LIMIT 0`)}`);
  const over = frame.fork();
  over.from = copy;
  const parsed = await syntax.parse(`SELECT ${expression} AS ${VALUE} FROM ${sourceOf(over, untyped)}`);
  const views = (await query.rows('SELECT view_name FROM duckdb_views() WHERE NOT internal')).map(
    ([name = '']) => name,
  );
  const inputs = { values, hasJson: frame.columns.some(({ type }) => type === 'json'), mixed: new Map() };
  const rewritten =
    parsed &&
    (await overEmptyCopies(query.connection, /\bfrom\b/i.test(expression) ? views : [], () =>
      withExactConversions(parsed, syntax, inputs),
    ));
  if (rewritten?.rounds) throw wouldRound();
  const [item] = rewritten?.converts ? (rewritten.tree.select_list ?? []) : [];
  return item ? `(${await syntax.nameOf({ ...item, alias: '' })})` : expression;
}

export async function compute(
  frame: Frame,
  { column: name, expression: given, values = [], source = given }: Computed,
) {
  const problem = await expressionProblem(given);
  if (problem) throw new PenstockError(problem);
  const shuffles = SEES_OTHER_ROWS.test(given);
  if (shuffles) {
    frame.sort();
    frame.numbered();
  }
  const put = (value: NamedValue, isCostly = false): void => {
    const old = frame.find(name);
    frame.project(old ? frame.columns.map((each) => (each === old ? value : each)) : [...frame.columns, value], {
      isCostly,
    });
  };
  const untyped = await bindColumns(frame, given, withValues(frame, closed(given), values));
  if (!untyped) return put(written(name, nullValue('text')));
  const exact = await exactly(frame, await withExactJson(frame, closed(given)), untyped, values);
  const sql = frame.query.either(withValues(frame, exact, values), closed(source));
  if (untyped.length > 0)
    frame.swap(
      new Map(untyped.map((column) => [column.name, [{ ...column, sql: frame.query.either('NULL', column.sql) }]])),
    );
  const [type] = await frame.typesOf([sql]);
  if (!type) throw new Error('The expression has no type.');
  const typeAgain = new Set(untyped.map((column) => column.name));
  frame.columns = frame.columns.map((column) =>
    typeAgain.has(column.name)
      ? { ...column, sql: frame.query.either(nullValue(column.type).sql, column.sql) }
      : column,
  );
  const native =
    NEEDS_NO_CAST.includes(type.typeId) && !type.alias ? { ...nativeValue(sql, type), sql } : nativeValue(sql, type);
  // It may be a matter of chance, so a conversion that reads it several times comes in a stage of its own.
  const isReadOnce = native.sql.split(sql).length === 2;
  put(written(name, isReadOnce ? { ...native, sql: typedSql(native) } : { type: native.type, sql }), true);
  frame.isSorted &&= !shuffles;
  if (!isReadOnce) {
    const value = nativeValue((await frame.needOne(name)).sql, type);
    put(written(name, { ...value, sql: typedSql(value) }));
  }
  if (native.isOpen) await settle(frame, [name]);
}
