import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { canonicalJson, parseJson } from '@penstock/model';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { type Selection, spoolRows } from './cells.ts';
import { numberRank, timeRank } from './ranks.ts';
import { BINDERS, type Binding, spell, tinyNumber } from './values.ts';

// The library blocks while it works, and cannot be interrupted. So it gets a process, which a cancel kills.

const [, script = '', file = ''] = process.argv;
const PARENT_CHECK_MILLISECONDS = 500;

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

const calls = {
  rows: (sql: string): unknown[][] => database().prepare(sql).all(),
  run: (sql: string): number => Number(database().prepare(sql).run().changes),
  exec: (sql: string): void => database().exec(sql),
  /** Each row is a JSON list of texts and nulls. */
  fill({ sql, bindings, rows }: { sql: string; bindings: Binding[]; rows: string[] }): void {
    const statement = database().prepare(sql);
    const binders = bindings.map((binding) => BINDERS[binding]);
    for (const row of rows) {
      const cells: (string | null)[] = JSON.parse(row);
      statement.run(...binders.map((bind, place) => (typeof cells[place] === 'string' ? bind(cells[place]) : null)));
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
