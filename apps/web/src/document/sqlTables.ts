import { isReserved, quoteSqlName } from './sql.ts';

const TOKEN =
  /[eE]'(?:[^'\\]|\\[\s\S]|'')*'|'(?:[^']|'')*'|--.*|\/\*[\s\S]*?\*\/|\$(\w*)\$[\s\S]*?\$\1\$|\$\{[^}]*\}|"(?:[^"]|"")*"|[\p{L}_$][\p{L}\p{M}\p{N}_]*|\S/gu;
const CLAUSES = new Set('with select from where group having order qualify window limit values'.split(' '));
const TAKES_TABLE = new Set(['pivot', 'unpivot', 'describe', 'summarize', 'table']);
const CALLS_WITH_FROM = new Set(['extract', 'substring', 'trim', 'overlay']);

interface Token {
  text: string;
  at: number;
  word: string;
  /** In lower case and without quotes, if it can name something. */
  name: string | undefined;
}

/** What one pair of brackets holds. */
interface Scope {
  clause: string;
  /** The CTEs that can be read here, and the one whose definition is being passed. */
  ctes: Set<string>;
  defining?: string;
  isRecursive?: boolean;
  /** Its text may become the name of a column. */
  isSelected: boolean;
}

interface Read {
  token: Token;
  alias: 'given' | 'possible' | 'impossible';
}

function tokensOf(query: string): Token[] {
  return [...query.matchAll(TOKEN)].flatMap(({ 0: text, index: at }) => {
    if (/^(--|\/\*)/.test(text)) return [];
    const word = text.toLowerCase();
    const bare = /^[\p{L}_][^']*$/u.test(word) && !isReserved(word) ? word : undefined;
    return [{ text, at, word, name: word.startsWith('"') ? word.slice(1, -1).replaceAll('""', '"') : bare }];
  });
}

/** Where a query reads a table, or nothing if another name for it might change more than that. */
function readsOf(tokens: Token[], table: string, newName: string): Read[] | undefined {
  const outer: Scope[] = [];
  let scope: Scope = { clause: '', ctes: new Set(), isSelected: false };
  let expects: 'table' | 'bare table' | 'cte' | undefined;
  const reads: Read[] = [];
  for (const [index, token] of tokens.entries()) {
    const { word, name } = token;
    const [before = '', next] = [tokens[index - 1]?.word, tokens[index + 1]];
    const expected = expects;
    expects = undefined;
    if ('([{'.includes(word)) {
      outer.push(scope);
      const clause = expected === 'table' ? 'from' : CALLS_WITH_FROM.has(before) ? 'call' : '';
      scope = { clause, ctes: new Set(scope.ctes), isSelected: scope.isSelected || scope.clause === 'select' };
      if (expected === 'table') expects = 'table';
    } else if (')]}'.includes(word)) {
      scope = outer.pop() ?? scope;
      if (scope.defining && next?.word !== 'as' && next?.word !== 'using') scope.ctes.add(scope.defining);
    } else if (word === 'from' && (scope.clause === 'call' || isDistinctFrom(tokens, index))) {
      // An operator, as in extract(year FROM day).
    } else if (word === 'with' && (next?.word === 'ordinality' || next?.word === 'time')) {
      // Part of a table function or a type.
    } else if (CLAUSES.has(word) && before !== '.' && before !== 'as') {
      scope.clause = word;
      expects = word === 'from' ? 'table' : word === 'with' ? 'cte' : undefined;
    } else if (word === 'join' || (word === ',' && scope.clause === 'from')) {
      expects = 'table';
    } else if (TAKES_TABLE.has(word)) {
      expects = 'bare table';
    } else if (word === ',' && scope.clause === 'with') {
      expects = 'cte';
    } else if (expected === 'cte' && word === 'recursive') {
      scope.isRecursive = true;
      expects = 'cte';
    } else if (expected === 'cte') {
      if (scope.isRecursive && (name === table || name === newName)) return undefined;
      scope.defining = name;
    } else if (expected && next?.word === '(') {
      // These take a table's name as text.
      if (word === 'query' || word === 'query_table') return undefined;
    } else if (expected && (name === undefined || next?.word === '.' || next?.word === ':')) {
      const spelled = tokens.slice(index, index + 5).some((near) => near.name === table || near.word === `'${table}'`);
      if (spelled && word !== 'lateral') return undefined;
    } else if (expected && name === table && !scope.ctes.has(table)) {
      if (scope.isSelected || scope.ctes.has(newName)) return undefined;
      const hasAlias = next?.word === 'as' || next?.name !== undefined;
      reads.push({ token, alias: hasAlias ? 'given' : expected === 'table' ? 'possible' : 'impossible' });
    }
  }
  return reads;
}

const isDistinctFrom = (tokens: Token[], index: number): boolean =>
  tokens[index - 1]?.word === 'distinct' && ['is', 'not'].includes(tokens[index - 2]?.word ?? '');

/**
 * The query with a table read under another name, and the same result; or nothing where that is not certain.
 * Only the places that read the table change. If either name also stands elsewhere, as an alias, a CTE or before a
 * column, the table keeps its old name as an alias, unless `plainly` forbids that.
 */
export function renameSqlTable(query: string, from: string, to: string, { plainly = false } = {}): string | undefined {
  const tokens = tokensOf(query);
  const [table, newName] = [from.toLowerCase(), to.toLowerCase()];
  const reads = readsOf(tokens, table, newName);
  if (!reads) return undefined;
  const isShared = tokens.filter(({ name }) => name === table || name === newName).length > reads.length;
  if (isShared && (plainly || reads.some(({ alias }) => alias === 'impossible'))) return undefined;
  return reads.reduceRight((text, { token, alias }) => {
    const written = quoteSqlName(to) + (isShared && alias === 'possible' ? ` AS ${token.text}` : '');
    return text.slice(0, token.at) + written + text.slice(token.at + token.text.length);
  }, query);
}
