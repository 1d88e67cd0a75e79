import { isUtf8 } from 'node:buffer';
import { type Bytes, PenstockError } from '@penstock/model';
import { parse as parseContentType } from 'content-type';
import { type Context, runSteps, type Steps } from '../context.ts';
import { sliceOf, stretchesOf, Window } from '../staging/window.ts';
import { spool, spoolRange } from './spool.ts';

const MARKS = [
  { hex: 'efbbbf', label: 'utf-8' },
  { hex: 'fffe0000', label: 'utf-32le' },
  { hex: '0000feff', label: 'utf-32be' },
  { hex: 'fffe', label: 'utf-16le' },
  { hex: 'feff', label: 'utf-16be' },
];

const XML_ENCODING = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)/;
const HTML_ENCODING = /^\s*(?=<(?:!|html|head|meta)).*?<meta\s[^>]*?charset\s*=\s*["']?([\w-]+)/is;

/** Browsers read ASCII as windows-1252, which would garble UTF-8 without a word; "binary" names no charset at all. */
const READ_AS_UTF8 = /^(utf-?8(-sig)?|(us-)?ascii|binary|)$/i;

/** Bytes that are UTF-8 already need only a check, which is many times faster than decoding them. */
function* isAllUtf8(bytes: Bytes): Steps<boolean> {
  const window = new Window(bytes);
  while (!window.isLast) {
    // The last character may be cut in two, so it is left for the next stretch.
    let end = Math.max(0, window.bytes.length - 1);
    while (end > 0 && end > window.bytes.length - 4 && ((window.bytes[end] ?? 0) & 0xc0) === 0x80) end--;
    if (!isUtf8(window.bytes.subarray(0, end))) return false;
    window.advance(end);
    yield;
  }
  return isUtf8(window.bytes);
}

const undecodable = (label: string, likely = 'windows-1252'): PenstockError =>
  new PenstockError(
    `The text is not valid ${label.toUpperCase()}. Set \`encoding\` to the one that it is in, such as ${likely}.`,
    {
      code: 'bad-encoding',
      field: 'encoding',
      fixes: label === likely ? undefined : [{ label: `Read as ${likely}`, set: { encoding: likely } }],
    },
  );

function markOf(bytes: Bytes): (typeof MARKS)[number] | undefined {
  const start = sliceOf(bytes, 0, 4).toString('hex');
  return MARKS.find(({ hex }) => start.startsWith(hex));
}

/** A document that really is in UTF-16 has no declaration that can be read byte by byte. */
function declaredEncoding(bytes: Bytes): string | undefined {
  const head = sliceOf(bytes, 0, 1024).toString('latin1');
  const declared = (XML_ENCODING.exec(head) ?? HTML_ENCODING.exec(head))?.[1];
  return declared && !/^utf-?16/i.test(declared) ? declared : undefined;
}

/** By a byte-order mark, the `chosen` encoding, the Content-Type or the document's own word, in that order. */
export function encodingOf(bytes: Bytes, contentType: string | undefined, chosen: string | undefined): string {
  const stated = contentType ? parseContentType(contentType).parameters.charset : undefined;
  const label = (markOf(bytes)?.label ?? chosen ?? stated ?? declaredEncoding(bytes) ?? '').trim();
  return READ_AS_UTF8.test(label) ? 'utf-8' : label;
}

/** The start of a text, to look at. It is decoded as the rows are, but what does not decode shows as U+FFFD. */
export async function decodeStart(buffer: Uint8Array, contentType?: string, chosen?: string): Promise<string> {
  const { TextDecoder, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const encoding = normalizeEncoding(encodingOf({ buffer, size: buffer.length }, contentType, chosen));
  return new TextDecoder(encoding && encoding !== 'replacement' ? encoding : 'utf-8').decode(buffer);
}

/** The text in UTF-8, without a byte-order mark. */
export async function toUtf8(bytes: Bytes, encoding: string, context: Context): Promise<Bytes> {
  if (encoding === 'utf-8') {
    const start = sliceOf(bytes, 0, 4).toString('hex');
    // Without its mark, UTF-16 can pass for UTF-8 with a NUL beside each letter.
    if (/^(00..00..|..00..00)$/.test(start))
      throw undecodable('utf-8', start.startsWith('00') ? 'utf-16be' : 'utf-16le');
    if (!(await runSteps(isAllUtf8(bytes), context))) throw undecodable('utf-8');
    const mark = markOf(bytes);
    return mark ? spoolRange(bytes, mark.hex.length / 2, bytes.size, context) : bytes;
  }

  const { TextDecoder, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  if ([null, 'replacement'].includes(normalizeEncoding(encoding))) {
    throw new PenstockError(
      `Penstock cannot read the encoding "${encoding}". Set \`encoding\` to one such as utf-8, utf-16le or windows-1252, or save the file in one.`,
      { code: 'bad-encoding', field: 'encoding' },
    );
  }
  const decoder = new TextDecoder(encoding, { fatal: true });
  function* decoded(): Generator<Buffer> {
    try {
      for (const stretch of stretchesOf(bytes)) yield Buffer.from(decoder.decode(stretch, { stream: true }));
      yield Buffer.from(decoder.decode());
    } catch (error) {
      throw error instanceof TypeError ? undecodable(encoding) : error;
    }
  }
  return spool(decoded(), context);
}
