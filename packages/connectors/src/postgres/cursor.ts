import { codeOf, ExactNumber, type Json, messageOf, textOf } from '@penstock/model';
import { type QueryConfig, types } from 'pg';
import { notOneSelect, opensAsSelect } from '../database/reading.ts';
import type { Session } from './session.ts';

export const CURSOR = 'penstock_rows';
const DECLARATION = `DECLARE ${CURSOR} NO SCROLL CURSOR FOR `;

const { BOOL, INT4, INT8, NUMERIC, TEXT } = types.builtins;
const INFERRED = 0;
const UNDETERMINED_PARAMETER = '42P18';
/** No such operator or function, mismatched types, or a text that is no value of its type. */
const TYPE_ERRORS = ['42883', '42804', '42846', '22P02'];

interface Binding {
  types: number[];
  values: unknown[];
}

/** The type that the value would have, were it written into the query. */
function literalType(value: Json): number {
  if (typeof value === 'boolean') return BOOL;
  if (typeof value !== 'number' && !(value instanceof ExactNumber)) return INFERRED;
  if (!/^-?\d+$/.test(String(value))) return NUMERIC;
  const size = Math.abs(Number(String(value)));
  return size < 2 ** 31 ? INT4 : size < 2 ** 63 ? INT8 : NUMERIC;
}

const asText = (value: Json): string | null => (value === null ? null : textOf(value));
const asArray = (value: Json): unknown => (Array.isArray(value) ? value.map(asArray) : asText(value));

/** Only the query knows whether 5 is meant for a text column, or a list as JSON or as an array, so each is offered. */
function bindings(values: Json[]): Binding[] {
  const typings = [values.map(literalType), values.map(() => INFERRED)];
  const spellings = [values.map(asText), values.map(asArray)];
  const all = typings.flatMap((typing) => spellings.map((spelling) => ({ types: typing, values: spelling })));
  return [...new Map(all.map((binding) => [JSON.stringify(binding), binding])).values()];
}

async function declare(session: Session, query: string, binding: Binding): Promise<void> {
  // The extended protocol takes one statement only. pg sends a list in `types` as the parameters' types.
  const statement = { text: DECLARATION + query, queryMode: 'extended', ...binding } as unknown as QueryConfig;
  try {
    await session.attempt(() => session.client.query(statement));
  } catch (error) {
    const index = Number(/\$(\d+)/.exec(messageOf(error))?.[1]) - 1;
    if (codeOf(error) !== UNDETERMINED_PARAMETER || binding.types[index] !== INFERRED) throw error;
    await declare(session, query, { ...binding, types: binding.types.with(index, TEXT) });
  }
}

/** Opens a cursor over the query. The server accepts nothing but one SELECT there, and values stay out of its text. */
export async function openCursor(session: Session, query: string, values: Json[]): Promise<void> {
  let failure: unknown;
  for (const binding of bindings(values)) {
    try {
      return await declare(session, query, binding);
    } catch (error) {
      failure = error;
      if (!TYPE_ERRORS.includes(codeOf(error) ?? '')) break;
    }
  }
  const reads = opensAsSelect(query) && !/multiple commands|data-modifying/.test(messageOf(failure));
  throw reads ? failure : notOneSelect();
}
