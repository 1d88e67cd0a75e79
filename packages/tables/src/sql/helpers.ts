import { extracted, matches } from '../database/sql-text.ts';
import { alphabetical } from '../grid/view.ts';
import { cellSql } from '../table/values.ts';
import { NUMBER_PATTERN, withoutExponent } from '../typing/numbers.ts';

/** A day, or a day and a time, as ISO 8601 has them. */
export const MOMENT_PATTERN =
  '\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?)?';

/** Nanoseconds since before the year 0, in digits of one length. Only times near our own have a type that fine. */
const TIME_ORDER = `lpad((coalesce(epoch_ns(TRY_CAST(spelled AS TIMESTAMPTZ_NS))::HUGEINT,
  epoch_us(TRY_CAST(spelled AS TIMESTAMPTZ))::HUGEINT * 1000) + 100000000000000000000)::VARCHAR, 21, '0')`;

/** Sign, count of whole digits, then all digits. Those of a negative number are turned over, and end above any digit. */
function numberOrder(plain: string): string {
  const whole = extracted(plain, '^[+-]?0*(\\d*)');
  const digits = `lpad(length(${whole})::VARCHAR, 6, '0') || ${whole} || rtrim(${extracted(plain, '\\.(\\d*)')}, '0')`;
  return `CASE WHEN regexp_matches(${plain}, '^-.*[1-9]')
    THEN '0' || translate(${digits}, '0123456789', '9876543210') || ':' ELSE '1' || ${digits} END`;
}

// DuckDB's JSON functions read each fraction as a double. json_transform does not, once it is asked for a decimal.
export const jsonItems = (doc: string): string =>
  `json_transform('{"items":' || ${doc} || '}', '{"items":["JSON"],"exact":"DECIMAL(38,0)"}').items`;
export const jsonMembers = (doc: string): string =>
  `json_transform('{"members":' || ${doc} || '}', '{"members":"MAP(VARCHAR, JSON)","exact":"DECIMAL(38,0)"}').members`;

const HELPERS: Record<string, string> = {
  json_field: `(doc, name) AS json_transform(doc, json_object(name, 'JSON', name || ' ', 'DECIMAL(38,0)'))[name]`,
  json_items: `(doc) AS ${jsonItems('doc')}`,
  json_members: `(doc) AS ${jsonMembers('doc')}`,
  // In an `sql` node a cast to VARCHAR takes the quotes off a string, and this does not.
  json_source: '(doc) AS doc::VARCHAR',
  json_text: `(doc) AS ${cellSql({ type: 'json', sql: 'doc' })}`,
  text_order: `(spelled) AS ${alphabetical('spelled')}`,
  number_order: `(spelled) AS CASE WHEN ${matches('spelled', NUMBER_PATTERN)}
    THEN list_transform([${withoutExponent('spelled')}], lambda plain: ${numberOrder('plain')})[1] END`,
  time_order: `(spelled) AS CASE WHEN ${matches('spelled', MOMENT_PATTERN)} THEN ${TIME_ORDER} END`,
  exact_number: `(spelled, kind) AS CASE
    WHEN number_order(spelled) IS NOT DISTINCT FROM number_order(cast_to_type(spelled, kind)::VARCHAR) THEN cast_to_type(spelled, kind)
    ELSE error(spelled || ' does not fit ' || typeof(kind) || '. Give exact_number a wider type.') END`,
};

/** The statements that make Penstock's own functions: those that a query may need, or else all. */
export function helperMacros(query?: string): string[] {
  const text = query?.toLowerCase().replace('exact_number', '$& number_order');
  return Object.entries(HELPERS)
    .filter(([name]) => text?.includes(name) !== false)
    .map(([name, body]) => `CREATE MACRO ${name}${body}`);
}
