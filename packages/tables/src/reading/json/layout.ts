import { isJsonObject, type Json, PenstockError, parseJson, plural, shorten, textOf } from '@penstock/model';
import * as B from '../../staging/bytes.ts';
import type { PartWriter } from '../../staging/part.ts';
import { columnKeys } from '../../table/names.ts';
import type { PageSettings } from '../content.ts';
import { headlessName } from '../header.ts';
import { commaOr, Lexer, skipSpace, Unexpected } from './lexer.ts';
import { RowStager } from './row-stager.ts';

/** Makes rows of the values at the root path. */
export class Layout {
  readonly stager: RowStager;
  private readonly lexer = new Lexer();
  private readonly placeByKey = new Map<string, number>();
  /** For rows that are lists, the column of each element. */
  private places: number[] | undefined;

  /** `names` are those at `columnsPath`, or why there are none, which is a fault only once a row needs them. */
  constructor(
    private readonly writer: PartWriter,
    private readonly settings: PageSettings,
    private readonly limit: number,
    private readonly names?: Json[] | PenstockError,
  ) {
    this.stager = new RowStager(writer, settings.keyColumn);
    if (Array.isArray(names)) this.places = this.placesOf(names);
  }

  /** Whether the rows are lists, even one that holds objects. */
  get takesLists(): boolean {
    return this.settings.layout === 'header-first' || this.names !== undefined;
  }

  /** A key whose value is null is still a row, if its key is kept. */
  stageNull(): void {
    const { keyColumn, layout } = this.settings;
    if (keyColumn !== undefined && layout === undefined && !this.takesLists) this.stager.stageCells('');
  }

  /** Each list of rows has its own header. */
  startList(): void {
    if (this.settings.layout === 'header-first') this.places = undefined;
  }

  /** Stages what the value at `start` holds, and gives its end. If the bytes run out, nothing was staged. */
  stage(bytes: Buffer, start: number, depth: number, isWhole: boolean): number {
    if (this.settings.layout === 'columns') return this.stageColumns(bytes, start, depth);
    if (!this.takesLists) return this.stager.stage(bytes, start, depth, isWhole);
    if (this.names instanceof PenstockError) throw this.names;
    if (bytes[start] !== B.OPEN_LIST) throw this.misfit(bytes, start, depth, 'each row to be a list');
    const { starts, end } = this.elements(bytes, start, depth + 1);
    if (!this.places) this.places = this.placesOf(starts.map((at) => this.valueAt(bytes, at, depth)));
    else {
      this.checkWidth(starts.length, this.places.length, () => bytes.toString('utf8', start, end));
      this.stager.stageValues(bytes, starts, this.places);
    }
    return end;
  }

  private stageColumns(bytes: Buffer, start: number, depth: number): number {
    const { lexer, writer } = this;
    if (bytes[start] !== B.OPEN_OBJECT) throw this.misfit(bytes, start, depth, 'an object of lists');
    const end = lexer.value(bytes, start, depth);
    const lists = new Map<string, number[]>();
    for (let at = skipSpace(bytes, start + 1); bytes[at] === B.QUOTE; at = skipSpace(bytes, skipSpace(bytes, at) + 1)) {
      const keyEnd = lexer.key(bytes, at);
      const name: string = JSON.parse(bytes.toString('utf8', at, keyEnd));
      at = lexer.colon(bytes, keyEnd);
      if (bytes[at] !== B.OPEN_LIST) throw this.misfit(bytes, at, depth, `"${name}" to be a list`);
      const list = this.elements(bytes, at, depth + 2);
      lists.set(name, list.starts);
      at = list.end;
      if (skipSpace(bytes, at) === end - 1) break;
    }
    const [[firstName, { length }] = ['', []]] = lists;
    for (const [name, starts] of lists) {
      if (starts.length === length) continue;
      throw new PenstockError(
        `The lists of \`layout\` "columns" must be equally long, but "${firstName}" has ${plural(length, 'value')} and "${name}" has ${starts.length}.`,
        { field: 'layout' },
      );
    }
    const [places, columns] = [[...lists.keys()].map((name) => writer.placeOf(name)), [...lists.values()]];
    for (let row = 0; row < length && writer.rowCount < this.limit; row++) {
      const starts = columns.map((column) => column[row] ?? 0);
      this.stager.stageValues(bytes, starts, places);
    }
    return end;
  }

  /** Checks a list, and gives where each element starts. */
  private elements(bytes: Buffer, opening: number, depth: number): { starts: number[]; end: number } {
    const starts: number[] = [];
    let at = skipSpace(bytes, opening + 1);
    if (bytes[at] === B.CLOSE_LIST) return { starts, end: at + 1 };
    for (;;) {
      starts.push(at);
      at = skipSpace(bytes, this.lexer.value(bytes, at, depth));
      if (bytes[at] === B.CLOSE_LIST) return { starts, end: at + 1 };
      if (bytes[at] !== B.COMMA) throw new Unexpected(at, commaOr(B.CLOSE_LIST));
      at = skipSpace(bytes, at + 1);
    }
  }

  private valueAt(bytes: Buffer, start: number, depth: number): Json {
    return parseJson(bytes.toString('utf8', start, this.lexer.value(bytes, start, depth)));
  }

  private placesOf(header: Json[]): number[] {
    const given = header.map((cell) => {
      const name = isJsonObject(cell) ? (cell.name ?? cell) : cell;
      if (!isJsonObject(name) && !Array.isArray(name)) return textOf(name ?? '');
      const remedy = this.names ? ' If the names have another key, end `columnsPath` with .* and that key.' : '';
      throw new PenstockError(
        `A column's name must be text, or an object with a "name", but one is ${shorten(textOf(cell), 80)}.${remedy}`,
        { field: this.field },
      );
    });
    const names = given.map((name, index) => name || headlessName(index));
    return columnKeys(names).map((key, index) => {
      const place = this.placeByKey.get(key) ?? this.writer.addColumn(names[index] ?? '', given[index] === '');
      this.placeByKey.set(key, place);
      return place;
    });
  }

  private checkWidth(count: number, width: number, row: () => string): void {
    if (count === width || (count < width && this.settings.allowIncompleteLines)) return;
    const message = `Row ${this.writer.rowCount + 1} has ${plural(count, 'value')}, but \`${this.field}\` finds ${plural(width, 'name')}: ${shorten(row(), 120)}.`;
    if (count > width) throw new PenstockError(message, { field: this.field });
    throw new PenstockError(`${message} Set \`allowIncompleteLines\` to pad short rows with nulls.`, {
      field: 'allowIncompleteLines',
      fixes: [{ label: 'Pad short rows', set: { allowIncompleteLines: true } }],
    });
  }

  private get field(): string {
    return this.names ? 'columnsPath' : 'layout';
  }

  private misfit(bytes: Buffer, start: number, depth: number, wanted: string): PenstockError {
    const found = bytes.toString('utf8', start, Math.min(start + 400, this.lexer.value(bytes, start, depth)));
    return new PenstockError(
      `\`${this.field}\` needs ${wanted}, but found ${shorten(found.replace(/\s+/g, ' '), 80)}. Check it and \`rootPath\`.`,
      { field: this.field },
    );
  }
}
