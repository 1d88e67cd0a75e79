import { UNFILLED } from '@penstock/model';
import { jsonAnswer, Sandbox, startServer } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';

async function setUp(value, params = {}) {
  const box = new Sandbox();
  const api = await startServer(() => jsonAnswer([{ id: 1 }]));
  onTestFinished(() => Promise.all([box.close(), api.close()]));
  const headers = [
    { name: 'X-Auth', value },
    { name: 'X-Old-Auth', value: UNFILLED, enabled: false },
  ];
  const nodes = [{ id: 'out', type: 'http-collector', url: api.url, headers }];
  return { box, api, file: box.write('model.json', { penstock: 1, params, nodes }) };
}

test('a credential that was left out makes a model invalid, and nothing is sent', async () => {
  const { box, api, file } = await setUp(UNFILLED);
  const refusal = { code: 2, stderr: expect.stringContaining('left out: header X-Auth') };
  expect([await box.run(['validate', file]), await box.run(['run', file])]).toMatchObject([refusal, refusal]);
  expect(api.requests).toEqual([]);
});

test('a parameter that was left out is reported, and can be given to the run', async () => {
  const { box, api, file } = await setUp('$params.word', { word: UNFILLED });
  const refusal = { code: 2, stderr: expect.stringContaining('parameter word was left out') };
  expect([await box.run(['validate', file]), await box.run(['run', file])]).toMatchObject([refusal, refusal]);
  expect((await box.run(['run', file, '--param', 'word=mine'])).code).toBe(0);
  expect(api.requests.map(({ headers }) => headers['x-auth'])).toEqual(['mine']);
});
