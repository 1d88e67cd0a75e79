import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { chunkTexts } from '../src/database/chunk-texts.ts';

// chunkTexts reads DuckDB's memory itself, so a new DuckDB that lays strings out otherwise must fail here.
const instance = await DuckDBInstance.create();
const connection = await instance.connect();
afterAll(() => instance.closeSync());

async function compareWithPlainApi(sql, values = []) {
  const result = await connection.stream(sql, values);
  let rows = 0;
  for (let chunk = await result.fetchChunk(); chunk?.rowCount; chunk = await result.fetchChunk()) {
    expect(chunkTexts(chunk)).toEqual(chunk.getColumnValues(0).map(String));
    rows += chunk.rowCount;
  }
  return rows;
}

test.each([
  ['lengths on both sides of what is inlined', "repeat('x', i % 30)"],
  ['characters of several bytes, and NUL', "repeat('é😀' || chr(0), i % 9) || i"],
  ['texts larger than a block of memory', 'repeat(i::VARCHAR, CASE WHEN i % 1000 = 0 THEN 100000 ELSE 9 END)'],
  ['one text that all rows point at', "'the same long text in every row'"],
  ['parts of other texts', 'substr(repeat(md5(i::VARCHAR), 2), 1 + i % 5, 10 + i % 50)'],
  ['nulls', 'CASE WHEN i % 7 > 0 THEN md5(i::VARCHAR) END'],
  ['another type', 'i'],
])('gives what the plain API gives for %s', async (_, value) => {
  for (const order of ['', 'ORDER BY hash(i)'])
    expect(await compareWithPlainApi(`SELECT ${value} FROM range(5000) t(i) ${order}`)).toBe(5000);
});

test('gives what the plain API gives for any texts', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit: 'grapheme', maxLength: 20 }), { maxLength: 40 }), async (texts) => {
      const sql = `SELECT unnest(from_json($1, '["VARCHAR"]'))`;
      expect(await compareWithPlainApi(sql, [JSON.stringify(texts)])).toBe(texts.length);
    }),
    { seed: 1, numRuns: 50 },
  ));
