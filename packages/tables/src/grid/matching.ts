import { literal } from '../database/sql-text.ts';
import { cellSql, isNumeric, type Value } from '../table/values.ts';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([,\s'_]\d{3})+(\.\d*)?$/;
const JSON_STRING = '"(\\\\.|[^"\\\\])*"';
const JSON_KEY = '"([^"\\\\]*)":';

/** The text that can occur in a value of each type. Columns where it cannot are not spelled out to be searched. */
const ALPHABETS: Partial<Record<Value['type'], RegExp>> = {
  integer: /^-?\d*$/,
  decimal: /^-?\d*\.?\d*$/,
  float: /^[-+.\de]+$|^-?[nafity]+$/,
  date: /^[-\d]+$/,
  timestamp: /^[-\dt:.z]+$/,
};

/** The number that a person typed, without the marks between its thousands. */
export function typedNumber(typed: string): string | undefined {
  const text = typed.trim();
  if (GROUPED.test(text)) return text.replace(/[,\s'_]/g, '');
  return NUMBER.test(text) ? text : undefined;
}

/** Both sides lose their case in DuckDB, as JavaScript would make another text of İ. Upper case joins σ and ς. */
export function folded(text: string, wanted?: string): string {
  if (wanted === undefined || /\P{ASCII}/u.test(wanted)) return `upper(lower(nfc_normalize(${text})))`;
  return /[a-z]/i.test(wanted) ? `lower(${text})` : text;
}

const holds = (spelled: string, wanted: string): string =>
  `contains(${folded(spelled, wanted)}, ${folded(literal(wanted), wanted)})`;

/** Nested values are stored as the server spelled them, so where that has escapes, they are spelled anew. */
function jsonHolds(value: Value, wanted: string): string {
  const stored = `${value.sql}::VARCHAR`;
  const respelled = `coalesce(try(json(${stored})::VARCHAR), ${stored})`;
  const places = [...new Set([wanted, JSON.stringify(wanted).slice(1, -1)])].map((text) => holds(respelled, text));
  // Spelling anew may drop digits of a number.
  if (/\d/.test(wanted)) places.push(holds(`regexp_replace(${stored}, ${literal(JSON_STRING)}, '""', 'g')`, wanted));
  const found = `CASE WHEN contains(${stored}, '\\') THEN ${places.join(' OR ')} ELSE ${holds(stored, wanted)} END`;
  if (!/[:,]/.test(wanted)) return found;
  // The grid writes {city: "Bonn", zip: 1}.
  const bareKeys = `regexp_replace(${respelled}, ${literal(JSON_KEY)}, '\\1: ', 'g')`;
  const shown = `regexp_replace(${bareKeys}, ', *', ', ', 'g')`;
  return `(${found} OR ${holds(shown, wanted.replace(/, */g, ', '))})`;
}

/** Whether a value, as the grid shows it, has the text in it, whatever the case. */
export function contains(value: Value, text: string): string {
  const wanted = (isNumeric(value.type) && GROUPED.test(text) && typedNumber(text)) || text;
  if (ALPHABETS[value.type]?.test(wanted.toLowerCase()) === false) return 'false';
  if (value.type === 'json') return jsonHolds(value, wanted);
  if (value.type === 'boolean') {
    const matching = ['true', 'false'].filter((word) => word.includes(wanted.toLowerCase()));
    return matching.length > 0 ? `${value.sql} IN (${matching.join(', ')})` : 'false';
  }
  const spelled = cellSql(value);
  const found = holds(wanted.includes('↵') ? `regexp_replace(${spelled}, '\\r?\\n', '↵', 'g')` : spelled, wanted);
  // Dropping a decimal's idle zeros is slow, and needed only where the text with them matches.
  return value.type === 'decimal'
    ? `CASE WHEN contains(${value.sql}::VARCHAR, ${literal(wanted)}) THEN ${found} END`
    : found;
}
