import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { catalog } from '@penstock/connectors';
import { withNodeId } from '@penstock/model';
import { ModelStore } from '@penstock/workspace';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

let dir: string;
let store: ModelStore;
beforeEach(() => {
  dir = mkdtempSync(path.join(tmpdir(), 'penstock-'));
  vi.stubEnv('PENSTOCK_KEY', 'a key for tests');
  store = new ModelStore(dir, catalog);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(dir, { recursive: true });
});

const start = {
  penstock: 1,
  name: 'm',
  nodes: [
    { id: 'a', type: 'http-collector', url: 'https://a.test/?since=$marks.a', position: { x: 0, y: 0 } },
    { id: 'q', type: 'sql', query: 'FROM a' },
  ],
  pipes: [{ from: 'a', to: 'q' }],
};

async function save(change, separate = false) {
  const { document, revision } = await store.read('m');
  await store.save('m', { document: change(document), revision }, { who: 'editor', action: 'edited', separate });
}
const set = (at, settings) => (model) => ({
  ...model,
  nodes: model.nodes.with(at, { ...model.nodes[at], ...settings }),
});
const rename = (id, wanted) => (model) => withNodeId(model, catalog, id, wanted);
const restored = async (...given) => store.audit('m').restored((await store.read('m')).document, ...given);

test('a node keeps its history through renames, also one saved with an edit, and leaves none to its old id', async () => {
  await store.create(start, 'editor');
  await save(set(0, { limit: 1 }));
  await save(rename('a', 'b'));
  await save((model) => set(0, { limit: 2 })(withNodeId(model, catalog, 'b', 'c')));
  await save(rename('q', 'a'));
  const fields = async (id) =>
    (await store.audit('m').entriesOf(id)).map(({ changes }) => changes.map(({ field }) => field).join());
  expect(await fields('c')).toEqual(['id,url,limit', 'id,url', 'limit', '']);
  expect(await fields('a')).toEqual(['id', 'name', '']);
});

test('a restored node keeps its id, and reads its sources under the ids that they have now', async () => {
  await store.create(start, 'editor');
  await save(set(1, { query: 'SELECT 1' }));
  await save(rename('a', 'b'));
  await save(rename('q', 'r'));
  const model = await restored(2, 'before', 'r');
  expect(model.nodes[1]).toEqual({ id: 'r', type: 'sql', query: 'FROM a' });
  expect(model.pipes).toEqual([{ from: 'b', to: 'r', name: 'a' }]);
  expect((await restored(1, 'after', 'b')).nodes[0].url).toBe('https://a.test/?since=$marks.b');
});

test('a node is not restored without the source that it read', async () => {
  await store.create(start, 'editor');
  await save((model) => ({ ...model, nodes: model.nodes.slice(1), pipes: [] }));
  await expect(restored(1, 'after', 'q')).rejects.toThrow(/read from "a" then, which has been deleted/);
});

test.each([
  [{ cron: '0 6 * * *' }, { cron: '0 7 * * *', enabled: false }, false],
  [{ cron: '0 6 * * *' }, undefined, false],
  [{ cron: '0 6 * * *', enabled: false }, { cron: '0 7 * * *' }, true],
])('restoring the schedule %j over %j leaves its switch alone', async (earlier, schedule, enabled) => {
  await store.create({ ...start, schedule: earlier }, 'editor');
  await save((model) => ({ ...model, schedule }));
  expect((await restored(1, 'after')).schedule).toEqual({ cron: '0 6 * * *', enabled });
});

test("an edit over another tab's version leaves that version in the audit", async () => {
  await store.create(start, 'editor');
  await save(set(0, { limit: 1 }));
  await save(set(0, { limit: 2 }), true);
  await save(set(0, { limit: 3 }));
  const entries = await store.audit('m').entries();
  expect(entries.map(({ changes }) => changes[0]?.after)).toEqual([3, 1, undefined]);
});
