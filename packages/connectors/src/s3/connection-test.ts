import type { HttpClient } from '@penstock/http';
import type { Connection } from '@penstock/model';
import { TEST_POLICY } from '../http/connection-test.ts';
import { bucketOf } from './connection.ts';

/** Lists one key under the prefix, which proves the address, the bucket and the signature. */
export async function listPrefix(connection: Connection, client: HttpClient): Promise<string> {
  const { bucket, prefix } = bucketOf(connection);
  const url = client.resolveUrl(`?list-type=2&max-keys=1&prefix=${encodeURIComponent(prefix)}`);
  await client.channel(TEST_POLICY).send({ method: 'GET', url, headers: [] });
  return `The bucket ${bucket} can be listed.`;
}
