import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type Bytes, PenstockError } from '@penstock/model';
import type { Context } from '../context.ts';
import { toUtf8 } from '../reading/charset.ts';
import { sliceOf } from '../staging/window.ts';
import type { NamedValue } from '../table/relation.ts';
import type { Table } from '../table/table.ts';

/** A value as its format spells it, so that a stored one is written back untouched. */
export type Cell = string | null;

export interface Row {
  cells: Map<string, Cell>;
  /** Of a stored row in a text file: all of it, as it stands. */
  raw?: string;
}

export type Chunks<T> = AsyncIterable<T[]> | Iterable<T[]>;

/** A file of one format, opened to take the rows of a table. */
export interface StoredFile {
  /** What the file calls a column of the table. */
  nameOf(column: string): string;
  rows(): Chunks<Row>;
  /** SQL for the text that `cellOf` takes. */
  textSql(value: NamedValue): string;
  cellOf(text: string, value: NamedValue): Cell;
  /** What a cell says, for keys and for `newest`. */
  textOf(cell: string): string;
  write(rows: Chunks<Row>): Promise<void>;
  /** Where the stored bytes can be copied as they are: writes them, and then these rows. */
  append?: ((rows: Chunks<Row>) => Promise<void>) | undefined;
}

export interface Job {
  table: Table;
  /** Of size 0 if there is no file yet. */
  existing: Bytes & { path: string };
  draft: string;
  escapeFormulas: boolean;
  onEscaped?(count: number): void;
  context: Context;
}

/** The stored file cannot take rows without harm. The message is a clause that starts with "it" or the like. */
export class UnfitFileError extends PenstockError {}

/** Gives an error of reading as the stored file's fault. */
export function asUnfit(error: unknown): unknown {
  if (!(error instanceof PenstockError) || error instanceof UnfitFileError) return error;
  return new UnfitFileError(`it cannot be read. ${error.message.replace(/\.$/, '')}`, { cause: error });
}

/** The text, without a byte-order mark. */
export async function utf8Of({ existing, context }: Job): Promise<Bytes> {
  if (existing.size === 0) return { buffer: Buffer.alloc(0), size: 0 };
  const refusal = new UnfitFileError('it is not text in UTF-8');
  if (/^(fffe|feff|0000)/.test(sliceOf(existing, 0, 2).toString('hex'))) throw refusal;
  return toUtf8(existing, 'utf-8', context).catch((error) => {
    throw error instanceof PenstockError ? refusal : error;
  });
}

export const endsLine = (bytes: Bytes): boolean =>
  bytes.size === 0 || /[\r\n]/.test(sliceOf(bytes, bytes.size - 1).toString());

const CHUNK_ROWS = 1000;

export function* inChunks<T>(items: Iterable<T>): Generator<T[]> {
  let chunk: T[] = [];
  for (const item of items) {
    if (chunk.push(item) < CHUNK_ROWS) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

export async function writeText<T>(
  file: string,
  chunks: Chunks<T>,
  spell: (item: T) => string,
  { signal }: Context,
  { before = '', after = '', flags = 'w' } = {},
): Promise<void> {
  async function* texts() {
    yield before;
    for await (const chunk of chunks) yield chunk.map(spell).join('');
    yield after;
  }
  await pipeline(texts, createWriteStream(file, { flags }), signal ? { signal } : {});
}
