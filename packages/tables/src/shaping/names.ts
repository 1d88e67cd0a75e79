import { type Column, PenstockError } from '@penstock/model';
import { distinctNames } from '../table/names.ts';

type Named = Pick<Column, 'name'>;

/** For names that come from the data: one that is taken gets a suffix. */
export function withFreeNames<T extends Named>(added: T[], taken: Named[], warn?: (message: string) => void): T[] {
  const names = distinctNames(
    [...taken, ...added].map(({ name }) => name),
    warn,
  );
  return added.map((column, place) => ({ ...column, name: names[taken.length + place] ?? column.name }));
}

/** For names that the modeller chose. */
export function checkDistinct<T extends Named>(columns: T[]): T[] {
  const seen = new Set<string>();
  for (const { name } of columns) {
    if (seen.has(name.toLowerCase()))
      throw new PenstockError(`Two columns would be called "${name}". Choose another name.`);
    seen.add(name.toLowerCase());
  }
  return columns;
}
