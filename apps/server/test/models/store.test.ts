import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { catalog } from '@penstock/connectors';
import { ExactNumber, MASK } from '@penstock/model';
import { type Scratch, scratchFolder } from '@penstock/testkit';
import {
  ModelConflictError,
  ModelMissingError,
  ModelStore,
  modelIdentity,
  withRestoredNode,
} from '@penstock/workspace';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';

let scratch: Scratch;
let store: ModelStore;

beforeEach(() => {
  vi.stubEnv('PENSTOCK_KEY', 'fixture key');
  scratch = scratchFolder();
  store = new ModelStore(scratch.dir, catalog);
});
afterEach(() => {
  vi.useRealTimers();
  scratch.remove();
});

const model = (settings = {}, more = {}) => ({
  penstock: 1,
  name: 'Orders',
  nodes: [{ id: 'source', type: 'http-collector', url: 'https://shop.example/a', ...settings }],
  ...more,
});
const fileOf = (key) => path.join(scratch.dir, 'models', `${key}.json`);
const save = async (document, who = 'editor') =>
  store.save('orders', { document, revision: (await store.find('orders')).revision }, { who, action: 'edited' });
const entries = () => store.audit('orders').entries();

describe('the model store', () => {
  test('keeps drafts that are not valid, and exact numbers', async () => {
    const draft = model({ url: '', stray: true }, { params: { id: new ExactNumber('12345678901234567890') } });
    await store.create(draft, 'editor');
    expect((await new ModelStore(scratch.dir, catalog).read('orders')).document).toEqual(draft);
  });

  test('refuses a save over an edit that it has not seen, but takes the same save twice', async () => {
    const { revision } = await store.create(model(), 'editor');
    const edit = { who: 'editor', action: 'edited' };
    const first = await store.save('orders', { document: model({ limit: 1 }), revision }, edit);
    await expect(store.save('orders', { document: model({ limit: 2 }), revision }, edit)).rejects.toThrow(
      ModelConflictError,
    );
    expect((await store.save('orders', { document: model({ limit: 1 }), revision }, edit)).revision).toBe(
      first.revision,
    );
  });

  test('lets one of many simultaneous saves through', async () => {
    const { revision } = await store.create(model(), 'editor');
    const saves = [1, 2, 3, 4].map((limit) =>
      new ModelStore(scratch.dir, catalog).save(
        'orders',
        { document: model({ limit }), revision },
        { who: 'editor', action: 'edited' },
      ),
    );
    expect((await Promise.allSettled(saves)).filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });

  test.each([
    ['{"penstock": 1,\n<<<<<<< HEAD', /line 2/],
    ['{"penstock": 2, "nodes": []}', /Upgrade/],
    ['{"penstock": 1, "nodes": [null]}', /nodes\[0\]/],
  ])('lists the broken file %j with its problem, and leaves it alone', async (text, problem) => {
    const { revision } = await store.create(model(), 'editor');
    writeFileSync(fileOf('orders'), text);
    expect((await store.list())[0].problem).toMatch(problem);
    await expect(
      store.save('orders', { document: model(), revision }, { who: 'editor', action: 'edited' }),
    ).rejects.toThrow(problem);
    expect(readFileSync(fileOf('orders'), 'utf8')).toBe(text);
  });

  test("never gives a deleted model's key to a new one", async () => {
    await store.create(model(), 'editor');
    await store.remove('orders');
    expect((await store.create(model(), 'editor')).key).toBe('orders-2');
  });

  test('reaches nothing outside its folder', async () => {
    writeFileSync(path.join(scratch.dir, 'outside.json'), JSON.stringify(model()));
    await expect(store.read('../outside')).rejects.toThrow(ModelMissingError);
    await expect(store.remove('../outside')).rejects.toThrow(ModelMissingError);
    expect((await store.create(model({}, { name: '../Größe 1' }), 'editor')).key).toBe('größe-1');
  });

  test('knows a model by its id, its place in the workspace or its path', () => {
    mkdirSync(store.dir);
    expect(modelIdentity(scratch.dir, fileOf('a'), { id: 'orders' })).toBe('orders');
    expect(modelIdentity(scratch.dir, path.relative('.', fileOf('a')), {})).toBe('models/a.json');
    expect(modelIdentity(scratch.dir, '/elsewhere/a.json', {})).toBe('/elsewhere/a.json');
  });
});

describe('the audit', () => {
  test('gives each old and new value, headers included', async () => {
    const [accept, trace] = [
      { name: 'Accept', value: 'text/csv' },
      { name: 'X-Trace', value: '1' },
    ];
    await store.create(model({ headers: [accept, trace], paging: { type: 'page', param: 'p' } }), 'editor');
    await save(
      model({
        headers: [
          { ...trace, enabled: false },
          { ...accept, value: '*/*' },
        ],
        paging: { type: 'page', param: 'n' },
      }),
      'ops',
    );
    const [entry] = await entries();
    expect(entry).toMatchObject({ who: 'ops', action: 'edited' });
    expect(entry.changes).toEqual([
      { kind: 'added', nodeId: 'source', field: 'header X-Trace, enabled', after: false },
      { kind: 'changed', nodeId: 'source', field: 'header Accept', before: 'text/csv', after: '*/*' },
      { kind: 'changed', nodeId: 'source', field: 'paging.param', before: 'p', after: 'n' },
      {
        kind: 'changed',
        nodeId: 'source',
        field: 'header order',
        before: ['Accept', 'X-Trace'],
        after: ['X-Trace', 'Accept'],
      },
    ]);
  });

  test('merges a burst of typing, passes over moves, and sees a new id as one change', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    await store.create(model({ url: 'h' }), 'editor');
    for (const url of ['ht', 'htt', 'http']) await save(model({ url }));
    await save(model({ url: 'http', position: { x: 5, y: 5 } }));
    vi.setSystemTime(Date.now() + 60_000);
    await save(model({ url: 'https' }));
    await save(model({ url: 'https', id: 'renamed' }));
    expect((await entries()).map(({ changes }) => changes.map(({ before, after }) => `${before} → ${after}`))).toEqual([
      ['source → renamed'],
      ['http → https'],
      ['h → http'],
      [],
    ]);
  });

  test('holds no credential in the clear, and restores the true one', async () => {
    await store.create(model(), 'editor');
    await save(model({ headers: [{ name: '', value: 'Bearer first-secret' }] }), 'one');
    await save(model({ headers: [{ name: 'Authorization', value: 'Bearer first-secret' }] }), 'two');
    await save(model({ headers: [{ name: 'Authorization', value: 'Bearer second-secret' }] }), 'three');
    const [entry] = await entries();
    expect(entry.changes).toMatchObject([{ field: 'header Authorization', before: MASK, after: MASK }]);
    const audit = path.join(scratch.dir, 'audit');
    const files = readdirSync(audit, { recursive: true }).map((name) => path.join(audit, name));
    for (const file of files.filter((name) => statSync(name).isFile()))
      expect(readFileSync(file, 'utf8')).not.toMatch(/-secret/);
    expect((await store.audit('orders').versionAt(entry.id, 'before')).nodes[0].headers[0].value).toBe(
      'Bearer first-secret',
    );
  });

  test('records an edit on disk, also one made while no server ran', async () => {
    await store.create(model(), 'editor');
    writeFileSync(fileOf('orders'), `\ufeff${JSON.stringify(model({ limit: 5 }))}\r\n`);
    await new ModelStore(scratch.dir, catalog).list();
    expect((await entries())[0]).toMatchObject({ action: 'edited-on-disk', changes: [{ field: 'limit', after: 5 }] });
  });

  test('keeps the latest 200 entries, and only their snapshots', async () => {
    await store.create(model(), 'editor');
    for (let limit = 1; limit <= 205; limit++) await save(model({ limit }), `person ${limit}`);
    const kept = await entries();
    expect(kept).toHaveLength(200);
    expect(readdirSync(path.join(scratch.dir, 'audit/orders'))).toHaveLength(202);
    expect((await store.audit('orders').versionAt(kept.at(-1).id, 'before')).nodes[0].limit).toBe(5);
  });

  test('goes on under another key', async () => {
    await store.create(model(), 'editor');
    vi.stubEnv('PENSTOCK_KEY', 'another key');
    await save(model({ limit: 1 }), 'one');
    await save(model({ limit: 2 }), 'two');
    expect((await entries())[0].changes).toMatchObject([{ before: 1, after: 2 }]);
  });

  test('opens the first stored format, and refuses a newer one', async () => {
    const dir = path.join(scratch.dir, 'audit/orders');
    cpSync(path.join(import.meta.dirname, 'fixtures/audit-1'), dir, { recursive: true });
    expect((await entries())[0].changes).toMatchObject([{ field: 'limit', after: 10 }]);
    expect(await store.audit('orders').versionAt(2, 'before')).toEqual(model());
    writeFileSync(path.join(dir, 'log.json'), '{"version": 2}');
    await expect(entries()).rejects.toThrow(/newer Penstock/);
  });

  test('restores a deleted node with its pipes, and leaves the others as they are', () => {
    const node = (id, query) => ({ id, type: 'sql', query });
    const pipes = [
      { from: 'a', to: 'b' },
      { from: 'b', to: 'c' },
    ];
    const earlier = { penstock: 1, nodes: [node('a', 'old'), node('b', 'old'), node('c', 'old')], pipes };
    const current = { penstock: 1, nodes: [node('a', 'new'), node('c', 'new')] };
    expect(withRestoredNode(current, earlier, 'b')).toEqual({
      penstock: 1,
      nodes: [...current.nodes, node('b', 'old')],
      pipes,
    });
  });
});
