import { randomBytes } from 'node:crypto';
import { chmod, mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '@penstock/model';

/** A name beside `file` to build it under, so that a rename can put it in place. */
export const draftPathFor = (file: string): string =>
  path.join(path.dirname(file), `.${randomBytes(6).toString('hex')}.draft`);

/** Flushes a file, or a folder's entries, to the disk. */
export async function syncPath(target: string): Promise<void> {
  const handle = await open(target, 'r');
  try {
    await handle.sync();
  } catch (error) {
    // Windows and some network file systems cannot sync a folder or a file opened for reading.
    if (!['EPERM', 'EINVAL', 'ENOTSUP'].includes(codeOf(error) ?? '')) throw error;
  } finally {
    await handle.close();
  }
}

/** Flushes the files of a folder, and its entries. */
export async function syncFolder(folder: string): Promise<void> {
  const names = await readdir(folder);
  await Promise.all([folder, ...names.map((name) => path.join(folder, name))].map(syncPath));
}

/** Has `fill` write a draft, then puts it in place: after any crash the file is the old one or the new one, whole.
 * It keeps its permissions. */
export async function replaceFile<T>(
  file: string,
  fill: (draft: string) => Promise<T>,
  draft = draftPathFor(file),
): Promise<T> {
  await mkdir(path.dirname(file), { recursive: true });
  try {
    const result = await fill(draft);
    const old = await unlessMissing(stat(file));
    if (old) await chmod(draft, old.mode);
    await syncPath(draft);
    await rename(draft, file);
    await syncPath(path.dirname(file));
    return result;
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

export function writeAtomic(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  return replaceFile(file, (draft) => writeFile(draft, content, { mode }));
}

/** The promise's value, or undefined where it fails because a file is not there. */
export async function unlessMissing<T>(promise: Promise<T>): Promise<T | undefined> {
  try {
    return await promise;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export const readIfPresent = (file: string): Promise<string | undefined> => unlessMissing(readFile(file, 'utf8'));
export const listFolder = async (dir: string): Promise<string[]> => (await unlessMissing(readdir(dir))) ?? [];
