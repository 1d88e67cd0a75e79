import type { Connection } from '@penstock/model';
import { withSession } from './session.ts';
import { findTarget } from './target.ts';

export interface FoundTable {
  /** The server, the database and the table, however they were spelled. */
  address: string;
  /** Undefined where it is missing. */
  oid: string | undefined;
}

export function findTable(connection: Connection, written: string, signal: AbortSignal): Promise<FoundTable> {
  return withSession(connection, signal, async (session) => {
    const { host, port } = session.client;
    const { sql, found } = await findTarget(session, written);
    const database = await session.value<string>('SELECT current_database()');
    const address = JSON.stringify([host === 'localhost' ? '127.0.0.1' : host, port, database, sql]);
    return { address, oid: found && String(found.oid) };
  });
}

const EMPTY = `
  SELECT relkind IN ('r', 'p') AND coalesce(sum(pg_relation_size(coalesce(part.relid, class.oid))), 0) = 0
  FROM pg_class class LEFT JOIN pg_partition_tree(class.oid) part ON true WHERE class.oid = $1 GROUP BY relkind`;

/** By its size, which needs no right to read it. */
export const isEmptyTable = (connection: Connection, oid: string, signal: AbortSignal): Promise<boolean> =>
  withSession(connection, signal, async (session) => (await session.value<boolean>(EMPTY, [oid])) === true);
