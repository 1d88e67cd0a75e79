import { stringifyJson } from '@penstock/model';
import { expect, test } from 'vitest';
import { plainScale, positionOf } from '../src/incremental/position.ts';

test.for([
  [100.5, 0.25, '100.25'],
  ['18446744073709551617', 8, '"18446744073709551609"'],
  ['2024-03-01T00:00:30+01:00', 60, '"2024-02-29T23:59:30+01:00"'],
  ['2024-03-01 00:00:30.500', 1, '"2024-03-01 00:00:29.500"'],
  ['2024-03-01', 3600, '"2024-02-29"'],
])('%j less %d keeps its digits and spelling', ([value, lookback, result]) => {
  expect(stringifyJson(plainScale(lookback).lessLookback(positionOf(value)).value)).toBe(result);
});

test('a local date is refused rather than ordered as text', () => {
  expect(() => positionOf('01/02/2024')).toThrow(/type in columns/);
});
