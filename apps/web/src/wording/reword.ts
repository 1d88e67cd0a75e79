import type { NodeDocument } from '@penstock/model';
import { findSetting, type Setting } from '../schema/settings.ts';
import { splitAtQuotations } from './quotations.ts';

/** What the editor calls the options of `penstock run`. */
const RUN_OPTIONS = { resume: 'Resume', resend: 'Resend', restart: 'Start over', full: 'Run in full' };

export type RunOption = keyof typeof RUN_OPTIONS;
export type Term = Setting | { option: RunOption; label: string };

// Not inside a URL, a reference, a file's name or a longer path.
const CANDIDATE = /(?<![^\s(])(?:--([a-z]+)|`([\w.]+)`|([a-z]\w*(?:\.\w+)*))(?=[.,;:)]*(?:\s|$))/g;
/** Keys such as `limit` are words too. English would put an article after these, so what follows at once is a key. */
const BEFORE_A_KEY = /\b(?:set|raise|lower|remove|check|change|use|either|a type in|a column to|this node's) $/i;
const BETWEEN_KEYS = /^,? (?:or|and) $/;

const isRunOption = (name: string): name is RunOption => Object.hasOwn(RUN_OPTIONS, name);

function rewordOwn(text: string, node: NodeDocument | undefined): (string | Term)[] {
  const parts: (string | Term)[] = [];
  let done = 0;
  for (const { 0: whole, 1: flag, 2: ticked, 3: bare = '', index } of text.matchAll(CANDIDATE)) {
    const before = text.slice(done, index);
    const isKey = ticked || /[A-Z.]/.test(bare) || BEFORE_A_KEY.test(before) || (done > 0 && BETWEEN_KEYS.test(before));
    const option = flag && isRunOption(flag) && { option: flag, label: RUN_OPTIONS[flag] };
    const term = option || (isKey && node && findSetting(node, ticked ?? bare));
    if (!term) continue;
    parts.push(before, term);
    done = index + whole.length;
  }
  return [...parts, text.slice(done)];
}

/** The label of a choice that is written as in a model's file, such as {"type": "none"}. */
function choiceIn(text: string, { choices }: Setting): string | undefined {
  const [, type = ''] = /^\{"type": "(\w+)"\}$/.exec(text) ?? [];
  return choices?.get(type);
}

/** A message with the editor's labels for the names in it: keys of `node`, their choices, and the command's options. */
export function reword(message: string, node?: NodeDocument): (string | Term)[] {
  const parts: (string | Term)[] = [];
  for (const { text, isQuoted } of splitAtQuotations(message)) {
    const setting = parts.findLast((part) => typeof part !== 'string' && 'path' in part);
    parts.push(...(isQuoted ? [(setting && choiceIn(text, setting)) ?? text] : rewordOwn(text, node)));
  }
  return parts;
}

/** The same where there can be no link, as in a tooltip. */
export const plainMessage = (message: string, node?: NodeDocument): string =>
  reword(message, node)
    .map((part) => (typeof part === 'string' ? part : `“${part.label}”`))
    .join('');
