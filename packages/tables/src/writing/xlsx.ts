import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type ColumnType, formatCount, PenstockError } from '@penstock/model';
import yazl from 'yazl';
import { streamTexts } from '../database/database.ts';
import { cellSql, isNumeric } from '../table/values.ts';
import { countOf } from '../table/write.ts';
import type { Export } from './export.ts';
import { FIXED_PARTS, SHEET_END, SHEET_PATH, SHEET_START, STYLES } from './xlsx-parts.ts';

// The sheet is spelled here because the libraries for it need gigabytes for a million rows.

const MOST_ROWS = 1_048_575;
const MOST_CHARACTERS = 32_767;
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;
const EXCEL_DIGITS = 15;
/** Excel's calendar is wrong before March 1900, and it keeps time to the millisecond. */
const EXCEL_DATE = /^(?!1900-0[12])(19|[2-9]\d)\d\d-\d\d-\d\d(T[\d:]+\.\d{3}Z)?$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what XML cannot hold, or would not keep
const UNWRITABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd\p{Noncharacter_Code_Point}]|_(?=x[\da-f]{4}_)/giu;

export function textCell(text: string, column: string): string {
  if (text.length > MOST_CHARACTERS) {
    throw new PenstockError(
      `A value in the column "${column}" has ${formatCount(text.length)} characters, and an xlsx cell holds ` +
        `${formatCount(MOST_CHARACTERS)}. Choose another \`format\`.`,
      { field: 'format' },
    );
  }
  const escaped = (character: string) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  const kept = text.replace(UNWRITABLE, (found) => found.split('').map(escaped).join(''));
  const markup = kept.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return ` t="inlineStr"><is><t xml:space="preserve">${markup}</t></is>`;
}

/** What follows a cell's address. What Excel would change is text: over 15 digits, or a date outside its calendar. */
export function cellOf(text: string, { name, type }: { name: string; type: ColumnType }): string {
  if (type === 'boolean') return ` t="b"><v>${Number(text === 'true')}</v>`;
  const digits = isNumeric(type) ? text.replace(/e.*|\D/g, '').replace(/^0+/, '') : '';
  if (isNumeric(type) && digits.length <= EXCEL_DIGITS && Number.isFinite(Number(text))) return `><v>${text}</v>`;
  if ((type === 'date' || type === 'timestamp') && EXCEL_DATE.test(text)) {
    return ` s="${STYLES[type]}"><v>${(Date.parse(text) - DAY_ZERO) / DAY_MS}</v>`;
  }
  return textCell(text, name);
}

const lettersOf = (place: number): string =>
  (place < 26 ? '' : lettersOf(Math.floor(place / 26) - 1)) + String.fromCharCode(65 + (place % 26));

/** A row's cells, as `cellOf` spells them. */
type Cells = (string | undefined)[];

async function* sheetOf(names: string[], chunks: AsyncIterable<Cells[]>): AsyncGenerator<string> {
  const letters = names.map((_, place) => lettersOf(place));
  let line = 0;
  const row = (cells: Cells) => {
    line++;
    return `<row r="${line}">${cells.map((cell, place) => cell && `<c r="${letters[place]}${line}"${cell}</c>`).join('')}</row>`;
  };
  yield SHEET_START + row(names.map((name) => textCell(name, name)));
  for await (const rows of chunks) yield rows.map(row).join('');
  yield SHEET_END;
}

async function* cellsOf({ values, from, order, context }: Export): AsyncGenerator<Cells[]> {
  const rowOfJson = (json: string) => {
    const texts: (string | null)[] = JSON.parse(json);
    return values.map((value, place) => (texts[place] ? cellOf(texts[place], value) : undefined));
  };
  const sqlFrom = (given: number) =>
    `SELECT to_json([${values.map(cellSql).join(', ')}]) FROM ${from} ${order} OFFSET ${given}`;
  for await (const rows of streamTexts(sqlFrom, context.signal)) yield rows.map(rowOfJson);
}

export function checkSheetRows(count: number): void {
  if (count <= MOST_ROWS) return;
  const message = `An xlsx sheet holds ${formatCount(MOST_ROWS)} rows, and there are ${formatCount(count)}. Choose another \`format\`.`;
  throw new PenstockError(message, { field: 'format' });
}

export async function writeXlsx(rows: Export): Promise<void> {
  checkSheetRows(await countOf(`SELECT count(*) FROM ${rows.from}`, rows.context.signal));
  const names = rows.values.map(({ name }) => name);
  await writeWorkbook(rows.file, names, cellsOf(rows));
}

export async function writeWorkbook(file: string, names: string[], chunks: AsyncIterable<Cells[]>): Promise<void> {
  const zip = new yazl.ZipFile();
  const sheet = Readable.from(sheetOf(names, chunks), { objectMode: false });
  for (const [name, xml] of Object.entries(FIXED_PARTS)) zip.addBuffer(Buffer.from(xml), name);
  zip.addReadStream(sheet, SHEET_PATH, { compressionLevel: 3 });
  zip.end();
  // The library does not pass on a failure of the stream that it is given.
  const stop = new AbortController();
  sheet.on('error', (error) => stop.abort(error));
  try {
    await pipeline(zip.outputStream, createWriteStream(file), { signal: stop.signal });
  } catch (error) {
    throw stop.signal.reason ?? error;
  } finally {
    sheet.destroy();
  }
}
