import { type Column, PenstockError, quoteList, type ReadingSettings } from '@penstock/model';
import type { Context } from '../context.ts';
import { queryOne } from '../database/database.ts';
import { distinctNames } from '../table/names.ts';
import type { NamedValue } from '../table/relation.ts';
import { nullValue } from '../table/values.ts';
import { Conversion, type Converted, type Declaration } from './declared.ts';
import { allInOrder, sharedProbe } from './shared-probe.ts';
import type { Probe, Source } from './source.ts';

export type TypingSettings = Pick<Partial<ReadingSettings>, 'columns' | 'timeField' | 'carry'>;
export type TypingContext = Context & {
  /** The columns of the node's last run, for when no rows come. */
  knownColumns?: Column[];
};

export type PlannedValue = NamedValue & Pick<Converted, 'unitsPerSecond'>;

const TIME = 'time';

export const probeOf =
  (from: string, signal?: AbortSignal): Probe =>
  (aggregates) =>
    queryOne(`SELECT ${aggregates.join(', ')} FROM ${from}`, signal);

/** Columns never differ by case alone, so a setting that does still means one column. */
function spelledAs(names: string[], { columns = {}, timeField, carry }: TypingSettings): TypingSettings {
  const byFold = new Map(names.map((name) => [name.toLowerCase(), name]));
  const spelled = (name: string) => byFold.get(name.toLowerCase()) ?? name;
  const entries = Object.entries(columns).map(([name, setting]) => [
    Object.hasOwn(columns, spelled(name)) ? name : spelled(name),
    setting,
  ]);
  return { columns: Object.fromEntries(entries), timeField: timeField && spelled(timeField), carry };
}

function declarationsOf({ columns = {} }: TypingSettings): Map<string, Declaration> {
  return new Map(
    Object.entries(columns).map(([name, setting]) => [
      name,
      { ...(typeof setting === 'string' ? { type: setting } : setting), field: 'columns' },
    ]),
  );
}

/** Settles the name and the type of each column of the table that a source becomes. */
export async function planColumns(
  source: Source,
  given: TypingSettings,
  context: TypingContext,
): Promise<PlannedValue[]> {
  const names = distinctNames(
    source.columns.map((column) => column.name),
    context.warn,
  );
  const settings = spelledAs(names, given);
  const { timeField } = settings;
  const declarations = declarationsOf(settings);
  if (timeField !== undefined) {
    declarations.set(timeField, { format: declarations.get(timeField)?.format, type: 'timestamp', field: 'timeField' });
  }
  if (source.rowCount === 0) return planWithoutRows(names, declarations, settings, context);
  if (timeField !== undefined && !names.includes(timeField)) {
    const message = `\`timeField\` names the column "${timeField}", but the columns are ${quoteList(names)}.`;
    throw new PenstockError(message, { field: 'timeField' });
  }

  const probe = sharedProbe(probeOf(source.from, context.signal));
  const knownTypes = new Map(context.knownColumns?.map(({ name, type }) => [name, type]));
  const unclear: string[] = [];
  const doubtful: string[] = [];
  const twinned = new Set<string>();
  const planned = source.columns.map(async (column, index): Promise<PlannedValue> => {
    const name = names[index] ?? column.name;
    const declared = declarations.get(name);
    declarations.delete(name);
    if (!declared && column.hasUnclearMarks) unclear.push(name);
    if (!declared && column.hasDoubtfulPoints) doubtful.push(name);
    if (!declared && (await column.hasTwins?.(probe))) {
      twinned.add(name);
      return { type: 'text', sql: column.text, name };
    }
    const value = await (declared ? new Conversion({ ...column, name }, declared, probe).value() : column.infer(probe));
    return { ...(value ?? nullValue(knownTypes.get(name) ?? 'text')), name };
  });
  const values = await allInOrder(planned);
  if (unclear.length > 0) {
    context.warn(
      `The numbers in ${quoteList(unclear)} stay text, as their commas, points or spaces can be read in two ways. ` +
        'To read them, set `columns` to {"type": "decimal", "format": "1.234,5"} or "1,234.5".',
    );
  }
  if (doubtful.length > 0) {
    context.warn(
      `The points in ${quoteList(doubtful)} are read as decimal marks, so 2.500 is 2.5. ` +
        'If they mark thousands, set `columns` to {"type": "decimal", "format": "1.234,5"}; if not, to decimal.',
    );
  }
  if (twinned.size > 0) {
    context.warn(
      `The values in ${quoteList(names.filter((name) => twinned.has(name)))} stay text, as some differ only by zeros at the end, as 3.1 and 3.10 do. ` +
        'If they are amounts, set their type to decimal under `columns`; if they are codes, to text.',
    );
  }
  if (declarations.size > 0) {
    context.warn(
      `No row has ${quoteList([...declarations.keys()])}, which \`columns\` names; the rows have ${quoteList(names)}.`,
    );
  }
  for (const [name, { type }] of declarations) values.push({ ...nullValue(type), name });
  return withTime(values, timeField, context.warn);
}

/** Names the columns for good: that of `timeField` takes the name "time", even from an earlier one. */
function withTime<T extends Column>(columns: T[], timeField: string | undefined, warn?: Context['warn']): T[] {
  const moved = columns.filter((column) => column.name === timeField);
  const inTurn = [...moved, ...columns.filter((column) => !moved.includes(column))];
  const names = distinctNames(
    inTurn.map((column) => (moved.includes(column) ? TIME : column.name)),
    warn,
  );
  const nameOf = new Map(inTurn.map((column, index) => [column, names[index] ?? column.name]));
  return columns.map((column) => ({ ...column, name: nameOf.get(column) ?? column.name }));
}

function planWithoutRows(
  names: string[],
  declarations: Map<string, Declaration>,
  { timeField, carry = {} }: TypingSettings,
  { knownColumns = [] }: TypingContext,
): NamedValue[] {
  const knownTypes = new Map(knownColumns.map(({ name, type }) => [name, type]));
  const declared = [...new Set([...names, ...declarations.keys(), ...Object.keys(carry)])].map((name) => ({
    name,
    type: declarations.get(name)?.type ?? knownTypes.get(name) ?? 'text',
  }));
  const byName = new Map(
    [...knownColumns, ...withTime(declared, timeField)].map((column) => [column.name.toLowerCase(), column]),
  );
  return [...byName.values()].map(({ name, type }) => ({ ...nullValue(type), name }));
}
