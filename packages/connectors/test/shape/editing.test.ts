import { expect, test } from 'vitest';
import { describeStep, moveStep, spliceStep } from '../../src/index.ts';
import { where } from './kit.ts';

const rename = (columns) => ({ step: 'rename', columns });
const compute = (column, expression) => ({ step: 'compute', column, expression });
const sort = (column) => ({ step: 'sort', by: [{ column }] });

test('later steps follow a rename that is added, edited, switched off and removed', () => {
  const steps = [where('a', '=', 'a'), compute('b', `a + "a" + a(1) + x.a + 'a' + $params.a -- a`), compute('a', '2')];
  const added = spliceStep(steps, 0, false, rename({ a: 'new a' }));
  expect(added.slice(1)).toEqual([
    where('new a', '=', 'a'),
    compute('b', `"new a" + "new a" + a(1) + x.a + 'a' + $params.a -- a`),
    compute('new a', '2'),
  ]);
  expect(spliceStep(added, 0, true, rename({ a: 'z' }))[1]).toEqual(where('z', '=', 'a'));
  for (const off of [{ ...added[0], enabled: false }, undefined])
    expect(spliceStep(added, 0, true, off).at(-3)).toEqual(steps[0]);
});

test('a rename is followed only while its column lasts', () => {
  const steps = [{ step: 'group', by: ['k'], values: [{ name: 'n', of: 'sum', column: 'n' }] }, sort('n'), sort('k')];
  expect(
    spliceStep(steps, 0, false, rename({ n: 'm', k: 'key' }))
      .slice(1)
      .map(describeStep),
  ).toEqual(['Sum of m for each key', 'Sort by n', 'Sort by key']);
});

test('what is flattened of a renamed column follows it, and a column that starts alike does not', () => {
  const steps = [{ step: 'flatten', column: 'shop' }, sort('shop_city'), sort('shop_id')];
  expect(spliceStep(steps, 0, false, rename({ shop: 's' }), ['shop', 'shop_id']).slice(2)).toEqual([
    sort('s_city'),
    sort('shop_id'),
  ]);
});

test('a computed column is followed under its new name', () => {
  expect(spliceStep([compute('a', '1'), sort('a')], 0, true, compute('b', '1'))[1]).toEqual(sort('b'));
});

test('a step that moves past a rename means the same column', () => {
  const steps = [rename({ a: 'b' }), { step: 'limit', rows: 1 }, sort('b')];
  expect(moveStep(steps, 2, 0)).toEqual([sort('a'), steps[0], steps[1]]);
  expect(moveStep(moveStep(steps, 0, 2), 2, 0)).toEqual(steps);
});
