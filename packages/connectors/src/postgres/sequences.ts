import { codeOf } from '@penstock/model';
import type { Target, TargetColumn } from '../database/driver.ts';
import type { Session } from './session.ts';

/** The sequences that number the loaded columns of a table, or any column of the tables under a view. */
const SEQUENCES = `
  WITH RECURSIVE under (relation) AS (
    SELECT $1::regclass::oid
    UNION
    SELECT refobjid FROM under JOIN pg_rewrite rule ON ev_class = relation
      JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = rule.oid AND refclassid = 'pg_class'::regclass),
  feeds AS (
    SELECT objid AS sequence, refobjid AS relation, refobjsubid AS place FROM pg_depend
    WHERE classid = 'pg_class'::regclass AND refclassid = 'pg_class'::regclass AND deptype = 'i'
      AND refobjid IN (SELECT relation FROM under)
    UNION
    SELECT refobjid, adrelid, adnum FROM pg_attrdef fallback
      JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = fallback.oid AND refclassid = 'pg_class'::regclass
    WHERE adrelid IN (SELECT relation FROM under) AND pg_get_expr(adbin, adrelid) ~ '^nextval[(].*::regclass[)]$')
  SELECT sequence::regclass::text, relation::regclass::text AS table, quote_ident(attname) AS column,
    seqincrement > 0 AS ascends, seqmin::text AS least, seqmax::text AS most
  FROM feeds JOIN pg_sequence ON seqrelid = sequence JOIN pg_attribute ON attrelid = relation AND attnum = place
    JOIN pg_type ON pg_type.oid = atttypid
  WHERE typcategory = 'N' AND (relation <> $1::regclass OR attname = ANY ($2))`;

type Sequence = { sequence: string; table: string; column: string; ascends: boolean; least: string; most: string };

const NO_PRIVILEGE = '42501';

/** Moves each sequence past the ids that were loaded, so that the next row without an id gets a free one. */
export async function advanceSequences(
  session: Session,
  target: Target,
  columns: TargetColumn[],
  warn: (message: string) => void,
): Promise<void> {
  const sequences = await session.rows<Sequence>(SEQUENCES, [target.sql, columns.map(({ name }) => name)]);
  for (const { sequence, table, column, ascends, least, most } of sequences) {
    const furthest = `SELECT ${ascends ? 'max' : 'min'}(${column})::bigint FROM ${table} WHERE ${column} BETWEEN ${least} AND ${most}`;
    try {
      await session.attempt(async () => {
        const id = await session.value<string | null>(furthest);
        // The sequence is read only now, as others may have drawn from it during the scan.
        const isBehind = `$2 ${ascends ? '>' : '<'} last_value OR ($2 = last_value AND NOT is_called)`;
        await session.rows(`SELECT setval($1::regclass, $2::bigint) FROM ${sequence} WHERE ${isBehind}`, [
          sequence,
          id,
        ]);
      });
    } catch (error) {
      if (codeOf(error) !== NO_PRIVILEGE) throw error;
      warn(
        `The sequence ${sequence} may now give ids that were loaded. To move it past them, the user needs SELECT on ${table}, and SELECT and UPDATE on the sequence.`,
      );
    }
  }
}
