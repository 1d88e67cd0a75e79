import { setTimeout as sleep } from 'node:timers/promises';
import { PenstockError } from '@penstock/model';
import type { Bucket } from './bucket.ts';
import { childText } from './xml.ts';

const POLL_MS = 200;
/** An older upload may be that of a process that has died. */
const LONGEST_WAIT_MS = 15_000;

async function hasOlderUpload(bucket: Bucket, key: string, uploadId: string): Promise<boolean> {
  const { children } = await bucket.document('ListMultipartUploadsResult', {
    ...{ action: 'list', method: 'GET', key: '' },
    query: { uploads: '', prefix: key },
  });
  const uploads = children
    .filter(({ name }) => name === 'Upload')
    .map((upload) => {
      const id = childText(upload, 'UploadId');
      return { id, key: childText(upload, 'Key'), order: `${childText(upload, 'Initiated')} ${id}` };
    });
  const own = uploads.find(({ id }) => id === uploadId);
  return uploads.some((other) => own && other.key === own.key && other.order < own.order);
}

/**
 * Ceph, for one, passes over the condition on the request that completes an upload. So uploads of one key end in the
 * order in which they began, and each can see whether the one before it changed the object.
 */
export async function waitForOlderUploads(bucket: Bucket, key: string, uploadId: string): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  try {
    while (Date.now() < deadline && (await hasOlderUpload(bucket, key, uploadId))) await sleep(POLL_MS);
  } catch (error) {
    // A key that may not list uploads still has the condition.
    if (!(error instanceof PenstockError)) throw error;
  }
}
