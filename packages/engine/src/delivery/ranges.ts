import { formatCount } from '@penstock/model';
import { addPlace, type Ranges, sizeOf } from '@penstock/tables';

export function rangesOf(places: Iterable<number>): Ranges {
  const ranges: Ranges = [];
  for (const place of places) addPlace(ranges, place);
  return ranges;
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

/** Such as "rows 2, 5 to 7". */
export function listOf(ranges: Ranges): string {
  const shown = ranges
    .slice(0, 10)
    .map(([from, count]) => formatCount(from + 1) + (count > 1 ? ` to ${formatCount(from + count)}` : ''));
  const rest = sizeOf(ranges.slice(10));
  return `${sizeOf(ranges) === 1 ? 'row' : 'rows'} ${shown.join(', ')}${rest > 0 ? ` and ${formatCount(rest)} more` : ''}`;
}
