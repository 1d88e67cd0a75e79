import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Context, scratchFile } from '../context.ts';
import { query } from '../database/database.ts';
import { delimitedScan, identifier } from '../database/sql-text.ts';
import { keepRows } from './keep.ts';
import { type NamedValue, ROW, relationOf, valueOfColumn } from './relation.ts';
import { loadTable, type StoredTable, type Table } from './table.ts';
import { type Selection, writeTable } from './write.ts';

/** Divides the rows of a table among `count` parts. */
export interface Split {
  count: number;
  /** For each row its part, from 0, or -1 where it is in none. */
  partOf: Int32Array;
}

function* placesOf(part: number, { partOf }: Split): Generator<number> {
  for (const [place, own] of partOf.entries()) if (own === part) yield place;
}

/** For a subquery that hands the values on: its select list, and the values as the query round it reads them. */
function handedOn(values: NamedValue[]): { list: string[]; values: NamedValue[] } {
  const cells = new Set(values.flatMap(({ sql, presence }) => (presence ? [sql, presence.mask] : sql)));
  const names = new Map([...cells].map((sql, place) => [sql, `v${place}`]));
  return {
    list: [...names].map((pair) => pair.join(' AS ')),
    values: values.map(({ sql, presence, ...value }) => ({
      ...value,
      sql: names.get(sql) ?? '',
      presence: presence && { ...presence, mask: names.get(presence.mask) ?? '' },
    })),
  };
}

/** Copies the rows into a table of DuckDB's in the order of their parts, so that reading one part passes over the others. */
async function gather(name: string, table: StoredTable, split: Split, context: Context) {
  const file = scratchFile(context);
  await writeFile(file, split.partOf.join('\n'));
  const { list, values } = handedOn(table.columns.map(valueOfColumn));
  const { from, inOrder } = relationOf(table, table.columns);
  await query(
    `CREATE OR REPLACE TABLE ${name} AS SELECT c0::INTEGER AS part, * EXCLUDE (c0, ${ROW})
      FROM (SELECT ${ROW}, ${list.join(', ')} FROM ${from} ${inOrder})
      POSITIONAL JOIN ${delimitedScan([file], { width: 1, longestLine: 0 }, 'header = false')}
      WHERE part >= 0 ORDER BY part, ${ROW}`,
    context.signal,
  );
  return (part: number): Selection => ({ values, from: `${name} WHERE part = ${part}` });
}

/** A table for each part, from one pass over the rows. Each lasts until the next is asked for. */
export async function* splitRows(
  table: Table,
  split: Split,
  context: Context,
): AsyncGenerator<[part: number, rows: Table]> {
  const dir = scratchFile(context);
  if (split.count <= 1 || table.columns.length === 0) {
    for (let part = 0; part < split.count; part++)
      yield [
        part,
        split.partOf.every((own) => own === part) ? table : await keepRows(table, dir, placesOf(part, split)),
      ];
    return;
  }
  const name = identifier(path.basename(dir));
  let coming: Promise<Table> | undefined;
  try {
    const rowsOf = await gather(name, await loadTable(table), split, context);
    const write = (part: number) => writeTable(path.join(dir, String(part % 2)), rowsOf(part), context.signal);
    coming = write(0);
    for (let next = 1; coming; next++) {
      const written: Table = await coming;
      // The next is written while the caller works on this one.
      coming = next < split.count ? write(next) : undefined;
      coming?.catch(() => undefined);
      yield [next - 1, written];
    }
  } finally {
    await coming?.catch(() => undefined);
    await query(`DROP TABLE IF EXISTS ${name}`);
    await rm(dir, { recursive: true, force: true });
  }
}
