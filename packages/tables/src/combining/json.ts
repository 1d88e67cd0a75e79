import { constants, copyFile } from 'node:fs/promises';
import type { Bytes } from '@penstock/model';
import { Cursor } from '../reading/json/cursor.ts';
import { Unexpected } from '../reading/json/lexer.ts';
import * as B from '../staging/bytes.ts';
import { jsonSql } from '../table/values.ts';
import {
  asUnfit,
  type Chunks,
  endsLine,
  inChunks,
  type Job,
  type Row,
  type StoredFile,
  UnfitFileError,
  utf8Of,
  writeText,
} from './stored-file.ts';

export const textOfJson = (cell: string): string => (cell[0] === '"' ? JSON.parse(cell) : cell);

function takeRow(cursor: Cursor, shape: string): Row {
  if (cursor.peek() !== B.OPEN_OBJECT) throw new UnfitFileError(`it is not ${shape}`);
  const start = cursor.takeValue(0);
  const buffer = cursor.bytes.subarray(start, cursor.at);
  const members = new Cursor({ buffer, size: buffer.length });
  const cells: Row['cells'] = new Map();
  // Each turn starts on the opening brace or on a comma.
  for (members.at++; members.peek() === B.QUOTE; members.at++) {
    const name = members.takeKey();
    const cell = members.textFrom(members.takeValue(0));
    cells.set(name, cell === 'null' ? null : cell);
    members.peek();
  }
  return { cells, raw: buffer.toString() };
}

function* rowsOfLines(cursor: Cursor): Generator<Row> {
  while (cursor.peek() !== B.END) yield takeRow(cursor, 'JSON Lines, with an object on each line');
}

function* rowsOfList(cursor: Cursor): Generator<Row> {
  const shape = 'one JSON list of objects';
  if (cursor.peek() === B.END) return;
  if (cursor.peek() !== B.OPEN_LIST) throw new UnfitFileError(`it is not ${shape}`);
  cursor.at++;
  for (let isFirst = true; cursor.peek() !== B.CLOSE_LIST; isFirst = false) {
    if (!isFirst && cursor.peek() !== B.COMMA) throw new Unexpected(cursor.at, 'a comma or ]');
    if (!isFirst) cursor.at++;
    yield takeRow(cursor, shape);
  }
  cursor.at++;
  if (cursor.peek() !== B.END) throw new UnfitFileError(`it is not ${shape}`);
}

function* rowsOf(text: Bytes, read: (cursor: Cursor) => Generator<Row>): Generator<Row> {
  const cursor = new Cursor(text);
  try {
    yield* read(cursor);
  } catch (error) {
    throw asUnfit(error instanceof Unexpected ? cursor.explain(error, undefined) : error);
  }
}

const objectOf = ({ cells, raw }: Row): string =>
  raw ?? `{${Array.from(cells, ([name, cell]) => `${JSON.stringify(name)}:${cell}`).join(',')}}`;

const SPELLING = {
  nameOf: (column: string) => column,
  textSql: jsonSql,
  cellOf: (text: string) => text,
  textOf: textOfJson,
};

export async function openJson(job: Job): Promise<StoredFile> {
  const text = await utf8Of(job);
  let count = 0;
  const item = (row: Row) => `${count++ > 0 ? ',' : ''}\n${objectOf(row)}`;
  return {
    ...SPELLING,
    rows: () => inChunks(rowsOf(text, rowsOfList)),
    write: (rows) => writeText(job.draft, rows, item, job.context, { before: '[', after: '\n]\n' }),
  };
}

export async function openJsonLines(job: Job): Promise<StoredFile> {
  const { existing, draft, context } = job;
  const text = await utf8Of(job);
  const line = (row: Row) => `${objectOf(row)}\n`;

  async function append(rows: Chunks<Row>): Promise<void> {
    // The first row shows the format. Without a final line break the last may be cut short, so then all are read.
    const isClosed = endsLine(text);
    for (const _ of rowsOf(text, rowsOfLines)) if (isClosed) break;
    await copyFile(existing.path, draft, constants.COPYFILE_FICLONE);
    await writeText(draft, rows, line, context, { before: isClosed ? '' : '\n', flags: 'a' });
  }

  return {
    ...SPELLING,
    rows: () => inChunks(rowsOf(text, rowsOfLines)),
    write: (rows) => writeText(draft, rows, line, context),
    append,
  };
}
