import { type Bytes, PenstockError } from '@penstock/model';
import type { Steps } from '../../context.ts';
import { sliceOf } from '../../staging/window.ts';
import { checkColumnCount } from '../../table/names.ts';
import type { Cell, Grid } from '../grid.ts';
import { parseXml, type XmlListener } from '../xml/parse.ts';
import { type Dial, isoCell, numberCell, paddedCell, unescapeText } from './values.ts';

export interface Sheet {
  name: string;
  bytes: Bytes;
  strings: string[];
  /** By the number of a cell's style. */
  styles: { dial?: Dial; padding?: string }[];
  countsFrom1904: boolean;
  /** The workbook asks whoever opens it to calculate all formulas. */
  awaitsCalculation: boolean;
}

/** A merged cell of several rows. */
interface Merge {
  place: number;
  top: number;
  bottom: number;
  cell?: Cell;
}

const STRETCH = 1024 * 1024;
const MERGE = /<(?:\w+:)?mergeCell\s[^>]*?ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)["']/g;
const RESULT_BUT_ZERO = /(?:<\/(?:\w+:)?f>|<(?:\w+:)?f\b[^>]*\/>)\s*<(?:\w+:)?v>(?:[^0<]|0[^<])/;

/** Gathers the text of a cell or a shared string, which may come in runs, less any reading aid. */
export function withText(
  listener: Pick<XmlListener, 'open' | 'isDone'> & { close(tag: string, text: string): void },
): XmlListener {
  let [text, isInText, isInAid] = ['', false, false];
  return {
    isDone: listener.isDone,
    open(tag, attributes) {
      if (tag === 'c' || tag === 'si') text = '';
      isInAid ||= tag === 'rPh';
      isInText = !isInAid && (tag === 't' || tag === 'v');
      listener.open(tag, attributes);
    },
    text(more) {
      if (isInText) text += more;
    },
    close(tag) {
      isInText = false;
      if (tag === 'rPh') isInAid = false;
      listener.close(tag, text);
    },
  };
}

function cellOf(sheet: Sheet, { t: type, s: style, r: address }: Record<string, string>, text: string): Cell {
  if (text === '' || type === 'e') return { text };
  if (type === 'str' || type === 'inlineStr') return { kind: 'text', text: unescapeText(text) };
  if (type === 'b') return { text: text === '1' || text === 'true' ? 'TRUE' : 'FALSE' };
  if (type === 'd') return isoCell(text);
  if (type !== 's') {
    const { dial, padding } = sheet.styles[Number(style ?? 0)] ?? {};
    return (padding && paddedCell(text.trim(), padding)) || numberCell(text.trim(), dial, sheet.countsFrom1904);
  }
  const shared = sheet.strings[Number(text)];
  if (shared === undefined)
    throw new PenstockError(`The xlsx file is damaged: the text of cell ${address} is not in it.`);
  return { kind: 'text', text: shared };
}

const uncalculated = ({ name }: Sheet, place: number, line: number): Cell => ({
  text: '=',
  fault:
    `The formula in cell ${lettersOf(place)}${line} of the sheet "${name}" has never been calculated, so the file has no value for it. ` +
    'Open the workbook in a spreadsheet program and save it again, or set `endAt` if the cell is in a footer.',
});

function placeOf(address: string): number {
  let place = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) place = place * 26 + address.charCodeAt(at) - 64;
  return place - 1;
}

const lettersOf = (place: number): string =>
  place < 0 ? '' : lettersOf(Math.floor(place / 26) - 1) + String.fromCharCode(65 + (place % 26));

/** Merges are listed below the rows. Searching for them spares parsing the sheet twice. The topmost comes last. */
function* mergesOf(bytes: Bytes): Steps<Merge[]> {
  const merges: Merge[] = [];
  for (let at = 0; at < bytes.size; at += STRETCH) {
    if (at > 0) yield;
    const stretch = sliceOf(bytes, at, at + STRETCH + 1024);
    if (!stretch.includes('mergeCell')) continue;
    for (const { 1: letters = '', 2: top, 3: bottom, index } of stretch.toString('latin1').matchAll(MERGE)) {
      if (index < STRETCH && top !== bottom)
        merges.push({ place: placeOf(letters), top: Number(top), bottom: Number(bottom) });
    }
  }
  return merges.sort((a, b) => b.top - a.top);
}

/** XlsxWriter, which pandas uses, cannot calculate: it stores 0 for every formula and leaves the rest to Excel. */
function* hasZerosForResults({ bytes, awaitsCalculation }: Sheet): Steps<boolean> {
  for (let at = 0; awaitsCalculation && at < bytes.size; at += STRETCH) {
    if (at > 0) yield;
    if (RESULT_BUT_ZERO.test(sliceOf(bytes, at, at + STRETCH + 1024).toString('latin1'))) return false;
  }
  return awaitsCalculation;
}

function put(cells: Cell[], place: number, cell: Cell): void {
  checkColumnCount(place + 1);
  while (cells.length < place) cells.push({ text: '' });
  cells[place] = cell;
}

function* eachRow(sheet: Sheet, visit: (cells: Cell[], line: number) => void, isDone: () => boolean): Steps {
  const coming = yield* mergesOf(sheet.bytes);
  const noResult = (yield* hasZerosForResults(sheet)) ? ['', '0'] : [''];
  let open: Merge[] = [];
  let cells: Cell[] = [];
  let attributes: Record<string, string> = {};
  let [line, place, hasFormula, hasValue] = [0, 0, false, false];

  function fillMerged(): void {
    while ((coming.at(-1)?.top ?? Number.POSITIVE_INFINITY) <= line) open.push(...coming.splice(-1));
    if (open.length > 0) open = open.filter(({ bottom }) => bottom >= line);
    for (const merge of open) {
      if (merge.top === line) merge.cell = cells[merge.place];
      else if (merge.cell) put(cells, merge.place, { ...merge.cell, isCovered: true });
    }
  }

  const listener = withText({
    isDone,
    open(tag, given) {
      if (tag === 'row') [cells, line, place] = [[], Number(given.r ?? line + 1), -1];
      else if (tag === 'c')
        [attributes, place, hasFormula, hasValue] = [given, given.r ? placeOf(given.r) : place + 1, false, false];
      else if (tag === 'f') hasFormula = true;
      else if (tag === 'v' || tag === 'is') hasValue = true;
    },
    close(tag, text) {
      if (tag === 'row') {
        fillMerged();
        if (cells.length > 0 && !isDone()) visit(cells, line);
      } else if (tag === 'c') {
        const isEmptyText = text === '' && hasValue && /^(str|inlineStr)$/.test(attributes.t ?? '');
        const cell =
          hasFormula && noResult.includes(text) && !isEmptyText
            ? uncalculated(sheet, place, line)
            : cellOf(sheet, attributes, text);
        if (cell.text) put(cells, place, cell);
      }
    },
  });
  yield* parseXml(sheet.bytes, listener);
}

export const gridOf = (sheet: Sheet): Grid => ({
  size: sheet.bytes.size,
  eachRow: (visit, isDone) => eachRow(sheet, visit, isDone),
});
