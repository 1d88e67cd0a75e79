import { constants, copyFile } from 'node:fs/promises';
import path from 'node:path';
import { PenstockError } from '@penstock/model';
import { spellableNames } from '../table/names.ts';
import type { NamedValue } from '../table/relation.ts';
import { ROWS_FILE } from '../table/table.ts';
import { copyToParquet, countOf } from '../table/write.ts';
import type { Export } from './export.ts';

export async function writeParquet(rows: Export): Promise<void> {
  const { table, isWhole, values, from, order, file, context } = rows;
  for (const { name } of values.filter(({ type, unchecked }) => type === 'json' && unchecked)) {
    context.warn(
      `The column "${name}" holds half of a surrogate pair, which Parquet cannot, so its values are written as JSON text.`,
    );
  }
  if (
    isWhole &&
    values.length > 0 &&
    table.columns.every((column) => column.stored === column.name && !column.outcomes && !column.presence)
  ) {
    // Not a hard link: whoever then edited the export would edit the run's table.
    return copyFile(path.join(table.dir, ROWS_FILE), file, constants.COPYFILE_FICLONE);
  }
  if (values.length === 0 && table.rowCount > 0)
    throw new PenstockError('These rows have no columns, and a Parquet file needs one.');
  // With no rows and no known columns there must still be a file that readers can open.
  const filled: NamedValue[] = values.length > 0 ? values : [{ name: '', type: 'text', sql: 'NULL::VARCHAR' }];
  const names = spellableNames(filled.map(({ name }) => name));
  for (const [place, { name }] of values.entries()) {
    if (names[place] !== name)
      context.warn(`Parquet cannot name a column ${JSON.stringify(name)}, so it is "${names[place]}" there.`);
  }
  await countOf(copyToParquet({ values: filled, from: `${from} ${order}` }, names, file), context.signal);
}
