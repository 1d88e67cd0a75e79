import { isJsonObject, type Json, type JsonObject, plainName, textOf, valueAt } from '@penstock/model';
import { type Finding, sure, unsure } from './finding.ts';
import { idKeyOf } from './identity.ts';
import { bodyPath, nameOf } from './jsonata.ts';
import type { RowSettings, RowsPlace } from './place.ts';

/** A table that is not written as a list of records. */
export interface Layout extends RowsPlace {
  rows: number;
  finding: Finding;
}

const SAMPLED = 50;
/** So many lists of like records are groups of one table, whatever their names. */
const MANY_GROUPS = 5;
const NAMES_KEY =
  /^(?:col(?:umn)?s|(?:column|field|col)(?:names|headers?|metadata|info)|fields|headers?|names|meta|schema|rowtype)$/;
const VALUES_KEY = /^(?:values|rows|data|rowset|points)$/;
/** Keys that stand for something, as an id or a date does, and name no part of a record. */
const ID_KEY = /^(?:\d[\w.:+ -]*|[A-Za-z]{0,4}[-_]?\d{2,}|[\da-f-]{16,})$/;

const isScalar = (value: Json): boolean => !Array.isArray(value) && !isJsonObject(value);
const isLists = (value: Json | undefined): value is Json[][] =>
  Array.isArray(value) && value.slice(0, SAMPLED).every(Array.isArray);
const isName = (value: Json): boolean => typeof (isJsonObject(value) ? value.name : value) === 'string';
const isNames = (value: Json | undefined): value is Json[] =>
  Array.isArray(value) && value.length > 0 && value.every(isName);

/** The path to the names of so many columns, near the rows first. */
function namesPath(document: Json, rowKeys: string[], width: number | undefined): string[] | undefined {
  const within = (keys: string[], depth: number): string[] | undefined => {
    const value = keys.length ? valueAt(document, keys.join('.')) : document;
    if (isNames(value)) {
      const fits = NAMES_KEY.test(plainName(keys.at(-1) ?? '')) && value.length === (width ?? value.length);
      return fits ? keys : undefined;
    }
    if (!isJsonObject(value) || depth === 0) return undefined;
    return Object.keys(value).flatMap((key) => [within([...keys, key], depth - 1)].filter((found) => !!found))[0];
  };
  const parents = rowKeys.map((_, at) => rowKeys.slice(0, at)).reverse();
  return parents.map((parent) => within(parent, 3)).find((found) => found !== undefined);
}

/** Rows that are lists, with their names elsewhere in the document or in the first of them. */
export function listsLayout(document: Json, keys: string[], list: Json[]): Layout | undefined {
  if (!isLists(list)) return undefined;
  const [head, ...others] = list;
  const place = { keys, kind: 'list' } as const;
  const names = head || VALUES_KEY.test(keys.at(-1) ?? '') ? namesPath(document, keys, head?.length) : undefined;
  if (names && (head || !/^fields$/.test(names.at(-1) ?? ''))) {
    const columnsPath = names.join('.');
    const finding = sure('columnsPath', `The names of the columns are at "${columnsPath}".`, 'The rows are lists.');
    return { ...place, settings: { columnsPath }, rows: list.length, finding };
  }
  const isWord = (cell: Json | undefined): boolean => typeof cell === 'string' && /^[^\d-]/.test(cell);
  const sampled = others.slice(0, SAMPLED);
  if (!head?.length || !isWord(head[0]) || !head.every((cell) => typeof cell === 'string')) return undefined;
  if (new Set(head).size < head.length) return undefined;
  if (sampled.some((row) => row.length > head.length || row.some((cell, at) => cell === head[at]))) return undefined;
  const headsValues = head.some(
    (name, at) => isWord(name) && sampled.length > 0 && sampled.every((row) => !isWord(row[at])),
  );
  if (!headsValues && !head.every(isWord)) return undefined;
  const text = 'The first list names the columns.';
  const finding =
    headsValues || valueAt(document, 'majorDimension') === 'ROWS'
      ? sure('layout', text, 'It has words where the others have values.')
      : unsure('layout', `${text} If it is a row, remove layout.`, 'All lists hold only words.');
  // Spreadsheets leave out the empty cells at the end of a row.
  const isRagged = others.some((row) => row.length < head.length) || valueAt(document, 'majorDimension') === 'ROWS';
  const settings = { layout: 'header-first', allowIncompleteLines: isRagged || undefined } as const;
  return { ...place, settings, rows: others.length, finding };
}

/** An object with a list of values for each column. */
export function columnsLayout(value: JsonObject, keys: string[]): Layout | undefined {
  const children = Object.values(value);
  const lists = children.filter((child) => Array.isArray(child));
  const rows = lists[0]?.length ?? 0;
  if (lists.length < 2 || lists.length < children.length || rows === 0) return undefined;
  if (!lists.every((list) => list.length === rows && list.slice(0, SAMPLED).every(isScalar))) return undefined;
  const finding = sure('layout', 'Each list there is a column.', `There are ${lists.length} lists, all equally long.`);
  return { keys, kind: 'list', settings: { layout: 'columns' }, rows, finding };
}

/** A setting for the column that takes the keys, under a name that no row has. */
export function keyColumnFor(rows: Json[]): { settings: RowSettings; finding: Finding } {
  let keyColumn = 'key';
  while (rows.some((row) => isJsonObject(row) && Object.hasOwn(row, keyColumn))) keyColumn = `_${keyColumn}`;
  const finding = sure('keyColumn', `Each row gets its key as the column "${keyColumn}".`, 'No column holds it.');
  return { settings: { keyColumn }, finding };
}

/** Values or lists of records under ids, in one object or in a list of objects with one id each. */
export function keyedLayout(value: Json, keys: string[]): Layout | undefined {
  const objects = Array.isArray(value) ? value : [value];
  if (!objects.every(isJsonObject)) return undefined;
  const entries = objects.flatMap((object) => Object.entries(object));
  const ids = new Set(entries.map(([key]) => key));
  if (ids.size < 2 || ids.size < entries.length) return undefined;
  const rows = entries.flatMap(([, child]) => child);
  const shapes = new Set(rows.slice(0, SAMPLED).map((row) => (isJsonObject(row) ? Object.keys(row).join() : '')));
  const areGroups = ids.size >= MANY_GROUPS && entries.every(([, child]) => Array.isArray(child)) && shapes.size === 1;
  if (!areGroups && !entries.every(([key]) => ID_KEY.test(key))) return undefined;
  if (!rows.every(isJsonObject) && !entries.every(([, child]) => isScalar(child))) return undefined;
  const { settings, finding } = keyColumnFor(rows);
  const rootPath = [...keys, ...(Array.isArray(value) ? ['*'] : []), '*'].join('.');
  return { keys, kind: 'map', settings: { ...settings, rootPath }, rows: rows.length, finding };
}

/** The keys of an object that has both the names of columns and rows that are lists. */
function tableKeys(value: Json | undefined): { names: string; values: string } | undefined {
  if (!isJsonObject(value) || idKeyOf(value)) return undefined;
  const find = (pattern: RegExp, test: (child: Json | undefined) => boolean) =>
    Object.keys(value).find((key) => pattern.test(plainName(key)) && test(value[key]));
  const [names, values] = [find(NAMES_KEY, isNames), find(VALUES_KEY, isLists)];
  return names && values ? { names, values } : undefined;
}

/** A list of tables, as databases answer a query: InfluxDB has one for each series of each statement. */
export function tablesLayout(list: Json[], keys: string[]): Layout | undefined {
  const [head] = list;
  const inner = isJsonObject(head) && (Array.isArray(head.series) || 'statement_id' in head) ? ['series'] : [];
  const tables = inner.length ? list.flatMap((result) => valueAt(result, 'series') ?? []) : list;
  // Without points, InfluxDB sends no series at all.
  const first = tables[0] ?? (inner.length ? { columns: [''], values: [] } : undefined);
  const own = tableKeys(first);
  if (!own || !isJsonObject(first)) return undefined;
  const rows = tables.flatMap((table) => valueAt(table, own.values) ?? []).length;
  const at = (index: string, last: string): string[] => [...keys, index, ...inner.flatMap((key) => [key, index]), last];
  const rootPath = at('*', own.values).join('.');
  if (tables.length <= 1 && !isJsonObject(first.tags)) {
    const columnsPath = at('0', own.names).join('.');
    const finding = sure('columnsPath', `The names of the columns are at "${columnsPath}".`, 'The rows are lists.');
    return { keys: at('0', own.values), kind: 'list', settings: { rootPath, columnsPath }, rows, finding };
  }
  // What tells the tables apart would be lost without a column in each row.
  const names = new Set(tables.map((table) => textOf(valueAt(table, 'name') ?? null)));
  const label = names.size > 1 ? '{"_table": $table.name}, ' : '';
  const cells = `$map($table.${nameOf(own.names)}, function($c, $at) { {($type($c) = "string" ? $c : $c.name): $row[$at]} })`;
  const row = `$merge($append([${label}$table.tags], ${cells}))`;
  const filter = `${bodyPath([...keys, ...inner])}.($table := $; $map(${nameOf(own.values)}, function($row) { ${row} }))`;
  const finding = sure(
    'filter',
    'The filter makes one table of all, with their tags as columns.',
    `The reply holds ${tables.length} tables.`,
  );
  return { keys: at('0', own.values), kind: 'groups', settings: { rootPath, filter }, rows, finding };
}
