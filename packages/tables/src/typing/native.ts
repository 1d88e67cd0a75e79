import { type DuckDBType, DuckDBTypeId as Id } from '@duckdb/node-api';
import { literal } from '../database/sql-text.ts';
import { jsonSql, textSql, type Value } from '../table/values.ts';
import { utcOf } from './dates.ts';
import { isJson, onOneLine } from './json-text.ts';
import { decimalOf } from './numbers.ts';

/** `isOpen` marks JSON whose values may turn out to be all of one simpler type. */
export type NativeValue = Value & { isOpen?: boolean };

/** A value of any DuckDB type as one of the column types, with nothing lost. */
export function nativeValue(sql: string, type: DuckDBType, depth = 0): NativeValue {
  const text = `(${sql})::VARCHAR`;
  switch (type.typeId) {
    case Id.BOOLEAN:
      return { type: 'boolean', sql };
    case Id.TINYINT:
    case Id.SMALLINT:
    case Id.INTEGER:
    case Id.BIGINT:
    case Id.UTINYINT:
    case Id.USMALLINT:
    case Id.UINTEGER:
      return { type: 'integer', sql: `(${sql})::BIGINT` };
    case Id.UBIGINT:
    case Id.HUGEINT:
    case Id.UHUGEINT:
    case Id.BIGNUM:
      // Parquet would get a double.
      return { type: 'json', sql: text, isOpen: true };
    case Id.DECIMAL:
      if (type.width > type.scale) return { type: 'decimal', sql };
      return decimalOf(sql, 0, type.scale) ?? { type: 'json', sql: `replace(${text}, '.', '0.')` };
    case Id.FLOAT:
      // A plain cast makes 1.100000023841858 of 1.1.
      return { type: 'float', sql: `${text}::DOUBLE` };
    case Id.DOUBLE:
      return { type: 'float', sql };
    case Id.DATE:
      return { type: 'date', sql };
    case Id.TIMESTAMP_TZ:
      return { type: 'timestamp', sql };
    case Id.TIMESTAMP:
    case Id.TIMESTAMP_S:
    case Id.TIMESTAMP_MS:
      return { type: 'timestamp', sql: utcOf(`(${sql})::TIMESTAMP`) };
    case Id.TIMESTAMP_NS:
    case Id.TIMESTAMP_TZ_NS:
      return { type: 'timestamp', nanoseconds: true, sql: `(${sql})::TIMESTAMPTZ_NS` };
    case Id.BLOB:
      return { type: 'text', sql: `to_base64(${sql})`, bytes: true };
    case Id.VARIANT:
      return jsonValue(`(${sql})::JSON::VARCHAR`);
    default: {
      if (type.alias === 'JSON') return jsonValue(text);
      const nested = nestedJson(sql, type, depth);
      return nested ? { type: 'json', sql: nested, isOpen: type.typeId === Id.UNION } : { type: 'text', sql: text };
    }
  }
}

/** What DuckDB calls JSON may hold NaN or line breaks; the little that does is mended, or kept as a string. */
function jsonValue(text: string): NativeValue {
  const isSuspect = `regexp_matches(${text}, '(?i)^\\s|\\s$|[\\t\\r\\n]|nan|inf|,\\s*[\\]}]')`;
  const mended = `CASE WHEN ${isJson(text)} THEN ${onOneLine(text)} ELSE to_json(${text})::VARCHAR END`;
  return { type: 'json', sql: `nullif(CASE WHEN ${isSuspect} THEN ${mended} ELSE ${text} END, 'null')`, isOpen: true };
}

/** Spelled by hand, since `to_json` rounds the fractions of JSON inside and has its own spelling of times. */
function nestedJson(sql: string, type: DuckDBType, depth: number): string | undefined {
  const item = `item${depth}`;
  const json = (inner: string, of: DuckDBType) => `coalesce(${jsonSql(nativeValue(inner, of, depth + 1))}, 'null')`;
  const joined = (list: string, each: string) =>
    `array_to_string(list_transform(${list}, lambda ${item}: ${each}), ',')`;
  const within = (brackets: string, pieces: string[]) =>
    `CASE WHEN (${sql}) IS NOT NULL THEN concat('${brackets[0]}', ${pieces.join(", ',', ") || "''"}, '${brackets[1]}') END`;
  switch (type.typeId) {
    case Id.LIST:
    case Id.ARRAY:
      return within('[]', [joined(sql, json(item, type.valueType))]);
    case Id.MAP: {
      const key = `to_json(${textSql(nativeValue(`${item}.key`, type.keyType, depth + 1))})::VARCHAR`;
      return within('{}', [
        joined(`map_entries(${sql})`, `concat(${key}, ':', ${json(`${item}.value`, type.valueType)})`),
      ]);
    }
    case Id.STRUCT: {
      const isTuple = type.entryNames.length > 0 && type.entryNames.every((name) => name === '');
      const members = type.entryTypes.map((entryType, index) => {
        const value = json(`struct_extract_at(${sql}, ${index + 1})`, entryType);
        return isTuple ? value : `${literal(`${JSON.stringify(type.entryNames[index])}:`)}, ${value}`;
      });
      return within(isTuple ? '[]' : '{}', members);
    }
    case Id.UNION: {
      const members = type.memberTypes.map((memberType, index) =>
        jsonSql(nativeValue(`union_extract(${sql}, ${literal(type.memberTags[index] ?? '')})`, memberType, depth + 1)),
      );
      return `coalesce(${members.join(', ')})`;
    }
    default:
      return undefined;
  }
}
