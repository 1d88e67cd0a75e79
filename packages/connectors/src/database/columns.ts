import { type ColumnType, PenstockError, shorten } from '@penstock/model';
import { type Capacity, HELPER, identifier, type LoadedRows } from '@penstock/tables';
import type { Intake, Mapping, Target, TargetColumn } from './driver.ts';
import type { InputColumn } from './input.ts';
import { columnName, findNamed, nameOf, typeName } from './names.ts';
import { anyRow } from './statements.ts';
import { placeTwins } from './twins.ts';
import type { Writer } from './writer.ts';

/** The columns of one table, while they are made ready for its rows. */
export interface Layout {
  writer: Writer;
  rows: LoadedRows;
  warn(message: string): void;
}

const NUMBER_TYPES: (ColumnType | undefined)[] = ['integer', 'decimal', 'float'];
const NUMBER_KINDS: Capacity['kind'][] = ['integer', 'decimal', 'float', 'number'];
/** A decimal gets more places than its first values need, so that it seldom has to be widened. */
const USUAL_SCALES = [9, 18];

/** The column for this input. A decimal of a fixed size must also hold what `stored` has, or else it is text. */
async function inferColumn(
  { writer: { session, target }, rows }: Layout,
  name: string,
  type: ColumnType,
  input: InputColumn,
  stored?: TargetColumn,
): Promise<TargetColumn> {
  const { dialect } = session;
  const { decimals } = dialect;
  if (type !== 'decimal' || !decimals) return dialect.column(name, type, 0);
  if (stored?.inferred === 'float') return dialect.column(name, 'text', 0);
  let { whole, scale } = await rows.digits(input.name);
  if (stored) {
    const [extremes = []] = await session.rows(
      `SELECT min(${identifier(name)}), max(${identifier(name)}) FROM ${target.sql}`,
    );
    whole = Math.max(whole, ...extremes.map((value) => /\d*(?=\.|$)/.exec(String(value ?? ''))?.[0].length ?? 0));
    if (stored.capacity.kind === 'decimal') scale = Math.max(scale, stored.capacity.limits?.scale ?? 0);
  }
  const room = Math.min(decimals.scale, decimals.digits - Math.max(1, whole));
  const chosen = [...USUAL_SCALES, scale].find((each) => each >= scale && each <= room);
  return chosen === undefined ? dialect.column(name, 'text', 0) : dialect.column(name, type, chosen);
}

export async function mapColumns(layout: Layout, inputs: InputColumn[]): Promise<Mapping[]> {
  const { target, session } = layout.writer;
  const taken = new Map<string, string>();
  const twins = placeTwins(
    inputs,
    target.columns.map(({ name }) => name),
  );
  const places = inputs.map((input) => {
    const wanted = twins.get(input) ?? input.name;
    const storable = columnName(wanted, session.dialect);
    const found = findNamed(target.columns, storable);
    const name = found?.name ?? storable;
    const rival = taken.get(name);
    if (rival !== undefined)
      throw new PenstockError(`Columns "${rival}" and "${input.name}" would both go into "${name}". Rename one.`);
    taken.set(name, input.name);
    if (!found && name !== wanted && !wanted.startsWith(HELPER))
      layout.warn(`${session.dialect.title} cannot have a column "${input.name}", so it is called "${name}".`);
    return { input, name, found };
  });
  return Promise.all(
    places.map(async ({ input, name, found }) => {
      return { input, column: found ?? (await inferColumn(layout, name, input.type, input)), isNew: !found };
    }),
  );
}

/** As text, the key 1.10 would arrive as 1.1, which may be another row's. */
export function checkSpellings(target: Target, mappings: Mapping[], keys: Mapping[]): void {
  for (const mapping of mappings) {
    const { input, column } = mapping;
    const isKey = keys.includes(mapping) || column.isUnique;
    if (!isKey || !input.respelled || input.type === 'text' || column.capacity.kind !== 'text') continue;
    throw new PenstockError(
      `The key "${column.name}" of ${target.sql} is ${column.declared}, but "${input.name}" was read as numbers, which makes 1.1 of 1.10. Nothing was loaded. Give it the type text under the collector's \`columns\`.`,
      { field: 'key' },
    );
  }
}

/** The narrowest type that holds both what an inferred column has and what comes. Other columns stay as they are. */
function widerType({ inferred }: TargetColumn, incoming: ColumnType): ColumnType | undefined {
  if (!inferred || inferred === 'json' || inferred === 'text') return undefined;
  if (inferred === incoming && incoming !== 'decimal') return undefined;
  if (incoming === 'json') return 'json';
  if (NUMBER_TYPES.includes(inferred) && NUMBER_TYPES.includes(incoming)) return 'decimal';
  return inferred === 'date' && incoming === 'timestamp' ? 'timestamp' : 'text';
}

async function findMisfit(
  { rows }: Layout,
  intake: Intake,
  mapping: Mapping,
  isKey: boolean,
): Promise<string | undefined> {
  const misfit = await intake.misfit(mapping);
  if (misfit || !isKey || mapping.input.type !== 'text' || !NUMBER_KINDS.includes(mapping.column.capacity.kind))
    return misfit;
  const twins = await rows.twinNumbers(mapping.input.name);
  return twins && `the keys ${twins.map((key) => `"${shorten(key, 80)}"`).join(' and ')} would become one.`;
}

/** Proves that each value fits the column, after widening it if it is Penstock's own and the values need that. */
export async function fitColumn(layout: Layout, intake: Intake, mapping: Mapping, isKey: boolean): Promise<void> {
  const { writer, warn } = layout;
  const { target } = writer;
  const { input, column } = mapping;
  const misfit = await findMisfit(layout, intake, mapping, isKey);
  if (misfit === undefined) return;
  const problem = `Column "${column.name}" of ${target.sql} is ${typeName(column)}, and ${misfit}`;
  const type = mapping.isNew ? undefined : widerType(column, input.type);
  if (type) mapping.column = await inferColumn(layout, column.name, type, input, column);
  if (!type || (await intake.misfit(mapping)) !== undefined) {
    throw new PenstockError(
      `${problem} Nothing was loaded. Change the column's type, or convert the values in a sql node.`,
    );
  }
  await writer.widen(column, mapping.column, problem);
  if (!writer.rules.isDryRun) warn(`${problem} It is now ${typeName(mapping.column)}.`);
}

/** A column that has only had nulls is text for want of better. It takes the type of its first values. */
export async function settlePlaceholder(layout: Layout, mapping: Mapping): Promise<void> {
  const { session, target, rules } = layout.writer;
  const { input, column } = mapping;
  if (!rules.evolve || mapping.isNew || column.inferred !== 'text' || input.type === 'text') return;
  const settle = async (): Promise<void> => {
    if (await anyRow(session, `${target.sql} WHERE ${nameOf(mapping)} IS NOT NULL`)) return;
    const typed = await inferColumn(layout, column.name, input.type, input);
    if (typed.inferred === 'text') return;
    await layout.writer.settle(column, typed);
    mapping.column = typed;
  };
  // A view may be in the way, or the user may not own the table. Text holds the values as well.
  await session.attempt?.(settle).catch((error) => {
    if (session.dialect.wordsOf(error) === undefined) throw error;
  });
  if (!session.attempt) await settle();
}
