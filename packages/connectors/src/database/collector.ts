import path from 'node:path';
import {
  hashParts,
  keepFlagged,
  type NodeContext,
  type NodeOutput,
  type NodeRuntime,
  References,
  selectNew,
  withMark,
} from '@penstock/engine/runtime';
import { bindSql, isIncremental, shorten } from '@penstock/model';
import { openFolder } from '../file/stores/folder.ts';
import { noteFile } from '../file/versions.ts';
import type { DatabaseCollector } from './definition.ts';
import { type Driver, reach, showWait } from './reach.ts';

async function collect(driver: Driver, context: NodeContext<DatabaseCollector>): Promise<NodeOutput> {
  const { node, run, io, report, rowLimit } = context;
  const resolve = (await References.load(context)).for(undefined);
  const { database, file } = await reach(driver, node, run, resolve);
  if (file) {
    const folder = openFolder(run);
    const status = await folder.status(file);
    if (!status) throw folder.missing(`"${file}"`);
    noteFile(context, file, status.version);
  }
  const scope = run.marks.scope(node.id, resolve);
  const bound = bindSql(node.query, withMark(resolve, node.id, scope), {
    placeholder: database.placeholder,
    syntax: driver.dialect.syntax,
  });
  const limit = Number.isFinite(rowLimit) ? rowLimit + 1 : undefined;
  const dir = path.join(io.scratchDir, 'read');
  const table = await database.read({ ...bound, limit, onWait: showWait(context), dir }, io);
  const kept = new Uint8Array(table.rowCount).fill(1, 0, rowLimit);
  if (table.rowCount > rowLimit) report.cut = true;
  const marks =
    scope && isIncremental(node)
      ? await selectNew(context, table, node, { kept, stretches: [{ scope, rows: table.rowCount }] })
      : undefined;
  return { table: await keepFlagged(context, table, kept), marks };
}

export const collectorOf = (driver: Driver): NodeRuntime<DatabaseCollector> => ({
  run: (context) => collect(driver, context),
  identify({ incremental, connection, path: file = '', query }, { resolve, values }) {
    const key = hashParts(
      incremental?.field,
      connection ?? bindSql(file, resolve),
      bindSql(query, resolve, driver.dialect),
      values,
    );
    return { key, selection: key, list: 'query', label: shorten(query.replace(/\s+/g, ' ')) };
  },
  inheritance: ({ connection, query }) => ({
    identity: (resolve) => hashParts(connection, bindSql(query, resolve, driver.dialect)),
  }),
});
