// What a query does to rows, as far as its text tells.

const NAME = String.raw`(?:"[^"]+"|[\p{L}\p{N}_]+)`;

export const VOLATILE =
  /\b(now|today|random|uuid\w*|gen_random_uuid|row_number)\s*\(|\bcurrent_(timestamp|date|time)\b|\$\{?run\./i;
export const AGGREGATES = /\bGROUP\s+BY\b|\bOVER\s*\(/i;

/** The column of a query's input that one of its result is, unless the query computes it. */
export function beforeQuery(column: string, query: string): string | undefined {
  const name = `"?${column.replace(/[^\w\s]/g, '\\$&')}"?`;
  const definitions =
    query.match(new RegExp(String.raw`(\bAS\s+|\)\s+)${name}(?![\w(])|\b${name}\s*:(?!:)`, 'gi')) ?? [];
  if (definitions.length === 0) return column;
  const alias = new RegExp(String.raw`(?:\bSELECT|\bDISTINCT|,)\s+(?:${NAME}\.)?(${NAME})\s+AS\s+`, 'giu');
  const plain = [...query.matchAll(alias)].find((found) =>
    new RegExp(`^${name}(?!\\w)`, 'i').test(query.slice(found.index + found[0].length)),
  );
  return definitions.length === 1 ? plain?.[1]?.replaceAll('"', '') : undefined;
}
