import type { Connection } from '@penstock/model';
import { escapeIdentifier, escapeLiteral } from 'pg';
import type { Database, Delivery, Session as LoadSession, TableName } from '../database/driver.ts';
import { definitionOf, namesOf } from '../database/names.ts';
import { unlessCascading } from './cascades.ts';
import { dialect, inferredComment } from './dialect.ts';
import type { PostgresColumn } from './fit.ts';
import { ledgerOf, takeOver } from './ledger.ts';
import { readPostgres } from './read.ts';
import { advanceSequences } from './sequences.ts';
import { type Session, withSession } from './session.ts';
import { receive, temporary } from './staging.ts';
import { ensureSchema, findTarget, isEmptyTable, listTables, lockName, type PostgresTable } from './target.ts';
import { watchLocks } from './waiting.ts';

// Each statement must see what the load before it committed, whatever the server's default isolation.
// Compiling the long expressions that judge values takes seconds.
const BEGIN = 'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL extra_float_digits = 3; SET LOCAL jit = off';

function loadSession(session: Session): LoadSession<PostgresTable> {
  /** An index is quicker to build once the rows are there. */
  const indexes: string[] = [];
  const change = (statement: string, target: PostgresTable, columns: PostgresColumn[]): Promise<void> => {
    const comments = columns
      .filter(({ inferred }) => inferred)
      .map(
        (each) =>
          `COMMENT ON COLUMN ${target.sql}.${escapeIdentifier(each.name)} IS ${escapeLiteral(inferredComment(each))}`,
      );
    return session.run([statement, ...comments].join(';\n'));
  };
  return {
    dialect,
    ledger: ledgerOf(session),
    async address() {
      const { host, port } = session.client;
      return [
        host === 'localhost' ? '127.0.0.1' : host,
        port,
        String(await session.value('SELECT current_database()')),
      ];
    },
    rows: async (text) => (await session.client.query({ text, rowMode: 'array' })).rows,
    run: async (sql) => (await session.client.query(sql)).rowCount ?? 0,
    attempt: (work) => session.attempt(work),
    tables: () => listTables(session),
    find: (name: TableName) => findTarget(session, name),
    isEmpty: (target) => isEmptyTable(session, target),
    lock: (name) => lockName(session, name),
    async create(target, columns, key) {
      await ensureSchema(session, target.schema);
      await change(`CREATE TABLE ${target.sql} (${columns.map(definitionOf).join(', ')})`, target, columns);
      if (key.length > 0) indexes.push(`CREATE INDEX ON ${target.sql} (${namesOf(key)})`);
    },
    add: (target, columns) =>
      change(
        `ALTER TABLE ${target.sql} ${columns.map((each) => `ADD ${definitionOf(each)}`).join(', ')}`,
        target,
        columns,
      ),
    retype(target, from, to) {
      const [name, using] = [escapeIdentifier(to.name), dialect.converted(from, to)];
      const statement = `ALTER TABLE ${target.sql} ALTER ${name} TYPE ${to.declared} USING ${using}`;
      return session.inUtc(() => change(statement, target, [to]));
    },
    receive: (delivery: Delivery<PostgresTable>) => receive(session, delivery),
    temporary: (query, indexed) => temporary(session, query, indexed),
    unlessCascading: (_target, _where, remove) => unlessCascading(session, remove),
    async finish(target, columns, warn) {
      if (!target.isMissing && columns.length > 0) await advanceSequences(session, target, columns, warn);
      await session.run(['SET CONSTRAINTS ALL IMMEDIATE', ...indexes.splice(0)].join(';\n'));
    },
    commit: () => session.run('COMMIT'),
  };
}

export const driver = {
  dialect,
  connect: (connection: Connection): Database => ({
    dialect,
    read: (reading, context) => readPostgres(connection, reading, context),
    open: ({ owner, signal, onWait }, work) =>
      withSession(connection, signal, async (session) => {
        watchLocks(session, connection, onWait);
        await session.run(BEGIN);
        if (owner !== undefined) await takeOver(session, owner);
        return work(loadSession(session));
      }),
  }),
};
