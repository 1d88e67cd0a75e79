import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, test } from './rig.ts';

const statuses = [503, 404, 503, 503, 200];

test.for([
  [undefined, 'done', 5],
  [2, 'done', 5],
  [1, 'failed', 4],
  [0, 'failed', 1],
])('a sensor with retries %s is %s after %s requests', async ([retries, status, requests], { rig }) => {
  const api = await rig.serve(({ number }) => ({ ...jsonAnswer([{ n: 1 }]), status: statuses[number - 1] }));
  const sensor = { id: 'wait', type: 'http-sensor', url: api.url, pokeIntervalSeconds: 0.01, retries };
  const { node } = await rig.run(chain(sensor));
  expect([node.status, api.requests.length]).toEqual([status, requests]);
});
