import { PenstockError } from '@penstock/model';
import { type Context, runSteps, type Steps } from '../context.ts';
import { type Part, PartWriter } from '../staging/part.ts';
import { DATE, TEXT, TIMESTAMP } from '../staging/tally.ts';
import { tellOfAmounts, tellOfTextCells } from './amounts.ts';
import type { PageSettings } from './content.ts';
import { addHeader, countTitles, filledCells, findSubheader, headlessName, SAMPLE_ROWS, titleOf } from './header.ts';

export interface Cell {
  text: string;
  /** Without one, it is typed by its looks, as in CSV. */
  kind?: 'date' | 'timestamp' | 'text';
  /** It lies under the top of a merged cell, whose value it repeats. */
  isCovered?: boolean;
  /** Why it has no value. That is an error only if the cell turns out to be in the table. */
  fault?: string;
}

/** Cells in rows: a sheet, or a table of a web page. */
export interface Grid {
  /** Roughly, in bytes. */
  size: number;
  /** Gives the rows, each with its number from 1, until `isDone`. */
  eachRow(visit: (cells: Cell[], line: number) => void, isDone: () => boolean): Steps;
}

const textsOf = (cells: Cell[]): string[] => cells.map((cell) => cell.text);

/** The rows that have a value. One that repeats all of the row above, through merged cells, only makes that taller. */
function eachFilledRow(
  grid: Grid,
  visit: (cells: Cell[], line: number, isRepeat: boolean) => void,
  isDone: () => boolean,
): Steps {
  let filledAbove = 0;
  return grid.eachRow((cells, line) => {
    const filled = cells.filter(({ text }) => text.trim() !== '');
    if (filled.length === 0) return;
    visit(cells, line, filled.length === filledAbove && filled.every(({ isCovered }) => isCovered));
    filledAbove = filled.length;
  }, isDone);
}

async function titlesOf(grid: Grid, context: Context): Promise<number> {
  const rows: string[][] = [];
  const visit = (cells: Cell[], _line: number, isRepeat: boolean) => isRepeat || rows.push(textsOf(cells));
  await runSteps(
    eachFilledRow(grid, visit, () => rows.length >= SAMPLE_ROWS),
    context,
  );
  return countTitles(rows);
}

function checkCells(cells: Cell[]): void {
  for (const { fault } of cells) if (fault) throw new PenstockError(fault);
}

function stageRow(writer: PartWriter, cells: Cell[], nullValues: string[]): void {
  checkCells(cells);
  while (writer.columns.length < cells.length) writer.addColumn(headlessName(writer.columns.length), true);
  writer.startRow();
  for (const [place, { text, kind }] of cells.entries()) {
    const tally = writer.tallyAt(place);
    writer.nextCell();
    if (kind === 'date' || kind === 'timestamp') {
      tally.seen |= kind === 'date' ? DATE : TIMESTAMP;
      writer.output.text(`"${text}"`);
    } else if (text !== '' && !nullValues.includes(text)) {
      if (kind === 'text') tally.seen |= TEXT;
      writer.stringCell(tally, text);
    }
  }
  writer.endRow();
}

/** Finds the header, and stages the rows below it. */
export async function stageGrid(grid: Grid, limit: number, settings: PageSettings, context: Context): Promise<Part> {
  const { skipLines, endAt, nullValues = [], ignoreEmptyLines = true } = settings;
  const writer = new PartWriter(context, grid.size);
  const titleCount = skipLines === undefined ? await titlesOf(grid, context) : 0;
  const titles: string[] = [];
  let header: string[] = [];
  const firstCells: Cell[][] = [];
  let [lastLine, firstLine, blankRows, isAtFooter] = [skipLines ?? 0, 0, 0, false];
  const isPastHeader = () => writer.columns.length > 0;
  const isDone = () => isAtFooter || (isPastHeader() && writer.rowCount >= limit);

  function visit(cells: Cell[], line: number, isRepeat: boolean): void {
    if (line <= lastLine || isDone()) return;
    for (; ++lastLine < line; ) {
      if (ignoreEmptyLines || !isPastHeader()) blankRows++;
      else if (!isDone()) stageRow(writer, [], []);
    }
    // In a table of one column, that cannot be told from a merged cell that gives its value to several rows.
    if (isRepeat && !(writer.columns.length === 1 && writer.rowCount > 0)) return;
    const texts = textsOf(cells);
    if (titles.length < titleCount) titles.push(titleOf(texts));
    else if (!isPastHeader()) {
      checkCells(cells);
      header = texts;
      addHeader(writer, texts);
    } else if (endAt && filledCells(texts)[0]?.startsWith(endAt)) isAtFooter = true;
    else if (!isDone()) {
      if (firstCells.length < SAMPLE_ROWS) firstCells.push(cells);
      firstLine ||= line;
      stageRow(writer, cells, nullValues);
    }
  }

  await runSteps(eachFilledRow(grid, visit, isDone), context);
  const firstRows = firstCells.map(textsOf);
  tellOfAmounts(header, firstRows, settings, context);
  tellOfTextCells(header, firstCells, settings, context);
  return { ...writer.finish(), titles, blankRows, subheader: findSubheader(firstRows, firstLine, nullValues) };
}
