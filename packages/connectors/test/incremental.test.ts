import { jsonAnswer } from '@penstock/testkit';
import { MarkStore } from '@penstock/workspace';
import { expect } from 'vitest';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

const BY_N = { incremental: { field: 'n', param: 'since' } };
const asked = (api) => api.requests.map(({ query }) => query.since);

test('within the lookback, changed rows, twins and rows without a value come once', async ({ rig }) => {
  const rows = [
    { n: 1, v: 'old' },
    { n: 8, v: 'a' },
    { n: 10, v: 'b' },
    { n: null, v: 'c' },
  ];
  const api = await rig.serve(() => jsonAnswer(rows));
  const loading = chain(collector(api.url, { incremental: { ...BY_N.incremental, lookback: 5 } }));
  expect((await rig.run(loading)).rows).toEqual(rows);
  rows.push({ n: 10, v: 'b' });
  rows[1].v = 'changed';
  expect((await rig.run(loading)).rows).toEqual([rows[1], rows[4]]);
  expect([(await rig.run(loading)).rows, asked(api)]).toEqual([[], [undefined, '5', '5']]);
});

test('a row dated in the future does not carry the mark with it', async ({ rig }) => {
  const rows = [{ at: '2999-01-01T00:00:00Z' }];
  const api = await rig.serve(() => jsonAnswer(rows));
  const loading = chain(collector(api.url, { incremental: { field: 'at' } }));
  await rig.run(loading);
  rows.push({ at: new Date().toISOString() });
  expect((await rig.run(loading)).rows).toEqual([rows[1]]);
});

test('each driving row has its own mark, which can be reset', async ({ rig }) => {
  const api = await rig.serve(({ path }) => jsonAnswer(numbered(path.slice(1) * 10)));
  const loading = chain(table('rows', numbered(1, 2)), collector(`${api.url}/$in.n`, { ...BY_N, concurrency: 1 }));
  await rig.run(loading);
  const marks = new MarkStore(rig.workspace);
  await marks.reset('test', (await marks.list('test')).find(({ scope }) => scope.endsWith('/1')).key);
  expect([(await rig.run(loading)).rows, asked(api).slice(2)]).toEqual([numbered(10), [undefined, '20']]);
});

test("a login's changing ticket does not start a new mark", async ({ rig }) => {
  const api = await rig.serve(({ path, number }) =>
    jsonAnswer(path === '/login' ? { ticket: `t${number}` } : numbered(5)),
  );
  const nodes = [
    collector(`${api.url}/login`, { id: 'login' }),
    collector(api.url, { ...BY_N, headers: [{ name: 'Ticket', value: '$in.ticket' }] }),
  ];
  const loading = { penstock: 1, nodes, pipes: [{ from: 'login', to: 'get', kind: 'lookup' }] };
  expect([(await rig.run(loading)).rows, (await rig.run(loading)).rows]).toEqual([numbered(5), []]);
});

test('an incomplete run holds the mark, and its rows do not come again', async ({ rig }) => {
  const api = await rig.serve(({ number, query }) =>
    number === 2
      ? { status: 400 }
      : query.p
        ? jsonAnswer(numbered(1))
        : jsonAnswer(numbered(9), { link: '<?p=2>; rel=next' }),
  );
  const loading = chain(collector(api.url, { ...BY_N, onError: 'continue' }));
  expect([(await rig.run(loading)).rows, (await rig.run(loading)).rows]).toEqual([numbered(9), numbered(1)]);
});

test('rows that a skipped node never got leave the mark alone', async ({ rig }) => {
  const api = await rig.serve(({ path }) => (path === '/gate' ? { status: 404 } : jsonAnswer(numbered(1))));
  await rig.run(
    chain(collector(api.url, BY_N), {
      id: 'gate',
      type: 'http-sensor',
      url: `${api.url}/gate`,
      waitSeconds: 0.01,
      softFail: true,
    }),
  );
  expect(await new MarkStore(rig.workspace).list('test')).toEqual([]);
});

test('$marks has one mark for each set of parameters, and full starts over', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer(numbered(number)));
  const loading = {
    ...chain(collector(`${api.url}/?since=$marks.get`, { incremental: { field: 'n', start: 0 } })),
    params: { site: 'a' },
  };
  for (const options of [{}, { params: { site: 'b' } }, {}, { mode: 'dry-run' }, {}, { full: true }])
    await rig.run(loading, options);
  expect(asked(api)).toEqual(['0', '0', '1', '3', '3', '0']);
});

const failingOnce = (rig, failed) => {
  const failures = [failed];
  return rig.serve(({ path }) => {
    if (path === '/list') return jsonAnswer(numbered(1, 3));
    return path === failures[0] && failures.pop() ? { status: 400 } : jsonAnswer({ n: +path.slice(1) });
  });
};
const detailsOf = (api) => collector(`${api.url}/$in.n`, { id: 'details', onError: 'continue' });

test('a row whose request failed further down comes again, and only that row', async ({ rig }) => {
  const api = await failingOnce(rig, '/2');
  const loading = chain(collector(`${api.url}/list`, BY_N), detailsOf(api));
  expect([(await rig.run(loading)).rows, (await rig.run(loading)).rows]).toEqual([[{ n: 1 }, { n: 3 }], [{ n: 2 }]]);
});

test('where failures cannot be traced to rows, delivered rows must be resumed rather than repeated', async ({
  rig,
}) => {
  const api = await failingOnce(rig, '/2');
  const inbox = await rig.serve(() => ({}));
  const loading = chain(
    collector(`${api.url}/list`, BY_N),
    { id: 'all', type: 'sql', query: 'FROM get' },
    detailsOf(api),
    exporter(inbox.url),
  );
  await rig.run(loading);
  await expect(rig.run(loading)).rejects.toMatchObject({ reason: 'would-double' });
  expect([(await rig.run(loading, { resume: true })).status, (await rig.run(loading)).rows]).toEqual(['done', []]);
  expect(inbox.requests.map(({ text }) => JSON.parse(text).n)).toEqual([1, 3, 2]);
});

test('rows that differ only in a credential have marks of their own', async ({ rig }) => {
  const api = await rig.serve(({ headers }) => jsonAnswer(numbered(+headers['x-api-key'])));
  const keyed = collector(api.url, { ...BY_N, headers: [{ name: 'X-Api-Key', value: '$in.n' }] });
  await rig.run(chain(table('rows', numbered(9000)), keyed));
  expect((await rig.run(chain(table('rows', numbered(1000)), keyed))).rows).toEqual(numbered(1000));
});

test('a row that changes back is a change too', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer([{ n: 1, open: number !== 2 }]));
  for (const open of [true, false, true])
    expect((await rig.run(chain(collector(api.url, BY_N)))).rows).toEqual([{ n: 1, open }]);
});

test('the mark of a timeField is sent back as the number that it was', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer(numbered(1_700_000_000)));
  for (const _ of [1, 2]) await rig.run(chain(collector(api.url, { ...BY_N, timeField: 'n' })));
  expect(asked(api)).toEqual([undefined, '1700000000']);
});

test('ids of different lengths are not ordered as text', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ n: 'A-9' }, { n: 'A-10' }]));
  expect((await rig.run(chain(collector(api.url, BY_N)))).error).toMatch(/ids of one length/);
});

test('epoch times in the future do not carry the mark, and large ids do', async ({ rig }) => {
  const api = await rig.serve(() =>
    jsonAnswer([1_700_000_000, 253_402_300_799].map((n) => ({ id: n, updated_at: n }))),
  );
  for (const field of ['updated_at', 'id'])
    for (const _ of [1, 2]) await rig.run(chain(collector(api.url, { incremental: { field, param: 'since' } })));
  const [, time, , id] = asked(api);
  expect([Math.abs(time - Date.now() / 1000) < 600, id]).toEqual([true, '253402300799']);
});

test('$marks is bound in expressions, and a new parent starts from the start', async ({ rig }) => {
  const api = await rig.serve(({ path }) => jsonAnswer(numbered(1, +path.slice(1))));
  const children = collector(`${api.url}/$in.n?since=$marks.get`, {
    incremental: { field: 'n', start: 0 },
    check: '$marks.get >= 0',
    concurrency: 1,
  });
  await rig.run(chain(table('parents', numbered(3)), children));
  expect((await rig.run(chain(table('parents', [{ n: 3 }, { n: 2 }]), children))).rows).toEqual(numbered(1, 2));
  expect(asked(api)).toEqual(['0', '3', '0']);
});

test('an earlier start brings in the rows below the old one', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer(numbered(1, 4)));
  const from = (start) => rig.run(chain(collector(api.url, { incremental: { field: 'n', start } })));
  expect([(await from(3)).rows, (await from(2)).rows, (await from(2)).rows]).toEqual([numbered(3, 4), numbered(2), []]);
});

test('a preview of a source goes by the marks of its destinations, and says so', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer(numbered(1, 2)));
  const sending = chain(collector(api.url, BY_N), exporter((await rig.serve(() => ({}))).url));
  await rig.run(sending);
  const { rows, node } = await rig.run(sending, { mode: 'preview', preview: { target: 'get' } });
  expect([rows, node.mark]).toEqual([[], { value: 2, oldRows: 2 }]);
});
