import { extracted, listOf, literal, matches, replaced } from '../database/sql-text.ts';
import type { Value } from '../table/values.ts';
import type { Probe } from './source.ts';

// A moment is worked out as a HUGEINT of nanoseconds since 1970, which no date overflows.
export const NANOSECONDS_A_DAY = 86_400_000_000_000n;

const ISO = '\\d{4}-\\d\\d-\\d\\d([T ]([01]\\d|2[0-3]):\\d\\d:\\d\\d(\\.\\d{1,6})?(Z|[+-][01]\\d:[0-5]\\d)?)?';
const TIME =
  '(?i)(?:T|,? +(?:at +)?)(\\d{1,2}):([0-5]\\d)(?::([0-5]\\d)(?:[.,](\\d{1,9})0*)?)?(?:[ \\x{202f}]?([ap])\\.?m\\.?)?' +
  ' ?(?:Z|UTC|GMT)?(?:([+-])([01]?\\d)(?::?([0-5]\\d))?)?(?: |$)';
const WEEKDAY = '(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +';
/** A date of three numbers that does not start with its year. */
const DAY_AND_MONTH = '\\d{1,2} \\d{1,2} (\\d\\d|\\d{4})';
const NAMED_MONTH = ['%d %b %y', '%d %b %Y', '%d %B %y', '%d %B %Y', '%b %d %Y', '%B %d %Y', '%Y %b %d'];

export type Order = '%d %m' | '%m %d';

const nanosecondsOf = (timestamp: string): string => `epoch_us(${timestamp})::HUGEINT * 1000`;
const parsed = (text: string, formats: string[]): string => `try_strptime(${text}, ${listOf(formats.map(literal))})`;

/** The date's words and numbers with one space between. */
function dateWords(text: string): string {
  const alone = replaced(replaced(text, TIME, ' '), WEEKDAY);
  const bare = replaced(replaced(alone, '(?i)(\\d)(?:st|nd|rd|th)\\b', '\\1'), '(?i)\\b(sep)t\\b', '\\1');
  return `trim(${replaced(replaced(bare, '^(\\d{4})(\\d\\d)(\\d\\d)\\b', '\\1 \\2 \\3'), '[-/., ]+', ' ')})`;
}

function dayOf(text: string, order: Order): string {
  const words = dateWords(text);
  return `CASE WHEN ${matches(words, DAY_AND_MONTH)} THEN ${parsed(words, [`${order} %y`, `${order} %Y`])}
    WHEN ${matches(words, '\\d{4} \\d{1,2} \\d{1,2}')} THEN ${parsed(words, ['%Y %m %d'])}
    WHEN ${matches(words, '\\d{1,2} \\pL+ \\d\\d|.*\\d{4}.*')} THEN ${parsed(words, NAMED_MONTH)} END`;
}

function timeOf(text: string, withOffset: boolean): string {
  const group = (index: number) => extracted(text, TIME, index);
  const number = (index: number) => `('0' || ${group(index)})::BIGINT`;
  const hour = `CASE WHEN ${group(5)} = '' THEN CASE WHEN ${number(1)} < 24 THEN ${number(1)} END
    WHEN ${number(1)} <= 12 THEN ${number(1)} % 12 + CASE lower(${group(5)}) WHEN 'p' THEN 12 ELSE 0 END END`;
  const offset = withOffset ? `(${group(6)} || '1')::BIGINT * (${number(7)} * 60 + ${number(8)})` : '0';
  return `((${hour} * 60 + ${number(2)} - ${offset}) * 60 + ${number(3)}) * 1000000000 + rpad(${group(4)}, 9, '0')::BIGINT`;
}

export const isIso = (text: string): string => matches(text, ISO);

/** In seconds. A cast to TIMESTAMP drops the offset, and one to TIMESTAMPTZ is slow. */
export function offsetOf(iso: string): string {
  const group = (index: number) =>
    extracted(iso, ':\\d\\d(?:\\.\\d+)?([+-])(\\d\\d)(?::(\\d\\d))?(?::(\\d\\d))?$', index);
  const number = (index: number) => `('0' || ${group(index)})::BIGINT`;
  return `CASE WHEN length(${iso}) < 20 OR ends_with(${iso}, 'Z') OR ends_with(${iso}, '+00') THEN 0
    ELSE (${group(1)} || '1')::BIGINT * (${number(2)} * 3600 + ${number(3)} * 60 + ${number(4)}) END`;
}

export const isoMicroseconds = (text: string): string =>
  `(epoch_us(TRY_CAST(${text} AS TIMESTAMP)) - ${offsetOf(text)} * 1000000)`;

export const isoMoment = (text: string): string => `${isoMicroseconds(text)}::HUGEINT * 1000`;

/** Any of the common spellings; null for other text. Without `withOffset` the time is taken as it is written. */
export function spelledMoment(given: string, order: Order, withOffset: boolean): string {
  const text = replaced(given, '^(\\d{8}T\\d\\d)(\\d\\d)(\\d\\d)', '\\1:\\2:\\3');
  return `(${nanosecondsOf(dayOf(text, order))} + ${timeOf(text, withOffset)})`;
}

export const EPOCH = '-?(\\d{1,14}(\\.\\d{1,9}0*)?|\\d(\\.\\d{1,17})?[eE]\\+?(0?9|1[0-3]))';

export const epochNumber = (text: string): string => `TRY_CAST(${text} AS DECIMAL(28, 9))`;

export const epochMoment = (text: string, unitsPerSecond: number): string =>
  `(${epochNumber(text)} * ${1e9 / unitsPerSecond}::DECIMAL(10, 0))::HUGEINT`;

/** 20240301083000. As milliseconds it would be in the 27th century. */
export const COMPACT = '(19|2[01])\\d{12}';
/** 20240301 and 202403010830, which could also be seconds or milliseconds in the 1970s. */
export const SHORT_COMPACT = '(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(([01]\\d|2[0-3])[0-5]\\d)?';

export const compactMoment = (text: string): string =>
  nanosecondsOf(parsed(`rpad(${text}, 14, '0')`, ['%Y%m%d%H%M%S']));

/** As .NET and OData write it. The milliseconds are UTC, and the offset only says where the sender is. */
export const DOT_NET = '\\\\?/Date\\((-?\\d{1,15})(?:([+-])(\\d\\d)(\\d\\d))?\\)\\\\?/';

export function dotNetMoment(text: string, isLocal: boolean): string {
  const group = (index: number) => extracted(text, DOT_NET, index);
  const minutes = `(${group(2)} || '1')::BIGINT * (('0' || ${group(3)})::BIGINT * 60 + ('0' || ${group(4)})::BIGINT)`;
  return `(TRY_CAST(${group(1)} AS HUGEINT) + ${isLocal ? minutes : 0} * 60000) * 1000000`;
}

export function formattedMoment(text: string, format: string): string {
  const moment = `try_strptime(${text}, ${literal(format)})`;
  return format.includes('%n') ? `epoch_ns(${moment})::HUGEINT` : nanosecondsOf(moment);
}

export const needsNanoseconds = (moment: string): string => `bool_or((${moment}) % 1000 <> 0)`;

export function timestampOf(moment: string, nanoseconds: boolean): Value {
  return nanoseconds
    ? { type: 'timestamp', nanoseconds, sql: `make_timestamp_ns((${moment})::BIGINT)::TIMESTAMPTZ_NS` }
    : { type: 'timestamp', sql: `make_timestamptz(((${moment}) // 1000)::BIGINT)` };
}

/** Text that Penstock itself spelled from dates and timestamps. */
export async function instantOf(text: string, probe: Probe): Promise<Value> {
  const [nanoseconds] = await probe([`bool_or(regexp_matches(${text}, '\\.\\d{7}'))`]);
  if (nanoseconds === 'true') return { type: 'timestamp', nanoseconds: true, sql: `(${text})::TIMESTAMPTZ_NS` };
  return { type: 'timestamp', sql: utcOf(`(${text})::TIMESTAMP`) };
}

/** A timestamp without a zone as that time in UTC. A cast goes through the calendar, which is slow. */
export const utcOf = (timestamp: string): string =>
  `CASE WHEN isfinite(${timestamp}) THEN make_timestamptz(epoch_us(${timestamp})) ELSE (${timestamp})::VARCHAR::TIMESTAMPTZ END`;
