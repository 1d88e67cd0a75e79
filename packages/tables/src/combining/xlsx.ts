import { type Bytes, NUMBER_LITERAL } from '@penstock/model';
import type { Context } from '../context.ts';
import type { Cell } from '../reading/grid.ts';
import { openZip } from '../reading/packing/zip.ts';
import { gridOf, type Sheet } from '../reading/xlsx/sheet.ts';
import { openSheets } from '../reading/xlsx/workbook.ts';
import { sliceOf } from '../staging/window.ts';
import { cellSql, isNumeric } from '../table/values.ts';
import { cellOf, checkSheetRows, writeWorkbook } from '../writing/xlsx.ts';
import { FIXED_PARTS, SHEET_PATH } from '../writing/xlsx-parts.ts';
import { checkIsHeader, joinHeaders, tooWide } from './header.ts';
import { asUnfit, type Chunks, type Job, type Row, type StoredFile, UnfitFileError } from './stored-file.ts';

// The workbook is written anew, so what is more than one sheet of values is refused. A cell is kept as a letter for
// its kind, and its text.

const KINDS = { b: 'boolean', n: 'float', d: 'date', t: 'timestamp', s: 'text' } as const;
const MORE_THAN_VALUES: Record<string, string> = {
  f: 'formulas',
  mergeCell: 'merged cells',
  hyperlink: 'links',
  drawing: 'charts or pictures',
  legacyDrawing: 'notes or controls',
  tablePart: 'a table object',
};
const SUCH_A_TAG = new RegExp(`<(?:\\w+:)?(${Object.keys(MORE_THAN_VALUES).join('|')})[\\s/>]`);
const STRETCH = 1024 * 1024;
const SAMPLE_ROWS = 10;

const wouldBeLost = (what: string) => new UnfitFileError(`it has ${what}, which would be lost`);

async function openOnlySheet(workbook: Bytes, context: Context): Promise<Sheet> {
  const zip = await openZip(workbook, context);
  const parts = zip.entries.map(({ name }) => name);
  zip.close();
  if (parts.filter((name) => /sheets\/[^/]+\.xml$/i.test(name)).length > 1) throw wouldBeLost('other sheets');
  if (parts.some((name) => /vbaProject/i.test(name))) throw wouldBeLost('macros');
  for await (const sheet of openSheets(workbook, '*', context)) {
    if (sheet.hasSiblings) throw wouldBeLost('other sheets');
    for (let at = 0; at < sheet.bytes.size; at += STRETCH) {
      const tag = SUCH_A_TAG.exec(sliceOf(sheet.bytes, at, at + STRETCH + 64).toString('latin1'))?.[1];
      if (tag) throw wouldBeLost(MORE_THAN_VALUES[tag] ?? tag);
    }
    if (parts.some((name) => !Object.hasOwn(FIXED_PARTS, name) && name !== SHEET_PATH))
      context.warn(
        'Another program has saved this workbook. Its values are kept, but not its formatting or sheet name.',
      );
    return sheet;
  }
  throw new UnfitFileError('it has no sheet');
}

function* linesOf(sheet: Sheet | undefined): Generator<{ cells: Cell[]; line: number }[]> {
  if (!sheet) return;
  const lines: { cells: Cell[]; line: number }[] = [];
  const steps = gridOf(sheet).eachRow(
    (cells, line) => lines.push({ cells, line }),
    () => false,
  );
  try {
    for (const _ of steps) yield lines.splice(0);
  } catch (error) {
    throw asUnfit(error);
  }
  yield lines;
}

function storedCell({ text, kind }: Cell): string | null {
  if (text === '') return null;
  if (kind) return (kind === 'text' ? 's' : kind[0]) + text;
  if (text === 'TRUE' || text === 'FALSE') return `b${text.toLowerCase()}`;
  return (NUMBER_LITERAL.test(text) ? 'n' : 's') + text;
}

/** As the reader gives it back: it spells numbers its own way, and takes a time at midnight for a date. */
function textOf(cell: string): string {
  const text = cell.slice(1);
  if (cell[0] === 't') return text.replace('T00:00:00.000Z', '');
  return cell[0] === 'n' && /e/i.test(text) ? String(Number(text)) : text;
}

export async function openXlsx({ table, existing, draft, context }: Job): Promise<StoredFile> {
  const sheet = existing.size > 0 ? await openOnlySheet(existing, context) : undefined;
  const columns = table.columns.map(({ name }) => name);
  const sample: string[][] = [];
  for (const lines of linesOf(sheet)) {
    for (const { cells } of lines.slice(0, SAMPLE_ROWS)) sample.push(cells.map(({ text }) => text));
    if (sample.length >= SAMPLE_ROWS) break;
  }
  checkIsHeader(sample, columns);
  const [stored = []] = sample;
  const { names, nameOf } = joinHeaders(stored, columns);

  function* rows(): Generator<Row[]> {
    let last: number | undefined;
    for (const lines of linesOf(sheet)) {
      const chunk: Row[] = [];
      for (const { cells, line } of lines) {
        if (cells.length > stored.length) throw tooWide(line);
        // A row of nulls is a row without cells, which the reader passes over.
        for (let blank = (last ?? line) + 1; blank < line; blank++) chunk.push({ cells: new Map() });
        if (last) chunk.push({ cells: new Map(cells.map((cell, place) => [stored[place] ?? '', storedCell(cell)])) });
        last = line;
      }
      yield chunk;
    }
  }

  function spell(cell: string | null | undefined, name: string): string | undefined {
    const type = Object.entries(KINDS).find(([letter]) => letter === cell?.[0])?.[1];
    if (!cell || !type) return undefined;
    // A stored number stays one, even with more digits than a new one may have.
    return type === 'float' ? `><v>${cell.slice(1)}</v>` : cellOf(cell.slice(1), { name, type });
  }

  async function* spelled(chunks: Chunks<Row>) {
    let count = 0;
    for await (const chunk of chunks) {
      context.signal?.throwIfAborted();
      count += chunk.length;
      checkSheetRows(count);
      yield chunk.map(({ cells }) => names.map((name) => spell(cells.get(name), name)));
    }
  }

  return {
    nameOf,
    rows,
    textSql: cellSql,
    cellOf(text, value) {
      if (text === '') return null;
      const isText = cellOf(text, value).includes('inlineStr');
      return (isText ? 's' : isNumeric(value.type) ? 'n' : value.type[0]) + text;
    },
    textOf,
    write: (chunks) => writeWorkbook(draft, names, spelled(chunks)),
  };
}
