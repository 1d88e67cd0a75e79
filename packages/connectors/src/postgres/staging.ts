import { PenstockError, shorten } from '@penstock/model';
import { DatabaseError } from 'pg';
import { isInferred, type Mapping, nameOf, retype, widerType } from './columns.ts';
import { isValueError, serverWords } from './errors.ts';
import { conversionOf, holdsNumbers } from './fit.ts';
import type { Session } from './session.ts';
import type { Target } from './target.ts';

const RAW = 'pg_temp.penstock_raw';
const TYPED = 'pg_temp.penstock_typed';
/** Numbers the staged rows, beside columns that may have any ordinary name. */
export const ORDINAL = '"penstock: place in the input"';
/** A digit for each mapping: 0 where a row of a partial merge says nothing about that column. */
export const STATED = '"penstock: columns stated"';

export interface Staging {
  session: Session;
  target: Target;
  mappings: Mapping[];
  /** Those of the mappings whose values must be checked. */
  doubtful: Mapping[];
  keys: Mapping[];
  /** Whether the copied rows end in STATED. */
  withStated?: boolean;
  /** From a query for the typed rows with their ORDINAL, to one for those that are loaded. It runs in UTC. */
  choose?(rows: string): Promise<string>;
  warn(message: string): void;
}

export interface Staged {
  /** A temporary table with the target's names and types. */
  table: string;
  /** Empty where the order of its rows is already the input's. */
  orderBy: string;
}

/** Copies the rows into a temporary table, proves that each value fits its column, and only then casts it. */
export async function stageRows(staging: Staging, copyInto: (table: string) => Promise<void>): Promise<Staged> {
  const { session, mappings, doubtful, withStated, choose } = staging;
  const definitions = mappings.map(
    (each) => `${nameOf(each)} ${doubtful.includes(each) ? 'text' : each.column.declared}`,
  );
  if (withStated) definitions.push(`${STATED} text`);
  if (choose) definitions.push(`${ORDINAL} bigint GENERATED ALWAYS AS IDENTITY (CACHE 1000)`);
  await session.run(`CREATE TEMPORARY TABLE ${RAW} (${definitions.join(', ')}) ON COMMIT DROP`);
  await copyInto(RAW);
  if (!choose && doubtful.length === 0) return { table: RAW, orderBy: '' };

  // A timestamp without an offset is UTC. The target's defaults and triggers still get the server's own zone.
  await session.run("SET LOCAL TimeZone = 'UTC'");
  const values: string[] = [];
  for (const mapping of mappings) {
    const value = doubtful.includes(mapping) ? await fittedValue(staging, mapping) : nameOf(mapping);
    values.push(`${value} AS ${nameOf(mapping)}`);
  }
  if (withStated) values.push(STATED);
  if (choose) values.push(ORDINAL);
  const cast = `SELECT ${values.join(', ')} FROM ${RAW}`;
  const rows = choose ? await choose(cast) : cast;
  await session.run(`CREATE TEMPORARY TABLE ${TYPED} ON COMMIT DROP AS ${rows}; SET LOCAL TimeZone TO DEFAULT`);
  return { table: TYPED, orderBy: choose ? `ORDER BY ${ORDINAL}` : '' };
}

/** SQL for the column's value, after widening the column if it is Penstock's own and the values need that. */
async function fittedValue(staging: Staging, mapping: Mapping): Promise<string> {
  const { session, target, warn } = staging;
  const { input } = mapping;
  let { column } = mapping;
  const misfit = (await findMisfit(session, mapping)) ?? (await findTwinKeys(staging, mapping));
  if (misfit !== undefined) {
    const problem = `Column "${column.name}" of ${target.sql} is ${column.declared}, and ${misfit}`;
    const wider = widerType(column, input.type);
    if (wider === undefined) {
      throw new PenstockError(
        `${problem} Nothing was loaded. Change the column's type, or convert the values in a sql node.`,
      );
    }
    column = await retype(session, target, column.name, wider).catch((error) => {
      if (!(error instanceof DatabaseError)) throw error;
      throw new PenstockError(
        `${problem} Widening it failed: ${serverWords(error)} Nothing was loaded. Change its type yourself.`,
      );
    });
    mapping.column = column;
    warn(`${problem} It is now ${column.declared}.`);
  }
  return conversionOf(nameOf(mapping), input, column, isInferred(column)).value;
}

/** A sentence about the first value that would not arrive as it is. */
async function findMisfit(session: Session, mapping: Mapping): Promise<string | undefined> {
  const staged = nameOf(mapping);
  const { value, losses } = conversionOf(staged, mapping.input, mapping.column, isInferred(mapping.column));
  // The last case casts each value, to meet those that the type refuses.
  const cases = [...losses.map(({ when }, index) => `WHEN ${when} THEN ${index}`), `WHEN ${value} IS NULL THEN NULL`];
  const loss = `CASE ${cases.join(' ')} END`;
  const sql = `SELECT ${staged} AS text, ${loss} AS loss FROM ${RAW} WHERE ${loss} IS NOT NULL LIMIT 1`;
  try {
    const [found] = await session.attempt(() => session.rows<{ text: string; loss: number }>(sql));
    return found && `the value "${shorten(found.text, 80)}" ${losses[found.loss]?.reason}.`;
  } catch (error) {
    if (isValueError(error)) return `a value does not fit: ${serverWords(error)}`;
    throw error;
  }
}

/** A sentence about two keys, such as "3.1" and "3.10", that a column of numbers would make one. */
async function findTwinKeys({ session, keys }: Staging, mapping: Mapping): Promise<string | undefined> {
  if (!keys.includes(mapping) || mapping.input.type !== 'text' || !holdsNumbers(mapping.column)) return undefined;
  const name = nameOf(mapping);
  const [first, second] = [`min(${name} COLLATE "C")`, `max(${name} COLLATE "C")`];
  const twins = await session.value<string[]>(
    `SELECT ARRAY[${first}, ${second}] FROM ${RAW} GROUP BY ${name}::numeric HAVING ${first} <> ${second} LIMIT 1`,
  );
  return twins && `the keys ${twins.map((key) => `"${shorten(key, 80)}"`).join(' and ')} would become one.`;
}
