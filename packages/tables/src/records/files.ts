import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { queryOne, streamTexts } from '../database/database.ts';
import { delimitedScan, literal } from '../database/sql-text.ts';
import { ZERO } from '../staging/bytes.ts';
import { countOf } from '../table/write.ts';

export function copyTo(file: string, select: string, signal: AbortSignal | undefined): Promise<number> {
  const options = 'FORMAT parquet, USE_TMP_FILE false, DICTIONARY_SIZE_LIMIT 1024, ROW_GROUP_SIZE 32768';
  return countOf(`COPY (${select}) TO ${literal(path.resolve(file))} (${options})`, signal);
}

/** Hands DuckDB stretches of places, each with a word for every one of `labels`. Gives a query of a row for each place. */
export async function placesFrom(
  file: string,
  stretches: Iterable<[from: number, count: number, ...words: string[]]>,
  labels: string[] = [],
): Promise<string> {
  function* chunks(): Generator<string> {
    let lines = [['from', 'count', ...labels].join(',')];
    for (const stretch of stretches) {
      if (lines.push(stretch.join(',')) < 10_000) continue;
      yield `${lines.join('\n')}\n`;
      lines = [];
    }
    yield lines.join('\n');
  }
  await writeFile(file, chunks());
  const scan = delimitedScan([file], { width: 2 + labels.length, longestLine: 0 }, `header = true, delim = ','`);
  const named = labels.map((label, index) => `, c${index + 2} AS ${label}`).join('');
  return `SELECT unnest(range(c0::BIGINT, c0::BIGINT + c1::BIGINT)) AS place${named} FROM ${scan}`;
}

/** Sets the flag of each place that a query gives. */
export async function flagsOf(count: number, select: string, signal: AbortSignal | undefined): Promise<Uint8Array> {
  const flags = new Uint8Array(count);
  if (count === 0) return flags;
  const [digits = ''] = await queryOne(
    `SELECT bitstring_agg(place, 0, ${count - 1})::VARCHAR FROM (${select})`,
    signal,
  );
  for (let place = 0; place < digits.length; place++) flags[place] = digits.charCodeAt(place) - ZERO;
  return flags;
}

/** The rows of a query that has an order, as objects. They hold no number that is too long for a double. */
export async function* objectsOf<T>(
  select: string,
  order: string,
  signal: AbortSignal | undefined,
): AsyncGenerator<T[]> {
  const from = (given: number): string =>
    `SELECT to_json(found)::VARCHAR FROM (${select}) found ORDER BY ${order} OFFSET ${given}`;
  for await (const texts of streamTexts(from, signal)) yield texts.map((text) => JSON.parse(text));
}
