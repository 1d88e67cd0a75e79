import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepRows, partWriters, splitRows, withOutcomes, writeTableFile } from '../src/index.ts';
import { freshPath, newContext, sql, tableOf, textsOf } from './kit.ts';

const splitOf = (parts) => ({ count: Math.max(...parts) + 1, partOf: Int32Array.from(parts) });
const placesOf = (parts, part) => parts.flatMap((own, place) => (own === part ? place : []));

test('each part has its rows in order, with the keys that they had and their outcomes', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: -1, max: 3 }), { minLength: 1, maxLength: 12 }), async (parts) => {
      const rows = parts.map((_, part) => (part % 3 ? { part, c0: [part] } : { v0: null, part }));
      const outcomes = [{ from: 0, count: Math.ceil(rows.length / 2), status: 201, response: '{}', error: null }];
      const table = await withOutcomes(await tableOf(rows), freshPath(), outcomes, newContext());
      const [all, found] = [await textsOf(table, { omitAbsent: true }), []];
      for await (const [part, own] of splitRows(table, splitOf(parts), newContext()))
        found[part] = await textsOf(own, { omitAbsent: true });
      const { count } = splitOf(parts);
      expect(found).toEqual(Array.from({ length: count }, (_, part) => placesOf(parts, part).map((at) => all[at])));
    }),
    { seed: 3, numRuns: 20 },
  ));

async function expectPartsAsAlone(table, parts, format) {
  const options = { format, escapeFormulas: true };
  for await (const [part, write] of partWriters(table, splitOf(parts), options, newContext())) {
    const [dealt, alone] = [freshPath(), freshPath()];
    await write(dealt);
    await writeTableFile(await keepRows(table, freshPath(), placesOf(parts, part)), alone, options, newContext());
    expect(readFileSync(dealt).equals(readFileSync(alone))).toBe(true);
  }
  expect.assertions(Math.max(...parts) + 1);
}

test.each(['csv', 'json', 'jsonl', 'parquet'])(
  'a part as %s is the file that its rows alone would make',
  async (format) => {
    const texts = ['=1+1', 'a,"b"\r\n', '', null, '\ufeffé😀', 'x'];
    await expectPartsAsAlone(await tableOf(texts.map((text) => ({ text }))), [1, 0, 1, 2, 0, 1], format);
  },
);

test('also where the parts do not fit in memory at once', async () => {
  const { table } = await sql(`SELECT n, repeat('x', 4000) AS text FROM range(9000) AS numbers(n)`);
  const parts = Array.from({ length: 9000 }, (_, n) => (n === 0 ? 2 : n === 8999 ? 3 : n % 2));
  await expectPartsAsAlone(table, parts, 'json');
});
