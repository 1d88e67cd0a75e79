import { codeOf, hashJson } from '@penstock/model';
import type { Ledger, Target } from '../database/driver.ts';
import type { Session } from './session.ts';
import { ensureSchema, lockName } from './target.ts';

const SCHEMA = '_penstock';
const TABLE = 'loads_v1';
const LEDGER = `${SCHEMA}.${TABLE}`;

const ACCESS = `
  SELECT CASE
    WHEN class.oid IS NOT NULL THEN CASE WHEN has_schema_privilege(namespace.oid, 'USAGE')
      AND has_table_privilege(class.oid, 'SELECT') AND has_table_privilege(class.oid, 'INSERT') THEN 'write' END
    WHEN namespace.oid IS NOT NULL THEN CASE WHEN has_schema_privilege(namespace.oid, 'USAGE')
      AND has_schema_privilege(namespace.oid, 'CREATE') THEN 'create' END
    WHEN has_database_privilege(current_database(), 'CREATE') THEN 'create' END
  FROM (SELECT) once
  LEFT JOIN pg_namespace namespace ON nspname = '${SCHEMA}'
  LEFT JOIN pg_class class ON relnamespace = namespace.oid AND relname = '${TABLE}'`;

const CREATE = `
  CREATE TABLE ${LEDGER} (id text PRIMARY KEY, target text NOT NULL, loaded_at timestamptz NOT NULL DEFAULT now());
  COMMENT ON TABLE ${LEDGER} IS 'The loads that Penstock has committed, so that a resumed run does not repeat one.'`;

const SERVER_START = 'extract(epoch FROM pg_postmaster_start_time())::text';
const UNKNOWN_TRANSACTION = '22023';

const accessOf = (session: Session) => session.value<'write' | 'create' | null>(ACCESS);

/** Ends what is left of an earlier attempt. One whose process hangs would hold its locks for ever. */
export async function takeOver(session: Session, owner: string): Promise<void> {
  const name = `Penstock load ${hashJson(owner)}`;
  await session.rows(
    'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1 AND usename = current_user',
    [name],
  );
  await session.rows("SELECT set_config('application_name', $1, true)", [name]);
}

/**
 * Notes the load inside its own transaction, where the user may. The receipt names that transaction, so that the
 * server can be asked about it even for a user who may write nothing but the target.
 */
async function recordLoad(session: Session, loadId: string, target: Target): Promise<string> {
  if ((await accessOf(session)) === 'create') await lockName(session, SCHEMA);
  if ((await accessOf(session)) === 'create') {
    await ensureSchema(session, SCHEMA);
    await session.run(CREATE);
  }
  const recorded = (await accessOf(session)) === 'write';
  if (recorded) await session.rows(`INSERT INTO ${LEDGER} (id, target) VALUES ($1, $2)`, [loadId, target.sql]);
  const transaction = await session.value<string>(`SELECT txid_current() || ' ' || ${SERVER_START}`);
  return `${recorded ? 'recorded' : 'unrecorded'} ${transaction}`;
}

async function wasLoaded(session: Session, loadId: string, receipt: string | undefined): Promise<boolean | 'unknown'> {
  const [kind, transaction, serverStart] = receipt?.split(' ') ?? [];
  if ((await accessOf(session)) === 'write') {
    if (await session.value(`SELECT true FROM ${LEDGER} WHERE id = $1`, [loadId])) return true;
    if (kind === 'recorded') return false;
  }
  if (receipt === undefined) return false;
  const status = await session
    .attempt(() => session.value<string | null>('SELECT txid_status($1)', [transaction]))
    .catch((error) => (codeOf(error) === UNKNOWN_TRANSACTION ? 'aborted' : Promise.reject(error)));
  if (status === 'aborted') return false;
  // After a crash, the number of a transaction that never reached the disk is given to another.
  return status === 'committed' && serverStart === (await session.value(`SELECT ${SERVER_START}`)) ? true : 'unknown';
}

export const ledgerOf = (session: Session): Ledger => ({
  wasLoaded: (loadId, receipt) => wasLoaded(session, loadId, receipt),
  record: (loadId, target) => recordLoad(session, loadId, target),
});
