import { jsonAnswer as json } from '@penstock/testkit';
import { expect } from 'vitest';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';

const ALL = things(23);

test('a cursor goes into a JSON body that has a vendor type', async ({ rig }) => {
  const { api, detect, rows } = await sourceOf(rig, ({ text }) => {
    const Items = ALL.filter(({ id }) => id > (JSON.parse(text).ExclusiveStartKey?.id ?? 0)).slice(0, 10);
    return json({ Items, ...(Items.length === 10 && { LastEvaluatedKey: { id: Items[9].id } }) });
  });
  const headers = `-H 'X-Amz-Target: DynamoDB_20120810.Scan' -H 'Content-Type: application/x-amz-json-1.0'`;
  const { document } = await detect(`curl ${api.url} ${headers} -d '{"TableName":"t","Limit":10}'`);
  expect(await rows(document)).toEqual(ALL);
  expect(api.requests.at(-1).headers['content-type']).toBe('application/x-amz-json-1.0');
});

test.for([
  ['options', true],
  ['pagination', false],
])('an offset is found inside "%s", where unknown fields are refused: %s', async ([holder, isStrict], { rig }) => {
  const { api, detect, rows } = await sourceOf(rig, ({ text }) => {
    const { year: _year, [holder]: { offset = 0 } = {}, ...unknown } = JSON.parse(text);
    if (isStrict && Object.keys(unknown).length > 0) return { ...json({ error: 'unknown field' }), status: 400 };
    return json({ things: ALL.slice(offset, offset + 10), total_things: ALL.length });
  });
  const { document } = await detect(`curl ${api.url}/things/get --json '{"year":2024}'`);
  expect(await rows(document)).toEqual(ALL);
});
