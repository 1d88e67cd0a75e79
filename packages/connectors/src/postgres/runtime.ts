import path from 'node:path';
import type { NodeContext, NodeRunner, Place, RunContext } from '@penstock/engine/runtime';
import {
  appendOnce,
  bindSql,
  digest,
  drivingInput,
  keepFlagged,
  mergeRules,
  type NodeRuntime,
  References,
  selectNew,
  withMark,
} from '@penstock/engine/runtime';
import { type Connection, isIncremental, PenstockError, shorten } from '@penstock/model';
import { copyTable } from '@penstock/tables';
import type { PostgresCollector, PostgresExporter } from './definition.ts';
import { sharedTableProblem } from './definition.ts';
import { findTable, isEmptyTable } from './destination.ts';
import { checkLoad, loadPostgres, readPostgres } from './index.ts';

type Run = Pick<RunContext, 'open' | 'stop'>;

async function databaseOf(run: Run, node: PostgresCollector | PostgresExporter): Promise<Connection> {
  const { connection } = await run.open(node.connection);
  if (!connection) throw new PenstockError('Choose a connection to a database.', { field: 'connection' });
  return connection;
}

const showWait =
  ({ report }: NodeContext) =>
  (reason: string | undefined): void => {
    report.waiting = reason === undefined ? undefined : { reason };
  };

const runPostgresCollector: NodeRunner<PostgresCollector> = async (context) => {
  const { node, run, io, report, rowLimit } = context;
  const resolve = (await References.load(context)).for(undefined);
  const scope = run.marks.scope(node.id, resolve);
  const bound = bindSql(node.query, withMark(resolve, node.id, scope));
  const limit = Number.isFinite(rowLimit) ? rowLimit + 1 : undefined;
  const table = await readPostgres(
    {
      ...bound,
      connection: await databaseOf(run, node),
      limit,
      onWait: showWait(context),
      dir: path.join(io.scratchDir, 'read'),
    },
    io,
  );
  const kept = new Uint8Array(table.rowCount).fill(1, 0, rowLimit);
  if (table.rowCount > rowLimit) report.cut = true;
  const marks =
    scope && isIncremental(node)
      ? await selectNew(context, table, node, { kept, stretches: [{ scope, rows: table.rowCount }] })
      : undefined;
  return { table: await keepFlagged(context, table, kept), marks };
};

async function locate(node: PostgresExporter, run: Run): Promise<Place> {
  const connection = await databaseOf(run, node);
  const { address, oid } = await findTable(connection, node.table, run.stop);
  if (oid === undefined) return { address, isMissing: true };
  return { address, instance: oid, isEmpty: () => isEmptyTable(connection, oid, run.stop) };
}

const runPostgresExporter: NodeRunner<PostgresExporter> = async (context) => {
  const { node, run, io, report, tableDir } = context;
  const input = drivingInput(context);
  const destination = run.destinations.of(node.id);
  if (run.mode !== 'run' || !destination) {
    checkLoad(node, input.table);
    report.held = true;
    return { table: await copyTable(input.table, tableDir) };
  }
  const load = {
    ...(await mergeRules(context, input.table)),
    node,
    onWait: showWait(context),
    owner: digest(run.identity, destination.state.id),
    connection: await databaseOf(run, node),
  };
  if (node.mode === 'append') {
    await appendOnce(context, input, async ({ table, id, receipt, isResent, beforeCommit }) => {
      await loadPostgres({ ...load, table, loadId: id, receipt: isResent ? undefined : receipt, beforeCommit }, io);
    });
  } else {
    // Loading the same rows again changes nothing, so these modes need no ledger.
    const loadId = digest(run.id, node.id, run.lease.number);
    await loadPostgres({ ...load, table: input.table, loadId, beforeCommit: async () => run.lease.check() }, io);
  }
  if (destination.state.instance === undefined && destination.sources.length > 0)
    await run.destinations.save(destination, { instance: (await locate(node, run)).instance });
  return { table: await copyTable(input.table, tableDir) };
};

export const collector: NodeRuntime<PostgresCollector> = {
  run: runPostgresCollector,
  phrase({ incremental, connection, query }, { resolve, values }) {
    const key = digest(incremental?.field, connection, bindSql(query, resolve), values);
    return { key, selection: key, list: 'query', label: shorten(query.replace(/\s+/g, ' ')) };
  },
  inheritance: ({ connection, query }) => ({ identity: (resolve) => digest(connection, bindSql(query, resolve)) }),
};

export const exporter: NodeRuntime<PostgresExporter> = {
  run: runPostgresExporter,
  locate,
  conflict: (node, rival) =>
    node.mode === 'replace' || rival.mode === 'replace'
      ? new PenstockError(sharedTableProblem(rival.id), { field: 'table' })
      : undefined,
};
