import { LIMITS, PenstockError, shorten } from '@penstock/model';
import { literal } from '../database/sql-text.ts';
import type { NamedValue } from '../table/relation.ts';
import { isNumeric, nullValue, objectSql, type Value } from '../table/values.ts';
import { converted } from './columns.ts';
import type { Frame } from './frame.ts';
import { checkDistinct, withFreeNames } from './names.ts';
import { asJson, asText, commonType, keyOf, keyText, orderOf, settle, sourced, written } from './types.ts';

export interface Measure {
  name: string;
  of: 'count' | 'distinct' | 'sum' | 'min' | 'max' | 'mean' | 'first' | 'list';
  column?: string | undefined;
}

/** Numbers that came as text are summed as numbers, if all are. */
async function asNumber(frame: Frame, column: NamedValue): Promise<Value> {
  if (isNumeric(column.type)) return column;
  if (column.type === 'boolean') return { type: 'integer', sql: `${column.sql}::BIGINT` };
  return converted(frame, column, 'decimal').catch((error: unknown) => {
    if (!(error instanceof PenstockError)) throw error;
    const message = error.message.replace(/does not fit the type .*? asks for\..*/s, 'cannot be added up exactly.');
    throw new PenstockError(`${message} Replace it, or change the column's type, in a step before.`);
  });
}

async function measured(frame: Frame, of: Measure['of'], column: NamedValue | undefined): Promise<Value> {
  if (!column) return { type: 'integer', sql: 'count(*)' };
  const { sql, type } = column;
  switch (of) {
    case 'count':
      return { type: 'integer', sql: `count(${sql})` };
    case 'distinct':
      return { type: 'integer', sql: `count(DISTINCT ${keyOf(column)})` };
    case 'sum':
    case 'mean': {
      const number = await asNumber(frame, column);
      // The last digit of a sum of floats depends on their order.
      const terms = number.type === 'float' ? `${number.sql} ORDER BY ${frame.row}` : number.sql;
      if (of === 'mean') return { type: 'float', sql: `avg(${terms})` };
      // A sum of integers may outgrow them.
      if (number.type === 'integer') return { type: 'json', sql: `sum(${terms})::VARCHAR::JSON` };
      return { type: number.type, sql: `sum(${terms})` };
    }
    case 'min':
    case 'max': {
      if (type !== 'text' && type !== 'json') return { ...column, sql: `${of}(${sql})` };
      const order = (await orderOf(frame, column)).map((key) => `coalesce(${key}, '9')`);
      const extreme = `arg_${of}(${sql}, [${order.join(', ')}])`;
      // Empty text is no amount and no time, so it counts only where there is nothing else.
      return { ...column, sql: `coalesce(${extreme} FILTER (${asText(column)} <> ''), ${extreme})` };
    }
    case 'first':
      return { ...column, sql: `arg_min_null(${sql}, ${frame.row})` };
    case 'list': {
      const items = `string_agg(coalesce(${asJson(column)}, 'null'), ',' ORDER BY ${frame.row})`;
      return { type: 'json', sql: `concat('[', ${items}, ']')::JSON` };
    }
  }
}

/** One row for each key, in order of first appearance. */
function merge(frame: Frame, keys: NamedValue[], values: NamedValue[], having = ''): void {
  const row = frame.numbered();
  const kept = keys.map((key) => ({
    ...key,
    ...written(key.name, key.type === 'json' ? { ...key, sql: `arg_min(${key.sql}, ${row})` } : key),
    presence: undefined,
  }));
  const groups = keys.length > 0 ? ` GROUP BY ${keys.map(keyOf).join(', ')}` : '';
  const stage = { extra: `, min(${row}) AS ${row}`, rest: groups + having, merges: true, isCostly: true };
  frame.project(checkDistinct([...kept, ...values]), stage);
  frame.isSorted = keys.length === 0;
  frame.closeColumns();
}

export async function group(frame: Frame, { by, values }: { by: string[]; values: Measure[] }) {
  await frame.need([...by, ...values.flatMap(({ column }) => column ?? [])]);
  frame.numbered();
  const measures: NamedValue[] = [];
  for (const { name, of, column } of values)
    measures.push(written(name, await measured(frame, of, column === undefined ? undefined : frame.find(column))));
  merge(frame, [...new Set(await frame.need(by))], measures);
  const sums = values.flatMap(({ name, of }) => (of === 'sum' ? { name, type: 'integer' as const } : []));
  await settle(
    frame,
    sums.map(({ name }) => name),
    sums,
  );
}

export async function pivot(frame: Frame, options: { names: string; values: string }) {
  const { query, shaping } = frame;
  await frame.need([options.names, options.values]);
  const row = frame.numbered();
  const [names, values] = [await frame.needOne(options.names), await frame.needOne(options.values)];
  const keys = frame.columns.filter((column) => column !== names && column !== values);
  const heading = `coalesce(${keyText(names)}, 'null')`;
  const [[doubled, where] = []] = await frame.ask(`SELECT ${heading}, min(${objectSql(keys)}) FROM ${frame.from}
    GROUP BY ${[heading, ...keys.map(keyOf)].join(', ')} HAVING count(*) > 1 ORDER BY min(${row}) LIMIT 1`);
  if (doubled !== undefined) {
    throw new PenstockError(
      `There are two values of "${values.name}" for "${shorten(doubled)}" in the row ${shorten(where ?? '')}. Group the rows or remove duplicates in a step before.`,
    );
  }
  const found = await frame.ask(
    `SELECT ${heading} FROM ${frame.from} GROUP BY 1 ORDER BY min(${row}) LIMIT ${LIMITS.columns + 1}`,
  );
  const place = `pivot ${names.name}`;
  const known = shaping.meet(place);
  const cells = found.map(([name = '']) =>
    written(name, { ...values, sql: `any_value(${values.sql}) FILTER (${heading} = ${query.bind(name)})` }),
  );
  const made = withFreeNames(
    cells.length > 0 ? cells : known.map(({ name, type }) => written(name, nullValue(type))),
    keys,
    shaping.warn,
  );
  const headings = `${heading} IN (${found.map(([name = '']) => literal(name)).join(', ') || 'NULL'})`;
  const isSound = `CASE WHEN count(*) = count(DISTINCT ${heading}) FILTER (${headings}) THEN true ELSE error('The pivot has met a new name, or two values for one cell.') END`;
  merge(frame, keys, made, ` HAVING count(*) > 0${query.either('', ` AND ${isSound}`)}`);
  frame.absent = known;
  shaping.meet(place, made);
}

export async function unpivot(frame: Frame, options: { columns: string[]; names: string; values: string }) {
  const columns = [...new Set(await frame.need(options.columns))];
  const sides = await sourced(frame, columns);
  const { like, isOpen, convert } = await commonType(sides);
  frame.sort();
  const names = `unnest([${columns.map(({ name }) => frame.query.bind(name)).join(', ')}])`;
  frame.project(
    checkDistinct([
      ...frame.columns.filter(({ name }) => !columns.some((column) => column.name === name)),
      written(options.names, { type: 'text', sql: names }),
      written(options.values, { ...like, sql: `unnest([${sides.map(convert).join(', ')}])` }),
    ]),
  );
  if (isOpen) await settle(frame, [options.values]);
}
