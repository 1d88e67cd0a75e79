import { PenstockError } from '@penstock/model';
import { type Context, HELPER, LoadedRows, type Table } from '@penstock/tables';
import { checkSpellings, fitColumn, type Layout, mapColumns, settlePlaceholder } from './columns.ts';
import type { Delivery, Intake, Mapping, TargetColumn } from './driver.ts';
import { inputColumns } from './input.ts';
import { columnsOf, findNamed } from './names.ts';
import type { Writer } from './writer.ts';

/** A table whose columns are ready for the rows, each of which has been proved to fit. */
export interface Prepared {
  writer: Writer;
  rowCount: number;
  /** In the order of the input. */
  mappings: Mapping[];
  /** Those of them that go into the table. The others are only staged. */
  stored: Mapping[];
  keys: Mapping[];
  intake: Intake;
}

export interface Preparation extends Pick<Delivery, 'replaceNul' | 'extras'> {
  table: Table;
  key: string[];
  /** Columns that the load fills by itself. A new table has `links` first and with its index, and `last` last. */
  links?: TargetColumn[];
  last?: TargetColumn[];
  /** Whether a column that the table lacks is not to be made while it has only nulls. Such rows must be staged. */
  isNeedless?(name: string): boolean;
}

export async function prepare(writer: Writer, preparation: Preparation, context: Context): Promise<Prepared> {
  const { table, key, replaceNul, extras, links = [], last = [], isNeedless } = preparation;
  const { session, target } = writer;
  const rows = await LoadedRows.open(table, replaceNul, context.signal);
  const layout: Layout = { writer, rows, warn: context.warn };
  const inputs = await inputColumns(table, context.signal);
  const taken = [...links, ...last].find(({ name }) => findNamed(inputs, name));
  if (taken)
    throw new PenstockError(
      `The rows have a column "${taken.name}", which the load itself fills in ${target.sql}. Rename it.`,
    );
  const mappings = await mapColumns(layout, inputs);
  const keyInputs = key.map((name) => findNamed(inputs, name));
  const keys = mappings.filter(({ input }) => keyInputs.includes(input));
  const isHelper = await Promise.all(
    mappings.map(async ({ input: { name }, isNew }) => {
      return (
        isNew && extras.numbered && (name.startsWith(HELPER) || (isNeedless?.(name) && (await rows.isAllNull(name))))
      );
    }),
  );
  const stored = mappings.filter((mapping, place) => !isHelper[place] || keys.includes(mapping));
  for (const mapping of stored) await settlePlaceholder(layout, mapping);
  checkSpellings(target, stored, keys);
  const intake = await session.receive({ target, table, rows, mappings, replaceNul, extras, context });
  for (const mapping of stored) await fitColumn(layout, intake, mapping, keys.includes(mapping));
  const lacked = (columns: TargetColumn[]) => columns.filter(({ name }) => !findNamed(target.columns, name));
  const added = [...lacked(links), ...columnsOf(stored.filter(({ isNew }) => isNew)), ...lacked(last)];
  await writer.addColumns(added, links.length > 0 ? links : columnsOf(keys));
  return { writer, rowCount: table.rowCount, mappings, stored, keys, intake };
}
