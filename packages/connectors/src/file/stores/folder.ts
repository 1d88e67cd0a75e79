import { realpath, rm } from 'node:fs/promises';
import path from 'node:path';
import { hashParts } from '@penstock/engine/runtime';
import { codeOf, PenstockError } from '@penstock/model';
import { listFolder, replaceFile, unlessMissing, withLock } from '@penstock/workspace';
import { findFiles, statusOf } from '../globs.ts';
import { resolveInside } from '../paths.ts';
import { receiptOf, startsAs } from './hash.ts';
import type { FileStore, StoreContext } from './store.ts';

/** The files folder, on this machine's disk. */
export function openFolder({ filesDir, workspace, stop }: StoreContext): FileStore {
  const locate = (name: string): string => resolveInside(filesDir, name);

  async function status(name: string) {
    const found = await statusOf(locate(name));
    return found?.isFile()
      ? { size: found.size, isEmpty: found.size === 0, version: `${found.size}-${found.mtimeMs}` }
      : undefined;
  }

  return {
    locate,
    status,
    normalize: path.normalize,
    describe: (name) => name,
    async address(name) {
      const file = locate(name);
      // A workspace may be moved or mounted elsewhere, and with it the files that lie in or beside it.
      const relative = path.relative(await realpath(workspace), file);
      return `file ${relative.split(path.sep)[1] === '..' ? file : relative}`;
    },
    missing: (what) =>
      new PenstockError(`There is no file ${what} in the files folder, ${filesDir}.`, {
        code: 'no-file',
        field: 'path',
        remedy: 'Check path, or choose the folder with --files.',
      }),
    find: async (name, glob) => ((await status(name)) ? [name] : findFiles(filesDir, glob)),
    async read(name) {
      const found = await status(name);
      return found && { bytes: { size: found.size, path: locate(name) }, version: found.version };
    },
    async writer(names, { id, attempt, checkLease }) {
      const prefix = `.${id}-`;
      for (const folder of new Set(names.map((name) => path.dirname(locate(name)))))
        for (const name of await listFolder(folder).catch(clashing(path.relative(filesDir, folder))))
          if (name.startsWith(prefix)) await rm(path.join(folder, name), { recursive: true, force: true });

      return ({ name, fill, once }) => {
        const existing = locate(name);
        const draftOf = (what: string): string => path.join(path.dirname(existing), `${prefix}${attempt}.${what}`);
        const fillAndCheck = async (draft: string): Promise<void> => {
          await fill({ existing, draft });
          await once?.beforeCommit(await receiptOf(draft));
          checkLease();
        };
        const write = async (): Promise<void> => {
          if (once?.receipt !== undefined && (await unlessMissing(startsAs(existing, once.receipt)))) return;
          await replaceFile(existing, fillAndCheck, draftOf('draft'));
        };
        return withLock(lockOf(existing), write, { signal: stop, draft: draftOf('lock') }).catch(clashing(name));
      };
    },
  };
}

const clashing =
  (name: string) =>
  (cause: unknown): never => {
    if (!['ENOTDIR', 'EISDIR', 'EEXIST'].includes(codeOf(cause) ?? '')) throw cause;
    throw new PenstockError(
      `"${name}" cannot be written: a file lies where it needs a folder, or a folder where it needs a file. Move that away, or change path.`,
      { field: 'path', cause },
    );
  };

/**
 * The new content is made from the old, so two runs at once would drop each other's rows. The lock lies beside the
 * file, where runs of any workspace find it, and ignores case, as the file system may.
 */
const lockOf = (file: string): string =>
  path.join(path.dirname(file), `.${hashParts(path.basename(file).toLowerCase())}.lock`);
