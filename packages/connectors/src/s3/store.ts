import path from 'node:path';
import type { HttpClient } from '@penstock/http';
import { type Connection, PenstockError } from '@penstock/model';
import { type Glob, matcherOf } from '../file/globs.ts';
import type { FileStore, StoreContext } from '../file/stores/store.ts';
import { Bucket } from './bucket.ts';
import { bucketOf, mayNameBucketTwice } from './connection.ts';
import { S3Error } from './errors.ts';
import { keyInside } from './keys.ts';
import { ObjectWriter } from './writer.ts';

const POLICY = { retries: 3, timeoutSeconds: 60 };

/** Amazon's bucket names are unique, whichever of its hosts is asked. */
function serverOf(url: string): string {
  const { hostname, origin, pathname } = new URL(url);
  return hostname.endsWith('.amazonaws.com') ? 'aws' : origin.replace('//localhost', '//127.0.0.1') + pathname;
}

/** The objects under a prefix of a bucket. */
export function openS3(connection: Connection, client: HttpClient, { stop }: StoreContext): FileStore {
  const bucket = new Bucket(connection, client, { ...POLICY, signal: stop });
  const { prefix } = bucketOf(connection);
  const root = bucket.locationOf(prefix);

  function keyOf(name: string): string {
    const key = keyInside(prefix, name, root);
    if (key.length > prefix.length && !key.endsWith('/')) return key;
    throw new PenstockError(`The path "${name}" names a folder. Add a file's name, or a glob such as *.csv.`, {
      field: 'path',
    });
  }

  async function find(name: string, { base, pattern }: Glob): Promise<string[]> {
    const [exact, folder, isMatch] = [keyOf(name), keyInside(prefix, base, root), await matcherOf(pattern)];
    const start = folder + pattern.replace(/[\\*?[{!+@].*/s, '');
    const files: string[] = [];
    for await (const keys of bucket.list(start, { delimiter: /\/|\*\*/.test(pattern) ? undefined : '/' })) {
      if (keys.includes(exact)) return [name];
      // Consoles show a folder by an empty object whose key ends in a slash.
      for (const key of keys.filter((key) => !key.endsWith('/')))
        if (isMatch(key.slice(folder.length))) files.push(base + key.slice(folder.length));
    }
    return files.sort();
  }

  /** With the bucket in the endpoint too, every key would start with its name. Only a listing shows that. */
  async function checkEndpoint(): Promise<void> {
    if (!mayNameBucketTwice(connection)) return;
    try {
      await bucket.list(prefix, { most: 1 }).next();
    } catch (error) {
      // A key need not have the right to list.
      if (!(error instanceof S3Error) || error.s3Code === 'NoSuchKey') throw error;
    }
  }

  const versionOf = (headers: Record<string, string>): string => headers.etag ?? headers['last-modified'] ?? '';
  const locate = (name: string): string => `${serverOf(bucket.url)} ${bucket.locationOf(keyOf(name))}`;
  return {
    find,
    locate,
    address: async (name) => locate(name),
    normalize: path.posix.normalize,
    describe: (name) => bucket.locationOf(keyOf(name)),
    missing: (what) =>
      new PenstockError(`There is no file ${what} in ${root}. Check path, and the connection's url.`, {
        field: 'path',
      }),
    async status(name) {
      const headers = await bucket.head(keyOf(name));
      return headers && { isEmpty: headers['content-length'] === '0', version: versionOf(headers) };
    },
    async read(name, { scratchDir, signal }) {
      const reply = await bucket.get(keyOf(name), scratchDir, signal);
      if (!reply) await checkEndpoint();
      // Uploaders often guess a type wrongly, so it counts only where the name says nothing.
      const contentType = path.posix.extname(name) ? undefined : reply?.headers['content-type'];
      return reply && { bytes: reply.bytes, contentType, version: versionOf(reply.headers) };
    },
    async writer(_names, writing) {
      await checkEndpoint();
      const writer = new ObjectWriter(bucket, writing);
      await writer.clearEarlier();
      return (write) => writer.write(keyOf(write.name), write);
    },
  };
}
