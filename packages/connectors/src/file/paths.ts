import { realpathSync } from 'node:fs';
import path from 'node:path';
import {
  codeOf,
  formatReference,
  isReference,
  PenstockError,
  parseTemplate,
  type Resolve,
  requiredText,
} from '@penstock/model';

/** The path with its links followed, as far as it exists. */
function realPath(target: string): string {
  try {
    return realpathSync(target);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
    return path.join(realPath(path.dirname(target)), path.basename(target));
  }
}

/** The absolute path of a file in the files folder. Neither `..` nor a symbolic link leads out of it. */
export function resolveInside(filesDir: string, file: string): string {
  if (file.includes('\0')) throw new PenstockError('A path cannot have a NUL character.', { field: 'path' });
  const root = realPath(path.resolve(filesDir));
  const target = realPath(path.resolve(root, file));
  const relative = path.relative(root, target);
  if (relative === '')
    throw new PenstockError(`The path "${file}" names the files folder itself. Add a file's name.`, { field: 'path' });
  if (relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative)) return target;
  throw new PenstockError(`The path "${file}" leaves the files folder, ${root}.`, {
    code: 'outside-files',
    field: 'path',
    remedy: 'Use a path inside it, or choose another folder with --files.',
  });
}

/** A value may hold folders, but may not climb out of the one that the modeller typed. */
export function fillPath(template: string, resolve: Resolve): string {
  const parts = parseTemplate(template).map((part) => {
    if (!isReference(part)) return part;
    const value = requiredText(part, resolve, 'path');
    if (!value.split(/[\\/]/).includes('..')) return value;
    throw new PenstockError(`${formatReference(part)} is "${value}", and a value cannot lead a path up with "..".`, {
      field: 'path',
    });
  });
  return parts.join('');
}
