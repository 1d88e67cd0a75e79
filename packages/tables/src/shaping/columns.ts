import type { ColumnType } from '@penstock/model';
import type { NamedValue } from '../table/relation.ts';
import { Conversion } from '../typing/declared.ts';
import { sourceOfValue } from '../typing/settle.ts';
import { allInOrder } from '../typing/shared-probe.ts';
import type { Frame } from './frame.ts';
import { checkDistinct } from './names.ts';
import { asText, proved, written } from './types.ts';

export async function select(frame: Frame, { columns }: { columns: string[] }) {
  frame.project([...new Set(await frame.need(columns))]);
  frame.closeColumns();
}

export async function drop(frame: Frame, { columns }: { columns: string[] }) {
  frame.swap(new Map((await frame.need(columns)).map(({ name }) => [name, []])));
}

export async function rename(frame: Frame, { columns }: { columns: Record<string, string> }) {
  const wanted = Object.values(columns);
  const names = new Map((await frame.need(Object.keys(columns))).map(({ name }, place) => [name, wanted[place]]));
  const renamed = (column: NamedValue): NamedValue => {
    const name = names.get(column.name);
    return name === undefined ? column : { ...column, name, givenName: undefined };
  };
  if (names.size > 0) frame.project(checkDistinct(frame.columns.map(renamed)));
}

type Declared = ColumnType | { type: ColumnType; format?: string | undefined };

/** The column in another type, once every value is proved to fit. */
export async function converted(frame: Frame, column: NamedValue, declared: Declared): Promise<NamedValue> {
  const declaration = typeof declared === 'string' ? { type: declared } : declared;
  if (declaration.type === 'json' && column.type === 'json') return column;
  const source = { ...sourceOfValue(column), text: asText(column) };
  const value = await new Conversion(source, { ...declaration, field: 'columns' }, frame.probe).value();
  return value === column
    ? column
    : { ...written(column.name, proved(frame, value)), presence: column.presence, fromSql: column.fromSql };
}

export async function type(frame: Frame, { columns }: { columns: Record<string, Declared> }) {
  const types = Object.values(columns);
  const given = await frame.need(Object.keys(columns));
  const typed = await allInOrder(given.map((column, place) => converted(frame, column, types[place] ?? column.type)));
  frame.swap(new Map(typed.map((column) => [column.name, [column]])));
}

export async function split(frame: Frame, { column: name, by, into }: { column: string; by: string; into: string[] }) {
  const column = await frame.needOne(name);
  const mark = frame.query.bind(by);
  const parts = `string_split(${asText(column)}, ${mark})`;
  const rest = `CASE WHEN len(${parts}) >= ${into.length} THEN array_to_string(${parts}[${into.length}:], ${mark}) END`;
  const made = into.map((part, place) =>
    written(part, { type: 'text', sql: place + 1 < into.length ? `${parts}[${place + 1}]` : rest }),
  );
  frame.project(checkDistinct(frame.columns.flatMap((each) => (each === column ? made : each))));
}
