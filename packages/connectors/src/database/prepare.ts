import { type Context, LoadedRows, type Table } from '@penstock/tables';
import { checkSpellings, createMissing, fitColumn, type Layout, mapColumns, settlePlaceholder } from './columns.ts';
import type { Delivery, Intake, Mapping, Session, Target } from './driver.ts';
import { inputColumns } from './input.ts';
import { columnsOf, findNamed } from './names.ts';
import { Writer } from './statements.ts';

/** A table whose columns are ready for the rows, each of which has been proved to fit. */
export interface Prepared {
  writer: Writer;
  mappings: Mapping[];
  keys: Mapping[];
  intake: Intake;
}

export interface Preparation extends Pick<Delivery, 'replaceNul' | 'extras'> {
  table: Table;
  key: string[];
}

export async function prepare(
  session: Session,
  target: Target,
  { table, key, replaceNul, extras }: Preparation,
  context: Context,
): Promise<Prepared> {
  const rows = await LoadedRows.open(table, replaceNul, context.signal);
  const layout: Layout = { session, target, rows, warn: context.warn };
  const inputs = await inputColumns(table, context.signal);
  const mappings = await mapColumns(layout, inputs);
  for (const mapping of mappings) await settlePlaceholder(layout, mapping);
  const keyInputs = key.map((name) => findNamed(inputs, name));
  const keys = mappings.filter(({ input }) => keyInputs.includes(input));
  checkSpellings(target, mappings, keys);
  const intake = await session.receive({ target, table, rows, mappings, replaceNul, extras, context });
  for (const mapping of mappings) await fitColumn(layout, intake, mapping, keys.includes(mapping));
  await createMissing(layout, columnsOf(mappings.filter(({ isNew }) => isNew)), keys);
  return { writer: new Writer(session, target), mappings, keys, intake };
}
