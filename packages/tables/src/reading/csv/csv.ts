import { type Bytes, type Fix, PenstockError, plural, shorten } from '@penstock/model';
import { type Context, once, runSteps, type Steps } from '../../context.ts';
import { delimitedScan, literal } from '../../database/sql-text.ts';
import { hasAt } from '../../staging/bytes.ts';
import { type Notes, type Part, PartWriter } from '../../staging/part.ts';
import { TEXT } from '../../staging/tally.ts';
import { sliceOf } from '../../staging/window.ts';
import { sourceOfCells } from '../../typing/cells.ts';
import type { Source } from '../../typing/source.ts';
import { tellOfAmounts } from '../amounts.ts';
import type { Content, PageSettings } from '../content.ts';
import { addHeader, headlessName, titleOf } from '../header.ts';
import { hangsOnTwins, settleMarks } from '../marks.ts';
import { totalsLabel, withoutTotals } from '../totals.ts';
import { type Dialect, findDialect, recordReader } from './dialect.ts';
import { PLAIN_QUOTES, Records } from './records.ts';

const GUESSED_FROM_ROWS = 5000;

/** One pass over a CSV file that checks each row and tallies each value. */
class CsvPass {
  private readonly records: Records;
  private readonly writer: PartWriter;
  private readonly nullValues: Buffer[];
  private readonly titles: string[] = [];
  private blankRows = 0;
  private longestRecord = 0;
  private recordBytes = 0;
  private lastRowAt = 0;
  private hasShortRows = false;

  constructor(
    private readonly bytes: Bytes,
    private readonly dialect: Dialect,
    private readonly settings: PageSettings,
    private readonly context: Context,
  ) {
    this.records = new Records(bytes, dialect.separator, { isSpaced: dialect.isSpaced, quote: settings.quote });
    this.writer = new PartWriter(context, bytes.size);
    this.nullValues = (settings.nullValues ?? []).map((text) => Buffer.from(text));
  }

  async stage(limit: number): Promise<Part> {
    await runSteps(
      this.rows(limit, () => this.stageRow()),
      this.context,
    );
    const { titles, blankRows, dialect } = this;
    return settleMarks(
      { ...this.writer.finish(), titles, blankRows, subheader: dialect.subheader },
      this.settings,
      dialect.separator,
    );
  }

  /** Proves the types without copying anything, if the file is so regular that DuckDB will read it just the same. */
  async source(file: string, limit: number): Promise<(Source & Notes) | undefined> {
    const { records, writer, dialect, settings } = this;
    if (dialect.skipLines > 0 || dialect.titles > 0 || dialect.isSpaced || Buffer.byteLength(dialect.separator) > 1)
      return undefined;
    if (settings.quote === 'backslash') return undefined;
    await runSteps(
      this.rows(limit, () => this.tallyRow()),
      this.context,
    );
    const hasOneLineEnd = (records.lineEnds & (records.lineEnds - 1)) === 0;
    const isRegular = hasOneLineEnd && !records.hasPaddedQuotes && !this.hasShortRows && this.blankRows === 0;
    const readBytes = writer.rowCount < limit ? this.bytes.size : records.base + records.at;
    // Comments and footers are bytes that no record accounts for.
    if (!isRegular || this.recordBytes !== readBytes || writer.rowCount === 0) return undefined;
    if (writer.rowCount < limit && !settings.keepTotals && totalsLabel(this.lastRow)) return undefined;
    if (hangsOnTwins(writer.columns)) return undefined;

    settleMarks(writer, settings, dialect.separator);
    const quote = settings.quote === 'none' ? "''" : `'"'`;
    const options = `header = ${settings.format !== 'csv_headless'}, delim = ${literal(dialect.separator)}, quote = ${quote}, escape = ${quote}`;
    const nulls = (settings.nullValues ?? []).map(literal).join(', ');
    return {
      from: delimitedScan([file], { width: writer.columns.length, longestLine: this.longestRecord }, options),
      rowCount: writer.rowCount,
      subheader: dialect.subheader,
      bytesPerRow: readBytes / writer.rowCount,
      columns: writer.columns.flatMap(({ name, tally, unnamed }, place) => {
        const cell = nulls ? `(CASE WHEN c${place} NOT IN (${nulls}) THEN c${place} END)` : `c${place}`;
        return unnamed && tally.seen === 0 ? [] : sourceOfCells(name, cell, tally, 'csv');
      }),
    };
  }

  private get lastRow(): string[] {
    const buffer = sliceOf(this.bytes, this.lastRowAt);
    const last = new Records({ buffer, size: buffer.length }, this.dialect.separator, this.settings);
    return last.next() ? last.cells() : [];
  }

  private *rows(limit: number, takeRow: () => void): Steps {
    const { records, writer, dialect, settings } = this;
    const next = recordReader(records, settings);
    let pausedAt = 0;
    for (let line = 0; line < dialect.skipLines && records.skipLine(); line++);
    while ((writer.rowCount < limit || !records.isPastHeader) && next()) {
      this.recordBytes += records.at - records.start;
      this.longestRecord = Math.max(this.longestRecord, records.at - records.start);
      if (records.isBlank) this.takeBlank(takeRow);
      else if (records.isPastHeader || this.takeHeader()) {
        if (records.nextLine > records.line + 1) this.checkFolded();
        if (records.count !== writer.columns.length) this.checkWidth();
        if (writer.rowCount < limit) takeRow();
        this.lastRowAt = records.base + records.start;
      }
      if (pausedAt === records.base) continue;
      pausedAt = records.base;
      yield;
    }
  }

  private takeBlank(takeRow: () => void): void {
    if (this.settings.ignoreEmptyLines !== false || !this.records.isPastHeader) {
      this.blankRows++;
      return;
    }
    this.records.count = 0;
    this.hasShortRows = true;
    takeRow();
  }

  /** Takes a line from above the rows. True if it turns out to be the first row. */
  private takeHeader(): boolean {
    const { records, writer } = this;
    const cells = records.cells();
    if (this.titles.length < this.dialect.titles) {
      this.titles.push(titleOf(cells));
      return false;
    }
    records.isPastHeader = true;
    const isHeadless = this.settings.format === 'csv_headless';
    addHeader(writer, isHeadless ? cells.map((_, index) => headlessName(index)) : cells);
    return isHeadless;
  }

  /** Lines that are each a whole row were more likely joined by two stray quotes. */
  private checkFolded(): void {
    const { line, nextLine } = this.records;
    const { quote, allowIncompleteLines } = this.settings;
    const { separator } = this.dialect;
    const isTsv = separator === '\t';
    const width = this.writer.columns.length;
    if (quote !== undefined || (!isTsv && width < 3)) return;
    const { raw } = this.records;
    const lines = raw.split(/[\r\n]+/).map((text) => text.split(separator));
    const mayBeShort = isTsv && allowIncompleteLines && this.records.cells().some((cell) => cell.includes('\t'));
    if (!lines.every(({ length }) => length === width || (mayBeShort && length < width))) return;
    // Tabs are seldom quoted. Commas often are, so there a column of numbers must run through the lines too.
    const areNumbers = (_: string, place: number) => lines.every((cells) => /^-?\d[\d.,]*$/.test(cells[place] ?? ''));
    if (!isTsv && !lines[0]?.some(areNumbers)) return;
    throw new PenstockError(
      `Lines ${line} to ${nextLine - 1} of the ${isTsv ? 'TSV' : 'CSV'} each look like a row, but quotes join them into one: "${shorten(raw.split(/[\r\n]/)[0] ?? '', 120)}". ` +
        'Set `quote` to none if the quotes are part of the text, or to double if a value has line breaks.',
      { field: 'quote', fixes: [PLAIN_QUOTES, { label: 'Keep the lines as one row', set: { quote: 'double' } }] },
    );
  }

  private checkWidth(): void {
    const { count, line, raw } = this.records;
    const width = this.writer.columns.length;
    this.hasShortRows = true;
    if (count < width && this.settings.allowIncompleteLines) return;
    const first = this.settings.format === 'csv_headless' ? 'first row' : 'header';
    const mayBeStray = this.dialect.separator === '\t' && raw.includes('"') && this.settings.quote === undefined;
    const remedy =
      count < width
        ? 'Set `allowIncompleteLines` to pad short rows with nulls, or `endAt` if a footer starts here.'
        : 'A value that holds the separator needs quotes; otherwise check `separator` and `skipLines`.';
    const fixes: Fix[] = mayBeStray ? [PLAIN_QUOTES] : [];
    if (count < width) fixes.push({ label: 'Pad short rows', set: { allowIncompleteLines: true } });
    throw new PenstockError(
      `Line ${line} of the CSV has ${plural(count, 'value')}, but the ${first} has ${width}: "${shorten(raw, 120)}". ${remedy}` +
        (mayBeStray ? ' If its quotes are part of the text, set `quote` to none.' : ''),
      { field: count < width ? 'allowIncompleteLines' : 'separator', fixes },
    );
  }

  private isNull(index: number, start: number, end: number): boolean {
    if (start === end && !this.records.quoted[index]) return true;
    for (const text of this.nullValues) {
      if (text.length === end - start && hasAt(this.records.bytes, start, text)) return true;
    }
    return false;
  }

  private tallyRow(): void {
    const { bytes, starts, ends, count } = this.records;
    for (let index = 0; index < count; index++) {
      const tally = this.writer.tallyAt(index);
      if (tally.seen & TEXT) continue;
      const start = starts[index] ?? 0;
      const end = ends[index] ?? 0;
      if (!this.isNull(index, start, end)) tally.cell(bytes, start, end);
    }
    this.writer.rowCount++;
  }

  private stageRow(): void {
    const { writer } = this;
    const { bytes, starts, ends, quoted, count } = this.records;
    writer.startRow();
    for (let index = 0; index < count; index++) {
      const start = starts[index] ?? 0;
      const end = ends[index] ?? 0;
      writer.nextCell();
      if (this.isNull(index, start, end)) continue;
      if (this.settings.quote === 'backslash') writer.stringCell(writer.tallyAt(index), this.records.cell(index));
      else writer.textCell(writer.tallyAt(index), bytes, start, end, quoted[index] === 1);
    }
    writer.endRow();
  }
}

export function readCsv(bytes: Bytes, settings: PageSettings, context: Context): Content {
  const dialect = once(() => {
    const found = findDialect(bytes, settings);
    const [header = [], ...rows] = found.sample ?? [];
    if (settings.format !== 'csv_headless') tellOfAmounts(header, rows, settings, context);
    return found;
  });
  const pass = () => new CsvPass(bytes, dialect(), settings, context);
  const read = withoutTotals(async (limit) => pass().stage(limit), settings, context);
  if ('buffer' in bytes) return { read };
  let proved: Promise<Source | undefined> | undefined;
  return {
    read,
    guess: async () => (proved ? undefined : pass().source(bytes.path, GUESSED_FROM_ROWS)),
    source() {
      proved ??= pass().source(bytes.path, Number.POSITIVE_INFINITY);
      return proved;
    },
  };
}
