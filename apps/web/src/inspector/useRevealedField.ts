import { type FieldPath, formatPath } from '@penstock/model';
import { useEffect } from 'react';
import { useNavigation } from '../navigation/navigation.ts';

const INPUTS = 'input, textarea, select, [contenteditable]';
// The SQL editor is fetched on first use, so its field may be a little late.
const MOST_FRAMES = 120;

/** The nearest thing on the screen to a path. */
function holderOf(path: FieldPath): Element | null {
  if (path.length === 0) return document.querySelector('.inspector .inspector-body');
  return (
    document.querySelector(`.inspector [data-field="${CSS.escape(formatPath(path))}"]`) ?? holderOf(path.slice(0, -1))
  );
}

function focusField(path: FieldPath): boolean {
  const holder = holderOf(path);
  if (holder?.querySelector('[aria-busy=true]')) return false;
  const input = ['[aria-invalid=true]', INPUTS, 'button']
    .map((selector) => holder?.querySelector<HTMLElement>(selector))
    .find(Boolean);
  input?.focus();
  if (input instanceof HTMLInputElement) input.select();
  if (path.length > 0) holder?.scrollIntoView({ block: 'nearest' });
  return true;
}

/** Opens the tab of the field that was asked for, and focuses it. Gives its path meanwhile. */
export function useRevealedField(tabOf: (name: string) => string | undefined): FieldPath | undefined {
  const path = useNavigation(({ field }) => field);
  const tab = path && tabOf(String(path[0]));
  useEffect(() => {
    if (!path) return;
    if (tab) useNavigation.setState({ tab });
    let frame = 0;
    const attempt = (framesLeft: number) => {
      frame = requestAnimationFrame(() => {
        if (focusField(path) || framesLeft === 0) useNavigation.setState({ field: undefined });
        else attempt(framesLeft - 1);
      });
    };
    attempt(MOST_FRAMES);
    return () => cancelAnimationFrame(frame);
  }, [path, tab]);
  return path;
}
