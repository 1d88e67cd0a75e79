import { randomUUID } from 'node:crypto';
import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, type Table, writeCopyText } from '@penstock/tables';
import { from as copyFrom } from 'pg-copy-streams';
import type { Session } from './session.ts';

const CHUNK_BYTES = 1 << 18;
const POLL_MILLISECONDS = 3;

/**
 * The bytes of a file that is still being written, so that the server works while DuckDB does. Its threads write their
 * parts in any order; a part that is yet to come reads as zeros, which the rows themselves never hold.
 */
export async function* follow(file: string, writing: Promise<void>): AsyncGenerator<Buffer> {
  let ended = false;
  const end = (): void => {
    ended = true;
  };
  writing.then(end, end);
  const handle = await open(file);
  try {
    for (let position = 0; ; ) {
      const complete = ended;
      const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
      const gap = complete ? -1 : buffer.subarray(0, bytesRead).indexOf(0);
      const ready = gap < 0 ? bytesRead : gap;
      position += ready;
      if (ready > 0) yield buffer.subarray(0, ready);
      else if (complete) return await writing;
      else await sleep(POLL_MILLISECONDS);
    }
  } finally {
    await handle.close();
  }
}

/** Sends all rows by COPY. `destination` is a table and its list of columns. */
export async function copyRows(
  session: Session,
  destination: string,
  { table, ...options }: { table: Table; replaceNul: string | undefined; withStated?: boolean },
  context: Context,
): Promise<void> {
  await mkdir(context.scratchDir, { recursive: true });
  const file = path.join(context.scratchDir, `postgres-${randomUUID()}.txt`);
  await writeFile(file, '');
  const finished = new AbortController();
  const writing = writeCopyText(table, file, options, { ...context, signal: finished.signal });
  const copy = session.client.query(copyFrom(`COPY ${destination} FROM STDIN`));
  // One write at a time, and none after a failure: the stream would throw on those that it had buffered. Nor is it
  // wound down, which can hang on a dead socket. Closing the session does that.
  const failed = Promise.race([new Promise((_, reject) => copy.on('error', reject)), session.lost]);
  failed.catch(() => {});
  const step = (start: (done: () => void) => void) =>
    Promise.race([failed, new Promise<void>((done) => start(() => done()))]);
  try {
    for await (const chunk of follow(file, writing)) await step((done) => copy.write(chunk, done));
    await step((done) => copy.end(done));
  } finally {
    finished.abort();
    await writing.catch(() => {});
    await rm(file, { force: true });
  }
}
