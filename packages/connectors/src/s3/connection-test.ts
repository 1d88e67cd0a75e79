import type { HttpClient } from '@penstock/http';
import type { Connection } from '@penstock/model';
import { Bucket } from './bucket.ts';
import { bucketOf } from './connection.ts';

/** Lists one key under the prefix, which proves the address, the bucket and the signature. */
export async function listPrefix(connection: Connection, client: HttpClient): Promise<string> {
  const { prefix } = bucketOf(connection);
  const bucket = new Bucket(connection, client, { retries: 0, timeoutSeconds: 15 });
  const { value: keys } = await bucket.list(prefix, { most: 1 }).next();
  return `Listed ${bucket.locationOf(prefix)}, which ${keys?.length ? 'has files' : 'has no files yet'}.`;
}
