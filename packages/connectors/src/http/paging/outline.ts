import { isAscii } from 'node:buffer';
import { type Bytes, type Json, parseJson, valueAt } from '@penstock/model';

/** A smaller page is read before a request would even be on its way. */
const LARGE_PAGE_BYTES = 64 * 1024;
const LONGEST_OUTLINE_BYTES = 8 * 1024;

/**
 * What lies round the rows of a large JSON page, found without reading them: all from its first [ to its last ] is cut
 * out. Undefined unless that leaves a document with a list at `rootPath`, in ASCII, which reads the same in any charset.
 */
export function outlineOf(bytes: Bytes, rootPath = ''): Json | undefined {
  if (!('buffer' in bytes) || bytes.size < LARGE_PAGE_BYTES) return undefined;
  const buffer = Buffer.from(bytes.buffer.buffer, bytes.buffer.byteOffset, bytes.size);
  const head = buffer.subarray(0, buffer.subarray(0, LONGEST_OUTLINE_BYTES).indexOf('[') + 1);
  const end = buffer.subarray(-LONGEST_OUTLINE_BYTES);
  const rest = Buffer.concat([head, end.subarray(end.lastIndexOf(']'))]);
  if (!isAscii(rest)) return undefined;
  try {
    const outline = parseJson(rest.toString());
    const steps = rootPath.replace(/\?$/, '');
    return Array.isArray(steps ? valueAt(outline, steps) : outline) ? outline : undefined;
  } catch {
    return undefined;
  }
}
