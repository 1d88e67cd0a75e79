import { type Fix, messageOf, PenstockError, shorten } from '@penstock/model';
import { literal, matches } from '../database/sql-text.ts';
import * as dates from './dates.ts';
import type { Declaration } from './declared.ts';
import type { Probe } from './source.ts';

type Wanted = Declaration & { type: 'date' | 'timestamp' };

interface Moments {
  /** SQL for each value in nanoseconds since 1970; null where it is none. */
  moment: string;
  unitsPerSecond?: number;
}

const UNITS_PER_SECOND = new Map([
  ['epoch', 1],
  ['epoch-ms', 1000],
]);
/** As seconds this is the year 5138, and as milliseconds 1973. */
const MILLISECONDS_FROM = 1e11;

const [YEAR, MONTH] = ['(19|20)\\d\\d', '(0[1-9]|1[0-2])'];
/** Numbers that would pass for seconds. Where all of a column are of one such kind, it must say which it means. */
const LOOKALIKES = [
  { pattern: YEAR, kind: 'years', format: '%Y' },
  { pattern: YEAR + MONTH, kind: 'months', format: '%Y%m' },
  { pattern: `${YEAR}${MONTH}(0[1-9]|[12]\\d|3[01])([01]\\d|2[0-3])`, kind: 'dates with an hour', format: '%Y%m%d%H' },
  { pattern: '[2-5]\\d{4}(\\.\\d+)?', kind: "a spreadsheet's days" },
];

export const COUNT_OF_DAYS = `If it is a spreadsheet's count of days, format the cells as dates, or add it to DATE '1899-12-30' in SQL.`;

export const isPlainIso = (text: string, type: Wanted['type']): string =>
  type === 'date' ? matches(text, '\\d{4}-\\d\\d-\\d\\d') : dates.isIso(text);

/** A dotted path cannot name a column that has a dot. */
function formatFixes(name: string, type: Wanted['type'], formats: Record<string, string>): Fix[] {
  if (name.includes('.')) return [];
  return Object.entries(formats).map(([label, format]) => ({ label, set: { [`columns.${name}`]: { type, format } } }));
}

async function readFormatted(
  name: string,
  text: string,
  format: string,
  field: string,
  probe: Probe,
): Promise<Moments> {
  const unitsPerSecond = UNITS_PER_SECOND.get(format);
  if (unitsPerSecond) {
    const moment = `(CASE WHEN ${matches(text, dates.EPOCH)} THEN ${dates.epochMoment(text, unitsPerSecond)} END)`;
    // Later than the year 9999 is the wrong unit.
    return { moment: `(CASE WHEN abs(${moment}) < 253402300800000000000 THEN ${moment} END)`, unitsPerSecond };
  }
  await probe([`min(${dates.formattedMoment("''", format)})`]).catch((error) => {
    const reason = messageOf(error).split('\n')[0]?.replace(/^.*: /, '');
    throw new PenstockError(`The \`format\` ${literal(format)} of "${name}" cannot be used: ${reason}.`, { field });
  });
  return { moment: `(${dates.formattedMoment(text, format)})` };
}

function unlikelySeconds(name: string, example: string, { kind, format }: (typeof LOOKALIKES)[number]): PenstockError {
  const formats = { ...(format && { [`Read as ${kind}`]: format }), 'Read as seconds': 'epoch' };
  return new PenstockError(
    `The numbers in the column "${name}", such as ${example}, look more like ${kind} than seconds since 1970. ` +
      `Give its \`format\` under \`columns\`: ${format ? `"${format}", or "epoch" for seconds.` : `"epoch" for seconds. ${COUNT_OF_DAYS}`}`,
    { field: 'columns', fixes: formatFixes(name, 'timestamp', formats) },
  );
}

/** The column's bare numbers are all dates without marks, or else counts of one unit, which the largest tells. */
async function readNumbers(
  name: string,
  text: string,
  probe: Probe,
): Promise<{ isNumber: string; moment: string; unitsPerSecond?: number }> {
  const isEpoch = `(${matches(text, dates.EPOCH)} AND NOT ${matches(text, dates.COMPACT)})`;
  const size = `abs(${dates.epochNumber(text)})`;
  const count = (pattern: string) => `count(*) FILTER (${isEpoch} AND ${matches(text, pattern)})`;
  const all = `count(*) FILTER (${isEpoch} AND ${text} <> '0')`;
  const [largest, areDates, seconds] = await probe([
    `arg_max(${text}, ${size}) FILTER (${isEpoch})`,
    // A stand-in such as 99999999 is then named as no date, rather than turning the rest into 1970.
    `2 * ${count(dates.SHORT_COMPACT)} >= greatest(${all}, 1)`,
    `min(${text}) FILTER (${isEpoch} AND ${dates.epochNumber(text)} BETWEEN 1000000000 AND 4000000000)`,
  ]);
  if (largest === undefined || areDates === 'true')
    return { isNumber: matches(text, dates.SHORT_COMPACT), moment: dates.compactMoment(text) };
  const lookalike = LOOKALIKES.find(({ pattern }) => new RegExp(`^${pattern}$`).test(largest));
  if (lookalike && (await probe([`${count(lookalike.pattern)} = ${all}`]))[0] === 'true')
    throw unlikelySeconds(name, largest, lookalike);
  const unitsPerSecond = Math.abs(Number(largest)) >= MILLISECONDS_FROM ? 1000 : 1;
  if (unitsPerSecond > 1 && seconds !== undefined) {
    throw new PenstockError(
      `The column "${name}" has ${seconds}, which looks like seconds since 1970, beside ${largest}, which looks like milliseconds. ` +
        'If all are in one unit, give its `format` under `columns`: "epoch" or "epoch-ms". If not, convert them in SQL.',
      { field: 'columns', fixes: formatFixes(name, 'timestamp', { 'Read as milliseconds': 'epoch-ms' }) },
    );
  }
  return { isNumber: isEpoch, moment: dates.epochMoment(text, unitsPerSecond), unitsPerSecond };
}

/** Finds the one way to read the dates or times of a column. */
export async function readMoments(name: string, text: string, wanted: Wanted, probe: Probe): Promise<Moments> {
  const { type, format, field } = wanted;
  if (format) return readFormatted(name, text, format, field, probe);
  const numbers = type === 'timestamp' ? await readNumbers(name, text, probe) : undefined;
  const { unitsPerSecond } = numbers ?? {};
  const cases = [
    [isPlainIso(text, type), dates.isoMoment(text)],
    ...(numbers ? [[numbers.isNumber, numbers.moment]] : []),
    [matches(text, dates.COMPACT), dates.compactMoment(text)],
    [matches(text, dates.DOT_NET), dates.dotNetMoment(text, type === 'date')],
  ];
  // Only the spellings that occur go into the statement, which runs several times.
  const [other, ...occurs] = await probe([
    `min(${text}) FILTER (NOT (${cases.map(([test]) => test).join(' OR ')}))`,
    ...cases.map(([test]) => `bool_or(${test})`),
  ]);
  const quick = cases
    .filter((_, index) => index === 0 || occurs[index] === 'true')
    .map(([test, moment]) => `WHEN ${test} THEN ${moment}`)
    .join(' ');
  if (other === undefined) return { moment: `(CASE ${quick} END)`, unitsPerSecond };

  const reading = (order: dates.Order) =>
    `(CASE ${quick} ELSE ${dates.spelledMoment(text, order, type === 'timestamp')} END)`;
  const [dayFirst, monthFirst] = [reading('%d %m'), reading('%m %d')];
  const [dayFirstCount, monthFirstCount, unclear] = await probe([
    `count(${dayFirst})`,
    `count(${monthFirst})`,
    `CASE WHEN count(${dayFirst}) = count(${text}) THEN min(${text}) FILTER (${dayFirst} <> ${monthFirst}) END`,
  ]);
  if (dayFirstCount === monthFirstCount && unclear !== undefined) {
    const [, mark, year] = /^\d+([-/.])\d+\1(\d+)$/.exec(unclear) ?? [];
    const spelled = (...codes: string[]) => [...codes, year?.length === 2 ? '%y' : '%Y'].join(mark);
    const formats = { 'Day first': spelled('%d', '%m'), 'Month first': spelled('%m', '%d') };
    throw new PenstockError(
      `Day and month cannot be told apart in the column "${name}", as in "${shorten(unclear)}". ` +
        `Give its \`format\` under \`columns\`: {"type": "${type}", "format": "%d/%m/%Y"} or "%m/%d/%Y".`,
      { field: 'columns', fixes: mark ? formatFixes(name, type, formats) : undefined },
    );
  }
  return { moment: Number(monthFirstCount) > Number(dayFirstCount) ? monthFirst : dayFirst, unitsPerSecond };
}
