import { formatCount } from '@penstock/model';
import type { Ranges } from '@penstock/tables';

export function rangesOf(places: Iterable<number>): Ranges {
  const ranges: Ranges = [];
  for (const place of places) {
    const last = ranges.at(-1);
    if (last && last[0] + last[1] === place) last[1]++;
    else ranges.push([place, 1]);
  }
  return ranges;
}

export function* placesIn(ranges: Ranges): Generator<number> {
  for (const [from, count] of ranges) for (let place = from; place < from + count; place++) yield place;
}

/** Each stretch of neighbours with one value. */
export function* stretchesOf(values: ArrayLike<number>): Generator<[from: number, count: number, value: number]> {
  for (let from = 0, end = 0; from < values.length; from = end) {
    while (end < values.length && values[end] === values[from]) end++;
    yield [from, end - from, values[from] ?? 0];
  }
}

export function rangesWhere(values: ArrayLike<number>, wanted = 1): Ranges {
  const ranges: Ranges = [];
  for (const [from, count, value] of stretchesOf(values)) if (value === wanted) ranges.push([from, count]);
  return ranges;
}

export const sizeOf = (ranges: Ranges): number => ranges.reduce((sum, [, count]) => sum + count, 0);

/** Such as "rows 2, 5 to 7". */
export function listOf(ranges: Ranges): string {
  const shown = ranges
    .slice(0, 10)
    .map(([from, count]) => formatCount(from + 1) + (count > 1 ? ` to ${formatCount(from + count)}` : ''));
  const rest = sizeOf(ranges.slice(10));
  return `${sizeOf(ranges) === 1 ? 'row' : 'rows'} ${shown.join(', ')}${rest > 0 ? ` and ${formatCount(rest)} more` : ''}`;
}
