import { PenstockError, quoteList } from '@penstock/model';
import type { Child } from '@penstock/tables';
import type { Session, Target } from './driver.ts';
import { findOwnTable, ownTable } from './ledger.ts';
import { storable } from './names.ts';
import { anyRow } from './statements.ts';

// The database remembers which tables are a table's children, so that a name alone never gets a table cleared.

const REGISTER = 'children_v1';

export interface Relative {
  path: string;
  target: Target;
  /** Its rows in this load, if any row has such a list. */
  rows: Child | undefined;
  isKnown: boolean;
}

const findChild = (session: Session, { schema, name }: Target, path: string): Promise<Target> =>
  session.find({ schema: [schema], table: [storable(`${name}__${path}`, session.dialect)] });

export async function knownChildren(session: Session, parent: Target): Promise<Relative[]> {
  const register = await findOwnTable(session, REGISTER);
  if (register.isMissing) return [];
  const paths = await session.rows(
    `SELECT path FROM ${register.sql} WHERE parent = ${session.dialect.literal(parent.sql)}`,
  );
  const known: Relative[] = [];
  for (const path of paths.flat().map(String))
    known.push({ path, target: await findChild(session, parent, path), rows: undefined, isKnown: true });
  return known;
}

/** A load that is not nested would leave them as they are, beside parents that have changed. */
export async function refuseChildren(session: Session, parent: Target): Promise<void> {
  const find = () => knownChildren(session, parent);
  // A user who may not read the register has made no children.
  const known = await (session.attempt?.(find) ?? find()).catch((error: unknown) =>
    session.dialect.wordsOf(error) === undefined ? Promise.reject(error) : [],
  );
  const names = known.flatMap(({ target }) => (target.isMissing ? [] : target.name));
  if (names.length === 0) return;
  throw new PenstockError(
    `${parent.sql} has child tables (${quoteList(names)}), which this load would leave out of date. Nothing was loaded. Merge with nested set to tables, or drop them.`,
    { field: 'nested' },
  );
}

/** The children that the table has or gets, each before those inside it. */
export async function findFamily(session: Session, parent: Target, children: Child[]): Promise<Relative[]> {
  const family = await knownChildren(session, parent);
  for (const rows of children) {
    const target = await findChild(session, parent, rows.path);
    const known = family.find((each) => each.target.sql === target.sql);
    if (known) known.rows = rows;
    else if (target.isMissing || !(await anyRow(session, target.sql)))
      family.push({ path: rows.path, target, rows, isKnown: false });
    else {
      throw new PenstockError(
        `The list "${rows.path}" would go into ${target.sql}, which has rows and was not made for it. Nothing was loaded. Rename that table, or empty it.`,
        { field: 'nested' },
      );
    }
  }
  for (const { target } of family) await session.check?.(target);
  return family.sort((a, b) => a.path.length - b.path.length);
}

/** Gives what notes the new children, and forgets those that were dropped. That must wait for the transaction. */
export async function registering(session: Session, parent: Target, family: Relative[]): Promise<() => Promise<void>> {
  const { literal } = session.dialect;
  const changes = family.filter(({ isKnown, target, rows }) => !isKnown || (target.isMissing && !rows));
  const register = changes.length > 0 && (await ownTable(session, REGISTER, ['parent', 'path']));
  return async () => {
    for (const { path, isKnown } of changes) {
      await session.run(
        isKnown
          ? `DELETE FROM ${register} WHERE parent = ${literal(parent.sql)} AND path = ${literal(path)}`
          : `INSERT INTO ${register} VALUES (${literal(parent.sql)}, ${literal(path)})`,
      );
    }
  };
}
