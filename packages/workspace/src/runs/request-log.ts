import { appendFileSync, createReadStream, existsSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { RequestRecord } from '@penstock/model';
import { readIfPresent, replaceFile } from '../atomic.ts';
import type { Spooled } from './spool.ts';

export interface LoggedRequest extends RequestRecord {
  reply?: Spooled | undefined;
}

/** A header that the log's first request has too is stored as its place there, which halves a line. */
type Line = Omit<LoggedRequest, 'headers'> & { headers: (Header | number)[] };
type Header = LoggedRequest['headers'][number];

const LOG = 'requests.jsonl';
const ROW_COUNTS = 'request-rows.json';
const BUFFERED_CHARACTERS = 1 << 18;
const BUFFERED_MS = 100;

/** The requests behind a node's table, in the order of its rows. */
export class RequestLog {
  count = 0;
  private first: Header[] | undefined;
  private buffered = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly folder: string) {}

  static start(folder: string): RequestLog {
    for (const name of [LOG, ROW_COUNTS]) rmSync(path.join(folder, name), { force: true });
    return new RequestLog(folder);
  }

  /** Goes on after the requests of earlier attempts, which are not made again. Those that no longer stand have no rows. */
  async carryOver(stands: (firstRow: number) => boolean): Promise<void> {
    const file = path.join(this.folder, LOG);
    if (!existsSync(file)) return;
    const log = this;
    async function* carried(): AsyncGenerator<string> {
      for await (const parse of linesOf(file)) {
        const request = parse();
        if (request) yield log.lineOf({ ...request, rowCount: stands(request.firstRow) ? request.rowCount : 0 });
      }
    }
    await replaceFile(file, (draft) => writeFile(draft, carried()));
  }

  add(request: Omit<LoggedRequest, 'number'>): void {
    this.buffered += this.lineOf(request);
    if (this.buffered.length > BUFFERED_CHARACTERS) this.flush();
    else this.timer ??= setTimeout(() => this.flushQuietly(), BUFFERED_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.buffered) appendFileSync(path.join(this.folder, LOG), this.buffered);
    this.buffered = '';
  }

  /** How many rows each request gave, which for some formats is known only once the table is built. */
  settleRows(counts: number[]): Promise<void> {
    return writeFile(path.join(this.folder, ROW_COUNTS), JSON.stringify(counts));
  }

  private lineOf(request: Omit<LoggedRequest, 'number'>): string {
    const { first } = this;
    this.first ??= request.headers;
    const headers = request.headers.map((header, place) => (isSame(header, first?.[place]) ? place : header));
    return `${JSON.stringify({ ...request, number: ++this.count, headers } satisfies Line)}\n`;
  }

  private flushQuietly(): void {
    try {
      this.flush();
    } catch {
      // The lines stay buffered, and the node's last flush has a caller to tell.
    }
  }
}

export type RequestSelection = { offset: number; limit: number } | { row: number };

export async function readRequests(
  folder: string,
  selection: RequestSelection,
): Promise<{ total: number; requests: LoggedRequest[] }> {
  const file = path.join(folder, LOG);
  const requests: LoggedRequest[] = [];
  if (!existsSync(file)) return { total: 0, requests };
  const counts: number[] = JSON.parse((await readIfPresent(path.join(folder, ROW_COUNTS))) || '[]');
  let total = 0;
  let rowsBefore = 0;
  for await (const parse of linesOf(file)) {
    const rowCount = counts[total];
    const settled = rowCount === undefined ? undefined : { firstRow: rowsBefore, rowCount };
    rowsBefore += rowCount ?? 0;
    const index = total++;
    const wanted =
      'row' in selection
        ? requests.length === 0 && (!settled || selection.row < rowsBefore)
        : index >= selection.offset && requests.length < selection.limit;
    const request = wanted ? parse() : undefined;
    if (!request) continue;
    const { firstRow, rowCount: rows } = Object.assign(request, settled);
    if (!('row' in selection) || (firstRow <= selection.row && selection.row < firstRow + rows)) requests.push(request);
  }
  return { total, requests };
}

const isSame = ({ name, value, source }: Header, other: Header | undefined): boolean =>
  name === other?.name && value === other.value && source === other.source;

/** For each line, a function that reads it. The last of a run that is going, or was killed, may be cut short. */
async function* linesOf(file: string): AsyncGenerator<() => LoggedRequest | undefined> {
  let first: Header[] | undefined;
  const parse = (text: string): LoggedRequest | undefined => {
    try {
      const line: Line = JSON.parse(text);
      return {
        ...line,
        headers: line.headers.flatMap((each) => (typeof each === 'number' ? (first?.[each] ?? []) : each)),
      };
    } catch {
      return undefined;
    }
  };
  for await (const text of createInterface({ input: createReadStream(file) })) {
    first ??= parse(text)?.headers;
    yield () => parse(text);
  }
}
