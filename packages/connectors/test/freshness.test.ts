import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, test } from './rig.ts';

const previewing = (target, limit?) => ({ mode: 'preview', preview: { target, limit } });
const query = { id: 'query', type: 'sql', query: 'SELECT * FROM get' };

test.for([
  ['a preview with another limit', previewing('get', 5)],
  ['a run', { mode: 'run' }],
])('no preview brings back rows that %s has replaced', async ([, between], { rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer([{ number }]));
  const model = chain(collector(api.url), query);
  await rig.run(model, previewing('query'));
  await rig.run(model, between);
  expect((await rig.run(model, previewing('query'))).rows).toEqual([{ number: 3 }]);
});

test('a table is as old as the oldest rows behind it, also when those are reused', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ n: 1 }]));
  const model = chain(collector(api.url), query);
  const { fetchedAt } = (await rig.run(model, previewing('get'))).nodeOf('get');
  expect(Date.parse(fetchedAt)).not.toBeNaN();
  expect((await rig.run(model, previewing('query'))).nodeOf('query').fetchedAt).toBe(fetchedAt);
});
