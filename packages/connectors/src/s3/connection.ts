import { type AwsAuth, authField, aws, checkAuth } from '@penstock/http/definition';
import {
  type ConnectionOf,
  checkHttpUrl,
  defineConnection,
  field,
  secretsField,
  text,
  tlsFields,
  trafficFields,
} from '@penstock/model';

const fields = {
  url: field(text, 'URL', 'The bucket, and the folder in it that paths lie under.', {
    placeholder: 's3://bucket/prefix',
  }),
  endpoint: field(text.optional(), 'Endpoint', 'The address of a store other than Amazon S3.', {
    widget: 'url',
    placeholder: 'https://storage.example.com',
  }),
  auth: authField([aws], 'A public bucket needs none.'),
  ...trafficFields,
  ...tlsFields,
  secrets: secretsField({ advanced: true }),
};

export type S3Connection = ConnectionOf<typeof fields>;

/** The prefix is written as keys are, without percent-encoding. It is empty, or ends with a slash. */
export function bucketOf({ url }: { url: string }): { bucket: string; prefix: string } {
  const [, bucket = '', path = ''] = /^s3:\/\/([^/]*)\/?(.*?)\/?$/is.exec(url) ?? [];
  return { bucket, prefix: path && `${path}/` };
}

/** Consoles often show an address with the bucket in it. But a host or path may also just share the bucket's name. */
export function mayNameBucketTwice(connection: Pick<S3Connection, 'url' | 'endpoint'>): boolean {
  if (!connection.endpoint) return false;
  const { bucket } = bucketOf(connection);
  const { hostname, pathname } = new URL(connection.endpoint);
  return hostname.startsWith(`${bucket}.`) || pathname.split('/').includes(bucket);
}

export const s3Connection = defineConnection({
  type: 's3',
  title: 'S3',
  icon: 'bucket',
  schemes: ['s3'],
  fields,
  check(connection, report) {
    const { bucket, prefix } = bucketOf(connection);
    if (!/^[a-z0-9][\w.-]*$/i.test(bucket))
      report(
        ['url'],
        'Write this as s3://bucket/prefix. The keys go in auth, and the address of the store in endpoint.',
      );
    else if (/(^|\/)\.\.?\//.test(prefix)) report(['url'], 'The prefix cannot have a "." or ".." in its path.');
    checkHttpUrl(connection.endpoint, ['endpoint'], report);
    if (/[?#]/.test(connection.endpoint ?? '')) report(['endpoint'], 'This cannot have a query or fragment.');
    checkAuth(connection.auth, report);
  },
  /** The bucket, without the prefix. */
  baseUrl(connection) {
    const { bucket } = bucketOf(connection);
    if (connection.endpoint) return `${connection.endpoint.trim().replace(/\/+$/, '')}/${bucket}`;
    const region = (connection.auth as AwsAuth | undefined)?.region;
    const host = region ? `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}` : 's3.amazonaws.com';
    // Amazon's certificate covers one label, so other names go in the path.
    return /^[a-z0-9-]+$/.test(bucket) ? `https://${bucket}.${host}` : `https://${host}/${bucket}`;
  },
});
