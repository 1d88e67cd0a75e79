import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { proposeSync } from '../../src/node.ts';
import { chain, collector, test } from '../rig.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const START = Date.parse('2024-03-01T20:10:00Z');
const iso = (time) => new Date(time).toISOString();
const wall = (time, hours) => iso(time + hours * HOUR).slice(0, 19);
const readIn = (hours) => (text) => Date.parse(`${text.slice(0, 19)}Z`) - hours * HOUR;

/** Each kind of server: its parameter, how it reads that, and what is proposed for it. */
const SERVERS = {
  'ISO times': { param: 'updated_since', expected: { format: '%Y-%m-%dT%H:%M:%SZ', lookback: 3600 } },
  'a vague name that goes by changes': { param: 'since', expected: { lookback: 3600 } },
  'an operator': { param: 'updated_at[gte]', expected: { lookback: 3600 } },
  'epoch seconds': { param: 'updatedAfter', read: (text) => Number(text) * 1000, expected: { format: 'epoch' } },
  'epochs all round': { param: 'since', read: Number, write: (time) => time, expected: { format: 'epoch-ms' } },
  'a clock in the east': {
    param: 'modified_since',
    read: readIn(5.5),
    expected: { format: '%Y-%m-%dT%H:%M:%S', timezone: 'Etc/GMT-5' },
  },
  'a clock in the west': { param: 'modified_since', read: readIn(-8), expected: { timezone: 'Etc/GMT+8' } },
  'local times all round': {
    param: 'updated_after',
    read: readIn(-8),
    write: (time) => wall(time, -8),
    expected: { format: '%Y-%m-%dT%H:%M:%S', lookback: 7200 },
  },
  'local rows and a parameter in UTC': {
    param: 'updated_after',
    read: readIn(0),
    write: (time) => wall(time, 9),
    expected: { lookback: 172_800 },
  },
  'times cut to days': {
    param: 'updated_since',
    read: (text) => Date.parse(text.slice(0, 10)),
    expected: { lookback: 172_800 },
  },
  'a refusal of unknown parameters': { param: 'updated_after', isStrict: true, expected: { lookback: 3600 } },
};

async function serve(rig, { param, read = Date.parse, write = iso, by = 'updated', isStrict, isUnedited, span }) {
  const rows = [0, 1, 2, 3, 4].map((id) => {
    const updated = START + id * 7 * HOUR;
    return { id, updated, created: isUnedited || id !== 1 ? updated : updated - 30 * DAY };
  });
  const api = await rig.serve(({ query }) => {
    if (isStrict && Object.keys(query).some((name) => name !== param)) return { status: 400 };
    const from = query[param] === undefined ? 0 : read(query[param]) || 0;
    const given = rows.filter((row) => row[by] > from && !(from && row[by] > from + span));
    return jsonAnswer(
      given.map(({ id, created, updated }) => ({ id, created_at: write(created), updated_at: write(updated) })),
    );
  });
  return { api, rows };
}

const propose = (rig, url, settings) =>
  proposeSync({ workspace: rig.workspace, document: chain(collector(url, settings)) });

test.for(Object.keys(SERVERS))('with %s, what is proposed brings the next edit', async (kind, { rig }) => {
  const server = SERVERS[kind];
  const { api, rows } = await serve(rig, server);
  const { key, incremental, requests } = await propose(rig, api.url);
  expect([key, requests]).toEqual([['id'], api.requests.length]);
  expect(incremental).toMatchObject({ field: 'updated_at', param: server.param, ...server.expected });

  const document = chain(collector(api.url, { incremental }));
  await rig.run(document);
  rows[0].updated = rows[4].updated + MINUTE;
  expect((await rig.run(document)).rows.map(({ id }) => id)).toEqual([0]);
  expect(api.requests.at(-1).query).toHaveProperty([server.param]);
});

test.for([
  ['is ignored', { param: 'unheard_of' }],
  ['goes by creation', { param: 'since', by: 'created' }],
  ['goes by creation against its name', { param: 'updated_since', by: 'created' }],
  ['may go by creation, as no row was edited', { param: 'since', isUnedited: true }],
  ['gives only one day', { param: 'updated_since', span: DAY }],
  ['always gives nothing', { param: 'updated_since', read: () => Number.POSITIVE_INFINITY }],
])('a parameter that %s is not proposed', async ([, server], { rig }) => {
  const { incremental, changes } = await propose(rig, (await serve(rig, server)).api.url);
  expect([incremental, changes.text]).toEqual([undefined, 'Each run reads all rows.']);
});

test('lists are found at any depth, and a column that is unique by chance is no key', async ({ rig }) => {
  const row = { name: 'a', meta: { tags: ['x'] }, items: [{ taxes: [1] }], none: [] };
  const api = await rig.serve(() => jsonAnswer({ data: [row, { name: 'b' }] }));
  expect(await propose(rig, api.url, { rootPath: 'data' })).toMatchObject({
    key: [],
    uniqueColumns: ['name'],
    lists: [['items'], ['none'], ['meta', 'tags'], ['items', 'taxes']],
    requests: 1,
  });
});

test('a request that may change something is not sent', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ id: 1 }]));
  await expect(propose(rig, api.url, { method: 'POST' })).rejects.toThrow(/Set readOnly/);
  expect(api.requests).toEqual([]);
});
