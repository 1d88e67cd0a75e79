// A time counts only if the run delivered every row.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';

/** The number of rows in these files, none of which may share its id with another. */
export async function rowsIn(files) {
  const instance = await DuckDBInstance.create();
  const result = await (await instance.connect()).runAndReadAll(`SELECT count(DISTINCT id), count(*) FROM '${files}'`);
  const [distinct, all] = result.getRows()[0];
  instance.closeSync();
  assert.equal(distinct, all, 'a row came twice');
  return Number(all);
}

/** Those in the folder's output, or else those that the API was sent since it was last asked. */
export async function rowsDelivered(api, dir) {
  const file = ['out.parquet', 'out.jsonl'].map((name) => path.join(dir, name)).find(existsSync);
  return file ? rowsIn(file) : Number(await (await fetch(`${api}/posted`)).text());
}
