import { createHash } from 'node:crypto';
import type { Sandbox } from './command.ts';

export interface PastRun {
  status?: string;
  minutesAgo: number;
  milliseconds: number;
  rows: number;
  unresolved?: boolean;
  /** Fields of the report of the node "fetch", and of "store". */
  fetch?: object;
  store?: object;
}

const COLUMNS = Array.from({ length: 12 }, (_, at) => ({ name: `column_${at}`, type: 'text' }));

/**
 * Writes a model of two nodes with the reports of runs that never took place, oldest first, by environment ('' for
 * none). It is for pictures and benchmarks, which need more history than there is time to run.
 */
export function writeHistory(box: Sandbox, key: string, fields: object, runs: Record<string, PastRun[]>): void {
  const names = Object.keys(runs).filter(Boolean);
  box.write(`workspace/models/${key}.json`, {
    penstock: 1,
    ...fields,
    ...(names.length > 0 && { environments: Object.fromEntries(names.map((name) => [name, {}])) }),
    nodes: [
      { id: 'fetch', type: 'http-collector', connection: 'sample', url: '/orders' },
      { id: 'store', type: 'file-exporter', path: `${key}.parquet` },
    ],
    pipes: [{ from: 'fetch', to: 'store' }],
  });
  for (const [environment, list] of Object.entries(runs)) {
    const model = `models/${key}.json${environment && `#${environment}`}`;
    const folder = createHash('sha256').update(model).digest('hex').slice(0, 16);
    for (const [
      at,
      { status = 'done', minutesAgo, milliseconds, rows, unresolved = false, ...own },
    ] of list.entries()) {
      const name = `r${String(at + 1).padStart(6, '0')}-0`;
      const started = Date.now() - minutesAgo * 60_000;
      const counts = { requests: 0, retries: 0, pages: 0, bytes: 0, failedRows: 0, doubtfulRows: 0 };
      const node = { status: 'done', rows, columns: COLUMNS, milliseconds, warnings: [], ...counts };
      box.write(`workspace/runs/${folder}/${name}/report.json`, {
        version: 1,
        id: `${folder}-${name}`,
        model,
        environment: environment || undefined,
        modelName: key,
        mode: 'run',
        trigger: 'schedule',
        status,
        params: {},
        startedAt: new Date(started).toISOString(),
        endedAt: new Date(started + milliseconds).toISOString(),
        milliseconds,
        attempts: 1,
        delivered: false,
        unresolved,
        nodes: [
          { id: 'fetch', type: 'http-collector', ...node, ...own.fetch },
          { id: 'store', type: 'file-exporter', ...node, ...own.store },
        ],
      });
    }
  }
}

/** `count` good runs, `everyMinutes` apart, whose times vary about `milliseconds` in the same way at every call. */
export const goodRuns = (count: number, everyMinutes: number, milliseconds: number, rows: number): PastRun[] =>
  Array.from({ length: count }, (_, at) => ({
    minutesAgo: (count - at - 0.7) * everyMinutes,
    milliseconds: Math.round(milliseconds * (1 + 0.35 * Math.sin(at * at + rows))),
    rows: rows + at,
  }));

/** So many models with 20 runs each. Every other one has a schedule, and one in 25 has failed. */
export function writeManyHistories(box: Sandbox, count: number): void {
  for (let number = 1; number <= count; number++) {
    const runs = goodRuns(20, 1440, 500 + 40 * number, 37 * number);
    const fetch = { status: 'failed', error: { message: 'The server answered 503.' } };
    if (number % 25 === 0)
      runs.splice(0, 20, ...runs.slice(1), { status: 'failed', minutesAgo: 5, milliseconds: 900, rows: 0, fetch });
    // Half a day away, so that none comes due.
    const cron = `${number % 60} ${(new Date().getUTCHours() + 12) % 24} * * *`;
    writeHistory(
      box,
      `feed-${number}`,
      { name: `Feed ${number}`, schedule: number % 2 ? { cron } : undefined },
      { '': runs },
    );
  }
}
