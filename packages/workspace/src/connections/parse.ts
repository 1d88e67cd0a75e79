import {
  type Catalog,
  type Connection,
  describeProblem,
  formatPath,
  InvalidError,
  type Json,
  JsonSyntaxError,
  type Problem,
  parseConnection,
  parseJson,
  reporter,
} from '@penstock/model';

/** The parser's own message is withheld, as it quotes the text. */
export function parseSecretJson(text: string, owner: string): Json {
  try {
    return parseJson(text);
  } catch (error) {
    const place = error instanceof JsonSyntaxError ? ` at line ${error.line}, column ${error.column}` : '';
    throw new InvalidError(
      `${owner} is broken JSON${place}. Check its quotes and commas; a line break in a text is written \\n.`,
    );
  }
}

/** A connection as people give it: a URL, or JSON. `owner` names the place that it came from. */
export function connectionFromText(text: string, owner: string, catalog: Catalog): Connection {
  const trimmed = text.trim();
  return checkConnection(/^[{["]/.test(trimmed) ? parseSecretJson(trimmed, owner) : trimmed, owner, catalog);
}

/** Throws InvalidError with every problem. No message quotes a value that may be secret. */
export function checkConnection(given: unknown, owner: string, catalog: Catalog): Connection {
  const problems: Problem[] = [];
  const connection = parseConnection(
    typeof given === 'string' ? { url: given } : given,
    catalog,
    reporter(problems, owner),
  );
  if (connection && problems.length === 0) return connection;
  throw new InvalidError(problems.map(describeProblem).join('\n'), { field: formatPath(problems[0]?.path ?? []) });
}
