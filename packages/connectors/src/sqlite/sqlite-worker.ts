import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { canonicalJson, parseJson } from '@penstock/model';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { type Selection, spoolRows } from './cells.ts';
import { numberRank, timeRank } from './ranks.ts';
import { BINDERS, type Binding, type Bound, spell, tinyNumber } from './values.ts';

// The library blocks while it works, and cannot be interrupted. So it gets a process, which a cancel kills.

const [, script = '', file = ''] = process.argv;
const PARENT_CHECK_MILLISECONDS = 500;

/** A call of the library costs as much as binding several values, so a statement takes many rows. */
const VALUES_A_STATEMENT = 256;

let opened: DatabaseSyncInstance | undefined;

/** The same for objects whose keys only come in another order. */
function sortedJson(value: unknown): string | null {
  try {
    return value === null ? null : canonicalJson(parseJson(String(value)));
  } catch {
    return String(value);
  }
}

const FUNCTIONS = { number: numberRank, time: timeRank, text: spell, tiny: tinyNumber, json: sortedJson };

function open(): DatabaseSyncInstance {
  const database = new DatabaseSync(file, { readBigInts: true, returnArrays: true, defensive: false });
  for (const [name, work] of Object.entries(FUNCTIONS))
    database.function(`penstock_${name}`, { deterministic: true, useBigIntArguments: true }, work);
  return database;
}

function database(): DatabaseSyncInstance {
  opened ??= open();
  return opened;
}

let latest: { sql: string; statement: ReturnType<DatabaseSyncInstance['prepare']> } | undefined;

function prepared(sql: string) {
  if (latest?.sql !== sql) latest = { sql, statement: database().prepare(sql) };
  return latest.statement;
}

const calls = {
  rows: (sql: string): unknown[][] => database().prepare(sql).all(),
  run: (sql: string): number => Number(database().prepare(sql).run().changes),
  exec: (sql: string): void => database().exec(sql),
  /** `texts` is a JSON list of the cells of all rows, and `start` an INSERT up to the FROM that they come after. */
  fill({ start, bindings, texts }: { start: string; bindings: Binding[]; texts: string }): void {
    const width = bindings.length;
    const cells: Bound[] = JSON.parse(texts);
    for (const [place, binding] of bindings.entries()) {
      const bind = BINDERS[binding];
      for (let at = place; at < cells.length; at += width) {
        const text = cells[at];
        if (typeof text === 'string') cells[at] = bind(text);
      }
    }
    // Without numbers, which the library would look up for each value.
    const tuple = `(${bindings.map(() => '?').join()})`;
    // A power of two, as is the number of rows in a chunk.
    const most = 2 ** Math.ceil(Math.log2(Math.ceil(VALUES_A_STATEMENT / width))) * width;
    const sqlFor = (count: number) =>
      `${start} (VALUES ${Array(count / width)
        .fill(tuple)
        .join()})`;
    const full = sqlFor(most);
    for (let at = 0; at < cells.length; at += most) {
      const values = cells.slice(at, at + most);
      prepared(values.length === most ? full : sqlFor(values.length)).run(...values);
    }
  },
  spool(selection: Selection) {
    // A user's query may never end, and must not outlive a run that was killed.
    new Worker(script, { workerData: process.ppid }).unref();
    return spoolRows(database(), selection);
  },
  close: (_: undefined): void => opened?.close(),
};

export type Calls = typeof calls;
export type Answer = { result: unknown } | { failure: { message: string; code?: string | undefined } };

function answer({ name, argument }: { name: keyof Calls; argument: never }): Answer {
  try {
    return { result: calls[name](argument) };
  } catch (error) {
    const { message, code } = error as Error & { code?: string };
    return { failure: { message, code } };
  }
}

if (isMainThread) {
  // Ctrl-C reaches every process of the terminal, and the run decides what it means.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('message', (call: Parameters<typeof answer>[0]) => process.send?.(answer(call), () => {}));
} else {
  setInterval(() => process.ppid !== workerData && process.kill(process.pid, 'SIGKILL'), PARENT_CHECK_MILLISECONDS);
}
