// What holds for every definition in the catalog, so that a new one is tested by being listed.
// e2e/contract.spec.ts draws the form of each.
import { readdirSync } from 'node:fs';
import { HttpClient, Secrets, stateInMemory } from '@penstock/http';
import { AUTH_SCHEMES } from '@penstock/http/definition';
import { hasSetting, jsonSchemaOf, MASK, maskCredentials, replaces, validateModel } from '@penstock/model';
import { findMariadb, findPostgres, jsonAnswer, startMariadb, startPostgres } from '@penstock/testkit';
import { ConnectionStore, checkConnection } from '@penstock/workspace';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { catalog } from '../src/catalog.ts';
import { CONNECTION_TESTS } from '../src/connections.ts';
import { connectors } from '../src/runtimes.ts';
import { chain, collector, table, test } from './rig.ts';

const check = (document) => checkConnection(document, 'It', catalog);
const errorsOf = (document) => validateModel(document, catalog).problems.filter(({ severity }) => severity === 'error');

/** For each widget that takes references, a value that holds this one. */
const HOLDING = {
  template: (reference, { placeholder }) => `${placeholder}_${reference}`,
  path: (reference) => `${reference}/rows.csv`,
  sql: (reference) => `SELECT ${reference} AS word`,
  pairs: (reference) => [{ name: 'word', value: reference }],
  headers: (reference) => [{ name: 'X-Word', value: reference }],
  body: (reference) => ({ json: { word: reference } }),
};

/** What a user would type into a required field. */
function typed(spec) {
  if (spec.widget === 'connection') return spec.connectionType;
  return spec.widget === 'sql' ? 'SELECT 1 AS id' : (spec.enum?.[0] ?? spec.placeholder);
}

const servers = {};
const hasServers = findPostgres().path && findMariadb().path;
beforeAll(async () => {
  if (hasServers) [servers.postgres, servers.mysql] = await Promise.all([startPostgres(), startMariadb()]);
}, 120_000);
afterAll(() => Promise.all(Object.values(servers).map((server) => server.stop())));
const connections = () => Object.fromEntries(Object.entries(servers).map(([name, { url }]) => [name, { url }]));

describe.each(catalog.definitions)('a node of type $type', (definition) => {
  const { type, starter, inputs } = definition;
  const { properties, required } = jsonSchemaOf(definition.schema);
  const missing = required.filter((name) => name !== 'type' && !(name in starter));
  const nodeWith = (settings, url = 'http://a.test/') => ({
    ...starter,
    ...Object.fromEntries(missing.map((name) => [name, typed(properties[name])])),
    ...(definition.requests && { url }),
    type,
    ...settings,
  });
  const modelOf = (node) => (inputs.push === 'required' ? chain(table('rows', [{ id: 1 }]), node) : chain(node));

  test('has a runtime that can do all that its definition says', async () => {
    const runtime = await connectors.runtimes[type]();
    expect(runtime.run).toBeTypeOf('function');
    expect('locate' in runtime).toBe('writes' in definition);
    expect('identify' in runtime).toBe(hasSetting(definition, 'incremental'));
  });

  test('starts with nothing wrong but what the user has yet to give', () => {
    const blamed = errorsOf(modelOf({ ...starter, type })).map(({ path }) => path[0]);
    expect(blamed.toSorted()).toEqual([...missing, ...(definition.requests ? ['url'] : [])].toSorted());
    expect(errorsOf(modelOf(nodeWith()))).toEqual([]);
    expect(definition.summary({ ...starter, type }) ?? '').not.toMatch(/undefined|object Object/);
  });

  test('keeps no secret of its own, and has a typed credential masked', () => {
    expect(JSON.stringify(properties)).not.toContain('"secret":true');
    const credential = [{ name: 'api_key', value: 'HIDE-me' }];
    const holders = Object.keys(properties).filter((name) => ['pairs', 'headers'].includes(properties[name].widget));
    const node = nodeWith({
      description: 'token=HIDEf3Zq81LmA0x7Tn2V',
      ...Object.fromEntries(holders.map((name) => [name, credential])),
    });
    expect(JSON.stringify(maskCredentials(modelOf(node), catalog))).not.toContain('HIDE');
  });

  const templates = Object.keys(properties).filter((name) => properties[name].widget in HOLDING);
  test.skipIf(!hasServers).for(templates)('checks and resolves a reference in %s', async (name, { rig }) => {
    const api = await rig.serve(() => jsonAnswer([{ id: 1 }]));
    const spec = { ...properties[name], ...(name === 'url' && { placeholder: `${api.url}/a` }) };
    const value = HOLDING[spec.widget]('$params.word', spec);
    const model = modelOf(nodeWith({ [name]: value, ...(spec.widget === 'body' && { method: 'POST' }) }, api.url));
    expect(errorsOf(model)).toMatchObject([{ path: { 0: name }, message: expect.stringContaining('$params.word') }]);

    // A collector of a database that is a file finds the one that its exporter has made.
    const maker = name !== 'path' && catalog.find({ type: type.replace(/collector$/, 'exporter') })?.starter.path;
    if (maker) {
      const load = {
        id: 'load',
        type: type.replace(/collector$/, 'exporter'),
        path: maker,
        table: 't',
        mode: 'append',
      };
      await rig.run(chain(table('rows', [{ id: 1 }]), load), { identity: 'maker' });
    }
    const { node, rows } = await rig.run({ ...model, params: { word: 'filled' } }, { connections: connections() });
    const traces = JSON.stringify([node, rows, api.requests, readdirSync(rig.files)]);
    expect(traces).toContain('filled');
    expect(traces).not.toMatch(/(\$|%24)params/);
  });

  const replacing = (properties.mode?.enum ?? []).filter((mode) =>
    replaces(definition.writes(definition.schema.parse(nodeWith({ mode })))),
  );
  test.skipIf(!hasServers).for(replacing)('refuses an incomplete table in mode %s', async (mode, { rig }) => {
    const api = await rig.serve(({ url }) => (url === '/1' ? jsonAnswer([{ id: 1 }]) : { status: 404 }));
    const source = collector(`${api.url}/$in.n`, { onError: 'continue' });
    const model = chain(table('pages', [{ n: 1 }, { n: 2 }]), source, nodeWith({ mode }));
    const { node } = await rig.run(model, { connections: connections() });
    expect(node.error.message).toContain('The input is incomplete');
    expect(readdirSync(rig.files)).toEqual([]);
  });
});

/** Every text setting filled in: the secret ones, and the password in each URL, with a text that starts HIDE. */
function filled(spec, name) {
  if (spec.const ?? spec.enum) return spec.const ?? spec.enum[0];
  if (spec.widget === 'url') return `http://kim:HIDE-${name}@a.test`;
  if (spec.widget === 'parameters') return { audience: 'orders', client_secret: 'HIDE-parameter' };
  if (spec.widget === 'headers') return [{ name: 'X-Shop', value: `HIDE-${name}` }];
  if (spec.widget === 'body') return { form: [{ name: 'pin', value: 'HIDE-body' }] };
  if (spec.properties)
    return Object.fromEntries(Object.entries(spec.properties).map(([key, inner]) => [key, filled(inner, key)]));
  if (spec.type === 'object') return { one: `HIDE-${name}` };
  if (spec.type !== 'string') return spec.oneOf ? undefined : 1;
  return spec.default || (spec.secret ? `HIDE-${name}` : 'open');
}

describe.each(catalog.connections)('a connection of type $type', (definition) => {
  const spec = jsonSchemaOf(definition.schema);
  const { url: urlSpec, auth: authSpec } = spec.properties;
  const url = `${definition.schemes[0]}://${urlSpec.widget === 'url' ? 'kim:HIDE-url@' : ''}place/x`;
  const auths = (authSpec?.oneOf ?? []).map((option) => filled(option));

  test('has a test, and opens again as it is stored', async () => {
    expect(await CONNECTION_TESTS[definition.type]()).toBeTypeOf('function');
    expect(check(check(url))).toEqual({ url, headers: [], secrets: {} });
  });

  test.for(auths)('with $type shows no secret, in the editor or in a message', async (auth) => {
    const text = JSON.stringify({ ...filled(spec), url, auth });
    const store = new ConnectionStore('unused', catalog, { PENSTOCK_CONN_A: text });
    const masked = JSON.stringify(await store.masked('a'));
    expect(masked).not.toContain('HIDE');
    expect(masked.split(MASK)).toHaveLength(text.split('HIDE').length);

    const secrets = new Secrets();
    const connection = { name: 'a', definition, settings: await store.get('a'), state: stateInMemory() };
    await new HttpClient({ connection, secrets }).close();
    expect(secrets.redact(text.match(/HIDE-\w+/g).join(' '))).not.toContain('HIDE');
  });
});

test('every auth setting that is named like a secret is marked as one', () => {
  const fields = AUTH_SCHEMES.flatMap(({ schema }) => Object.entries(jsonSchemaOf(schema).properties));
  const named = fields.filter(([name]) => /(secret|password|token|key)$/i.test(name));
  expect(named.length).toBeGreaterThan(5);
  expect(named.filter(([, { secret }]) => !secret)).toEqual([]);
});
