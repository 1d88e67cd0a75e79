import { formatReference } from '@penstock/model';
import type { Offer } from './context.ts';

export interface Completion extends Pick<Offer, 'detail' | 'load'> {
  label: string;
  /** The whole text once it is accepted, and where the caret then stands. */
  text: string;
  caret: number;
}

// An even run of dollars is literal text, and starts no reference.
const BEING_TYPED = /(?<=(?:^|[^$])(?:\$\$)*)\$(?:\{([^{}]*)|([\p{L}\p{M}\p{N}_]*(?:\.[\p{L}\p{M}\p{N}_]*)?))$/u;

/** The references that fit what stands just before the caret. */
export function completionsAt(text: string, caret: number, offers: readonly Offer[]): Completion[] {
  const match = BEING_TYPED.exec(text.slice(0, caret));
  if (!match) return [];
  const [, braced, bare = ''] = match;
  const typed = (braced ?? bare).toLowerCase();
  const before = text.slice(0, match.index);
  const after = text.slice(caret).replace(braced === undefined ? /^$/ : /^[^${}]*\}/, '');
  const rank = ({ source, attribute = '' }: Offer): number => {
    const whole = `${source}.${attribute}`.toLowerCase();
    if (whole === typed) return 0;
    if (whole.startsWith(typed)) return 1;
    return attribute.toLowerCase().startsWith(typed) ? 2 : -1;
  };
  const completions = offers
    .filter((offer) => rank(offer) >= 0)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ source, attribute, detail, load }) => {
      const label = attribute === undefined ? `$${source}.` : formatReference({ source, attribute }, after);
      return { label, detail, load, text: before + label + after, caret: before.length + label.length };
    });
  const [first, second] = completions;
  return !second && first?.text === text && !first.load ? [] : completions;
}

/** A lone $ may be a currency, as in US$, so a key that is pressed to move on must not make a reference of it. */
export function keysThatComplete(before: string, multiline = false): string[] {
  if (!before.endsWith('$')) return ['Enter', 'Tab'];
  return multiline || /[\p{L}\p{N}]\$$/u.test(before) ? [] : ['Enter'];
}
