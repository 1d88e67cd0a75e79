import { stringifyJson } from '@penstock/model';
import { expect, test } from 'vitest';
import { read } from './kit.ts';

const convert = async (setting, ...values) => {
  const { rows } = await read('a.json', stringifyJson(values.map((v) => ({ v }))), { columns: { v: setting } });
  return rows.map(({ v }) => v);
};

test.each([
  ['integer', ['007', ' 5 ', 2, '3.0', '1e3', '', null], [7, 5, 2, 3, 1000, null, null]],
  ['decimal', ['.5', '+1.25', 3], [0.5, 1.25, 3]],
  ['float', ['1e-300', 2], [1e-300, 2]],
  ['boolean', ['Yes', 0, true, 'f'], [true, false, true, false]],
  ['text', [1.5, true, { a: [1] }, 'x'], ['1.5', 'true', '{"a":[1]}', 'x']],
  ['json', ['[1]', 2], ['[1]', 2]],
])('%s reads %j', async (type, given, expected) => expect(await convert(type, ...given)).toEqual(expected));

test.each([
  ['integer', 2.5],
  ['integer', '9223372036854775808'],
  ['integer', '0x10'],
  ['decimal', '1,5'],
  ['decimal', '1e40'],
  ['float', '9007199254740993'],
  ['float', 'NaN'],
  ['boolean', 2],
  ['date', '2024-02-30'],
  ['date', '2024-03-01T08:00:00Z'],
  ['date', '45352'],
  ['timestamp', '2024-03-01 25:00'],
  ['timestamp', '2024-03-01 08:00 CET'],
  ['timestamp', '2024-03-01T08:00:00.1234567891Z'],
  ['timestamp', 'soon'],
])('%s refuses %j', (type, value) => expect(convert(type, value)).rejects.toThrow(`"${value}" in the column "v"`));

test('text from CSV is parsed as json, strictly', async () => {
  expect((await read('a.csv', 'v\n"{""a"":\n1.10}"', { columns: { v: 'json' } })).texts).toEqual(['{"v":{"a":1.10}}']);
  await expect(read('a.csv', 'v\nNaN', { columns: { v: 'json' } })).rejects.toThrow('NaN');
});

test('dates are read in their common spellings', async () => {
  const spellings = [
    '2024-03-25',
    '2024/3/25',
    '20240325',
    '25.03.2024',
    '25/3/24',
    '25-Mar-24',
    '25 March 2024',
    'Mar 25, 2024',
    'Monday, March 25th, 2024',
    '2024-03-25 00:00:00',
    '2024-03-25T00:00:00+02:00',
  ];
  expect(new Set(await convert('date', ...spellings))).toEqual(new Set(['2024-03-25']));
});

test('timestamps too, and one without an offset is UTC', async () => {
  const spellings = [
    '2024-03-25 20:30',
    '2024-03-25T22:30:00+02:00',
    '2024-03-25T15:00:00.000-0530',
    '2024-03-25 20:30:00 UTC',
    'Mon, 25 Mar 2024 20:30:00 GMT',
    '3/25/2024 8:30 PM',
    'Mon Mar 25 21:30:00 +0100 2024',
    '20240325T203000Z',
    1711398600,
    '1.7113986E9',
    '20240325203000',
    '/Date(1711398600000+0100)/',
  ];
  expect(new Set(await convert('timestamp', ...spellings))).toEqual(new Set(['2024-03-25T20:30:00.000Z']));
});

test('a column of ISO timestamps keeps its offsets', async () => {
  expect(await convert('timestamp', '2024-03-01T10:00:00+02:00', '2024-03-01T07:30:00-00:30', null)).toEqual([
    '2024-03-01T08:00:00.000Z',
    '2024-03-01T08:00:00.000Z',
    null,
  ]);
});

test('timestamps keep the digits that they have', async () => {
  const moments = ['2024-03-01T08:00:00.120Z', '2024-03-01T08:00:00.000001Z', '1960-03-01T08:00:00.123456789Z'];
  expect(await convert('timestamp', ...moments)).toEqual(moments);
  expect(await convert('timestamp', 1.5, -1)).toEqual(['1970-01-01T00:00:01.500Z', '1969-12-31T23:59:59.000Z']);
});

test('the order of day and month comes from the whole column, or from `format`', async () => {
  expect(await convert('date', '01/02/2024', '12/31/2024')).toEqual(['2024-01-02', '2024-12-31']);
  expect(await convert('date', '02/02/2024')).toEqual(['2024-02-02']);
  expect(await convert({ type: 'date', format: '%d/%m/%Y' }, '01/02/2024')).toEqual(['2024-02-01']);
  await expect(convert('date', '01/02/2024')).rejects.toThrow(/told apart.*`format`/);
  await expect(convert('date', '31/12/2024', '12/31/2024')).rejects.toThrow('does not fit');
  await expect(convert({ type: 'date', format: '%Q' }, '1')).rejects.toThrow("`format` '%Q'");
});

test('timeField takes the name time', async () => {
  const { texts, warnings } = await read('a.json', '{"Time":"x","at":0}', { timeField: 'at' });
  expect(texts).toEqual(['{"Time_2":"x","time":"1970-01-01T00:00:00.000Z"}']);
  expect(warnings).toContain('Time_2');
  await expect(read('a.json', '{"a":0}', { timeField: 'at' })).rejects.toThrow(/"at".*"a"/);
});

test('a declared column that no row has is kept, with a warning', async () => {
  const { types, warnings } = await read('a.json', '{"a":1}', { columns: { b: 'date' } });
  expect(types).toEqual({ a: 'integer', b: 'date' });
  expect(warnings).toContain('No row has "b"');
});
