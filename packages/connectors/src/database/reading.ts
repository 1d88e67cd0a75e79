import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { type Column, PenstockError } from '@penstock/model';
import { type Context, type Table, tableFromText } from '@penstock/tables';
import type { Dialect } from './driver.ts';

export const opensAsSelect = (query: string): boolean =>
  /^(select|with|values|table|)$/i.test(/^(?:\s|--.*|#.*|\/\*[\s\S]*?\*\/)*(\w*)/.exec(query)?.[1] ?? '');

export const notOneSelect = (): PenstockError =>
  new PenstockError('The query must be one SELECT statement: it runs in a read-only transaction.', { field: 'query' });

/** A table of the rows that `spool` writes as CSV. They stay text on their way, so that no parser rounds or shifts them. */
export async function readSpooled(
  dialect: Dialect,
  dir: string,
  context: Context,
  spool: (csvPath: string) => Promise<Column[]>,
): Promise<Table> {
  await mkdir(context.scratchDir, { recursive: true });
  const csvPath = path.join(context.scratchDir, `rows-${randomUUID()}.csv`);
  try {
    return await tableFromText(dir, { csvPath, columns: await spool(csvPath) }, context);
  } catch (error) {
    const words = dialect.wordsOf(error);
    if (words === undefined) throw error;
    throw new PenstockError(`${dialect.title} refused the query: ${words}`, { field: 'query' });
  } finally {
    await rm(csvPath, { force: true });
  }
}
