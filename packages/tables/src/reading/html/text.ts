import { type AnyNode, type Element, isTag, isText } from 'domhandler';

const UNSEEN = new Set(['script', 'style', 'template']);
const BLOCKS = /^(p|div|li|dt|dd|tr|h[1-6]|pre|blockquote|hr)$/;
const STRUCK = /^(del|s|strike)$/;
const ON_THE_LINE = '0123456789+-−';
const OFF_THE_LINE = new Map([
  ['sup', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻'],
  ['sub', '₀₁₂₃₄₅₆₇₈₉₊₋₋'],
]);
/** Stands for a line break until the page's own layout is gone. The parser lets no NUL through. */
const BREAK = '\0';

/** A stretch of text, and the digits to write it in if it is raised or lowered. */
interface Run {
  text: string;
  digits?: string;
}

const plain = (runs: Run[]): string => runs.map(({ text }) => text).join('');

function runsOf(node: AnyNode): Run[] {
  if (isText(node)) return [{ text: node.data }];
  if (!isTag(node) || UNSEEN.has(node.name)) return [];
  if (node.name === 'br') return [{ text: BREAK }];
  // Sort keys and the like.
  if ('hidden' in node.attribs || /display\s*:\s*none/i.test(node.attribs.style ?? '')) return [];
  const runs = node.children.flatMap(runsOf);
  const digits = OFF_THE_LINE.get(node.name);
  if (digits) return [{ text: plain(runs), digits }];
  if (node.name === 'td' || node.name === 'th') return [{ text: ' ' }, ...runs, { text: ' ' }];
  // An old price must not run into the new one.
  const isApart = BLOCKS.test(node.name) || (STRUCK.test(node.name) && /\d/.test(plain(runs)));
  return isApart ? [{ text: BREAK }, ...runs, { text: BREAK }] : runs;
}

/** A footnote or a power stays raised beside a number, as it would otherwise become more digits of it. */
function written({ text, digits }: Run, index: number, runs: Run[]): string {
  if (!digits) return text;
  const follows = /\d$/.test(runs[index - 1]?.text ?? '') && /^[-+−]?\d/.test(text);
  const leads = /\d$/.test(text) && /^\d/.test(runs[index + 1]?.text ?? '');
  return follows || leads ? text.replace(/[-+−\d]/g, (sign) => digits.charAt(ON_THE_LINE.indexOf(sign))) : text;
}

/** As a browser shows it. */
export const textOf = (cell: Element): string =>
  cell.children
    .flatMap(runsOf)
    .map(written)
    .join('')
    .split(BREAK)
    .map((line) => line.replace(/[ \t\r\n\f]+/g, ' ').trim())
    .filter(Boolean)
    .join('\n');
