import { isOneOf, OFFSET_PARAMETERS, PAGE_PARAMETERS, SIZE_PARAMETERS } from '../conventions.ts';

/**
 * A name and its number, as queries and documents write them: `OFFSET 20`, `skip: 20`, `"skip":20`, `start="20"`,
 * `<PageNumber>2`.
 */
const NAMED_NUMBER = /(?<![\w$.])([A-Za-z_]\w*)(["']?\s*[:=>]\s*["']?|\s+)(\d{1,7})(?![\w.:/-])/g;
const KEYWORDS = /^(?:offset|skip|startposition|limit|maxresults)$/i;
export const SIZE_NAMES = [...SIZE_PARAMETERS, 'EntriesPerPage', 'maxRecords'];
const NAMES = [...PAGE_PARAMETERS, ...OFFSET_PARAMETERS, ...SIZE_NAMES];
const SQL = /^\s*(?:select|with|match|prefix|show)\b/i;
const SEMICOLON_CLAUSES = /^\s*(?:fields|where|sort|limit)\b.*;\s*$/is;

export interface TextNumber {
  name: string;
  value: number;
  /** Of its digits. */
  start: number;
  end: number;
  /** What stands between the name and the number. */
  joint: string;
}

export const isQueryText = (text: string): boolean => SQL.test(text) || SEMICOLON_CLAUSES.test(text);

/** The positions and page sizes that a query or document states, each name once. */
export function numbersIn(text: string): TextNumber[] {
  const isQuery = isQueryText(text);
  if (!isQuery && !/^\s*(?:[{<]|query\b)/.test(text)) return [];
  // In a query, what is quoted is data, and a name before `=` is a column.
  const code = isQuery ? text.replace(/'[^']*'|"[^"]*"/g, (quoted) => '_'.repeat(quoted.length)) : text;
  const found = [...code.matchAll(NAMED_NUMBER)].flatMap(
    ({ 0: whole, 1: name = '', 2: joint = '', 3: digits = '', index }) => {
      const isSpaced = joint.trim() === '';
      if (isQuery ? !isSpaced || !KEYWORDS.test(name) : isSpaced || !isOneOf(NAMES, name)) return [];
      const end = index + whole.length;
      return [{ name, value: Number(digits), start: end - digits.length, end, joint }];
    },
  );
  // The outermost comes last in SQL, and first elsewhere.
  return [...new Map((isQuery ? found : found.reverse()).map((number) => [number.name, number])).values()];
}

export function withNumber(text: string, name: string, value: string): string {
  const number = numbersIn(text).find((other) => other.name === name);
  return number ? text.slice(0, number.start) + value + text.slice(number.end) : text;
}

/** The text with a position at the first row, where it has none: one for each way of writing it, the likeliest first. */
export function withPositionAdded(text: string, rows: number): { name: string; start: number; text: string }[] {
  const size = numbersIn(text).find(({ name }) => isOneOf(SIZE_PARAMETERS, name));
  if (!size) {
    if (!/^\s*(?:select|prefix)\b/i.test(text)) return [];
    const bare = text.replace(/[\s;]+$/, '');
    return [
      { name: 'OFFSET', start: 0, text: `${bare} LIMIT ${rows} OFFSET 0` },
      { name: 'STARTPOSITION', start: 1, text: `${bare} STARTPOSITION 1` },
    ];
  }
  const [before, after] = [text.slice(0, size.end), text.slice(size.end)];
  const nameAt = before.lastIndexOf(size.name);
  const ahead = (name: string, start: number) => [
    { name, start, text: `${text.slice(0, nameAt)}${name} ${start} ${text.slice(nameAt)}` },
  ];
  const behind = (name: string, added: string) => ({ name, start: 0, text: before + added + after });
  if (SEMICOLON_CLAUSES.test(text)) return [behind('offset', '; offset 0')];
  if (/^\s*match\b/i.test(text)) return ahead('SKIP', 0);
  if (isQueryText(text)) return /^max/i.test(size.name) ? ahead('STARTPOSITION', 1) : [behind('OFFSET', ' OFFSET 0')];
  if (!/^"?\s*:\s*$/.test(size.joint)) return [];
  const quote = size.joint.startsWith('"') ? '"' : '';
  const names = size.name === 'limit' ? ['offset', 'skip'] : ['skip', 'offset'];
  return names.map((name) => behind(name, `, ${quote}${name}${quote}: 0`));
}
