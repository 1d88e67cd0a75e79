import type { Locating, NodeContext } from '@penstock/engine/runtime';
import type { Resolve } from '@penstock/model';
import { type Connection, PenstockError } from '@penstock/model';
import { fillPath, resolveInside } from '../file/paths.ts';
import type { Whereabouts } from './definition.ts';
import type { Database, Dialect, OnWait } from './driver.ts';

/** How a database is reached: through a connection, or by the absolute path of its file. */
export type Driver = { dialect: Dialect } & (
  | { connect(connection: Connection): Database }
  | { openFile(file: string): Database }
);

export async function reach(
  driver: Driver,
  node: Whereabouts,
  run: Pick<Locating, 'open' | 'filesDir'>,
  resolve: Resolve,
): Promise<{ database: Database; file?: string }> {
  if ('openFile' in driver) {
    const file = fillPath(node.path ?? '', resolve);
    return { database: driver.openFile(resolveInside(run.filesDir, file)), file };
  }
  const { connection } = await run.open(node.connection);
  if (!connection) throw new PenstockError('Choose a connection to a database.', { field: 'connection' });
  return { database: driver.connect(connection) };
}

export const showWait =
  ({ report }: NodeContext): OnWait =>
  (reason) => {
    report.waiting = reason === undefined ? undefined : { reason };
  };
