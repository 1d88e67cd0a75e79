import path from 'node:path';
import { type Connection, isIncremental, type ModelNode, PenstockError } from '@penstock/model';
import { copyTable } from '@penstock/tables';
import { keepFlagged } from '../collect/gathering.ts';
import type { Place } from '../delivery/address.ts';
import { appendOnce } from '../delivery/append-once.ts';
import { mergeRules, refuseIncomplete } from '../delivery/modes.ts';
import { withMark } from '../incremental/run-marks.ts';
import { selectNew } from '../incremental/select.ts';
import { findTable, isEmptyTable } from '../postgres/destination.ts';
import { checkLoad, loadPostgres, readPostgres } from '../postgres/index.ts';
import { References } from '../references/references.ts';
import { bindSql } from '../references/templates.ts';
import { digest } from '../requests/draft.ts';
import type { NodeContext, NodeRunner, RunContext } from '../run/context.ts';
import { drivingInput } from './driving.ts';

type Run = Pick<RunContext, 'open' | 'stop'>;

async function databaseOf(run: Run, node: ModelNode<'postgres-collector' | 'postgres-exporter'>): Promise<Connection> {
  const { connection } = await run.open(node.connection);
  if (!connection) throw new PenstockError('Choose a connection to a database.', { field: 'connection' });
  return connection;
}

const showWait =
  ({ report }: NodeContext) =>
  (reason: string | undefined): void => {
    report.waiting = reason === undefined ? undefined : { reason };
  };

export const runPostgresCollector: NodeRunner<'postgres-collector'> = async (context) => {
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

export async function placeOfTable(run: Run, node: ModelNode<'postgres-exporter'>): Promise<Place> {
  const connection = await databaseOf(run, node);
  const { address, oid } = await findTable(connection, node.table, run.stop);
  if (oid === undefined) return { address, isMissing: true };
  return { address, instance: oid, isEmpty: () => isEmptyTable(connection, oid, run.stop) };
}

export const runPostgresExporter: NodeRunner<'postgres-exporter'> = async (context) => {
  const { node, run, io, report, tableDir } = context;
  const input = drivingInput(context);
  const destination = run.destinations.of(node.id);
  if (node.mode === 'replace') refuseIncomplete(context, node.table);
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
    await appendOnce(context, input, async ({ table, id, receipt, beforeCommit }) => {
      await loadPostgres({ ...load, table, loadId: id, receipt, beforeCommit }, io);
    });
  } else {
    // Loading the same rows again changes nothing, so these modes need no ledger.
    const loadId = digest(run.id, node.id, run.lease.number);
    await loadPostgres({ ...load, table: input.table, loadId, beforeCommit: async () => run.lease.check() }, io);
  }
  if (destination.state.instance === undefined && destination.sources.length > 0)
    await run.destinations.save(destination, { instance: (await placeOfTable(run, node)).instance });
  return { table: await copyTable(input.table, tableDir) };
};
