import { PenstockError } from '@penstock/model';
import { type Mapping, nameOf, namesOf } from './columns.ts';
import type { Session } from './session.ts';
import type { Staged } from './staging.ts';
import type { Target } from './target.ts';

/**
 * The foreign keys that follow a delete, with what this transaction has done to the tables at their ends. All are
 * watched, since a view, a rule or a trigger can send a delete to any table.
 */
const FOLLOWERS = `
  WITH link AS (
    SELECT DISTINCT coalesce(pg_partition_root(conrelid)::oid, conrelid) AS child,
      coalesce(pg_partition_root(confrelid)::oid, confrelid) AS parent
    FROM pg_constraint WHERE contype = 'f' AND confdeltype IN ('c', 'n', 'd')),
  done AS (
    SELECT coalesce(pg_partition_root(oid)::oid, oid) AS root, sum(pg_stat_get_xact_tuples_deleted(oid)) AS deleted,
      sum(pg_stat_get_xact_tuples_updated(oid)) AS updated
    FROM pg_class WHERE relkind = 'r' AND (relispartition OR oid IN (SELECT child FROM link UNION SELECT parent FROM link))
    GROUP BY 1)
  SELECT child || ' ' || parent AS id, child::regclass::text AS name, child = parent AS "isOwn",
    above.deleted::float8 AS deleted, (below.deleted + below.updated)::float8 AS changed
  FROM link JOIN done above ON above.root = parent JOIN done below ON below.root = child`;

type Follower = { id: string; name: string; isOwn: boolean; deleted: number; changed: number };

/** DELETE rather than TRUNCATE, which would lock readers out and show an empty table to those with a snapshot. */
export async function deleteRows(session: Session, target: Target, condition = ''): Promise<void> {
  const before = new Map((await session.rows<Follower>(FOLLOWERS)).map((each) => [each.id, each]));
  const { rowCount } = await session.client.query(`DELETE FROM ${target.sql} stored ${condition}`);
  const hit = (await session.rows<Follower>(FOLLOWERS)).find(({ id, isOwn, deleted, changed }) => {
    const earlier = before.get(id) ?? { deleted: 0, changed: 0 };
    return deleted > earlier.deleted && changed - earlier.changed > (isOwn ? (rowCount ?? 0) : 0);
  });
  if (!hit) return;
  throw new PenstockError(
    `Replacing rows of ${target.sql} would delete or change ${hit.isOwn ? 'other ' : ''}rows of ${hit.name}, whose foreign key follows them. Nothing was loaded. Use merge, which keeps them.`,
    { field: 'mode' },
  );
}

export async function keysWithNulls(session: Session, staged: Staged, keys: Mapping[]): Promise<Mapping[]> {
  await session.run(`ANALYZE ${staged.table} (${namesOf(keys)})`);
  const tests = keys.map((key) => `bool_or(${nameOf(key)} IS NULL)`);
  const found = await session.value<boolean[]>(`SELECT ARRAY[${tests.join(', ')}] FROM ${staged.table}`);
  return keys.filter((_, index) => found?.[index]);
}

/** Arrays take two nulls as equal and, unlike IS NOT DISTINCT FROM, can still be joined by hashing. */
export function sameKey(keys: Mapping[], withNulls: Mapping[] = []): string {
  const side = (table: string, key: Mapping): string =>
    withNulls.includes(key) ? `ARRAY[${table}.${nameOf(key)}]` : `${table}.${nameOf(key)}`;
  return keys.map((key) => `${side('stored', key)} = ${side('staged', key)}`).join(' AND ');
}

export async function deleteKeys(session: Session, target: Target, staged: Staged, keys: Mapping[]): Promise<void> {
  const same = sameKey(keys, await keysWithNulls(session, staged, keys));
  await deleteRows(session, target, `WHERE EXISTS (SELECT FROM ${staged.table} staged WHERE ${same})`);
}

/** `values` has the SQL for each column, by its quoted name. */
export async function insertRows(
  session: Session,
  target: Target,
  staged: Staged,
  values: Map<string, string>,
  condition = '',
): Promise<void> {
  await session.run(
    `INSERT INTO ${target.sql} (${[...values.keys()].join(', ')}) OVERRIDING SYSTEM VALUE
      SELECT ${[...values.values()].join(', ')} FROM ${staged.table} staged ${condition} ${staged.orderBy}`,
  );
}

export const stagedValues = (mappings: Mapping[]): Map<string, string> =>
  new Map(mappings.map((each) => [nameOf(each), `staged.${nameOf(each)}`]));
