import {
  appendOnce,
  digest,
  drivingInput,
  type Locating,
  mergeRules,
  type NodeContext,
  type NodeOutput,
  type NodeRuntime,
  type Place,
  paramsOnly,
  References,
} from '@penstock/engine/runtime';
import { PenstockError, referencesIn } from '@penstock/model';
import { copyTable } from '@penstock/tables';
import { openFolder } from '../file/stores/folder.ts';
import { type DatabaseExporter, sharedTableProblem } from './definition.ts';
import { checkLoad, loadInto } from './load.ts';
import { formatTableName, parseTableName } from './names.ts';
import { type Driver, reach, showWait } from './reach.ts';
import { anyRow } from './statements.ts';

async function locate(driver: Driver, node: DatabaseExporter, run: Locating): Promise<Place> {
  const { database, file } = await reach(driver, node, run, paramsOnly(run));
  const name = parseTableName(node.table, driver.dialect);
  const opening = { signal: run.stop };
  return database.open(opening, async (session) => {
    const target = await session.find(name);
    // The databases that are files take no heed of case in names.
    const place = file
      ? [await openFolder(run).address(file), target.sql.toLowerCase()]
      : [...((await session.address?.()) ?? []), target.sql];
    const address = JSON.stringify(place);
    if (referencesIn(node.path ?? '').some(({ source }) => source !== 'params')) return { address };
    if (target.isMissing) return { address, isMissing: true };
    const isEmpty = () =>
      database.open(opening, async (later) => later.isEmpty?.(target) ?? !(await anyRow(later, target.sql)));
    return { address, instance: target.instance, isEmpty };
  });
}

async function load(driver: Driver, context: NodeContext<DatabaseExporter>): Promise<NodeOutput> {
  const { node, run, io, report, tableDir } = context;
  const input = drivingInput(context);
  const destination = run.destinations.of(node.id);
  if (run.mode !== 'run' || !destination) {
    checkLoad(node, input.table, driver.dialect);
    report.held = true;
    return { table: await copyTable(input.table, tableDir) };
  }
  const { database } = await reach(driver, node, run, (await References.load(context)).for(undefined));
  const common = {
    ...(await mergeRules(context, input.table)),
    node,
    onWait: showWait(context),
    owner: digest(run.identity, destination.state.id),
  };
  if (node.mode === 'append') {
    await appendOnce(context, input, async ({ table, id, receipt, isResent, beforeCommit }) => {
      const attempt = { loadId: id, receipt: isResent ? undefined : receipt, beforeCommit };
      await loadInto(database, { ...common, ...attempt, table }, io);
    });
  } else {
    // Loading the same rows again changes nothing, so these modes need no ledger.
    const attempt = { loadId: digest(run.id, node.id, run.lease.number), beforeCommit: async () => run.lease.check() };
    await loadInto(database, { ...common, ...attempt, table: input.table }, io);
  }
  if (destination.sources.length > 0)
    await run.destinations.save(destination, { instance: (await locate(driver, node, run)).instance });
  return { table: await copyTable(input.table, tableDir) };
}

export const exporterOf = (driver: Driver): NodeRuntime<DatabaseExporter> => ({
  run: (context) => load(driver, context),
  locate: (node, run) => locate(driver, node, run),
  async tables(where, run) {
    const { database } = await reach(driver, where, run, () => '');
    const tables = await database.open({ signal: run.stop }, (session) => session.tables());
    const names = tables.map(({ schema, name }) => formatTableName(schema, name));
    return names.filter((name) => !name.startsWith(driver.dialect.ownTable(''))).sort();
  },
  conflict: (node, rival) =>
    node.mode === 'replace' || rival.mode === 'replace'
      ? new PenstockError(sharedTableProblem(rival.id), { field: 'table' })
      : undefined,
});
