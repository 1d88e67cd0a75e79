import { isJsonObject, type Json, type JsonObject, PenstockError, plural, quoteList, stepInto } from '@penstock/model';

/** The column of a row that is not an object. */
export const VALUE_COLUMN = 'value';

export interface RootPath {
  /** As the modeller wrote it. */
  text: string;
  /** Undefined for the document itself. */
  steps: string | undefined;
  optional: boolean;
  /** The setting that it stands in, if not `rootPath`. */
  field?: string;
}

export function parseRootPath(text = ''): RootPath {
  const optional = text.endsWith('?');
  return { text, steps: (optional ? text.slice(0, -1) : text) || undefined, optional };
}

/** What is left of `steps` after the step `key`: false if they do not start with it, undefined if nothing is. */
export function stepsAfter(steps: string, key: string): string | undefined | false {
  if (steps === key) return undefined;
  return steps.startsWith(key) && steps[key.length] === '.' ? steps.slice(key.length + 1) : false;
}

export type Found = { keys: string[] } | { length: number } | { value: string };

/** `rest` is the part of the path that leads nowhere, and `found` what was there instead. */
export function missingPath(path: RootPath, rest: string, found: Found): PenstockError {
  const reached = path.steps?.slice(0, -rest.length - 1);
  const place = reached ? `at "${reached}"` : 'at the top';
  let what = 'value' in found ? `There is only ${found.value} ${place}` : '';
  if ('keys' in found) what = `The keys ${place} are ${quoteList(found.keys, 40)}`;
  if ('length' in found) what = `There is a list of ${plural(found.length, 'element')} ${place}, and * takes each`;
  const { field = 'rootPath' } = path;
  const isOfRows = field === 'rootPath';
  const remedy = isOfRows ? ' If it may be missing, end it with ?.' : '';
  return new PenstockError(`Nothing was found at \`${field}\` "${path.text}". ${what}.${remedy}`, {
    code: isOfRows ? 'rows-not-found' : undefined,
    field,
  });
}

export const noKey = (): PenstockError =>
  new PenstockError(
    '`keyColumn` takes the key that a * in `rootPath` stands for, but no * leads through an object. For records keyed by id, end `rootPath` with *.',
    { field: 'keyColumn' },
  );

const asRow = (value: Json): JsonObject => (isJsonObject(value) ? value : { [VALUE_COLUMN]: value });

/** The rows of a document that is already in memory. */
export function rowsAt(document: Json, rootPath: string | undefined): JsonObject[] {
  const path = parseRootPath(rootPath);
  const walk = (value: Json, steps: string | undefined): JsonObject[] => {
    if (steps === undefined) {
      if (Array.isArray(value)) return value.map(asRow);
      return value === null ? [] : [asRow(value)];
    }
    const afterStar = stepsAfter(steps, '*');
    if (afterStar !== false && value === null) return [];
    if (afterStar !== false && (Array.isArray(value) || isJsonObject(value))) {
      return Object.values(value).flatMap((child) => walk(child, afterStar));
    }
    const step = stepInto(value, steps);
    if (step) return walk(step.child, step.rest);
    if (path.optional) return [];
    if (Array.isArray(value)) throw missingPath(path, steps, { length: value.length });
    throw missingPath(path, steps, isJsonObject(value) ? { keys: Object.keys(value) } : { value: String(value) });
  };
  return walk(document, path.steps);
}
