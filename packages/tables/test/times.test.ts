import { expect, test } from 'vitest';
import { read } from './kit.ts';

const readAs = (at, values) => read('a.json', JSON.stringify(values.map((at) => ({ at }))), { columns: { at } });
const times = async (values, setting = 'timestamp') => (await readAs(setting, values)).rows.map(({ at }) => at);

test.each([
  [[63072000000, 631152000000], ['1972-01-01T00:00:00.000Z', '1990-01-01T00:00:00.000Z'], 1000],
  [[0, -631152000000], ['1970-01-01T00:00:00.000Z', '1950-01-01T00:00:00.000Z'], 1000],
  [[86400, '1709280000.5'], ['1970-01-02T00:00:00.000Z', '2024-03-01T08:00:00.500Z'], 1],
  [[20240301083000, 1709280000], ['2024-03-01T08:30:00.000Z', '2024-03-01T08:00:00.000Z'], 1],
  [[20240301, '202403010830'], ['2024-03-01T00:00:00.000Z', '2024-03-01T08:30:00.000Z'], undefined],
  [
    ['/Date(1709280000000+0530)/', '\\/Date(-1)\\/'],
    ['2024-03-01T08:00:00.000Z', '1969-12-31T23:59:59.999Z'],
    undefined,
  ],
])('%j has one unit', async (values, expected, units) => {
  const { rows, table } = await readAs('timestamp', values);
  expect([rows.map(({ at }) => at), table.epochUnits.get('at')]).toEqual([expected, units]);
});

test('seconds beside milliseconds are an error, which `format` settles', async () => {
  const values = [1709280000, 1709280000000];
  const { message, fixes } = await times(values).catch((error) => error);
  expect(message).toMatch(/1709280000, .*`format`/);
  expect(await times(values, fixes[0].set['columns.at'])).toEqual([
    '1970-01-20T18:48:00.000Z',
    '2024-03-01T08:00:00.000Z',
  ]);
  await expect(times(values, { type: 'timestamp', format: 'epoch' })).rejects.toThrow('"1709280000000"');
});

test('dates take these forms too', async () => {
  expect(await times([86400], { type: 'date', format: 'epoch' })).toEqual(['1970-01-02']);
  expect(await times(['/Date(1709247600000+0100)/', '20240302000000'], 'date')).toEqual(['2024-03-01', '2024-03-02']);
});

test('a compact time that does not exist is not taken for milliseconds', () =>
  expect(times([20241301083000])).rejects.toThrow('20241301083000'));

test('the fixes for an unclear date read it either way', async () => {
  const { fixes } = await times(['01.02.24'], 'date').catch((error) => error);
  const readings = await Promise.all(fixes.map(({ set }) => times(['01.02.24'], set['columns.at'])));
  expect(readings).toEqual([['2024-02-01'], ['2024-01-02']]);
});

test.each([
  [[2023, 2024], '2023-01-01T00:00:00.000Z'],
  [[202403, 202404], '2024-03-01T00:00:00.000Z'],
  [[2024032508, 2024032509], '2024-03-25T08:00:00.000Z'],
])('%j are not taken for seconds, and the fix reads them', async (values, first) => {
  const { fixes } = await times(values).catch((error) => error);
  expect((await times(values, fixes[0].set['columns.at']))[0]).toBe(first);
});

test("nor are a spreadsheet's days, or dates beside a stand-in", async () => {
  await expect(times([45376, 45377.5])).rejects.toThrow('1899-12-30');
  await expect(times([20240325, 99999999])).rejects.toThrow('"99999999"');
  expect(await times([60, 2024])).toEqual(['1970-01-01T00:01:00.000Z', '1970-01-01T00:33:44.000Z']);
});
