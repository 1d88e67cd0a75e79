import { type NodeContext, origin } from '@penstock/engine/runtime';
import {
  type Fix,
  hasSetting,
  isJsonObject,
  type JsonObject,
  nodesAbove,
  quoteList,
  rowPipes,
  type TableLoad,
} from '@penstock/model';
import { LoadedRows, type Table } from '@penstock/tables';

/** For the times that new columns would store as text: the edits of their sources that give them a type. */
export async function typingFixes(
  { node, run, io }: NodeContext,
  table: Table,
  { columns }: TableLoad,
): Promise<Fix[]> {
  const { model } = run;
  const made = new Set(columns.filter(({ was }) => was === undefined).map(({ name }) => name));
  const rows = await LoadedRows.open(table, undefined, io.signal);
  const texts = table.columns.filter(({ name, type }) => type === 'text' && made.has(name));
  const times = await Promise.all(texts.map(async ({ name }) => ({ name, type: await rows.timeType(name) })));
  const sources = nodesAbove(node.id, model, rowPipes(model)).filter((each) => {
    const definition = model.catalog.of(each);
    return definition.role === 'source' && hasSetting(definition, 'columns');
  });
  return sources.flatMap((source) => {
    const declared: JsonObject = 'columns' in source && isJsonObject(source.columns) ? source.columns : {};
    const types = times.flatMap(({ name, type }) => {
      const own = type && origin(name, node.id, source, model);
      return own && !Object.hasOwn(declared, own) ? [[own, type] as const] : [];
    });
    if (types.length === 0) return [];
    const kind = types.every(([, type]) => type === 'date') ? 'dates' : 'times';
    const label = `Store ${quoteList(types.map(([name]) => name))} as ${kind}, not as text`;
    return { label, node: source.id, set: { columns: { ...declared, ...Object.fromEntries(types) } } };
  });
}
