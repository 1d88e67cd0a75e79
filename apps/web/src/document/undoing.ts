import type { ModelDocument } from '@penstock/model';
import { toast } from '../ui/index.ts';
import { mergeChange } from './merge.ts';
import { currentDocument, edit, endGesture, useDocument } from './store.ts';

/** A toast's button that takes back the edit just made to `before`, and none that follows it. */
export function undoAction(before: ModelDocument) {
  const { key, document: after } = useDocument.getState();
  const onSelect = () => {
    const { document, isClean } = mergeChange({ base: after, changed: before, now: currentDocument() });
    if (useDocument.getState().key !== key) return toast('That edit was made in another model.', { tone: 'warning' });
    if (!isClean) return toast('That edit cannot be undone alone: a later one builds on it.', { tone: 'warning' });
    endGesture();
    edit(() => document);
  };
  return { label: 'Undo', onSelect };
}
