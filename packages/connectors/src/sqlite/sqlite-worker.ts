import { parentPort, workerData } from 'node:worker_threads';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { type Selection, spoolRows } from './cells.ts';
import { numberRank, timeRank } from './ranks.ts';
import { BINDERS, type Binding, spell, tinyNumber } from './values.ts';

// The library blocks while it works, so it gets a thread, and the run goes on showing that it is alive.

let opened: DatabaseSyncInstance | undefined;

function open(): DatabaseSyncInstance {
  const database = new DatabaseSync(workerData, { readBigInts: true, returnArrays: true, defensive: false });
  for (const [name, work] of Object.entries({ number: numberRank, time: timeRank, text: spell, tiny: tinyNumber }))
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
  spool: (selection: Selection) => spoolRows(database(), selection),
  close: (_: undefined): void => opened?.close(),
};

export type Calls = typeof calls;
export type Answer = { result: unknown } | { failure: { message: string; code?: string; errcode?: number } };

parentPort?.on('message', ({ name, argument }: { name: keyof Calls; argument: never }) => {
  try {
    parentPort?.postMessage({ result: calls[name](argument) });
  } catch (error) {
    const { message, code, errcode } = error as Error & { code?: string; errcode?: number };
    parentPort?.postMessage({ failure: { message, code, errcode } });
  }
});
