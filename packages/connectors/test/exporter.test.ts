import { eventually, jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, exporter, numbered, table, test } from './rig.ts';

const ROWS = [
  { n: 1, o: { a: [true] } },
  { n: 2, o: null },
];

test.for([
  [{}, ['{"n":1,"o":{"a":[true]}}', '{"n":2,"o":null}']],
  [{ maxLength: 2, wrap: 'a.b', omitNulls: true }, ['{"a":{"b":[{"n":1,"o":{"a":[true]}},{"n":2}]}}']],
  [{ maxLength: 2, format: 'jsonl' }, ['{"n":1,"o":{"a":[true]}}\n{"n":2,"o":null}\n']],
  [{ maxLength: 2, format: 'csv' }, [expect.stringMatching(/^n,o\r?\n1,"\{""a"":\[true\]\}"\r?\n2,\r?\n$/)]],
  [{ format: 'form' }, ['n=1&o%5Ba%5D%5B0%5D=true', 'n=2&o=']],
  [{ maxLength: 2, body: { json: { id: '$in.n' } } }, ['[{"id":1},{"id":2}]']],
  [{ maxLength: 2, format: 'jsonl', expression: '$.[{"index": n}, n]' }, ['[{"index":1},1]\n[{"index":2},2]\n']],
  [{ method: 'GET' }, ['', '']],
])('with %j the bodies are as set', async ([settings, bodies], { rig }) => {
  const api = await rig.serve(() => ({ status: 204 }));
  await rig.run(chain(table('rows', ROWS), exporter(api.url, settings)));
  expect(api.requests.map(({ text }) => text)).toEqual(bodies);
});

test('each row gets the answer to its request, and an unanswered one is in doubt', async ({ rig }) => {
  const answers = [
    jsonAnswer({ id: 7 }, {}, 201),
    { status: 200, body: 'thanks' },
    jsonAnswer({ why: 'taken' }, {}, 409),
    { status: 502 },
  ];
  const api = await rig.serve(({ number }) => answers[number - 1]);
  const { status, rows, node, report } = await rig.run(
    chain(table('rows', numbered(1, 4)), exporter(api.url, { onError: 'continue' })),
  );
  expect(rows).toEqual([
    { n: 1, _status: 201, _response: { id: 7 }, _error: null },
    { n: 2, _status: 200, _response: 'thanks', _error: null },
    { n: 3, _status: 409, _response: { why: 'taken' }, _error: expect.stringContaining('409') },
    { n: 4, _status: 502, _response: null, _error: expect.stringContaining('in doubt') },
  ]);
  expect([status, node.failedRows, node.doubtfulRows, report.unresolved]).toEqual(['partial', 1, 1, true]);
});

test('rows that rowError refuses are the only ones sent again, under a new key', async ({ rig }) => {
  const api = await rig.serve(({ text, number }) =>
    jsonAnswer(
      JSON.parse(text).map(({ n }) => (n === 2 && number === 1 ? 'sold out' : null)),
      {},
      207,
    ),
  );
  const sending = chain(
    table('rows', numbered(1, 3)),
    exporter(api.url, { maxLength: 3, rowError: 'body[$index]', idempotencyKey: 'Key' }),
  );
  expect((await rig.run(sending)).rows.map((row) => row._error)).toEqual([null, 'sold out', null]);
  expect((await rig.run(sending, { resume: true })).report).toMatchObject({ status: 'done', unresolved: false });
  expect(api.requests[1].text).toBe('[{"n":2}]');
  expect(api.requests[1].headers.key).not.toBe(api.requests[0].headers.key);
});

test('a batch that was partly taken is in doubt, so a resume does not double it', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({ errors: true }));
  const sending = chain(table('rows', numbered(1, 2)), exporter(api.url, { maxLength: 2 }));
  expect((await rig.run(sending)).error).toMatch(/in doubt/);
  expect([(await rig.run(sending, { resume: true })).status, api.requests.length]).toEqual(['partial', 1]);
});

test('when one request fails, those in flight are heard out and no more start', async ({ rig }) => {
  const api = await rig.serve(({ number, response }) => {
    if (number === 2) response.writeHead(400).end(() => setTimeout(() => api.requests[0].response.end(), 300));
  });
  const { node } = await rig.run(chain(table('rows', numbered(1, 9)), exporter(api.url, { concurrency: 2 })));
  expect([node.rows, node.failedRows, node.doubtfulRows, api.requests.length]).toEqual([1, 1, 0, 2]);
});

test('without a push pipe it makes its request once', async ({ rig }) => {
  const api = await rig.serve(() => ({ status: 204 }));
  const { rows } = await rig.run(chain(exporter(api.url, { body: { json: { ping: true } } })));
  expect([rows, api.requests.map(({ text }) => text)]).toEqual([
    [{ _status: 204, _response: null, _error: null }],
    ['{"ping":true}'],
  ]);
});

test('a request that was under way when another failed is listed too', async ({ rig }) => {
  const api = await rig.serve(async ({ text }) => {
    await eventually(() => api.requests.length === 2);
    return { status: JSON.parse(text).n === 1 ? 400 : 200 };
  });
  const { report } = await rig.run(chain(table('rows', numbered(1, 2)), exporter(api.url, { concurrency: 2 })));
  const { requests } = await rig.store.requests(report.id, 'send', { offset: 0, limit: 9 });
  expect(requests.map(({ status }) => status)).toEqual([400, 200]);
});
