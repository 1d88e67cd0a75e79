import path from 'node:path';
import type { NodeContext, NodeOutput, References, Scope } from '@penstock/engine/runtime';
import { keepFlagged, selectNew } from '@penstock/engine/runtime';
import { isIncremental, type Json, type JsonObject, type ModelNode, plural, valueAt } from '@penstock/model';
import { type Page, rowsAt, type Table, TableBuilder } from '@penstock/tables';
import type { FileCollector } from '../file/definition.ts';
import type { Dropped } from '../http/paging/drift.ts';
import { type Answer, inputFor } from '../http/requests/judge.ts';
import type { HttpCollector, HttpSensor } from '../http/settings/nodes.ts';

export type Reader = HttpCollector | HttpSensor | FileCollector;

/** The rows of one reply or file, ready to join the node's table. */
export interface Part {
  /** The page itself, or what the filter made of it. */
  rows: Page | JsonObject[];
  /** Left out where counting would cost a pass over a file that nothing else needs. */
  count: number | undefined;
  extra: [name: string, value: Json][];
  /** The places of the rows that came before. */
  repeated?: readonly number[] | undefined;
  scope?: Scope | undefined;
}

/** A part that is in the builder. */
interface Added extends Pick<Part, 'scope'> {
  count: number;
  dropped: Dropped;
}

const keptOf = ({ count, dropped }: Added): number => (dropped === 'all' ? 0 : Math.max(0, count - dropped.length));

export const rowsOfPart = async ({ rows }: Part): Promise<JsonObject[]> => (Array.isArray(rows) ? rows : rows.rows());

const OFFSET = /(Z|UTC|GMT|:\d\d(?:[.,]\d+)?\s?[+-]\d\d(:?\d\d)?)$/i;
const CHEAPLY_COUNTED_BYTES = 8 * 1024 * 1024;

/** Makes one table of all that a node reads, within its limit and above its marks. */
export class RowSink {
  /** Once this many rows have come, no more are needed. A preview wants one more than it keeps, to know if it is cut. */
  readonly wanted: number;
  private readonly most: number;
  private readonly builder: TableBuilder;
  private readonly parts: Added[] = [];
  private readonly headerColumns = new Set<string>();
  private readonly filtered = { pages: 0, results: 0 };
  private received = 0;
  /** The first value of the incremental field, before it got a type. */
  private firstValue: Json | undefined;

  constructor(
    private readonly context: NodeContext<Reader>,
    private readonly references: References,
  ) {
    const { node, rowLimit, io } = context;
    const limit = ('limit' in node ? node.limit : undefined) ?? Number.POSITIVE_INFINITY;
    this.wanted = Math.min(limit, rowLimit + 1);
    this.most = Math.min(limit, rowLimit);
    this.builder = new TableBuilder(path.join(io.scratchDir, 'gathered'), node, io);
  }

  get isFull(): boolean {
    return this.received >= this.wanted;
  }

  /** The columns that `carry` copies from a driving row. */
  carried(row: JsonObject | undefined): Part['extra'] {
    return Object.entries(this.context.node.carry ?? {}).map(([name, attribute]) => [
      name,
      this.references.drivingValue(attribute, row, 'carry'),
    ]);
  }

  /** Applies the filter and finds the page's faults. Parts may be prepared in any order. */
  async prepare(answer: Answer, bytes: number, carried: Part['extra']): Promise<Part> {
    const { node, run } = this.context;
    const { page } = answer;
    const headers = node.includeHeaders ? Object.entries(answer.headers) : [];
    for (const [name] of headers) this.headerColumns.add(name);
    const extra = [...carried, ...headers];
    if (node.filter === undefined) {
      const isCheap = bytes < CHEAPLY_COUNTED_BYTES && ['json', 'jsonl', 'xml', undefined].includes(page.format);
      return { rows: page, extra, count: isCheap || Number.isFinite(this.wanted) ? await page.rowCount() : undefined };
    }
    const expression = { field: 'filter', source: node.filter };
    const rows: JsonObject[] = [];
    for await (const member of page.members()) {
      if (!member.format) continue;
      const result = await run.evaluator.evaluate(expression, await inputFor(expression, { ...answer, page: member }));
      this.filtered.pages++;
      if (result !== undefined) this.filtered.results++;
      for (const row of rowsAt(result ?? null, undefined)) rows.push(member.withSource(row));
    }
    return { rows, extra, count: rows.length };
  }

  /** Parts are added one by one, in the order of their rows. */
  async add(part: Part): Promise<void> {
    const { rows, count, extra, repeated = [], scope } = part;
    await this.noteFirstValue(part);
    const room = Math.max(0, this.most - this.received) + repeated.length;
    const take = count !== undefined && count > room ? room : undefined;
    if (Array.isArray(rows)) await this.builder.addRows(rows.slice(0, take), { extra });
    else await this.builder.addPage(rows, { extra, take });
    const added = { count: count ?? 0, dropped: repeated, scope };
    this.parts.push(added);
    this.count(keptOf(added));
  }

  private async noteFirstValue(part: Part): Promise<void> {
    const { incremental, window }: ModelNode = this.context.node;
    if (!incremental || (incremental.timezone ?? window?.timezone) === undefined) return;
    this.firstValue ??= (await rowsOfPart(part)).map((row) => valueAt(row, incremental.field)).find(Boolean);
  }

  /** Says anew which rows of the latest parts stay out, as when their pages are read again. */
  revise(dropped: readonly Dropped[]): void {
    for (const [index, part] of this.parts.slice(this.parts.length - dropped.length).entries()) {
      const before = keptOf(part);
      part.dropped = dropped[index] ?? part.dropped;
      this.count(keptOf(part) - before);
    }
  }

  private count(rows: number): void {
    const { report, rowLimit } = this.context;
    this.received += rows;
    if (this.received > rowLimit && this.wanted > rowLimit) report.cut = true;
    report.rows = Math.min(this.received, this.most);
  }

  /** The table, and how many of its rows each part gave. */
  async finish(): Promise<NodeOutput & { table: Table; partRows: number[] }> {
    const { context, parts, filtered, firstValue } = this;
    const { node, io } = context;
    if (filtered.pages > 0 && filtered.results === 0) {
      io.warn(
        `The filter gave no result on ${filtered.pages === 1 ? 'the reply' : `any of ${plural(filtered.pages, 'reply', 'replies')}`}. It sees {status, headers, text, body}, so a path into the reply starts with "body".`,
      );
    }
    const { partRows, epochUnits, ...table } = await this.builder.finish();
    const source = isIncremental(node) ? node : undefined;
    if (!source && parts.every(({ dropped }) => dropped !== 'all' && dropped.length === 0)) return { table, partRows };

    const kept = new Uint8Array(table.rowCount).fill(1);
    let start = 0;
    const views = partRows.map((rows, index) => {
      start += rows;
      const flags = kept.subarray(start - rows, start);
      const dropped = parts[index]?.dropped ?? [];
      if (dropped === 'all') flags.fill(0);
      else for (const place of dropped) flags[place] = 0;
      return flags;
    });
    // Rows that were dropped and then taken back may pass the limit.
    for (let place = 0, room = this.most; place < kept.length; place++) if (kept[place] && room-- <= 0) kept[place] = 0;
    const stretches = parts.flatMap(({ scope }, index) => (scope ? [{ scope, rows: partRows[index] ?? 0 }] : []));
    const field = source?.incremental.field;
    const isTyped =
      field === node.timeField || table.columns.some(({ name, type }) => name === field && type === 'timestamp');
    const marks =
      source &&
      (await selectNew(context, table, source, {
        kept,
        stretches,
        hasNoOffset:
          isTyped && typeof firstValue === 'string' && !/^[\d.]+$/.test(firstValue) && !OFFSET.test(firstValue),
        incidental: this.incidentalColumns(table),
        unitsPerSecond: source.incremental.field === node.timeField ? epochUnits.get('time') : undefined,
      }));
    return {
      table: await keepFlagged(context, table, kept),
      partRows: views.map((flags) => flags.reduce((sum, flag) => sum + flag, 0)),
      marks,
    };
  }

  private incidentalColumns({ columns }: Table): Set<string> {
    const names = new Set(columns.map(({ name }) => name));
    return new Set([...this.headerColumns].map((name) => (names.has(`${name}_2`) ? `${name}_2` : name)));
  }
}
