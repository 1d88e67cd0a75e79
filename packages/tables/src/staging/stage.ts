import { stat } from 'node:fs/promises';
import { type Context, runSteps } from '../context.ts';
import { delimitedScan } from '../database/sql-text.ts';
import { checkColumnCount, checkNewKeys, columnKeys } from '../table/names.ts';
import type { Presence } from '../table/values.ts';
import { sourceOfCells } from '../typing/cells.ts';
import type { Source } from '../typing/source.ts';
import { TAB } from './bytes.ts';
import { eachLine, lastLine } from './lines.ts';
import { listRewriter } from './lists.ts';
import { Output } from './output.ts';
import type { Part, PartColumn } from './part.ts';
import { clearMask, emptyMask, isPresent, setPresent } from './presence.ts';
import { Tally } from './tally.ts';
import { asBuffer } from './window.ts';

const FLUSH_BYTES = 1024 * 1024;

interface StagedColumn extends PartColumn {
  place: number;
  isExtra: boolean;
  /** The rows of the parts in which every row has it. */
  denseRows: number;
}

/** The lines of all pages, under one set of columns. */
export class Stage {
  private readonly columns = new Map<string, StagedColumn>();
  private readonly repeated = new Set<string>();
  private files: string[] = [];
  private output: Output | undefined;
  private longestLine = 0;
  private bytes = 0;
  private rowCount = 0;
  private rowsWithNewKeys = 0;

  constructor(private readonly context: Context) {}

  /** `extra` is one staged row, whose cells are added to each row of `part`. */
  async add(part: Part, extra?: Part): Promise<void> {
    const knownColumns = this.columns.size;
    const places = this.placesOf(part.columns, false, part.rowCount);
    const extraPlaces = this.placesOf(extra?.columns ?? [], true, part.rowCount);
    for (const path of part.repeated ?? []) this.repeated.add(path);
    if (part.rowCount === 0) return;
    this.rowCount += part.rowCount;
    this.rowsWithNewKeys += Math.min(part.rowsWithNewKeys, this.columns.size - knownColumns);
    checkNewKeys(this.rowsWithNewKeys, this.rowCount);
    this.bytes += part.lines.size;
    const { lines } = part;
    if (extra || places.some((place, index) => place !== index)) {
      await runSteps(eachLine(lines, this.rearranger(places, extraPlaces, extra)), this.context);
    } else if ('buffer' in lines) {
      const output = this.openOutput();
      output.copy(asBuffer(lines.buffer), 0, lines.size);
      output.endLines(part.longestLine);
    } else {
      this.closeOutput();
      this.files.push(lines.path);
      this.longestLine = Math.max(this.longestLine, part.longestLine);
    }
  }

  /** The rows' own columns come first, then the extra ones. */
  async finish(): Promise<Source & { presence: (Presence | undefined)[] }> {
    this.closeOutput();
    const columns = [...this.columns.values()];
    if (this.repeated.size > 0) await this.makeLists(columns.filter((column) => !column.isExtra));
    const width = columns.length + 1;
    const options = `header = false, delim = '\t', quote = '', escape = '', new_line = '\\n', null_padding = true`;
    const noRows = Array.from({ length: width }, (_, place) => `NULL::VARCHAR AS c${place}`);
    const kept = columns
      .filter((column) => !column.unnamed || column.tally.seen !== 0)
      .sort((a, b) => Number(a.isExtra) - Number(b.isExtra));
    return {
      from:
        this.rowCount > 0
          ? delimitedScan(this.files, { width, longestLine: this.longestLine }, options)
          : `(SELECT ${noRows.join(', ')} LIMIT 0)`,
      rowCount: this.rowCount,
      bytesPerRow: this.bytes / Math.max(1, this.rowCount),
      columns: kept.map(({ name, tally, place }) => sourceOfCells(name, `c${place + 1}`, tally, 'staged')),
      presence: kept.map(({ denseRows, place }) => (denseRows < this.rowCount ? { mask: 'c0[2:]', place } : undefined)),
    };
  }

  private placesOf(columns: PartColumn[], isExtra: boolean, rowCount: number): number[] {
    const keys = columnKeys(columns.map((column) => column.name));
    return columns.map(({ name, tally, unnamed, sparse }, index) => {
      const key = `${isExtra}:${keys[index]}`;
      let column = this.columns.get(key);
      if (!column) {
        checkColumnCount(this.columns.size + 1);
        column = { name, unnamed, tally: new Tally(), place: this.columns.size, isExtra, denseRows: 0 };
        this.columns.set(key, column);
      }
      if (!isExtra || rowCount > 0) column.tally.add(tally);
      if (!sparse) column.denseRows += rowCount;
      return column.place;
    });
  }

  /** Writes a line again with each cell at its place among all the columns. */
  private rearranger(places: number[], extraPlaces: number[], extra: Part | undefined) {
    const output = this.openOutput();
    const extraCells = extra ? lastLine(extra).split('\t') : [];
    const moves = [
      ...places.map((place, cell) => ({ place, cell, constant: undefined })),
      ...extraPlaces.map((place, index) => ({ place, cell: 0, constant: Buffer.from(extraCells[index + 1] ?? '') })),
    ].sort((a, b) => a.place - b.place);
    const tabs = new Int32Array(places.length + 1);
    const mask = emptyMask(this.columns.size);
    return (bytes: Buffer, start: number, end: number): void => {
      let count = 0;
      for (let at = start; at < end; at++) if (bytes[at] === TAB) tabs[count++] = at;
      tabs[count] = end;
      clearMask(mask, mask.length);
      for (const { place, cell, constant } of moves)
        if (constant || isPresent(bytes, cell, start + 1, tabs[0])) setPresent(mask, place);
      output.startLine(mask);
      let written = 0;
      for (const { place, cell, constant } of moves) {
        if (!constant && cell >= count) continue;
        for (; written <= place; written++) output.byte(TAB);
        if (constant) output.copy(constant, 0, constant.length);
        else output.copy(bytes, (tabs[cell] ?? 0) + 1, tabs[cell + 1] ?? 0);
      }
      output.endLine();
    };
  }

  private async makeLists(columns: StagedColumn[]): Promise<void> {
    const rewrite = listRewriter(columns, this.repeated);
    const files = this.files;
    this.files = [];
    const output = this.openOutput();
    for (const path of files) {
      const lines = { path, size: (await stat(path)).size };
      const visit = (bytes: Buffer, start: number, end: number) => {
        output.startLine();
        output.text(rewrite(bytes.toString('utf8', start, end)).slice(1));
        output.endLine();
      };
      await runSteps(eachLine(lines, visit), this.context);
    }
    this.closeOutput();
  }

  private openOutput(): Output {
    this.output ??= new Output(this.context, 4096, FLUSH_BYTES);
    return this.output;
  }

  private closeOutput(): void {
    if (!this.output) return;
    this.files.push(this.output.toFile());
    this.longestLine = Math.max(this.longestLine, this.output.longestLine);
    this.output = undefined;
  }
}
