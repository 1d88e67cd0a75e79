import { jsonAnswer } from '@penstock/testkit';
import { expect, vi } from 'vitest';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

const header = (name, value) => ({ headers: [{ name, value }] });
const withLookup = (document, rows, settings = {}) => ({
  ...document,
  nodes: [table('known', rows), ...document.nodes],
  pipes: [
    ...document.pipes,
    { from: 'known', to: document.nodes.at(-1).id, kind: 'lookup', name: 'known', ...settings },
  ],
});

test('a value stays one piece of data in a path, query and header', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([]));
  const value = '../x?y=1&z#$in.v';
  await rig.run(
    chain(
      table('rows', [{ v: value }]),
      collector(`${api.url}/a/$in.v?k=%7e`, { query: [{ name: 'q', value: '$in.v' }], ...header('V', '$in.v') }),
    ),
  );
  const encoded = encodeURIComponent(value);
  expect([api.requests[0].target, api.requests[0].headers.v]).toEqual([`/a/${encoded}?k=%7e&q=${encoded}`, value]);
});

test.for([[''], ['.'], ['..'], [null]])('the path value %j sends nothing', async ([value], { rig }) => {
  const api = await rig.serve(() => jsonAnswer({}));
  const { error } = await rig.run(
    chain(table('rows', [{ v: value }]), exporter(`${api.url}/users/$in.v/posts`, { method: 'DELETE' })),
  );
  expect([error, api.requests]).toEqual([expect.stringContaining('$in.v'), []]);
});

test.for([
  [
    'application/soap+xml',
    '<a b="$in.v"><![CDATA[$in.v]]></a>',
    '<a b="&lt;&quot;]]&gt;&amp;"><![CDATA[<"]]]]><![CDATA[>&]]></a>',
  ],
  ['application/json', '{"in": "-$in.v", "out": $in.v}', '{"in": "-<\\"]]>&", "out": "<\\"]]>&"}'],
  ['application/x-amz-json-1.1', '{"in": "-$in.v", "out": $in.v}', '{"in": "-<\\"]]>&", "out": "<\\"]]>&"}'],
  ['application/x-www-form-urlencoded', 'a=$in.v', 'a=%3C%22%5D%5D%3E%26'],
  ['text/plain', '$in.v', '<"]]>&'],
])('a text body of type %s escapes values for it', async ([type, text, sent], { rig }) => {
  const api = await rig.serve(() => jsonAnswer({}));
  await rig.run(
    chain(table('rows', [{ v: '<"]]>&' }]), exporter(api.url, { body: { text }, ...header('Content-Type', type) })),
  );
  expect(api.requests[0].text).toBe(sent);
});

test('a JSON body keeps the type of a lone reference', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({}));
  const body = { json: { list: '$in.o', deep: '${in.o.0}', text: 'n=$params.n', none: '${in.o.5}' } };
  await rig.run(
    { ...chain(table('rows', [{ o: [true] }]), exporter(api.url, { body })), params: { n: 1 } },
    { params: { n: 2 } },
  );
  expect(JSON.parse(api.requests[0].text)).toEqual({ list: [true], deep: true, text: 'n=2', none: null });
});

test.for([
  [[], /has no rows/],
  [[{ v: 1 }, { v: 2 }], /gives several: 1, 2/],
  [[{ w: 1 }], /no such column.*"w"/],
  [[{ v: null }], /is null/],
  [[{ v: 'a\nb' }], /header V has a line break/],
])('the lookup rows %j send nothing', async ([rows, message], { rig }) => {
  const api = await rig.serve(() => jsonAnswer([]));
  const { error } = await rig.run(withLookup(chain(collector(api.url, header('V', '$known.v'))), rows));
  expect([error, api.requests]).toEqual([expect.stringMatching(message), []]);
});

test('a match compares as text, parts batches, and names a row that it cannot place', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({}));
  const sending = chain(
    table('rows', [{ k: 1 }, { k: 1 }, { k: 2 }, { k: 3 }]),
    exporter(api.url, { maxLength: 9, ...header('V', '$known.v') }),
  );
  const { error } = await rig.run(
    withLookup(
      sending,
      [
        { k: '1', v: 'a' },
        { k: '2', v: 'b' },
      ],
      { match: { k: '$in.k' } },
    ),
  );
  expect(api.requests.map(({ headers, text }) => [headers.v, JSON.parse(text).length])).toEqual([
    ['a', 2],
    ['b', 1],
  ]);
  expect(error).toMatch(/no row where k = "3"/);
});

test('child rows come in the order of their parents, with carried columns', async ({ rig }) => {
  const held = [];
  const api = await rig.serve(({ path, response }) => {
    // Answered in reverse, once all are in flight.
    held.unshift(() => response.setHeader('content-type', 'application/json').end(`{"path":"${path}"}`));
    if (held.length === 4) for (const answer of held) answer();
  });
  const { rows } = await rig.run(
    chain(table('rows', numbered(1, 4)), collector(`${api.url}/$in.n`, { carry: { parent: 'n' } })),
  );
  expect(rows).toEqual(numbered(1, 4).map(({ n }) => ({ path: `/${n}`, parent: n })));
});

test('a value that starts a path stays under the connection, and a small number keeps its spelling', async ({
  rig,
}) => {
  const api = await rig.serve(() => jsonAnswer([]));
  vi.stubEnv('PENSTOCK_CONN_API', `${api.url}/items`);
  const statusFor = async (v) =>
    (await rig.run(chain(table('rows', [{ v }]), collector('$in.v', { connection: 'api' })))).status;
  expect([await statusFor('../admin'), await statusFor('a#1'), await statusFor(0.00000012)]).toEqual([
    'failed',
    'failed',
    'done',
  ]);
  expect(api.requests.map(({ path }) => path)).toEqual(['/items/0.00000012']);
});
