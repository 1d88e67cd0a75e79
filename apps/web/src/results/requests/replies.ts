import { type Json, parseJson } from '@penstock/model';
import type { ReplyText } from '@penstock/model/api';
import type { TreePath } from '../tree/lines.ts';

export interface ReplyDocument {
  kind: 'json' | 'xml';
  value: Json;
}

/** The start of a JSON document, ended after its last whole value. */
function closed(start: string): string {
  const open: string[] = [];
  let ending = { at: 0, brackets: '' };
  for (const { 0: token, index } of start.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)|[[\]{},]/gs)) {
    if (token === '[' || token === '{') open.unshift(token === '[' ? ']' : '}');
    else if (token === ']' || token === '}') open.shift();
    else if (token === ',') ending = { at: index, brackets: open.join('') };
  }
  return start.slice(0, ending.at) + ending.brackets;
}

function elementValue(element: Element): Json {
  const attributes = [...element.attributes].filter(({ name }) => !/^xmlns(:|$)/.test(name));
  if (element.childElementCount === 0 && attributes.length === 0) return element.textContent;
  const fields = new Map<string, Json[]>(attributes.map(({ localName, value }) => [`@${localName}`, [value]]));
  for (const child of element.children) {
    const siblings = fields.get(child.localName) ?? [];
    siblings.push(elementValue(child));
    fields.set(child.localName, siblings);
  }
  const hasOwnText = [...element.childNodes].some((child) => child instanceof Text && child.data.trim() !== '');
  if (hasOwnText) fields.set('#text', [element.textContent]);
  return Object.fromEntries(
    [...fields].map(([name, values]) => [name, values.length > 1 ? values : (values[0] ?? null)]),
  );
}

function xmlDocument(text: string): ReplyDocument | undefined {
  const { documentElement: root } = new DOMParser().parseFromString(text, 'application/xml');
  if (root.localName === 'parsererror' || root.querySelector('parsererror')) return undefined;
  return { kind: 'xml', value: { [root.localName]: elementValue(root) } };
}

/** A reply as a tree, if it is JSON or XML. Of a long JSON reply, that is its start. */
export function documentOf({
  text,
  cut,
  contentType = '',
}: Pick<ReplyText, 'text' | 'cut' | 'contentType'>): ReplyDocument | undefined {
  if (/^\s*</.test(text))
    return cut || /html/i.test(contentType) || text.includes('<!ENTITY') ? undefined : xmlDocument(text.trim());
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return { kind: 'json', value: parseJson(cut ? closed(text) : text) };
  } catch {
    return undefined;
  }
}

/** The root path of the list at `path`. A list inside another's items is taken from every item. */
export function rootPathOf(path: TreePath, kind: ReplyDocument['kind']): string | undefined {
  const steps = path.flatMap((step) => (typeof step === 'string' ? [step] : kind === 'json' ? ['*'] : []));
  return steps.length > 0 ? steps.join('.') : undefined;
}
