import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { ExactNumber, type Json, type RecordedBody, stringifyJson } from '@penstock/model';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|\s+/g;

/** Keeps each number's spelling too, since that decides its column's type: 1.50 is a decimal of two places. */
export function parseAsSpelled(text: string): Json {
  const mark = randomUUID();
  const marked = text.replace(TOKEN, (token) =>
    /^[-\d]/.test(token) && String(Number(token)) !== token ? `"${mark}${token}"` : token,
  );
  return JSON.parse(marked, (_, value) =>
    typeof value === 'string' && value.startsWith(mark) ? new ExactNumber(value.slice(mark.length)) : value,
  );
}

/** The value of a text, unless it is no JSON, or would not come back the same, as with a repeated key. */
function losslessJson(text: string, mayBeSpaced: boolean): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    const value = parseAsSpelled(text);
    const compact = text.replace(TOKEN, (token) =>
      token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : token.trim(),
    );
    return stringifyJson(value) === (mayBeSpaced ? compact : text) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const inLines = (text: string): RecordedBody => ({ lines: text.split(/(?<=\n)/) });

export const inBase64 = (bytes: Buffer): RecordedBody => ({
  base64: bytes.toString('base64').match(/.{1,100}/g) ?? [],
});

/** In the most readable form that gives the same rows. */
export function recordedBody(bytes: Uint8Array | undefined, contentType = ''): RecordedBody | undefined {
  if (!bytes?.length) return undefined;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.includes(0) || !isUtf8(buffer)) return inBase64(buffer);
  const text = buffer.toString();
  const json = losslessJson(text, /json/i.test(contentType));
  return json === undefined ? inLines(text) : { json };
}

export function bytesOfBody(body: RecordedBody | undefined): Buffer {
  if (!body) return Buffer.alloc(0);
  if ('base64' in body) return Buffer.from(body.base64.join(''), 'base64');
  return Buffer.from('lines' in body ? body.lines.join('') : stringifyJson(body.json));
}
