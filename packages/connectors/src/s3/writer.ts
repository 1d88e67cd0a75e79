import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reply } from '@penstock/http';
import { hashJson, PenstockError } from '@penstock/model';
import { gzipFile } from '../file/gzip.ts';
import { receiptOf, startsAs } from '../file/stores/hash.ts';
import type { FileWrite, Writing } from '../file/stores/store.ts';
import type { Bucket, BucketRequest } from './bucket.ts';
import { S3Error } from './errors.ts';
import { waitForOlderUploads } from './turns.ts';
import { abandonEarlier, upload } from './upload.ts';

type Headers = Reply['headers'];

/** The ids of an object's latest appends, by which one is recognised even after others have followed it. */
const APPENDS = 'x-amz-meta-penstock-appends';
const MOST_APPENDS = 40;
const ID_LENGTH = 16;
/** What an object keeps when rows are added to it. */
const KEPT_HEADERS =
  /^(x-amz-meta-.*|x-amz-storage-class|x-amz-server-side-encryption(-aws-kms-key-id)?|cache-control|content-(disposition|language))$/;
const MOST_ROUNDS = 10;
const FIRST_WAIT_MS = 100;

/** The object is no longer the one that the draft was made from. */
class Conflict extends Error {}

const isConflict = (error: unknown): boolean =>
  error instanceof S3Error &&
  (error.status === 412 || ['ConditionalRequestConflict', 'NoSuchKey', 'NoSuchUpload'].includes(error.s3Code ?? ''));

const appendsOf = (headers: Headers | undefined): string[] => headers?.[APPENDS]?.split('.') ?? [];

const keptHeaders = (headers: Headers = {}): Headers =>
  Object.fromEntries(
    Object.entries(headers).filter(([name, value]) => KEPT_HEADERS.test(name) && /^[ -~\x80-\xff]+$/.test(value)),
  );

/** An error about the stored file quotes this, so it is as near to the key's last step as any disk allows. */
const localName = (key: string): string =>
  key
    .replace(/^.*\//s, '')
    .replace(/[^\p{L}\p{N} .+_-]/gu, '_')
    .slice(-60);

/** Replaces objects. One that keeps rows is fetched, changed, and put back only if nobody has changed it meanwhile. */
export class ObjectWriter {
  private readonly noteFile: string;

  constructor(
    private readonly bucket: Bucket,
    private readonly writing: Writing,
  ) {
    this.noteFile = path.join(writing.stateDir, `upload-${hashJson([bucket.url, writing.id]).slice(0, 16)}`);
  }

  clearEarlier(): Promise<void> {
    return abandonEarlier(this.bucket, { noteFile: this.noteFile, warn: this.writing.warn });
  }

  async write(key: string, write: FileWrite): Promise<void> {
    const unheard = new Set(write.once?.receipt === undefined ? [] : [write.once.receipt]);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const dir = await mkdtemp(path.join(this.writing.scratchDir, 'object-'));
      try {
        return await this.tryOnce(key, write, dir, unheard);
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
      } finally {
        await rm(dir, { recursive: true, force: true });
      }
      await sleep(Math.random() * FIRST_WAIT_MS * 1.5 ** round);
    }
    throw new PenstockError(
      `Cannot write ${this.bucket.locationOf(key)}: another writer changed it during each of ${MOST_ROUNDS} tries. Resume when that is done, or give each writer a path of its own.`,
      { field: 'path' },
    );
  }

  /** `unheard` has the receipts of the drafts that may have become the object. */
  private async tryOnce(key: string, write: FileWrite, dir: string, unheard: Set<string>): Promise<void> {
    const { once, keepsRows } = write;
    const existing = path.join(dir, localName(key));
    const draft = path.join(dir, '#draft');
    const old = keepsRows ? await this.download(key, existing) : undefined;
    const headers = keptHeaders(old);
    if (once) {
      const id = hashJson(once.id).slice(0, ID_LENGTH);
      if (appendsOf(old).includes(id)) return;
      for (const receipt of old ? unheard : []) if (await startsAs(existing, receipt)) return;
      headers[APPENDS] = [...appendsOf(old), id].slice(-MOST_APPENDS).join('.');
    }
    await write.fill({ existing, draft });
    const receipt = once && (await receiptOf(draft));
    // The download has undone this coding, and the object's other readers count on it.
    const isCoded = /\bgzip\b/i.test(old?.['content-encoding'] ?? '');
    const file = isCoded ? `${draft}.gz` : draft;
    if (isCoded) {
      await gzipFile(draft, file, this.bucket.options.signal);
      headers['content-encoding'] = 'gzip';
    }

    const commit = async (given: BucketRequest): Promise<void> => {
      if (keepsRows && given.query?.uploadId) await waitForOlderUploads(this.bucket, key, given.query.uploadId);
      // For the stores that pass over conditions, or heed them only on a PUT.
      if (keepsRows && (await this.hasChanged(key, old))) throw new Conflict();
      if (receipt) await once.beforeCommit(receipt);
      const request: BucketRequest = {
        ...given,
        signal: this.writing.abort,
        beforeSend: () => {
          this.bucket.options.signal?.throwIfAborted();
          this.writing.checkLease();
        },
        onRetry: ({ tookNoEffect }) => void (receipt && !tookNoEffect && unheard.add(receipt)),
      };
      await (keepsRows ? this.sendIfUnchanged(request, old) : this.bucket.send(request)).catch((error) => {
        if (error instanceof S3Error && error.status >= 400 && error.status < 500 && unheard.size === 0)
          once?.afterRefusal();
        throw isConflict(error) ? new Conflict() : error;
      });
    };
    const contentType = old?.['content-type'] ?? write.mediaType;
    const { noteFile, writing } = this;
    await upload(this.bucket, { key, file, contentType, headers, noteFile, commit, warn: writing.warn });
  }

  private async download(key: string, file: string): Promise<Headers | undefined> {
    const reply = await this.bucket.get(key, path.dirname(file));
    if (reply) await ('path' in reply.bytes ? rename(reply.bytes.path, file) : writeFile(file, reply.bytes.buffer));
    return reply?.headers;
  }

  private async hasChanged(key: string, old: Headers | undefined): Promise<boolean> {
    return (await this.bucket.head(key))?.etag !== old?.etag;
  }

  private async sendIfUnchanged(request: BucketRequest, old: Headers | undefined): Promise<unknown> {
    const sendIf = (condition: Headers) =>
      this.bucket.send({ ...request, headers: { ...request.headers, ...condition } });
    const etag = old?.etag;
    try {
      return await sendIf(etag ? { 'If-Match': etag } : old ? {} : { 'If-None-Match': '*' });
    } catch (error) {
      if (!(error instanceof S3Error)) throw error;
      if (![412, 501].includes(error.status) || (await this.hasChanged(request.key, old))) throw error;
      // Ceph compares the ETag with its quotes left on.
      if (error.status === 412) return etag ? sendIf({ 'If-Match': etag.replaceAll('"', '') }) : Promise.reject(error);
      this.writing.warn(
        'The store has no conditional writes, so no other program may write this file at the same time.',
      );
      return sendIf({});
    }
  }
}
