import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

/** Of a file, or of its first `length` bytes. */
async function hashOfFile(file: string, length = Number.POSITIVE_INFINITY): Promise<string> {
  const hash = createHash('sha256');
  if (length > 0) await pipeline(createReadStream(file, { end: length - 1 }), hash);
  return hash.digest('base64url');
}

export async function receiptOf(file: string): Promise<string> {
  return `${(await stat(file)).size} ${await hashOfFile(file)}`;
}

/** Whether the file is the draft of that receipt, or goes on from it. An older receipt has no size. */
export async function startsAs(file: string, receipt: string): Promise<boolean> {
  const [hash, size] = receipt.split(' ').reverse();
  return hash === (await hashOfFile(file, size === undefined ? undefined : Number(size)));
}
