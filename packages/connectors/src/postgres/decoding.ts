import { type ColumnType, NUMBER_LITERAL } from '@penstock/model';
import { type FieldDef, types } from 'pg';
import { parse as parseArray } from 'postgres-array';
import type { Session } from './session.ts';

/** How the text that the server sends for a column becomes a table's value. */
export interface Decoder {
  type: ColumnType;
  decode(text: string): string;
}

const { builtins } = types;
const COLUMN_TYPES = new Map<number, ColumnType>([
  [builtins.INT2, 'integer'],
  [builtins.INT4, 'integer'],
  [builtins.INT8, 'integer'],
  [builtins.OID, 'integer'],
  [builtins.NUMERIC, 'decimal'],
  [builtins.FLOAT4, 'float'],
  [builtins.FLOAT8, 'float'],
  [builtins.BOOL, 'boolean'],
  [builtins.DATE, 'date'],
  [builtins.TIMESTAMP, 'timestamp'],
  [builtins.TIMESTAMPTZ, 'timestamp'],
  [builtins.JSON, 'json'],
  [builtins.JSONB, 'json'],
]);

const ARRAY_ELEMENTS = `
  SELECT list.oid, coalesce(nullif(element.typbasetype, 0), element.oid) AS element
  FROM pg_type list JOIN pg_type element ON element.oid = list.typelem
  WHERE list.oid = ANY ($1) AND list.typoutput = 'array_out'::regproc AND element.typdelim = ','`;

export async function decodersOf(session: Session, fields: FieldDef[]): Promise<Decoder[]> {
  const oids = fields.map(({ dataTypeID }) => dataTypeID);
  const arrays = await session.rows<{ oid: number; element: number }>(ARRAY_ELEMENTS, [oids]);
  const moneyScale = (await session.value<number>('SELECT scale(0::money::numeric)')) ?? 0;
  const scalar = (oid: number): Decoder =>
    oid === builtins.MONEY
      ? { type: 'decimal', decode: (text) => amountOf(text, moneyScale) }
      : { type: COLUMN_TYPES.get(oid) ?? 'text', decode: (text) => text };
  return oids.map((oid) => {
    const array = arrays.find((candidate) => candidate.oid === oid);
    if (!array) return scalar(oid);
    const element = scalar(array.element);
    return { type: 'json', decode: (text) => jsonOf(parseArray(text), element) };
  });
}

/** Money comes with the symbol and marks of the server's locale, and always with all its decimals. */
function amountOf(text: string, scale: number): string {
  const digits = text.replace(/\D/g, '');
  const point = digits.length - scale;
  return `${/[-(]/.test(text) ? '-' : ''}${digits.slice(0, point)}${scale ? '.' : ''}${digits.slice(point)}`;
}

type Element = string | null | Element[];

function jsonOf(value: Element, element: Decoder): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return `[${value.map((item) => jsonOf(item, element)).join(',')}]`;
  const text = element.decode(value);
  switch (element.type) {
    case 'json':
      return text;
    case 'boolean':
      return String(text === 't');
    case 'timestamp':
      return JSON.stringify(instantOf(text));
    case 'integer':
    case 'decimal':
    case 'float':
      return NUMBER_LITERAL.test(text) ? text : JSON.stringify(text);
    default:
      return JSON.stringify(text);
  }
}

/** In UTC, as timestamps are written everywhere else. Infinity and years outside 1 to 9999 stay as they came. */
function instantOf(text: string): string {
  const match = /^(\d{4}-\d\d-\d\d) ([\d:]{8})(?:\.(\d+))?(?:([+-])([\d:]+))?$/.exec(text);
  if (!match) return text;
  const [, day, time, fraction = '', sign, offset = '0'] = match;
  const seconds = offset.split(':').reduce((sum, part, index) => sum + Number(part) * 60 ** (2 - index), 0);
  const instant = new Date(Date.parse(`${day}T${time}Z`) + (sign === '-' ? seconds : -seconds) * 1000);
  return instant.toISOString().replace('.000Z', `.${fraction.padEnd(fraction.length > 3 ? 6 : 3, '0')}Z`);
}
