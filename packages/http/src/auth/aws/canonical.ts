import { percentEncode, type Target } from '../../target.ts';

const escapeAll = (text: string, unsafe: RegExp): string =>
  text.replace(unsafe, (run) => percentEncode(Buffer.from(run, 'latin1')));

/** Spells percent-encoded text in the one way that signature version 4 allows. */
function recode(text: string): string {
  const bytes = text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return escapeAll(bytes, /[^\w.~-]+/g);
}

function pairsOf(search: string): string[][] {
  const pieces = search.slice(1).replaceAll('+', '%20').split('&').filter(Boolean);
  return pieces.map((piece) => piece.split(/=(.*)/s, 2).map(recode));
}

/**
 * The URL as it is both signed and sent, so that no server can read it in two ways. A plus sign is itself in the
 * path, and a space in the query.
 */
export function canonicalTarget(target: Target, service: string): Target {
  // S3 signs the key that a path stands for, and all others the path as it is written.
  const pathname =
    service === 's3'
      ? target.pathname.split('/').map(recode).join('/')
      : escapeAll(target.pathname, /[^\w;,/:@&=+$.!~*'()%-]+/g);
  const query = pairsOf(target.search).map((pair) => pair.join('='));
  return { ...target, pathname, search: query.length > 0 ? `?${query.join('&')}` : '' };
}

const compare = (a = '', b = ''): number => (a < b ? -1 : a > b ? 1 : 0);

/** Only spaces and tabs count as blank: `\s` would also take the byte A0, which is part of the UTF-8 of "à". */
export const canonicalValue = (value: string): string => value.replace(/[ \t]+/g, ' ').replace(/^ | $/g, '');

export const canonicalHeaders = (headers: Record<string, string>): string =>
  Object.keys(headers)
    .sort()
    .map((name) => `${name}:${headers[name]}`)
    .join('\n');

export const canonicalQuery = (search: string): string =>
  pairsOf(search)
    .sort((a, b) => compare(a[0], b[0]) || compare(a[1], b[1]))
    .map(([name, value = '']) => `${name}=${value}`)
    .join('&');
