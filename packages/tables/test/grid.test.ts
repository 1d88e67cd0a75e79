import { expect, test } from 'vitest';
import { queryRows } from '../src/index.ts';
import { read, tableOf } from './kit.ts';

const shown = async (table, view) => (await queryRows(table, { ...view, offset: 0, limit: 99 })).indexes;

const sent = read(
  'rows.json',
  String.raw`[
    {"city": "İstanbul", "n": 250000, "o": {"v": "M\u00fcnchen \u2014", "n": 1.10}},
    {"city": "οδός", "n": 250, "o": {"v": "a\/b"}},
    {"city": "Cafe\u0301", "n": 1, "o": {"v": "C:\\tmp"}},
    {"city": "x\r\nz", "n": 2, "o": ["say \"hi\""]},
    {"city": "y", "n": 3, "o": {"v": "München"}}
  ]`,
);

test.each([
  ['İstanbul', [0]],
  ['istanbul', [0]],
  ['ΟΔΌΣ', [1]],
  ['café', [2]],
  ['MÜNCHEN', [0, 4]],
  ['a/b', [1]],
  ['c:\\tmp', [2]],
  ['c:\\\\tmp', [2]],
  ['say "hi"', [3]],
  ['1.10', [0]],
  ['250,000', [0]],
  ['v: "München"', [4]],
  ['—", n: 1', [0]],
  ['x↵z', [3]],
  ['u00fc', []],
  ['2014', []],
])('a search for %s finds what the grid shows', async (search, indexes) => {
  expect(await shown((await sent).table, { search })).toEqual(indexes);
});

test('a number may be typed with marks between its thousands, and what is no number is refused', async () => {
  const { table } = await sent;
  const where = (op, value) => shown(table, { filters: [{ column: 'n', op, value }] });
  expect(await where('equals', '250,000')).toEqual([0]);
  expect(await where('at-least', '1 000.5')).toEqual([0]);
  await expect(where('equals', '2,5')).rejects.toThrow('"2,5" is not one');
});

test('text sorts and compares by its letters, and only then by case and accents', async () => {
  const sorted = ['Ada', 'ada', 'Ärger', 'bob', 'Émile', 'eva', 'Łódź', 'Øre', 'Zoe'];
  const names = sorted.toReversed();
  const table = await tableOf(names.map((name) => ({ name })));
  const namesIn = async (view) => (await shown(table, { ...view, sort: [{ column: 'name' }] })).map((at) => names[at]);
  expect(await namesIn({})).toEqual(sorted);
  expect(await namesIn({ filters: [{ column: 'name', op: 'at-least', value: 'm' }] })).toEqual(['Øre', 'Zoe']);
});
