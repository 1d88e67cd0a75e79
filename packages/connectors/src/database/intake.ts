import type { Cells, Slot } from '@penstock/tables';
import type { Delivery, Dialect, Intake, Mapping, TargetColumn } from './driver.ts';
import { ORDINAL, STATED } from './names.ts';

/** A column, and the type of the values that come for it. */
export interface Filled {
  column: TargetColumn;
  input: Pick<Mapping['input'], 'type'>;
}

/** What a driver needs for `judgedHere`. */
export interface Filler {
  dialect: Dialect;
  /** Gives an empty temporary table. */
  createTemporary(columns: TargetColumn[], indexed: TargetColumn[]): Promise<string>;
  fill(table: string, columns: Filled[], cells: Cells): Promise<void>;
}

const slotOf = ({ input, column }: Mapping): Slot => ({
  name: input.name,
  capacity: column.capacity,
  isInferred: column.inferred !== undefined,
});

/** For a database that would round or cut without a word: each value is proved to fit before any is sent. */
export async function judgedHere(filler: Filler, { target, rows, mappings, extras }: Delivery): Promise<Intake> {
  const verdicts = new Map(
    await Promise.all(mappings.map(async (each) => [each.column, await rows.misfit(slotOf(each))] as const)),
  );
  const extra = (name: string, type: 'text' | 'integer'): Filled => ({
    column: filler.dialect.column(name, type, 0),
    input: { type },
  });
  return {
    misfit: async (mapping) =>
      verdicts.has(mapping.column) ? verdicts.get(mapping.column) : rows.misfit(slotOf(mapping)),
    insert: () => filler.fill(target.sql, mappings, rows.cells(mappings.map(slotOf))),
    async stage(indexed) {
      const filled: Filled[] = [...mappings];
      if (extras.withStated) filled.push(extra(STATED, 'text'));
      if (extras.numbered) filled.push(extra(ORDINAL, 'integer'));
      const columns = filled.map(({ column }) => column);
      const table = await filler.createTemporary(columns, indexed);
      await filler.fill(table, filled, rows.cells(mappings.map(slotOf), extras));
      return table;
    },
  };
}
