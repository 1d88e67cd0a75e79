import { compareNumbers, NUMBER_LITERAL, PenstockError, shorten } from '@penstock/model';

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Seconds since 1970, and the digits after the point. A time without an offset is in UTC. */
function instantOf(text: string): [number, string] | undefined {
  const [, day, time = '00:00', fraction = '0', zone = 'Z'] = ISO_TIME.exec(text) ?? [];
  const offset = zone.replace(/^(.\d\d):?(\d\d)?$/, (_, hours: string, minutes = '00') => `${hours}:${minutes}`);
  const milliseconds = day ? Date.parse(`${day}T${time}${offset.toUpperCase()}`) : Number.NaN;
  return Number.isNaN(milliseconds) ? undefined : [milliseconds / 1000, `0.${fraction}`];
}

/** Orders two values of `column` as numbers, as times or as text. Null is the oldest. */
export function compareVersions(a: string | null, b: string | null, column: string): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? -1 : 1;
  if (NUMBER_LITERAL.test(a) && NUMBER_LITERAL.test(b)) return compareNumbers(a, b);
  const [first, second] = [instantOf(a), instantOf(b)];
  if (first && second) return first[0] - second[0] || compareNumbers(first[1], second[1]);
  if (!first && !second) return a < b ? -1 : 1;
  throw new PenstockError(
    `Two rows with one key have "${shorten(a, 80)}" and "${shorten(b, 80)}" in "${column}", so it cannot be told which is newer. ` +
      'If a spreadsheet has changed the times in the file, move the file away to have it made again.',
  );
}
