import { describeStep } from '@penstock/connectors';
import { expect, test } from 'vitest';
import { renameNode, renamePipe } from '../src/document/renaming.ts';
import { likelyName, suggestKeys } from '../src/steps/guesses.ts';
import { stepsOfView } from '../src/steps/stepsOfView.ts';

test('steps follow a renamed node or pipe, and their columns keep their names', () => {
  const stepsOn = (pipe, more = {}) => [
    { step: 'join', pipe, on: { id: 'id' }, ...more },
    { step: 'append', pipe },
    { step: 'check', rules: [{ column: 'id', in: { pipe, column: 'id' } }] },
    { step: 'join', pipe },
  ];
  const document = {
    penstock: 1,
    nodes: [
      { id: 'shops', type: 'table' },
      { id: 'out', type: 'shape', steps: stepsOn('shops') },
    ],
    pipes: [{ from: 'shops', to: 'out', kind: 'lookup' }],
  };
  const renamed = renameNode(document, 'shops', 'stores');
  expect(renamed.pipes).toEqual([{ from: 'stores', to: 'out', kind: 'lookup' }]);
  expect(renamed.nodes[1].steps).toEqual(stepsOn('stores', { prefix: 'shops_' }));
  expect(renamePipe(document, 0, 'stores').nodes[1]).toEqual(renamed.nodes[1]);
  expect(renameNode(renamed, 'stores', 'shops')).toEqual(document);
});

test.for([
  ['integer', 'at-least', '250,000', 'c is at least 250000'],
  ['text', 'equals', '$a.b', 'c is “$a.b”'],
  ['text', 'is-null', undefined, 'c is null'],
  ['date', 'at-most', '2024-02', 'c is at most “2024-02-29”'],
  ['timestamp', 'at-most', '2024-02-03', 'c is at most “2024-02-03T23:59:59.999999Z”'],
  ['timestamp', 'at-least', '2024-02-03 10:30', 'c is at least “2024-02-03T10:30:00Z”'],
  ['timestamp', 'equals', '2024-02-03', 'c starts with “2024-02-03”'],
  ['date', 'not-equals', '2024', 'c is less than “2024-01-01” or c is more than “2024-12-31” or c is empty'],
])("the grid's filter on %s, %s %s, becomes the same step", ([type, op, value, words]) => {
  const steps = stepsOfView({ filters: [{ column: 'c', op, value }] }, [{ name: 'c', type }]);
  expect(steps.map(describeStep)).toEqual([`Keep rows where ${words}`]);
});

test('keys are suggested by their names and their values', () => {
  const sample = (...rows) => ({
    rows,
    isWhole: true,
    columns: Object.keys(rows[0]).map((name) => ({ name, type: 'text' })),
  });
  const orders = sample({ id: 1, company_id: 2, land: 'FR' }, { id: 2, company_id: 2, land: 'DE' });
  expect(suggestKeys(orders, sample({ id: 1 }, { id: 2 }), 'companies')[0]).toEqual({ own: 'company_id', its: 'id' });
  expect(suggestKeys(orders, sample({ id: 7, iso: 'DE' }, { id: 8, iso: 'FR' }), 'file')).toEqual([
    { own: 'land', its: 'iso' },
  ]);
});

test('a column that has gone is matched only with one that is like it', () => {
  const columns = ['id', 'state', 'shipping_city', 'customerId'];
  expect(['status', 'city', 'customer_id', 'weight'].map((name) => likelyName(name, columns))).toEqual([
    'state',
    'shipping_city',
    'customerId',
    undefined,
  ]);
});
