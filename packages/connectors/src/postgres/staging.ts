import { shorten } from '@penstock/model';
import { escapeIdentifier } from 'pg';
import type { Delivery, Intake, Mapping, TargetColumn } from '../database/driver.ts';
import { columnsOf, nameOf, namesOf, ORDINAL, STATED, temporaryName } from '../database/names.ts';
import { copyRows } from './copy.ts';
import { isValueError, serverWords } from './errors.ts';
import { conversionOf, type PostgresColumn } from './fit.ts';
import { doubtfulMappings } from './plain.ts';
import type { Session } from './session.ts';
import type { PostgresTable } from './target.ts';

/** The planner knows nothing of a temporary table until it is told to look. */
async function analyzed(session: Session, table: string, columns: TargetColumn[]): Promise<string> {
  if (columns.length > 0) await session.run(`ANALYZE ${table} (${namesOf(columns)})`);
  return table;
}

export async function temporary(session: Session, query: string, joinedBy: TargetColumn[]): Promise<string> {
  const table = `pg_temp.${temporaryName()}`;
  await session.inUtc(() => session.run(`CREATE TEMPORARY TABLE ${table} ON COMMIT DROP AS ${query}`));
  return analyzed(session, table, joinedBy);
}

const conversionFor = (mapping: Mapping<PostgresColumn>) =>
  conversionOf(nameOf(mapping), mapping.input, mapping.column, mapping.column.inferred !== undefined);

async function findMisfit(
  session: Session,
  raw: string,
  mapping: Mapping<PostgresColumn>,
): Promise<string | undefined> {
  const { value, losses } = conversionFor(mapping);
  // The last case casts each value, to meet those that the type refuses.
  const cases = [...losses.map(({ when }, index) => `WHEN ${when} THEN ${index}`), `WHEN ${value} IS NULL THEN NULL`];
  const loss = `CASE ${cases.join(' ')} END`;
  const sql = `SELECT ${nameOf(mapping)} AS text, ${loss} AS loss FROM ${raw} WHERE ${loss} IS NOT NULL LIMIT 1`;
  try {
    const [found] = await session.attempt(() => session.inUtc(() => session.rows<{ text: string; loss: number }>(sql)));
    return found && `the value "${shorten(found.text, 80)}" ${losses[found.loss]?.reason}.`;
  } catch (error) {
    if (isValueError(error)) return `a value does not fit: ${serverWords(error)}`;
    throw error;
  }
}

/**
 * Rows that plainly fit are copied straight into the target. PostgreSQL has too many types to judge the others here:
 * they are copied as text into a temporary table, where the server proves that each fits, and only then casts it.
 */
export async function receive(session: Session, delivery: Delivery<PostgresTable>): Promise<Intake> {
  const { target, table, mappings, replaceNul, extras, context } = delivery;
  const doubtful = await doubtfulMappings(table, mappings, context);
  const copyInto = (destination: string, withStated = false): Promise<void> => {
    const columns = namesOf([...columnsOf(mappings), ...(withStated ? [{ name: STATED }] : [])]);
    return copyRows(session, `${destination} (${columns})`, { table, replaceNul, withStated }, context);
  };
  const extraTypes = new Map<string, string>();
  if (extras.withStated) extraTypes.set(escapeIdentifier(STATED), 'text');
  if (extras.numbered) extraTypes.set(escapeIdentifier(ORDINAL), 'bigint GENERATED ALWAYS AS IDENTITY (CACHE 1000)');
  let copied: string | undefined;
  const raw = async (): Promise<string> => {
    if (copied) return copied;
    copied = `pg_temp.${temporaryName()}`;
    const types = mappings.map((each) => [nameOf(each), doubtful.includes(each) ? 'text' : each.column.declared]);
    const definitions = [...types, ...extraTypes].map((parts) => parts.join(' '));
    await session.run(`CREATE TEMPORARY TABLE ${copied} (${definitions.join(', ')}) ON COMMIT DROP`);
    await copyInto(copied, extras.withStated);
    return copied;
  };
  return {
    async misfit(mapping) {
      const own = doubtful.find((each) => each === mapping);
      return own && findMisfit(session, await raw(), own);
    },
    insert: doubtful.length === 0 && target.takesCopy ? () => copyInto(target.sql) : undefined,
    async stage(joinedBy) {
      if (doubtful.length === 0) return analyzed(session, await raw(), joinedBy);
      const values = mappings.map((each) =>
        doubtful.includes(each) ? `${conversionFor(each).value} AS ${nameOf(each)}` : nameOf(each),
      );
      return temporary(session, `SELECT ${[...values, ...extraTypes.keys()].join(', ')} FROM ${await raw()}`, joinedBy);
    },
  };
}
