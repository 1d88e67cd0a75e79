export interface Reference {
  /** A pipe's name, or one of the reserved sources. */
  source: string;
  /** A column, which may go on into a nested value. */
  attribute: string;
}

export type TemplatePart = string | Reference;

export const RESERVED_SOURCES: readonly string[] = ['params', 'secrets', 'marks'];

const WORD = String.raw`[\p{L}\p{M}\p{N}_]`;
const NAME = String.raw`[\p{L}_]${WORD}*`;
const REFERENCE = String.raw`\$(?:(?<source>${NAME})\.(?<word>${WORD}+)|\{(?<bracedSource>${NAME})\.(?<path>[^{}]+)\})`;
const TEMPLATE_TOKEN = new RegExp(String.raw`\$\$|${REFERENCE}`, 'gu');
const PIPE_NAME = new RegExp(`^${NAME}$`, 'u');
const BARE_ATTRIBUTE = new RegExp(`^${WORD}+$`, 'u');
const STARTS_WITH_WORD = new RegExp(`^${WORD}`, 'u');

/** How a database writes strings, quoted names and comments. */
export type SqlSyntax = 'standard' | 'mysql' | 'sqlite';

// Those come first, so that what looks like a reference inside them is left alone.
const sqlToken = (quoted: string): RegExp => new RegExp(String.raw`${quoted}|/\*[^]*?\*/|${REFERENCE}`, 'gu');
const BACKTICKED = '`[^`]*`';
const SQL_TOKENS: Record<SqlSyntax, RegExp> = {
  standard: sqlToken(
    String.raw`(?<!${WORD})[eE]'(?:[^'\\]|\\[^]|'')*'|'[^']*'|"[^"]*"|--.*|\$(?<tag>(?:${NAME})?)\$[^]*?\$\k<tag>\$`,
  ),
  mysql: sqlToken(String.raw`'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|${BACKTICKED}|(?:#|--(?=\s)).*`),
  sqlite: sqlToken(String.raw`'[^']*'|"[^"]*"|${BACKTICKED}|\[[^\]]*\]|--.*`),
};

export const isPipeName = (name: string): boolean => PIPE_NAME.test(name);
export const isReference = (part: TemplatePart | undefined): part is Reference => typeof part === 'object';

function referenceOf(match: RegExpMatchArray): Reference | undefined {
  const source = match.groups?.source ?? match.groups?.bracedSource;
  const attribute = match.groups?.word ?? match.groups?.path;
  return source === undefined || attribute === undefined ? undefined : { source, attribute };
}

function split(text: string, token: RegExp, literalOf: (matched: string) => string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let literal = '';
  let end = 0;
  for (const match of text.matchAll(token)) {
    literal += text.slice(end, match.index);
    end = match.index + match[0].length;
    const reference = referenceOf(match);
    if (reference) {
      parts.push(literal, reference);
      literal = '';
    } else {
      literal += literalOf(match[0]);
    }
  }
  return [...parts, literal + text.slice(end)].filter((part) => part !== '');
}

/** Literal text and references, in order. `$$` comes out as `$`. */
export function parseTemplate(text: string): TemplatePart[] {
  if (!text.includes('$')) return text ? [text] : [];
  return split(text, TEMPLATE_TOKEN, () => '$');
}

/** The same for SQL, where references stand outside strings and comments and are bound, never pasted. */
export const parseSqlTemplate = (query: string, syntax: SqlSyntax = 'standard'): TemplatePart[] =>
  split(query, SQL_TOKENS[syntax], (matched) => matched);

export const referencesIn = (text: string): Reference[] => parseTemplate(text).filter(isReference);

/** The shortest spelling that stays the same reference when `following` comes after it. */
export function formatReference({ source, attribute }: Reference, following = ''): string {
  const bare = BARE_ATTRIBUTE.test(attribute) && !STARTS_WITH_WORD.test(following);
  return bare ? `$${source}.${attribute}` : `\${${source}.${attribute}}`;
}

/** Text that a template gives back unchanged. */
export function escapeTemplate(text: string): string {
  const plain = parseTemplate(text);
  return plain.length <= 1 && (plain[0] ?? '') === text ? text : text.replaceAll('$', '$$$$');
}

/** Rewrites the references of a template and leaves all other text, escapes included, as it is. */
export function mapReferences(
  text: string,
  change: (reference: Reference) => Reference,
  sql: SqlSyntax | false = false,
): string {
  let result = '';
  let end = 0;
  for (const match of text.matchAll(sql ? SQL_TOKENS[sql] : TEMPLATE_TOKEN)) {
    const reference = referenceOf(match);
    if (!reference) continue;
    const changed = change(reference);
    if (changed.source === reference.source && changed.attribute === reference.attribute) continue;
    result += text.slice(end, match.index);
    end = match.index + match[0].length;
    result += formatReference(changed, text.slice(end));
  }
  return result + text.slice(end);
}
