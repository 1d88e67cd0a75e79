import { type Column, type ColumnType, isJsonObject, type Json, LIMITS, parseJson, textOf } from '@penstock/model';
import { query, queryOne } from '../database/database.ts';
import { matches } from '../database/sql-text.ts';
import { columnNamed, relationOf, valueOfColumn } from '../table/relation.ts';
import { loadTable, type Table } from '../table/table.ts';
import { cellSql, isFiniteSql, isNumeric, type Value } from '../table/values.ts';
import { isIso, isoMoment, spelledMoment } from '../typing/dates.ts';

const BINS = 12;
const TOP_VALUES = 5;
const SHOWN_LENGTH = 200;
const SAMPLE_ROWS = 2000;
/** The step between neighbouring values, for types whose bins should hold whole ones. */
const UNITS: Partial<Record<ColumnType, number>> = { integer: 1, date: 86_400_000 };

interface Profile {
  name: string;
  nulls: number;
  histogram?: { from: string; to: string; count: number }[];
  top?: { value: string; count: number }[];
  /** For text that is all dates. */
  suggestedType?: 'date' | 'timestamp';
  shape?: 'object' | 'list';
  /** Of the objects, or of the objects in the lists. */
  keys?: Column[];
}

async function histogram(value: Value, from: string): Promise<Profile['histogram']> {
  const { sql, type, nanoseconds } = value;
  const number = isNumeric(type)
    ? `${sql}::DOUBLE`
    : `${nanoseconds ? `(epoch_ns(${sql}) // 1000000)` : `epoch_ms(${sql})`}::DOUBLE`;
  const finite = `${from} WHERE ${isNumeric(type) ? `isfinite(${number})` : isFiniteSql(value)}`;
  const [least, most] = (await queryOne(`SELECT min(${number}), max(${number}) FROM ${finite}`)).map(Number);
  if (least === undefined || most === undefined || !(most > least) || !Number.isFinite(most - least)) return undefined;
  const unit = UNITS[type] ?? 0;
  const width = unit ? Math.ceil((most - least + unit) / unit / BINS) * unit : (most - least) / BINS;
  const bins = unit ? Math.floor((most - least) / width) + 1 : BINS;
  const bin = `least(${bins - 1}, floor((${number} - ${least}::DOUBLE) / ${width}::DOUBLE))::INTEGER`;
  const counts = new Map(
    (await query(`SELECT ${bin}, count(*) FROM ${finite} GROUP BY 1`)).map(([place, count]) => [place, count]),
  );
  const label = (edge: number) => {
    if (isNumeric(type)) return String(unit ? edge : Number(edge.toPrecision(12)));
    return new Date(edge).toJSON()?.slice(0, type === 'date' ? -14 : undefined) ?? '';
  };
  return Array.from({ length: bins }, (_, place) => ({
    from: label(least + place * width),
    to: label(Math.min(most, least + (place + 1) * width - unit)),
    count: Number(counts.get(place) ?? 0),
  }));
}

async function topValues(value: Value, from: string, most = TOP_VALUES): Promise<Profile['top']> {
  const shown = `left(${cellSql({ ...value, sql: 'value' })}, ${SHOWN_LENGTH})`;
  const top = `SELECT ${value.sql} AS value, count(*) AS count FROM ${from} WHERE ${value.sql} IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${most}`;
  const rows = await query(`SELECT ${shown}, count FROM (${top}) ORDER BY count DESC, value`);
  return rows.map(([text, count]) => ({ value: String(text), count: Number(count) }));
}

/** Only what `columns` would then accept without a `format`. */
async function suggestType(text: string, from: string): Promise<Profile['suggestedType']> {
  const values = `SELECT ${text} AS text FROM ${from} WHERE ${text} <> ''`;
  const [looksLikeDates] = await queryOne(
    `SELECT bool_and(${matches('text', '.{0,30}\\d[-/., ].*\\d\\d.{0,40}')}) FROM (${values} LIMIT 100)`,
  );
  if (looksLikeDates !== 'true') return undefined;
  const reads = (order: '%d %m' | '%m %d') =>
    `bool_and(CASE WHEN ${isIso('text')} THEN ${isoMoment('text')} ELSE ${spelledMoment('text', order, true)} END IS NOT NULL)`;
  const hasTime = `bool_or(contains(text, ':'))`;
  const [allIso, isoHasTime] = await queryOne(
    `SELECT bool_and(${isIso('text')} AND ${isoMoment('text')} IS NOT NULL), ${hasTime} FROM (${values})`,
  );
  const type = isoHasTime === 'true' ? 'timestamp' : 'date';
  if (allIso === 'true') return type;
  const [dayFirst, monthFirst, hasOrder] = await queryOne(
    `SELECT ${reads('%d %m')}, ${reads('%m %d')}, bool_or(regexp_matches(text, '^\\d{1,2}[-/.]\\d'))
      FROM (SELECT DISTINCT text FROM (${values} LIMIT ${SAMPLE_ROWS}))`,
  );
  const readings = [dayFirst, monthFirst].filter((reading) => reading === 'true').length;
  return readings === (hasOrder === 'true' ? 1 : 2) ? type : undefined;
}

function typeOfValues(values: Json[]): ColumnType {
  const types = new Set(
    values.map((value): ColumnType => {
      if (typeof value === 'string') return 'text';
      if (typeof value === 'boolean') return 'boolean';
      if (Array.isArray(value) || isJsonObject(value)) return 'json';
      return /^-?\d{1,18}$/.test(textOf(value)) ? 'integer' : 'decimal';
    }),
  );
  if (types.has('decimal')) types.delete('integer');
  return types.size > 1 ? 'json' : ([...types][0] ?? 'text');
}

/** The keys come from all rows, so that flattening drops none; their types, which only inform, from the first rows. */
async function nestedShape(json: string, from: string): Promise<Pick<Profile, 'shape' | 'keys'>> {
  const starting = (bracket: string) => `count(*) FILTER (starts_with(${json}, '${bracket}'))`;
  const [objects = 0, lists = 0] = (await queryOne(`SELECT ${starting('{')}, ${starting('[')} FROM ${from}`)).map(
    Number,
  );
  if (objects + lists === 0) return {};
  const shape = lists > objects ? 'list' : 'object';
  const shaped = `${from} WHERE starts_with(${json}, '${shape === 'list' ? '[' : '{'}')`;
  const sample = await query(`SELECT ${json} FROM ${shaped} LIMIT ${SAMPLE_ROWS}`);
  const valuesByKey = new Map<string, Json[]>();
  for (const item of sample.flatMap(([text]) => parseJson(String(text))).filter(isJsonObject)) {
    for (const [key, value] of Object.entries(item)) {
      if (!valuesByKey.has(key)) valuesByKey.set(key, []);
      if (value !== null) valuesByKey.get(key)?.push(value);
    }
  }
  if (sample.length === SAMPLE_ROWS) {
    const keys = shape === 'list' ? `flatten(try(json_keys(${json}, '$[*]')))` : `try(json_keys(${json}))`;
    const all = await query(
      `SELECT DISTINCT key FROM (SELECT unnest(${keys}) AS key FROM ${shaped}) ORDER BY key LIMIT ${LIMITS.columns}`,
    );
    for (const [key] of all) if (!valuesByKey.has(String(key))) valuesByKey.set(String(key), []);
  }
  return {
    shape,
    keys: [...valuesByKey].slice(0, LIMITS.columns).map(([name, values]) => ({ name, type: typeOfValues(values) })),
  };
}

/** With `top`, so many of the commonest values are listed whatever the column holds. */
export async function profileColumn(table: Table, name: string, top?: number): Promise<Profile> {
  const stored = await loadTable(table);
  const column = columnNamed(stored, name);
  const value = valueOfColumn(column);
  const { from } = relationOf(stored, [column]);
  const [nulls] = await queryOne(`SELECT count(*) - count(${value.sql}) FROM ${from}`);
  const profile: Profile = { name, nulls: Number(nulls) };
  if (isNumeric(value.type) || value.type === 'date' || value.type === 'timestamp')
    profile.histogram = await histogram(value, from);
  if (value.type === 'json') Object.assign(profile, await nestedShape(`${value.sql}::VARCHAR`, from));
  if (value.type === 'text') profile.suggestedType = await suggestType(value.sql, from);
  if (top !== undefined || (!profile.histogram && !profile.shape)) profile.top = await topValues(value, from, top);
  return profile;
}
