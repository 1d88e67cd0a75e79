import { MASK, maskCredentials, validateModel } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { catalog } from '../src/index.ts';
import { chain, collector, exporter, numbered, test } from './rig.ts';

const model = (environments) => ({
  ...chain(collector('/$params.region', { incremental: { field: 'n' } }), exporter('/in', { connection: 'shop' })),
  params: { region: 'eu', token: '' },
  defaults: { 'http-collector': { connection: 'shop' } },
  environments,
});
const live = { params: { region: 'us', token: 'f3Zq81LmA0x7Tn2V' }, connections: { shop: 'shop_live' } };

async function shop(rig, refuses = () => false) {
  const api = await rig.serve((request) =>
    refuses(request) ? { status: 400 } : jsonAnswer(request.method === 'GET' ? numbered(1, 2) : {}),
  );
  const connections = { shop: { url: `${api.url}/trial` }, shop_live: { url: `${api.url}/live` } };
  return { connections, asked: () => api.requests.splice(0).map(({ path }) => path) };
}

test('each environment has its own parameters, connections and marks, and adding one moves no mark', async ({
  rig,
}) => {
  const { connections, asked } = await shop(rig);
  await rig.run(model(undefined), { connections });
  expect(asked()).toEqual(['/trial/eu', '/trial/in', '/trial/in']);
  const { report } = await rig.run(model({ live }), { connections, environment: 'live' });
  expect([report.environment, report.params]).toEqual(['live', { region: 'us', token: MASK }]);
  expect(asked()).toEqual(['/live/us', '/live/in', '/live/in']);
  await rig.run(model({ live }), { connections });
  await rig.run(model({ live }), { connections, environment: 'live' });
  expect(asked()).toEqual(['/trial/eu', '/live/us']);
});

test('a run that must be resumed holds up its own environment alone, and its id resumes it there', async ({ rig }) => {
  let isDown = true;
  const { connections, asked } = await shop(
    rig,
    ({ path, text }) => isDown && path === '/live/in' && text.includes('2'),
  );
  const document = model({ live });
  document.nodes[0].incremental = undefined;
  const { report } = await rig.run(document, { connections, environment: 'live' });
  expect((await rig.run(document, { connections })).status).toBe('done');
  await expect(rig.run(document, { connections, environment: 'live' })).rejects.toThrow(/--resume/);
  isDown = false;
  asked();
  await rig.run(document, { connections, runId: report.id });
  expect(asked()).toEqual(['/live/in']);
});

test('a preview is never reused for another environment, even one with the same settings', async ({ rig }) => {
  const { connections, asked } = await shop(rig);
  for (const environment of ['a', 'b', 'a'])
    await rig.run(model({ a: {}, b: {} }), { connections, environment, mode: 'preview' });
  expect(asked()).toHaveLength(2);
});

test('an environment may name only what the model has, and its credentials are masked', () => {
  const wrong = {
    ...model({ live: { params: { regoin: 1 }, connections: { crm: 'x' } } }),
    schedule: { cron: '0 6 * * *', environment: 'prod' },
  };
  expect(validateModel(wrong, catalog).problems.map(({ path }) => path.at(-1))).toEqual([
    'regoin',
    'crm',
    'environment',
  ]);
  expect(maskCredentials(model({ live }), catalog).environments.live.params).toEqual({ region: 'us', token: MASK });
});
