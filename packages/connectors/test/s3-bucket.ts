import { createHash } from 'node:crypto';
import { vi } from 'vitest';

const etagOf = (body) => `"${createHash('md5').update(body).digest('hex')}"`;
const xml = (name, inside, status = 200) => ({ status, body: `<?xml version="1.0"?><${name}>${inside}</${name}>` });
export const refusal = (status, code, more = '') => xml('Error', `<Code>${code}</Code>${more}`, status);

/**
 * The bucket `lake`, as connection `store` with the prefix `raw/`. It lists two keys a page.
 * `bucket.intercept(request, carryOut)` may answer in its place. Signatures have their own tests.
 */
export async function startBucket(rig, initial = {}) {
  const objects = new Map();
  const uploads = new Map();
  const put = (key, body, headers = {}) => objects.set(key, { body: Buffer.from(body), headers });
  for (const [key, body] of Object.entries(initial)) put(key, body);
  const stored = (headers) =>
    Object.fromEntries(
      Object.entries(headers).filter(([name]) => /^(x-amz-meta-|content-(type|encoding|language))/.test(name)),
    );

  function list({ prefix, delimiter, 'continuation-token': after = '' }) {
    const keys = [...objects.keys()]
      .filter((key) => key.startsWith(prefix) && key > after && !(delimiter && key.includes('/', prefix.length)))
      .sort();
    const contents = keys.slice(0, 2).map((key) => new URLSearchParams({ key }).toString().slice('key='.length));
    const next = `<IsTruncated>true</IsTruncated><NextContinuationToken>${keys[1]?.replace('&', '&amp;')}</NextContinuationToken>`;
    return xml(
      'ListBucketResult',
      `<EncodingType>url</EncodingType>${keys.length > 2 ? next : ''}${contents.map((key) => `<Contents><Key>${key}</Key></Contents>`).join('')}`,
    );
  }

  function carryOut({ method, key, query, headers, bytes, text, number }) {
    if (key === '' && 'uploads' in query) {
      const open = [...uploads].map(
        ([id, { key, number }]) =>
          `<Upload><Key>${key}</Key><UploadId>${id}</UploadId><Initiated>${1000 + number}</Initiated></Upload>`,
      );
      return xml('ListMultipartUploadsResult', open.join(''));
    }
    if (key === '') return list(query);
    const object = objects.get(key);
    const etag = object && etagOf(object.body);
    if (method === 'GET' || method === 'HEAD') {
      if (!object) return refusal(404, 'NoSuchKey');
      return { body: object.body, headers: { ...object.headers, etag, 'content-length': object.body.length } };
    }
    if ('uploads' in query) {
      uploads.set(`+${number}`, { key, number, headers: stored(headers), parts: [] });
      return xml('InitiateMultipartUploadResult', `<UploadId>+${number}</UploadId>`);
    }
    const upload = uploads.get(query.uploadId);
    if (query.uploadId && !upload) return refusal(404, 'NoSuchUpload');
    if (query.partNumber) {
      upload.parts[query.partNumber] = bytes;
      return { headers: { etag: etagOf(bytes) } };
    }
    if ((headers['if-match'] ?? etag) !== etag || (object && headers['if-none-match']))
      return refusal(412, 'PreconditionFailed');
    uploads.delete(query.uploadId);
    if (method === 'DELETE') return { status: 204 };
    const parts = upload && [...text.matchAll(/<PartNumber>(\d+)/g)].map(([, number]) => upload.parts[number]);
    put(key, parts ? Buffer.concat(parts) : bytes, upload?.headers ?? stored(headers));
    return {};
  }

  const bucket = await rig.serve((received) => {
    const key = decodeURIComponent(received.path.replaceAll('+', ' ')).replace(/^\/lake\/?/, '');
    const request = { ...received, key };
    return bucket.intercept?.(request, () => carryOut(request)) ?? carryOut(request);
  });
  const connect = (auth = {}) =>
    vi.stubEnv(
      'PENSTOCK_CONN_STORE',
      JSON.stringify({
        url: 's3://lake/raw',
        endpoint: bucket.url,
        auth: { type: 'aws', accessKeyId: 'KEY', secretAccessKey: 'the secret key', region: 'eu-west-1', ...auth },
      }),
    );
  connect();
  return Object.assign(bucket, { objects, uploads, put, connect, text: (key) => objects.get(key)?.body.toString() });
}
