import { identifier } from '@penstock/tables';
import type { Session, Target, TargetColumn } from '../database/driver.ts';
import { dialect } from './dialect.ts';

/**
 * SQLite compares times as text. So a staged key takes the spelling that the table already has for that instant, such as
 * `2024-01-01 10:00:00`, or its row would be added a second time.
 */
export async function adoptSpellings(session: Session, target: Target, staged: string, key: TargetColumn) {
  const name = identifier(key.name);
  const instantOf = (sql: string) => dialect.ordered(sql, 'time');
  const stored = await session.temporary(
    `SELECT ${instantOf(name)} AS instant, min(${name}) AS spelling FROM ${target.sql} GROUP BY 1`,
    [dialect.column('instant', 'text', 0)],
  );
  await session.run(
    `UPDATE ${staged} AS staged SET ${name} = stored.spelling FROM ${stored} AS stored
      WHERE stored.instant = ${instantOf(`staged.${name}`)} AND staged.${name} NOT IN (SELECT ${name} FROM ${target.sql} WHERE ${name} IS NOT NULL)`,
  );
}
