import { type JsonObject, plural, quoteList } from '@penstock/model';
import type { Context } from './context.ts';
import { HeadStart } from './head-start.ts';
import { type Extra, partOfExtra, partOfRows } from './reading/json/objects.ts';
import type { Page } from './reading/page.ts';
import { type Notes, type Part, PartWriter, type Subheader } from './staging/part.ts';
import { Stage } from './staging/stage.ts';
import { clashedName } from './table/names.ts';
import { createTable, type Table } from './table/table.ts';
import type { Presence } from './table/values.ts';
import { countOf, writeRows } from './table/write.ts';
import { planColumns, type TypingContext, type TypingSettings } from './typing/plan.ts';
import type { Source } from './typing/source.ts';

const NOWHERE: Presence = { mask: "''", place: 0 };

/** Gathers the pages of one node, and types their rows together. Each call must be awaited before the next. */
export class TableBuilder {
  private readonly stage: Stage;
  private readonly partRows: number[] = [];
  private readonly titles = new Set<string>();
  private blankRows = 0;
  private totals: string | undefined;
  private subheader: Subheader | undefined;
  /** A first page that DuckDB can read as it is. It is staged only if more rows follow. */
  private alone: { page: Page; source: Source } | undefined;
  private headStart: HeadStart | undefined;

  constructor(
    private readonly dir: string,
    private readonly settings: TypingSettings,
    private readonly context: TypingContext,
  ) {
    this.stage = new Stage(context);
  }

  /** `extra` is added to each row; `take` keeps the first so many rows. */
  async addPage(page: Page, { extra = [], take }: { extra?: Extra; take?: number } = {}): Promise<void> {
    const mayStandAlone = this.partRows.length === 0 && extra.length + page.extra.length === 0 && take === undefined;
    const source = mayStandAlone ? await this.sourceOf(page) : undefined;
    let rowCount = source?.rowCount ?? 0;
    if (source) {
      this.alone = { page, source };
      this.note(source);
    } else {
      for await (const { part, extra: own } of page.parts(take)) {
        await this.addPart(part, [...own, ...extra]);
        rowCount += part.rowCount;
      }
    }
    this.partRows.push(rowCount);
  }

  async addRows(rows: JsonObject[], { extra = [] }: { extra?: Extra } = {}): Promise<void> {
    await this.addPart(await partOfRows(rows, this.context), extra);
    this.partRows.push(rows.length);
  }

  /** Adds columns and no rows, as a header line does. */
  async addColumns(names: string[]): Promise<void> {
    const writer = new PartWriter(this.context, 0);
    for (const name of names) writer.placeOf(name);
    await this.addPart(writer.finish(), []);
    this.partRows.push(0);
  }

  /**
   * `partRows` has the number of rows that each call added. `epochUnits` has the units per second of each column of
   * times that was read from numbers.
   */
  async finish(): Promise<Table & { partRows: number[]; epochUnits: Map<string, number> }> {
    const { dir, context } = this;
    const { presence, ...source } = this.alone ? { ...this.alone.source, presence: [] } : await this.stage.finish();
    // Past the source's own columns come those that only `columns` names.
    const values = (await planColumns(source, this.settings, context)).map((value, index) => ({
      ...value,
      presence: index < source.columns.length ? presence[index] : NOWHERE,
      givenName: clashedName(source.columns[index]?.name, value.name),
    }));
    const table = await createTable(dir, async () => {
      if (values.length === 0) return { columns: [], rowCount: source.rowCount };
      const selection = { ...source, values };
      const written =
        (await this.headStart?.claim(selection, dir)) ??
        (await writeRows(dir, selection, (sql) => countOf(sql, context.signal)));
      if (written.rowCount === source.rowCount) return written;
      throw new Error(`${source.rowCount} rows were read, but ${written.rowCount} were written.`);
    });
    this.tellNotes();
    const epochUnits = new Map(
      values.flatMap(({ name, unitsPerSecond: units }) => (units ? [[name, units] as const] : [])),
    );
    return { ...table, partRows: this.partRows, epochUnits };
  }

  private async sourceOf({ content }: Page): Promise<(Source & Notes) | undefined> {
    const { columns = {}, timeField } = this.settings;
    const guess = timeField === undefined && Object.keys(columns).length === 0 ? await content.guess?.() : undefined;
    this.headStart = guess && new HeadStart(guess, this.context);
    let source: (Source & Notes) | undefined;
    try {
      source = await content.source?.();
      return source;
    } finally {
      if (!source) await this.headStart?.abandon();
    }
  }

  private async addPart(part: Part, extra: Extra): Promise<void> {
    if (this.alone && (part.rowCount > 0 || part.columns.length > 0)) {
      await this.headStart?.abandon();
      await this.stage.add(await this.alone.page.part());
      this.alone = undefined;
    }
    await this.stage.add(part, extra.length > 0 ? partOfExtra(extra, this.context) : undefined);
    this.note(part);
  }

  private note({ titles = [], blankRows = 0, totals, subheader }: Notes): void {
    this.blankRows += blankRows;
    this.totals ??= totals;
    this.subheader ??= subheader;
    for (const title of titles) this.titles.add(title);
  }

  private tellNotes(): void {
    if (this.titles.size > 0) {
      this.context.warn(
        `Dropped as a title above the header: ${quoteList([...this.titles], 5)}. ` +
          'If the first line is the header, set `skipLines` to 0.',
      );
    }
    if (this.subheader) {
      const { line, cells } = this.subheader;
      this.context.warn(
        `Line ${line} was read as a row, but has words above columns of numbers: ${quoteList(cells, 5)}. ` +
          `If it holds the columns' names, set \`skipLines\` to ${line - 1}; if it holds units, list them in \`nullValues\`.`,
      );
    }
    if (this.totals)
      this.context.warn(`The last row starts with "${this.totals}". If it is a footer, set \`endAt\` to that text.`);
    if (this.blankRows > 0) this.context.warn(`Dropped ${plural(this.blankRows, 'blank row')}.`);
  }
}

/** `names` are columns that come first, whether or not a row has them. */
export async function tableFromRows(
  dir: string,
  rows: JsonObject[],
  context: Context,
  names?: string[],
): Promise<Table> {
  const builder = new TableBuilder(dir, {}, context);
  if (names) await builder.addColumns(names);
  await builder.addRows(rows);
  const { partRows: _rows, epochUnits: _units, ...table } = await builder.finish();
  return table;
}
