import { isJsonObject, type Json, stringifyJson } from '@penstock/model';
import { replaced } from '../database/sql-text.ts';
import type { NamedValue } from '../table/relation.ts';
import { isNumeric } from '../table/values.ts';
import { compare, isNumber, type Operand, typedLike } from './conditions.ts';
import type { Frame } from './frame.ts';
import { asJson, asText, settle, written } from './types.ts';

export async function clean(frame: Frame, options: { columns: string[]; case?: 'lower' | 'upper' | undefined }) {
  const cleaned = (text: string) => `${options.case ?? ''}(${replaced(text, '^[\\s\\pZ]+|[\\s\\pZ]+$')})`;
  const changes = (await frame.need(options.columns)).flatMap((column): [string, NamedValue[]][] => {
    const { name, type, sql } = column;
    if (type === 'text') return [[name, [written(name, { type, sql: cleaned(sql) })]]];
    const strings = `CASE WHEN starts_with(${asJson(column)}, '"') THEN to_json(${cleaned(asText(column))}) ELSE ${sql} END`;
    return type === 'json' ? [[name, [written(name, { type, sql: strings })]]] : [];
  });
  frame.swap(new Map(changes));
}

function isOfKind(value: Json, { type }: NamedValue): boolean {
  if (isNumber(value)) return isNumeric(type);
  if (typeof value === 'boolean') return type === 'boolean';
  return !Array.isArray(value) && !isJsonObject(value) && !isNumeric(type) && type !== 'boolean';
}

/** Writes values into a column. Where one is not of its type, each value keeps its own. */
async function writeInto(
  frame: Frame,
  column: NamedValue,
  operands: Operand[],
  choose: (own: string, values: string[]) => string,
): Promise<void> {
  const typed: string[] = [];
  for (const operand of operands) {
    const { value } = operand;
    const sql = value === null ? 'NULL' : isOfKind(value, column) && (await typedLike(frame, column, operand, true));
    if (sql) typed.push(sql);
  }
  const { name } = column;
  if (typed.length === operands.length)
    return frame.swap(new Map([[name, [written(name, { ...column, sql: choose(column.sql, typed) })]]]));
  const spelled = operands.map(({ value, reference }) =>
    frame.query.bind(stringifyJson(value), 'VARCHAR', reference && `to_json(${reference})::VARCHAR`),
  );
  frame.swap(
    new Map([
      [name, [written(name, { type: 'json', sql: `nullif(${choose(asJson(column), spelled)}, 'null')::JSON` })]],
    ]),
  );
  await settle(frame, [name], [column]);
}

export async function replace(
  frame: Frame,
  { column: name, values }: { column: string; values: Record<string, Json> },
) {
  const column = await frame.needOne(name);
  const tests: string[] = [];
  for (const value of Object.keys(values)) tests.push(await compare(frame, column, '=', { value }));
  if (tests.length === 0) return;
  const operands = Object.values(values).map((value) => ({ value }));
  await writeInto(frame, column, operands, (own, others) => {
    return `CASE ${tests.map((test, place) => `WHEN ${test} THEN ${others[place]}`).join(' ')} ELSE ${own} END`;
  });
}

export async function fill(frame: Frame, { column: name, operand }: { column: string; operand: Operand }) {
  await writeInto(frame, await frame.needOne(name), [operand], (own, [value]) => `coalesce(${own}, ${value})`);
}

export async function fillDown(frame: Frame, { column: name }: { column: string }) {
  const column = await frame.needOne(name);
  const sql = `last_value(${column.sql} IGNORE NULLS) OVER (ORDER BY ${frame.numbered()} ROWS UNBOUNDED PRECEDING)`;
  frame.swap(new Map([[column.name, [written(column.name, { ...column, sql })]]]), { isCostly: true });
  frame.isSorted = false;
}
