import { jsonAnswer } from '@penstock/testkit';
import { expect, test as plain } from 'vitest';
import { failureIn, failureOfBatch, failureOfReply } from '../src/http/evidence/failure.ts';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

plain.for([
  [{ ok: false, error: 'channel_not_found' }],
  [{ success: false, message: 'no', data: [] }, 'data'],
  [{ status: 'error', message: 'no' }],
  [{ stat: 'fail', code: 100, message: 'Invalid API Key' }],
  [{ status: 401, message: 'Unauthorized' }],
  [{ errors: { shop: ['unknown'] } }],
  [{ code: 401, message: 'Who are you?', data: [] }, 'data'],
  [{ retCode: 10006, retMsg: 'Too many visits!', result: {} }],
  [{ 'Error Message': 'Invalid API call' }],
  [{ errcode: 40013, errmsg: 'invalid appid' }],
  [{ status: { error_code: 1002, error_message: 'API key missing' }, data: [] }, 'data'],
  [{ RequestId: 'r-1', Error: { Code: 'Denied' } }],
  [{ success: false, user_id: 5, message: 'not found' }],
  [{ jsonrpc: '2.0', id: 1, error: { code: -32601 } }],
  [{ id: 'r-1', success: false, data: [] }, 'data'],
  [{ results: [{ statement_id: 0, error: 'database not found' }] }],
  [{ results: [{ statement_id: 0, error: 'database not found' }] }, 'results.0.series.0.values?'],
  [{ results: [{ statement_id: 0, error: 'database not found' }] }, 'results.*.series?'],
  [{ error: { message: 'no' } }, '*'],
  [{ job_id: 7, errors: ['no access to prices'], results: [{ n: 1 }] }, 'results'],
])('to a collector, %j at %s says that it failed', ([document, rootPath]) => {
  expect(failureOfReply(document, rootPath)).toEqual(expect.any(String));
});

plain.for([
  [{ ok: true, error: null, errors: [], data: [] }, 'data'],
  [{ errcode: 0, errmsg: 'request ok', list: [] }, 'list'],
  [{ error: { code: 'ok', message: '', log_id: '2024' }, data: [] }, 'data'],
  [{ error: { code: 0, message: '' }, data: [] }, 'data'],
  [{ error: 'none', data: [] }, 'data'],
  [{ code: 10000, msg: 'Done, no errors', data: [] }, 'data'],
  [{ code: 404, message: 'Nothing here', data: [] }, 'data'],
  [{ code: 415, city: 'San Francisco', description: 'An area code' }],
  [{ id: 7, success: false }],
  [{ job_id: 7, status: 'error', error: 'disk full' }],
  [{ name: 'nightly', status: 'failed' }],
  [{ url: '/a', status: 404, message: 'Not Found' }],
  [{ data: { ok: false } }, 'data'],
  [{ data: [{ ok: false }] }],
  [{ id: 7, status: 'error', steps: [{ n: 1 }] }, 'steps'],
  [{ builds: [{ status: 'error', steps: [] }] }, 'builds.*.steps'],
  [{ errors: [{ message: 'a logged error' }] }, 'errors'],
  [{ info: [{ n: 1 }], error: [{ n: 2 }] }, '*'],
  [{ passed: 9, failed: 3, tests: [] }, 'tests'],
  [{ _shards: { failed: 0 }, last_error: 'old', hits: [] }, 'hits'],
])('to a collector, %j at %s is data', ([document, rootPath]) => {
  expect(failureOfReply(document, rootPath)).toBeUndefined();
});

plain.for([
  [[{ ok: true }, { id: 'b', error: 'conflict' }], '*'],
  [{ results: [{ status: 201 }, { status: 409 }] }, 'results'],
  [{ errors: true, items: [{ index: { status: 400, error: { type: 'mapper' } } }] }, 'items'],
  [{ FailedRecordCount: 1 }, undefined],
  [{ code: 40001, msg: 'invalid credential' }, undefined],
  [[{ id: 'b', result: { errors: { error: [{ message: 'no such class' }] } } }], '*'],
  [[{ email: 'a@example.com', status: 'rejected' }], '*'],
  [{ summary: { created: 1, failed: 1 } }, undefined],
  [{ insertErrors: [{ index: 1 }] }, undefined],
  [{ data: { productCreate: { userErrors: [{ message: 'Title is blank' }] } } }, undefined],
])('to an exporter, %j fails the batch, with results at %s', ([document, listPath]) => {
  const failure = failureOfBatch(document, []);
  expect([typeof failure?.said, failure?.listPath]).toEqual(['string', listPath]);
});

plain.for([
  [{ accepted: 2, failed: 0, failures: [], UnprocessedItems: {} }],
  [{ code: 1, message: 'Saved with 0 errors' }],
  [{ id: 5, status: 'rejected' }],
  [{ _id: '1', result: 'created', _shards: { total: 2, failed: 1 } }],
  [{ id: 5, failed_logins: 3, checks: [{ ok: false }], last_run: { status: 'error' } }],
])('to an exporter, %j is a success', ([document]) => {
  expect(failureOfBatch(document, [])).toBeUndefined();
});

plain('what the request sent is no failure when it comes back', () => {
  const row = { job: 'a', status: 'error', error: 'disk full' };
  expect(failureIn({ id: 1, ...row }, { rows: [row] })).toBeUndefined();
  expect(failureOfBatch({ form: { success: 'false' } }, () => ({ success: false }))).toBeUndefined();
  expect(failureIn({ ...row, ok: false }, row)).toBe('ok is false');
});

test.for([
  ['<Error><Code>AccessDenied</Code></Error>', 'List.Item'],
  ['<response status="error"><message>AccessDenied</message></response>', undefined],
  ['<response><success>false</success><reason>AccessDenied</reason></response>', 'response'],
  [
    '<s:Envelope xmlns:s="s"><s:Body><s:Fault><faultstring>AccessDenied</faultstring></s:Fault></s:Body></s:Envelope>',
    undefined,
  ],
])('the XML %s says that it failed', async ([body, rootPath], { rig }) => {
  const api = await rig.serve(() => ({ headers: { 'content-type': 'application/xml' }, body }));
  expect((await rig.run(chain(collector(api.url, { rootPath })))).error).toMatch(/reports an error.*AccessDenied/);
});

test('a page of another shape is an error, but one bare row or an empty page is not', async ({ rig }) => {
  const run = async (pages, rootPath) => {
    const api = await rig.serve(({ query }) => jsonAnswer(pages[query.p] ?? []));
    return rig.run(chain(collector(api.url, { rootPath, paging: { type: 'page', param: 'p' } })));
  };
  expect((await run([numbered(1, 2), { message: 'slow down' }])).error).toMatch(/not shaped like.*slow down/);
  expect((await run([{ rows: numbered(1, 2) }, { message: 'slow down' }], 'rows?')).error).toMatch(/slow down/);
  expect((await run([{ rows: numbered(1, 2) }, { rows: { n: 3 } }, {}], 'rows?')).rows).toEqual(numbered(1, 3));
});

test('a 202 is waited out by a GET and a sensor, and is the answer to a POST', async ({ rig }) => {
  const serve = () =>
    rig.serve(({ number }) => ({
      ...jsonAnswer({ n: number }, { 'retry-after': '0.01' }),
      status: number < 2 ? 202 : 200,
    }));
  const rowsOf = async (node) => (await rig.run(chain(node))).rows;
  expect(await rowsOf(collector((await serve()).url))).toEqual(numbered(2));
  expect(await rowsOf(collector((await serve()).url, { method: 'POST' }))).toEqual(numbered(1));
  expect(
    await rowsOf({ id: 'wait', type: 'http-sensor', url: (await serve()).url, pokeIntervalSeconds: 0.02 }),
  ).toEqual(numbered(2));
  expect((await rig.run(chain(collector((await serve()).url, { retries: 0 })))).error).toMatch(/202.*not ready/);
});

test('a failure in a list of results suggests replyPath', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ ok: true }, { error: 'conflict' }]));
  const { error } = await rig.run(chain(table('rows', numbered(1, 2)), exporter(api.url, { maxLength: 2 })));
  expect(error).toMatch(/result 2.*conflict.*replyPath to "\*"/);
});

test('results that come as JSON Lines are judged too', async ({ rig }) => {
  const api = await rig.serve(() => ({ body: '{"success":true}\n{"success":false,"error":"Bad JSON"}\n' }));
  const { error } = await rig.run(chain(table('rows', numbered(1, 2)), exporter(api.url, { maxLength: 2 })));
  expect(error).toMatch(/result 2.*Bad JSON/);
});

test.for([
  '**.orders[status = "open"]',
  '*.shop.orders[status = "open"]',
  '$lookup($, "bo" & "dy").shop.orders[status = "open"]',
])('the filter %s sees the body', async (filter, { rig }) => {
  const api = await rig.serve(() => jsonAnswer({ shop: { orders: [{ status: 'open' }, { status: 'paid' }] } }));
  expect((await rig.run(chain(collector(api.url, { filter })))).rows).toEqual([{ status: 'open' }]);
});

async function endingWith(rig, good, last) {
  const pages = [{ ...good, data: numbered(1, 2) }, last];
  const api = await rig.serve(({ query }) => jsonAnswer(pages[query.p] ?? last));
  return rig.run(chain(collector(api.url, { rootPath: 'data', paging: { type: 'page', param: 'p' } })));
}

test.for([
  [{}, { message: 'Rate limit exceeded', data: null }],
  [{ status: 'OK' }, { status: 'OVER_QUERY_LIMIT', data: [] }],
  [{ retCode: 0 }, { retCode: 10006, data: [] }],
  [{ meta: { code: 200 } }, { meta: { code: 500 }, data: [] }],
])('after a page with %j, the empty page %j is an error', async ([good, last], { rig }) => {
  expect((await endingWith(rig, good, last)).error).toMatch(/another outcome/);
});

test.for([
  [{ message: '2 found' }, { message: '0 found', data: [] }],
  [{ status: 'OK' }, { status: 'ZERO_RESULTS', data: [] }],
  [{ code: 0 }, { code: 7, msg: 'No more records', data: null }],
  [{ code: 200 }, { code: 404, data: [] }],
  [{ status: 'running' }, { status: 'stopped', data: [] }],
])('after a page with %j, the empty page %j is the end', async ([good, last], { rig }) => {
  const { status, rows } = await endingWith(rig, good, last);
  expect([status, rows]).toEqual(['done', numbered(1, 2)]);
});
