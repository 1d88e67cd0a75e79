import type { Context } from '../context.ts';
import { FORMATS, type WritableFormat } from '../formats/formats.ts';
import type { Table } from '../table/table.ts';
import { type ExportOptions, exportOf } from './export.ts';

/** Writes just that path; the caller puts it in place. */
export async function writeTableFile(
  table: Table,
  file: string,
  options: ExportOptions & { format: WritableFormat },
  context: Context,
): Promise<void> {
  await FORMATS[options.format].write(await exportOf(table, file, options, context));
}
