import { validateModel } from '@penstock/model';
import { expect, vi } from 'vitest';
import { catalog } from '../src/catalog.ts';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

const listing = {
  status: 207,
  headers: { 'content-type': 'application/xml' },
  body: '<all><one><n>a</n></one><one><n>b</n></one></all>',
};

test.for([
  ['M-SEARCH', true],
  ['get', false],
  ['GET /a', false],
  ['CONNECT', false],
  ['TRACE', false],
])('the method %s is valid: %s', ([method, isValid]) => {
  const { problems } = validateModel(chain(collector('http://a.test', { method })), catalog);
  expect(problems.filter(({ severity }) => severity === 'error').map(({ path }) => path)).toEqual(
    isValid ? [] : [['method']],
  );
});

test("a 207 is a success to a collector's PROPFIND or REPORT alone", async ({ rig }) => {
  const { url } = await rig.serve(() => listing);
  const read = (method) => rig.run(chain(collector(url, { method, rootPath: 'all.one', readOnly: true })));
  for (const method of ['PROPFIND', 'REPORT']) expect((await read(method)).rows).toEqual([{ n: 'a' }, { n: 'b' }]);
  expect((await read('PROPPATCH')).error).toContain('207');
  expect((await rig.run(chain(table('in', numbered(1)), exporter(url, { method: 'REPORT' })))).error).toContain('207');
});

test('an unusual method is neither previewed nor repeated, unless the node says so', async ({ rig }) => {
  const api = await rig.serve(({ number }) => (number < 3 ? { status: 500 } : listing));
  const model = (settings) => chain(collector(api.url, { method: 'REPORT', rootPath: 'all.one', ...settings }));
  await rig.run(model(), { mode: 'preview', preview: { target: 'get', rows: 10 } });
  expect(api.requests).toHaveLength(0);
  expect((await rig.run(model())).error).toContain('in doubt');
  expect((await rig.run(model({ readOnly: true }), { identity: 'other' })).rows).toHaveLength(2);
});

test('a connection of the wrong type is refused before anything is sent', async ({ rig }) => {
  const api = await rig.serve(() => listing);
  vi.stubEnv('PENSTOCK_CONN_LAKE', JSON.stringify({ url: 's3://lake', endpoint: api.url }));
  const model = chain(collector('/a', { connection: 'lake' }));
  for (const options of [{}, { mode: 'preview', preview: { target: 'get', rows: 10 } }])
    expect((await rig.run(model, options)).error).toContain(
      '"lake" is of type S3, and this needs one of type HTTP API',
    );
  expect(api.requests).toEqual([]);
});
