import { constants, copyFile, rm } from 'node:fs/promises';
import type { Context } from '../context.ts';
import { FORMATS, type WritableFormat } from '../formats/formats.ts';
import { type Split, splitRows } from '../table/split.ts';
import type { Table } from '../table/table.ts';
import { type ExportOptions, exportOf } from './export.ts';
import { dealLines, writeLines } from './lines.ts';

type FileOptions = ExportOptions & { format: WritableFormat };

/** Writes just that path; the caller puts it in place. */
export async function writeTableFile(
  table: Table,
  file: string,
  options: FileOptions,
  context: Context,
): Promise<void> {
  const [format, rows] = [FORMATS[options.format], await exportOf(table, file, options, context)];
  await ('lines' in format ? writeLines(rows, await format.lines(rows)) : format.write(rows));
}

/** For each part in turn, a function that writes its rows to a path. It holds until the next is asked for. */
export async function* partWriters(
  table: Table,
  split: Split,
  options: Omit<FileOptions, 'view'>,
  context: Context,
): AsyncGenerator<[part: number, write: (file: string) => Promise<void>]> {
  const format = FORMATS[options.format];
  if (split.count < 2 || !('lines' in format)) {
    for await (const [part, rows] of splitRows(table, split, context))
      yield [part, (file) => writeTableFile(rows, file, options, context)];
    return;
  }
  // A statement for each file would take longer to plan than a few thousand rows take to write.
  const rows = await exportOf(table, '', options, context);
  for (const [part, dealt] of (await dealLines(rows, await format.lines(rows), split)).entries()) {
    yield [part, (file) => copyFile(dealt, file, constants.COPYFILE_FICLONE)];
    await rm(dealt);
  }
}
