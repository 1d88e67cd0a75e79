import type { Body, Pair } from '@penstock/model';
import { InvalidError, type Json, parseJson, shorten } from '@penstock/model';
import type { CurlOption } from './curl-options.ts';

export const FORM_TYPE = 'application/x-www-form-urlencoded';

export function fileRefusal(option: string, file: string): InvalidError {
  return new InvalidError(
    `The curl option --${option} reads the file "${shorten(file, 80)}", which a pasted command cannot do. Paste what the file holds in its place.`,
  );
}

/** What one of -d and its kin adds to the body or query. */
export function dataOf({ name, value }: CurlOption): string {
  if (name === 'data-raw') return value;
  if (name === 'url-query' && value.startsWith('+')) return value.slice(1);
  if (name === 'data-urlencode' || name === 'url-query') {
    const equals = value.indexOf('=');
    if (equals < 0 && value.includes('@')) throw fileRefusal(name, value.slice(value.indexOf('@') + 1));
    return (equals > 0 ? value.slice(0, equals + 1) : '') + encodeURIComponent(value.slice(equals + 1));
  }
  if (value.startsWith('@')) throw fileRefusal(name, value.slice(1));
  return value;
}

export function partOf({ name: option, value: written }: CurlOption): Pair {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(written) ?? [];
  if (!name) throw new InvalidError(`The curl option --${option} needs name=value.`);
  if (option === 'form-string') return { name, value };
  if (/^[@<]/.test(value)) throw fileRefusal(option, value.slice(1));
  const quoted = /^"(.*)"(?:;type=.*)?$/s.exec(value)?.[1];
  return { name, value: quoted?.replace(/\\(["\\])/g, '$1') ?? value.replace(/;type=[^;]*$/, '') };
}

function jsonIn(data: string): Json | undefined {
  try {
    return /^\s*[[{]/.test(data) ? parseJson(data) : undefined;
  } catch {
    return undefined;
  }
}

function pairsIn(data: string): Pair[] | undefined {
  if (!data.split('&').every((pair) => /^[^=]+=/.test(pair))) return undefined;
  const pairs = [...new URLSearchParams(data)].map(([name, value]) => ({ name, value }));
  // Bytes of another charset would not survive as text.
  return pairs.some(({ name, value }) => (name + value).includes('\ufffd')) ? undefined : pairs;
}

/** The body in the form that is easiest to edit, where that sends the same data. */
export function bodyOf(data: string, contentType: string | undefined): Body {
  const json = contentType === undefined || /[/+-]json\b/i.test(contentType) ? jsonIn(data) : undefined;
  if (json !== undefined) return { json };
  const form = (contentType ?? FORM_TYPE).toLowerCase().startsWith(FORM_TYPE) ? pairsIn(data) : undefined;
  return form ? { form } : { text: data };
}
