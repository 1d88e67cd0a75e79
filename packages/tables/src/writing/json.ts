import { writeFile } from 'node:fs/promises';
import { objectSql } from '../table/values.ts';
import { type Export, writeLines } from './export.ts';

export async function writeJson(rows: Export): Promise<void> {
  const count = await writeLines(rows, objectSql(rows.values), `, PREFIX '[\n', NEW_LINE ',\n', SUFFIX '\n]\n'`);
  if (count === 0) await writeFile(rows.file, '[]\n');
}

export async function writeJsonLines(rows: Export): Promise<void> {
  await writeLines(rows, objectSql(rows.values), '');
}
