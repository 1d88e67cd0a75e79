import { canonicalJson, isJsonObject, type Json, type JsonObject, plainName, textOf, valueAt } from '@penstock/model';

const ID_NAMES = ['id', 'idstr', 'uuid', 'guid', 'gid', 'sid', 'pk', 'objectid', 'key'];

export const idKeyOf = (row: JsonObject): string | undefined =>
  ID_NAMES.flatMap((name) => Object.keys(row).filter((key) => plainName(key) === name && isId(row[key])))[0];

function isId(value: Json | undefined): boolean {
  return value !== undefined && value !== null && value !== '' && !Array.isArray(value) && !isJsonObject(value);
}

/** The column that tells these rows apart, if they have one. As a dotted path, it may lie in a nested object. */
export function idColumn(rows: JsonObject[]): string | undefined {
  const [first] = rows;
  if (!first) return undefined;
  // A column such as user_id may differ on one page by chance, so only a leading one is trusted.
  const own =
    idKeyOf(first) ??
    Object.keys(first)
      .slice(0, 1)
      .find((name) => /(?:_id|[a-z]I[dD])$/.test(name));
  const nested = Object.entries(first).flatMap(([key, child]) => {
    const id = isJsonObject(child) ? idKeyOf(child) : undefined;
    return id ? [`${key}.${id}`] : [];
  });
  return (own ? [own] : nested).find((path) => {
    const ids = rows.map((row) => valueAt(row, path));
    return ids.every(isId) && new Set(ids.map((id) => textOf(id ?? null))).size === rows.length;
  });
}

/** Tells rows apart by their id where they have one, since counters and signed links change between two replies. */
export function identityOf(rows: JsonObject[]): (row: JsonObject) => string {
  const key = idColumn(rows);
  // A nested id may be that of an author or a product, which comes again on a later page.
  return (row) => canonicalJson(key !== undefined && isId(row[key]) ? row[key] : row);
}
