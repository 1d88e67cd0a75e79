const JWT = String.raw`eyJ[\w-]{4,}\.[\w-]{2,}\.[\w.-]*[\w-]|eyJ[\w-]{4,}\.eyJ[\w-]+\.`;
/** Keys that their issuers mark so that they can be told. */
const ISSUED = String.raw`(?:[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|shpat_)[\w-]{16,}|AIza[\w-]{35}`;
const PRIVATE_KEY = '-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+-----END [A-Z ]*PRIVATE KEY-----';
const SCHEME = String.raw`(?<scheme>[Bb]earer|BEARER|[Bb]asic|BASIC)(?: +|%20|\+)(?<word>[\w.~+/%:|-]*[\w~+/-]=*)`;
const TOKEN = new RegExp(String.raw`(?<![\w-])(?:${JWT}|${ISSUED}|${SCHEME})|${PRIVATE_KEY}`, 'g');

const LONGEST_CODE = 6;
const LONGEST_WORD = 24;
const LONGEST_LABEL = 24;
const CASED_AS_WORDS =
  /^(?:\p{Lu}+|\p{Lu}{2,5}\p{Ll}{3,}|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+(?:\p{Lu}\p{Ll}{2,})*(?:Id|ID|At|By|On)?)$/u;
const TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-][\d:]+)?$/;

/** Random letters have fewer vowels than any language that is written with them. */
const lacksVowels = (text: string): boolean =>
  /^[a-z]{14,}$/i.test(text) && text.replace(/[^aeiou]/gi, '').length < text.length * 0.27;

const isWord = (text: string): boolean =>
  text.length <= LONGEST_WORD && CASED_AS_WORDS.test(text) && !lacksVowels(text);

/** A word, a number, or the two together, as in `A1` and `2xl`. */
function isPlainPiece(piece: string): boolean {
  if (piece.length <= 3 || /^\d{1,13}$/.test(piece)) return true;
  return piece.length <= LONGEST_WORD && isWord(piece.replace(/^\d{1,4}(?=\D+$)|(?<=^\D+)\d{1,8}$/, ''));
}

function isPlainItem(item: string): boolean {
  if (item.length <= LONGEST_CODE) return true;
  const pieces = item.split(/[-_.:/@#&'()*+]/);
  // A long label with numbers in it must be mostly words, as a file's path is.
  const isShort = item.length <= LONGEST_LABEL || !/\d/.test(item);
  return (isShort || pieces.filter((piece) => /^\p{L}{5,}$/u.test(piece)).length >= 2) && pieces.every(isPlainPiece);
}

/** Plain words, a short label such as `order-17`, or a list of those. */
export const isPlain = (value: string): boolean => TIME.test(value) || value.split(/[\s,;|]+/).every(isPlainItem);

/** Long, mixed and not made of words, like the secret in a webhook's URL. */
export function looksLikeToken(text: string): boolean {
  if (text.length < 16 || /^[a-z]+([-_.][a-z]+\d{0,4})*$/.test(text)) return false;
  return (/\d/.test(text) && /[a-z]/i.test(text)) || /^(?=.*[A-Z]{2})(?=.*[a-z])[A-Za-z]{20,}$/.test(text);
}

export function percentDecoded(text: string): string {
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function isUserAndPassword(base64: string): boolean {
  try {
    const bytes = Uint8Array.from(atob(percentDecoded(base64)), (character) => character.charCodeAt(0));
    return /^\P{Cc}*:\P{Cc}*$/u.test(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    return false;
  }
}

/** A challenge, as in `Bearer realm="api"`, has a name and an equals sign where a token would be. */
const isTokenLike = (word: string): boolean => word.length > 3 && !isWord(word) && !/^[a-z_]+=$/.test(word);

export interface Span {
  start: number;
  end: number;
}

/** Where a text holds what is a credential under any name. The word Bearer or Basic is not part of it. */
export function tokensIn(text: string): Span[] {
  if (text.length < 8 || text.search(TOKEN) < 0) return [];
  return [...text.matchAll(TOKEN)].flatMap(({ 0: whole, index, groups }) => {
    const { scheme, word = whole } = groups ?? {};
    const isToken = !scheme || (/^basic/i.test(scheme) ? isUserAndPassword(word) : isTokenLike(word));
    return isToken ? [{ start: index + whole.length - word.length, end: index + whole.length }] : [];
  });
}

/** The word before a token, with its space, as in `Bearer `; empty if there is none. */
export const schemeOf = (value: string): string => /^\s*(?:Bearer|Basic|Token) +(?=\S)/i.exec(value)?.[0] ?? '';

/** Whether all of a value is a credential under any name. */
export function isToken(value: string): boolean {
  const [span] = tokensIn(value);
  return span !== undefined && span.end === value.trimEnd().length && span.start <= schemeOf(value).length;
}
