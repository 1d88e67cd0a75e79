import {
  appendOnce,
  drivingInput,
  hashParts,
  type Locating,
  mergeRules,
  type NodeContext,
  type NodeOutput,
  type NodeRuntime,
  type Place,
  paramsOnly,
  References,
  whyNotWhole,
} from '@penstock/engine/runtime';
import { fill, namesReference, PenstockError, referencesIn, requiredText, whyRowsMayLack } from '@penstock/model';
import { copyTable, type Table } from '@penstock/tables';
import { openFolder } from '../file/stores/folder.ts';
import { areRivals, type DatabaseExporter, sharedTableProblem } from './definition.ts';
import type { OnWait } from './driver.ts';
import { knownChildren } from './family.ts';
import { type Load, loadInto, planLoad } from './load.ts';
import { formatTableName, parseTableName } from './names.ts';
import { type Driver, reach, showWait } from './reach.ts';
import { anyRow } from './statements.ts';
import { typingFixes } from './typing.ts';
import type { Writing } from './write.ts';

/** A parameter's value becomes a part of the name, which is always quoted. */
const tableOf = ({ table }: DatabaseExporter, run: Pick<Locating, 'params'>): string =>
  namesReference(table) ? fill(table, (reference) => requiredText(reference, paramsOnly(run), 'table')) : table;

async function locate(driver: Driver, node: DatabaseExporter, run: Locating, onWait?: OnWait): Promise<Place> {
  const { database, file } = await reach(driver, node, run, paramsOnly(run));
  const name = parseTableName(tableOf(node, run), driver.dialect);
  const opening = { signal: run.stop, onWait };
  return database.open(opening, async (session) => {
    const target = await session.find(name);
    // The databases that are files take no heed of case in names.
    const place = file
      ? [await openFolder(run).address(file), target.sql.toLowerCase()]
      : [...((await session.address?.()) ?? []), target.sql];
    const address = JSON.stringify(place);
    if (referencesIn(node.path ?? '').some(({ source }) => source !== 'params')) return { address };
    const children = node.nested === 'tables' ? await knownChildren(session, target) : [];
    if (target.isMissing || children.some((child) => child.target.isMissing)) return { address, isMissing: true };
    const isEmpty = () =>
      database.open(opening, async (later) => later.isEmpty?.(target) ?? !(await anyRow(later, target.sql)));
    return { address, instance: target.instance, isEmpty };
  });
}

async function writingOf(
  context: NodeContext<DatabaseExporter>,
  table: Table,
): Promise<Writing & Pick<Load, 'onWait'>> {
  const { run, io, report } = context;
  const node = { ...context.node, table: tableOf(context.node, run) };
  const doubt = whyNotWhole(context);
  if (node.deleteMissing && doubt === 'lacking') {
    const reason = whyRowsMayLack(report) ?? 'the preview has only the first rows';
    io.warn(`deleteMissing deletes nothing, since the input is incomplete: ${reason}`);
  }
  const rules = await mergeRules(context, table);
  return { ...rules, node, table, isWhole: !doubt, startedAt: run.startedAt, onWait: showWait(context) };
}

async function load(driver: Driver, context: NodeContext<DatabaseExporter>): Promise<NodeOutput> {
  const { node, run, io, report, tableDir } = context;
  const input = drivingInput(context);
  const destination = run.destinations.of(node.id);
  const writing = await writingOf(context, input.table);
  parseTableName(writing.node.table, driver.dialect);
  const resolve = (await References.load(context)).for(undefined);
  const reachDatabase = async () => (await reach(driver, node, run, resolve)).database;
  if (run.mode !== 'run' || !destination) {
    report.held = true;
    report.load = await planLoad(reachDatabase, writing, io);
    const [own] = report.load;
    const fixes = own ? await typingFixes(context, input.table, own) : [];
    if (fixes.length > 0) report.fixes = fixes;
    // It is planned anew each time, but gives on the same rows, so previews below it still hold.
    return { table: await copyTable(input.table, tableDir), source: input.hash };
  }
  const database = await reachDatabase();
  const common = { ...writing, owner: hashParts(run.identity, destination.state.id) };
  if (node.mode === 'append') {
    await appendOnce(context, input, async ({ table, id, receipt, isResent, beforeCommit }) => {
      const attempt = { loadId: id, receipt: isResent ? undefined : receipt, beforeCommit };
      const [account] = (await loadInto(database, { ...common, ...attempt, table }, io)).tables;
      const [earlier] = report.load ?? [];
      if (account) report.load = [earlier ? { ...earlier, added: earlier.added + account.added } : account];
    });
  } else {
    // Loading the same rows again changes nothing, so these modes need no ledger.
    const attempt = {
      loadId: hashParts(run.id, node.id, run.lease.number),
      beforeCommit: async () => run.lease.check(),
    };
    report.load = (await loadInto(database, { ...common, ...attempt }, io)).tables;
  }
  if (destination.sources.length > 0)
    await run.destinations.save(destination, {
      instance: (await locate(driver, node, run, showWait(context))).instance,
    });
  return { table: await copyTable(input.table, tableDir) };
}

export const exporterOf = (driver: Driver): NodeRuntime<DatabaseExporter> => ({
  run: (context) => load(driver, context),
  locate: (node, run, onWait) => locate(driver, node, run, onWait),
  async tables(where, run) {
    const { database } = await reach(driver, where, run, () => '');
    const tables = await database.open({ signal: run.stop }, (session) => session.tables());
    const names = tables.map(({ schema, name }) => formatTableName(schema, name));
    return names.filter((name) => !name.startsWith(driver.dialect.ownTable(''))).sort();
  },
  conflict: (node, rival) =>
    areRivals(node, rival) ? new PenstockError(sharedTableProblem(rival.id), { field: 'table' }) : undefined,
});
