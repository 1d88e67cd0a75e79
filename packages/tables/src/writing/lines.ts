import { appendFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { scratchFile } from '../context.ts';
import { streamTexts } from '../database/database.ts';
import { literal } from '../database/sql-text.ts';
import type { Split } from '../table/split.ts';
import { countOf } from '../table/write.ts';
import type { Export } from './export.ts';

const HELD_CHARACTERS = 16 * 1024 * 1024;

/** A file that is one text for each row. */
export interface Lines {
  /** SQL for a row's text. */
  line: string;
  head: string;
  between: string;
  tail: string;
  /** The whole file, where there are no rows. */
  empty: string;
}

export async function writeLines({ from, order, file, context }: Export, lines: Lines): Promise<void> {
  const { line, head, between, tail, empty } = lines;
  // Rows without columns have no lines in CSV.
  if (between === '') return writeFile(file, empty);
  // DuckDB takes no empty head, and without one ends each line as it parts them.
  const frame = head ? `, PREFIX ${literal(head)}, SUFFIX ${literal(tail)}` : '';
  const count = await countOf(
    `COPY (SELECT ${line} FROM ${from} ${order}) TO ${literal(path.resolve(file))}
      (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', COMPRESSION none, USE_TMP_FILE false, NEW_LINE ${literal(between)}${frame})`,
    context.signal,
  );
  if (count === 0) await writeFile(file, empty);
}

/** Deals the lines out to a scratch file for each part, in one pass. Every part must have a row. */
export async function dealLines({ from, order, context }: Export, lines: Lines, { count, partOf }: Split) {
  const files = Array.from({ length: count }, () => ({
    path: scratchFile(context),
    held: [] as string[],
    before: lines.head,
  }));
  const flush = async (end: string): Promise<void> => {
    for (const file of files) {
      const text = file.held.length > 0 ? file.before + file.held.splice(0).join(lines.between) : undefined;
      if (text !== undefined) file.before = lines.between;
      if (text || end) await appendFile(file.path, (text ?? '') + end);
    }
  };
  let [place, characters] = [0, 0];
  const select = (given: number) => `SELECT ${lines.line} FROM ${from} ${order} OFFSET ${given}`;
  for await (const texts of streamTexts(select, context.signal)) {
    for (const text of texts) {
      files[partOf[place++] ?? -1]?.held.push(text);
      characters += text.length;
    }
    if (characters < HELD_CHARACTERS) continue;
    await flush('');
    characters = 0;
  }
  await flush(lines.tail);
  return files.map((file) => file.path);
}
