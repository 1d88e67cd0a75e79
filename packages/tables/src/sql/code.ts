const QUOTED_OR_COMMENT = /\b[eE]'(?:[^'\\]|\\.)*'|'[^']*'|"[^"]*"|--[^\n]*|\/\*.*?\*\/|(\$[A-Za-z_]*\$).*?\1/;

/** Replaces `pattern` in a query, but not inside its strings, quoted names and comments. */
export function replaceInCode(query: string, pattern: RegExp, by: string | ((code: string) => string)): string {
  const either = new RegExp(`${QUOTED_OR_COMMENT.source}|(${pattern.source})`, 'gs');
  return query.replace(either, (found, _tag, code) =>
    code === undefined ? found : typeof by === 'string' ? by : by(code),
  );
}
