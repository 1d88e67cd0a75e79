import { writeFile } from 'node:fs/promises';
import { DuckDBTypeId } from '@duckdb/node-api';
import { type Bytes, type ColumnType, messageOf, PenstockError } from '@penstock/model';
import { type Context, once, scratchFile } from '../context.ts';
import { query, streamTexts, withConnection } from '../database/database.ts';
import { globFor, literal, parquetScan } from '../database/sql-text.ts';
import { PartWriter } from '../staging/part.ts';
import { DATE, FLOAT, FRACTION, STRING, TIMESTAMP } from '../staging/tally.ts';
import { sliceOf } from '../staging/window.ts';
import { checkColumnCount } from '../table/names.ts';
import type { NamedValue } from '../table/relation.ts';
import { jsonSql } from '../table/values.ts';
import { countOf } from '../table/write.ts';
import { type NativeValue, nativeValue } from '../typing/native.ts';
import { DECIMAL_DIGITS } from '../typing/numbers.ts';
import { sourceOfValue } from '../typing/settle.ts';
import type { Content, PageSettings } from './content.ts';
import { RowStager } from './json/row-stager.ts';

/** What JSON text does not say about a column, and the tally is told instead. */
const TRAITS: Partial<Record<ColumnType, { add: number; remove?: number }>> = {
  date: { add: DATE, remove: STRING },
  timestamp: { add: TIMESTAMP, remove: STRING },
  float: { add: FLOAT },
  decimal: { add: FRACTION },
};

/** DuckDB gives twins suffixes of its own, and reads a decimal that is too long for it as a double. */
async function namesIn(file: string, { signal }: Context): Promise<string[]> {
  const fields = await query(
    `SELECT name, num_children, precision FROM parquet_schema(${literal(globFor(file))}) OFFSET 1`,
    signal,
  );
  const names: string[] = [];
  let nested = 0;
  for (const [name, children, precision] of fields) {
    if (nested === 0) names.push(String(name));
    nested = Math.max(0, nested - 1) + Number(children);
    if (Number(precision) <= DECIMAL_DIGITS) continue;
    throw new PenstockError(
      `The Parquet column "${names.at(-1)}" has decimals of ${precision} digits, and only ${DECIMAL_DIGITS} can be read without rounding.`,
    );
  }
  return names;
}

/** Older writers do not mark their strings as such. */
async function holdsText(bytes: string, from: string, { signal }: Context): Promise<boolean> {
  const isText = `coalesce(NOT regexp_matches(try(decode(${bytes})), '[\\x00-\\x08\\x0e-\\x1f]'), ${bytes} IS NULL)`;
  return (await countOf(`SELECT count(*) FROM ${from} WHERE NOT ${isText}`, signal)) === 0;
}

/** It ends as Parquet does, with the length of a footer that fits and the mark that it starts with. */
function isComplete(bytes: Bytes): boolean {
  if (bytes.size < 12) return false;
  const end = sliceOf(bytes, bytes.size - 8);
  return end.subarray(4).equals(sliceOf(bytes, 0, 4)) && end.readUInt32LE() <= bytes.size - 12;
}

/** DuckDB would notice only when the rows are read, and name neither the file's format nor a remedy. */
async function checkCompression(file: string, { signal }: Context): Promise<void> {
  const chunks = `SELECT count(*) FROM parquet_metadata(${literal(globFor(file))}) WHERE compression = 'LZO'`;
  if ((await countOf(chunks, signal)) === 0) return;
  throw new PenstockError(
    'The Parquet file is compressed with LZO, which Penstock cannot read. Write it with Snappy, Zstandard or gzip.',
  );
}

export function readParquet(bytes: Bytes, _settings: PageSettings, context: Context): Content {
  const describe = once(async () => {
    if (sliceOf(bytes, 0, 4).toString() === 'PARE')
      throw new PenstockError('The Parquet file is encrypted, and Penstock cannot take its key.');
    const file = 'path' in bytes ? bytes.path : scratchFile(context);
    if ('buffer' in bytes) await writeFile(file, bytes.buffer);
    try {
      const result = await withConnection(context.signal, (connection) =>
        connection.run(`FROM ${parquetScan(file)} LIMIT 0`),
      );
      checkColumnCount(result.columnCount);
      await checkCompression(file, context);
      const names = await namesIn(file, context);
      const types = result.columnTypes();
      const from = `${parquetScan(file)} AS file(${types.map((_, place) => `c${place}`).join(', ')})`;
      const values: (NativeValue & NamedValue)[] = [];
      for (const [place, type] of types.entries()) {
        const [cell, name] = [`c${place}`, names[place] ?? result.columnName(place)];
        const isText = type.typeId === DuckDBTypeId.BLOB && (await holdsText(cell, from, context));
        if (type.typeId === DuckDBTypeId.BLOB && !isText)
          context.warn(`The column "${name}" holds bytes, which are given in Base64.`);
        values.push({ ...(isText ? { type: 'text', sql: `decode(${cell})` } : nativeValue(cell, type)), name });
      }
      return { values, from, rowCount: await countOf(`SELECT count(*) FROM ${from}`, context.signal) };
    } catch (error) {
      if (error instanceof PenstockError || context.signal?.aborted) throw error;
      const reason = messageOf(error)
        .split('\n')[0]
        ?.replace(/ ?(file )?['"]\/[^'"]*['"]/gi, '');
      const fault = isComplete(bytes)
        ? `is complete, but Penstock cannot read it (${reason}). If other programs can, write it again with their default settings.`
        : `is cut short or damaged (${reason}).`;
      throw new PenstockError(`The Parquet file ${fault}`, { cause: error });
    }
  });

  return {
    async source() {
      const { values, from, rowCount } = await describe();
      return { from, rowCount, columns: values.map(sourceOfValue) };
    },

    async read(limit) {
      const { values, from, rowCount } = await describe();
      const writer = new PartWriter(context, bytes.size);
      const stager = new RowStager(writer);
      for (const { name } of values) writer.addColumn(name);
      const line = `concat_ws(' ', ${values.map((value) => `coalesce(${jsonSql(value)}, 'null')`).join(', ')})`;
      const sqlFrom = (given: number) =>
        `SELECT ${line} FROM ${from} LIMIT ${Math.min(limit, rowCount) - given} OFFSET ${given}`;
      for await (const lines of streamTexts(sqlFrom, context.signal)) for (const text of lines) stager.stageCells(text);
      for (const [place, { type }] of values.entries()) {
        const [tally, traits] = [writer.tallyAt(place), TRAITS[type]];
        if (traits && tally.seen !== 0) tally.seen = (tally.seen & ~(traits.remove ?? 0)) | traits.add;
      }
      return writer.finish();
    },
  };
}
