import type { Connection } from '@penstock/model';
import type { Database, Opening, Session } from '../database/driver.ts';
import { readSpooled } from '../database/reading.ts';
import { Changes } from './changes.ts';
import { type Client, withClient } from './client.ts';
import { dialectFor } from './dialect.ts';
import { placeholder, spoolRows } from './read.ts';
import { lockName, sessionOf } from './session.ts';

const SETTINGS = `SET autocommit = 1, max_sort_length = 4096, sort_buffer_size = 8388608,
  sql_mode = 'ANSI_QUOTES,PIPES_AS_CONCAT,STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'`;

/** Ends what is left of an earlier attempt. One whose process hangs would hold its locks for ever. */
async function takeOver(client: Client, owner: string): Promise<void> {
  const earlier = await client.value(`SELECT is_used_lock(${lockName(owner)})`);
  // It may have ended by now, or be another user's.
  if (earlier) await client.run(`KILL ${Number(earlier)}`).catch(() => {});
  await client.rows(`SELECT get_lock(${lockName(owner)}, 10)`);
}

async function withSession<Result>(client: Client, opening: Opening, work: (session: Session) => Promise<Result>) {
  await client.run(SETTINGS);
  // Otherwise a few hundred text columns are refused for what they might hold. Not every user may set it.
  await client.run('SET innodb_strict_mode = 0').catch(() => {});
  if (opening.owner !== undefined) await takeOver(client, opening.owner);
  const isMariaDb = String(await client.value('SELECT version()')).includes('MariaDB');
  const server = { client, isMariaDb, dialect: dialectFor(isMariaDb) };
  const changes = new Changes(server);
  try {
    return await work(sessionOf(server, changes, opening));
  } catch (error) {
    client.signal = undefined;
    // Where the connection is lost, the server rolls the rows back, and the new or wider columns stay.
    await client
      .run('ROLLBACK')
      .then(() => changes.undo())
      .catch(() => {});
    throw error;
  }
}

const dialect = dialectFor(false);

export const driver = {
  dialect,
  connect: (connection: Connection): Database => ({
    dialect,
    placeholder,
    read: (reading, context) =>
      readSpooled(dialect, reading.dir, context, (csvPath) =>
        withClient(connection, context.signal, (client) => spoolRows(client, reading, csvPath)),
      ),
    open: (opening, work) => withClient(connection, opening.signal, (client) => withSession(client, opening, work)),
  }),
};
