const TOKEN =
  /\b[eE]'(?:[^'\\]|\\.)*'|'[^']*'|--.*|\/\*[\s\S]*?\*\/|\$\{[^}]*\}|\$[\p{L}\p{N}_.]+|(?:::|\bas\s+|\.)\s*[\p{L}_]\w*|"(?<quoted>(?:[^"]|"")*)"|(?<bare>[\p{L}_][\p{L}\p{N}_]*)(?![\p{L}\p{N}_]|\s*[('])|[\p{L}\p{N}_]+/giu;

/** Words that cannot be a column's name unless they are quoted. */
const KEYWORDS = new Set(
  `all and any array as asc at between both by case cast check collate column create default desc distinct do else end except
  false for from group having ilike in interval into is join lambda leading left like limit not null offset on only or order
  over partition right select similar some table then to trailing true union unique using when where window with`.split(
    /\s+/,
  ),
);

/** A column's name as an expression spells it. */
export const spelledColumn = (name: string): string =>
  /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !KEYWORDS.has(name.toLowerCase())
    ? name
    : `"${name.replaceAll('"', '""')}"`;

/** Rewrites what may be a column in an expression: a name outside strings that is no function, type or keyword. */
export function mapNames(expression: string, change: (name: string) => string): string {
  return expression.replace(TOKEN, (token, quoted: string | undefined, bare: string | undefined) => {
    const name = quoted?.replaceAll('""', '"') ?? bare;
    if (name === undefined || (bare && KEYWORDS.has(bare.toLowerCase()))) return token;
    const changed = change(name);
    return changed === name ? token : spelledColumn(changed);
  });
}
