import type { Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, isReference, parseTemplate, type Resolve, requiredText } from '@penstock/model';
import { resolveInside } from './paths.ts';

const WILDCARD = /[*?[{]/;
/** Excel's lock on a workbook that is open. */
const LOCK_FILE = /^~\$/;

export interface Glob {
  /** The folder that all matches lie in, with its last slash; empty for the files folder. */
  base: string;
  /** For what follows the base. */
  pattern: string;
}

/** The glob in a path, if the modeller typed one. A reference's value matches only itself. */
export function globIn(template: string, resolve: Resolve): Glob | undefined {
  let [plain, pattern] = ['', ''];
  let base: string | undefined;
  for (const part of parseTemplate(template)) {
    const text = isReference(part) ? requiredText(part, resolve, 'path') : part;
    const at = isReference(part) ? -1 : text.search(WILDCARD);
    if (at >= 0) base ??= (plain + text.slice(0, at)).replace(/[^/]*$/, '');
    plain += text;
    pattern += text.replace(isReference(part) ? /[\\*?[\]{}(),|!+@$^]/g : /[()|]/g, '\\$&');
  }
  if (base === undefined) return undefined;
  const folders = base.split('/').length - 1;
  return { base, pattern: pattern.split('/').slice(folders).join('/') };
}

/** The glob whose base and pattern make up this text, provided that the base has no wildcard. */
export function globOf(text: string): Glob | undefined {
  const at = text.search(WILDCARD);
  if (at < 0) return undefined;
  const base = text.slice(0, at).replace(/[^/]*$/, '');
  return { base, pattern: text.slice(base.length) };
}

/** What is at a path, if anything. */
export const statusOf = (file: string): Promise<Stats | undefined> =>
  stat(file).catch((error) => {
    if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(codeOf(error) ?? '')) return undefined;
    throw error;
  });

/** Tests a name that follows a glob's base. */
export async function matcherOf(pattern: string): Promise<(name: string) => boolean> {
  const { default: picomatch } = await import('picomatch');
  const isMatch = picomatch(pattern, { nonegate: true });
  return (name) => isMatch(name) && !LOCK_FILE.test(path.posix.basename(name));
}

/** The files that match, in order of name. `**` follows no link to a folder. */
export async function findFiles(filesDir: string, { base, pattern }: Glob): Promise<string[]> {
  const { default: picomatch } = await import('picomatch');
  const isMatch = await matcherOf(pattern);
  const steps = pattern.split('/');
  const fixedSteps = /\{[^}]*\//.test(pattern) ? [] : steps.slice(0, -1).map((step) => picomatch(step));
  const deepFrom = fixedSteps.length < steps.length - 1 ? 0 : steps.indexOf('**');
  const files: string[] = [];

  async function search(folder: string, depth: number): Promise<void> {
    const name = base + folder;
    const dir = path.relative(filesDir, path.resolve(filesDir, name)) ? resolveInside(filesDir, name) : filesDir;
    if (!(await statusOf(dir))?.isDirectory()) return;
    const isDeep = deepFrom >= 0 && depth >= deepFrom;
    for (const entry of await readdir(dir, { withFileTypes: true })) {
      const child = folder + entry.name;
      if (isMatch(child)) {
        const status = entry.isSymbolicLink() ? await statusOf(path.join(dir, entry.name)) : entry;
        if (status?.isFile()) files.push(base + child);
      }
      const leadsOn = isDeep
        ? entry.isDirectory() && !entry.name.startsWith('.')
        : !entry.isFile() && fixedSteps[depth]?.(entry.name);
      if (leadsOn) await search(`${child}/`, depth + 1);
    }
  }

  await search('', 0);
  return files.sort();
}
