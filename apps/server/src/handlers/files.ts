import { createWriteStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { resolveInside } from '@penstock/connectors/node';
import { codeOf, formatBytes, LIMITS } from '@penstock/model';
import type { FileEntry } from '@penstock/model/api';
import { replaceFile, unlessMissing } from '@penstock/workspace';
import type { Context } from '../context.ts';
import { Refusal } from '../failure.ts';
import { sendDownload } from '../http/download.ts';
import type { Handlers } from '../http/router.ts';

const MOST_LISTED = 5000;

/** Nearest first. Links are not followed, and hidden files are left out. */
async function listFiles(filesDir: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [filesDir];
  for (const folder of folders) {
    if (files.length >= MOST_LISTED) break;
    for (const entry of (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? []) {
      if (entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) folders.push(path.join(folder, entry.name));
      if (entry.isFile()) files.push(path.join(folder, entry.name));
    }
  }
  return files.slice(0, MOST_LISTED);
}

export function fileHandlers({ filesDir }: Context) {
  async function entryOf(file: string, name: string): Promise<FileEntry | undefined> {
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile()) return undefined;
    return {
      path: path.normalize(name).replaceAll(path.sep, '/'),
      size: found.size,
      updatedAt: found.mtime.toISOString(),
    };
  }

  async function existing(file: string, name: string): Promise<FileEntry> {
    const entry = await entryOf(file, name);
    if (!entry) throw new Refusal('not-found', `There is no file "${name}" in the files folder.`);
    return entry;
  }

  return {
    async listFiles() {
      const files = await listFiles(filesDir);
      const entries = await Promise.all(files.map((file) => entryOf(file, path.relative(filesDir, file))));
      return entries.filter((entry) => entry !== undefined);
    },

    async uploadFile({ query, request }) {
      if (Number(request.get('content-length')) > LIMITS.responseBytes) {
        throw new Refusal(
          'too-large',
          `An upload may have ${formatBytes(LIMITS.responseBytes)}. Copy the file into the files folder instead.`,
        );
      }
      const file = resolveInside(filesDir, query.path);
      const found = await unlessMissing(stat(file)).catch((error) => {
        throw new Refusal('invalid', `No file can have the path "${query.path}" (${codeOf(error)}). Choose another.`, {
          field: 'path',
        });
      });
      if (found?.isDirectory())
        throw new Refusal('invalid', `"${query.path}" is a folder. Give the file a name.`, { field: 'path' });
      if (found && !query.replace)
        throw new Refusal('conflict', `"${query.path}" exists. Replace it, or choose another name.`, { field: 'path' });
      await replaceFile(file, (draft) => pipeline(request, createWriteStream(draft)));
      return existing(file, query.path);
    },

    async downloadFile({ query, response }) {
      const file = resolveInside(filesDir, query.path);
      await existing(file, query.path);
      await sendDownload(response, file, path.basename(file));
    },
  } satisfies Partial<Handlers>;
}
