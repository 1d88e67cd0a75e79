import * as z from 'zod';
import { formatCount, plural } from './words.ts';

const count = z.int().min(0);

/** What a load does, or would do, to one table. */
export const tableLoadSchema = z.object({
  table: z.string(),
  isNew: z.boolean(),
  columns: z
    .array(z.object({ name: z.string(), type: z.string(), was: z.string().optional() }))
    .describe("The new columns, and the wider ones with what they were, in the database's own types."),
  added: count,
  changed: count,
  deleted: count,
  unchanged: count,
});

export type TableLoad = z.output<typeof tableLoadSchema>;

/** Such as "12 added, 3 changed, 9,984 unchanged", or for a plan "12 to add, 3 to change, 9,984 unchanged". */
export function describeRows({ added, changed, deleted, unchanged }: TableLoad, isPlan = false): string {
  const words = isPlan ? ['to add', 'to change', 'to delete'] : ['added', 'changed', 'deleted'];
  const parts = [added, changed, deleted, unchanged].flatMap((rows, place) =>
    rows > 0 ? `${formatCount(rows)} ${words[place] ?? 'unchanged'}` : [],
  );
  return parts.join(', ') || 'no rows';
}

/** Such as "new column note (text); qty from bigint to numeric". Undefined where the columns stay as they are. */
export function describeColumns({ isNew, columns }: TableLoad): string | undefined {
  if (isNew) return `new table with ${plural(columns.length, 'column')}`;
  const added = columns.flatMap(({ name, type, was }) => (was ? [] : `${name} (${type})`));
  const wider = columns.flatMap(({ name, type, was }) => (was ? `${name} from ${was} to ${type}` : []));
  const made = added.length > 0 ? [`new column${added.length > 1 ? 's' : ''} ${added.join(', ')}`] : [];
  return [...made, ...wider].join('; ') || undefined;
}
