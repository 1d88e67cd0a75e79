import { randomBytes } from 'node:crypto';
import { hashJson, PenstockError } from '@penstock/model';
import { identifier } from '@penstock/tables';
import type { Dialect, Mapping, Spellings, TableName, TargetColumn } from './driver.ts';

const HASH_LENGTH = 8;
const PART = '"(?:[^"]|"")+"|(?!"(?:[^"]|"")+"(?:[.]|$))[^.]+';
const TABLE_NAME = new RegExp(`^(?:(${PART})\\.)?(${PART})$`, 's');

/** Numbers the staged rows from 1, beside columns that may have any ordinary name. */
export const ORDINAL = 'penstock: place in the input';
/** A digit for each mapping: 0 where a row of a partial merge says nothing about that column. */
export const STATED = 'penstock: columns stated';

export const temporaryName = (): string => `penstock_${randomBytes(6).toString('hex')}`;

export const nameOf = ({ column }: Mapping): string => identifier(column.name);
export const namesOf = (columns: Pick<TargetColumn, 'name'>[]): string =>
  columns.map(({ name }) => identifier(name)).join(', ');
export const definitionOf = ({ name, declared }: TargetColumn): string => `${identifier(name)} ${declared}`;
export const typeName = ({ declared, inferred }: TargetColumn): string =>
  declared.replace(/ ?COLLATE .*/, '') || (inferred ?? 'untyped');
/** Whether it was made of a value inside the other, as address__city is. */
export const isInside = (name: string, outer: string): boolean =>
  name.toLowerCase().startsWith(`${outer.toLowerCase()}__`);
export const columnsOf = <Column extends TargetColumn>(mappings: Mapping<Column>[]): Column[] =>
  mappings.map(({ column }) => column);

/** A server would cut a long name, and so merge two. The result depends on nothing but the name. */
export function storable(name: string, { names: { bytes, forbidden } }: Dialect): string {
  const allowed = name.replace(new RegExp(forbidden, 'gu'), '_');
  if (name !== '' && allowed === name && Buffer.byteLength(name) <= bytes) return name;
  const { read } = new TextEncoder().encodeInto(allowed, new Uint8Array(bytes - HASH_LENGTH - 1));
  return `${allowed.slice(0, read)}_${hashJson(name).slice(0, HASH_LENGTH)}`;
}

export const columnName = (name: string, dialect: Dialect): string =>
  dialect.names.hiddenColumns?.includes(name) ? `${name}_` : storable(name, dialect);

/** A bare name also finds what SQL made of it without quotes. */
function spellingsOf(part: string, dialect: Dialect): Spellings {
  if (/^".+"$/s.test(part)) return [storable(part.slice(1, -1).replaceAll('""', '"'), dialect)];
  return [storable(part, dialect), storable(part.toLowerCase(), dialect)];
}

export function parseTableName(text: string, dialect: Dialect): TableName {
  const [, schema, table] = TABLE_NAME.exec(text.trim()) ?? [];
  if (table === undefined) {
    throw new PenstockError(
      `"${text}" is neither a table nor schema.table. Put a name that has a dot in double quotes.`,
      { field: 'table' },
    );
  }
  return {
    schema: schema === undefined ? undefined : spellingsOf(schema, dialect),
    table: spellingsOf(table, dialect),
  };
}

/** The reverse of `parseTableName`. */
export const formatTableName = (...parts: (string | null)[]): string =>
  parts.flatMap((part) => (part === null ? [] : /[."]|^\s|\s$/.test(part) ? identifier(part) : part)).join('.');

/** The one of that name, or else the only one that differs in case alone. */
export function findNamed<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  const lower = name.toLowerCase();
  const alike = items.filter((item) => item.name.toLowerCase() === lower);
  return alike.length === 1 ? alike[0] : alike.find((item) => item.name === name);
}

/** For a database that tells it only in the table's CREATE TABLE. */
export function collationOf(name: string, statement: string): string | undefined {
  const escaped = name.replace(/[^\w\s]/g, (mark) => (mark === '"' ? '""?' : `\\${mark}`));
  const definition = `[(,]\\s*["'\`[]?${escaped}["'\`\\]]?\\s(?:[^,(]|\\([^)]*\\))*?\\bCOLLATE\\s+["']?([\\w.]+)`;
  return new RegExp(definition, 'i').exec(statement)?.[1];
}
