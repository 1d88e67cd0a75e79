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

const LOG = 'requests.jsonl';
const ROW_COUNTS = 'request-rows.json';
const BUFFERED_CHARACTERS = 1 << 18;
const BUFFERED_MS = 100;

/** The requests behind a node's table, in the order of its rows. */
export class RequestLog {
  count = 0;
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
      for await (const line of createInterface({ input: createReadStream(file) })) {
        const request = parseWhole(line);
        if (!request) continue;
        const rowCount = stands(request.firstRow) ? request.rowCount : 0;
        yield `${JSON.stringify({ ...request, number: ++log.count, rowCount })}\n`;
      }
    }
    await replaceFile(file, (draft) => writeFile(draft, carried()));
  }

  add(request: Omit<LoggedRequest, 'number'>): void {
    this.buffered += `${JSON.stringify({ number: ++this.count, ...request })}\n`;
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
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const rowCount = counts[total];
    const settled = rowCount === undefined ? undefined : { firstRow: rowsBefore, rowCount };
    rowsBefore += rowCount ?? 0;
    const index = total++;
    const wanted =
      'row' in selection
        ? requests.length === 0 && (!settled || selection.row < rowsBefore)
        : index >= selection.offset && requests.length < selection.limit;
    // The last line of a run that is going, or was killed, may be cut short.
    const request = wanted ? parseWhole(line) : undefined;
    if (!request) continue;
    const { firstRow, rowCount: rows } = Object.assign(request, settled);
    if (!('row' in selection) || (firstRow <= selection.row && selection.row < firstRow + rows)) requests.push(request);
  }
  return { total, requests };
}

function parseWhole(line: string): LoggedRequest | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
