import type { Bytes } from '@penstock/model';
import type { Context } from '../context.ts';
import { checkColumnCount } from '../table/names.ts';
import { BACKSLASH, QUOTE, SPACE, TAB } from './bytes.ts';
import { Output } from './output.ts';
import { emptyMask, fullMask, isPresent, maskLength, setPresent } from './presence.ts';
import { ESCAPES, Tally } from './tally.ts';
import { IN_MEMORY_BYTES } from './window.ts';

export interface PartColumn {
  name: string;
  tally: Tally;
  /** Its header cell was empty. Spreadsheets leave such columns behind, so one without values is dropped. */
  unnamed?: boolean;
  /** Some row never had it. */
  sparse?: boolean;
}

export interface Subheader {
  line: number;
  cells: string[];
}

/** What the modeller should be told about a page. */
export interface Notes {
  titles?: string[];
  blankRows?: number;
  /** How the last row starts, if it looks like a line of totals. */
  totals?: string;
  /** The first row, if it looks like units or a second line of names. */
  subheader?: Subheader;
}

/** The rows of one page, as staged lines. */
export interface Part extends Notes {
  columns: PartColumn[];
  rowCount: number;
  lines: Bytes;
  longestLine: number;
  /** How many rows had a column that none before them had. */
  rowsWithNewKeys: number;
  /** XML: the paths, from the row, of the children that repeat. */
  repeated?: Set<string>;
}

const HEX = Buffer.from('0123456789abcdef');

export class PartWriter {
  readonly columns: PartColumn[] = [];
  readonly output: Output;
  rowCount = 0;
  private readonly places = new Map<string, number>();
  /** The mask of the columns that every row has had. */
  private common: Buffer | undefined;
  private widest = 0;
  private rowsWithNewKeys = 0;
  private full = { width: 0, mask: fullMask(0) };

  constructor(context: Context, sourceBytes: number) {
    this.output = new Output(context, sourceBytes, sourceBytes > IN_MEMORY_BYTES ? 1024 * 1024 : 2 * IN_MEMORY_BYTES);
  }

  /** The place of the column of that name, which is added if it is new. */
  placeOf(name: string): number {
    let place = this.places.get(name);
    if (place === undefined) {
      place = this.addColumn(name);
      this.places.set(name, place);
    }
    return place;
  }

  addColumn(name: string, unnamed = false): number {
    checkColumnCount(this.columns.length + 1);
    return this.columns.push({ name, tally: new Tally(), unnamed }) - 1;
  }

  tallyAt(place: number): Tally {
    const column = this.columns[place];
    if (!column) throw new RangeError(`There is no column ${place}.`);
    return column.tally;
  }

  /** Starts a row that has every column so far, or else those that `has` accepts. */
  startRow(has?: (place: number) => boolean): void {
    const width = this.columns.length;
    if (!has && this.full.width !== width) this.full = { width, mask: fullMask(width) };
    const mask = has ? emptyMask(width) : this.full.mask;
    if (has) for (let place = 0; place < width; place++) if (has(place)) setPresent(mask, place);
    this.startMaskedRow(mask, width);
  }

  /** The same from a mask of the first `width` columns, which the caller may use again. */
  startMaskedRow(mask: Buffer, width: number): void {
    if (width > this.widest) {
      this.widest = width;
      this.rowsWithNewKeys++;
    }
    const length = maskLength(width);
    this.common ??= Buffer.from(mask.subarray(0, length));
    const { common } = this;
    for (let at = 0; at < common.length; at++) common[at] = at < length ? (common[at] ?? 0) & (mask[at] ?? 0) : 0;
    this.output.startLine(mask, length);
  }

  nextCell(): void {
    this.output.byte(TAB);
  }

  endRow(): void {
    this.output.endLine();
    this.rowCount++;
  }

  /** Writes a cell that came as mere text. In a `quoted` CSV cell, two quotes stand for one. */
  textCell(tally: Tally, bytes: Buffer, start: number, end: number, quoted: boolean): void {
    const { output } = this;
    if (tally.cell(bytes, start, end)) {
      output.copy(bytes, start, end);
      return;
    }
    let buffer = output.room(end - start + 2);
    let at = output.at;
    buffer[at++] = QUOTE;
    for (let from = start; from < end; from++) {
      const byte = bytes[from] ?? 0;
      if (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) {
        buffer[at++] = byte;
        continue;
      }
      tally.seen |= ESCAPES;
      output.at = at;
      buffer = output.room(end - from + 7);
      buffer[at++] = BACKSLASH;
      if (byte >= SPACE) {
        buffer[at++] = byte;
        if (quoted && byte === QUOTE) from++;
      } else {
        at += buffer.write('u00', at, 'latin1');
        buffer[at++] = HEX[byte >> 4] ?? 0;
        buffer[at++] = HEX[byte & 15] ?? 0;
      }
    }
    buffer[at++] = QUOTE;
    output.at = at;
  }

  stringCell(tally: Tally, text: string): void {
    const bytes = Buffer.from(text);
    this.textCell(tally, bytes, 0, bytes.length, false);
  }

  finish(): Part {
    const { columns, rowCount, rowsWithNewKeys, output, common } = this;
    for (const [place, column] of columns.entries()) column.sparse = common && !isPresent(common, place);
    return { columns, rowCount, rowsWithNewKeys, longestLine: output.longestLine, lines: output.finish() };
  }
}
