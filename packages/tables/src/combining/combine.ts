import { constants, copyFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, PenstockError, quoteList } from '@penstock/model';
import type { Context } from '../context.ts';
import { streamTexts } from '../database/database.ts';
import { FORMATS, type FormatWith } from '../formats/formats.ts';
import { relationOf, valueOfColumn } from '../table/relation.ts';
import { loadTable, type Table } from '../table/table.ts';
import { type Omitted, omittedSql } from '../table/values.ts';
import { writeTableFile } from '../writing/files.ts';
import { merged, type NewRow } from './merge.ts';
import { asUnfit, type Chunks, type Job, type Row, type StoredFile, UnfitFileError } from './stored-file.ts';

export interface CombineOptions {
  format: FormatWith<{ combine: unknown }>;
  escapeFormulas: boolean;
  /** Told how many values got a quote, in place of a warning. */
  onEscaped?(count: number): void;
  mode: 'append' | 'merge';
  /** The rest is for a merge. */
  key?: string[] | undefined;
  /** The column whose highest value wins among rows of one key, if the table has it. Otherwise the last row wins. */
  newest?: string | undefined;
  /** A stored row takes no part in that. */
  overridesStored?: boolean | undefined;
  /** All columns that the source has ever given. Unless `partial`, those that the table lacks become null. */
  sourceColumns?: string[] | undefined;
  /** Keys that a row never had keep their stored values, and so do the nulls that come out of SQL. */
  partial?: boolean | undefined;
  /** With `partial`: so do all nulls. */
  nullsAreAbsent?: boolean | undefined;
}

/** The table's rows, in the file's spelling. */
async function* newRows({ table, context }: Job, file: StoredFile, omitted?: Omitted): AsyncGenerator<NewRow[]> {
  const stored = await loadTable(table);
  const values = stored.columns.map(valueOfColumn);
  const columns = values.map((value) => ({ value, name: file.nameOf(value.name) }));
  const texts = `[${values.map(file.textSql).join(', ')}]::VARCHAR[]`;
  const flags = `[${omitted ? values.map((value) => omittedSql(value, omitted) ?? 'false').join(', ') : ''}]::BOOLEAN[]`;
  const sqlFrom = (given: number) => {
    const { from, inOrder } = relationOf(stored, stored.columns, { from: given });
    return `SELECT concat('[', to_json(${texts}), ',', to_json(${flags}), ']') FROM ${from} ${inOrder}`;
  };
  for await (const lines of streamTexts(sqlFrom, context.signal)) {
    yield lines.map((line) => {
      const [given, isOmitted]: [(string | null)[], boolean[]] = JSON.parse(line);
      const cells: Row['cells'] = new Map();
      const unstated: string[] = [];
      for (const [place, { name, value }] of columns.entries()) {
        const text = given[place] ?? null;
        cells.set(name, text === null ? null : file.cellOf(text, value));
        if (text === null && isOmitted[place]) unstated.push(name);
      }
      return { cells, unstated };
    });
  }
}

async function* chained(...all: Chunks<Row>[]): AsyncGenerator<Row[]> {
  for (const chunks of all) yield* chunks;
}

async function append(job: Job, file: StoredFile): Promise<void> {
  const added = newRows(job, file);
  await (file.append ? file.append(added) : file.write(chained(file.rows(), added)));
}

async function merge(job: Job, file: StoredFile, options: CombineOptions): Promise<void> {
  const { key = [], newest, sourceColumns = [], partial, nullsAreAbsent } = options;
  const names = job.table.columns.map(({ name }) => name);
  const missing = key.filter((name) => !names.includes(name));
  if (key.length === 0 || missing.length > 0) {
    const fault = key.length === 0 ? 'A merge needs a `key`' : `The rows lack the \`key\` column ${quoteList(missing)}`;
    throw new PenstockError(`${fault}. The columns are ${quoteList(names)}.`, { field: 'key' });
  }
  const given = new Set(names.map(file.nameOf));
  const rules = {
    key: key.map(file.nameOf),
    newest: newest !== undefined && names.includes(newest) ? file.nameOf(newest) : undefined,
    overridesStored: options.overridesStored,
    emptied: partial ? [] : sourceColumns.map(file.nameOf).filter((name) => !given.has(name)),
  };
  const omitted = partial ? (nullsAreAbsent ? 'nulls' : 'unstated') : undefined;
  await file.write(merged(file, newRows(job, file, omitted), rules, job.context));
}

/** Writes to `draft` the rows of `existing`, which may be missing, with the table's rows appended or merged. */
export async function writeCombinedFile(
  table: Table,
  { existing, draft }: { existing: string; draft: string },
  options: CombineOptions,
  context: Context,
): Promise<void> {
  const { format, mode } = options;
  const { size } = await stat(existing).catch((error) => {
    if (codeOf(error) === 'ENOENT') return { size: 0 };
    throw error;
  });
  if (size === 0 && (mode === 'append' || table.rowCount === 0)) return writeTableFile(table, draft, options, context);
  if (table.rowCount === 0) return copyFile(existing, draft, constants.COPYFILE_FICLONE);

  const job = { ...options, table, existing: { path: existing, size }, draft, context };
  try {
    const file = await FORMATS[format].combine(job).catch((error) => {
      throw size > 0 ? asUnfit(error) : error;
    });
    await (mode === 'append' ? append(job, file) : merge(job, file, options));
  } catch (error) {
    if (!(error instanceof UnfitFileError)) throw error;
    throw new PenstockError(
      `Rows cannot be added to "${path.basename(existing)}": ${error.message}. ` +
        'The file is as it was. Put that right, move the file away, or choose another `path`.',
      { field: 'path', cause: error },
    );
  }
}
