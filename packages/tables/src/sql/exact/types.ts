import { ExactNumber, type Json, textOf } from '@penstock/model';

export interface Exact {
  kind: 'exact';
  /** The digits that it has room for, before the point and after it. */
  whole: number;
  scale: number;
  isInteger?: boolean;
}

export type Field = { name: string; type: SqlType };

/** As much of a DuckDB type as bears on conversions. */
export type SqlType =
  | Exact
  | { kind: 'text'; literal?: string }
  /** `isAskedFor`: the query made it with a JSON function, and so means JSON. */
  | { kind: 'json'; isAskedFor?: boolean }
  | { kind: 'list'; item: SqlType }
  | { kind: 'struct'; fields: Field[] }
  | { kind: 'float' | 'boolean' | 'null' | 'other' };

/** A type as a serialised plan spells it. */
export interface PlanType {
  id: string;
  type_info?: {
    alias?: string;
    width?: number;
    scale?: number;
    child_type?: PlanType;
    child_types?: { first?: string; second: PlanType }[];
  } | null;
}

export const UNKNOWN: SqlType = { kind: 'other' };

const INTEGER_DIGITS: Record<string, number> = {
  TINYINT: 3,
  UTINYINT: 3,
  SMALLINT: 5,
  USMALLINT: 5,
  INTEGER: 10,
  UINTEGER: 10,
  BIGINT: 19,
  UBIGINT: 20,
  HUGEINT: 39,
  UHUGEINT: 39,
  BIGNUM: 39,
};

export function typeInPlan({ id, type_info }: PlanType): SqlType {
  const { alias, width = 0, scale = 0, child_type, child_types } = type_info ?? {};
  const digits = INTEGER_DIGITS[id];
  if (digits) return { kind: 'exact', whole: digits, scale: 0, isInteger: true };
  if (id === 'DECIMAL') return { kind: 'exact', whole: width - scale, scale };
  if (id === 'DOUBLE' || id === 'FLOAT') return { kind: 'float' };
  if (id === 'VARCHAR') return { kind: alias === 'JSON' ? 'json' : 'text' };
  if (id === 'BOOLEAN') return { kind: 'boolean' };
  if (id === 'NULL') return { kind: 'null' };
  if (id === 'LIST' && child_type) return { kind: 'list', item: typeInPlan(child_type) };
  if (id !== 'STRUCT' || !child_types?.every(({ first }) => first)) return UNKNOWN;
  return {
    kind: 'struct',
    fields: child_types.map(({ first = '', second }) => ({ name: first, type: typeInPlan(second) })),
  };
}

/** Undefined if the text is no number. */
export function typeOfNumber(text: string): SqlType | undefined {
  const [, whole = '', fraction, exponent] = /^\s*[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(e[+-]?\d+)?\s*$/i.exec(text) ?? [];
  if (exponent) return { kind: 'float' };
  if (!whole && !fraction) return undefined;
  return { kind: 'exact', whole: whole.length, scale: fraction?.length ?? 0, isInteger: fraction === undefined };
}

export function typeOfValue(value: Json): SqlType {
  if (value === null) return { kind: 'null' };
  if (typeof value === 'boolean') return { kind: 'boolean' };
  const isNumber = typeof value === 'number' || value instanceof ExactNumber;
  return (isNumber && typeOfNumber(String(value))) || { kind: 'text', literal: textOf(value) };
}
