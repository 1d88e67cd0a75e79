import { formatCount, LIMITS, PenstockError, shorten } from '@penstock/model';

const fold = (name: string): string => name.toLowerCase();

/** Where names clash, ignoring case, the later gets _2, _3…, and never a name that another column came with. */
export function distinctNames(names: readonly string[], warn?: (message: string) => void): string[] {
  const given = new Set(names.map(fold));
  const lastSuffix = new Map<string, number>();
  const renamed: string[] = [];
  const distinct = names.map((name) => {
    let suffix = lastSuffix.get(fold(name));
    lastSuffix.set(fold(name), 1);
    if (suffix === undefined) return name;
    do suffix++;
    while (given.has(fold(`${name}_${suffix}`)));
    lastSuffix.set(fold(name), suffix);
    renamed.push(`"${shorten(name, 80)}" is now "${shorten(name, 80)}_${suffix}"`);
    return `${name}_${suffix}`;
  });
  if (renamed.length > 0) {
    const more = renamed.length > 20 ? ` and ${formatCount(renamed.length - 20)} more` : '';
    warn?.(`Columns would share a name, so ${renamed.slice(0, 20).join(', ')}${more}.`);
  }
  return distinct;
}

/** `given`, if `name` is what `distinctNames` made of it. */
export const clashedName = (given: string | undefined, name: string): string | undefined =>
  name !== given && name.replace(/_\d+$/, '') === given ? given : undefined;

/** Tells apart the twins in a header, so that the second "a" of one page meets the second "a" of the next. */
export function columnKeys(names: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((name) => {
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    return `${earlier}:${name}`;
  });
}

const UNSPELLABLE = /^$|\0|\p{Surrogate}/u;

/** The names for SQL and Parquet, which have no spelling for an empty name, a NUL or half a surrogate pair. */
export function spellableNames(names: readonly string[], reserved: readonly string[] = []): string[] {
  const isUsable = (name: string) => !UNSPELLABLE.test(name) && !reserved.includes(fold(name));
  const taken = new Set(names.map(fold));
  return names.map((name, index) => {
    if (isUsable(name)) return name;
    let standIn = `column${index + 1}`;
    while (taken.has(standIn)) standIn += '_';
    return standIn;
  });
}

/** The names that further columns get after those that a table has. */
export function addedNames(columns: { name: string }[], wanted: string[], warn: (message: string) => void): string[] {
  const given = [...columns.map(({ name }) => name), ...wanted];
  checkColumnCount(given.length);
  return distinctNames(given, warn).slice(columns.length);
}

const tooManyKeys = (problem: string): PenstockError =>
  new PenstockError(
    `${problem} If the keys are ids, end \`rootPath\` with * to make each value a row (*.* for a list of such objects), and set \`keyColumn\` to keep its key.`,
    { code: 'rows-not-found', field: 'rootPath' },
  );

export function checkColumnCount(count: number): void {
  if (count > LIMITS.columns)
    throw tooManyKeys(`The rows have more columns than the limit of ${formatCount(LIMITS.columns)}.`);
}

/** A null costs as much as a value, so rows that each bring a column cost by the square of their number. */
export function checkNewKeys(rowsWithNewKeys: number, rowCount: number): void {
  if (rowsWithNewKeys <= Math.max(LIMITS.rowsWithNewKeys, rowCount / 10)) return;
  throw tooManyKeys(
    `${formatCount(rowsWithNewKeys)} of ${formatCount(rowCount)} rows have a key that no row before them has, so their table would be nearly all nulls. The limit is ${formatCount(LIMITS.rowsWithNewKeys)} such rows.`,
  );
}
