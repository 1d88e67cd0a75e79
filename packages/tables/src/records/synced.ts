import path from 'node:path';
import type { Context } from '../context.ts';
import { queryOne } from '../database/database.ts';
import { parquetScan } from '../database/sql-text.ts';
import { addedNames } from '../table/names.ts';
import { createTable, filesOf, linkFiles, loadTable, type StoredColumn, type Table } from '../table/table.ts';
import { enteredSql, type Sheet, type SyncAction } from './entries.ts';
import { copyTo, placesFrom } from './files.ts';

// In a sync, an entry has the row as the source last gave it (`hash`, `row`), and as the receiver holds it
// (`held_hash`, `held_row`, `remote`). `row` is left out where the two are the same.

const TOOK = `fresh.state = 'delivered'`;
const STAYS = `fresh.action IS DISTINCT FROM 'created'`;
/** For `enteredSql`. */
export const SYNCED = `, entry.gone, coalesce(fresh.action, entry.action) AS action,
  CASE WHEN ${TOOK} THEN NULL ELSE entry.row END AS row,
  CASE WHEN ${TOOK} THEN entry.hash WHEN ${STAYS} THEN entry.held_hash END AS held_hash,
  CASE WHEN ${TOOK} THEN coalesce(entry.row, entry.held_row) WHEN ${STAYS} THEN entry.held_row END AS held_row,
  CASE WHEN ${STAYS} THEN entry.remote WHEN ${TOOK} THEN fresh.reply END AS remote`;

/** The table plus `_action` and `_remote`. Rows without a planned action show what was done with them since the attempt `shownSince`. */
export async function withSyncColumns(
  table: Table,
  dir: string,
  { sheet, shownSince, actions }: { sheet: Sheet; shownSince: number; actions: Iterable<[number, number, SyncAction]> },
  context: Context,
): Promise<Table> {
  const stored = await loadTable(table);
  const planned = await placesFrom(path.join(context.scratchDir, 'actions.csv'), actions, ['planned']);
  const earlier = `CASE WHEN attempt >= ${shownSince} AND state = 'delivered' THEN action END`;
  const synced = `SELECT place, coalesce(planned, ${earlier}, 'unchanged') AS action, nullif(remote, 'null') AS remote
    FROM (${await enteredSql(sheet, SYNCED)}) LEFT JOIN (${planned}) USING (place) WHERE place IS NOT NULL`;
  const [action = '', remote = ''] = addedNames(stored.columns, ['_action', '_remote'], context.warn);
  const outcomes = `outcomes-${filesOf(stored).length}.parquet`;
  const file = path.join(dir, outcomes);
  return createTable(dir, async () => {
    await linkFiles(stored, dir);
    await copyTo(file, synced, context.signal);
    const [isBroken] = await queryOne(
      `SELECT bool_or(NOT json_valid(remote)) FROM ${parquetScan(file)}`,
      context.signal,
    );
    const added: StoredColumn[] = [
      { name: action, type: 'text', stored: 'action', outcomes },
      { name: remote, type: 'json', stored: 'remote', outcomes, unchecked: isBroken === 'true' },
    ];
    return { rowCount: stored.rowCount, columns: [...stored.columns, ...added] };
  });
}
