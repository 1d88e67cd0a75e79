import type { Reply } from '@penstock/http';
import { PenstockError } from '@penstock/model';
import { childText, rootOf } from './xml.ts';

export type Action = 'read' | 'list' | 'write';

/** What a request was for. */
export interface Purpose {
  action: Action;
  /** As `s3://bucket/key`. */
  location: string;
  bucket: string;
  region: string | undefined;
}

/** The store's own word for what went wrong, if the reply is an error document. It can be one even with a 200. */
export function errorCodeOf({ bytes }: Reply): string | undefined {
  const root = rootOf(bytes);
  return root?.name === 'Error' ? (childText(root, 'Code') ?? '') : undefined;
}

export class S3Error extends PenstockError {
  constructor(
    message: string,
    readonly status: number,
    readonly s3Code: string | undefined,
    options: { field: string; cause?: unknown },
  ) {
    super(message, options);
  }
}

const PERMISSIONS: Record<Action, string> = {
  read: 's3:GetObject. Without s3:ListBucket, S3 also answers so for an object that does not exist',
  list: 's3:ListBucket',
  write: 's3:PutObject, and for a large file s3:AbortMultipartUpload',
};

function remedyFor(code: string, { status }: Reply, { action, bucket, region }: Purpose) {
  switch (code) {
    case 'SignatureDoesNotMatch':
      return 'the store refused the signature. Check the secretAccessKey of the connection, and its region';
    case 'InvalidAccessKeyId':
      return 'the store does not know the accessKeyId of the connection. Check it, and that a temporary key has its sessionToken';
    case 'ExpiredToken':
    case 'InvalidToken':
    case 'TokenRefreshRequired':
      return 'the sessionToken of the connection has expired or is wrong. Give it new credentials';
    case 'RequestTimeTooSkewed':
      return "this machine's clock is too far from the store's. Set it right";
    case 'NoSuchBucket':
      return `there is no bucket "${bucket}". Create it, or check the url and endpoint of the connection`;
    case 'NoSuchKey':
      return action === 'list'
        ? `the store takes "${bucket}" for the name of an object. Leave the bucket out of the endpoint of the connection, as its url names it`
        : undefined;
    case 'InvalidObjectState':
      return 'the object is archived. Restore it first';
    case 'AuthorizationHeaderMalformed':
    case 'InvalidRegion':
    case 'PermanentRedirect':
      return 'the bucket is not at that address or region. Check the region and endpoint of the connection';
  }
  if (status !== 401 && status !== 403) return undefined;
  return region === undefined
    ? 'access is denied. Give the connection an access key'
    : `access is denied. The key of the connection needs ${PERMISSIONS[action]}`;
}

/** Names the cause and the remedy of a refusal. `fallback` tells of the request, for a refusal of no known kind. */
export function explainRefusal(reply: Reply, purpose: Purpose, fallback: string, cause?: unknown): S3Error {
  const { status, headers } = reply;
  const root = rootOf(reply.bytes);
  const code = childText(root, 'Code');
  const region = /^[\w-]+$/.exec(childText(root, 'Region') ?? headers['x-amz-bucket-region'] ?? '')?.[0];
  const isElsewhere = region !== undefined && region !== purpose.region && status > 300 && status <= 400;
  const remedy = isElsewhere
    ? `the bucket is in region ${region}. Set that as the region of the connection`
    : remedyFor(code ?? '', reply, purpose);
  const said = `${status} ${/^\w+$/.test(code ?? '') ? code : ''}`.trim();
  const message = `Cannot ${purpose.action} ${purpose.location} (${said}): ${remedy ? `${remedy}.` : fallback}`;
  return new S3Error(message, status, code, { field: remedy ? 'connection' : 'path', cause });
}
