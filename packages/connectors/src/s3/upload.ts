import { createHash } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { messageOf, PenstockError } from '@penstock/model';
import { readIfPresent, writeAtomic } from '@penstock/workspace';
import type { Bucket, BucketRequest } from './bucket.ts';
import { S3Error } from './errors.ts';
import { childText, escapeXml } from './xml.ts';

const PART_BYTES = 8 * 1024 * 1024;
const MOST_PARTS = 10_000;
const PARTS_AT_ONCE = 4;
const CLEAN_UP_MS = 10_000;

export interface Upload {
  key: string;
  file: string;
  contentType: string;
  /** To be stored with the object. */
  headers: Record<string, string>;
  /** Holds the id of an upload in parts for as long as that is open. */
  noteFile: string;
  /** Sends the one request that makes the object, and may add conditions to it. */
  commit(request: BucketRequest): Promise<void>;
  warn(message: string): void;
}

interface Note {
  version: 1;
  key: string;
  uploadId: string;
}

/** A bucket with Object Lock insists on it. */
const checksum = (bytes: Uint8Array) => ({ 'Content-MD5': createHash('md5').update(bytes).digest('base64') });

/** Sends a local file, in parts if it is large. The object changes only with the last request. */
export async function upload(bucket: Bucket, job: Upload): Promise<void> {
  const { key, contentType, headers } = job;
  const file = await open(job.file);
  try {
    const { size } = await file.stat();
    if (size > PART_BYTES) return await uploadInParts(bucket, job, file, size);
    const bytes = await file.readFile();
    const body = { bytes, contentType };
    await job.commit({ action: 'write', method: 'PUT', key, headers: { ...headers, ...checksum(bytes) }, body });
  } finally {
    await file.close();
  }
}

async function uploadInParts(bucket: Bucket, job: Upload, file: FileHandle, size: number): Promise<void> {
  const { key, contentType, headers } = job;
  const { signal } = bucket.options;
  const started = await bucket.document('InitiateMultipartUploadResult', {
    ...{ action: 'write', method: 'POST', key, query: { uploads: '' }, headers },
    body: { bytes: new Uint8Array(), contentType },
    // Heard out even on a cancel, since only its reply gives the id by which the upload can be ended.
    signal: new AbortController().signal,
    beforeSend: () => signal?.throwIfAborted(),
  });
  const note: Note = { version: 1, key, uploadId: childText(started, 'UploadId') ?? '' };
  try {
    await writeAtomic(job.noteFile, JSON.stringify(note));
    const parts = (await sendParts(bucket, note, file, size)).map(
      (etag, place) => `<Part><PartNumber>${place + 1}</PartNumber><ETag>${escapeXml(etag)}</ETag></Part>`,
    );
    const bytes = Buffer.from(`<CompleteMultipartUpload>${parts.join('')}</CompleteMultipartUpload>`);
    const query = { uploadId: note.uploadId };
    await job.commit({ action: 'write', method: 'POST', key, query, body: { bytes, contentType: 'application/xml' } });
  } catch (error) {
    await abandon(bucket, note, job);
    throw error;
  }
  await rm(job.noteFile, { force: true });
}

/** Gives their ETags. It ends only when no part is on its way. */
async function sendParts(bucket: Bucket, { key, uploadId }: Note, file: FileHandle, size: number): Promise<string[]> {
  const partBytes = Math.max(PART_BYTES, Math.ceil(size / MOST_PARTS));
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(bucket.options.signal ? [bucket.options.signal] : [])]);
  const etags: string[] = [];
  let next = 0;

  async function sendInTurn(): Promise<void> {
    const buffer = Buffer.allocUnsafe(partBytes);
    for (let place = next++; place * partBytes < size; place = next++) {
      const bytes = buffer.subarray(0, Math.min(partBytes, size - place * partBytes));
      const { bytesRead } = await file.read(bytes, 0, bytes.length, place * partBytes);
      if (bytesRead < bytes.length) throw new PenstockError('The draft of the file could not be read back whole.');
      const { headers } = await bucket.send({
        ...{ action: 'write', method: 'PUT', key, signal, headers: checksum(bytes) },
        query: { partNumber: String(place + 1), uploadId },
        body: { bytes, contentType: 'application/octet-stream' },
      });
      etags[place] = headers.etag ?? '';
    }
  }

  await Promise.all(Array.from({ length: PARTS_AT_ONCE }, () => sendInTurn().catch((error) => failed.abort(error))));
  signal.throwIfAborted();
  return etags;
}

/** Deletes the parts. If that fails the note stays, so that the next run tries again. */
async function abandon(bucket: Bucket, { key, uploadId }: Note, job: Pick<Upload, 'noteFile' | 'warn'>): Promise<void> {
  try {
    const signal = AbortSignal.timeout(CLEAN_UP_MS);
    await bucket.send({ action: 'write', method: 'DELETE', key, query: { uploadId }, signal });
  } catch (error) {
    if (!(error instanceof S3Error && error.status === 404))
      return job.warn(`The parts of an unfinished upload are still in the bucket. ${messageOf(error)}`);
  }
  await rm(job.noteFile, { force: true });
}

/** Deletes the parts that a killed process left. */
export async function abandonEarlier(bucket: Bucket, job: Pick<Upload, 'noteFile' | 'warn'>): Promise<void> {
  const text = await readIfPresent(job.noteFile);
  if (text) await abandon(bucket, JSON.parse(text), job);
}
