import { randomBytes } from 'node:crypto';
import { availableParallelism, tmpdir, totalmem } from 'node:os';
import path from 'node:path';
import type { DuckDBConnection, DuckDBInstance, DuckDBValue } from '@duckdb/node-api';
import { messageOf, PenstockError } from '@penstock/model';
import { once } from '../context.ts';

const MiB = 1024 * 1024;
export const THREADS = Math.min(4, availableParallelism());
/** Sorts, joins and the rows that are held go to the disk beyond this. */
export const USUAL_MEMORY = Math.max(2, THREADS) * 128 * MiB;
const INTERRUPT_EVERY_MS = 20;
const WIDE_STATEMENT_LENGTH = 100_000;
const MEMORY_A_CHARACTER = 4096;

export async function createInstance(settings: Record<string, string>): Promise<DuckDBInstance> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    enable_external_file_cache: 'false',
    ...settings,
  });
  // Otherwise they follow the host.
  const connection = await instance.connect();
  await connection
    .run(`SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'`)
    .finally(() => connection.closeSync());
  return instance;
}

/** A connection that closes only once its statements have ended. Under a running one, closing would crash the process. */
export async function connectTo(instance: DuckDBInstance) {
  const connection = await instance.connect();
  const run = connection.run.bind(connection);
  const running = new Set<Promise<unknown>>();
  connection.run = (...given) => {
    const result = run(...given);
    const forget = () => running.delete(ended);
    const ended: Promise<unknown> = result.then(forget, forget);
    running.add(ended);
    return result;
  };
  const close = async (): Promise<void> => {
    while (running.size > 0) {
      connection.interrupt();
      await Promise.all(running);
    }
    connection.closeSync();
  };
  return { connection, close };
}

const sharedInstance = once(() =>
  createInstance({
    threads: String(THREADS),
    memory_limit: `${USUAL_MEMORY}B`,
    temp_directory: path.join(tmpdir(), `penstock-${randomBytes(8).toString('hex')}`),
  }),
);

/** Starts loading DuckDB, so that it is ready when the first rows are. */
export function warmUp(): void {
  sharedInstance().catch(() => {
    // The first query meets the same failure, and has a caller to tell.
  });
}

/** Does `work`, interrupting the connection if the signal aborts. */
export async function interruptible<T>(
  connection: DuckDBConnection,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  let timer: NodeJS.Timeout | undefined;
  // One interrupt is lost if it comes before the query has started.
  const interrupt = () => {
    timer = setInterval(() => connection.interrupt(), INTERRUPT_EVERY_MS);
  };
  signal?.addEventListener('abort', interrupt);
  try {
    return await work();
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', interrupt);
    clearInterval(timer);
  }
}

let memoryLimit = USUAL_MEMORY;
let openConnections = 0;

async function connect(): Promise<DuckDBConnection> {
  const connection = await (await sharedInstance()).connect();
  if (openConnections++ === 0 && memoryLimit !== USUAL_MEMORY) await setMemoryLimit(connection, USUAL_MEMORY);
  return connection;
}

function disconnect(connection: DuckDBConnection): void {
  openConnections--;
  connection.closeSync();
}

async function setMemoryLimit(connection: DuckDBConnection, bytes: number): Promise<void> {
  memoryLimit = bytes;
  await connection.run(`SET memory_limit = '${bytes}B'`);
}

/** With thousands of columns the optimizer takes far longer than the query, and each expression needs its own buffers. */
async function allowFor(connection: DuckDBConnection, sql: string): Promise<void> {
  if (sql.length < WIDE_STATEMENT_LENGTH) return;
  await connection.run('PRAGMA disable_optimizer');
  await setMemoryLimit(connection, Math.max(memoryLimit, sql.length * MEMORY_A_CHARACTER));
}

export const isOutOfMemory = (error: unknown): boolean => messageOf(error).includes('Out of Memory Error');

/** The low limit keeps long tables flat in memory. Very wide rows need more, and get it; other errors are thrown. */
async function makeRoomOrThrow(connection: DuckDBConnection, error: unknown, limitAtStart: number): Promise<void> {
  if (/No space left on device|Disk quota exceeded/.test(messageOf(error))) {
    throw new PenstockError('There is no space left on the disk. Free some and try again.', { cause: error });
  }
  if (!isOutOfMemory(error)) throw error;
  if (limitAtStart >= totalmem()) {
    throw new PenstockError('These rows are too wide to fit in the memory of this machine.', { cause: error });
  }
  await setMemoryLimit(connection, Math.max(memoryLimit, limitAtStart * 4));
}

/** Runs one statement that is safe to repeat, and gives its rows. */
export async function query(sql: string, signal?: AbortSignal): Promise<DuckDBValue[][]> {
  return withConnection(signal, async (connection) => {
    await allowFor(connection, sql);
    return (await connection.run(sql)).getRows();
  });
}

export async function withConnection<T>(
  signal: AbortSignal | undefined,
  work: (connection: DuckDBConnection) => Promise<T>,
): Promise<T> {
  const connection = await connect();
  try {
    for (;;) {
      const limitAtStart = memoryLimit;
      try {
        return await interruptible(connection, signal, () => work(connection));
      } catch (error) {
        await makeRoomOrThrow(connection, error, limitAtStart);
      }
    }
  } finally {
    disconnect(connection);
  }
}

/** The first row of a query, each value as text. */
export async function queryOne(sql: string, signal?: AbortSignal): Promise<(string | undefined)[]> {
  const [row = []] = await query(sql, signal);
  return row.map((value) => (value === null ? undefined : String(value)));
}

/** The first column of a query as text, in chunks. `sqlFrom` gives the query that leaves out the rows already given. */
export async function* streamTexts(sqlFrom: (given: number) => string, signal?: AbortSignal): AsyncGenerator<string[]> {
  // Not at the top, where it would load DuckDB with this package.
  const { chunkTexts } = await import('./chunk-texts.ts');
  const connection = await connect();
  let given = 0;
  try {
    for (;;) {
      const limitAtStart = memoryLimit;
      try {
        const sql = sqlFrom(given);
        await allowFor(connection, sql);
        const result = await interruptible(connection, signal, () => connection.stream(sql));
        try {
          for (;;) {
            const chunk = await interruptible(connection, signal, () => result.fetchChunk());
            if (!chunk?.rowCount) return;
            given += chunk.rowCount;
            const texts = chunkTexts(chunk);
            // The collector does not see the memory behind a chunk, and would let many pile up.
            chunk.reset();
            yield texts;
          }
        } finally {
          result.closeSync();
        }
      } catch (error) {
        await makeRoomOrThrow(connection, error, limitAtStart);
      }
    }
  } finally {
    disconnect(connection);
  }
}
