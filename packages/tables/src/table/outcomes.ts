import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Context } from '../context.ts';
import { addedNames } from './names.ts';
import { createTable, filesOf, linkFiles, loadTable, type StoredColumn, type Table } from './table.ts';

/** What became of `count` rows from the place `from`, which went in one request. */
export interface Outcome {
  from: number;
  count: number;
  status: number | null;
  /** JSON text. */
  response: string | null;
  error: string | null;
}

const FIELDS = [
  { stored: 'status', type: 'integer' },
  { stored: 'response', type: 'json' },
  { stored: 'error', type: 'text' },
] as const;

const LONE_SURROGATE = /\p{Surrogate}/gu;
const ESCAPED_LONE_SURROGATE = /\\ud[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..)\\ud[c-f]/i;
const WRITE_BYTES = 1024 * 1024;

/** The table plus `_status`, `_response` and `_error`, which are kept once a request and joined when read. */
export async function withOutcomes(
  table: Table,
  dir: string,
  outcomes: Iterable<Outcome> | AsyncIterable<Outcome>,
  context: Context,
): Promise<Table> {
  const source = await loadTable(table);
  const wanted = FIELDS.map((field) => `_${field.stored}`);
  const names = addedNames(source.columns, wanted, context.warn);
  const file = `outcomes-${filesOf(source).length}.jsonl`;
  let longestLine = 0;
  let unchecked = false;

  async function* lines(): AsyncGenerator<string> {
    let pending = '';
    for await (const { from, count, status, ...texts } of outcomes) {
      // In JSON a raw line break is only ever layout, and a row must stay on one line.
      const json = texts.response
        ?.replace(/[\r\n]\s*/g, '')
        .replace(LONE_SURROGATE, '\uFFFD')
        .trim();
      const response = json && json !== 'null' ? json : null;
      const error = texts.error?.replace(LONE_SURROGATE, '\uFFFD') ?? null;
      const line = `${JSON.stringify({ first: from, count, status, response, error })}\n`;
      unchecked ||= ESCAPED_LONE_SURROGATE.test(response ?? '');
      longestLine = Math.max(longestLine, Buffer.byteLength(line));
      pending += line;
      if (pending.length < WRITE_BYTES) continue;
      yield pending;
      pending = '';
    }
    yield pending;
  }

  return createTable(dir, async () => {
    await linkFiles(source, dir);
    await rm(path.join(dir, file), { force: true });
    await writeFile(path.join(dir, file), lines(), { signal: context.signal });
    const added = FIELDS.map(
      (field, index): StoredColumn => ({ ...field, name: names[index] ?? '', outcomes: file, longestLine, unchecked }),
    );
    return { rowCount: source.rowCount, columns: [...source.columns, ...added] };
  });
}
