import { readdirSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, vi } from 'vitest';
import { changedSources, testConnection } from '../src/node.ts';
import { events, SINCE, source, sql } from './receivers.ts';
import { chain, collector, numbered, table, test } from './rig.ts';
import { refusal, startBucket } from './s3-bucket.ts';

const read = (path, more) => ({ id: 'read', type: 'file-collector', connection: 'store', path, ...more });
const save = (path, more) => ({ id: 'save', type: 'file-exporter', connection: 'store', path, ...more });
const append = (rows, path = 'a.csv') => chain(table('rows', rows), save(path, { mode: 'append' }));
const isCommit = ({ method, query }) => (query.uploadId ? method === 'POST' : method === 'PUT');
/** Asks for the next try at once. */
const hurried = (answer) => ({ ...answer, headers: { 'retry-after': '0.001' } });
const once = (bucket, matches, act) => {
  bucket.intercept = (request, carryOut) => {
    if (!matches(request)) return undefined;
    bucket.intercept = undefined;
    return act(carryOut);
  };
};

describe('reading', () => {
  test('a glob takes its matches from every page, whatever their names have', async ({ rig }) => {
    const names = ['a b+c.csv', 'a&é%41.csv', 'b#?.csv', 'c.csv', 'd.csv'];
    const others = ['raw/in/.hidden.csv', 'raw/in/e.txt', 'raw/in/deep/f.csv', 'raw/in/g.csv/', 'raw-old/in/h.csv'];
    const objects = [...names.map((name) => `raw/in/${name}`), ...others].map((key, n) => [key, `n\n${n}\n`]);
    await startBucket(rig, Object.fromEntries(objects));
    const { rows } = await rig.run(chain(read('in/*.csv', { sourceColumn: 'file' })));
    expect(rows).toEqual(names.map((name, n) => ({ n, file: `in/${name}` })));
    expect((await rig.run(chain(read('**/{f,h}.csv')))).rows).toEqual(numbered(7));
  });

  test('a file of exactly the name of a glob wins, and an object that looks like an error is data', async ({ rig }) => {
    await startBucket(rig, { 'raw/a[1].xml': '<Error><Code>SlowDown</Code></Error>', 'raw/a1.xml': '<a><b>1</b></a>' });
    expect((await rig.run(chain(read('a[1].xml')))).rows).toEqual([{ Code: 'SlowDown' }]);
  });

  test('a content type names the format only of an object without an extension', async ({ rig }) => {
    const bucket = await startBucket(rig);
    bucket.put('raw/a', 'n\n1\n', { 'content-type': 'text/csv' });
    bucket.put('raw/b.csv', 'n\n2\n', { 'content-type': 'application/json' });
    expect((await rig.run(chain(read('*')))).rows).toEqual(numbered(1, 2));
  });

  test('a path cannot leave the prefix', async ({ rig }) => {
    const bucket = await startBucket(rig, { 'a.csv': 'n\n1\n' });
    for (const path of ['../a.csv', 'in/../../a.csv', '/a.csv', '../*.csv']) {
      expect((await rig.run(chain(read(path)))).error).toMatch('leaves s3://lake/raw/');
      expect((await rig.run(chain(table('rows', numbered(2)), save(path)))).error).toMatch('leaves s3://lake/raw/');
    }
    expect(bucket.requests).toEqual([]);
  });

  test('a listing that is cut short is an error', async ({ rig }) => {
    const bucket = await startBucket(rig, { 'raw/a.csv': 'n\n1\n' });
    const contents = '<Contents><Key>raw/a.csv</Key></Contents><IsTruncated>true</IsTruncated>';
    bucket.intercept = ({ key }) => (key ? undefined : { body: `<ListBucketResult>${contents}</ListBucketResult>` });
    expect((await rig.run(chain(read('*.csv')))).error).toMatch('is cut short');
  });

  test('a preview turns stale when an object or the matches of its glob change', async ({ rig }) => {
    const bucket = await startBucket(rig, { 'raw/a.csv': 'n\n1\n', 'raw/b.csv': 'n\n2\n' });
    const { node } = await rig.run(chain(read('*.csv')), { mode: 'preview', preview: { target: 'read', limit: 9 } });
    bucket.put('raw/b.csv', 'n\n3\n');
    bucket.put('raw/c.csv', 'n\n4\n');
    const check = async () => (await changedSources(rig.workspace, rig.files, node.sources)).map(({ name }) => name);
    expect(await check()).toEqual(['*.csv', 'b.csv']);
    const asked = bucket.requests.length;
    expect([await check(), bucket.requests.length]).toEqual([['*.csv', 'b.csv'], asked]);
  });
});

test.for([
  [refusal(403, 'SignatureDoesNotMatch'), /secretAccessKey of the connection/],
  [refusal(400, 'AuthorizationHeaderMalformed', '<Region>us-east-2</Region>'), /bucket is in region us-east-2/],
  [refusal(404, 'NoSuchBucket'), /no bucket "lake"/],
  [refusal(403, 'AccessDenied'), /access is denied. The key of the connection needs s3:/],
])('a refusal names its cause, and is never taken for a missing file: %#', async ([answer, cause], { rig }) => {
  const bucket = await startBucket(rig);
  bucket.intercept = ({ method }) => (method === 'PUT' ? undefined : answer);
  expect((await rig.run(chain(read('a.csv')))).error).toMatch(cause);
  expect((await rig.run(append(numbered(1)))).error).toMatch(cause);
  expect(await testConnection(rig.workspace, 'store')).toEqual({ ok: false, message: expect.stringMatching(cause) });
  expect(bucket.objects.size).toBe(0);
});

test.for([
  ['is refused', refusal(404, 'NoSuchKey'), expect.stringMatching('Leave the bucket out of the endpoint'), 0],
  ['is used if it only looks so', refusal(403, 'AccessDenied'), undefined, 1],
])('an endpoint with the bucket in it %s', async ([, listing, error, objects], { rig }) => {
  const bucket = await startBucket(rig);
  bucket.intercept = ({ query }) => query['list-type'] && listing;
  vi.stubEnv('PENSTOCK_CONN_STORE', JSON.stringify({ url: 's3://lake/raw', endpoint: `${bucket.url}/lake` }));
  expect([(await rig.run(append(numbered(1)))).error, bucket.objects.size]).toEqual([error, objects]);
  expect((await rig.run(chain(read('a.csv')))).error).toEqual(error);
});

describe('writing', () => {
  test.for(['a.csv', 'a.csv.gz'])('%s keeps its content coding and its other headers', async (name, { rig }) => {
    const bucket = await startBucket(rig);
    const kept = { 'content-encoding': 'gzip', 'content-language': 'de', 'x-amz-meta-by': 'Zoë' };
    bucket.put(`raw/${name}`, gzipSync('n\n1\n'), kept);
    await rig.run(append(numbered(2), name));
    const { body, headers } = bucket.objects.get(`raw/${name}`);
    expect([gunzipSync(body).toString(), headers]).toMatchObject(['n\n1\n2\n', kept]);
  });

  test.for(['csv', 'parquet'])('each mode works on %s, and only in a run', async (format, { rig }) => {
    const bucket = await startBucket(rig);
    const path = `a b+c.${format}`;
    const writing = (rows, more) => chain(table('rows', rows), save(path, more));
    await rig.run(writing(numbered(0)), { mode: 'dry-run' });
    await rig.run(writing(numbered(0)), { mode: 'preview', preview: { target: 'save', limit: 9 } });
    expect(bucket.requests).toEqual([]);
    expect((await rig.run(writing([{ n: 1, v: 'a' }]))).node.file).toBe(`s3://lake/raw/${path}`);
    await rig.run(writing([{ n: 2, v: 'b' }], { mode: 'append' }));
    await rig.run(writing([{ n: 1, v: 'c' }], { mode: 'merge', key: ['n'] }));
    expect((await rig.run(chain(read(path)))).texts).toEqual(['{"n":1,"v":"c"}', '{"n":2,"v":"b"}']);
    expect(readdirSync(rig.files)).toEqual([]);
  });

  test.for([
    ['is there', 'n\n1\n'],
    ['is new', undefined],
  ])('an append starts again if another writer gets in first, where the object %s', async ([, old], { rig }) => {
    const bucket = await startBucket(rig, old && { 'raw/a.csv': old });
    once(bucket, isCommit, () => void bucket.put('raw/a.csv', 'n\n1\n2\n', { 'x-amz-meta-owner': 'sales' }));
    expect((await rig.run(append(numbered(3)))).status).toBe('done');
    expect(bucket.text('raw/a.csv')).toBe('n\n1\n2\n3\n');
    expect(bucket.objects.get('raw/a.csv').headers['x-amz-meta-owner']).toBe('sales');
  });

  test.for([
    ['has no conditions', ({ headers }) => headers['if-match'] && refusal(501, 'NotImplemented'), 1],
    ['wants no quotes', ({ headers }) => (headers['if-match']?.[0] === '"' ? refusal(412, 'X') : undefined), 0],
  ])('an append works on a store that %s', async ([, quirk, warnings], { rig }) => {
    const bucket = await startBucket(rig, { 'raw/a.csv': 'n\n1\n' });
    bucket.intercept = (request) => quirk(request) ?? void delete request.headers['if-match'];
    const { node } = await rig.run(append(numbered(2)));
    expect([bucket.text('raw/a.csv'), node.warnings.length]).toEqual(['n\n1\n2\n', warnings]);
  });

  test.for([false, true])('a refused append leaves nothing in doubt (resumed: %s)', async (resume, { rig }) => {
    const bucket = await startBucket(rig, { 'raw/a.csv': 'n\n1\n' });
    once(bucket, isCommit, () => refusal(403, 'AccessDenied'));
    const { node, error } = await rig.run(append(numbered(2)));
    expect([node.doubtfulRows, error]).toEqual([0, expect.stringMatching('needs s3:PutObject')]);
    expect([(await rig.run(append(numbered(2)), { resume })).status, bucket.text('raw/a.csv')]).toEqual([
      'done',
      'n\n1\n2\n',
    ]);
  });

  const followers = [
    ['keeps its metadata and sorts it', 'n\n9\n2\n1\n', (bucket) => bucket.objects.get('raw/a.csv').headers],
    ['drops its metadata and adds a row', 'n\n1\n2\n9\n', () => ({})],
  ];
  test.for(followers)('a retry adds no row twice, though another writer %s', async ([, text, headers], { rig }) => {
    const bucket = await startBucket(rig, { 'raw/a.csv': 'n\n1\n' });
    once(bucket, isCommit, (carryOut) => {
      carryOut();
      bucket.put('raw/a.csv', text, headers(bucket));
      return hurried(refusal(500, 'InternalError'));
    });
    expect([(await rig.run(append(numbered(2)))).status, bucket.text('raw/a.csv')]).toEqual(['done', text]);
  });

  test.for([true, false])('a resume adds the rows once, where the lost write was made: %s', async (made, { rig }) => {
    const bucket = await startBucket(rig, { 'raw/a.csv': 'n\n1\n' });
    bucket.intercept = (request, carryOut) => {
      if (!isCommit(request)) return undefined;
      if (made) carryOut();
      return hurried(refusal(500, 'InternalError'));
    };
    expect((await rig.run(append(numbered(2)))).status).toBe('failed');
    bucket.intercept = undefined;
    expect((await rig.run(append(numbered(2)), { resume: true })).status).toBe('done');
    expect(bucket.text('raw/a.csv')).toBe('n\n1\n2\n');
  });

  test.for([
    ['a.jsonl', 'raw/a.jsonl'],
    ['$in.day.jsonl', 'raw/x.jsonl'],
  ])('an incremental load into %s outlasts a new key, and refills a deleted object', async ([path, key], { rig }) => {
    const bucket = await startBucket(rig);
    const rows = [];
    const loading = chain(collector((await source(rig, rows)).url, SINCE), save(path, { mode: 'append' }));
    const loadWith = async (id) => {
      rows.push({ ...events(id)[0], day: 'x' });
      await rig.run(loading);
      return bucket
        .text(key)
        .match(/(?<="id":)\d/g)
        .join();
    };
    await loadWith(1);
    bucket.connect({ accessKeyId: 'OTHER' });
    expect(await loadWith(2)).toBe('1,2');
    bucket.objects.clear();
    expect(await loadWith(3)).toBe('1,2,3');
  });
});

describe('a large file', () => {
  const large = chain(
    table('rows', numbered(1, 9)),
    sql(`SELECT repeat(n::TEXT, 2000000) AS v FROM rows`),
    save('a.csv'),
  );
  const isPart = ({ query }) => query.partNumber === '2';

  test('goes up in parts, each tried again on its own', async ({ rig }) => {
    const bucket = await startBucket(rig);
    once(bucket, isPart, () => hurried(refusal(400, 'RequestTimeout')));
    await rig.run(large);
    const lines = numbered(1, 9).map(({ n }) => `${String(n).repeat(2_000_000)}\n`);
    expect(bucket.text('raw/a.csv') === `v\n${lines.join('')}`).toBe(true);
    expect(bucket.requests.flatMap(({ query }) => query.partNumber ?? []).sort()).toEqual(['1', '2', '2', '3']);
  });

  test.for([
    ['a part is refused', isPart, () => refusal(403, 'AccessDenied'), 'failed'],
    ['its end is an error in a 200', isCommit, () => refusal(200, 'InvalidPart'), 'failed'],
    ['it is cancelled', isPart, (cancel) => void cancel.abort(), 'cancelled'],
  ])('leaves the object as it was, and no parts, if %s', async ([, matches, act, status], { rig }) => {
    const bucket = await startBucket(rig, { 'raw/a.csv': 'old' });
    const cancel = new AbortController();
    once(bucket, matches, () => act(cancel));
    expect((await rig.run(large, { signal: cancel.signal })).status).toBe(status);
    expect([bucket.text('raw/a.csv'), bucket.uploads.size]).toEqual(['old', 0]);
  });

  test('is appended to after an older upload has ended, on a store that passes over conditions', async ({ rig }) => {
    const old = `n,v\n1,${'x'.repeat(9_000_000)}\n`;
    const bucket = await startBucket(rig, { 'raw/a.csv': old });
    bucket.uploads.set('rival', { key: 'raw/a.csv', number: 0 });
    let looks = 0;
    bucket.intercept = (request) => {
      delete request.headers['if-match'];
      if (request.key !== '' || ++looks !== 2) return;
      bucket.uploads.delete('rival');
      bucket.put('raw/a.csv', `${old}2,y\n`);
    };
    await rig.run(append([{ n: 3, v: 'z' }]));
    expect([bucket.text('raw/a.csv').slice(old.length), bucket.uploads.size]).toEqual(['2,y\n3,z\n', 0]);
  });

  test('has the parts that it could not delete deleted by the next run', async ({ rig }) => {
    const bucket = await startBucket(rig);
    bucket.intercept = ({ query }) => query.uploadId && refusal(403, 'AccessDenied');
    const { node } = await rig.run(large);
    expect([bucket.uploads.size, node.warnings]).toEqual([1, [expect.stringMatching('still in the bucket')]]);
    bucket.intercept = undefined;
    await rig.run(chain(table('rows', numbered(1)), save('a.csv')));
    expect(bucket.uploads.size).toBe(0);
  });
});

test('a connection to an API is refused', async ({ rig }) => {
  vi.stubEnv('PENSTOCK_CONN_STORE', (await rig.serve(() => ({}))).url);
  expect((await rig.run(chain(read('a.csv')))).error).toMatch(/s3:\/\/|S3/);
});
