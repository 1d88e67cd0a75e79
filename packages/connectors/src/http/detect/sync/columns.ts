import { isJsonObject, type Json, type JsonObject, parseIsoTime, plainName, UNIT_LENGTHS } from '@penstock/model';
import { idColumn } from '../identity.ts';

const OTHER_KEYS = ['sku', 'code', 'slug', 'number'];
const CHANGED =
  /^(?:sys|date|time|last)*(?:updated?|modified|changed|edited|modification|modstamp)(?:at|on|date|time|timestamp|ts)*(?:gmt|utc)?$|^(?:systemmodstamp|mtime)$/;
const CREATED = /creat|publish|insert|placed|posted|^date(?:gmt|utc)?$/;
const IN_UTC = /(?:gmt|utc)$/;

const namesOf = (rows: JsonObject[]): string[] => [...new Set(rows.flatMap((row) => Object.keys(row)))];

/** The columns in which each of these rows has a plain value of its own. */
export const uniqueColumns = (rows: JsonObject[]): string[] =>
  namesOf(rows).filter((name) => {
    const values = rows.map((row) => row[name] ?? '');
    const isPlain = values.every((value) => value !== '' && !Array.isArray(value) && !isJsonObject(value));
    return isPlain && new Set(values.map(String)).size === rows.length;
  });

/** A column that is unique here and named like a key. Others may be unique by chance. */
export function keyColumn(rows: JsonObject[]): string | undefined {
  const unique = uniqueColumns(rows);
  const named = OTHER_KEYS.flatMap((key) => unique.filter((name) => plainName(name) === key));
  return [idColumn(rows), ...named].find((name) => name !== undefined && unique.includes(name));
}

/** The path to each list in the rows, outer ones first. */
export function listsIn(values: Json[], above: string[] = []): string[][] {
  const objects = values.filter(isJsonObject);
  const inside = namesOf(objects).flatMap((name) => {
    const cells = objects.map((object) => object[name] ?? null);
    const own = cells.some(Array.isArray) ? [[...above, name]] : [];
    return [...own, ...listsIn(cells.flat(), [...above, name])];
  });
  return inside.sort((a, b) => a.length - b.length);
}

/** The instant that a cell stands for, taking one without an offset as UTC. */
export function timeOf(value: Json | undefined): number | undefined {
  const text = String(value);
  if (/^\d{10}(\.\d+)?$/.test(text)) return Math.floor(Number(text)) * 1000;
  if (/^\d{13}$/.test(text)) return Number(text);
  const iso = parseIsoTime(text);
  return iso?.hasClock ? iso.wall - (iso.offset ?? 0) : undefined;
}

/** A column that tells when a row last changed. */
export interface ChangeField {
  name: string;
  /** `local` and `utc` are times without an offset, which only the column's name tells apart. */
  spelling: 'offset' | 'epoch' | 'epoch-ms' | 'utc' | 'local';
}

function spellingOf(name: string, value: Json | undefined): ChangeField['spelling'] {
  const iso = parseIsoTime(String(value));
  if (!iso) return /^\d{13}$/.test(String(value)) ? 'epoch-ms' : 'epoch';
  return iso.offset !== undefined ? 'offset' : IN_UTC.test(plainName(name)) ? 'utc' : 'local';
}

/** Every row must have it, since a server that filters by it would never give the others. */
export function changeField(rows: JsonObject[]): ChangeField | undefined {
  const fields = namesOf(rows)
    .filter((name) => CHANGED.test(plainName(name)) && rows.every((row) => timeOf(row[name]) !== undefined))
    .map((name) => ({ name, spelling: spellingOf(name, rows[0]?.[name]) }));
  return fields.find(({ spelling }) => spelling !== 'local') ?? fields[0];
}

/** For how long, at least, a row had been there when it last changed. 0 where nothing tells. */
export function ageAtChange(row: JsonObject, { name, spelling }: ChangeField): number {
  const created = Object.entries(row).flatMap(([other, value]) =>
    other !== name && CREATED.test(plainName(other)) ? (timeOf(value) ?? []) : [],
  );
  const zones = spelling === 'local' || spelling === 'utc' ? 14 * UNIT_LENGTHS.h : 0;
  return created.length ? Math.max(0, (timeOf(row[name]) ?? 0) - Math.max(...created) - zones) : 0;
}
