import type { Follower } from '../database/driver.ts';
import type { Session } from './session.ts';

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

type Link = Follower & { id: string; deleted: number; changed: number };

export async function unlessCascading(session: Session, remove: () => Promise<number>): Promise<number | Follower> {
  const before = new Map((await session.rows<Link>(FOLLOWERS)).map((each) => [each.id, each]));
  const count = await remove();
  const hit = (await session.rows<Link>(FOLLOWERS)).find(({ id, isOwn, deleted, changed }) => {
    const earlier = before.get(id) ?? { deleted: 0, changed: 0 };
    return deleted > earlier.deleted && changed - earlier.changed > (isOwn ? count : 0);
  });
  return hit ?? count;
}
