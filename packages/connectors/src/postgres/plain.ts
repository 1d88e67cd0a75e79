import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { isJsonObject, type Json, parseJson } from '@penstock/model';
import { type Context, rowTexts, runSql, type Table } from '@penstock/tables';
import type { Mapping as AnyMapping } from '../database/driver.ts';
import { holdsExactly, MODIFIER_OFFSET, type PostgresColumn } from './fit.ts';

type Mapping = AnyMapping<PostgresColumn>;

const WHOLE = '-?(0|[1-9][0-9]*)';
const DAY = '[0-9]{4}-[0-9]{2}-[0-9]{2}';
const TIME = '[T ][0-9]{2}:[0-9]{2}:[0-5][0-9]';
const MICROSECOND_DIGITS = 6;
/** Set in the modifier of a numeric whose scale is negative. */
const NEGATIVE_SCALE = 0x400;

const fraction = (digits: number): string => `([.][0-9]{1,${digits}}0*)?`;

/** A DuckDB condition under which COPY surely stores the value unchanged or fails. It may reject values that fit. */
function plainlyFits({ input, column }: Mapping, value: string): string | undefined {
  const { base, modifier, isArray } = column;
  // For an inferred column, a value that COPY refuses is a reason to widen it.
  if (isArray || input.type === 'json' || input.nanoseconds || column.inferred) return undefined;
  const text = `${value}::VARCHAR`;
  const matches = (pattern: string): string => `regexp_full_match(${text}, '${pattern}')`;
  const number = matches(`${WHOLE}([.][0-9]+)?`);
  const seconds = TIME + (modifier === 0 ? '([.]0+)?' : fraction(modifier < 0 ? MICROSECOND_DIGITS : modifier));
  switch (base) {
    case 'int2':
    case 'int4':
    case 'int8':
      return matches(WHOLE);
    case 'numeric': {
      if (modifier < 0) return number;
      const scale = (modifier - MODIFIER_OFFSET) & 0xffff;
      return scale >= NEGATIVE_SCALE ? undefined : matches(WHOLE + (scale > 0 ? fraction(scale) : ''));
    }
    case 'float4':
    case 'float8':
      // Any number of this many digits comes back from a float as it went in.
      return `${number} AND strlen(${text}) <= ${base === 'float4' ? 6 : 15}`;
    case 'varchar':
    case 'bpchar':
      if (input.type !== 'text' || modifier < 0) return undefined;
      // What replaces a NUL may be longer.
      return `length(${value}) <= ${modifier - MODIFIER_OFFSET} AND NOT contains(${value}, chr(0))`;
    case 'date':
      return matches(DAY);
    case 'timestamp':
      return matches(`${DAY}${seconds}(Z|[+]00(:00)?)?`);
    case 'timestamptz':
      return matches(`${DAY}${seconds}(Z|[+-][0-9]{2}(:?[0-9]{2})?)`);
    case 'uuid':
    case 'bool':
      return 'true';
    default:
      return undefined;
  }
}

/**
 * The mappings whose values only the server can judge. For most of the others the types alone tell; for the rest, one
 * scan of the input does, at a fraction of the cost of staging it.
 */
export async function doubtfulMappings(table: Table, mappings: Mapping[], context: Context): Promise<Mapping[]> {
  const open = mappings.filter(({ input, column }) => input.nanoseconds || !holdsExactly(column, input.type));
  const aliasOf = (mapping: Mapping): string => `c${mappings.indexOf(mapping)}`;
  const proofs = open.flatMap((mapping) => {
    const alias = aliasOf(mapping);
    const condition = plainlyFits(mapping, `input.${alias}`);
    return condition ? [`bool_and(input.${alias} IS NULL OR ${condition}) AS ${alias}`] : [];
  });
  if (proofs.length === 0) return open;
  const query = `SELECT ${proofs.join(', ')} FROM input AS input (${mappings.map(aliasOf).join(', ')})`;
  const dir = path.join(context.scratchDir, `postgres-${randomUUID()}`);
  try {
    const result = await runSql(dir, { query, values: [], tables: new Map([['input', table]]) }, context);
    const verdicts: Json[] = [];
    for await (const rows of rowTexts(result)) verdicts.push(...rows.map(parseJson));
    const [proven] = verdicts;
    return open.filter((mapping) => !isJsonObject(proven) || proven[aliasOf(mapping)] !== true);
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
