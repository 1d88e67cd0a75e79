import { type Bytes, type Format, type Json, type JsonObject, PenstockError } from '@penstock/model';
import { type Context, once, runSteps } from '../context.ts';
import { isBinary } from '../formats/formats.ts';
import { eachLine, hashOfPart, lastLine, rowReader } from '../staging/lines.ts';
import type { Part } from '../staging/part.ts';
import { type Content, checkWholeSize, type PageSettings, type Reading, wholeText } from './content.ts';
import { checkShapeSettings } from './format.ts';
import { partsOf } from './joined.ts';
import type { Extra } from './json/objects.ts';

const ALL = Number.POSITIVE_INFINITY;

/** One reply or file. Its rows are read when first asked for, and only once. */
export class Page {
  private readonly reading = once(() => this.content.read(ALL));

  /** Undefined for an empty body. */
  readonly format: Format | undefined;
  readonly content: Content;
  readonly bytes: Bytes;
  /** The file, entry or sheet, as `sourceColumn` gives it. */
  readonly origin: string;

  constructor(
    opened: Pick<Page, 'format' | 'content' | 'bytes' | 'origin'>,
    private readonly settings: PageSettings,
    private readonly context: Context,
  ) {
    ({ format: this.format, content: this.content, bytes: this.bytes, origin: this.origin } = opened);
  }

  /** The pages that it is made of, or else itself. */
  members(): AsyncIterable<Page> | Page[] {
    return this.content.members?.() ?? [this];
  }

  /** Its `sourceColumn`, if the settings ask for one. */
  get extra(): Extra {
    const { sourceColumn } = this.settings;
    return sourceColumn === undefined ? [] : [[sourceColumn, this.origin]];
  }

  /** Adds `sourceColumn` to a row that a filter made of this page. */
  withSource(row: JsonObject): JsonObject {
    const { sourceColumn } = this.settings;
    if (sourceColumn === undefined) return row;
    if (!Object.hasOwn(row, sourceColumn)) return { ...row, [sourceColumn]: this.origin };
    throw new PenstockError(
      `The filter's rows have a column "${sourceColumn}" already. Give \`sourceColumn\` another name.`,
      {
        field: 'sourceColumn',
      },
    );
  }

  /** As `part`, in one piece for each value of `sourceColumn`. */
  async *parts(limit = ALL): AsyncGenerator<{ part: Part; extra: Extra }> {
    if (!this.content.members || this.extra.length === 0) yield { part: await this.part(limit), extra: this.extra };
    else
      for await (const { page, part } of partsOf(this.content.members(), limit, this.context))
        yield { part, extra: page.extra };
  }

  /** The whole text; empty for Parquet and xlsx. */
  readonly text = once(async () => (isBinary(this.format) ? '' : wholeText(this.bytes)));

  /** The whole document, parsed. For a format that is nothing but rows, those rows. */
  readonly body = once(async (): Promise<Json> => {
    if (this.content.body) return this.content.body();
    checkWholeSize(this.bytes.size);
    return this.rows();
  });

  /** All rows, typed as far as this page alone can tell. */
  readonly rows = once(async (): Promise<JsonObject[]> => {
    const part = await this.part();
    checkWholeSize(part.lines.size);
    const read = this.rowReader(part);
    const rows: JsonObject[] = [];
    const visit = (bytes: Buffer, start: number, end: number) => rows.push(read(bytes.toString('utf8', start, end)));
    await runSteps(eachLine(part.lines, visit), this.context);
    return rows;
  });

  /** Equal for two pages with the same rows, whatever lies round them. */
  readonly hash = once(async () => runSteps(hashOfPart(await this.part()), this.context));

  /** A JSON or XML document. Of one that is too large for memory, it holds only the first and the last row. */
  async envelope(): Promise<Json | undefined> {
    return this.format === 'json' || this.format === 'xml' ? (await this.reading()).envelope?.() : undefined;
  }

  async rowCount(): Promise<number> {
    return ((await this.content.source?.()) ?? (await this.part())).rowCount;
  }

  async hasRows(): Promise<boolean> {
    return (await this.part(1)).rowCount > 0;
  }

  async lastRow(): Promise<JsonObject | undefined> {
    const part = await this.part();
    return part.rowCount > 0 ? this.rowReader(part)(lastLine(part)) : undefined;
  }

  /** The rows, or the first `limit` of them, as staged lines. */
  async part(limit = ALL): Promise<Part> {
    checkShapeSettings(this.format, this.settings);
    const isCheap = limit === ALL || ('buffer' in this.bytes && this.format !== 'parquet' && !this.content.members);
    let reading: Reading | undefined = isCheap ? await this.reading() : undefined;
    if (!reading || reading.rowCount > limit) reading = await this.content.read(limit);
    if (reading.missing) throw reading.missing;
    return reading;
  }

  private rowReader(part: Part): (line: string) => JsonObject {
    const declared = new Map(Object.entries(this.settings.columns ?? {}));
    return rowReader(part, (name) => {
      const setting = declared.get(name);
      return setting === 'text' || (typeof setting === 'object' && (setting.type === 'text' || !!setting.format));
    });
  }
}
