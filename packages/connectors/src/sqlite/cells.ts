import type { Column, ColumnType } from '@penstock/model';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { quotedCell, Spool } from '../database/spool.ts';
import { type Bound, exactNumber } from './values.ts';

export interface Selection {
  query: string;
  values: Bound[];
  limit: number | undefined;
  csvPath: string;
}

const KINDS = { flag: 1, integer: 2, real: 4, longNumber: 8, day: 16, instant: 32, text: 64, json: 128 };
const NUMBERS = KINDS.flag | KINDS.integer | KINDS.real;

/** The type of the columns in which Penstock keeps JSON. */
const JSON_TEXT = 'JSON TEXT';

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function kindOf(value: bigint | number | string, declared: string | null | undefined): number {
  if (typeof value === 'bigint') return value === 0n || value === 1n ? KINDS.flag : KINDS.integer;
  if (typeof value === 'number') return KINDS.real;
  if (declared === JSON_TEXT && isJson(value)) return KINDS.json;
  if (/^\d{4}-\d\d-\d\d$/.test(value)) return KINDS.day;
  // Only as Penstock spells it. SQLite compares times as text, so a mark in another spelling would miss rows.
  if (/^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}(\d{3})?Z$/.test(value)) return KINDS.instant;
  const isLong = value.length > 16 && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value) && typeof exactNumber(value) === 'string';
  return isLong ? KINDS.longNumber : KINDS.text;
}

/** A column has no type of its own, so all its values must bear out the declared one. Undefined where they are mixed. */
function typeOf(declared: string, seen: number): ColumnType | undefined {
  const allAre = (kinds: number): boolean => (seen & ~kinds) === 0;
  if (declared === JSON_TEXT && allAre(KINDS.json)) return 'json';
  if (/BOOL/i.test(declared) && allAre(KINDS.flag)) return 'boolean';
  if (/^DATE$/i.test(declared) && allAre(KINDS.day)) return 'date';
  if (/TIME/i.test(declared) && allAre(KINDS.instant)) return 'timestamp';
  if (/REAL|FLOA|DOUB/i.test(declared) && allAre(KINDS.real)) return 'float';
  if (seen === 0) return /INT/i.test(declared) ? 'integer' : 'text';
  if (allAre(KINDS.flag | KINDS.integer)) return 'integer';
  if (allAre(NUMBERS | (declared === '' ? KINDS.longNumber : 0))) return 'decimal';
  return seen & NUMBERS ? undefined : 'text';
}

/** Bytes are spelled out, so that a blob can carry a text past the library: one with a NUL, or with a U+FFFD of its own. */
const cellSql = (cell: string): string =>
  `CASE typeof(${cell}) WHEN 'blob' THEN '\\x' || lower(hex(${cell}))
    WHEN 'text' THEN iif(instr(${cell}, char(0)) OR instr(CAST(${cell} AS BLOB), CAST(char(65533) AS BLOB)), CAST(${cell} AS BLOB), ${cell}) ELSE ${cell} END`;

/** Writes the rows of a query as CSV. Only a SELECT can stand in the brackets that it is put in. */
export function spoolRows(database: DatabaseSyncInstance, { query, values, limit = -1, csvPath }: Selection): Column[] {
  const fields = database.prepare(query).columns();
  const cells = fields.map((_, place) => `c${place}`);
  // With an offset, SQLite works out each value once.
  const statement = database.prepare(
    `WITH "penstock: rows" (${cells.join(', ')}) AS (${query}\n)
      SELECT ${cells.map(cellSql).join(', ')} FROM (SELECT * FROM "penstock: rows" LIMIT ${limit} OFFSET 0)`,
  );
  const [encoding] = database.prepare('PRAGMA encoding').get() as string[];
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  // A column of numbers and texts is JSON, which takes a second pass.
  const isMixed = fields.map(() => false);
  for (;;) {
    const seen = fields.map(() => 0);
    const file = new Spool(csvPath);
    const cellOf = (cell: Bound, place: number): string => {
      if (cell === null) return '';
      if (typeof cell === 'string' && cell.includes('\uFFFD')) {
        throw new Error(
          `Column "${fields[place]?.name}" has a text that is not UTF-8. Mend it, or select it as bytes with CAST(… AS BLOB)`,
        );
      }
      const value = cell instanceof Uint8Array ? decoder.decode(cell) : cell;
      seen[place] = (seen[place] ?? 0) | kindOf(value, fields[place]?.type);
      if (isMixed[place] && typeof value !== 'bigint' && !Number.isFinite(value))
        return quotedCell(JSON.stringify(String(value)));
      return typeof value === 'string' ? quotedCell(value) : String(value);
    };
    try {
      for (const row of statement.iterate(...values) as Iterable<Bound[]>) file.add(row.map(cellOf));
    } finally {
      file.close();
    }
    const types = fields.map(({ type }, place) => (isMixed[place] ? 'json' : typeOf(type ?? '', seen[place] ?? 0)));
    if (!types.includes(undefined)) return fields.map(({ name }, place) => ({ name, type: types[place] ?? 'json' }));
    for (const [place, type] of types.entries()) isMixed[place] ||= type === undefined;
  }
}
