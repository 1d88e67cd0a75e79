import type { Ledger, Session, Target } from './driver.ts';
import { parseTableName } from './names.ts';
import { anyRow } from './statements.ts';

export const findOwnTable = (session: Session, name: string): Promise<Target> =>
  session.find(parseTableName(session.dialect.ownTable(name), session.dialect));

/** A table of texts that Penstock keeps for itself, with an index on the first. It is made if it is missing. */
export async function ownTable(session: Session, name: string, columnNames: string[]): Promise<string> {
  const { dialect } = session;
  let table = await findOwnTable(session, name);
  if (table.isMissing) {
    await session.lock?.(table.sql);
    table = await findOwnTable(session, name);
  }
  const columns = columnNames.map((column) => dialect.column(column, 'text', 0));
  if (table.isMissing) await session.create(table, columns, columns.slice(0, 1));
  return table.sql;
}

/** For a user who may not write it, an append whose end was not heard of is in doubt. */
export async function tableLedger(session: Session): Promise<Ledger> {
  const { dialect } = session;
  const unlessDenied = <Result>(work: Promise<Result>) =>
    work.catch((error) => (dialect.isDenied?.(error) ? undefined : Promise.reject(error)));
  const table = await unlessDenied(ownTable(session, 'loads_v1', ['id', 'target', 'loaded_at']));
  return {
    async wasLoaded(loadId, receipt) {
      const isThere = table && (await unlessDenied(anyRow(session, `${table} WHERE id = ${dialect.literal(loadId)}`)));
      if (isThere || receipt === undefined) return isThere === true;
      return receipt === 'recorded' && isThere === false ? false : 'unknown';
    },
    async record(loadId, target) {
      const values = [loadId, target.sql, new Date().toISOString()].map(dialect.literal).join(', ');
      const count = table && (await unlessDenied(session.run(`INSERT INTO ${table} VALUES (${values})`)));
      return count ? 'recorded' : 'unrecorded';
    },
  };
}
