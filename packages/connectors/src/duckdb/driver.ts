import { mkdir, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { messageOf, PenstockError } from '@penstock/model';
import { attachSql, createInstance, DETACH, interruptible, runSql } from '@penstock/tables';
import { unlessMissing } from '@penstock/workspace';
import { whileBusy } from '../database/busy.ts';
import type { Database, Opening, Session } from '../database/driver.ts';
import { temporaryName } from '../database/names.ts';
import { dialect } from './dialect.ts';
import { sessionOf } from './session.ts';

/** The files that this process has open. A lock keeps out only other processes, and a second instance loses commits. */
const inUse = new Set<string>();
const IN_USE = new Error('The file is in use.');

/** DuckDB would open a CSV file as a database, and let writes to it vanish. */
async function isThere(file: string): Promise<boolean> {
  const handle = await unlessMissing(open(file));
  if (!handle) return false;
  const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 8).finally(() => handle.close());
  if (buffer.toString() === 'DUCK') return true;
  throw new PenstockError(`"${path.basename(file)}" is no DuckDB database. Choose another path.`, { field: 'path' });
}

function inTurn<Result>(file: string, opening: Opening, work: (exists: boolean) => Promise<Result>): Promise<Result> {
  const holderOf = (error: unknown): string | undefined => {
    const isHeld = error === IN_USE || /IO Error: Could not set lock|already open in/.test(messageOf(error));
    const process = /PID (\d+)/.exec(messageOf(error))?.[1];
    return isHeld ? `"${path.basename(file)}", held by ${process ? `process ${process}` : 'another node'}` : undefined;
  };
  return whileBusy(opening, holderOf, async () => {
    if (inUse.has(file)) throw IN_USE;
    inUse.add(file);
    try {
      return await work(await isThere(file));
    } finally {
      inUse.delete(file);
    }
  });
}

async function withSession<Result>(
  attach: string,
  { signal, onWait }: Opening,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const spill = path.join(tmpdir(), temporaryName());
  const instance = await createInstance({ temp_directory: spill });
  const connection = await instance.connect();
  const execute = (sql: string) => interruptible(connection, signal, () => connection.run(sql));
  try {
    await execute(`${attach}; BEGIN`);
    onWait?.(undefined);
    const rows = async (sql: string) => (await execute(sql)).getRows();
    return await work(sessionOf({ rows, run: async (sql) => (await execute(sql)).rowsChanged }));
  } finally {
    // A result that waits to be collected would keep the instance, and with it the file, open.
    await connection.run('ROLLBACK').catch(() => {});
    await connection.run(DETACH).catch(() => {});
    connection.closeSync();
    instance.closeSync();
    await rm(spill, { recursive: true, force: true });
  }
}

export const driver = {
  dialect,
  openFile: (file: string): Database => ({
    dialect,
    read: ({ dir, onWait, ...request }, context) =>
      inTurn(file, { signal: context.signal, onWait }, () =>
        runSql(dir, { ...request, tables: new Map(), database: file }, context),
      ),
    open: (opening, work) =>
      inTurn(file, opening, async (exists) => {
        const writes = opening.owner !== undefined;
        if (writes) await mkdir(path.dirname(file), { recursive: true });
        const attach = attachSql(writes || exists ? file : ':memory:', { readOnly: exists && !writes });
        return withSession(attach, opening, work);
      }),
  }),
};
