/** Places in a table, from 0. */
export type Ranges = [from: number, count: number][];

/** The place must lie past those that are there. */
export function addPlace(ranges: Ranges, place: number): void {
  const last = ranges.at(-1);
  if (last && last[0] + last[1] === place) last[1]++;
  else ranges.push([place, 1]);
}

export function* placesIn(ranges: Ranges): Generator<number> {
  for (const [from, count] of ranges) for (let place = from; place < from + count; place++) yield place;
}

export const sizeOf = (ranges: Ranges): number => ranges.reduce((sum, [, count]) => sum + count, 0);
