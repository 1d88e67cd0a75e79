import { matches } from '../database/sql-text.ts';
import * as T from '../staging/tally.ts';
import { unquoted, type Value } from '../table/values.ts';
import { instantOf } from './dates.ts';
import { hasUnclearMarks, kindOf } from './kind.ts';
import { hasDoubtfulPoints, mayHaveTwins, plainNumberSql, TWINS } from './marks.ts';
import { numberOf } from './numbers.ts';
import type { Probe, SourceColumn } from './source.ts';

export const JSON_NUMBER = '-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?';
const UNQUOTED = T.NUMBER | T.BOOLEAN | T.NESTED | T.PLAIN_NUMBER | T.PLAIN_BOOLEAN;
const QUOTED = T.STRING | T.TEXT | T.EMPTY_TEXT | T.DATE | T.TIMESTAMP;

function stagedText(cell: string, tally: T.Tally): string {
  const inner = unquoted(cell, tally.has(T.ESCAPES));
  if (!tally.has(QUOTED)) return cell;
  return tally.has(UNQUOTED) ? `CASE WHEN starts_with(${cell}, '"') THEN ${inner} ELSE ${cell} END` : inner;
}

/** Beside nested values, what came as mere text is a string, whatever it looks like. */
function stagedJson(cell: string, tally: T.Tally): Value {
  const scalars = tally.has(T.NUMBER | T.BOOLEAN) ? `|true|false|${JSON_NUMBER}` : '';
  const sql = tally.has(T.PLAIN_NUMBER | T.PLAIN_BOOLEAN)
    ? `CASE WHEN ${matches(cell, `["[{].*${scalars}`)} THEN ${cell} ELSE '"' || ${cell} || '"' END`
    : cell;
  if (!tally.has(T.LONE_SURROGATE)) return { type: 'json', sql };
  return { type: 'json', sql, unchecked: true, allStrings: !tally.has(T.NUMBER | T.BOOLEAN | T.NESTED) };
}

/** A column of text cells, staged or straight from a CSV file, whose tally proves its type. */
export function sourceOfCells(name: string, cell: string, tally: T.Tally, form: 'staged' | 'csv'): SourceColumn {
  const kind = kindOf(tally);
  const text = form === 'staged' ? stagedText(cell, tally) : cell;
  const filled = tally.has(T.EMPTY_TEXT) ? `nullif(${text}, '')` : text;
  const numberText = kind === 'number' ? plainNumberSql(filled, tally.marks) : filled;
  const json = tally.has(T.STRING | T.NUMBER | T.BOOLEAN | T.NESTED) ? stagedJson(cell, tally) : undefined;

  async function infer(probe: Probe): Promise<Value | undefined> {
    switch (kind) {
      case 'empty':
        return undefined;
      case 'text':
        return { type: kind, sql: text };
      case 'number':
        return {
          ...(await numberOf(numberText, tally, probe)),
          respelled: tally.hasIdleDigits || numberText !== filled || undefined,
        };
      case 'boolean':
        return { type: kind, sql: `(${filled})::BOOLEAN` };
      case 'date':
        return { type: kind, sql: `(${filled})::DATE` };
      case 'timestamp':
        return instantOf(filled, probe);
      case 'json':
        return json;
    }
  }

  async function hasTwins(probe: Probe): Promise<boolean> {
    const fractions = `FILTER (${matches(numberText, '.*\\.\\d+')})`;
    const question = `count(DISTINCT ${numberText}) ${fractions} > count(DISTINCT rtrim(${numberText}, '0')) ${fractions}`;
    return (tally.marks & TWINS) !== 0 || (await probe([question]))[0] === 'true';
  }

  return {
    name,
    text,
    numberText: kind === 'number' ? numberText : undefined,
    json,
    hasUnclearMarks: hasUnclearMarks(tally),
    hasDoubtfulPoints: kind === 'number' && hasDoubtfulPoints(tally.marks),
    hasTwins: kind === 'number' && mayHaveTwins(tally) ? hasTwins : undefined,
    infer,
  };
}
