export interface Stretch {
  text: string;
  /** A server, a database or the user wrote it. */
  isQuoted: boolean;
}

const OPENS_AFTER = /[\s([{:,=]/;

/** Where the quotation ends that opens at `start`. Its own quotes may nest; where they do not pair up, the last counts. */
function endOfStraight(text: string, start: number): number {
  let depth = 0;
  let lastOpened = -1;
  let end: number | undefined;
  for (let at = start; at >= 0; at = text.indexOf('"', at + 1)) {
    const isEmpty = lastOpened === at - 1 && !/\w/.test(text[at + 1] ?? '');
    const opens = at === start || (!isEmpty && (lastOpened === at - 1 || OPENS_AFTER.test(text[at - 1] ?? '')));
    depth += opens ? 1 : -1;
    if (opens) lastOpened = at;
    if (depth < 0) return text.lastIndexOf('"') + 1;
    if (depth === 0) end ??= at + 1;
  }
  return end ?? text.length;
}

function endOfBraces(text: string, start: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    if (depth === 0) return start + index + 1;
  }
  return text.length;
}

function endOfQuotation(text: string, start: number): number {
  if (text[start] === '"') return endOfStraight(text, start);
  if (text[start] === '{') return endOfBraces(text, start);
  // A server's words may hold any quotes, so they reach to the last. From a line break on, a query is shown.
  const last = text[start] === '“' ? text.lastIndexOf('”') : -1;
  return last > start ? last + 1 : text.length;
}

/** Parts Penstock's own words from those that it passes on. In doubt a stretch counts as quoted. */
export function splitAtQuotations(text: string): Stretch[] {
  const start = text.search(/["“{\n]/);
  if (start < 0) return [{ text, isQuoted: false }];
  const end = endOfQuotation(text, start);
  return [
    { text: text.slice(0, start), isQuoted: false },
    { text: text.slice(start, end), isQuoted: true },
    ...splitAtQuotations(text.slice(end)),
  ];
}
