import type { NodeDocument } from '@penstock/model';
import { findSetting, type Setting } from '../schema/settings.ts';
import { splitAtQuotations } from './quotations.ts';

/** What the editor calls the options of `penstock run`. */
const RUN_OPTIONS = { resume: 'Resume', resend: 'Resend', restart: 'Start over', full: 'Run in full' };

export type RunOption = keyof typeof RUN_OPTIONS;
export type Term = Setting | { option: RunOption; label: string };

const PHRASES: [RegExp, string][] = [
  [/choose (?:the|another) folder with --files/g, 'upload the file there'],
  [/--files\b/g, "the server's files folder"],
  [/\b(?:start over|start a new run|resume|continue) with (?=--re(?:start|send|sume)\b)/g, 'use '],
  [/\b(?:Start over|Start a new run|Add) (?:with )?(?=--)/g, 'Use '],
  [/\badd (?=--)/g, 'use '],
  [/\b(ends?|ended) with exit code 3\b/g, '$1 as Incomplete'],
  [/\bexit code 3\b/g, 'the status Incomplete'],
];

/** Advice that has a command or JSON in it, for which the editor has a page, a list or a button. */
const ADVICE: [RegExp, string][] = [
  [/Add it on the editor's Connections page or with "penstock .*/, 'Add it under Connections, or choose another.'],
  [/, in the editor or with "penstock connections set"/, ' under Connections'],
  [/(?<=[Ss]et paging), such as \{.*?\},/, ''],
  [/(?<=[Ss]et paging) to \{"type": "none"\}/, ' to None'],
];

// Not inside a URL, a reference, a file's name or a longer path.
const CANDIDATE = /(?<![^\s(])(?:--([a-z]+)|`([\w.]+)`|([a-z]\w*(?:\.\w+)*))(?=[.,;:)]*(?:\s|$))/g;
/** Keys such as `limit` are words too. English would put an article after these, so what follows at once is a key. */
const BEFORE_A_KEY = /\b(?:set|raise|lower|remove|check|change|use|either|a type in|a column to|this node's) $/i;
const BETWEEN_KEYS = /^,? (?:or|and) $/;

const isRunOption = (name: string): name is RunOption => Object.hasOwn(RUN_OPTIONS, name);

function rewordOwn(given: string, node: NodeDocument | undefined): (string | Term)[] {
  const text = PHRASES.reduce((changed, [phrase, words]) => changed.replace(phrase, words), given);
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

function withAdvice(message: string, [advice, words]: [RegExp, string]): string {
  const at = message.search(advice);
  let end = 0;
  for (const { text, isQuoted } of at < 0 ? [] : splitAtQuotations(message)) {
    end += text.length;
    if (at < end) return isQuoted ? message : message.replace(advice, words);
  }
  return message;
}

/** A message of the server, with the editor's terms in place of the keys of `node` and the command's options. */
export const reword = (message: string, node?: NodeDocument): (string | Term)[] =>
  splitAtQuotations(ADVICE.reduce(withAdvice, message)).flatMap(({ text, isQuoted }) =>
    isQuoted ? text : rewordOwn(text, node),
  );

/** The same where there can be no link, as in a tooltip. */
export const plainMessage = (message: string, node?: NodeDocument): string =>
  reword(message, node)
    .map((part) => (typeof part === 'string' ? part : `“${part.label}”`))
    .join('');
