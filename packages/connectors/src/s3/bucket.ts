import {
  type Exchange,
  type HttpClient,
  type Policy,
  type Reply,
  RequestFailure,
  type SendOptions,
} from '@penstock/http';
import type { AwsAuth } from '@penstock/http/definition';
import { type Connection, type Header, LIMITS, PenstockError } from '@penstock/model';
import { bucketOf } from './connection.ts';
import { type Action, errorCodeOf, explainRefusal, S3Error } from './errors.ts';
import { childText, type Element, rootOf } from './xml.ts';

type BucketOptions = Pick<Policy, 'retries' | 'timeoutSeconds'> & { signal?: AbortSignal };

export interface BucketRequest extends Pick<SendOptions, 'signal' | 'beforeSend' | 'onRetry'> {
  action: Action;
  method: string;
  key: string;
  query?: Record<string, string | undefined>;
  headers?: Record<string, string>;
  body?: { bytes: Uint8Array; contentType: string };
  /** Where a large reply goes. Without it, only a small one is taken. */
  spoolDir?: string;
}

const DOCUMENT_BYTES = 8 * 1024 * 1024;
/** These may pass, whatever status they come with. */
const PASSING_CODES = ['RequestTimeout', 'InternalError', 'SlowDown', 'ServiceUnavailable'];

/** Stores read a bare plus sign as a space. */
const encode = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** The requests of the S3 protocol, with its refusals explained. */
export class Bucket {
  readonly name: string;
  /** With no slash at its end. */
  readonly url: string;
  private readonly region: string | undefined;

  constructor(
    connection: Connection,
    private readonly client: HttpClient,
    readonly options: BucketOptions,
  ) {
    this.name = bucketOf(connection).bucket;
    this.url = client.resolveUrl('').replace(/\/+$/, '');
    this.region = (connection as { auth?: AwsAuth }).auth?.region;
  }

  locationOf(key: string): string {
    return `s3://${this.name}/${key}`;
  }

  async send(request: BucketRequest): Promise<Reply> {
    const { name: bucket, region } = this;
    const { action, method, key, query } = request;
    const purpose = { action, location: this.locationOf(key || (query?.prefix ?? '')), bucket, region };
    // The body of a successful GET of an object is the user's, whatever it looks like.
    const codeOf = (reply: Reply) => (action === 'read' && reply.status < 300 ? undefined : errorCodeOf(reply));
    const { reply } = await this.exchange(request, async (reply) => PASSING_CODES.includes(codeOf(reply) ?? '')).catch(
      (error: unknown) => {
        if (!(error instanceof RequestFailure)) throw error;
        if (error.reply && error.reply.status > 300) throw explainRefusal(error.reply, purpose, error.message, error);
        const message = `Cannot ${action} ${purpose.location}: ${error.message}`;
        throw new PenstockError(message, { field: 'connection', cause: error });
      },
    );
    if (codeOf(reply) === undefined) return reply;
    throw explainRefusal(reply, purpose, `the store answered a ${method} with an error. Run it again.`);
  }

  private exchange(request: BucketRequest, retryIf: SendOptions['retryIf']): Promise<Exchange> {
    const { client, url } = this;
    const { retries, timeoutSeconds } = this.options;
    const { method, key, body, spoolDir, beforeSend, onRetry, signal = this.options.signal } = request;
    const search = Object.entries(request.query ?? {})
      .flatMap(([name, value]) => (value === undefined ? [] : [`${name}=${encode(value)}`]))
      .join('&');
    // A proxy that compresses a reply also changes its ETag.
    const given = { Accept: '*/*', 'Accept-Encoding': 'identity', ...request.headers };
    const headers = Object.entries(given).map(([name, value]): Header => ({ name, value }));
    const policy = {
      timeoutSeconds,
      retries,
      idempotent: true,
      maxResponseBytes: spoolDir ? LIMITS.responseBytes : DOCUMENT_BYTES,
      spoolDir: spoolDir ?? '',
    };
    const target = `${url}/${key.split('/').map(encode).join('/')}${search && `?${search}`}`;
    return client
      .channel(policy)
      .send({ method, url: target, headers, body }, { signal, retryIf, beforeSend, onRetry });
  }

  /** The XML that a request is answered with, which must have this root. */
  async document(root: string, request: BucketRequest): Promise<Element> {
    const element = rootOf((await this.send(request)).bytes);
    if (element?.name === root) return element;
    throw new PenstockError(
      `${this.url} does not answer as an S3 bucket: its reply is no ${root}. Check the connection's endpoint, which must be that of the store's API.`,
      { field: 'connection' },
    );
  }

  /** Undefined if there is no such object. */
  get(key: string, spoolDir: string, signal?: AbortSignal): Promise<Reply | undefined> {
    return this.send({ action: 'read', method: 'GET', key, spoolDir, signal }).catch(unlessNoObject);
  }

  /** The object's headers, or undefined if there is no such object. */
  async head(key: string): Promise<Reply['headers'] | undefined> {
    try {
      return (await this.send({ action: 'read', method: 'HEAD', key })).headers;
    } catch (error) {
      if (!(error instanceof S3Error) || error.status >= 500) throw error;
      // A refused HEAD has no body to say why, not even whether it is the object or the bucket that is missing.
      const again = this.send({ action: 'read', method: 'GET', key, headers: { Range: 'bytes=0-0' } });
      if (!(await again.catch(unlessNoObject))) return undefined;
      return (await this.send({ action: 'read', method: 'HEAD', key })).headers;
    }
  }

  /** The keys that start with `prefix`, a page at a time. With a delimiter, only those in no deeper folder. */
  async *list(prefix: string, options: { delimiter?: '/' | undefined; most?: number } = {}): AsyncGenerator<string[]> {
    const query = {
      'list-type': '2',
      // XML cannot carry every character that a key may have.
      'encoding-type': 'url',
      prefix,
      delimiter: options.delimiter,
      'max-keys': options.most?.toString(),
    };
    const tokens = new Set<string>();
    for (let token: string | undefined; ; ) {
      const page = await this.document('ListBucketResult', {
        ...{ action: 'list', method: 'GET', key: '' },
        query: { ...query, 'continuation-token': token },
      });
      const keys = page.children.flatMap((child) => (child.name === 'Contents' && childText(child, 'Key')) || []);
      yield childText(page, 'EncodingType') === 'url'
        ? keys.map((key) => decodeURIComponent(key.replaceAll('+', ' ')))
        : keys;
      if (childText(page, 'IsTruncated') !== 'true') return;
      token = childText(page, 'NextContinuationToken');
      if (!token || tokens.has(token)) {
        throw new PenstockError(
          `The listing of ${this.locationOf(prefix)} is cut short, and the store gives no new token for the rest. It must support ListObjectsV2; until then, name the files without a glob.`,
          { field: 'path' },
        );
      }
      tokens.add(token);
    }
  }
}

function unlessNoObject(error: unknown): undefined {
  if (error instanceof S3Error && error.status === 404 && error.s3Code !== 'NoSuchBucket') return undefined;
  throw error;
}
