import path from 'node:path';

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** DuckDB's parser stops at a NUL, so that character is put in by a function. */
export function literal(text: string): string {
  const pieces = text.split('\0').map((piece) => `'${piece.replaceAll("'", "''")}'`);
  return pieces.length === 1 ? pieces.join('') : `concat(${pieces.join(', chr(0), ')})`;
}

export const listOf = (items: string[]): string => `[${items.join(', ')}]`;

/** DuckDB reads every path as a glob. */
export const globFor = (file: string): string => path.resolve(file).replace(/[*?[]/g, '[$&]');

export const parquetScan = (file: string): string =>
  `read_parquet(${literal(globFor(file))}, hive_partitioning = false)`;

export const matches = (text: string, pattern: string): string => `regexp_full_match(${text}, ${literal(pattern)})`;

export const replaced = (text: string, pattern: string, by = ''): string =>
  `regexp_replace(${text}, ${literal(pattern)}, ${literal(by)}, 'g')`;

export const extracted = (text: string, pattern: string, group = 1): string =>
  `regexp_extract(${text}, ${literal(pattern)}, ${group})`;

const MiB = 1024 * 1024;
/** Each parallel piece of a file gets buffers for every column, which past this width cost far more than they save. */
const WIDEST_PARALLEL_SCAN = 500;
/** The parallel reader gives up on a line that is longer than one of its pieces. */
const LONGEST_PARALLEL_LINE = MiB / 4;

/** Delimited files as text columns c0, c1…. Nothing is sniffed: the sniffer drops rows and changes values. */
export function delimitedScan(files: string[], shape: { width: number; longestLine: number }, options: string): string {
  const columns = Array.from({ length: shape.width }, (_, index) => `c${index}: 'VARCHAR'`);
  const line = Math.max(MiB, shape.longestLine + 1024);
  const isParallel = shape.width <= WIDEST_PARALLEL_SCAN && shape.longestLine <= LONGEST_PARALLEL_LINE;
  return `read_csv(${listOf(files.map((file) => literal(globFor(file))))}, columns = {${columns.join(', ')}},
    auto_detect = false, hive_partitioning = false, compression = 'none', allow_quoted_nulls = false,
    max_line_size = ${line}, buffer_size = ${Math.max(4 * MiB, 2 * line)}, parallel = ${isParallel}, ${options})`;
}

/** In halves, since a long chain is deeper than the parser goes. */
export function joinedBy(word: 'AND' | 'OR', tests: string[]): string {
  if (tests.length < 2) return tests[0] ?? String(word === 'AND');
  const half = tests.length >> 1;
  return `(${joinedBy(word, tests.slice(0, half))} ${word} ${joinedBy(word, tests.slice(half))})`;
}

/** For a test in each of many columns: an OR takes DuckDB a millisecond to set up. Null only if all tests are. */
export const anyOf = (tests: string[]): string => `greatest(${tests.join(', ')})`;
