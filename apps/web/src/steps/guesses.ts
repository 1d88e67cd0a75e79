import { type Column, type JsonObject, plainName, textOf } from '@penstock/model';

function pairsOf(name: string): string[] {
  const marked = ` ${plainName(name)} `;
  return Array.from({ length: marked.length - 1 }, (_, at) => marked.slice(at, at + 2));
}

/** From 0 to 1: the share of their pairs of letters that two names have in common. */
function likeness(one: string, other: string): number {
  const [left, right] = [pairsOf(one), pairsOf(other)];
  return (2 * left.filter((pair) => right.includes(pair)).length) / (left.length + right.length);
}

/** The column that one which has gone is probably called now. */
export function likelyName(gone: string, columns: string[]): string | undefined {
  const holds = (name: string) => plainName(gone).length > 1 && plainName(name).endsWith(plainName(gone));
  const scored = columns.map((name) => ({ name, score: likeness(gone, name) + (holds(name) ? 0.3 : 0) }));
  return scored.filter(({ score }) => score >= 0.5).sort((a, b) => b.score - a.score)[0]?.name;
}

export interface Sample {
  columns: Column[];
  rows: JsonObject[];
  /** It has all the rows of its table. */
  isWhole?: boolean;
}

export interface KeyPair {
  own: string;
  its: string;
}

const MOST_COLUMNS = 100;

function keysOf({ columns, rows }: Sample) {
  return columns
    .filter(({ type }) => type !== 'boolean')
    .slice(0, MOST_COLUMNS)
    .map(({ name }) => {
      const values = rows.flatMap((row) => ((row[name] ?? null) === null ? [] : textOf(row[name] ?? null)));
      return { name, count: values.length, values: new Set(values) };
    });
}

/** How far names say that a column points at another, as `customer_id` does at the `id` of `customers`. */
function namesFit(own: string, its: string, table: string): number {
  const [left, right] = [plainName(own), plainName(its)];
  const stem = plainName(table).replace(/(ies|e?s|y|e)$/, '');
  if (left !== right && left.includes(stem) && (left.endsWith(right) || right === 'id')) return 1;
  // Two tables' own ids are rarely the same thing.
  if (left === right) return left === 'id' ? 0.2 : 0.9;
  return left.endsWith(right) || right.endsWith(left) ? 0.6 : 0;
}

/** The pairs of columns by which two tables are likely to be joined, the likeliest first. */
export function suggestKeys(own: Sample, its: Sample, table: string): KeyPair[] {
  const theirs = keysOf(its);
  const scored = keysOf(own).flatMap((left) =>
    theirs.map((right) => {
      const found = [...left.values].filter((value) => right.values.has(value)).length / Math.max(1, left.values.size);
      const isKey = right.values.size / Math.max(1, right.count);
      const names = namesFit(left.name, right.name, table);
      const isRuledOut = found === 0 && its.isWhole && left.count > 0 && right.count > 0;
      return { own: left.name, its: right.name, score: isRuledOut ? 0 : (found * 0.8 + names) * (0.5 + isKey / 2) };
    }),
  );
  const best = scored.filter(({ score }) => score >= 0.55).sort((a, b) => b.score - a.score);
  // What is far behind the best is chance, as where small numbers are also ids.
  return best
    .filter(({ score }) => score > 0.6 * (best[0]?.score ?? 0))
    .slice(0, 3)
    .map(({ own, its }) => ({ own, its }));
}

/** What most of these values have between their parts. */
export function likelySeparator(values: string[]): string {
  const count = (mark: string) => values.filter((value) => value.includes(mark)).length;
  return [', ', ',', ';', '|', '@', ' - ', ' ', '/', '-', '_', ':', '.'].sort((a, b) => count(b) - count(a))[0] ?? ',';
}
