import * as T from '../staging/tally.ts';
import { areCodes, areUnclear } from './marks.ts';

export type Kind = 'empty' | 'text' | 'number' | 'boolean' | 'date' | 'timestamp' | 'json';

const NUMBERS = T.NUMBER | T.PLAIN_NUMBER;
const BOOLEANS = T.BOOLEAN | T.PLAIN_BOOLEAN;
const ALL_VALUES = NUMBERS | BOOLEANS | T.STRING | T.NESTED | T.DATE | T.TIMESTAMP | T.TEXT;

export const hasOnlyTextNumbers = (tally: T.Tally): boolean =>
  tally.has(T.PLAIN_NUMBER) && !tally.has(ALL_VALUES & ~T.PLAIN_NUMBER);

/** True for numbers whose marks can be read in two ways. */
export const hasUnclearMarks = (tally: T.Tally): boolean =>
  hasOnlyTextNumbers(tally) && !areCodes(tally.marks) && areUnclear(tally.marks);

/** What every value of a column is. Mere text that is mixed stays text; typed values that are mixed stay JSON. */
export function kindOf(tally: T.Tally): Kind {
  const allAre = (flags: number) => !tally.has(ALL_VALUES & ~flags);
  if (allAre(0)) return tally.has(T.EMPTY_TEXT) ? 'text' : 'empty';
  if (tally.has(T.NESTED | T.LONE_SURROGATE)) return 'json';
  if (allAre(NUMBERS) && !areCodes(tally.marks) && !areUnclear(tally.marks)) return 'number';
  if (allAre(BOOLEANS)) return 'boolean';
  if (allAre(T.DATE)) return 'date';
  if (allAre(T.DATE | T.TIMESTAMP)) return 'timestamp';
  return tally.has(T.NUMBER | T.BOOLEAN) ? 'json' : 'text';
}
