// DuckDB's reserved words that someone might well call a node or a column.
export const KEYWORDS = new Set(
  `all and anti any array as asc at both by case cast check collate column constraint create cross default desc describe
  distinct do else end except false fetch for foreign from full glob group having in inner intersect into is join left
  like limit not null offset on only or order outer pivot primary qualify references returning right select semi show
  some summarize table then to true union unique unpivot using when where window with`.split(/\s+/),
);

const RARE_KEYWORDS = new Set(
  `analyse analyze asof asymmetric authorization binary collation columns concurrently deferrable freeze generated ilike
  initially isnull lambda lateral leading map natural notnull overlaps pivot_longer pivot_wider placing positional
  similar struct symmetric tablesample trailing try_cast tuple unpack variadic verbose`.split(/\s+/),
);

/** Whether a word in lower case can name a table only in quotes. */
export const isReserved = (word: string): boolean => KEYWORDS.has(word) || RARE_KEYWORDS.has(word);

export function quoteSqlName(name: string): string {
  return /^[a-z_]\w*$/i.test(name) && !isReserved(name.toLowerCase()) ? name : `"${name.replaceAll('"', '""')}"`;
}
