import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { MASK, maskCredentials, validateModel } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { catalog } from '../src/index.ts';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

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

const SYNC = { key: ['n'], sync: { update: false } };
const oneDestination = (environments, source, target) => ({
  ...chain(
    collector('/$params.region', { connection: 'shop', ...source }),
    exporter('/in', { connection: 'shop', ...target }),
  ),
  params: { region: 'eu' },
  environments,
});

test.for([
  ['an incremental load', { incremental: { field: 'n' } }, {}],
  ['a sync', {}, SYNC],
])('%s is not sent again under a new or changed name', async ([, source, target], { rig }) => {
  const { connections, asked } = await shop(rig);
  const run = async (environments, options) => {
    const [environment] = Object.keys(environments ?? {});
    const { error } = await rig.run(oneDestination(environments, source, target), {
      connections,
      environment,
      ...options,
    });
    return [asked().filter((path) => path.endsWith('/in')).length, error];
  };
  expect(await run()).toEqual([2, undefined]);
  expect(await run({ prod: {} })).toEqual([0, expect.stringContaining('add "progress": "" to')]);
  expect(await run({ prod: { progress: '' } })).toEqual([0, undefined]);
  // Other rows may well go to the same place.
  const params = { region: 'us' };
  expect(await run({ us: { params } })).toEqual([2, undefined]);
  expect(await run({ america: { params } })).toEqual([0, expect.stringContaining('add "progress": "us" to')]);
  expect(await run({ america: { params, progress: 'us' } })).toEqual([0, undefined]);
  expect(await run({ america: { params } }, { restart: true })).toEqual([2, undefined]);
  expect(await run({ america: { params } })).toEqual([0, undefined]);
});

test.for([{}, { incremental: { field: 'n' } }])(
  'a run that stopped part way is not begun again outside its environment, and survives a rename: %j',
  async (source, { rig }) => {
    let isDown = true;
    const { connections, asked } = await shop(rig, ({ text }) => isDown && text.includes('2'));
    const { report } = await rig.run(oneDestination({ prod: {} }, source), { connections, environment: 'prod' });
    isDown = false;
    asked();
    const { error } = await rig.run(oneDestination({ prod: {} }, source), { connections, resume: true });
    expect([error, asked()]).toEqual([expect.stringContaining('Runs in "prod"'), []]);
    const shared = oneDestination({ prod: {}, other: { progress: 'prod' } }, source);
    await expect(rig.run(shared, { connections, environment: 'other', resume: true })).rejects.toThrow('one in "prod"');
    await rig.run(oneDestination({ live: { progress: 'prod' } }, source), { connections, runId: report.id });
    expect(asked()).toEqual(['/trial/in']);
  },
);

test.for([{ mode: 'append' }, { mode: 'merge', key: ['n'] }])(
  'runs that write one file at once keep all their rows: %j',
  async (settings, { rig }) => {
    const save = { id: 'save', type: 'file-exporter', path: 'all.csv', ...settings };
    await Promise.all(
      [1, 2, 3, 4].map((n) => rig.run(chain(table('rows', numbered(n)), save), { identity: `model ${n}` })),
    );
    const lines = readFileSync(path.join(rig.files, 'all.csv'), 'utf8').trim().split(/\r?\n/);
    expect([lines.sort(), readdirSync(rig.files)]).toEqual([['1', '2', '3', '4', 'n'], ['all.csv']]);
  },
);
