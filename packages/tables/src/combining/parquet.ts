import { DuckDBTypeId as Id } from '@duckdb/node-api';
import { type ColumnType, numberFrom } from '@penstock/model';
import { type Context, scratchFile } from '../context.ts';
import { queryOne, streamTexts, withConnection } from '../database/database.ts';
import { delimitedScan, parquetScan } from '../database/sql-text.ts';
import { readParquet } from '../reading/parquet.ts';
import type { NamedValue } from '../table/relation.ts';
import { isNumeric, jsonSql, unquoted } from '../table/values.ts';
import { copyToParquet, countOf } from '../table/write.ts';
import { nativeValue } from '../typing/native.ts';
import { DECIMAL_DIGITS } from '../typing/numbers.ts';
import { exportOf } from '../writing/export.ts';
import { writeParquet } from '../writing/parquet.ts';
import { joinHeaders } from './header.ts';
import { textOfJson } from './json.ts';
import { type Chunks, type Job, type Row, type StoredFile, UnfitFileError, writeText } from './stored-file.ts';

/** The types whose values come back the same from their JSON text. */
const KEPT_TYPES = new Set([
  ...[Id.BOOLEAN, Id.TINYINT, Id.SMALLINT, Id.INTEGER, Id.BIGINT, Id.UTINYINT, Id.USMALLINT, Id.UINTEGER],
  ...[Id.DECIMAL, Id.FLOAT, Id.DOUBLE, Id.VARCHAR, Id.DATE, Id.TIMESTAMP, Id.TIMESTAMP_TZ, Id.TIMESTAMP_NS],
  Id.TIMESTAMP_TZ_NS,
]);
const INTEGER_DIGITS = 19;

interface ColumnKind {
  type: ColumnType;
  sqlType: string;
  nanoseconds?: boolean | undefined;
  scale?: number;
}

type Column = NamedValue & ColumnKind & { hasValues: boolean };

async function describe(
  file: string,
  { signal }: Context,
): Promise<{ columns: Column[]; from: string; rowCount: number }> {
  const result = await withConnection(signal, (connection) => connection.run(`FROM ${parquetScan(file)} LIMIT 0`));
  const cells = result.columnTypes().map((_, place) => `c${place}`);
  const from = `${parquetScan(file)} AS file(${cells.join(', ')})`;
  const [rowCount, ...counts] = await queryOne(
    `SELECT count(*), ${cells.map((cell) => `count(${cell})`).join(', ')} FROM ${from}`,
    signal,
  );
  const columns = result.columnTypes().map((type, place): Column => {
    const name = result.columnName(place);
    if (!KEPT_TYPES.has(type.typeId))
      throw new UnfitFileError(`its column "${name}" is of the type ${type}, which would not be kept`);
    return {
      ...nativeValue(`c${place}`, type),
      name,
      sqlType: type.alias ?? String(type),
      scale: type.typeId === Id.DECIMAL ? type.scale : 0,
      hasValues: counts[place] !== '0',
    };
  });
  return { columns, from, rowCount: Number(rowCount) };
}

/** What the numbers of a column need, where its two sides differ in type. */
class Digits {
  whole = 1;
  fitDoubles = true;

  see(cell: string): void {
    this.whole = Math.max(this.whole, /^-?(\d*)/.exec(cell)?.[1]?.length ?? 0);
    this.fitDoubles &&= cell[0] === '"' || typeof numberFrom(cell) === 'number';
  }
}

/** The plainest type that holds the values of both sides unchanged. JSON holds any. */
function commonKind(a: ColumnKind, b: ColumnKind, digits: Digits): ColumnKind {
  const both = (test: (type: ColumnType) => boolean) => test(a.type) && test(b.type);
  if (a.sqlType === b.sqlType) return a;
  if (both((type) => type === 'integer')) return { type: 'integer', sqlType: 'BIGINT' };
  if (both((type) => type === 'timestamp')) {
    const nanoseconds = a.nanoseconds || b.nanoseconds;
    return { type: 'timestamp', nanoseconds, sqlType: nanoseconds ? 'TIMESTAMPTZ_NS' : 'TIMESTAMPTZ' };
  }
  if (both((type) => type === 'text' || type === 'date' || type === 'timestamp'))
    return { type: 'text', sqlType: 'VARCHAR' };
  if (both((type) => type === 'integer' || type === 'decimal')) {
    const scale = Math.max(a.scale ?? 0, b.scale ?? 0);
    const needed = digits.whole + scale;
    const width = needed < INTEGER_DIGITS ? INTEGER_DIGITS - 1 : DECIMAL_DIGITS;
    if (needed <= width) return { type: 'decimal', sqlType: `DECIMAL(${width}, ${scale})` };
  } else if (both((type) => type === 'float') || (both(isNumeric) && digits.fitDoubles)) {
    return { type: 'float', sqlType: 'DOUBLE' };
  }
  return { type: 'json', sqlType: 'JSON' };
}

function fromJson(cell: string, { type, sqlType }: ColumnKind): string {
  if (type === 'json') return cell;
  return type === 'text' ? unquoted(cell) : `trim(${cell}, '"')::${sqlType}`;
}

export async function openParquet({ table, existing, draft, context }: Job): Promise<StoredFile> {
  const { signal } = context;
  // The reader words what is wrong with a damaged file, or with decimals that DuckDB would round.
  if (existing.size > 0) await readParquet(existing, {}, context).source?.();
  const stored = existing.size > 0 ? await describe(existing.path, context) : undefined;
  // A file of no rows and no columns has a stand-in for one.
  const isBare = stored?.rowCount === 0 && stored.columns.map(({ name }) => name).join() === 'column1';
  const old = stored && !isBare ? stored.columns : [];

  const alone = scratchFile(context);
  await writeParquet(await exportOf(table, alone, { escapeFormulas: false }, context));
  const fresh = (await describe(alone, context)).columns;
  const spelled = new Map(table.columns.map(({ name }, place) => [name, fresh[place]?.name ?? name]));
  const namesOf = (columns: Column[]) => columns.map(({ name }) => name);
  const { names, nameOf } = joinHeaders(namesOf(old), namesOf(fresh));
  const oldByName = new Map(old.map((column) => [column.name, column]));
  const freshByName = new Map(fresh.map((column) => [nameOf(column.name), column]));

  async function* rows(): AsyncGenerator<Row[]> {
    if (!stored?.rowCount) return;
    const sqlFrom = (given: number) =>
      `SELECT to_json([${old.map(jsonSql).join(', ')}]) FROM ${stored.from} OFFSET ${given}`;
    for await (const lines of streamTexts(sqlFrom, signal)) {
      yield lines.map((line) => {
        const cells: (string | null)[] = JSON.parse(line);
        return { cells: new Map(old.map(({ name }, place) => [name, cells[place] ?? null])) };
      });
    }
  }

  async function write(chunks: Chunks<Row>): Promise<void> {
    const plans = names.map((name) => {
      const sides = [oldByName.get(name), freshByName.get(name)].filter((side) => side !== undefined);
      // A column of nulls has a type only for want of a better.
      const filled = sides.filter(({ hasValues }) => hasValues);
      const [a, b = a] = filled.length > 0 ? filled : sides.slice(0, 1);
      return { name, a, b, digits: new Digits(), isMixed: a?.sqlType !== b?.sqlType };
    });
    const file = scratchFile(context);
    let longestLine = 0;
    const lineOf = ({ cells }: Row) => {
      const texts = plans.map(({ name, digits, isMixed }) => {
        const cell = cells.get(name) ?? '';
        if (isMixed && cell) digits.see(cell);
        return cell;
      });
      // The last cell keeps a row of one null from being a blank line.
      const line = `${texts.join('\t')}\t.\n`;
      longestLine = Math.max(longestLine, Buffer.byteLength(line));
      return line;
    };
    await writeText(file, chunks, lineOf, context);
    const values = plans.flatMap(({ name, a, b, digits }, place): NamedValue[] => {
      if (!a || !b) return [];
      const kind = commonKind(a, b, digits);
      if (kind.type !== a.type && !isNumeric(kind.type))
        context.warn(
          `The column "${name}" was ${a.type} and is given ${b.type}, so the file now holds it as ${kind.type}.`,
        );
      return [{ name, type: kind.type, sql: fromJson(`c${place}`, kind) }];
    });
    const shape = { width: names.length + 1, longestLine };
    const from = delimitedScan(
      [file],
      shape,
      `header = false, delim = '\t', quote = '', escape = '', new_line = '\\n'`,
    );
    await countOf(copyToParquet({ values, from, bytesPerRow: longestLine }, names, draft), signal);
  }

  async function append(): Promise<void> {
    const values = old.map(({ name }, place): NamedValue => ({ name, type: 'text', sql: `c${place}` }));
    const both = `(FROM ${stored?.from} UNION ALL FROM ${parquetScan(alone)})`;
    const bytesPerRow = existing.size / Math.max(1, stored?.rowCount ?? 0);
    await countOf(copyToParquet({ values, from: both, bytesPerRow }, names, draft), signal);
  }

  const schemaOf = (columns: Column[]) => JSON.stringify(columns.map(({ name, sqlType }) => [name, sqlType]));
  return {
    nameOf: (column) => nameOf(spelled.get(column) ?? column),
    rows,
    // Parquet gets such JSON as text.
    textSql: (value) => jsonSql(value.unchecked ? { ...value, type: 'text' } : value),
    cellOf: (text) => text,
    textOf: textOfJson,
    write,
    append: schemaOf(old) === schemaOf(fresh) ? append : undefined,
  };
}
